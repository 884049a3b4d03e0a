import pytest

from svm_playground.api import call
from svm_playground.course.lessons.controls import CONTROLS
from svm_playground.course.lessons.lesson import read_lesson
from svm_playground.parameters import TASKS
from svm_playground.schema.sharing.scene import opening_scene
from tests.support.server import ROOT


def controls(scene, condition, more=""):
    header = f'title = "t"\ntask = "t"\nscene = "{scene}"\ndone_when = ["{condition}"]\n{more}'
    return read_lesson("t", f"+++\n{header}\n+++\nText.").controls


@pytest.mark.parametrize(
    ("scene", "condition", "expected"),
    [
        ("dataset=gap", "margin > 1", "C"),
        ("kernel=rbf&panel=test", "test_error < 0.1", "gamma C"),
        ("kernel=rbf", "gamma > 5", "gamma"),
        ("dataset=gap", "gamma > 5", "space kernel gamma"),
        ("mode=hard", "C > 5", "mode C"),
        ("dataset=gap", "feature_map == product", "space feature_map"),
        ("mode=hard", "status == optimal", "space feature_map kernel gamma degree coef0 mode C"),
        ("panel=beat", "own_margin > 0", "line"),
        ("dataset=gap", "points == 3", ""),
        ("task=regress", "outside_tube == 0", "gamma C epsilon"),
        ("dataset=line&nu=0.5", "rmse < 1", "C nu"),
        ("dataset=line", "nu > 0.5", "notation nu"),
        ("dataset=line&nu=0.5", "epsilon > 0.5", "notation epsilon"),
        ("mode=hard", "nu > 0.5", "mode notation nu"),
        ("dataset=gap&nu=0.5", "margin > 1", "nu"),
        ("task=outliers", "outliers > 3", "gamma nu"),
        ("task=outliers", "shape == ball", "shape"),
        ("dataset=gap", "task == regress", "task"),
    ],
)
def test_without_a_list_the_controls_follow_from_the_conditions(scene, condition, expected):
    assert controls(scene, condition) == expected.split()


def test_a_fact_of_another_task_is_refused_unless_the_task_can_change():
    with pytest.raises(ValueError, match=r'line 5: done_when: misclassified .* only in the task "classify"'):
        controls("task=regress", "misclassified == 0")
    assert controls("task=regress", "misclassified == 0", 'controls = ["task"]') == ["task"]


@pytest.mark.parametrize("task", TASKS)
def test_a_saved_lesson_file_opens_on_its_scene_in_every_task(task):
    scene = opening_scene(task)
    lesson = read_lesson("saved", call("lesson-file", {"scene": scene.document()}))
    assert (lesson.scene.task, lesson.scene.solve_fields()) == (task, scene.solve_fields())
    assert lesson.controls


def test_a_list_is_taken_as_it_is():
    assert controls("dataset=gap", "margin > 1", 'controls = ["bias", "data"]') == ["bias", "data"]
    assert controls("dataset=gap", "margin > 1", "controls = []") == []


@pytest.mark.parametrize(("name", "words"), [("gama", "is not a control"), ("theta", 'panel = "bounds"')])
def test_a_wrong_control_is_named(name, words):
    with pytest.raises(ValueError, match=f"controls: {name} .*{words}"):
        controls("dataset=gap", "margin > 1", f'controls = ["{name}"]')


@pytest.mark.parametrize("path", ["/", "/embed"])
def test_every_control_is_on_the_page_and_in_the_docs(client, path):
    page, docs = client.get(path).text, (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
    assert [
        name for name in CONTROLS if f'data-control="{name}"' not in page or f"`{name}`" not in docs
    ] == []
