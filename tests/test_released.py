"""What was stored with a release still opens."""

import json
import re
import shutil

import pytest

from svm_playground.api import call
from svm_playground.api.operation import Host
from svm_playground.commands.main import main
from svm_playground.commands.site.destination import Folder
from svm_playground.course.lessons.library import Library
from tests.support.server import ROOT
from tests.support.solving import ask

RELEASED = ROOT / "tests/released"
SECOND = RELEASED / "8a39bfe"


def stored(name):
    return json.loads((SECOND / name).read_bytes())


def assert_contains(found, expected, path=""):
    """Objects may have gained fields since, and the same text may have other markup."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(found[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), path
        for index, value in enumerate(expected):
            assert_contains(found[index], value, f"{path}[{index}]")
    elif isinstance(expected, str):
        assert re.sub("<[^>]+>", "", found) == re.sub("<[^>]+>", "", expected), path
    else:
        assert found == expected, path


@pytest.mark.parametrize("path", sorted(RELEASED.rglob("*.scene.json")), ids=lambda path: path.name)
def test_a_scene_file_opens_whole(path):
    saved = json.loads(path.read_bytes())
    assert ask("import", path.read_bytes())["scene"] == saved | {"view": {"stretch": False} | saved["view"]}


def test_the_lesson_files_give_the_same_lessons():
    host = Host(own_library=Library(str(RELEASED / "lessons")))
    for lesson in json.loads((RELEASED / "lessons.json").read_bytes()):
        assert call(f"lessons/{lesson['name']}", host=host).items() >= lesson.items()


@pytest.mark.parametrize("link", stored("links.json"), ids=lambda link: link["about"])
def test_a_link_gives_the_same_scene(link):
    # A lesson's own scene may be improved, so the link is opened beside the lessons of its time.
    host = Host(own_library=Library(str(SECOND / "lessons"))) if "lesson=" in link["query"] else Host()
    assert call("links/open", {"query": link["query"]}, host) == link["scene"]


def test_the_generators_give_the_same_points():
    for sample in stored("generators.json"):
        query = sample.pop("query")
        assert_contains(ask("links/open", {"query": query}), sample, query)


def test_every_lesson_and_assignment_is_still_offered_by_its_name():
    library, routes = Library(), {each["route"] for each in stored("lessons.json")}
    offered = {f"lessons/{name}" for name in library.lessons}
    assert offered | {f"assignments/{name}" for name in library.assignments} >= routes


@pytest.mark.parametrize("folder", ["lessons", "course"])
def test_a_folder_gives_the_same_lessons_and_assignments(folder):
    host = Host(own_library=Library(str(SECOND / folder)))
    for each in stored(f"{folder}.json"):
        assert_contains(call(each["route"], host=host), each["reply"], each["route"])


def test_a_course_plan_gives_the_same_chapters():
    library, expected = Library(str(SECOND / "course")), stored("course-contents.json")
    assert [[name, lesson.chapter] for name, lesson in library.lessons.items()] == expected["lessons"]
    assert list(library.assignments) == expected["assignments"]


def test_each_student_gets_the_same_problems():
    for each in stored("problems.json"):
        assert_contains(ask("problems", each["request"])["problem"], each["problem"], str(each["request"]))


def test_a_file_of_answers_gets_the_same_marks(tmp_path):
    assignment, marks = SECOND / "lessons/practice.md", tmp_path / "marks.csv"
    assert main(["grade", str(assignment), str(SECOND / "answers"), "--output", str(marks)]) == 0
    assert marks.read_text("utf-8-sig") == (SECOND / "marks.csv").read_text("utf-8-sig")


def test_a_build_replaces_an_earlier_sites_files_and_keeps_others(tmp_path):
    listing = "svm-playground-files.txt"
    shutil.copy(SECOND / listing, tmp_path)
    for name in [*(SECOND / listing).read_text("utf-8").splitlines()[1:], "assets/own.pdf"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    Folder(tmp_path).write({"index.html": b"new"})
    left = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    assert left == {"index.html", listing, "assets", "assets/own.pdf"}
