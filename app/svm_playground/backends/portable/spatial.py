"""Distances, neighbours and hulls of points. Hulls need two features."""

from collections.abc import Iterable

import numpy as np

from svm_playground.backends import Array

_PAIRS_AT_ONCE = 500_000
_NUMBERS_AT_ONCE = 50_000
_FEW_FEATURES = 8
_COLLINEAR_TOLERANCE = 1e-14
"""A corner with a smaller cross product counts as straight. The points are scaled into the unit square."""


def squared_distances(left: Array, right: Array) -> Array:
    if (width := right.shape[1]) <= _FEW_FEATURES:
        squares: Array = (left[:, :1] - right[:, 0]) ** 2
        for feature in range(1, width):
            squares += (left[:, feature, None] - right[:, feature]) ** 2
        return squares
    squares = np.empty((len(left), len(right)), right.dtype)
    step = _NUMBERS_AT_ONCE // max(right.size, 1) + 1
    for start in range(0, len(left), step):
        differences = left[start : start + step, None] - right
        np.vecdot(differences, differences, out=squares[start : start + step])
    return squares


def nearest(points: Array, at: Array, count: int) -> tuple[Array, Array]:
    distances, indices = np.empty((len(at), count)), np.empty((len(at), count), np.intp)
    step = _PAIRS_AT_ONCE // len(points) + 1
    for start in range(0, len(at), step):
        squared = squared_distances(at[start : start + step], points)
        rows = np.arange(len(squared))
        for rank in range(count):
            indices[start + rows, rank] = closest = squared.argmin(axis=1)
            distances[start + rows, rank] = squared[rows, closest]
            squared[rows, closest] = np.inf
    return np.sqrt(distances), indices


def hull(points: Array) -> Array:
    """Andrew's monotone chain."""
    spans = np.ptp(points, axis=0)
    scaled = ((points - points.min(axis=0)) / np.where(spans > 0, spans, 1)).astype(float)
    order, positions = np.unique(scaled, axis=0, return_index=True)[1].tolist(), scaled.tolist()
    lower, upper = _left_turns(positions, order), _left_turns(positions, reversed(order))
    corners = lower[:-1] + upper[:-1] or order
    # Drop the false corners that rounding leaves along an edge, but keep the two ends of a flat hull.
    for corner in reversed(range(len(corners))):
        three = (positions[corners[(corner + step) % len(corners)]] for step in (-1, 0, 1))
        cross, dot = _turn(*three)
        if cross <= _COLLINEAR_TOLERANCE and dot > 0:
            del corners[corner]
    return np.array(corners, np.intp)


def _turn(first: list[float], second: list[float], third: list[float]) -> tuple[float, float]:
    """The cross product and the dot product of the two steps."""
    dx, dy = second[0] - first[0], second[1] - first[1]
    next_dx, next_dy = third[0] - second[0], third[1] - second[1]
    return dx * next_dy - dy * next_dx, dx * next_dx + dy * next_dy


def _left_turns(positions: list[list[float]], order: Iterable[int]) -> list[int]:
    chain: list[int] = []
    for index in order:
        while len(chain) > 1 and _turn(positions[chain[-2]], positions[chain[-1]], positions[index])[0] <= 0:
            chain.pop()
        chain.append(index)
    return chain
