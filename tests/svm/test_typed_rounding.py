"""Rounding in a typed formula never gives a false verdict, and ordinary scenes keep their proofs."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from svm_playground.arrays import EPSILON, LongDouble
from svm_playground.kernels.formulas import rounding
from svm_playground.kernels.formulas.evaluation import Variables, values
from svm_playground.kernels.formulas.parser import read_kernel
from svm_playground.solver.scaling import Scaling
from tests.support import precise
from tests.support.solving import ask, proved

ORDINARY = [
    *({"features": [text]} for text in ("sin(x1)", "exp(x1)", "abs(x1)", "sqrt(x1^2 + x2^2)")),
    {"features": ["tanh(x1)", "x2"]},
    {"features": ["sin(x1)", "cos(x2)"]},
    {"features": ["sin(x1)", "x2 - 2*sin(x1)", "x2", "1"]},
    {"features": ["sin(x1)^2", "cos(x1)^2", "x2"]},
    {"features": ["1/(1 + x1^2)", "sqrt(2)*x2"]},
    {"features": ["sin(pi*x1)", "x2"]},
    *({"kernel_formula": text} for text in ("sin(x1)*sin(z1) + x2*z2", "cos(x1 - z1)", "exp(-(x1 - z1)^2)")),
]
TREACHEROUS = [
    {"features": ["tanh(20*x1)"]},
    {"features": ["tanh(x1 + 35)", "x2"]},
    {"features": ["sin(pi*x1)"]},
    {"features": ["sin(pi*x1 + 1e-25*x2)"]},
    {"features": ["sin(pi)*x1", "x2"]},
    {"features": ["(sqrt(2)*sqrt(3) - sqrt(6))*x1", "x2"]},
    {"features": ["(exp(1e-30) - 1)*x1"]},
    {"features": ["x1", "x2 + 1e-25*sin(x1*x2)"]},
    {"features": ["(exp(x1) + 1e17) - 1e17", "x2"]},
    {"features": ["log(exp(x1)) - x1", "x2"]},
    {"features": ["sqrt(abs(0.1*x1 + 0.2*x1 - 0.3*x1))", "x2"]},
    {"features": ["1 + exp(-60 - x1)", "1"]},
    {"kernel_formula": "tanh(20*x1)*tanh(20*z1)"},
    {"kernel_formula": "sin(pi*x1)*sin(pi*z1)"},
    {"kernel_formula": "dot + 1e-25*exp(-dist^2)"},
    {"kernel_formula": "1 + (sqrt(2)*sqrt(3) - sqrt(6))^2*dot"},
    {"kernel_formula": "(exp(-dist^2) + 1e15) - 1e15"},
    {"kernel_formula": "exp(-(x1 - z1)^2 - 1e-25*(x2 - z2)^2)"},
]


def on_a_line(*positions):
    return {"points": [[each, 0] for each in positions]}


def test_tanh_has_not_merged_two_points_where_it_rounds_to_one():
    scene = on_a_line(30, 40) | {"features": ["tanh(x1)"]}
    assert ask("solve", scene | {"labels": [-1, 1], "mode": "hard"})["status"] == "inexact"
    assert ask("shatter", scene)["status"] == "inexact"
    assert "rounding may be" in ask("trace", scene | {"labels": [-1, 1], "mode": "hard"})["message"]


def test_the_sine_of_a_multiple_of_pi_is_zero():
    space, labelled = {"features": ["sin(pi*x1)"]}, on_a_line(1, 2, 3, 4) | {"labels": [1, -1, 1, -1]}
    shattered = ask("shatter", on_a_line(1, 2) | space)
    assert (shattered["status"], shattered["separable"]) == ("proved", 2)
    fitted = ask("fit", labelled | space | {"loss": "logistic", "lambda": 0})
    assert (fitted["status"], fitted["objective"]) == ("optimal", pytest.approx(4 * np.log(2)))
    assert ask("trace", labelled | space | {"method": "perceptron", "bias": False})["ended"] != "separated"


def test_a_constant_kernel_separates_nothing():
    scene = on_a_line(1, 2) | {"labels": [-1, 1], "mode": "hard", "kernel_formula": "1"}
    reply = ask("solve", scene)
    assert (reply["status"], reply["witness"]["weights"]) == ("not_separable", pytest.approx([1, 1]))


@pytest.mark.parametrize("features", [["tanh(x1)"], ["tanh(x1)", "x2"], ["exp(x1)", "sin(x2)"]], ids=str)
def test_a_tie_on_the_only_boundary_leaves_no_minimum(features):
    points, labels = [[0, 0], [1, 0], [1, 1], [1, 2], [1, 3], [2, 1]], [-1, 1, -1, 1, -1, 1]
    scene = {"points": points, "labels": labels, "features": features, "loss": "logistic", "lambda": 0}
    assert ask("fit", scene)["status"] == "no_minimum"


def test_a_witness_is_found_among_many_points_whose_features_saturate():
    rng = np.random.default_rng(0)
    scene = {"points": rng.normal(size=(300, 2)).tolist(), "labels": [1, -1] * 150, "mode": "hard"}
    assert proved(scene | {"features": ["tanh(50*x1)", "tanh(50*x2)"]})["status"] == "not_separable"


def random_formula(rng, depth):
    if not depth or rng.random() < 0.1:
        return rng.choice(["x1", "x2", "z1", "dot", "dist", "dist^2", "pi", "e", "0.1", "3", "1", "1e8"])
    a, b = (random_formula(rng, depth - 1) for _ in range(2))
    return rng.choice(
        [
            *(f"({a}) {operator} ({b})" for operator in "+--*/"),
            *(f"{name}({a})" for name in ("sin", "cos", "tanh")),
            *(f"({a})^{power}" for power in ("2", "7", "(-3)")),
            *(f"sqrt(abs({a}))", f"log(abs({a}))", f"abs({a})^0.3", f"abs({a})^sin({b})"),
            f"exp(40*cos({a}))",
            *(f"min({a}, {b})", f"max({a}, {b}, norm(x))", f"norm(z)^2 - ({a})"),
        ]
    )


@pytest.mark.parametrize("is_scaled", [False, True])
@pytest.mark.parametrize("in_a_browser", [False, True])
def test_the_true_value_lies_within_the_bound(monkeypatch, is_scaled, in_a_browser):
    if in_a_browser:
        monkeypatch.setattr(rounding, "_FUNCTION_EPSILON", EPSILON)
        for name in ("exp", "sin", "cos", "tanh"):
            coarse = getattr(np, name)
            monkeypatch.setitem(
                rounding.OPERATIONS, name, lambda a, f=coarse: f(np.float64(a)).astype(a.dtype)
            )
    rng, tight = np.random.default_rng([is_scaled, in_a_browser]), 0
    scaling = Scaling(np.array([0.7, -1.1]), np.array([0.1, 3.0])) if is_scaled else Scaling.identity()
    for _ in range(300):
        text = str(random_formula(rng, 3))
        tree, given = read_kernel(text), rng.choice([0, 0.1, 0.7, 0.8, 1, 1 + EPSILON, -3, np.pi, 30], (2, 2))
        true_points = (np.vectorize(precise.number)(given) - scaling.mean) / scaling.scale
        try:
            true = precise.value(text, *true_points)
        except (ZeroDivisionError, ValueError):
            continue
        coarse, fine = (Variables(*scaling.apply(given.astype(kind))) for kind in (float, LongDouble))
        (value, error), (finer, finer_error) = (
            rounding.values_with_errors(tree, each, is_scaled) for each in (coarse, fine)
        )
        if np.isfinite([value, finer]).all() and precise.mp.isfinite(true) and error < rounding.UNBOUNDED:
            assert value == values(tree, coarse)
            scaled_error = error * rounding.finest_epsilon.__wrapped__(tree) / EPSILON
            for found, bound in ((value, error), (finer, finer_error), (finer, scaled_error)):
                assert abs(precise.number(found[()]) - true) <= float(bound) + 1e-250, (text, given)
            tight += error <= 1e-12 * max(abs(value), 1)
    assert tight > 180


def scenes(space, seed, count):
    """Mostly on a lattice, which is rich in ties. The numbers are the same in binary as in decimal."""
    rng = np.random.default_rng(seed)
    for index in range(count):
        size = int(rng.integers(3, 6))
        points = np.column_stack(divmod(rng.choice(16, size, replace=False), 4)) - 1.0
        points += rng.integers(-32, 32, points.shape) / 64 * (index % 3 == 2)
        labels = rng.permutation(np.resize([1, -1], size)).tolist()
        yield space | {"points": points.tolist(), "labels": labels, "bias": bool(rng.random() < 0.8)}


def judged(scene):
    """The status on each route, after checking it against the true features."""
    rows, labels = precise.features(scene), scene["labels"]
    circuits = precise.circuits(rows)
    in_witnesses = precise.in_witnesses(circuits, labels)
    for route in ("solve", "multiclass", "bounds"):
        yield (status := ask(route, scene | {"mode": "hard"})["status"])
        assert status in ("inexact", "not_separable" if in_witnesses else "optimal"), scene

    few = {key: value for key, value in scene.items() if key != "labels"} | {"points": scene["points"][:4]}
    of_few, reply = precise.circuits(precise.features(few)), ask("shatter", few)
    yield reply["status"]
    for each in reply["labellings"]:
        assert each["separable"] in (None, not precise.in_witnesses(of_few, each["labels"])), few

    if "features" in scene:
        yield (status := ask("fit", scene | {"loss": "logistic", "lambda": 0})["status"])
        assert status in ("inexact", "optimal" if len(in_witnesses) == len(labels) else "no_minimum"), scene
        reply = ask("fit", scene | {"loss": "squared", "lambda": 0})
        yield reply["status"]
        if reply["status"] == "optimal":
            left = precise.without_span(np.array(labels) * precise.mp.one, rows.T)
            assert reply["objective"] == pytest.approx(float(left @ left), rel=2e-6, abs=1e-12), scene


@pytest.mark.parametrize(("seed", "space"), list(enumerate(ORDINARY)), ids=str)
def test_ordinary_scenes_are_proved_and_true(seed, space):
    seen = Counter(status for scene in scenes(space, seed, 6) for status in judged(scene))
    assert not seen["inexact"]


@pytest.mark.parametrize(("seed", "space"), list(enumerate(TREACHEROUS)), ids=str)
def test_no_verdict_rests_on_rounding(seed, space):
    for scene in scenes(space, seed, 3):
        assert list(judged(scene))


@pytest.mark.parametrize(
    ("formula", "offset"),
    list(product(["tanh(dot)", "exp(-dist^4)", "(exp(-dist^2) + 1e13) - 1e13", "sin(pi*x1*z1)"], [0, 0.25])),
)
def test_a_direction_has_a_negative_squared_length_in_the_true_kernel(formula, offset):
    points = [[across + offset, up / 4] for across in range(3) for up in range(4)]
    scene = {"points": points, "labels": [1, -1] * 6, "kernel_formula": formula, "standardize": False}
    reply = ask("solve", scene)
    if reply["status"] == "not_a_kernel":
        direction = np.array(reply["direction"])
        assert direction @ precise.gram(scene) @ direction < -1e-100
    else:
        assert formula not in ("tanh(dot)", "exp(-dist^4)")
