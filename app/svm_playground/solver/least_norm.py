"""One α for one scene.

Where points tie on the margin, weight can move among them and leave w as it is. The optimal α then form a
convex set, so the one of least norm is unique, and does not depend on where the search began.
"""

from bisect import bisect_left

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_gram import finite_features
from svm_playground.solver.polish import Candidate
from svm_playground.solver.problem import Problem

_ON_MARGIN = 1e-9
"""In units of y·f, beyond the answer's own error."""
_DEPENDENT = 1e-11
"""For a singular value of the tied points' features, relative to the largest."""
_SAME = 1e-9
"""For the difference of two weights, relative to the largest on the margin."""
_MOST_STEPS = 100


def least_norm(problem: Problem, dual: Dual, found: Candidate) -> Floats | None:
    """The optimal β of least norm; None if `found`, which is proved, has the only optimal one."""
    beta = found.beta
    distances = np.abs(problem.signs * (found.evaluation.scores + found.b) - 1)
    tied = np.flatnonzero(distances <= _ON_MARGIN + 2 * found.certificate.kkt)
    if len(tied) < 2:
        return None
    if not problem.kernel:
        features: Floats | None = problem.lifted[tied]
    else:
        features = finite_features(problem.definite_kernel, problem.points[tied])
    if features is None:
        shared = _shared_by_place(problem, tied, beta[tied])
    else:
        shared = _shared_by_features(_fixed_sums(features, problem.bias), dual, tied, beta[tied])
    if shared is None:
        return None
    beta = beta.copy()
    beta[tied] = shared
    return beta


def _shared_by_place(problem: Problem, tied: Indices, beta: Floats) -> Floats | None:
    """With a kernel of full rank, only points at one place can trade weight. They share it evenly."""
    place = np.unique(problem.given_points[tied], axis=0, return_inverse=True)[1].ravel()
    bounds, totals = problem.bounds[tied], np.bincount(place, np.abs(beta))
    has_room = np.bincount(place, np.abs(beta) < bounds) > 0
    can_trade = (np.bincount(place) > 1) & (totals > 0) & has_room
    if not can_trade.any():
        return None
    is_full = np.zeros(len(tied), bool)
    while True:
        left = totals - np.bincount(place, np.where(is_full, bounds, 0))
        shares = (left / np.maximum(np.bincount(place, ~is_full), 1))[place]
        if not (overflows := ~is_full & (shares > bounds)).any():
            evened = np.where(is_full, bounds, shares) * problem.signs[tied]
            return np.where(can_trade[place], evened, beta)
        is_full |= overflows


def _fixed_sums(features: Floats, bias: bool) -> Floats:
    """Orthonormal columns Q such that w, and Σβ with a bias, stay as they are just while Qᵀβ does."""
    sizes = np.abs(features).max(axis=0)
    if bias:
        features = features - features.mean(axis=0)
    spreads = np.abs(features).max(axis=0)
    varies = spreads > 4 * EPSILON * sizes
    columns = np.column_stack([features[:, varies] / spreads[varies], np.ones((len(features), int(bias)))])
    if not columns.size:
        return columns.astype(float)
    basis, singular, _ = np.linalg.svd(columns.astype(float), full_matrices=False)
    kept: Floats = basis[:, singular > _DEPENDENT * singular[0]]
    return kept


def _shared_by_features(sums: Floats, dual: Dual, tied: Indices, beta: Floats) -> Floats | None:
    if sums.shape[1] == len(tied) or not (size := float(np.abs(beta).max())):
        return None
    lower, upper, beta = dual.lower[tied] / size, dual.upper[tied] / size, beta / size
    # The bounds may leave no way to move. If there is one, a push in any direction or its opposite finds it.
    push = np.random.default_rng(0).normal(size=len(tied))
    least = _nearest(0 * beta, sums, beta, lower, upper)
    others = (_nearest(beta + side * push, sums, beta, lower, upper) for side in (1, -1))
    if np.abs(least - beta).max() <= _SAME and all(np.abs(each - beta).max() <= _SAME for each in others):
        return None
    shared: Floats = np.clip(least * size, dual.lower[tied], dual.upper[tied])
    return shared


def _nearest(target: Floats, sums: Floats, like: Floats, lower: Floats, upper: Floats) -> Floats:
    """The point nearest to `target` that is within the bounds and has the same sums as `like`.

    It is clip(target + sums·μ) for some multipliers μ, which Newton's method finds.
    """
    wanted, unclipped = like @ sums, target
    for _ in range(_MOST_STEPS):
        point = np.clip(unclipped, lower, upper)
        missing = wanted - point @ sums
        if np.abs(missing).max(initial=0) <= 16 * EPSILON * np.sqrt(len(point)):
            return point
        movable = sums[(unclipped >= lower) & (unclipped <= upper)]
        direction = sums @ np.linalg.solve(movable.T @ movable + 1e-12 * np.eye(len(wanted)), missing)
        unclipped = unclipped + _step(unclipped, direction, float(direction @ like), lower, upper) * direction
    return point if np.abs(missing).max() <= 1e-12 else like


def _step(start: Floats, direction: Floats, wanted: float, lower: Floats, upper: Floats) -> float:
    """The t at which direction · clip(start + t·direction) reaches `wanted`. It rises, in straight pieces."""
    corners = (np.array([lower, upper]) - start) / direction
    corners = np.unique(np.append(corners[(corners > 0) & (corners < 1e6)], [0, 1, 2]))

    def excess(step: float) -> float:
        return float(direction @ np.clip(start + step * direction, lower, upper)) - wanted

    # Rounding must not send the step along a piece that is level.
    slack = 4 * EPSILON * float(np.abs(direction).sum())
    after = min(max(bisect_left(corners, -slack, key=excess), 1), len(corners) - 1)
    low, high = float(corners[after - 1]), float(corners[after])
    below, above = excess(low), excess(high)
    return high if above <= max(below, slack) else low - below * (high - low) / (above - below)
