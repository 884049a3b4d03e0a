import re
import subprocess

import pytest
from fastapi.testclient import TestClient

from svm_playground.course.lessons.conditions import FACTS
from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.markdown import Passage, as_html
from svm_playground.settings import Settings
from svm_playground.web.application import create_app
from tests.support.server import FROM_CHECKOUT, ROOT

GOOD = """+++
title = "Moons & <more>"
scene = "dataset=moons&size=10"
task = "Choose a kernel."
done_when = ["kernel == rbf"]
+++
Some text, with $x^2$.
"""


def library_with(folder, text, name="own.md"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Library(str(folder))


def test_a_lecturers_lessons_follow_ours_in_the_order_of_their_numbers(tmp_path):
    for name in ("10-last.md", "2-First.md", "README.md"):
        (tmp_path / name).write_bytes(b"\xef\xbb\xbf" + GOOD.replace("\n", "\r\n").encode())
    client = TestClient(create_app(Settings(lessons=str(tmp_path))))
    assert [entry["name"] for entry in client.get("/api/v1/lessons").json()][-3:] == [
        list(Library().lessons)[-1],
        "first",
        "last",
    ]
    lesson = client.get("/api/v1/lessons/first").json()
    assert lesson["done_when"] == [{"fact": "kernel", "relation": "==", "value": "rbf"}]
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in lesson["text"]
    assert client.post("/api/v1/links/open", json={"query": "lesson=first"}).json() == lesson["scene"]
    assert "Moons &amp; &lt;more&gt;" in client.get("/").text
    assert client.get("/api/v1/lessons/other").status_code == 404


def test_a_stored_lesson_opens_whole():
    lesson = Library(str(ROOT / "tests/released/lessons")).lessons["every-setting"]
    scene, settings = lesson.scene, lesson.scene.panel_settings
    assert (lesson.title, lesson.done) == ("Every setting of version 1", "<strong>Done</strong> it.")
    assert [tuple(vars(each).values()) for each in lesson.done_when] == [
        ("zero_weights", ">=", 1),
        ("penalty", "!=", "l2"),
    ]
    assert (scene.points, scene.model.feature_map, scene.model.cost) == ([(1, 1), (2, 3)], "product", 5)
    assert (scene.panel, settings.loss, settings.penalty, settings.strength) == ("losses", "squared", "l1", 2)
    assert ("<mi>λ</mi>" in lesson.task, lesson.text.count("<math")) == (True, 2)


def test_a_lesson_of_the_same_name_takes_the_place_of_ours(tmp_path):
    lessons = library_with(tmp_path, GOOD, "widest-margin.md").lessons
    assert (len(lessons), list(lessons.values())[1].title) == (len(Library().lessons), "Moons & <more>")


def test_a_scene_can_be_a_link_from_the_share_dialog(client, tmp_path):
    scene = {
        "points": [[1, 2], [3, 4]],
        "labels": [1, -1],
        "panel": "losses",
        "panel_settings": {"lambda": 7},
    }
    link = client.post("/api/v1/links", json={"scene": scene}).json()["link"]
    opened = library_with(tmp_path, GOOD.replace("dataset=moons&size=10", link)).scenes["own"]
    assert (opened.points, opened.panel_settings.strength) == ([(1, 2), (3, 4)], 7)


def test_an_untouched_lesson_has_a_short_link_and_an_edited_one_keeps_both(client):
    scene = client.get("/api/v1/lessons/no-line").json()["scene"]
    assert client.post("/api/v1/links", json={"scene": scene}).json()["link"].endswith("/?lesson=no-line")
    scene["points"][0] = [0.5, 0.5]
    query = client.post("/api/v1/links", json={"scene": scene}).json()["link"].partition("?")[2]
    assert client.post("/api/v1/links/open", json={"query": query}).json() == scene
    assert client.get("/snapshot.svg?lesson=no-line&mode=soft").status_code == 200


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("+++\ntitle", "---\ntitle", "between two lines of +++"),
        ('"Choose a kernel."', "Choose", "line 4"),
        ('"Choose a kernel."', r'"Raise $\gamma$"', "'single quotes'"),
        ('title = "Moons & <more>"\n', "", "title: is missing"),
        ("title", "titel", 'Did you mean "title"?'),
        ("title =", "version = 2\ntitle =", "newer version"),
        ('"Choose a kernel."', r'"Raise $\theta$"', "'single quotes'"),
        ('"Choose a kernel."', r'"Raise $\nu$"', "'single quotes'"),
        ("size=10", "kernal=rbf", "kernal is not a known word"),
        (
            'size=10"\ntask = "Choose a kernel."\ndone_when = ["kernel == rbf"]',
            'panel=test"\ntask = "t"\ndone_when = ["test_error < 10"]',
            "Write 10% as 0.1",
        ),
        ("$x^2$", "\n$$\na +\n\\nope\n$$", r"line 10: the formula $\nope$"),
        ('"Choose a kernel."', r"'$\nope$'", "line 4: the formula"),
        ("$x^2$", r"\(x^2", r"line 7: \( opens a formula that is never closed"),
        ('"Choose a kernel."', r'"Is $x \ne y$?"', "'single quotes'"),
        ("$x^2$", "$5% + x$", "For per cent"),
        ("$x^2$", "\n\\renewcommand{\\vec}[1]{#1}\n$\\upalpha\\vec w$", "unknown command"),
        ("$x^2$", "\n+++\ntask = 't'\nanswer = 2", "line 8: these settings are never closed"),
        ("$x^2$", r"$\alpha", "never closed"),
        ("$x^2$", r"\eqref{none}", "no equation"),
        ("$x^2$", "\n![a](absent.png)", "line 8: the picture absent.png is not in"),
        ("$x^2$", "![a](own.md)", "cannot show the picture"),
        ('done_when = ["kernel == rbf"]', "", "give either this"),
        ('done_when = ["kernel == rbf"]', 'answer = "wide"', "line 5: answer: must be a number"),
        ('done_when = ["kernel == rbf"]', 'choices = ["a", "b"]\nanswer = "c"', "one of the choices"),
        ("$x^2$.", "\n+++\ntask = 't'\ndone_when = ['margn > 1']\n+++", "line 10: done_when"),
        ("dataset=moons", "dataset=mons", "no known data set"),
        ('"dataset=moons&size=10"', '"moons"', "scene: must be a link"),
        ('"dataset=moons&size=10"', "{ points = [[1, 2]], labels = [] }", "as many labels as points"),
        ('"dataset=moons&size=10"', '{ recipe = { name = "gap" }, model = { c = 1 } }', 'Did you mean "C"?'),
        ("kernel == rbf", "kernel = rbf", "is no comparison"),
        ("kernel == rbf", "margn > 1", "Did you mean margin?"),
        ("kernel == rbf", "kernel == gauss", "one of linear, rbf, poly"),
        ("kernel == rbf", "margin > wide", "margin is a number"),
        ("kernel == rbf", "test_error < 0.1", 'panel = "test"'),
        ("$x^2$", r"$\gama$", r"unknown command \gama"),
        ("$x^2$", "$x^$", "cannot be read"),
        ("Some text, with $x^2$.", "", "has no text"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, old, new, words):
    with pytest.raises(LessonError, match=rf"own\.md: .*{re.escape(words)}"):
        library_with(tmp_path, GOOD.replace(old, new))


def test_faulty_folders_names_and_encodings(tmp_path):
    for folder, words in [(tmp_path / "absent", "is not a folder"), (tmp_path, "holds no lessons")]:
        with pytest.raises(LessonError, match=words):
            Library(str(folder))
    for text, name, words in [
        (GOOD.encode("utf-16"), "own.md", "not UTF-8"),
        (GOOD, "a b.md", "goes into links"),
    ]:
        with pytest.raises(LessonError, match=words):
            library_with(tmp_path, text, name)


@pytest.mark.slow
def test_the_command_stops_on_a_faulty_lesson_with_one_line(tmp_path):
    (tmp_path / "own.md").write_text("Just text.")
    command = [*FROM_CHECKOUT, "--port", "0", "--lessons", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False, timeout=120)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert "own.md" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        r"$\text{<script>alert(1)</script>}$ $\text{&lt;img src=x&gt;}$",
        r"$\href{javascript:alert(1)}{x}$ $\style{color:red}{x}$",
        r'[a](b "$x$") ![$x^2$](https://example.org/"onerror=x)',
        "[click](javascript:alert(1)) ![x](https://example.org/x.png)",
    ],
)
def test_markup_in_a_lesson_stays_text(text):
    assert not re.search(r'<script|<img|="javascript|style=', as_html([Passage(text)])[0])


def test_every_fact_is_documented():
    manual = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
    assert [name for name in FACTS if f"`{name}`" not in manual] == []


def test_a_chapter_runs_until_the_next_and_a_replacement_stays_in_ours(tmp_path):
    for name, line in {"1-a": "", "2-b": 'chapter = "Week 3"', "3-smo": "", "4-c": ""}.items():
        header = f"title = 't'\n{line}\ntask = 't'\nscene = 'dataset=gap'\ndone_when = ['margin > 0']"
        (tmp_path / f"{name}.md").write_text(f"+++\n{header}\n+++\nText.")
    lessons = Library(str(tmp_path)).lessons
    chapters = [lessons[name].chapter for name in ("a", "b", "c", "smo")]
    assert chapters == ["More lessons", "Week 3", "Week 3", "Week 1: Finding the answer"]
