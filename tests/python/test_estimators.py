"""The estimators against scikit-learn's own, and in its tools."""

import pickle
import subprocess
import sys
import warnings
from types import SimpleNamespace

import joblib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import sparse
from sklearn import svm as theirs
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import svm_playground as ours
from svm_playground.models import local_optimum

NAMES = ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"]
NU = 0.4137
"""Where ν times the number of points is whole, b need not be unique."""


def data(name, classes=3, count=60, width=3, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(count) % classes)
    X = rng.normal(size=(count + 15, width)) + 2
    X[:count] += rng.normal(size=(classes, width))[y]
    return X[:count], 10 + np.sin(X[:count, 0]) + y if "SVR" in name else 3 * y + 1, X[count:]


def both(name, X, y, weights=None, **parameters):
    parameters |= {"nu": NU} if "nu" in getattr(ours, name)().get_params() else {}
    return (getattr(each, name)(tol=1e-9, **parameters).fit(X, y, weights) for each in (ours, theirs))


def values(estimator, X):
    return getattr(estimator, "decision_function", estimator.predict)(X)


def assert_close(found, expected):
    found, expected = (each.toarray() if sparse.issparse(each) else each for each in (found, expected))
    assert np.shape(found) == np.shape(expected)
    # libsvm keeps its kernel in float32.
    np.testing.assert_allclose(found, expected, atol=1e-3 * np.abs(expected).max(initial=0))


@pytest.mark.parametrize("name", NAMES)
def test_the_parameters_and_defaults_are_theirs(name):
    assert getattr(ours, name)().get_params() == getattr(theirs, name)().get_params()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "parameters",
    [{}, {"kernel": "linear"}, {"kernel": "poly", "gamma": "auto", "coef0": 1, "degree": 2}],
    ids=["rbf", "linear", "poly"],
)
def test_the_fitted_attributes_have_their_signs_and_scales(name, classes, parameters):
    X, y, new = data(name, classes)
    mine, other = both(name, X, y, np.linspace(0.5, 2, len(X)), **parameters)
    assert mine.certificate_.status == "optimal"
    assert mine.certificate_.worst_case <= 1e-6
    for attribute in ("support_", "n_support_", "support_vectors_", "shape_fit_", "fit_status_"):
        np.testing.assert_array_equal(getattr(mine, attribute), getattr(other, attribute), strict=True)
    for attribute in ("dual_coef_", "intercept_", "coef_", "offset_", "class_weight_", "classes_"):
        assert hasattr(mine, attribute) == hasattr(other, attribute)
        assert_close(getattr(mine, attribute, 0), getattr(other, attribute, 0))
    assert np.shape(mine.n_iter_) == np.shape(other.n_iter_)
    assert_close(values(mine, new), values(other, new))
    assert_close(mine.predict(new), other.predict(new))
    if "SVC" in name:
        mine.decision_function_shape = other.decision_function_shape = "ovo"
        assert_close(values(mine, new), values(other, new))


def widened(X):
    return sparse.hstack([sparse.csr_matrix(X), sparse.random(len(X), 9000, 1e-3, random_state=0)]).tocsr()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("parameters", "posed"),
    [
        ({"kernel": laplacian_kernel}, lambda points, _: points),
        ({"kernel": "precomputed"}, rbf_kernel),
        ({}, lambda points, _: sparse.csr_array(points)),
        ({}, lambda points, _: widened(points)),
        ({"kernel": "linear"}, lambda points, _: widened(points)),
        ({"kernel": "poly", "coef0": 1}, lambda points, _: widened(points)),
        ({"kernel": "poly", "degree": 12, "gamma": 0.004, "coef0": 1}, lambda points, _: points),
    ],
    ids=["callable", "precomputed", "sparse", "wide rbf", "wide linear", "wide poly", "degree 12"],
)
def test_every_kind_of_kernel_and_input_gives_their_answer(name, parameters, posed):
    X, y, new = data(name)
    mine, other = both(name, posed(X, X), y, **parameters)
    assert mine.certificate_.status == "optimal"
    assert_close(values(mine, posed(new, X)), values(other, posed(new, X)))
    for attribute in ("support_vectors_", "dual_coef_", "coef_"):
        found, expected = (getattr(each, attribute, 0) for each in (mine, other))
        assert sparse.issparse(found) == sparse.issparse(expected)
        assert_close(found, expected)


