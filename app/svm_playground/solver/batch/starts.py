"""A rough β with no earlier answer to go on, by whichever method looks quicker."""

from bisect import bisect_left
from dataclasses import replace
from math import isqrt

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.backends.lapack import independent_cholesky, solve_triangle
from svm_playground.deadline import Deadline
from svm_playground.solver.batch.high_rank import has_middling_rank, pivoted_on_features
from svm_playground.solver.batch.interior_point import interior_point
from svm_playground.solver.batch.matrices import (
    AnyMatrices,
    FeatureMatrices,
    KernelMatrices,
    PairedMatrices,
    of_points,
)
from svm_playground.solver.batch.rows import Rows
from svm_playground.solver.batch.smo import feasible, smo
from svm_playground.solver.block_pivoting import suits_block_pivoting
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_rows import QuickRows
from svm_playground.solver.low_rank import pivoted_cholesky
from svm_playground.solver.swaps import swap

STORED_POINTS = 256
"""Up to so many, SMO is quicker with the whole kernel matrix than with a row at a time."""
STORED_ENTRIES = 2_500_000
"""Of kernel matrices at a time: 20 MB."""
_HARD_COST = 1e6
"""Times K's largest entry: the bound that stands in for an infinite one."""
_SMO_POINTS = 4000
"""With more, the careful solver's working sets and banded matrices are quicker."""
_MOST_RANK = 280
"""Beyond `_SMO_POINTS` only half of it is tried, since the careful solver would factor K again."""
_FEW_POINTS, _MOST_SWAPS = 300, 80
_FINE, _FINEST, _MOST_FINE_RANK = 1e-10, 1e-14, 600
"""The error in K, relative to the ridge or else to K; and the features that it may take."""
_RANKS = range(8, _MOST_RANK + 1, 4)


