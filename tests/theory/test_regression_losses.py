from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import huber
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, LinearRegression, QuantileRegressor, Ridge
from sklearn.svm import SVR

from tests.support.solving import ask, outcome_of

DRAWN = ask("generate", {"name": "line_outlier"})
SCENE = {field: DRAWN[field] for field in ("points", "targets")}
X, Y = np.array(SCENE["points"]), np.array(SCENE["targets"])
TUBE, SQUARED, HUBER = (
    {"loss": "epsilon_insensitive", "epsilon": 0.2},
    {"loss": "squared"},
    {"loss": "huber", "delta": 0.2},
)


def proved(body):
    reply = ask("fit", body)
    assert reply["status"] == "optimal", (reply["residual"], body)
    return reply


@pytest.mark.parametrize(
    ("fields", "peer"),
    [
        (SQUARED | {"lambda": 0}, LinearRegression()),
        (SQUARED | {"lambda": 3}, Ridge(alpha=1.5)),
        (SQUARED | {"lambda": 3, "penalty": "l1"}, Lasso(alpha=1.5 / len(Y), tol=1e-12)),
        (SQUARED | {"kernel": "rbf", "gamma": 2, "bias": False}, KernelRidge(0.5, kernel="rbf", gamma=2)),
        (TUBE | {"lambda": 0.3}, SVR(kernel="linear", C=1 / 0.3, epsilon=0.2, tol=1e-9)),
        (TUBE | {"kernel": "rbf", "gamma": 2}, SVR(gamma=2, epsilon=0.2, tol=1e-9)),
        ({"epsilon": 0, "penalty": "l1", "lambda": 2}, QuantileRegressor(alpha=1 / len(Y))),
    ],
)
def test_each_fit_agrees_with_scikit_learn(fields, peer):
    reply = proved(SCENE | fields | {"view": {"x1": [-3, 3], "resolution": 8}})
    assert reply["fitted"] == pytest.approx(peer.fit(X, Y).predict(X), abs=1e-5)
    assert reply["curve"]["f"] == pytest.approx(peer.predict(np.c_[reply["curve"]["x"]]), abs=1e-5)
    assert reply["r2"] == pytest.approx(peer.score(X, Y), abs=1e-5)


def test_huber_agrees_with_scipy_with_weights_and_a_standardized_target():
    weights, scaled = np.arange(len(Y)) % 3, (Y - Y.mean()) / Y.std()
    body = SCENE | HUBER | {"sample_weight": weights.tolist(), "standardize_target": True}
    reply = proved(body | {"loss_curves": True})
    peer = minimize(
        lambda line: line[0] ** 2 / 2 + weights @ (2 * huber(0.2, scaled - line[0] * X[:, 0] - line[1])),
        [0, 0],
        tol=1e-10,
    )
    assert [*reply["w"], reply["b"], reply["objective"]] == pytest.approx([*peer.x, peer.fun], abs=1e-5)
    assert reply["fitted"] == pytest.approx(Y.mean() + Y.std() * np.polyval(peer.x, X[:, 0]), abs=1e-5)
    errors, losses = np.transpose(reply["loss_curves"]["huber"])
    assert losses == pytest.approx(2 * huber(0.2, errors))


def test_an_outlier_that_moves_further_drags_only_the_squared_loss():
    further = SCENE | {"targets": [Y[0] - 50, *SCENE["targets"][1:]]}
    moves = [
        abs(proved(further | loss)["w"][0] - proved(SCENE | loss)["w"][0]) for loss in (TUBE, HUBER, SQUARED)
    ]
    assert moves[:2] == pytest.approx([0, 0], abs=1e-6)
    assert moves[2] > 1


def scenes():
    rng = np.random.default_rng(3)
    points, line = rng.normal(size=(25, 2)), np.linspace(-1, 1, 7)
    targets = np.sin(2 * points[:, 0]) + points[:, 1] + 0.2 * rng.standard_t(2, size=25)
    yield points, targets
    yield points, 1e6 + 1e4 * targets
    yield points.round(), 1e-3 * targets.round()
    yield np.c_[line, line**2], 3 * line + 0.1
    yield points[:5], np.full(5, 0.3)
    yield points[:1], targets[:1]


SPACES = [{}, {"feature_map": "product", "standardize": True}, {"features": ["sin(x1)", "x2", "2*x2"]}]
KERNELS = [{"kernel": "rbf"}, {"kernel": "poly", "degree": 3}, {"kernel_formula": "exp(-dist)"}]


@pytest.mark.parametrize("loss", [TUBE, SQUARED, HUBER], ids=lambda loss: loss["loss"])
def test_every_space_and_penalty_is_proved(loss):
    penalties = [{"lambda": 0.1}, {"penalty": "l1", "lambda": 0.1}, {"lambda": 0}]
    models = [*product(SPACES, penalties), *product(KERNELS, penalties[:1])]
    for number, ((points, targets), (space, penalty)) in enumerate(product(scenes(), models)):
        scene = {"points": points.tolist(), "targets": targets.tolist(), "bias": number % 5 > 0}
        reply = proved(scene | space | penalty | loss)
        assert np.add(reply["fitted"], reply["errors"]) == pytest.approx(targets)


@pytest.mark.parametrize(
    "fields", [{"epsilon": -1}, {"delta": 1}, {"delta": 0, "loss": "huber"}, {"loss": "hinge"}, {"nu": 0.5}]
)
def test_bad_input_names_its_field(fields):
    assert outcome_of("fit", SCENE | fields)["field"] == next(iter(fields))