def test_a_callable_kernel_takes_points_of_any_kind():
    def shared_letters(left, right):
        return np.array([[len(set(a) & set(b)) for b in right] for a in left], float)

    model = ours.SVC(kernel=shared_letters).fit(["ab", "abc", "xy", "xyz"], ["early"] * 2 + ["late"] * 2)
    assert model.predict(["ba", "zy"]).tolist() == ["early", "late"]


def test_sixty_classes_vote_and_break_ties_as_theirs_do():
    X, y = make_blobs(420, 5, centers=60, cluster_std=3, random_state=0)
    new = np.random.default_rng(0).uniform(-10, 10, (300, 5))
    mine, other = both("SVC", X, y, C=30)
    assert mine.margin_.shape == (1770,)
    plain = mine.predict(new)
    assert (plain == other.predict(new)).mean() > 0.99
    mine.break_ties = other.break_ties = True
    assert (mine.predict(new) == other.predict(new)).mean() > 0.99
    assert (mine.predict(new) != plain).any()


def test_a_hard_margin_is_exact_or_refused():
    model = ours.SVC(kernel="linear", C=np.inf).fit([[0, 0], [1e-4, 0], [5, 1]], ["a", "b", "b"])
    assert model.margin_ == pytest.approx(5e-5, rel=1e-9)
    assert model.certificate_.objective == pytest.approx(2e8, rel=1e-9)
    with pytest.raises(ValueError, match="'a' and 'c': No line separates"):
        model.fit([[0], [2], [9], [1]], ["a", "a", "b", "c"])
    with pytest.raises(NotFittedError):
        model.predict([[0]])
    with pytest.raises(ValueError, match="One place carries both labels"):
        ours.SVC(kernel="precomputed", C=np.inf).fit(rbf_kernel([[0], [1], [1]]), [0, 0, 1])


def test_a_tube_with_no_slack_is_the_flattest_that_holds_every_point():
    model = ours.SVR(kernel="linear", C=np.inf, epsilon=0.5).fit([[0], [1], [2]], [0, 2, 4])
    assert (model.coef_.item(), model.intercept_.item()) == pytest.approx((1.5, 0.5))
    with pytest.warns(ConvergenceWarning, match="No function was found"):
        model.fit([[0], [1], [2]], [0, 5, 0])


def test_the_margin_of_one_class_is_its_distance_from_the_origin():
    model = ours.OneClassSVM(kernel="linear", nu=0.1).fit([[3, -1], [3, 1], [5, 0]])
    assert model.margin_ == pytest.approx(3)
    assert model.predict([[3, 1], [2.999, 0]]).tolist() == [1, -1]


@pytest.mark.parametrize("name", NAMES)
def test_a_kernel_that_is_not_definite_gives_their_local_optimum_and_a_warning(name):
    X, y, new = data(name, classes=2)
    with pytest.warns(ConvergenceWarning, match="only a local optimum"):
        mine, other = both(name, X - 1, y, kernel="sigmoid", gamma=0.03)
    assert (mine.certificate_.status, mine.fit_status_) == ("inexact", 1)
    assert_close(values(mine, new), values(other, new))


def unscaled_in_float32():
    X, y = (each[:130] for each in load_wine(return_X_y=True))
    return X, (X @ X.T).astype(np.float32), y


