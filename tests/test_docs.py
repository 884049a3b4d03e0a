"""The commands, examples and links in the README and in docs/."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from html import unescape
from pathlib import Path
from typing import get_args

import pytest

from svm_playground.course.homework.kinds import EVERY_PART, KINDS
from svm_playground.course.lessons.lesson import read_lesson
from svm_playground.course.lessons.library import Library
from svm_playground.data.generators import GENERATORS
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.errors import Code
from svm_playground.kernels.spaces import FEATURE_MAPS, KERNELS
from svm_playground.pages.figure_options import LAYERS
from svm_playground.parameters import FAMILY_PARAMETERS, PARAMETERS
from svm_playground.schema.fields import described
from svm_playground.schema.panels import PANELS, PanelSettings
from svm_playground.schema.sharing.scene import Scene
from svm_playground.theory.losses import LOSSES
from tests.support.server import ROOT, serving

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EVERYTHING = "\n".join(PAGES.values())
PEOPLE = "age,salary,bought\n25,30000,no\n31,42000,no\n47,81000,yes\n52,64000,yes\n"
# This suite is `scripts/test`, and tests/test_packaging.py replays the pip and Docker routes.
RUN_ELSEWHERE = ("scripts/test", "python -m venv", ".venv\\Scripts\\", "docker ", "pip install ")
# tests/web/test_clients.py runs the generators.
RUN_ELSEWHERE += ("openapi-python-client ", "npm install ", "npx openapi-typescript ")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", EVERYTHING, re.DOTALL)


def commands(start):
    return [line for block in blocks("sh") for line in block.splitlines() if line.startswith(start)]


def program_for(name):
    return ROOT / name if "/" in name else Path(sys.executable).with_name(name)


def test_no_command_goes_unrun():
    assert commands("") == commands(("curl ", "scripts/run", "svm-playground", *RUN_ELSEWHERE))


@pytest.mark.slow
@pytest.mark.parametrize("command", commands(("scripts/run", "svm-playground  ", "svm-playground --")))
def test_the_start_commands_serve(command):
    program, *flags = shlex.split(command.replace("my-course", "examples/lessons"), comments=True)
    with (
        serving(*flags, command=[program_for(program)]) as url,
        urllib.request.urlopen(f"{url}/api/v1/lessons") as reply,
    ):
        assert len(json.load(reply)) == 31 + 2 * ("examples/lessons" in flags)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", sorted({line.split("#")[0].strip() for line in commands("svm-playground build")})
)
def test_the_build_commands_write_a_site(command, tmp_path):
    program, *arguments = shlex.split(command)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "my-course").symlink_to(ROOT / "examples/lessons")
    subprocess.run([program_for(program), *arguments], cwd=tmp_path, check=True)
    assert (tmp_path / ("site.zip" if {"--zip", "--scorm"} & set(arguments) else "site/index.html")).is_file()


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", commands(("svm-playground grade", "svm-playground sheets", "svm-playground figure"))
)
def test_the_other_commands_write_the_files_that_the_text_names(command, tmp_path):
    program, *arguments = shlex.split(command)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    subprocess.run([program_for(program), *arguments], cwd=tmp_path, check=True)
    written = [path.name for path in tmp_path.iterdir() if path.is_file()]
    assert written
    assert [name for name in written if name not in EVERYTHING] == []


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/scikit-learn.md"])
def test_the_python_examples_print_what_their_comments_say(page, capsys):
    code = "".join(re.findall(r"```python\n(.*?)```", PAGES[ROOT / page], re.DOTALL))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code) != []


def test_the_plan_has_every_lesson_in_order():
    assert re.findall(r"\[`([\w-]+)`\]", PAGES[ROOT / "docs/teaching.md"]) == list(Library().lessons)


def curl(command, url, folder):
    (folder / "people.csv").write_text(PEOPLE)
    line = command.replace("http://127.0.0.1:8000", url) + " --fail --noproxy '*'"
    return json.loads(subprocess.run(line, shell=True, cwd=folder, capture_output=True, check=True).stdout)


@pytest.mark.slow
@pytest.mark.parametrize("command", commands("curl "))
def test_the_curl_commands_give_what_the_text_says(server, tmp_path, command):
    reply = curl(command, server, tmp_path)
    expected = {
        "solve": {"w": [0.4, 0.8], "b": -2.2, "margin": 1.118},
        "features": {"margin": 1},
        "project": {"margin": 2},
        "multiclass": {"fitted": [1, 2, 3]},
        "fit": {"w": [0, 1], "b": -2},
        "problems": {"title": "The widest margin"},
        "check": {"correct": False},
        "regress": {"w": [1], "b": 0.5},
        "one": {"radius": 2.5, "centre": [2, 1.5], "outliers": []},
        "shatter": {"separable": 14},
        "import": {"labels": [-1, -1, 1, 1]},
    }["features" if '"features"' in command else re.search(r"/api/v1/(\w+)", command)[1]]
    for name, value in expected.items():
        assert reply[name] == pytest.approx(value, abs=1e-3)


def test_the_sample_links_and_frames_open(client):
    queries = re.findall(r'(?:`/|/embed(?:\.html)?)\?([^`"]+)|scene="([^"\n]+=[^"\n]+)"', EVERYTHING)
    assert len(queries) >= 5
    for query in map("".join, queries):
        reply = client.get("/snapshot.svg?" + unescape(query).replace("NAME", "no-line"))
        assert reply.status_code == 200, query


def test_the_sample_files_are_valid(tmp_path):
    (scene,), (hints, solution, plan) = blocks("json"), blocks("toml")
    assert Scene.model_validate_json(scene).model.space == "map"
    course = shutil.copytree(ROOT / "examples/lessons", tmp_path / "course")
    assert set(blocks("markdown")) < {path.read_text(encoding="utf-8") for path in course.glob("*.md")}
    (course / "course.toml").write_text(plan)
    assert len(Library(str(course)).lessons) == 5
    head = 'title = "t"\ntask = "t"\nscene = "panel=beat"\ndone_when = ["margin > 1"]'
    lesson = read_lesson("t", f"+++\n{head}\n{solution}\n{hints}\n+++\nText.")
    assert (len(lesson.hints), lesson.solution.model.gamma) == (1, 2)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    outside_code = re.sub(r"`[^`\n]+`", "", PAGES[page])
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", outside_code):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.+)", PAGES.get(path, ""), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings], anchor


def test_the_readme_lists_every_page():
    assert [
        page.name for page in list(PAGES)[1:] if f"](docs/{page.name})" not in PAGES[ROOT / "README.md"]
    ] == []


def test_the_table_of_parameters_is_the_one_in_the_docs():
    def row(name, parameter):
        values = "{:g} to {:g}".format(*parameter.range) if parameter.range else ", ".join(parameter.choices)
        defaults = (f"`{json.dumps(default)}`" for default in (parameter.default, parameter.in_scene))
        return f"| `{name}` | {values or 'true, false'} | {' | '.join(defaults)} | {described(parameter)} |"

    table = "\n".join(row(*entry) for entry in (PARAMETERS | FAMILY_PARAMETERS).items())
    assert table in PAGES[ROOT / "docs/api.md"], f"docs/api.md should have these rows:\n{table}"


def test_every_entry_of_every_table_is_documented():
    settings = PanelSettings().model_dump(by_alias=True)
    names = [*FEATURE_MAPS, *KERNELS, *LOSSES, *GENERATORS, *REAL_SETS, *PANELS, *settings, *get_args(Code)]
    names += [*KINDS, *EVERY_PART, *LAYERS]
    assert [name for name in names if not re.search(f'`"?{name}"?`', EVERYTHING)] == []
