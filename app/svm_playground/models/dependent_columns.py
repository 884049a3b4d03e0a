"""Columns that follow from the others but for rounding, such as a total beside its parts.

A witness must cancel that rounding too, and float64 cannot see it beside the columns themselves. So each such
column gives way to what the others leave of it, worked out exactly. The same hyperplanes are then on offer.
"""

from dataclasses import dataclass, replace
from math import fsum

import numpy as np

from svm_playground.arrays import EPSILON, BigInts, Floats
from svm_playground.backends.lapack import independent_columns
from svm_playground.kernels.linear import LinearSpace
from svm_playground.models.problem import Problem

_DEPENDENT = 1e-11
_WHOLE = 1e-9
"""A coefficient this near to a whole number is taken for it, so that an exact sum leaves nothing."""
_MOST_PRODUCTS = 5_000_000
_SMALLEST = 1e-140
"""A product of smaller numbers could underflow."""


@dataclass(frozen=True)
class _RoundedColumns(LinearSpace):
    is_shiftable = False

    def rounding_errors(self, points: Floats, is_scaled: bool) -> Floats:
        return EPSILON * np.abs(points)

    def exact_lift(self, numerators: BigInts, denominator: int) -> None:
        return None


def with_independent_columns(problem: Problem) -> Problem | None:
    """A problem with the same witnesses. None if it would be no easier."""
    points, count = problem.given_points, len(problem.signs)
    if not isinstance(problem.space, LinearSpace) or (problem.unscaled and not problem.bias):
        return None
    if count <= points.shape[1] + 1 or ((points != 0) & (np.abs(points) < _SMALLEST)).any():
        return None
    centred = points - problem.bias * points.mean(axis=0)
    sizes = np.abs(points).max(axis=0)
    kept = np.sort(independent_columns(centred / np.where(sizes > 0, sizes, 1), _DEPENDENT))
    others = np.delete(points, kept, axis=1)
    if not (len(kept) and 0 < others.size * len(kept) <= _MOST_PRODUCTS):
        return None
    basis = np.column_stack([points[:, kept], np.ones((count, int(problem.bias)))])
    scales = np.abs(basis).max(axis=0)
    mixtures = np.linalg.lstsq(basis / scales, others)[0].T / scales
    mixtures = np.where(np.abs(mixtures - mixtures.round()) < _WHOLE, mixtures.round(), mixtures)
    remainders = [_remainder(column, basis, each) for column, each in zip(others.T, mixtures, strict=True)]
    columns = np.column_stack([points[:, kept], *(each for each in remainders if each.any())])
    return replace(problem, points=columns, space=_RoundedColumns(columns.shape[1]), unscaled=None)


def _remainder(column: Floats, basis: Floats, mixture: Floats) -> Floats:
    """column − basis·mixture, rounded only once. A product of two halves is exact."""
    used = mixture.nonzero()[0]
    products = [left * right for left in _halves(basis[:, used]) for right in _halves(-mixture[used])]
    return np.array([fsum(row.tolist()) for row in np.column_stack([column, *products])])


def _halves(numbers: Floats) -> tuple[Floats, Floats]:
    """Veltkamp's split, into two numbers of 26 bits."""
    stretched = numbers * (2**27 + 1)
    high = stretched - (stretched - numbers)
    return high, numbers - high
