"""The cheapest form of a radial kernel's Gram matrix: low rank if it is wide, banded if narrow."""

from math import isqrt, log

import numpy as np

from app.svm.arrays import Floats
from app.svm.deadline import Deadline
from app.svm.rbf import RbfSpace, longer_axis
from app.svm.solver.gram import BandedGram, DenseGram, Gram, LowRankGram

_DENSE_POINTS = 2000
_FACTOR_WORK = 700_000_000
"""The most n · rank², the cost of one interior-point iteration."""
_BAND_WORK = 4_000_000_000
"""The most n · width². It holds the band to 50 MB."""
_USEFUL_REMAINDER = 0.01
"""A factor cut short still gives a fair start if no diagonal entry is off by more."""


def compact_gram(space: RbfSpace, points: Floats, cost: float, deadline: Deadline) -> Gram | None:
    """K closely enough for a good start, or None if no form of it is affordable."""
    count = len(points)
    tolerance = min(max(1e-3 / cost, 1e-13), 1e-3)  # The error in f is about C times the error in K.
    max_rank = min(count // 4, isqrt(_FACTOR_WORK // count)) + 1
    factor = pivoted_cholesky(space, points, tolerance, max_rank, deadline)
    if factor.remainder.max() <= tolerance:
        return factor
    max_width = min(count // 3, isqrt(_BAND_WORK // count))
    if (banded := _banded(space, points, max(tolerance * 1e-8, 1e-15), max_width)) is not None:
        return banded
    if count <= _DENSE_POINTS:
        return DenseGram(space.gram(points, points))
    return factor if factor.remainder.max() <= _USEFUL_REMAINDER else None


def pivoted_cholesky(
    space: RbfSpace, points: Floats, tolerance: float, max_rank: int, deadline: Deadline
) -> LowRankGram:
    """Add columns until no diagonal entry is off by more than `tolerance`, in the points' precision.

    In the plane, a few dozen columns are often enough.
    """
    columns = np.empty((min(max_rank, len(points)), len(points)), points.dtype)
    remainder = np.ones(len(points), points.dtype)
    rank = 0
    while rank < len(columns) and remainder[pivot := int(remainder.argmax())] > tolerance:
        column = space.gram(points[pivot : pivot + 1], points)[0] - columns[:rank, pivot] @ columns[:rank]
        column /= np.sqrt(remainder[pivot])
        columns[rank] = column
        remainder -= column**2
        remainder[pivot] = 0
        rank += 1
        if deadline.passed:
            break
    return LowRankGram(columns[:rank].T, np.maximum(remainder, 0))


def _banded(space: RbfSpace, points: Floats, cutoff: float, max_width: int) -> BandedGram | None:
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