def cold_start(
    rows: Rows, matrices: AnyMatrices, dual: Dual, deadline: Deadline
) -> tuple[AnyMatrices, Floats, Indices]:
    """The matrices with any rows that were stored on the way; β, which is 0 on failure; and the steps."""
    if not dual.is_bounded:
        dual = replace(dual, bounds=(dual.bounds > 0) * (_HARD_COST / matrices.largest)[:, None])
    (problems, count), bounds = dual.bounds.shape, dual.bounds.max(axis=1) / dual.scale
    beta, steps = np.zeros((problems, count)), np.zeros(problems, np.intp)
    if problems == 1 and dual.total and count <= _FEW_POINTS and (found := _by_swaps(rows, matrices, dual)):
        beta[0], steps[0] = found
        return matrices, beta, steps
    if isinstance(matrices, FeatureMatrices):
        if has_middling_rank(rows.samples[0], count, matrices.features.shape[1]) and suits_block_pivoting(
            dual
        ):
            beta[:], steps[:] = pivoted_on_features(matrices.features, dual, deadline)
        if not beta.any():
            beta[:], steps[:] = interior_point(matrices.features, dual, deadline)
        elif len(failed := np.flatnonzero(~beta.any(axis=1))):
            beta[failed], steps[failed] = interior_point(matrices.features[failed], dual[failed], deadline)
        return matrices, beta, steps

    own, points = of_points(matrices), count // rows.copies
    if own.wholes:
        if points <= STORED_POINTS // 2:
            matrices = matrices.storing(np.ones(beta.shape, bool))
        beta[:], steps[:] = smo(matrices, dual, deadline, is_fine=True)
        return matrices if of_points(matrices).slots is not None else matrices.storing(beta != 0), beta, steps
    # Without the factors, rows are slow to work out one at a time, so all are stored.
    most_points = _SMO_POINTS if own.factors else isqrt(2 * STORED_ENTRIES)
    may_use_smo = dual.bias and points <= most_points
    most = _affordable_rank(
        problems, count, float((bounds * matrices.largest).max()) if may_use_smo else np.inf
    )
    most = most if points <= _SMO_POINTS else min(most, _MOST_RANK // 2)
    if (problems == 1 or not own.factors) and points <= STORED_POINTS:
        own = of_points(matrices := matrices.storing(np.ones(beta.shape, bool)))
    features, is_low_rank = _low_rank(own, bounds, most, deadline)
    if is_low_rank.any():
        beta[is_low_rank], steps[is_low_rank] = interior_point(
            features[is_low_rank].repeat(2, axis=2) if dual.is_paired else features[is_low_rank],
            dual[is_low_rank],
            deadline,
        )
    if may_use_smo and (rest := ~is_low_rank).any():
        if own.stored is None and (points <= STORED_POINTS or not own.factors):
            matrices = matrices.storing(np.broadcast_to(rest[:, None], beta.shape))
        beta[rest], steps[rest] = smo(matrices[rest], dual[rest], deadline)
    return matrices, beta, steps


def _by_swaps(rows: Rows, matrices: AnyMatrices, dual: Dual) -> tuple[Floats, int] | None:
    """For one class, the points where the cloud is thinnest are nearly the answer's outliers."""
    (sample,), alphas, own = rows.samples, feasible(matrices, dual)[0], dual[0]
    matrix = QuickRows(sample) if sample.kernel else FeatureMatrices.of_one(sample)
    residuals, free = own.targets - matrix.times(alphas), own.is_free(alphas).nonzero()[0]
    ended = swap(own, matrix.rows, float(matrix.largest), alphas, residuals, free, own.pricing, _MOST_SWAPS)
    return ended and (np.clip(alphas, 0, own.bounds), ended[0])


def fine_features(matrices: KernelMatrices | PairedMatrices, dual: Dual, deadline: Deadline) -> Floats | None:
    """For a dual with a ridge: so close to the kernel that they give its answer, if few enough do."""
    assert dual.ridge is not None
    tolerance = np.maximum(_FINE * dual.ridge.min(axis=1), _FINEST * matrices.largest)
    features, is_close = _factored(of_points(matrices), tolerance, _MOST_FINE_RANK, deadline)
    return features if is_close.all() else None


def _low_rank(matrices: KernelMatrices, bounds: Floats, most: int, deadline: Deadline) -> tuple[Floats, Mask]:
    """Up to so many features, and for which problems they are close enough to give a good start."""
    if not most:
        return np.empty(0), np.zeros(len(bounds), bool)
    largest, count = matrices.largest, matrices.source.indices.shape[1]
    # The error in f is about the error in K times a coefficient times the root of their number.
    tolerance = np.clip(0.03 / bounds / np.sqrt(count), 1e-11 * largest, 1e-3 * largest)
    return _factored(matrices, tolerance, most, deadline)


def _factored(
    matrices: KernelMatrices, tolerance: Floats, most: int, deadline: Deadline
) -> tuple[Floats, Mask]:
    if matrices.stored is not None and len(tolerance) == 1:  # LAPACK is quicker than a step at a time.
        chosen, triangle = independent_cholesky(matrices.stored[0], float(tolerance[0]))
        if not 0 < len(chosen) <= most:
            return np.empty(0), np.zeros(1, bool)
        return solve_triangle(triangle, matrices.stored[0, chosen], transposed=True)[None], np.ones(1, bool)
    features, remainder = pivoted_cholesky(
        lambda pivots: matrices.rows(pivots[:, None])[:, 0],
        matrices.diagonal,
        tolerance,
        most,
        deadline,
        gives_up=True,
    )
    return features, remainder.max(axis=1) <= tolerance


def _affordable_rank(problems: int, count: int, cost: float) -> int:
    """Up to this rank the interior-point method beats SMO, whose steps grow with C. Times are in ns."""
    by_smo = count * min(0.3 * max(cost, 1) ** 0.5, 6) * (35_000 / problems + 8 * count)

    def by_interior_point(rank: int) -> float:
        return 10 * (70_000 / problems + count * rank * (4 + rank / 20) + 25 * rank**2)

    position = bisect_left(_RANKS, by_smo, key=by_interior_point)
    return _RANKS[position - 1] if position else 0
