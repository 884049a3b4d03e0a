"""A dual with a ridge and explicit features, by Newton's method on its primal.

The squared hinge is smooth. Each step is a ridge regression on the points that have slack, and the answer is
exact as soon as those stay the same.
"""

from contextlib import suppress

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.solver.dual import Dual

MOST_STEPS = 60
_MOST_HALVINGS = 30
_ON_MARGIN = 1e-13
_LEAST_PENALTY = 1e-300
"""For b, which nothing else fixes when no point has slack."""


def primal_newton(
    features: Floats, dual: Dual, start: Floats, deadline: Deadline
) -> tuple[Floats, Floats, Indices]:
    """β, w and the steps of each problem. `features` is (problems, d, n), and `start` a β or rows of 0."""
    assert dual.ridge is not None
    (problems, rank, _), sides = features.shape, dual.sides
    if dual.bias:
        features = features - features.mean(axis=2, keepdims=True)
    signed = np.concatenate([features, dual.equalities], axis=1) * sides[:, None]
    penalty = np.where(np.arange(signed.shape[1]) < rank, 1.0, _LEAST_PENALTY)
    costs, targets = (dual.bounds > 0) / dual.ridge, dual.targets * sides
    has_slack = (start != 0) | ~start.any(axis=1, keepdims=True)
    w, slacks, value = np.zeros(signed.shape[:2]), targets, np.full(problems, np.inf)
    alphas, steps = np.zeros(start.shape), np.full(problems, MOST_STEPS)
    with suppress(np.linalg.LinAlgError):
        for step in range(MOST_STEPS):
            roots = np.sqrt(weights := costs * has_slack)
            weighted = signed * roots[:, None]
            system = weighted @ weighted.transpose(0, 2, 1) + np.diag(penalty)
            direction = _solved(system, np.matvec(signed, weights * slacks) - penalty * w)
            rise = np.vecmat(direction, signed)
            left = slacks - rise
            is_done = ~(((left > 0) != has_slack) & (np.abs(left) * costs > _ON_MARGIN * costs)).any(axis=1)
            steps[is_done] = np.minimum(steps[is_done], step)
            if is_done.all() or step == MOST_STEPS - 1 or deadline.passed:
                # One more step, in α as well, makes Σβφ equal to w in spite of the rounding in the slacks.
                w, alphas = w + direction, weights * left
                direction = _solved(system, np.matvec(signed, alphas) - penalty * w)
                w, alphas = w + direction, alphas - weights * np.vecmat(direction, signed)
                break
            length = np.ones((problems, 1))
            for _ in range(_MOST_HALVINGS):
                moved, left = w + length * direction, slacks - length * rise
                reached = np.vecdot(penalty * moved, moved) + np.vecdot(costs, np.maximum(left, 0) ** 2)
                if not (is_worse := (reached > value) & ~is_done).any():
                    break
                length[is_worse] /= 2
            w, slacks, value = moved, left, reached
            has_slack = np.where(is_done[:, None], has_slack, slacks > 0)
    return np.maximum(np.nan_to_num(alphas), 0) * sides, np.nan_to_num(w[:, :rank]), steps


def _solved(systems: Floats, right: Floats) -> Floats:
    return np.linalg.solve(systems, right[:, :, None])[:, :, 0]
