"""The optimal β of least norm.

Where points tie on the margin, β can move among them and leave w as it is. The optimal β then form a
convex set, so the one of least norm is unique, and does not depend on where the search began.
"""

from bisect import bisect_left

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask, PerProblem, as_column
from svm_playground.solver.certificate import Evaluation
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_gram import finite_features
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.polish import Candidate

_ON_MARGIN = 1e-9
"""For a residual, beyond the answer's own error."""
_DEPENDENT = 1e-11
"""For a singular value of the tied points' features, relative to the largest."""
_SAME = 1e-9
"""For the difference of two coefficients, relative to the largest on the margin."""
_MOST_STEPS = 100


def is_tied(dual: Dual, evaluation: Evaluation, b: PerProblem, kkt: PerProblem) -> Mask:
    """The variables on the margin. It also takes a batch."""
    distances = np.abs(dual.targets - evaluation.scores - as_column(b))
    scale = dual.scale_at(evaluation.squared_norm)
    tied: Mask = (distances <= as_column(scale * (_ON_MARGIN + 2 * kkt))) & (dual.bounds > 0)
    return tied


def without_twins(dual: Dual, tied: Mask) -> Mask:
    """Where a tube has no width, a point's two variables tie together, and are as good as one."""
    if not dual.is_paired:
        return tied
    single = tied.copy()
    single[..., 1::2] &= ~tied[..., ::2]
    return single


def least_norm(mapped: MappedPoints, dual: Dual, found: Candidate) -> Floats | None:
    """The optimal β of least norm; None if `found`, which is proved, has the only optimal one."""
    evaluation, beta = found.evaluation, found.beta.copy()
    is_any = is_tied(dual, evaluation, found.b, found.certificate.kkt)
    tied = np.flatnonzero(is_single := without_twins(dual, is_any))
    if len(tied) < 2 or dual.ridge is not None:
        return None
    twins, lower = np.flatnonzero(is_any & ~is_single), dual.lower.copy()
    lower[twins - 1] = lower[twins]
    beta[twins - 1] += beta[twins]
    beta[twins] = 0
    # A tube of some width must use up its mass, which is then one more sum to keep.
    sides = dual.sides[tied, None][:, : dual.is_paired and dual.mass is not None and not len(twins)]
    if not mapped.kernel:
        features: Floats | None = mapped.lifted[tied]
    elif not (own := mapped.among(tied).written_out()).kernel:
        features = own.lifted
    else:
        features = finite_features(mapped.definite_kernel(dual.is_shift_invariant), mapped.points[tied])
    if features is None and sides.size:
        # Two positions that each lie on both edges of the tube can trade mass.
        position = _positions(mapped.given_points[tied])
        is_repeated = np.bincount(position)[position] > 1
        if len(np.intersect1d(position[sides[:, 0] > 0], position[sides[:, 0] < 0])) > 1:
            tied, sides, position = tied[is_repeated], sides[is_repeated], position[is_repeated]
            features = (position[:, None] == np.unique(position)).astype(float)
    box = lower[tied], dual.upper[tied]
    if features is None:
        shared = _shared_by_position(np.hstack([mapped.given_points[tied], sides]), *box, beta[tied])
    else:
        shared = _shared_by_features(_fixed_sums(np.hstack([features, sides]), dual.bias), *box, beta[tied])
    if shared is None:
        return None
    beta[tied] = shared
    return dual.netted(beta)


def _positions(points: Floats) -> Indices:
    """The same number for equal points."""
    return np.unique(points, axis=0, return_inverse=True)[1].ravel()


def _shared_by_position(points: Floats, lower: Floats, upper: Floats, beta: Floats) -> Floats | None:
    """With a kernel of full rank, only equal points can trade β. They share their sum evenly."""
    group = _positions(points)
    totals = np.bincount(group, beta)
    has_room = (np.bincount(group, beta < upper) > 0) & (np.bincount(group, beta > lower) > 0)
    can_trade = (np.bincount(group) > 1) & has_room
    if not can_trade.any():
        return None
    sides = np.sign(totals[group])
    bounds = np.where(sides > 0, upper, -lower)
    is_full = bounds == 0
    while True:
        left = np.abs(totals) - np.bincount(group, np.where(is_full, bounds, 0))
        even = (left / np.maximum(np.bincount(group, ~is_full), 1))[group]
        if not (overflows := ~is_full & (even > bounds)).any():
            return np.where(can_trade[group], np.where(is_full, bounds, even) * sides, beta)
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


def _shared_by_features(sums: Floats, floor: Floats, ceiling: Floats, beta: Floats) -> Floats | None:
    if sums.shape[1] == len(beta) or not (size := float(np.abs(beta).max())):
        return None
    lower, upper, beta = floor / size, ceiling / size, beta / size
    # The bounds may leave no way to move. If there is one, a push in any direction or its opposite finds it.
    push = np.random.default_rng(0).normal(size=len(beta))
    least = _nearest(0 * beta, sums, beta, lower, upper)
    others = (_nearest(beta + side * push, sums, beta, lower, upper) for side in (1, -1))
    if np.abs(least - beta).max() <= _SAME and all(np.abs(each - beta).max() <= _SAME for each in others):
        return None
    shared: Floats = np.clip(least * size, floor, ceiling)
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
