"""x·z and ‖x − z‖² between points of any width, and how much rounding each can hold.

The points lie along the last axis, and the other axes broadcast.
"""

from typing import Any

import numpy as np

from svm_playground.arrays import Floats

_NARROW = 4
"""Up to this width, one pass for each coordinate is quickest."""
_CANCELLATION = 16
"""A squared distance this many times below the squared lengths that it came from is worked out directly."""
_NUMBERS_AT_ONCE = 1 << 17


def dot(x: Floats, z: Floats) -> Any:
    if x.shape[-1] <= _NARROW:
        first, *others = (x[..., axis] * z[..., axis] for axis in range(x.shape[-1]))
        return sum(others, first)
    return x[:, 0] @ z.T if _is_matrix(x, z) else np.einsum("...i,...i", x, z)


def dot_roundings(width: int) -> float:
    """The error in `dot` is at most this many epsilons times ‖x‖‖z‖."""
    return width / 2


def squared_distance(x: Floats, z: Floats) -> Any:
    if x.shape[-1] <= _NARROW:
        first, *others = (np.square(x[..., axis] - z[..., axis]) for axis in range(x.shape[-1]))
        return sum(others, first)
    if not _is_matrix(x, z) or not len(x):
        return _squared_length(x - z)
    x = x[:, 0]
    centre = x.mean(axis=0)
    left, right = x - centre, z - centre
    lengths = _squared_length(left)[:, None] + _squared_length(right)
    squares = lengths - 2 * (left @ right.T)
    rows, columns = np.nonzero(~(_CANCELLATION * squares > lengths))
    step = max(_NUMBERS_AT_ONCE // x.shape[1], 1)
    for start in range(0, len(rows), step):
        row, column = rows[start : start + step], columns[start : start + step]
        squares[row, column] = _squared_length(x[row] - z[column])
    return squares


def distance_roundings(width: int) -> float:
    """The relative error in `squared_distance` is at most this many epsilons."""
    return (width + 2) / 2 if width <= _NARROW else _CANCELLATION * (width + 4)


def _is_matrix(x: Floats, z: Floats) -> bool:
    """Whether each x is paired with each z."""
    return x.ndim == 3 and x.shape[1] == 1 and z.ndim == 2


def _squared_length(points: Floats) -> Any:
    return np.einsum("...i,...i", points, points)
