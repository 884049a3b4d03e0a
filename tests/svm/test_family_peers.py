"""The family against scikit-learn, where the answer is unique, and the effect of each parameter."""

import numpy as np
import pytest
from sklearn.svm import SVR, LinearSVC, NuSVC, NuSVR, OneClassSVM

from tests.support.family import proved_by
from tests.support.solving import ask

KERNELS = {
    "linear": {"kernel": "linear"},
    "poly": {"kernel": "poly", "degree": 2, "gamma": 0.3, "coef0": 1},
    "rbf": {"kernel": "rbf", "gamma": 0.7},
}
RNG = np.random.default_rng(11)
X, NEW = RNG.normal(1, 1, (51, 3)), RNG.normal(1, 1, (20, 3))
TARGETS = np.sin(2 * X[:, 0]) + X[:, 1] + RNG.normal(0, 0.3, len(X))
LABELS = (np.median(TARGETS) < TARGETS).astype(int)
WEIGHTS = RNG.uniform(0.5, 2, len(X))
POINTS = {"points": X.tolist(), "predict": NEW.tolist()}
WEIGHTED = POINTS | {"sample_weight": WEIGHTS.tolist()}
PEER_ACCURACY = 2e-4
"""libsvm keeps its kernel in single precision."""


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("peer", "tube"), [(SVR, {"epsilon": 0.2}), (NuSVR, {"nu": 0.43})])
def test_regression_agrees(peer, tube, kernel):
    fields = KERNELS[kernel] | tube | {"C": 2}
    reply = proved_by(WEIGHTED | fields | {"targets": TARGETS.tolist()})
    theirs = peer(tol=1e-9, **fields).fit(X, TARGETS, WEIGHTS)
    assert reply["predictions"]["values"] == pytest.approx(theirs.predict(NEW), abs=PEER_ACCURACY)
    assert reply["support_vectors"] == theirs.support_.tolist()
    assert reply["r2"] == pytest.approx(theirs.score(X, TARGETS), abs=PEER_ACCURACY)
    assert reply["rmse"] == pytest.approx(np.sqrt(np.mean((TARGETS - reply["fitted"]) ** 2)))


@pytest.mark.parametrize("kernel", KERNELS)
def test_nu_agrees_and_is_the_c_svm_that_it_names(kernel):
    request = WEIGHTED | KERNELS[kernel] | {"labels": LABELS.tolist()}
    reply = proved_by(request | {"nu": 0.63})
    theirs = NuSVC(nu=0.63, tol=1e-9, **KERNELS[kernel]).fit(X, LABELS, WEIGHTS)
    assert reply["predictions"]["decision"] == pytest.approx(theirs.decision_function(NEW), abs=PEER_ACCURACY)
    assert proved_by(request | {"C": reply["equivalent_C"]})["alphas"] == pytest.approx(reply["alphas"])
    assert reply["nu_shares"]["violating"] <= 0.63 <= reply["nu_shares"]["support"]


def test_nu_agrees_on_three_classes():
    labels = np.digitize(TARGETS, np.quantile(TARGETS, [0.3, 0.65]))
    reply = ask("multiclass", POINTS | KERNELS["rbf"] | {"labels": labels.tolist(), "nu": 0.47})
    theirs = NuSVC(nu=0.47, tol=1e-9, decision_function_shape="ovo", **KERNELS["rbf"]).fit(X, labels)
    assert reply["predictions"]["decision"] == pytest.approx(
        -theirs.decision_function(NEW), abs=PEER_ACCURACY
    )
    sizes = np.bincount(labels)
    assert reply["nu_range"] == pytest.approx(
        {"least": 0, "greatest": 2 * min(sizes) / (min(sizes) + max(sizes))}
    )


@pytest.mark.parametrize("kernel", KERNELS)
def test_one_class_agrees(kernel):
    reply = proved_by(WEIGHTED | KERNELS[kernel] | {"nu": 0.33})
    theirs = OneClassSVM(nu=0.33, tol=1e-9, **KERNELS[kernel]).fit(X, sample_weight=WEIGHTS)
    expected = theirs.decision_function(NEW) / (0.33 * WEIGHTS.sum())
    assert reply["predictions"]["decision"] == pytest.approx(expected, abs=PEER_ACCURACY)
    assert reply["predictions"]["labels"] == theirs.predict(NEW).tolist()


def test_with_rbf_the_ball_is_the_plane():
    plane, ball = (proved_by(WEIGHTED | {"nu": 0.33, "shape": shape}) for shape in ("plane", "ball"))
    assert ball["alphas"] == pytest.approx(plane["alphas"])
    assert ball["predictions"]["decision"] == pytest.approx(2 * np.array(plane["predictions"]["decision"]))


def test_the_squared_hinge_agrees():
    """liblinear penalises its bias, so neither side has one."""
    request = WEIGHTED | {"labels": LABELS.tolist(), "loss": "squared_hinge", "C": 3, "bias": False}
    reply, theirs = proved_by(request), LinearSVC(C=3, fit_intercept=False, tol=1e-12).fit(X, LABELS, WEIGHTS)
    assert reply["w"] == pytest.approx(theirs.coef_[0], abs=1e-6)
    assert reply["slacks"] == pytest.approx(np.array(reply["alphas"]) / (6 * WEIGHTS), abs=1e-9)


SHARED = [
    {"gamma": 0.2},
    {"degree": 3},
    {"coef0": 3},
    {"kernel": "rbf"},
    {"standardize": True},
    {"sample_weight": WEIGHTS.tolist()},
]
BASES = {
    "ε": (
        {"targets": TARGETS.tolist()},
        [
            {"C": 5},
            {"lambda": 5},
            {"epsilon": 0.4},
            {"nu": 0.3},
            {"bias": False},
            {"standardize_target": True},
        ],
    ),
    "ν-regression": ({"targets": TARGETS.tolist(), "nu": 0.5}, [{"C": 5}, {"nu": 0.3}, {"bias": False}]),
    "ν": (
        {"labels": LABELS.tolist(), "nu": 0.6},
        [{"nu": 0.7}, {"bias": False}, {"class_weight": {"1": 1.3}}],
    ),
    "squared hinge": (
        {"labels": LABELS.tolist(), "loss": "squared_hinge"},
        [{"loss": "hinge"}, {"C": 5}, {"bias": False}, {"class_weight": {"1": 2}}],
    ),
    "plane": ({}, [{"nu": 0.2}, {"shape": "ball"}]),
    "ball": ({"shape": "ball"}, [{"nu": 0.2}]),
}


@pytest.mark.parametrize("member", BASES)
def test_each_parameter_changes_the_fit(member):
    def f(request):
        predictions = proved_by(request)["predictions"]
        return np.array(predictions.get("values") or predictions["decision"])

    fields, changes = BASES[member]
    base = f(request := POINTS | KERNELS["poly"] | fields)
    assert [each for each in SHARED + changes if np.abs(f(request | each) - base).max() < 1e-3] == []
