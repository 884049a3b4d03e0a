"""A boundary that is typed as a formula, and more levels of any f."""

import numpy as np
import pytest

from tests.support.solving import ask, outcome_of

POINTS = {"points": [[0, 0], [-1, 1], [2, 2], [3, 8]], "labels": [1, -1, 1, 1]}
VIEW = {"x1": [-4, 4], "x2": [-4, 6]}


@pytest.mark.parametrize(
    "formula", ["1 + 3X1 − X2", "1 + 3x₁ - x₂ = 0", "3*x1 + 1 = x2", "x2 < 3x1 + 1", "3x1 ≥ x2 - 1"]
)
def test_a_line_is_read_however_an_exercise_gives_it(formula):
    found = ask("outline", POINTS | {"formula": formula, "standardize": True})["formula"]
    assert (found["w"], found["b"], found["decision"], found["misclassified"]) == (
        [3, -1],
        1,
        [1, -3, 5, 2],
        0,
    )
    assert found["margin"] == pytest.approx(10**-0.5)
    assert ask("outline", POINTS | {"formula": f"-({found['text']})"})["formula"]["misclassified"] == 4


def test_a_circle_is_traced_with_any_more_levels():
    reply = ask("outline", POINTS | {"formula": "(1 + x1)^2 + (2 - x2)^2 > 4", "view": VIEW, "levels": [4]})
    assert (reply["formula"]["decision"], reply["formula"]["margin"]) == ([1, -3, 5, 48], None)
    for (line,), radius in [(reply["boundary"], 2), (reply["levels"][0]["lines"], 8**0.5)]:
        np.testing.assert_allclose(np.hypot(*(np.array(line) - [-1, 2]).T), radius, atol=2e-3)


def test_a_point_on_the_boundary_is_on_it_despite_rounding():
    body = {"points": [[0.1, 0.2], [0.7, -0.4]], "labels": [1, -1], "formula": "x1 + x2 = 0.3"}
    assert ask("outline", body)["formula"]["decision"] == [0, 0]


@pytest.mark.parametrize(
    ("formula", "place"),
    [("x1 = x3", (5, 7)), ("x1 = 1 = x2", (7, 8)), ("y = 2x1", (0, 1)), ("x2 = ", (3, 4)), (">= 2", (0, 2))],
)
def test_a_fault_keeps_its_place(formula, place):
    refusal = outcome_of("outline", POINTS | {"formula": formula})
    assert (refusal["field"], refusal["place"]) == ("formula", place)


@pytest.mark.parametrize("formula", ["1e-300*x1*1e-300", "1e-320*x1 + 1", "x1*1e200*1e200 + x2"])
def test_a_line_whose_margin_could_overflow_is_refused(formula):
    refusal = outcome_of("outline", {"points": [[0, 0], [0, 1]], "labels": [1, -1], "formula": formula})
    assert (refusal["field"], refusal["code"]) == ("formula", "overflow")
