"""Regression, ν, one class and the squared hinge: an independent proof of each answer, on seeded scenes."""

import pickle
from math import cos, sin

import numpy as np
import pytest

from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.fitted import fit, fit_all
from svm_playground.models.model import Model
from svm_playground.solver.search import search
from tests.support.family import MEMBERS, coefficients_of, drawn, proved_by, route_of
from tests.support.proof import assert_each_machine_proved
from tests.support.solving import ask

SPACES = {
    "linear": {"kernel": "linear"},
    "poly": {"kernel": "poly", "degree": 3, "gamma": 0.4, "coef0": 1},
    "rbf": {"kernel": "rbf", "gamma": 1.5},
    "typed": {"kernel_formula": "exp(-dist)"},
}
SHAPES = {
    "cloud": lambda X: X,
    "lattice": np.round,
    "repeats": lambda X: X[np.arange(len(X)) % max(len(X) // 3, 2)],
    "line": lambda X: X[:, :1].round(1) * 0.5 ** np.arange(X.shape[1]),
}
MODELS = {
    "ε": {"task": "regress", "epsilon": 0.2, "cost": 3.0},
    "ν-regression": {"task": "regress", "nu": 0.4, "cost": 3.0},
    "ν": {"nu": 0.8},
    "squared hinge": {"loss": "squared_hinge", "cost": 3.0},
    "plane": {"task": "outliers", "nu": 0.3},
    "ball": {"task": "outliers", "nu": 0.3, "shape": "ball"},
}


def scene(member, space, shape, seed):
    """With any of weights, standardizing and no bias."""
    rng = np.random.default_rng([seed, len(member), len(space), len(shape)])
    count, width = rng.choice([4, 12, 40]), rng.choice([1, 2, 2, 6])
    request = drawn(member, SHAPES[shape](rng.uniform(-2, 2, (count, width))), rng) | SPACES[space]
    if seed % 2:
        request["sample_weight"] = [1, 1, *rng.choice([0, 0.5, 3], count - 2).tolist()]
    if route_of(request) != "one-class" and rng.random() < 0.3:
        request["bias"] = False
    if member == "ν":
        weights, labels = np.array(request.get("sample_weight", [1] * count)), np.array(request["labels"])
        greatest = 2 * min(weights[labels > 0].sum(), weights[labels < 0].sum()) / weights.sum()
        request["nu"] = float(greatest * rng.choice([0.5, 0.8, 1]))
    return request | {"standardize": bool(rng.random() < 0.2)}


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("member", MEMBERS)
def test_the_answer_is_proved_and_does_not_depend_on_the_start(member, space):
    for seed, shape in enumerate([*SHAPES, *reversed(SHAPES)]):
        request = scene(member, space, shape, seed)
        if (reply := proved_by(request))["status"] == "optimal":
            found = coefficients_of(reply)
            again = coefficients_of(proved_by(request | {"warm_start": found[::-1]}))
            assert again == pytest.approx(found, abs=1e-5 * np.abs(found).max() + 1e-12), (seed, shape)


@pytest.mark.parametrize("space", ["linear", "rbf"])
@pytest.mark.parametrize("member", MEMBERS)
def test_many_features_are_proved(member, space):
    for count, width in [(30, 400), (330, 12)]:
        rng = np.random.default_rng(width)
        request = drawn(member, rng.normal(0.3, 1, (count, width)), rng) | {"kernel": space}
        assert proved_by(request)["status"] == "optimal"


@pytest.mark.parametrize("space", ["linear", "rbf"])
@pytest.mark.parametrize("member", MEMBERS)
def test_a_drag_goes_on_from_the_last_answer(member, space):
    rng = np.random.default_rng(5)
    request = drawn(member, rng.normal(1.5, 1, (60, 2)), rng) | SPACES[space]
    reply = proved_by(request)
    index, warm = (reply["standings"]["free"] or reply["standings"]["bounded"])[0], 0
    for frame in range(12):
        points = np.array(request["points"])
        points[index] += 0.05 * cos(frame / 3), 0.05 * sin(frame / 3)
        request = request | {"points": points.tolist(), "warm_start": coefficients_of(reply), "brief": True}
        warm += (reply := proved_by(request))["solver"]["warm"]
    assert warm >= 11


def arrays_for(model, seed, count):
    rng = np.random.default_rng(seed)
    X = rng.normal(1.5, 1, (count, 2))
    signal = X[:, 0] - X[:, 1] + rng.normal(0, 0.3, count)
    return X, {"regress": signal, "classify": np.sign(signal - np.median(signal) + 1e-9)}.get(model.task)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("name", MODELS)
def test_a_batch_and_the_careful_solver_give_the_same_function(name, kernel):
    model = Model(SpaceChoice(kernel=kernel, gamma=4.0), **MODELS[name])
    samples = [model.prepare(*arrays_for(model, seed, count)) for seed, count in enumerate([30, 44, 38])]
    for prepared, fitted in zip(samples, fit_all(samples, Deadline.after(120)), strict=True):
        assert fitted.status == "optimal"
        points, problem = prepared.mapped.given_points, prepared.problem
        alone = pickle.loads(pickle.dumps(fit(prepared, Deadline.after(120))))
        assert alone.decisions(points) == pytest.approx(fitted.training_decisions, abs=1e-6)
        assert alone.predict(points) == pytest.approx(fitted.training_predictions, abs=1e-6)
        found = search(problem, problem.dual, None, Deadline.after(120))
        assert found.stop == "proved"
        assert np.abs(found.candidate.beta) == pytest.approx(fitted.solutions[0].alphas, abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_the_careful_solver_takes_more_points_than_one_working_set(name):
    model = Model(SpaceChoice(kernel="rbf", gamma=0.5), **MODELS[name])
    problem = model.prepare(*arrays_for(model, 0, 800 if model.task == "regress" else 1600)).problem
    assert search(problem, problem.dual, None, Deadline.after(120)).stop == "proved"


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("space", ["linear", "rbf"])
@pytest.mark.parametrize("fields", [{"nu": 0.45}, {"loss": "squared_hinge", "C": 2}], ids=["ν", "squared"])
def test_each_machine_of_several_classes_is_proved(fields, space, strategy):
    rng = np.random.default_rng(3)
    labels = np.repeat([0, 1, 2], [12, 15, 18])
    request = SPACES[space] | fields | {"strategy": strategy, "class_weight": "balanced"}
    request |= {"points": rng.normal(2.5 * np.eye(3, 2)[labels]).tolist(), "labels": labels.tolist()}
    request["sample_weight"] = rng.choice([0, 1, 1.2], len(labels), p=[0.1, 0.5, 0.4]).tolist()
    reply = ask("multiclass", request)
    assert reply["status"] == "optimal"
    assert_each_machine_proved(request, reply)
    bounded = {each["indices"][at] for each in reply["machines"] for at in each["standings"]["bounded"]}
    assert bounded <= {*reply["standings"]["bounded"], *reply["standings"]["wrong"]}
    assert bool(reply["standings"]["bounded"]) == ("nu" in fields)
    again = ask("multiclass", request | {"warm_start": [each["alphas"] for each in reply["machines"]]})
    assert all(each["solver"]["warm"] for each in again["machines"])
