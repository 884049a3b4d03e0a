"""Typed formulas on points with other than two features."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from svm_playground.kernels.dot_power import DotPower
from svm_playground.kernels.formulas.evaluation import Variables
from svm_playground.kernels.formulas.parser import read_kernel
from svm_playground.kernels.formulas.recognition import recognised
from svm_playground.kernels.formulas.rounding import values_with_errors
from svm_playground.kernels.rbf import RbfSpace
from tests.support.solving import ask, outcome_of

RNG = np.random.default_rng(0)
X = RNG.normal(size=(40, 12))
Y = np.where(X[:, 0] * X[:, 11] + X[:, 2] > 0, 1, -1)
SCENE = {"points": X.tolist(), "labels": Y.tolist()}
LENGTHS = np.linalg.norm(X, axis=1)


@pytest.mark.parametrize(
    ("fields", "gram"),
    [
        ({"features": ["x1*x₁₂", "x_3", "norm(x)"]}, np.c_[X[:, 0] * X[:, 11], X[:, 2], LENGTHS]),
        ({"kernel_formula": "1/(1 + dist^2)"}, 1 / (1 + cdist(X, X) ** 2)),
        (
            {"kernel_formula": "dot/(|x||z|) + x12 z12"},
            X @ X.T / np.outer(LENGTHS, LENGTHS) + X[:, 11:] * X[:, 11],
        ),
        ({"kernel_formula": "(2 + dot/3)^2"}, (2 + X @ X.T / 3) ** 2),
    ],
)
def test_a_formula_fits_as_its_own_matrix_does(fields, gram):
    gram = gram @ gram.T if "features" in fields else gram
    reply = ask("solve", SCENE | fields)
    assert reply["status"] == "optimal"
    expected = SVC(kernel="precomputed", tol=1e-9).fit(gram, Y).decision_function(gram)
    assert reply["decision"] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "width", "space"),
    [
        ("exp(-(|x|^2 + |z|^2 - 2 dot)/4)", 5000, RbfSpace(0.25)),
        ("exp(-(x1 - z1)^2 - (x2 - z2)^2 - (x3 - z3)^2)", 3, RbfSpace(1.0)),
        ("exp(-(x1 - z1)^2)", 1, RbfSpace(1.0)),
        ("dot^2 + 2 dot + 1", 64, DotPower(1.0, 2, 1.0, 64)),
        ("(0.1 dot)^3", 3, DotPower(0.1, 3, 0.0, 3)),
        ("exp(-(x1 - z1)^2 - (x2 - z2)^2)", 3, None),
        ("(1 + x1 z1 + x2 z2)^2", 3, None),
        ("dot^2 + 3 dot + 1", 64, None),
    ],
)
def test_a_kernel_is_recognised_only_if_it_is_over_all_the_features(text, width, space):
    assert recognised(read_kernel(text), 1.0, width) == space


@pytest.mark.parametrize("route", ["solve", "formulas"])
@pytest.mark.parametrize(
    ("fields", "field", "place"),
    [
        ({"features": ["x1", "x2 + x13"]}, "features[1]", [5, 8]),
        ({"kernel_formula": "dot + z₁₃ x13"}, "kernel_formula", [6, 9]),
    ],
)
def test_a_feature_that_the_points_lack_is_refused_with_its_place(route, fields, field, place):
    refusal = outcome_of(route, fields | (SCENE if route == "solve" else {"width": 12}))
    assert (refusal["field"], list(refusal["place"])) == (field, place)
    assert "only 12 features" in refusal["reason"]


def test_asymmetry_in_a_late_feature_is_found():
    refusal = outcome_of("formulas", {"kernel_formula": "dot + x40 z41", "width": 50})
    assert "not symmetric" in refusal["reason"]
    assert "in feature 41" in refusal["reason"]


@pytest.mark.parametrize("width", [1, 3, 60])
@pytest.mark.parametrize("text", ["dot", "dist^2"])
def test_the_rounding_bound_holds_for_close_points_far_from_the_origin(text, width):
    rng = np.random.default_rng(width)
    points = 1e6 * rng.normal(size=(2, width))[[0, 0, 0, 1, 1, 1]] + 1e-3 * rng.normal(size=(6, width))
    found, errors = values_with_errors(read_kernel(text), Variables(points[:, None], points))
    exact = np.vectorize(Fraction)(points)
    truth = exact @ exact.T if text == "dot" else ((exact[:, None] - exact) ** 2).sum(axis=2)
    assert (abs(np.vectorize(Fraction)(found) - truth) <= errors).all()
    assert (errors <= 1e-11 * np.abs(found).max()).all()


@pytest.mark.parametrize("fields", [{"features": ["norm(x)^2", "x3"]}, {"features": ["sin(x3)", "norm(x)"]}])
def test_points_that_a_map_cannot_tell_apart_are_proved_inseparable(fields):
    scene = {"points": [[1, 2, 3, 4], [4, 2, 3, 1], [0, 1, 0, 2]], "labels": [1, -1, 1], "mode": "hard"}
    assert ask("solve", scene | fields)["status"] == "not_separable"


def test_a_typed_kernel_is_drawn_on_a_plane():
    rng = np.random.default_rng(1)
    origin, axes = rng.normal(size=12) / 4, rng.normal(size=(2, 12)) / 4
    fields = SCENE | {"kernel_formula": "1/(1 + dist^2/9) + x3 z3 + dot/9"}
    view = {"x1": [-9, 9], "x2": [-9, 9], "plane": {"origin": origin.tolist(), "axes": axes.tolist()}}
    boundary = np.concatenate(ask("solve", fields | {"view": view})["contours"]["boundary"])
    reply = ask("solve", fields | {"predict": (origin + boundary @ axes).tolist()})
    assert np.abs(reply["predictions"]["decision"]).max() < 0.01
