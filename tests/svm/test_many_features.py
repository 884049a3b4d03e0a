"""From one feature to thousands: the answers beside scikit-learn's, and the limits."""

import tracemalloc
from time import process_time

import numpy as np
import orjson
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_wine, make_classification
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import svm_playground as svm
from svm_playground.api import call
from svm_playground.deadline import Deadline
from svm_playground.solver.block_pivoting import block_pivot
from svm_playground.solver.dual import Dual
from svm_playground.solver.row_cache import RowCache

KERNELS = [{"kernel": "linear"}, {"kernel": "poly", "degree": 2, "coef0": 1}, {"kernel": "rbf"}]


def cloud(count, width):
    """With more than two features, the last is constant and the one before repeats the first."""
    rng = np.random.default_rng(width)
    points = rng.normal(size=(count, width))
    labels = np.where(points[:, 0] + 0.7 * rng.normal(size=count) > 0, 1, -1)
    if width > 2:
        points[:, -1], points[:, -2] = 3, points[:, 0]
    return points, labels


def assert_proved(result, gram, labels, bounds):
    """The KKT conditions, from α and b alone."""
    alphas, margins = result.alphas, labels * (gram @ (result.alphas * labels) + result.b)
    assert result.status == "optimal"
    assert ((alphas >= 0) & (alphas <= bounds)).all()
    assert margins[alphas > 0].max() <= 1 + 1e-6
    assert margins[alphas < bounds].min(initial=1) >= 1 - 1e-6


def refusal(function, *arguments):
    with pytest.raises(svm.InputError) as raised:
        function(*arguments)
    return raised.value


def measured(work):
    """What it gives, its CPU seconds, and its peak in MB."""
    tracemalloc.start()
    try:
        started = process_time()
        return work(), process_time() - started, tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", [(40, 1), (60, 3), (80, 13), (420, 30), (170, 150), (30, 400)], ids=str)
@pytest.mark.parametrize("space", KERNELS, ids=lambda space: space["kernel"])
def test_it_agrees_with_scikit_learn(shape, space):
    points, labels = cloud(*shape)
    weights = np.resize([1, 2, 0.5], len(labels))
    ours = svm.solve(points, labels, C=2, sample_weight=weights, **space)
    theirs = SVC(C=2, tol=1e-9, **space).fit(points, labels, weights)
    np.testing.assert_allclose(
        ours.decision_function(points + 0.1), theirs.decision_function(points + 0.1), 0, 1e-3
    )
    gram = pairwise_kernels(points, None, space["kernel"], filter_params=True, gamma=ours.gamma, degree=2)
    assert_proved(ours, gram, labels, 2 * weights)
    assert ours.alphas @ labels == pytest.approx(0, abs=1e-8)

    points[ours.support_vectors[0]] += 0.05
    moved = svm.solve(points, labels, C=2, sample_weight=weights, warm_start=ours.alphas, bias=False, **space)
    gram = pairwise_kernels(points, None, space["kernel"], filter_params=True, gamma=moved.gamma, degree=2)
    assert_proved(moved, gram, labels, 2 * weights)


@pytest.mark.parametrize("space", KERNELS, ids=lambda space: space["kernel"])
def test_ten_classes_of_digits_agree_too(space):
    points, labels = (each[:400] for each in load_digits(return_X_y=True))
    ours = svm.solve(points[:300], labels[:300], **space)
    theirs = SVC(tol=1e-9, decision_function_shape="ovo", **space).fit(points[:300], labels[:300])
    assert ours.status == "optimal"
    np.testing.assert_allclose(ours.decision_function(points), -theirs.decision_function(points), 0, 1e-3)


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
@pytest.mark.parametrize("fields", [{"C": 1}, {"C": 1000}, {"mode": "hard"}], ids=str)
def test_columns_of_very_different_scale_are_proved_quickly(load, fields):
    points, labels = load(return_X_y=True)
    signs, started = np.where(labels == 1, 1, -1), process_time()
    result = svm.solve(points, signs, **fields)
    assert (result.status, process_time() - started < 2) == ("optimal", True)
    slacks = np.maximum(1 - signs * (points @ result.w + result.b), 0)
    w = (result.alphas * signs) @ (points - points.mean(axis=0)).astype(np.longdouble)
    primal = result.w @ result.w / 2 + fields.get("C", 0) * slacks.sum()
    assert float(result.alphas.sum() - w @ w / 2) == pytest.approx(primal, rel=1e-6)
    assert "C" in fields or slacks.max() < 1e-6


def test_an_outlier_does_not_spoil_a_polynomial_kernels_proof():
    points, labels = load_breast_cancer(return_X_y=True)
    points, signs = scale(points), 2 * labels - 1
    result = svm.solve(points, signs, kernel="poly", gamma=0.1, coef0=1, C=1000)
    assert_proved(result, pairwise_kernels(points, None, "poly", gamma=0.1), signs, 1000)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_repeated_points_share_their_alpha_evenly(kernel):
    points, labels = cloud(20, 200)
    once = svm.solve(points, labels, mode="hard", kernel=kernel)
    twice = svm.solve(np.tile(points, (2, 1)), np.tile(labels, 2), mode="hard", kernel=kernel)
    assert (once.alphas_unique, twice.alphas_unique) == (True, False)
    np.testing.assert_allclose(twice.alphas, np.tile(once.alphas / 2, 2), atol=1e-8)


