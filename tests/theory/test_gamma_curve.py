import pytest

from tests.support.scenes import moons
from tests.support.solving import ask, outcome_of

SCENE = moons(40, kernel="rbf", C=10)


@pytest.mark.parametrize(
    "method",
    [{"seed": 3}, {"test_method": "k_fold"}, {"test_method": "fresh", "dataset": {"name": "moons"}}],
    ids=str,
)
def test_each_step_is_what_evaluate_gives(method):
    reply = ask("gamma-curve", SCENE | method | {"gammas": [30, 0.1, 2, 2]})
    assert (reply["status"], [step["gamma"] for step in reply["steps"]]) == ("optimal", [0.1, 2, 30])
    for step in reply["steps"]:
        alone = ask("evaluate", SCENE | method | {"gamma": step["gamma"]})
        assert (step["training_error"], step["test_error"]) == (
            alone["training"]["error"],
            alone["test"]["error"],
        )


def test_a_gamma_with_no_proved_answer_is_left_out():
    scene = moons(40, kernel="rbf", mode="hard")
    reply = ask("gamma-curve", scene | {"gammas": [1e-9, 30]})
    assert (reply["status"], [step["gamma"] for step in reply["steps"]]) == ("partial", [30])


def test_a_space_with_no_gamma_is_refused():
    refusal = outcome_of("gamma-curve", moons(40))
    assert (refusal["field"], refusal["code"]) == ("kernel", "unsupported")
