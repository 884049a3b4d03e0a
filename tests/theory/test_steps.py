"""The traces, against plain loops, scikit-learn and the proved optimum."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import Perceptron
from sklearn.metrics.pairwise import pairwise_kernels

from svm_playground.api.operations.trace import TraceReply
from tests.support.scenes import moons
from tests.support.solving import ask, outcome_of

SPACES = {
    "linear": ({}, {"metric": "linear"}),
    "rbf": ({"kernel": "rbf", "gamma": 0.7}, {"metric": "rbf", "gamma": 0.7}),
    "poly": (
        {"kernel": "poly", "gamma": 0.5, "degree": 2, "coef0": 1},
        {"metric": "poly", "gamma": 0.5, "degree": 2, "coef0": 1},
    ),
    "typed": ({"kernel_formula": "1/(1 + dist^2)"}, {"metric": lambda x, z: 1 / (1 + ((x - z) ** 2).sum())}),
}
XOR = {"points": [[0, 0], [1, 1], [0, 1], [1, 0]], "labels": [1, 1, -1, -1]}


def clumps(seed, apart=1.0, count=14):
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], count)
    x = (rng.uniform(-1, 1, (count, 2)) + apart * np.outer(y, [0.6, 0.4]) + [0.5, 1]).round(3)
    return x, y, {"points": x.tolist(), "labels": y.tolist()}


def traced(request):
    reply = ask("trace", request)
    TraceReply.model_validate(reply)
    return reply


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("seed", range(3))
def test_smo_takes_the_textbook_steps_and_closes_on_the_optimum(seed, space, bias):
    x, y, scene = clumps(seed)
    weights = np.resize([1, 2, 0.5, 0, 1], len(y))
    request = scene | SPACES[space][0] | {"C": 1.5, "bias": bias, "sample_weight": weights.tolist()}
    gram, limits = pairwise_kernels(x, **SPACES[space][1]), 1.5 * weights
    reply, best = traced(request | {"steps": 1000}), ask("solve", request)["objective"]
    for before, step in pairwise([reply["start"], *reply["steps"]]):
        old, new = (np.array(each["alphas"]) * y for each in (before, step))
        assert set(np.flatnonzero(old != new)) == set(step["moved"])
        assert ((new * y >= 0) & (new * y <= limits)).all()
        squared = new @ gram @ new
        slack = limits @ np.maximum(1 - y * (gram @ new + step["b"]), 0)
        assert (step["primal"], step["dual"]) == pytest.approx((squared / 2 + slack, new @ y - squared / 2))
        assert before["dual"] - 1e-12 <= step["dual"] <= best * (1 + 1e-6) <= step["primal"] * (1 + 2e-6)
        if bias:
            (i, j), g = step["moved"], y - gram @ old
            assert g[i] == pytest.approx(g[old < np.where(y > 0, limits, 0)].max())
            assert g[j] == pytest.approx(g[old > np.where(y > 0, 0, -limits)].min())
            free = (g[i] - g[j]) / (gram[i, i] + gram[j, j] - 2 * gram[i, j])
            assert step["unclipped"] == pytest.approx(
                [y[i] * (old[i] + free), y[j] * (old[j] - free)], abs=1e-9
            )
            assert new.sum() == pytest.approx(0, abs=1e-9)
    assert reply["ended"] == "converged"
    assert [reply["steps"][-1][name] for name in ("primal", "dual")] == pytest.approx([best, best], rel=1e-4)


def test_smo_keeps_its_digits_far_from_the_origin():
    x, _, scene = clumps(1, apart=2)
    near, far = (traced(scene | {"points": (x + shift).tolist(), "mode": "hard"}) for shift in (0, 1e6))
    assert far["steps"][-1]["primal"] == pytest.approx(near["optimum"]["objective"], rel=1e-5)
    last = far["steps"][-1]
    assert np.abs((x + 1e6) @ last["w"] + last["b"]).min() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("bias", [True, False])
def test_subgradient_descent_is_the_plain_loop(bias):
    x, y, scene = clumps(0)
    reply = traced(scene | {"method": "subgradient", "steps": 1000, "C": 2, "step_size": 3, "bias": bias})
    w, b = np.zeros(2), 0.0
    for t, step in enumerate(reply["steps"], 1):
        pushing = [i for i in range(len(y)) if y[i] * (w @ x[i] + b) < 1]
        rate = 3 / (t + 2 * len(y))
        w = w - rate * (w - 2 * sum((y[i] * x[i] for i in pushing), np.zeros(2)))
        b += rate * 2 * sum(y[pushing]) * bias
        assert (step["moved"], [*step["w"], step["b"]]) == (pushing, pytest.approx([*w, b], abs=1e-9))
        assert step["primal"] == pytest.approx(w @ w / 2 + 2 * np.maximum(1 - y * (x @ w + b), 0).sum())
    values = [step["primal"] for step in reply["steps"]]
    assert values[-1] == pytest.approx(reply["optimum"]["objective"], rel=0.02)
    assert (np.diff(values) > 0).any()


def test_too_large_a_step_is_reported():
    reply = traced(clumps(0)[2] | {"method": "subgradient", "step_size": 1e6})
    assert (reply["ended"], len(reply["steps"]) < 100) == ("diverged", True)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_the_perceptron_is_scikit_learns_and_keeps_its_bound(seed, bias):
    x, y, scene = clumps(seed, apart=2 if bias else 4)
    reply = traced(scene | {"method": "perceptron", "steps": 1000, "bias": bias})
    peer = Perceptron(shuffle=False, tol=None, max_iter=500, fit_intercept=bias).fit(x, y)
    last = reply["steps"][-1]
    assert [*last["w"], last["b"]] == pytest.approx([*peer.coef_[0], peer.intercept_[0]])
    rows = y[:, None] * np.column_stack([x, np.full(len(y), float(bias))])
    shortest = minimize(
        lambda v: v @ v, np.ones(3), constraints={"type": "ineq", "fun": lambda v: rows @ v - 1}
    )
    assert reply["mistake_bound"] == pytest.approx((rows**2).sum(axis=1).max() * shortest.fun, rel=1e-4)
    assert (reply["ended"], len(reply["steps"]) <= reply["mistake_bound"]) == ("separated", True)
    assert 0 < last["margin"] <= reply["optimum"]["margin"]


@pytest.mark.parametrize("method", ["perceptron", "smo"])
def test_on_inseparable_points_it_says_that_it_will_never_stop(method):
    reply = traced(XOR | {"method": method, "mode": "hard", "steps": 30})
    assert (reply["ended"], len(reply["steps"]), reply["mistake_bound"]) == ("steps", 30, None)
    assert "never stop" in reply["message"]
    assert {step["primal"] for step in reply["steps"]} == {None}


def test_one_position_with_both_labels_makes_the_hard_dual_unbounded():
    assert traced({"points": [[1, 1], [1, 1]], "labels": [1, -1], "mode": "hard"})["ended"] == "unbounded"


def test_points_times_steps_are_limited():
    reply = traced(clumps(0, count=5000)[2] | {"steps": 1000})
    assert (reply["ended"], len(reply["steps"])) == ("size", 20)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"method": "perceptron", "kernel": "rbf"}, "method"),
        ({"method": "subgradient", "mode": "hard"}, "mode"),
        ({"steps": 1001}, "steps"),
    ],
)
def test_what_cannot_be_traced_is_refused(change, field):
    assert outcome_of("trace", XOR | change)["field"] == field


def test_a_formula_that_is_no_kernel_is_not_traced():
    assert ask("trace", XOR | {"kernel_formula": "dist"})["status"] == "not_a_kernel"


def test_an_outline_is_where_f_is_zero():
    view = {"view": {"x1": [-2, 2], "x2": [-2, 2]}}
    circle = ask("outline", XOR | view | {"feature_map": "squares", "w": [1, 1], "b": -1})["boundary"]
    assert np.hypot(*np.vstack(circle).T) == pytest.approx(1, abs=0.01)
    bump = ask("outline", XOR | view | {"kernel": "rbf", "gamma": 1, "terms": [np.e, 0, 0, 0], "b": -1})
    assert np.hypot(*np.vstack(bump["boundary"]).T) == pytest.approx(1, abs=0.01)
    assert outcome_of("outline", XOR | view | {"w": [1, 2, 3]})["field"] == "w"


@pytest.mark.parametrize("bias", [False, True])
def test_pegasos_takes_the_published_steps_and_nears_the_optimum(bias):
    scene = moons(30, C=0.3, bias=bias, method="pegasos", steps=1000)
    reply, points, labels = ask("trace", scene), np.array(scene["points"]), scene["labels"]
    w, b, strength = np.zeros(2), 0.0, 1 / (0.3 * 30)
    for t, step in enumerate(reply["steps"], 1):
        (index,) = step["moved"]
        push = labels[index] * (labels[index] * (points[index] @ w + b) < 1) / (strength * t)
        w, b = (1 - 1 / t) * w + push * points[index], b + push * bias
        assert [*step["w"], step["b"]] == pytest.approx([*w, b], abs=1e-9)
    assert 1 <= reply["steps"][-1]["primal"] / reply["optimum"]["objective"] < 1.05


def test_pegasos_is_seeded_and_takes_a_kernel_as_it_takes_its_features():
    scene = moons(20, method="pegasos", steps=50)
    mapped = ask("trace", scene | {"feature_map": "quadratic"})["steps"][-1]
    for space in [{"kernel": "poly", "degree": 2, "gamma": 1}, {"kernel_formula": "dot^2"}]:
        assert ask("trace", scene | space)["steps"][-1]["decision"] == pytest.approx(mapped["decision"])
    assert ask("trace", scene | {"seed": 1})["steps"] != ask("trace", scene)["steps"]
