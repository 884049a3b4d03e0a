"""Thousands of points in many features, where too many coefficients are free to factor their system."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR, NuSVC, NuSVR, OneClassSVM

import svm_playground as svm
from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.model import Model
from svm_playground.models.solve import solve
from svm_playground.solver.decomposition import decompose
from svm_playground.solver.dual import Dual
from svm_playground.solver.row_cache import RowCache
from svm_playground.solver.search import search

RNG = np.random.default_rng(3)
POINTS = RNG.normal(size=(3800, 12))
TARGETS = POINTS[:, 0] * POINTS[:, 1] + RNG.normal(size=len(POINTS))
LABELS, WEIGHTS = np.where(TARGETS > 0, 1, -1), np.resize([1, 2, 0.5], len(POINTS))
NARROW, NEAR = {"kernel": "rbf", "gamma": 1}, POINTS[:200] + 0.05


def test_a_narrow_kernel_is_proved_and_agrees_with_scikit_learn():
    ours = svm.solve(POINTS, LABELS, C=10, sample_weight=WEIGHTS, seconds=60, **NARROW)
    theirs = SVC(C=10, tol=1e-7, **NARROW).fit(POINTS, LABELS, WEIGHTS)
    assert (ours.status, len(ours.support_vectors) > 3500) == ("optimal", True)
    np.testing.assert_allclose(ours.decision_function(NEAR), theirs.decision_function(NEAR), 0, 1e-5)


def test_so_is_a_tube():
    ours = svm.regress(POINTS, TARGETS, C=10, seconds=60, **NARROW)
    theirs = SVR(C=10, tol=1e-7, **NARROW).fit(POINTS, TARGETS)
    assert ours.status == "optimal"
    np.testing.assert_allclose(ours.predict(NEAR), theirs.predict(NEAR), 0, 1e-5)


def test_so_are_both_nu_forms():
    points, model = POINTS[:2600], {"nu": 0.31, "kernel": "rbf", "gamma": 0.2}
    for name, peer, y in (("solve", NuSVC, LABELS[:2600]), ("regress", NuSVR, TARGETS[:2600])):
        ours, theirs = getattr(svm, name)(points, y, **model), peer(tol=1e-7, **model).fit(points, y)
        method = "predict" if name == "regress" else "decision_function"
        assert ours.status == "optimal"
        np.testing.assert_allclose(getattr(ours, method)(NEAR), getattr(theirs, method)(NEAR), 0, 1e-4)


def test_so_is_one_class():
    ours = svm.one_class(POINTS, nu=0.1, seconds=60, **NARROW)
    theirs = OneClassSVM(nu=0.1, tol=1e-7, **NARROW).fit(POINTS)
    assert ours.status == "optimal"
    np.testing.assert_allclose(ours.alphas[theirs.support_], theirs.dual_coef_[0] / 380, 0, 1e-7)


@pytest.mark.parametrize("seconds", [0, 60])
def test_it_stays_feasible_and_leaves_absent_points_out(seconds):
    signs, bounds = LABELS[:700].astype(float), np.resize([1.0, 0, 2], 700)
    rows = RowCache.of_matrix(rbf_kernel(POINTS[:700], gamma=0.1), Deadline.after(seconds))
    beta, _, rounds = decompose(rows, Dual(signs, signs, bounds), np.zeros(700))
    assert ((beta * signs >= 0) & (beta * signs <= bounds)).all()
    assert (abs(beta.sum()) < 1e-10, rounds > 0) == (True, seconds > 0)


def test_a_search_with_no_time_left_keeps_its_start():
    problem = Model(SpaceChoice(kernel="rbf", gamma=0.1)).prepare(POINTS[:2000], LABELS[:2000] * 1.0).problem
    best = solve(problem, None, Deadline.after(60)).answer
    found = search(problem, problem.dual, 0.99 * best.alphas * problem.signs, Deadline.after(0))
    assert (found.stop, 0 < found.candidate.certificate.gap < 0.05) == ("time", True)
