"""Extrema and norms in a whole solve, the check beside a typed kernel, and answers without rounding noise."""

import numpy as np
import pytest

from tests.support.solving import ask

XOR = {"points": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "labels": [1, 1, -1, -1]}
LINE = {"points": [[-2, 0], [-1, 0], [0, 0], [1, 0], [2, 0]], "labels": [1, -1, -1, -1, 1]}


@pytest.mark.parametrize(
    ("formula", "status", "definiteness"),
    [
        ("tanh(dot - 1)", "optimal", "indefinite"),
        ("dist", "not_a_kernel", "indefinite"),
        ("min(x1 + 2, z1 + 2) + ‖x‖‖z‖/(1 + dist)", "optimal", "on_points"),
        ("exp(2dot - ‖x‖² - ‖z‖²)", "optimal", "always"),
        (None, "optimal", None),
    ],
)
def test_a_reply_says_whether_the_formula_is_a_kernel(formula, status, definiteness):
    reply = ask("solve", XOR | {"kernel_formula": formula})
    assert (reply["status"], reply["definiteness"]) == (status, definiteness)


def test_the_length_is_no_polynomial_and_separates_by_radius():
    scene = {"points": [[3, 4], [0, -1]], "labels": [1, -1], "mode": "hard", "features": ["‖x‖"]}
    reply = ask("solve", scene)
    assert [*reply["w"], reply["b"]] == pytest.approx([0.5, -1.5])


@pytest.mark.parametrize("feature", ["max(0, ‖x‖ - 4)", "min(‖x‖, 1)"])
def test_points_that_an_extremum_makes_equal_are_proved_not_separable(feature):
    scene = {"points": [[1, 1], [1, 2]], "labels": [1, -1], "mode": "hard", "features": [feature]}
    assert ask("solve", scene)["status"] == "not_separable"


def test_a_link_keeps_the_comma_within_a_feature():
    assert "['max(0,x1)', 'x2']" in str(ask("links/open", {"query": "features=max(0,x1),x2"}))


def test_an_equation_has_no_term_that_is_only_rounding():
    reply = ask("solve", LINE | {"kernel_formula": "(1 + dot)^2", "mode": "hard"})
    terms = {tuple(each["powers"]): each["coefficient"] for each in reply["polynomial"]}
    assert terms == pytest.approx({(0, 0): -5 / 3, (2, 0): 2 / 3})


def test_the_small_coefficient_of_a_large_feature_stays():
    scene = {"points": [[0, 0], [1, 0], [0, 1]], "labels": [-1, 1, 1], "mode": "hard"}
    reply = ask("solve", scene | {"features": ["x1", "1e13*x2"]})
    np.testing.assert_allclose(reply["w"], [2, 2e-13], rtol=1e-6)
