"""Lessons as lecturers write them: TeX, steps, pictures, a plan, and saving while the server runs."""

import re
import shutil
from xml.etree import ElementTree

import pytest
from fastapi.testclient import TestClient

from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.markdown import Passage, as_html
from svm_playground.settings import Settings
from svm_playground.web.application import create_app
from tests.support.server import ROOT
from tests.support.solving import ask

HEAD = "+++\ntitle = 't'\ntask = 't'\nscene = 'dataset=gap'\ndone_when = ['margin > 0']\n+++\n"


def read(text):
    """What a reader sees, with each formula in ⟦ ⟧, or in ⟪ ⟫ if it has a line of its own."""
    marked = re.sub(
        r'<math display="block">(.*?)</math>', r"⟪\1⟫", as_html([Passage(text)])[0], flags=re.DOTALL
    )
    marked = re.sub(r"<math[^>]*>(.*?)</math>", r"⟦\1⟧", marked)
    return re.sub(
        r"[\s\u2061-\u2063\ufe00]", "", "".join(ElementTree.fromstring(f"<a>{marked}</a>").itertext())
    )


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (r"$\arg\min_w f$, $\operatorname*{arg\,max}_w g$", "⟦argminwf⟧,⟦argmaxwg⟧"),
        (r"$\mathbb R^2$ $\boldsymbol{\alpha}$ $\mathbf w$ $\mathds 1$", "⟦ℝ2⟧⟦𝜶⟧⟦𝐰⟧⟦𝟙⟧"),
        (r"\(a_1\) and \[b_2\] and $ c_3 $", "⟦a1⟧and⟪b2⟫and⟦c3⟧"),
        ("Text\n$$\na\n- b\n=\nc\n$$\nmore", "Text⟪a−b=c⟫more"),
        (r"$$\begin{aligned}a &= b \\[2pt] c &\le d\end{aligned}$$", "⟪a=bc≤d⟫"),
        ("\\begin{align*}\na &= b\n\\end{align*}", "⟪a=b⟫"),
        (r"$f = \begin{cases}1 & \text{if $x > 0$}\end{cases}$", "⟦f={1ifx>0⟧"),
        (r"$\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}$", "⟦(1234)⟧"),
        (r"By \eqref{p}: $$a \label{p}$$ $$b \tag{D}$$", "By⟦(1)⟧:⟪a(1)⟫⟪b(D)⟫"),
        ("\\newcommand{\\n}[1]{\\|#1\\|}\n\n$\\n w$", "⟦‖w‖⟧"),
        ("| a | b |\n|-|-|\n| $|x|$ | $\\|w\\|$ |", "ab⟦|x|⟧⟦‖w‖⟧"),
        ("> $$\n> a\n> $$", "⟪a⟫"),
        (r"It costs $5 or $10, and \$x\$ is `$\nope$`.", r"Itcosts$5or$10,and$x$is$\nope$."),
        (r"It costs $5, and ($x$) $ f(x) $, 5 $ or 6 $", "Itcosts$5,and(⟦x⟧)⟦f(x)⟧,5$or6$"),
        (r"$\begin{bmatrix*}[r]1\end{bmatrix*}$ (\ref{p}) $$a \label{p}$$", "⟦[1]⟧(⟦1⟧)⟪a(1)⟫"),
        (r"\begin{eqnarray*}a &=& b\end{eqnarray*}", "⟪a=b⟫"),
        (
            "\\DeclareMathOperator{\\E}{\\mathbb{E}}\n\\DeclareMathOperator{\\s}{\\mathrm{sgn}}\n$\\E\\s$",
            "⟦𝔼sgn⟧",
        ),
        ("\\DeclarePairedDelimiter\\ab{\\lvert}{\\rvert}\n$\\ab{x}$", "⟦|x|⟧"),
        ("    $\\nope$ $$\n\n```\n\\[\n```", "$\\nope$$$\\["),
        (r"$\sum_{\substack{i \\ j}} \mbox{a}$ $\smash{b}\upalpha$", "⟦∑ija⟧⟦bα⟧"),
    ],
)
def test_ordinary_tex(text, seen):
    assert read(text) == seen


def test_a_line_break_in_a_display_makes_rows():
    assert as_html([Passage(r"$$a \\ b$$")])[0].count("<mtr>") == 2


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(ROOT / "examples/lessons", tmp_path / "course")


