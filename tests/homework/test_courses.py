"""What a course's assignments keep from students, and from each other."""

import pytest

from svm_playground import InputError
from svm_playground.api import Host, call
from svm_playground.commands.site.errors import BuildError
from svm_playground.commands.site.scorm import scored_assignment
from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.questions import question_of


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
