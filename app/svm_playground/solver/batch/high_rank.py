"""The problems of a batch whose matrices have a high rank. Block pivoting comes before `newton.py`."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.deadline import Deadline
from svm_playground.solver.batch.matrices import AnyMatrices, FeatureMatrices
from svm_playground.solver.batch.rows import Rows
from svm_playground.solver.block_pivoting import block_pivot, suits_block_pivoting
from svm_playground.solver.decomposition import decompose, suits_decomposition
from svm_playground.solver.dual import Dual
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.newton import Newton
from svm_playground.solver.row_cache import FeatureRows, PairedRows, RowCache

_STACKED_POINTS = 150
"""A problem with no more is always stacked. One with more needs others beside it, and a sample to share."""
_SHARED_POINTS, _SHARING_PROBLEMS = 2500, 3
_MANY_PROBLEMS, _TINY_POINTS = 100, 80
_LEAST_RANK = 40
"""Of explicit features. With fewer, their own system is small enough, however few the points."""
_POINTS_A_FEATURE, _MOST_POINTS = 8, 1000
"""With up to so many, a margin mostly rests on few of them."""
_SUPPORT_A_FEATURE = 1.25
"""With more support vectors the classes overlap, and the interior-point method is quicker."""


def has_high_rank(sample: MappedPoints, count: int, rank: int) -> bool:
    """For problems of `count` points. `rank` is the number of explicit features, if there are any."""
    return sample.is_wide and bool(sample.kernel or rank > max(count // 2, _LEAST_RANK))


def has_middling_rank(sample: MappedPoints, count: int, rank: int) -> bool:
    """Whether block pivoting is worth a try, before the interior-point method on the features."""
    return count <= _MOST_POINTS and has_high_rank(sample, 2 * count // _POINTS_A_FEATURE, rank)


def are_many_and_tiny(dual: Dual) -> bool:
    """As with dozens of classes. Then a call for each problem takes longer than its arithmetic."""
    problems, count = dual.bounds.shape
    return bool(problems >= _MANY_PROBLEMS and count <= _TINY_POINTS)


def is_worth_stacking(rows: Rows, dual: Dual) -> bool:
    """Whether SMO on all the problems at once is likely to be quicker even so."""
    (problems, count), first = rows.indices.shape, rows.samples[0]
    if suits_block_pivoting(dual):
        return False
    if dual.is_paired or (problems < _SHARING_PROBLEMS and dual.totals.any()):
        return False  # Their SMO takes a step for nearly every point.
    if not (first.kernel and dual.bias and dual.ridge is None and len(first.points) <= _SHARED_POINTS):
        return False
    return bool(count <= _STACKED_POINTS or (problems >= _SHARING_PROBLEMS and count <= 4 * _STACKED_POINTS))


class SharedMatrix:
    """A sample's whole K. Points of the same problems lie side by side, so that their entries do too."""

    def __init__(self, sample: MappedPoints, indices: Indices) -> None:
        assert sample.kernel
        marks = np.sqrt(np.arange(len(indices)) + 2).repeat(indices.shape[1])
        order = np.bincount(indices.ravel(), marks, len(sample.points)).argsort(kind="stable")
        self._whole, self._positions = sample.kernel.whole(sample.points[order]), order.argsort()

    def among(self, indices: Indices, deadline: Deadline) -> RowCache:
        whole, own = self._whole, self._positions[indices]

        def entries(left: Indices, right: Indices | slice) -> Floats:
            return whole.take((own[left] * len(whole))[:, None] + own[right], mode="clip")

        return RowCache(entries, whole.diagonal()[own], deadline)


@dataclass
class Caches:
    """Gives each problem of a batch the rows of its kernel. It shares the K of one sample at a time."""

    rows: Rows
    deadline: Deadline
    _shared: tuple[int, SharedMatrix] | None = None

    def __getitem__(self, problem: int) -> RowCache:
        rows = self.rows
        number, indices = int(rows.sample_of[problem]), rows.indices[:, :: rows.copies]
        sample, is_own = rows.samples[number], rows.sample_of == number
        if len(sample.points) <= _SHARED_POINTS and np.count_nonzero(is_own) >= _SHARING_PROBLEMS:
            if not self._shared or self._shared[0] != number:
                self._shared = number, SharedMatrix(sample, indices[is_own])
            return self._shared[1].among(indices[problem], self.deadline)
        kernel, points = sample.kernel, sample.points[indices[problem]]
        assert kernel
        return RowCache(
            lambda left, right: kernel.gram(points[left], points[right]),
            kernel.diagonal(points),
            self.deadline,
        )


def pivoted_on_features(features: Floats, dual: Dual, deadline: Deadline) -> tuple[Floats, Indices]:
    """β, which is 0 where block pivoting fails, and the steps."""
    matrices = [FeatureRows(_centred(own, dual).T) for own in features]
    beta, _, steps = block_pivot(
        matrices, dual, np.zeros(dual.bounds.shape), deadline, _SUPPORT_A_FEATURE * features.shape[1]
    )
    return beta, steps


def solve_high_rank(
    caches: Caches, chunk: Indices, matrices: AnyMatrices, dual: Dual, start: Floats
) -> tuple[Floats, Mask, Indices, list[RowCache | PairedRows]]:
    """For these problems: β, which of them seem optimal, their steps, and their rows. `start` may be 0."""
    if isinstance(matrices, FeatureMatrices):
        centred = (_centred(each[:, :: caches.rows.copies], dual) for each in matrices.features)
        points = [RowCache.of_matrix(each.T @ each, caches.deadline) for each in centred]
    else:
        points = [caches[problem] for problem in chunk.tolist()]
    if suits_block_pivoting(dual):
        beta, is_found, steps = block_pivot(points, dual, start, caches.deadline)
    else:
        beta, is_found, steps = start.copy(), np.zeros(len(start), bool), np.zeros(len(start), np.intp)
    rows = [PairedRows(each) if dual.is_paired else each for each in points]
    for row in (~is_found).nonzero()[0].tolist():
        beta[row], is_found[row], taken = _solved_alone(rows[row], dual[row], start[row])
        steps[row] += taken
    return np.where(is_found[:, None], dual.snapped(beta), beta), is_found, steps, rows


def _solved_alone(rows: RowCache | PairedRows, dual: Dual, start: Floats) -> tuple[Floats, bool, int]:
    rounds = 0
    if suits_decomposition(dual):
        start, is_found, rounds = decompose(rows, dual, start)
        if is_found or rows.deadline.passed:
            return start, is_found, rounds
    newton = Newton(rows, dual)
    beta, is_found = newton.solve(start if start.any() else None)
    return beta, is_found, rounds + newton.steps


def _centred(features: Floats, dual: Dual) -> Floats:
    """Where that is the same problem, since it keeps more digits."""
    return features - features.mean(axis=1, keepdims=True) if dual.is_shift_invariant else features