def test_steps_questions_macros_and_pictures(course):
    lesson = Library(str(course)).lessons["the-margin-by-hand"]
    choice, task = lesson.later_steps
    assert lesson.question.answer == pytest.approx(ask("solve", lesson.scene.solve_fields())["margin"])
    assert ("𝒘" in lesson.text, "<table>" in lesson.text, " style=" in lesson.text) == (True, True, False)
    assert (choice.scene, choice.question.choices[choice.question.answer]) == (None, "It stays")
    assert '<img src="data:image/svg+xml;base64,' in choice.text
    assert (task.scene.lesson_step, 'href="?lesson=moons"' in task.text) == (2, True)


def test_a_picture_outside_the_folder_is_refused(course):
    shutil.copy(course / "band.svg", course.parent)
    (course / "own.md").write_text(HEAD + "![a](../band.svg)")
    with pytest.raises(LessonError, match="not in the lessons' folder"):
        Library(str(course))


def test_a_faulty_macro_is_named_with_its_line(course):
    (course / "macros.tex").write_text("\\usepackage{amsmath}\n% Ours\n\\nope{\\R}\n")
    with pytest.raises(LessonError, match=r"macros\.tex: line 3: unknown command \\nope"):
        Library(str(course))
    (course / "macros.tex").write_text("\\def\\a{1}\n\\def\\b{2\n\\def\\c{3}\n")
    with pytest.raises(LessonError, match=r"macros\.tex: line 2"):
        Library(str(course))


def test_a_link_to_an_assignment_opens_it(course):
    (course / "own.md").write_text(HEAD + "[a](homework-1.md)")
    assert 'href="homework.html?assignment=homework-1"' in Library(str(course)).lessons["own"].text


def test_a_plan_leaves_out_and_reorders(course):
    (course / "course.toml").write_text('leave_out = ["smo", "practice"]')
    library = Library(str(course))
    assert (len(library.lessons), "smo" in library.scenes, list(library.assignments)) == (
        32,
        False,
        ["homework-1"],
    )
    (course / "course.toml").write_text('[chapters]\n"Day 1" = ["smo", "moons"]\n"Day 2" = ["no-line"]')
    assert [(each.chapter, name) for name, each in Library(str(course)).lessons.items()] == [
        ("Day 1", "smo"),
        ("Day 1", "moons"),
        ("Day 2", "no-line"),
        ("More lessons", "the-margin-by-hand"),
    ]
    assert Library().lessons["smo"].chapter == "Week 1: Finding the answer"
    for plan, words in [
        ('leave_out = ["smoo"]', 'Did you mean "smo"'),
        ("leave_out = [", "Invalid value"),
        ("[chapters]\nleave_out = []", "Move it"),
    ]:
        (course / "course.toml").write_text(plan)
        with pytest.raises(LessonError, match=rf"course\.toml: .*{words}"):
            Library(str(course))


def test_a_saved_file_shows_and_a_fault_is_told_while_the_server_runs(course):
    client = TestClient(create_app(Settings(lessons=str(course))))
    (course / "new.md").write_text(HEAD + "First.")
    assert client.get("/api/v1/lessons/new").json()["text"] == "<p>First.</p>\n"
    (course / "new.md").write_text(HEAD + "Second, $\\nope$.")
    page = client.get("/").text
    assert ("new.md: line 7: the formula" in page, str(course) in page) == (True, False)
    assert client.get("/api/v1/lessons/new").json()["text"] == "<p>First.</p>\n"
    (course / "new.md").write_text(HEAD + "The third.")
    assert "course-fault" not in client.get("/").text
    assert client.get("/api/v1/lessons/new").json()["text"] == "<p>The third.</p>\n"


