"""The cheapest form of a kernel's Gram matrix: low rank if it is wide, banded if narrow."""

from math import inf, isqrt, log

import numpy as np

from svm_playground.arrays import LONG_DOUBLE_EPSILON, Floats, LongDouble
from svm_playground.deadline import Deadline
from svm_playground.solver.dual import Dual
from svm_playground.solver.gram import BandedGram, DenseGram, Gram, LowRankGram
from svm_playground.solver.low_rank import pivoted_cholesky
from svm_playground.solver.protocols import KernelFunction, longer_axis

_DENSE_POINTS = 2000
_FACTOR_WORK = 700_000_000
"""The most n · rank², the cost of one interior-point iteration."""
_BAND_WORK = 4_000_000_000
"""The most n · width². It holds the band to 50 MB."""
_USEFUL_REMAINDER = 0.01
"""A factor cut short still gives a fair start if its diagonal is off by no more than this share."""
_MOST_FEATURES = 100


def compact_gram(space: KernelFunction, points: Floats, dual: Dual, deadline: Deadline) -> Gram | None:
    """K closely enough for a good start, or None if no form of it is affordable."""
    count, largest = len(points), space.largest_entry(points)
    # The error in f is about a coefficient times the error in K.
    coefficient = float(dual.bounds.max() if dual.ridge is None else dual.scale / dual.ridge.min())
    tolerance = min(max(1e-3 * dual.scale / coefficient, 1e-13 * largest), 1e-3 * largest)
    max_rank = min(count // 4, isqrt(_FACTOR_WORK // count)) + 1
    factor = low_rank_gram(space, points, tolerance, max_rank, deadline)
    if factor.remainder.max() <= tolerance:
        return factor
    max_width = min(count // 3, isqrt(_BAND_WORK // count))
    if (banded := _banded(space, points, max(tolerance * 1e-8, 1e-15 * largest), max_width)) is not None:
        return banded
    if count <= _DENSE_POINTS:
        return DenseGram(space.gram(points, points))
    return factor if factor.remainder.max() <= _USEFUL_REMAINDER * largest else None


def low_rank_gram(
    space: KernelFunction, points: Floats, tolerance: float, max_rank: int, deadline: Deadline
) -> LowRankGram:
    """In the points' precision."""
    (features,), (remainder,) = pivoted_cholesky(
        lambda pivots: space.gram(points[pivots], points),
        space.diagonal(points)[None],
        tolerance,
        max_rank,
        deadline,
    )
    return LowRankGram(features.T, remainder)


def finite_features(space: KernelFunction, points: Floats) -> Floats | None:
    """(n, rank) with K as their inner products, if K ends abruptly at a low rank and does not just fade."""
    if space.has_full_rank:
        return None
    largest, noise = (
        space.largest_entry(points),
        64 * LONG_DOUBLE_EPSILON + 8 * space.precision(LONG_DOUBLE_EPSILON),
    )
    factor = low_rank_gram(space, points.astype(LongDouble), 1e-9 * largest, _MOST_FEATURES, Deadline(inf))
    return factor.features if factor.remainder.max() <= noise * largest else None


def _banded(space: KernelFunction, points: Floats, cutoff: float, max_width: int) -> BandedGram | None:
    """K without the entries below `cutoff`, if the rest lie in a narrow enough band."""
    count, axis = len(points), longer_axis(points)
    order = np.argsort(points[:, axis])
    points = points[order]
    _, ends = space.windows(points[:, axis], points[:, axis], log(cutoff))
    width = int((ends - np.arange(count)).max()) - 1
    if width > max_width:
        return None
    band = np.zeros((width + 1, count), order="F")
    for start, end in enumerate(ends):
        band[: end - start, start] = space.gram(points[start : start + 1], points[start:end])[0]
    band[0] += 10 * cutoff  # makes up for what was cut, so that K stays positive definite
    return BandedGram(band, order)