@pytest.mark.parametrize("estimator", [ours.SVC(), ours.NuSVC(nu=0.15)], ids=str)
def test_a_local_optimum_is_reached_on_a_badly_conditioned_matrix(estimator):
    X, gram, y = unscaled_in_float32()
    exact = clone(estimator).set_params(kernel="linear").fit(X, y)
    with pytest.warns(ConvergenceWarning, match="only a local optimum.*float32"):
        found = clone(estimator).set_params(kernel="precomputed").fit(gram, y)
    assert found.predict(gram).tolist() == exact.predict(X).tolist()
    beta, heights = found.dual_coef_[0], (2 * y - 1) * found.decision_function(gram)
    assert beta.sum() == pytest.approx(0, abs=1e-12)
    assert np.delete(heights, found.support_).min() > 1 - 1e-5
    assert heights[found.support_].max() < 1 + 1e-5
    assert heights[found.support_][np.abs(beta) < np.abs(beta).max()] == pytest.approx(1, abs=1e-5)


def test_a_search_that_is_cut_short_claims_no_local_optimum(monkeypatch):
    monkeypatch.setattr(local_optimum, "_MOST_ROUNDS", 0)
    with pytest.warns(ConvergenceWarning, match="stopped short of even a local optimum"):
        found = ours.SVC(kernel="precomputed").fit(*unscaled_in_float32()[1:])
    assert found.certificate_.kkt > 0.01


def test_coef_belongs_to_the_kernel_that_was_fitted():
    X, y = [[1, 1], [2, 3]], [0, 1]
    assert not hasattr(ours.SVC().fit(X, y).set_params(kernel="linear"), "coef_")
    assert_close(ours.SVC(kernel="linear").fit(X, y).set_params(kernel="rbf").coef_, [[0.4, 0.8]])


@pytest.mark.parametrize("estimator", [ours.NuSVC(nu=0.1), ours.OneClassSVM()], ids=str)
def test_no_margin_gives_a_flat_function_and_a_warning(estimator):
    X = np.random.default_rng(0).normal(size=(40, 2))
    with pytest.warns(ConvergenceWarning, match="no margin; try .* f is 0 everywhere"):
        estimator.set_params(kernel="linear").fit(X, np.arange(40) % 2)
    assert (estimator.certificate_.status, estimator.margin_) == ("no_margin", 0)
    assert not estimator.decision_function(X).any()


def test_points_of_weight_0_are_left_out_and_the_indices_still_fit():
    X, y, new = data("SVC", classes=4)
    weights = (y != 4) * (np.arange(len(y)) > 5) * 1.0
    model = ours.SVC(gamma=0.5).fit(X, y, weights)
    without = ours.SVC(gamma=0.5).fit(X[weights > 0], y[weights > 0])
    assert model.classes_.tolist() == [1, 7, 10]
    np.testing.assert_array_equal(X[model.support_], without.support_vectors_)
    np.testing.assert_allclose(values(model, new), values(without, new))
    with pytest.warns(UserWarning, match="negative for 1 points"):
        model.fit(X, y, np.r_[-1, weights[1:]])
    np.testing.assert_allclose(values(model, new), values(without, new))


def test_class_weights_count_as_theirs_do_and_in_nusvc_too():
    X, y, new = data("SVC")
    mine, other = both("SVC", X, y, class_weight={4: 3})
    assert_close(values(mine, new), values(other, new))
    by_class = ours.NuSVC(nu=0.3, class_weight={4: 3}).fit(X, y)
    by_point = ours.NuSVC(nu=0.3).fit(X, y, np.where(y == 4, 3, 1))
    np.testing.assert_allclose(values(by_class, new), values(by_point, new))


def test_probabilities_are_platts():
    X, y = make_blobs(600, centers=[[0, 0], [2, 0]], random_state=0)
    model = ours.SVC(kernel="linear", probability=True, random_state=0).fit(X, y)
    found = model.predict_proba(X)
    expected = CalibratedClassifierCV(theirs.SVC(kernel="linear"), ensemble=False).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(found, expected, atol=0.02)
    first = 1 / (1 + np.exp(model.probA_ * -model.decision_function(X) + model.probB_))
    np.testing.assert_allclose(found[:, 0], first)
    assert not hasattr(ours.SVC(), "predict_proba")