def test_a_scene_saved_as_a_lesson_opens_on_it(tmp_path):
    scene = ask("lessons/the-dual")["scene"]
    (tmp_path / "mine.md").write_text(ask("lesson-file", {"scene": scene}), "utf-8")
    assert Library(str(tmp_path)).scenes["mine"].document() == Library().scenes["the-dual"].document() | {
        "lesson": "mine"
    }


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (r"The normal is \\(u\\), and the margin is \\(1/\|u\|\\).", "Thenormalis⟦u⟧,andthemarginis⟦1/‖u‖⟧."),
        (r"\\[ \\alpha\_i \in \\{0\\} \\] \\(\nope<\\)", r"⟪αi∈{0}⟫\\(\nope<\\)"),
        (r"$$\mathop{\arg\max}\limits_{u,c}\ \rho(u,c)$$", "⟪argmaxu,cρ(u,c)⟫"),
        (r"$\mathop{a}\nolimits_u \sin x \mathop{\mathop{b}}, x^\mathop{c} \mathop d$", "⟦ausinxb,xcd⟧"),
        ("\\DeclareMathOperator{\\E}{\\mathbb{E}}\n$\\E\\limits_x \\E_y$", "⟦𝔼x𝔼y⟧"),
        (r"$\small \max(0, 1-m)$ ${\Large a} b \text{\small c}$", "⟦max(0,1−m)⟧⟦abc⟧"),
        ("a <!-- $\\nope$ ![](no.png)\n\n``` --> b $c <!-- 4 --> d$ `<!-- e -->`", "ab⟦cd⟧<!--e-->"),
        ("| a |\n|-|\n<!-- 4 -->\n| b |\n\n<!-- never closed", "ab"),
        ("<!-- $\\newcommand{\\mine}{x}$ $\\nope$ -->\n$\\mine$", "⟦x⟧"),
    ],
)
def test_other_sites_tex_and_comments(text, seen):
    assert read(text) == seen


def test_limits_go_under_the_operator_and_a_size_ends_with_its_group():
    (html,) = as_html([Passage("\\def\\best{\\mathop{best}}\n$\\best\\limits_u {\\Large a} z$")])
    root = ElementTree.fromstring(html)
    assert ["".join(each.itertext()) for each in root.find(".//munder")] == ["best", "u"]
    assert "".join(root.find(".//*[@data-look='font-size:144%;']").itertext()) == "a"


def test_a_comment_reaches_no_lesson_or_assignment(tmp_path):
    step = "+++\ntask = 'TASK'\nanswer = 4\nhint = 'h<!-- SECRET -->'\n+++\n"
    head = HEAD.replace("'t'", "'t <!-- SECRET -->'")
    hidden = f"<!--\n{step.replace('TASK', 'SECRET').replace('<!-- SECRET -->', '')}SECRET\n-->\n"
    (tmp_path / "a.md").write_text(f"{head}One.\n{hidden}{step}Two. <!-- SECRET -->")
    (tmp_path / "b.md").write_text(
        "+++\ntitle = 't'\nproblems = ['hard_linear']\n+++\n<!-- SECRET -->\nDo it."
    )
    library = Library(str(tmp_path))
    assert len(library.lessons["a"].later_steps) == 1
    assert "SECRET" not in repr([library.lessons["a"], library.assignments["b"]])


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('<img width="60%" src="https://example.org/band.png">', "![description]"),
        ("Empty.<br>Drag.", "backslash"),
        ("<center>a</center>", "Markdown"),
        ("$$u = 0$$ (the_line)", r"\label{name}"),
        ("On {eq}`the_line`.", r"\eqref{name}"),
        ("```{note}\na\n```", "directives"),
        (r"\emph{a}", "dollar signs"),
        (r"\\(\nope\\)", r"unknown command \nope"),
        ("<!-- a\nb", "-->"),
    ],
)
def test_the_lecturer_is_told_the_line_and_the_remedy(tmp_path, text, remedy):
    (tmp_path / "a.md").write_text(f"{HEAD}<!-- <b>\n-->\n`<b>` $a<b>c$ <https://example.org>\n\n{text}")
    Library(str(tmp_path), (told := []).append)
    assert [("a.md: line 11: " in each, remedy in each) for each in told] == [(True, True)]


@pytest.mark.parametrize("folder", ["examples/lessons", "app/svm_playground/course/built_in"])
def test_our_own_lessons_get_no_notice(folder):
    Library(str(ROOT / folder), pytest.fail)


def test_an_assignments_link_opens_the_lesson(course):
    (course / "own.md").write_text("+++\ntitle = 't'\nproblems = ['hard_linear']\n+++\n[a](01-moons.md#top)")
    client = TestClient(create_app(Settings(lessons=str(course))))
    address = re.search('href="(.*?)"', client.get("/api/v1/assignments/own").json()["text"])[1]
    assert address == "index.html?lesson=moons"
    assert "js/main.js" in client.get(f"/{address}").text
