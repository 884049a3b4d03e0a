"""Problems whose answers are known: from textbooks, by hand, or because common SVM code gets them wrong."""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.support.solving import proved, solved

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*_cases.json"))
    for case in json.loads(path.read_bytes())
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_known_answer_comes_back(case):
    reply = proved(case["request"])
    for field, expected in case["expected"].items():
        if expected is None or isinstance(expected, str):
            assert reply[field] == expected
        else:
            # Purely relative for alphas: they can be tiny, and a zero must be exact.
            np.testing.assert_allclose(
                reply[field], expected, rtol=1e-6, atol=0 if field == "alphas" else 1e-9
            )


def test_a_point_on_the_margin_with_zero_alpha_is_no_support_vector():
    reply = proved({"points": [[0, 0], [0, 1], [2, 0]], "labels": [-1, -1, 1], "mode": "hard"})
    assert reply["alphas"] == [pytest.approx(0.5), 0, pytest.approx(0.5)]
    assert reply["roles"] == ["on_margin"] * 3


def test_roles_and_slacks_follow_the_signed_margin():
    points = [[x1, 0] for x1 in (-3, -1, -1, -1, 1, 0.5, -2)]
    reply = proved({"points": points, "labels": [0, 0, 0, 0, 1, 1, 1]})
    assert reply["w"] == [pytest.approx(1), 0]
    assert reply["roles"] == ["outside", *["on_margin"] * 4, "inside_margin", "misclassified"]
    assert reply["slacks"] == [0] * 5 + [pytest.approx(0.5), pytest.approx(3)]


def test_a_hard_margin_is_not_a_large_cost():
    reply = proved({"points": [[0, 0], [1e-9, 0]], "labels": [-1, 1], "mode": "hard"})
    assert reply["margin"] == pytest.approx(5e-10)
    assert reply["alphas"] == pytest.approx([2e18, 2e18])


def test_a_huge_cost_on_separable_points_gives_the_hard_margin():
    scene = {"points": [[0.1, 0.3], [-1.7, 0.2], [1.3, 0.9], [0.7, 2.3]], "labels": [-1, -1, 1, 1]}
    assert proved(scene | {"C": 1e14})["w"] == pytest.approx(proved(scene | {"mode": "hard"})["w"])


def test_a_small_column_can_still_separate():
    points = [[-5e4, 0], [5e4, 0], [0, 1e-4], [3e4, 2e-4]]
    assert proved({"points": points, "labels": [-1, -1, 1, 1], "mode": "hard"})["margin"] == pytest.approx(
        5e-5
    )


def test_decimals_typed_on_a_line_are_not_separated_by_their_rounding():
    points = [[100.1, 0.7], [100.2, 1.4], [100.3, 2.1]]
    assert proved({"points": points, "labels": [1, -1, 1], "mode": "hard"})["status"] == "not_separable"


def test_a_tiny_w_beside_cancelling_alphas_still_has_its_margin():
    points = [[0, 0], [0, 0], [1, 0], [1.00001, 0]]
    reply = proved({"points": points, "labels": [1, -1, 1, -1], "C": 100, "kernel": "rbf", "gamma": 1})
    assert reply["alphas"] == [100] * 4
    assert reply["margin"] == pytest.approx(1 / (100 * np.sqrt(2) * 1e-5), rel=1e-4)


def test_a_polynomial_on_a_huge_column_is_proved_or_says_to_standardize():
    scene = {"points": [[3, 52000], [7, 52000], [5, 52000], [9, 52000]], "labels": [-1, -1, 1, 1]}
    scene |= {"kernel": "poly", "degree": 2, "gamma": 1}
    assert proved(scene)["objective"] == pytest.approx(8 / 3, rel=1e-6)
    scene |= {"points": [[x1 + 1e9, x2] for x1, x2 in scene["points"]], "degree": 4}
    reply = solved(scene)
    assert (reply["status"], reply["solver"]["stop"]) == ("inexact", "precision")
    assert "standardizing" in reply["message"]
    assert proved(scene | {"standardize": True})["status"] == "optimal"


def test_a_gaussian_margin_too_thin_for_float64_is_inexact_and_not_inseparable():
    scene = {"points": [[i, 0] for i in range(12)], "labels": [1, -1] * 6}
    reply = solved(scene | {"mode": "hard", "kernel": "rbf", "gamma": 1e-4})
    assert reply["status"] == "inexact"
    assert "a larger gamma or a soft margin" in reply["message"]


@pytest.mark.parametrize(
    "scene",
    [
        {"points": [[0.1, 0], [0.2, 0], [4, 0]], "kernel": "poly", "degree": 8},
        {"points": [[0, 0], [1, 0], [1e11, 0]]},
    ],
    ids=["high degree", "far point"],
)
def test_one_far_off_point_does_not_make_close_ones_inseparable(scene):
    assert solved(scene | {"labels": [-1, 1, 1], "mode": "hard"})["status"] == "optimal"


@pytest.mark.parametrize(
    "scene",
    [
        {"points": [[4.8, 5.1], [4.9, 5.0], [4.7, 5.2]], "labels": [1, -1, -1]},
        {
            "points": [[0, -1.5], [0, -1], [0, 0.5], [1.5, -1], [-1.5, -1.5]],
            "labels": [-1, 1, -1, -1, -1],
            "feature_map": "product",
            "warm_start": [0, 100, 75, 0, 25],
        },
    ],
    ids=["decimals", "warm"],
)
def test_rounding_is_not_reported_as_a_w(scene):
    reply = proved(scene | {"C": 100})
    assert (any(reply["w"]), reply["margin"]) == (False, None)


def test_a_remedy_that_is_already_in_use_is_not_suggested():
    scene = {"points": [[0, 0], [1, 0], [2, 0]], "labels": [1, -1, 1], "mode": "hard", "standardize": True}
    assert solved(scene | {"kernel": "rbf", "gamma": 1e-8})["message"].endswith(
        "try a larger gamma or a soft margin."
    )