def test_probabilities_follow_the_classes_even_if_one_has_a_single_point():
    X, y = load_iris(return_X_y=True)
    model = ours.SVC(probability=True, random_state=0).fit(np.r_[X, [[9, 9, 9, 9]]], np.r_[y, 3])
    assert (model.predict_proba(X).argmax(axis=1) == y).mean() > 0.95


@pytest.mark.parametrize(
    ("estimator", "X", "message"),
    [
        (ours.SVC(kernel="precomputed"), [[1, 0], [0.5, 1]], r"not symmetric: K\[0, 1\] is 0,"),
        (ours.SVC(kernel="precomputed"), [[1, 0, 0], [0, 1, 0]], "square matrix"),
        (ours.SVC(kernel=lambda a, b: np.full((2, 2), np.nan)), [[0], [1]], "NaN"),
        (ours.SVC(), [[1e300], [-1e300]], "X: has values so large"),
        (ours.SVC(kernel="poly", degree=9, gamma=1), [[1e60] * 9, [0] * 9], "X: has values so large"),
        (ours.SVC(C=-1), [[0], [1]], "'C' parameter"),
    ],
)
def test_bad_input_is_refused_with_its_cause(estimator, X, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(X, [0, 1])


def test_memory_is_checked_before_it_is_used(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2e9))
    X = np.arange(60_000.0)[:, None]
    with pytest.raises(MemoryError, match=r"kernel matrix of 60,000 points needs about .* 2\.0 GB are free"):
        ours.SVC(kernel=lambda *_: pytest.fail("too late")).fit(X, X[:, 0] % 2)
    with pytest.raises(MemoryError, match="fewer classes"):
        ours.SVC().fit(X, X[:, 0] % 5000)


def test_a_saved_model_holds_only_its_support_vectors(tmp_path):
    X, y = make_blobs(3000, centers=[[0, 0], [9, 9]], random_state=0)
    model = ours.SVC(C=10).fit(X, y)
    assert len(pickle.dumps(model)) < X.nbytes / 10
    joblib.dump(model, tmp_path / "model")
    np.testing.assert_array_equal(values(joblib.load(tmp_path / "model"), X), values(model, X))


@pytest.mark.slow
def test_they_work_in_pipelines_searches_and_displays():
    frame, y = load_iris(return_X_y=True, as_frame=True)
    frame = frame.iloc[:, 2:]
    searches = [
        GridSearchCV(make_pipeline(StandardScaler(), each.SVC(tol=1e-9)), {"svc__C": [0.01, 1]}, n_jobs=jobs)
        for each, jobs in ((ours, 2), (theirs, 1))
    ]
    mine, other = (search.fit(frame, y).cv_results_["mean_test_score"] for search in searches)
    assert mine == pytest.approx(other)
    model = clone(searches[0].best_estimator_[-1]).fit(frame, y)
    assert model.feature_names_in_.tolist() == frame.columns.tolist()
    with pytest.raises(ValueError, match="feature names"):
        model.predict(pd.DataFrame(frame.to_numpy(), columns=["a", "b"]))
    shown = DecisionBoundaryDisplay.from_estimator(model, frame, response_method="predict", ax=Figure().gca())
    assert len(np.unique(shown.response)) == 3
    assert cross_val_score(ours.SVC(kernel="precomputed"), rbf_kernel(frame), y).mean() > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_they_pass_every_check_that_theirs_pass(name, kernel):
    def failed(estimator):
        with warnings.catch_warnings(action="ignore"):
            results = check_estimator(estimator, on_fail=None, on_skip=None)
        assert len(results) > 40
        return {each["check_name"] for each in results if each["status"] == "failed"}

    assert failed(getattr(ours, name)(kernel=kernel)) <= failed(getattr(theirs, name)(kernel=kernel))


@pytest.mark.slow
def test_the_rest_of_the_package_needs_no_scikit_learn():
    program = """
import sys
sys.modules["sklearn"] = None
from svm_playground import *
assert solve([[0, 0], [1, 1]], [0, 1]).status == "optimal"
from svm_playground import SVC
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stderr.splitlines()[-1].startswith('ImportError: The estimators need the extra "sklearn"')
