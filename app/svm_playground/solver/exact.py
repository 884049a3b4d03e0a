"""Arithmetic with no rounding, for the verdicts that rest on a sum being exactly 0.

A number that was typed as 0.1 arrives as the nearest binary fraction, so points that are collinear in
decimal may not be in binary. We cannot know which was meant, so a proof for either reading counts.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cmp_to_key
from math import fsum, lcm

import numpy as np

from svm_playground.arrays import EPSILON, BigInts, Floats
from svm_playground.deadline import Deadline
from svm_playground.solver.mapped_points import MappedPoints

Reading = Callable[[float], tuple[int, int]]

# A float is read as its exact binary value, and as the shortest decimal that rounds to it.
_READINGS: list[Reading] = [float.as_integer_ratio, lambda number: Decimal(repr(number)).as_integer_ratio()]
_MOST_BITS = 30_000_000
"""Of all the features together. Working through them once takes about a tenth of a second."""


class TooHardError(ArithmeticError):
    """The numbers grew too long, or time ran out."""


def is_available(mapped: MappedPoints) -> bool:
    origin = np.zeros((1, mapped.points.shape[1]), object)
    return not mapped.kernel and mapped.features.exact_lift(origin, 1) is not None


def readings(mapped: MappedPoints) -> Iterator[tuple[BigInts, int]]:
    """The points after scaling, as numerators over one denominator, for each reading that differs."""
    seen = None
    for read in _READINGS:
        numerators, denominator = _exact_points(mapped, read)
        if seen != (seen := (denominator, numerators.tolist())):
            yield numerators, denominator


def features(mapped: MappedPoints) -> Iterator[BigInts]:
    """φ of the points for each reading, exactly but for a positive factor in each feature."""
    for numerators, denominator in readings(mapped):
        bits = int(max(np.abs(numerators).max(), denominator)).bit_length() * mapped.space.roundings
        if bits * mapped.lifted.size > _MOST_BITS:
            raise TooHardError
        lifted = mapped.features.exact_lift(numerators, denominator)
        assert lifted is not None
        yield lifted


def proportions(numbers: Floats) -> Iterator[BigInts]:
    """Whole numbers in the same ratios, for each reading."""
    return (_over_one_denominator(numbers, read)[0] for read in _READINGS)


def sum_error(
    mapped: MappedPoints, is_centred: bool, beta: Floats, total: Floats, negligible: float
) -> Floats:
    """A bound on the error in `total`, which is Σ βᵢφ(xᵢ), from the rounding in the features.

    Far from the origin the usual bound is large, even where the features came out exact. If its square is
    not negligible, the error is measured instead.
    """
    used = np.flatnonzero(beta)
    lifted = mapped.lifted[used]
    bound: Floats = mapped.lift_precision * (np.abs(beta[used]) @ np.abs(lifted.astype(float)))
    if bound @ (2 * np.abs(total) + bound) <= negligible or mapped.unscaled or not is_available(mapped):
        return bound
    if not np.isfinite(beta).all():
        return bound
    try:
        integers = next(features(mapped.among(used)))
    except TooHardError:
        return bound
    numerators, unit = _over_one_denominator(beta[used], float.as_integer_ratio)
    # Each feature's factor cancels in its ratio to its largest entry.
    largest = np.abs(integers).max(axis=0)
    ratios = (numerators.dot(integers) / (unit * np.maximum(largest, 1))).astype(float)
    true = ratios * np.abs(lifted).max(axis=0)
    shift = is_centred * fsum(beta[used]) * mapped.lifted.mean(axis=0)
    measured = np.abs(true - shift - total) + 2 * EPSILON * (np.abs(true) + np.abs(shift))
    return np.asarray(np.minimum(bound, measured), float)


def _exact_points(mapped: MappedPoints, read: Reading) -> tuple[BigInts, int]:
    if not (unscaled := mapped.unscaled):
        return _over_one_denominator(mapped.points, read)
    both, denominator = _over_one_denominator(np.vstack([unscaled.sample, unscaled.points]), read)
    count = len(unscaled.sample)
    centred = count * both[count:] - both[:count].sum(axis=0)
    scales, unit = _over_one_denominator(unscaled.scaling.scale, float.as_integer_ratio)
    if 53 * len(scales) * centred.size > _MOST_BITS:
        raise TooHardError
    common = lcm(*scales.tolist())
    return centred * (common * unit // scales), count * denominator * common


def _over_one_denominator(numbers: Floats, read: Reading) -> tuple[BigInts, int]:
    ratios = [read(number) for number in numbers.astype(float).ravel().tolist()]
    common = lcm(*{denominator for _, denominator in ratios})
    numerators = [numerator * (common // denominator) for numerator, denominator in ratios]
    return np.array(numerators, object).reshape(numbers.shape), common


def non_negative_solution(rows: BigInts, target: BigInts, deadline: Deadline) -> tuple[BigInts, int] | None:
    """An x ≥ 0 with Σ xᵢ·rowᵢ = target, as numerators and a denominator; None if there is none.

    This is the simplex method's first phase. It begins with an artificial variable for each equation.
    Every entry of its tableau is a determinant, so each division is exact.
    """
    sides = np.where(target < 0, -1, 1).astype(object)
    rows, size = rows * sides, len(target)
    table = np.column_stack([target * sides, np.eye(size, dtype=int).astype(object)])
    members, denominator = np.full(size, -1), 1
    while (prices := table[members < 0].sum(axis=0))[0]:
        gains = rows.dot(prices[1:])
        if gains[entering := gains.argmax()] <= 0:
            return None
        column = table[:, 1:].dot(rows[entering])
        leaving = _leaving(table, column)
        for index in np.delete(np.arange(size), leaving):
            if deadline.passed:
                raise TooHardError
            table[index] = (column[leaving] * table[index] - column[index] * table[leaving]) // denominator
        members[leaving], denominator = entering, column[leaving]
    solution = np.zeros(len(rows), object)
    solution[members[members >= 0]] = table[members >= 0, 0]
    return solution, denominator


def _leaving(table: BigInts, column: BigInts) -> int:
    """The row with the least ratio to the column. Further entries break ties, which rules out cycling."""

    def compare(one: int, other: int) -> int:
        pairs = zip(table[one], table[other], strict=True)
        return next(filter(None, (left * column[other] - right * column[one] for left, right in pairs)), 0)

    return min(np.flatnonzero(column > 0).tolist(), key=cmp_to_key(compare))
