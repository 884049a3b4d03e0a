"""The certificate must refuse wrong answers, whatever the solver does."""

import numpy as np
import pytest

from svm_playground.solver.certificate import Evaluation, certify
from svm_playground.solver.dual import Dual

POINTS, SIGNS = np.array([[-1.0, 0], [1, 0], [3, 0]]), np.array([-1.0, 1, 1])


def certificate(alphas=(0.5, 0.5, 0), w=(1.0, 0), b=0.0, cost=10.0, rounding=0.0):
    alphas, w = np.array(alphas), np.array(w)
    dual_w = (alphas * SIGNS) @ POINTS
    evaluation = Evaluation(POINTS @ w, rounding, 3.0, w @ w, dual_w @ dual_w, 0.0, w)
    return certify(Dual(SIGNS, SIGNS, np.full(3, cost)), alphas * SIGNS, b, evaluation)


def test_the_optimum_is_accepted():
    assert certificate().holds
    assert (certificate().primal, certificate().dual) == (0.5, 0.5)


@pytest.mark.parametrize(
    "fault",
    [
        {"b": 1e-5},
        {"w": (1.00001, 0)},
        {"w": (1, 0.01)},
        {"alphas": (0.5, 0.5, 1e-12)},
        {"alphas": (0.6, 0.6, 0)},
        {"alphas": (0.5, 0.50000001, 0)},
        {"cost": 0.4},
        {"rounding": 1e-5},
        {"b": np.nan},
    ],
    ids=str,
)
def test_a_fault_is_refused(fault):
    assert not certificate(**fault).holds


def test_rounding_counts_against_a_hard_margin_too():
    assert certificate(cost=np.inf).holds
    assert not certificate(cost=np.inf, rounding=1e-5).holds


@pytest.mark.parametrize(("norm_rounding", "holds"), [(1e-6, True), (1e-4, False)])
def test_much_slack_cannot_hide_an_uncertain_margin(norm_rounding, holds):
    points, signs = np.array([[-1.0, 0], [1, 0], [0, 0], [0, 0]]), np.array([-1.0, 1, -1, 1])
    dual = Dual(signs, signs, np.full(4, 1000.0))
    evaluation = Evaluation(points[:, 0], 0.0, 1.0, 1.0, 1.0, norm_rounding)
    assert certify(dual, signs * [0.5, 0.5, 1000, 1000], 0.0, evaluation).holds == holds
