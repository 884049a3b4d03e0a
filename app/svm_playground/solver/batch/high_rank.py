"""The problems of a batch whose matrices have a high rank, one at a time, by `newton.py`."""

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.solver.batch.matrices import AnyMatrices, FeatureMatrices, Product, Rows
from svm_playground.solver.dual import Dual
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.newton import Newton
from svm_playground.solver.protocols import FEW_FEATURES
from svm_playground.solver.row_cache import OutOfTimeError, PairedRows, RowCache

_STACKED_POINTS = 150
"""A problem with no more is always stacked. One with more needs others beside it, and a sample to share."""
_SHARED_POINTS, _SHARING_PROBLEMS = 2500, 3
_LEAST_RANK = 40
"""Of explicit features. With fewer, their own system is small enough, however few the points."""


def has_high_rank(sample: MappedPoints, count: int, rank: int) -> bool:
    """For problems of `count` points. `rank` is the number of explicit features, if there are any."""
    is_wide = sample.points.shape[1] > FEW_FEATURES
    return is_wide and bool(sample.kernel or rank > max(count // 2, _LEAST_RANK))


def is_worth_stacking(rows: Rows, dual: Dual) -> bool:
    """Whether SMO on all the problems at once is likely to be quicker even so."""
    (problems, count), first = rows.indices.shape, rows.samples[0]
    if dual.is_paired or (problems < _SHARING_PROBLEMS and dual.totals.any()):
        return False  # Their SMO takes a step for nearly every point.
    if not (first.kernel and dual.bias and dual.ridge is None and len(first.points) <= _SHARED_POINTS):
        return False
    return bool(count <= _STACKED_POINTS or (problems >= _SHARING_PROBLEMS and count <= 4 * _STACKED_POINTS))


def solve_high_rank(
    rows: Rows, matrices: AnyMatrices, dual: Dual, start: Floats, deadline: Deadline
) -> tuple[Floats, Product | None, int]:
    """For a batch of one: β, a function for Kβ if it seems optimal, and the steps. `start` may be 0."""
    sample, own, step = rows.samples[0], dual[0], 1 + dual.is_paired
    try:
        if isinstance(matrices, FeatureMatrices):
            cache, diagonal = _of_features(matrices.features[0, :, ::step], dual, deadline)
        else:
            assert sample.kernel
            kernel, points = sample.kernel, sample.points[rows.indices[0, ::step]]
            cache = RowCache(
                lambda left, right: kernel.gram(points[left], points[right]), len(points), deadline
            )
            diagonal = kernel.diagonal(points)
    except OutOfTimeError:
        return start, None, 0
    whole = PairedRows(cache) if dual.is_paired else cache
    found = Newton(whole, diagonal.repeat(step), own)
    beta, is_optimal = found.solve(start[0] if start.any() else None)
    if not is_optimal:
        return beta[None], None, found.steps
    return own.snapped(beta)[None], lambda each: whole.times(each[0])[None], found.steps


def _of_features(features: Floats, dual: Dual, deadline: Deadline) -> tuple[RowCache, Floats]:
    """Centred where that is the same problem, since it keeps more digits."""
    if dual.is_shift_invariant:
        features = features - features.mean(axis=1, keepdims=True)
    gram = features.T @ features

    def entries(left: Indices, right: Indices | slice) -> Floats:
        return gram[left][:, right]

    return RowCache(entries, len(gram), deadline), gram.diagonal()
