"""Distances, neighbours and hulls of (n, 2) points."""

from collections.abc import Iterable

import numpy as np

from svm_playground.backends import Array

_PAIRS_AT_ONCE = 500_000
_FLAT = 1e-14
"""For a corner's turn, with the points scaled into the unit square."""


def squared_distances(left: Array, right: Array) -> Array:
    across, up = left[:, :1] - right[:, 0], left[:, 1:] - right[:, 1]
    across *= across
    up *= up
    across += up
    return np.asarray(across)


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
    order, places = np.unique(scaled, axis=0, return_index=True)[1].tolist(), scaled.tolist()
    lower, upper = _left_turns(places, order), _left_turns(places, reversed(order))
    corners = lower[:-1] + upper[:-1] or order
    # Rounding leaves corners along an edge. One that the outline turns back at is an end, and stays.
    for position in reversed(range(len(corners))):
        three = (places[corners[(position + step) % len(corners)]] for step in (-1, 0, 1))
        sideways, onwards = _turn(*three)
        if sideways <= _FLAT and onwards > 0:
            del corners[position]
    return np.array(corners, np.intp)


def _turn(first: list[float], second: list[float], third: list[float]) -> tuple[float, float]:
    """The cross product and the dot product of the two steps."""
    across, up = second[0] - first[0], second[1] - first[1]
    next_across, next_up = third[0] - second[0], third[1] - second[1]
    return across * next_up - up * next_across, across * next_across + up * next_up


def _left_turns(places: list[list[float]], order: Iterable[int]) -> list[int]:
    chain: list[int] = []
    for index in order:
        while len(chain) > 1 and _turn(places[chain[-2]], places[chain[-1]], places[index])[0] <= 0:
            chain.pop()
        chain.append(index)
    return chain
