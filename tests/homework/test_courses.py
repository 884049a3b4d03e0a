"""What a course's assignments keep from students, and from each other."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from svm_playground import InputError
from svm_playground.api import Host, call
from svm_playground.commands.site.errors import BuildError
from svm_playground.commands.site.scorm import scored_assignment
from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.questions import question_of
from tests.support.server import serving


def course(folder, **settings):
    for name, lines in settings.items():
        (folder / f"{name}.md").write_text(f'+++\ntitle = "T"\nproblems = ["lift", "lift"]\n{lines}\n+++\n')
    return Library(str(folder))


@pytest.mark.parametrize("key", ["week 1", "week 1/2", "later"])
def test_a_secret_solution_is_refused_and_its_problem_is_not(tmp_path, key):
    (tmp_path / "course.toml").write_text('leave_out = ["later"]')
    host = Host(own_library=course(tmp_path, one='key = "week 1"', later="", shown="solutions = true"))
    request = {"kind": "lift", "student": "ann", "assignment": key}
    assert call("problems", request, host) == call("problems", request)
    with pytest.raises(InputError) as refusal:
        call("problems", request | {"solution": True}, host)
    assert refusal.value.code == "withheld"
    for other in ("shown", "shown/2", "any other"):
        assert call("problems", request | {"solution": True, "assignment": other}, host)["solution"]


@pytest.mark.slow
def test_the_server_refuses_a_solution_once_its_assignment_says_so(tmp_path):
    course(tmp_path, one="solutions = true")
    request = {"kind": "lift", "student": "ann", "assignment": "one/2", "solution": True}
    with serving("--lessons", str(tmp_path)) as url:
        route, body = f"{url}/api/v1/problems", json.dumps(request).encode()
        with urlopen(route, body, 60) as reply:
            assert json.load(reply)["solution"]
        course(tmp_path, one="solutions = false")
        with pytest.raises(HTTPError, match="403") as refusal:
            urlopen(route, body, 60)
        refusal.value.close()


@pytest.mark.parametrize("key", ["one", "one/2"])
def test_two_assignments_may_not_set_the_same_problems(tmp_path, key):
    with pytest.raises(LessonError, match="gives one and two the same key"):
        course(tmp_path, one="", two=f'key = "{key}"')
    (tmp_path / "course.toml").write_text('leave_out = ["one"]')
    assert "two" in course(tmp_path).assignments


def test_a_scorm_package_scores_one_assignment_and_never_the_practice(tmp_path):
    assert (scored_assignment(Library()), scored_assignment(course(tmp_path, one=""))) == (None, "one")
    with pytest.raises(BuildError, match="--only one"):
        scored_assignment(course(tmp_path, two=""))


def test_a_lessons_whole_number_must_be_exact():
    assert question_of(None, -1001, None).tolerance < 1
