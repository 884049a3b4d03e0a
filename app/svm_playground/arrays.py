"""Array types and machine precisions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
BigInts = NDArray[np.object_]
"""Python's integers, which have no limit"""

# 64 mantissa bits on x86 Linux and macOS, 113 in a browser, and plain float64 on Windows and Apple silicon.
LongDouble = np.longdouble

EPSILON = float(np.finfo(np.float64).eps)
LONG_DOUBLE_EPSILON = max(float(np.finfo(LongDouble).eps), 2.0**-63)
"""No finer than on x86, since `backends.special.exp` promises no more."""


PerProblem = Any
"""A number, or for a batch of problems an array with one for each. On numbers, numpy's functions are slow."""


def greatest(values: Floats) -> PerProblem:
    """Along the last axis, or NaN if there is one. On a short vector, `max` takes four times as long."""
    return float(values[values.argmax()]) if values.ndim == 1 else values.max(axis=-1)


def larger(first: PerProblem, second: PerProblem) -> PerProblem:
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.maximum(first, second)
    return first if first > second or first != first else second


def as_column(values: PerProblem) -> Any:
    """So that it broadcasts against an array with a row for each problem."""
    return values[:, None] if isinstance(values, np.ndarray) else values


def padded(arrays: Sequence[Any], *, is_zero: bool = False) -> Any:
    """Their rows, one below the other. A short row is filled up with its first entry, or with 0."""
    if len(arrays) == 1:
        return arrays[0]
    whole = np.zeros((sum(map(len, arrays)), max(each.shape[1] for each in arrays)), arrays[0].dtype)
    first = 0
    for array in arrays:
        rows, first = whole[first : first + len(array)], first + len(array)
        rows[:, : array.shape[1]] = array
        rows[:, array.shape[1] :] = 0 if is_zero else array[:, :1]
    return whole


def evenly_chosen(count: int, wanted: int) -> Indices:
    """Multiples of the golden ratio spread evenly, and follow no period in the order of the points."""
    return np.sort(np.argsort(np.arange(count) * (5**0.5 - 1) / 2 % 1)[:wanted])
