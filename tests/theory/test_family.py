"""Evaluation, the search and the theory routes, for regression, ν and the squared hinge."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.compose import TransformedTargetRegressor
from sklearn.metrics import r2_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR, LinearSVC, NuSVC, NuSVR

from svm_playground.theory.evaluation import folds_of
from tests.support.scenes import clumps, moons
from tests.support.solving import ask, outcome_of

TIGHT = {"tol": 1e-9}
FOLDS = {"test_method": "k_fold"}


def generated(name, **recipe):
    drawn = ask("generate", {"name": name} | recipe)
    return {field: drawn[field] for field in ("points", "targets")}


WAVE, MOONS = generated("wave"), moons(60)
X, Y = np.array(WAVE["points"]), np.array(WAVE["targets"])


def splits_of(strata):
    return [(np.flatnonzero(~fold), np.flatnonzero(fold)) for fold in folds_of(np.array(strata), 5, seed=0)]


def scores(truth, predicted, **others):
    exact = {"rmse": np.sqrt(np.mean((truth - predicted) ** 2)), "r2": r2_score(truth, predicted)}
    return {name: pytest.approx(value, rel=1e-4) for name, value in exact.items()} | others


def folded_rmse(peer):
    return np.sqrt(np.mean((cross_val_predict(peer, X, Y, cv=splits_of(0 * Y)) - Y) ** 2))


@pytest.mark.parametrize(
    ("fields", "peer"), [({"epsilon": 0.2}, SVR(epsilon=0.2, **TIGHT)), ({"nu": 0.4}, NuSVR(nu=0.4, **TIGHT))]
)
def test_folds_scale_features_and_target_on_their_own_training_part(fields, peer):
    points, targets = 50 * X + 7, 300 * Y + 1000
    points[0], targets[1] = 900, 9000  # Each would change every fold's scaling if it leaked.
    body = {"points": points.tolist(), "targets": targets.tolist(), "kernel": "rbf", "gamma": 2} | fields
    reply = ask("evaluate", body | FOLDS | {"standardize": True, "standardize_target": True})
    scaled = make_pipeline(StandardScaler(), peer.set_params(gamma=2))
    peer, splits = TransformedTargetRegressor(scaled, transformer=StandardScaler()), splits_of(0 * Y)
    predicted = cross_val_predict(peer, points, targets, cv=splits)
    folds = [np.sqrt(np.mean((targets - predicted)[rows] ** 2)) for _, rows in splits]
    assert reply["test"].pop("fold_errors") == pytest.approx(folds, rel=1e-3)
    assert reply["test"] == scores(targets, predicted)
    assert reply["tested"]["predicted"] == pytest.approx(predicted[reply["tested"]["indices"]], abs=0.1)
    on_training = [peer.fit(points[rows], targets[rows]).predict(points[rows]) for rows, _ in splits]
    truth = np.concatenate([targets[rows] for rows, _ in splits])
    assert reply["training"] == scores(truth, np.concatenate(on_training))


def test_a_regression_is_tested_on_a_split_on_fresh_points_and_on_ones_own():
    body, peer = WAVE | {"kernel": "rbf", "gamma": 1}, SVR(gamma=1, **TIGHT)
    split = ask("evaluate", body)
    is_test = np.isin(range(len(Y)), split["tested"]["indices"])
    assert is_test.sum() == 12
    assert split["test"] == scores(
        Y[is_test], peer.fit(X[~is_test], Y[~is_test]).predict(X[is_test]), fold_errors=None
    )
    new = generated("wave", size=50, test=True)
    expected = scores(np.array(new["targets"]), peer.fit(X, Y).predict(new["points"]), fold_errors=None)
    fresh = {"test_method": "fresh", "dataset": {"name": "wave"}, "test_count": 50}
    assert ask("evaluate", body | fresh)["test"] == expected
    own = body | {"test_points": new["points"], "test_targets": new["targets"]}
    assert ask("evaluate", own)["test"] == expected
    (step,) = ask("gamma-curve", own | {"gammas": [1]})["steps"]
    assert step["test_error"] == expected["rmse"]
    assert ask("evaluate", body | {"test_points": [[0]], "test_targets": [5]})["test"]["r2"] is None


@pytest.mark.parametrize(
    ("fields", "names", "peer"),
    [
        ({"kernel": "rbf", "gammas": [0.3, 3]}, ["C", "gamma"], SVR(**TIGHT)),
        ({"epsilons": [0, 0.3]}, ["C", "epsilon"], SVR(kernel="linear", **TIGHT)),
        ({"kernel": "rbf", "gamma": 1, "nus": [0.3, 0.6]}, ["C", "nu"], NuSVR(gamma=1, **TIGHT)),
    ],
)
def test_a_regressions_search_agrees_with_scikit_learn(fields, names, peer):
    grid, down = ask("grid-search", WAVE | fields | {"costs": [0.5, 2, 8]}), names[1]
    cells = [{"C": cost, down: value} for value in grid[down + "s"] for cost in grid["costs"]]
    expected = [folded_rmse(peer.set_params(**cell)) for cell in cells]
    assert grid["parameters"] == names
    assert np.ravel(grid["errors"]) == pytest.approx(expected, rel=1e-4)
    assert grid["best"]["error"] == pytest.approx(min(expected), rel=1e-4)
    assert grid["best"] == cells[np.argmin(grid["errors"])] | {"error": np.min(grid["errors"])}


def test_a_linear_classifier_is_searched_over_c_alone():
    grid = ask("grid-search", MOONS | {"costs": [0.01, 5]})
    expected = [ask("evaluate", MOONS | FOLDS | {"C": cost})["test"]["error"] for cost in (0.01, 5)]
    assert (grid["parameters"], grid["gammas"], grid["errors"]) == (["C"], None, [expected])


@pytest.mark.parametrize("scene", [MOONS, clumps(60, range(3))], ids=["two classes", "three"])
def test_nu_and_the_squared_hinge_are_tested_as_scikit_learn_does(scene):
    points, labels = np.array(scene["points"]), np.array(scene["labels"])
    codes = np.unique(labels, return_inverse=True)[1]
    squared = OneVsRestClassifier(LinearSVC(C=0.05, fit_intercept=False, tol=1e-10, max_iter=10**6))
    for fields, peer in [
        ({"nu": 0.6, "kernel": "rbf", "gamma": 2}, NuSVC(nu=0.6, gamma=2, break_ties=True, **TIGHT)),
        ({"loss": "squared_hinge", "C": 0.05, "bias": False, "strategy": "ovr"}, squared),
    ]:
        tested = ask("evaluate", scene | fields | FOLDS)["tested"]
        expected = cross_val_predict(peer, points, labels, cv=splits_of(codes))
        assert tested["predicted"] == expected[tested["indices"]].tolist()


def test_a_fold_that_a_nu_does_not_suit_says_why():
    rare = {"points": [[at] for at in range(20)], "labels": [1] * 4 + [-1] * 16}
    assert ask("solve", rare | {"nu": 0.39})["status"] == "optimal"
    reply = ask("evaluate", rare | FOLDS | {"nu": 0.39})
    assert (reply["status"], reply["test"]) == ("nu_too_large", None)
    assert outcome_of("evaluate", rare | FOLDS | {"nu": 0.5})["code"] == "nu_too_large"
    assert ask("evaluate", MOONS | FOLDS | {"nu": 0.02})["status"] == "no_margin"
    grid = ask("grid-search", moons(61) | {"nus": [0.02, 0.7, 1]})
    assert grid["statuses"] == [["no_margin", "optimal", "nu_too_large"]]
    assert grid["best"]["nu"] == 0.7
    assert "1 of the cells, ν leaves no margin" in grid["message"]


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("evaluate", WAVE | {"labels": [1, -1] * 20}, "labels"),
        ("evaluate", WAVE | {"targets": ["a"] * 40}, "targets[0]"),
        ("evaluate", WAVE | {"test_points": [[0]]}, "test_targets"),
        ("evaluate", WAVE | {"test_points": [], "test_targets": []}, "test_points"),
        ("evaluate", WAVE | {"test_method": "fresh", "dataset": {"name": "moons"}}, "dataset.name"),
        ("evaluate", {"points": [[0]], "targets": [1]}, "points"),
        ("grid-search", WAVE | {"nu": 0.5, "epsilons": [1]}, "epsilons"),
        ("grid-search", WAVE | {"kernel": "rbf", "costs": [1], "nus": [1], "gammas": [1]}, "gammas"),
        ("grid-search", WAVE | {"best": {"C": 1, "gamma": 1, "error": 0}}, "best"),
        ("grid-search", MOONS | {"nu": 0.5, "costs": [1]}, "costs"),
        ("grid-search", MOONS | {"loss": "squared_hinge", "nus": [0.5]}, "nus"),
        ("dual", MOONS | {"nu": 0.7, "alphas": [0] * 60}, "alphas"),
        *((route, MOONS | {"nu": 0.7}, "nu") for route in ("trace", "path", "fit")),
        *((route, MOONS | {"loss": "squared_hinge"}, "loss") for route in ("trace", "path")),
    ],
)
def test_what_does_not_apply_is_refused_by_name(route, body, field):
    assert outcome_of(route, body)["field"] == field


@pytest.mark.parametrize(("nu", "status"), [(0.15, "no_margin"), (0.7, "optimal")])
def test_the_reduced_hulls_of_a_nu_are_drawn_whether_or_not_they_overlap(nu, status):
    points, labels = np.array(MOONS["points"]), np.array(MOONS["labels"])
    weights = np.random.default_rng(0).integers(0, 4, len(labels))
    body = MOONS | {"nu": nu, "sample_weight": weights.tolist()}
    reply, share = ask("dual", body), 2 / (nu * weights.sum())
    hulls = reply["hulls"]
    assert (reply["status"], hulls["share"]) == (status, pytest.approx(share))
    for sign, side in {-1: hulls["negative"], 1: hulls["positive"]}.items():
        own, limits = points[labels == sign], [(0, share * each) for each in weights[labels == sign]]
        for direction in np.random.default_rng(1).normal(size=(4, 2)):
            least = linprog(own @ direction, A_eq=[[1] * len(own)], b_eq=[1], bounds=limits).fun
            assert (side["reduced"] @ direction).min() == pytest.approx(least, abs=2e-3)
    gap = np.subtract(hulls["positive"]["closest"], hulls["negative"]["closest"])
    assert hulls["distance"] == pytest.approx(np.linalg.norm(gap), abs=1e-8)
    assert (hulls["distance"] > 0) == (status == "optimal")


@pytest.mark.parametrize("fields", [{"nu": 0.7}, {"loss": "squared_hinge", "C": 0.3}])
def test_the_theory_routes_measure_the_formulation_that_is_asked_for(fields):
    body = MOONS | fields
    solved, dual = ask("solve", body), ask("dual", body)
    assert dual["alphas"] == pytest.approx(solved["alphas"])
    assert (dual["forces"]["net"], dual["forces"]["torque"]) == (0, 0)
    assert (dual["hulls"] is None) == ("loss" in fields)
    margins = np.multiply(MOONS["labels"], solved["decision"])
    assert ask("bounds", body)["signed_margins"] == pytest.approx(margins)
    assert ask("learning-curve", body | {"sizes": [2, 30]})["stages"][-1]["size"] == 30
    for cell in ask("compare", body | {"vary": "C"})["cells"][2::3]:
        assert cell["model"].keys() >= fields.keys()
        own = ask("solve", MOONS | cell["model"])
        assert (cell["status"], cell["support_vectors"]) == (own["status"], own["support_vectors"])


@pytest.mark.parametrize(("fields", "key"), [({"targets": WAVE["targets"]}, Y), ({}, X[:, 0])])
def test_the_kernel_matrix_needs_no_classes(fields, key):
    reply = ask("kernel-matrix", {"points": WAVE["points"], "kernel": "rbf", "gamma": 2} | fields)
    order = np.argsort(key, kind="stable")
    assert reply["indices"] == order.tolist()
    np.testing.assert_allclose(reply["matrix"], rbf_kernel(X[order], gamma=2), atol=1e-12)
