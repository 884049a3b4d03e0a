import pytest

from svm_playground.course.lessons.controls import CONTROLS
from svm_playground.course.lessons.lesson import read_lesson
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
    ],
)
def test_without_a_list_the_controls_follow_from_the_conditions(scene, condition, expected):
    assert controls(scene, condition) == expected.split()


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