def one_hot():
    points, labels = cloud(600, 40)
    return np.column_stack([points, np.eye(3)[np.arange(600) % 3]]), labels


@pytest.mark.parametrize(
    ("sample", "fields"),
    [
        (cloud(40, 1), {"kernel": "poly", "coef0": 1, "standardize": True}),
        (cloud(300, 20), {"standardize": True}),
        (cloud(300, 20), {"bias": False}),
        (one_hot(), {}),
        # Two of its columns are sums of others, but for rounding.
        (make_classification(900, 40, flip_y=0.3, random_state=0), {}),
    ],
)
def test_a_hard_margin_that_fails_has_a_witness(sample, fields):
    points, labels = sample
    result = svm.solve(points, labels, mode="hard", **fields)
    assert result.status == "not_separable"
    weights = np.array(result.witness.weights)
    assert (weights.min(), weights.sum()) == (0, pytest.approx(1 + fields.get("bias", True)))
    assert np.abs((weights * np.where(labels > 0, 1, -1)) @ points).max() < 1e-9


@pytest.mark.parametrize("gamma", [0.003, 0.3])
def test_block_pivoting_ends_by_itself_from_any_start(gamma):
    """A failure would only show as lost time. A small C with a narrow kernel leaves no α free on the way."""
    points, digits = load_digits(return_X_y=True)
    chosen = np.concatenate([np.flatnonzero(digits == 3)[:60], np.flatnonzero(digits == 8)[:61]])
    gram = pairwise_kernels(scale(points)[chosen], metric="rbf", gamma=gamma)
    signs, costs = np.where(digits[chosen] == 3, 1.0, -1.0), [0.1, 1, 1000]
    dual = Dual(*np.tile(signs, (2, 3, 1)), np.outer(costs, np.ones(len(signs))))
    deadline = Deadline.after(60)
    matrices = [RowCache.of_matrix(gram, deadline)] * 3
    expected = np.zeros(dual.bounds.shape)
    for row, cost in zip(expected, costs, strict=True):
        theirs = SVC(C=cost, kernel="precomputed", tol=1e-9).fit(gram, signs)
        row[theirs.support_] = theirs.dual_coef_[0]
    for start in (0 * expected, expected[[0, 0, 1]]):
        beta, is_found, _ = block_pivot(matrices, dual, start, deadline)
        assert is_found.all()
        assert beta @ gram == pytest.approx(expected @ gram, abs=1e-4)
    assert not block_pivot(matrices, dual, beta, deadline)[2].any()


def test_a_frame_is_matched_by_its_column_names():
    points, labels = load_wine(return_X_y=True, as_frame=True)
    result = svm.solve(points, labels, standardize=True)
    expected = SVC(kernel="linear").fit(scale(points), labels).predict(scale(points))
    assert (result.predict(points[points.columns[::-1]]) == expected).all()
    with pytest.raises(svm.InputError, match=r"not so for \['ash'\]"):
        result.predict(points.drop(columns="ash"))
    with pytest.raises(svm.InputError, match="fitted to 13 columns"):
        result.predict(np.zeros((1, 2)))
    with pytest.raises(svm.InputError, match="the column 'name'"):
        svm.solve(pd.concat([points, pd.Series(["a"] * len(points), name="name")], axis=1), labels)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_widest_points_take_a_few_times_their_own_memory(kernel):
    points, labels = cloud(200, 5000)
    result, seconds, megabytes = measured(lambda: svm.solve(points, labels, kernel=kernel))
    assert (result.status, seconds < 3, megabytes < 60) == ("optimal", True, True)


@pytest.mark.parametrize(
    ("lengths", "start", "code"),
    [
        ([5000] + [1] * 9999, "points[0]: has length 5,000, but other rows have length 1", "invalid"),
        ([0, 0], "points[0]: needs at least 1", "invalid"),
        ([5001] * 2, "points[0]: has more than 5,000", "over_limit"),
        ([1] * 10_001, "points: has more than 10,000", "over_limit"),
        ([5000] * 201, "points: has 201 rows of 5,000 numbers", "over_limit"),
        ([1400] * 10_000, "body: holds too many values", "over_limit"),
        ([0] * 2_000_000, "body: holds too many values", "over_limit"),
    ],
    ids=["ragged", "empty", "wide", "long", "numbers", "values", "lists"],
)
def test_a_wrong_shape_is_refused_in_little_time_and_memory(lengths, start, code):
    rows = {length: orjson.dumps([0] * length) for length in set(lengths)}
    body = b'{"labels": [0, 1], "points": [%b]}' % b",".join(map(rows.get, lengths))
    error, seconds, megabytes = measured(lambda: refusal(call, "solve", body))
    assert (str(error)[: len(start)], error.code) == (start, code)
    assert (seconds < 3, megabytes < 100) == (True, True)


@pytest.mark.parametrize(
    ("shape", "cause"),
    [((2, 5001), "5,001 columns"), ((10_001, 1), "10,001 rows"), ((10_000, 5000), "in all")],
)
def test_so_is_an_array_past_a_limit(shape, cause):
    points, labels = np.broadcast_to(0.0, shape), np.arange(shape[0]) % 2
    error, _, megabytes = measured(lambda: refusal(svm.solve, points, labels))
    assert (cause in str(error), error.code, megabytes < 10) == (True, "over_limit", True)
