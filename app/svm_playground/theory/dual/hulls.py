"""The optimum as the closest points of two convex hulls, which a soft margin reduces."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.spatial import hull
from svm_playground.models.solution import Solution

_MOST_CORNERS = 120
"""The most corners to find for a reduced hull. More would not be visible."""


@dataclass(frozen=True)
class Side:
    whole: Floats
    reduced: Floats
    closest: Floats


@dataclass(frozen=True)
class Hulls:
    negative: Side
    positive: Side
    distance: float
    share: float
    """The cap on a convex coefficient, for a sample weight of 1: min(2C/Σα, 1)"""


def hulls(solution: Solution) -> Hulls | None:
    """None without a bias, without a plane, or where w = 0 and the reduced hulls overlap."""
    problem, alphas, w = solution.problem, solution.alphas, solution.w
    if w is None or len(w) != 2 or not solution.margin or not problem.bias:
        return None
    points, half, sides = problem.lifted.astype(float), float(alphas.sum()) / 2, []
    for sign in (-1, 1):
        is_own = (problem.signs == sign) & (problem.bounds > 0)
        own, caps = points[is_own], np.minimum(problem.bounds[is_own] / half, 1)
        whole, closest = own[hull(own)], alphas[is_own] @ own / half
        sides.append(
            Side(whole, whole if caps.min() == 1 else _reduced(own, caps, closest, -sign * w), closest)
        )
    return Hulls(sides[0], sides[1], solution.norm / half, min(problem.cost / half, 1.0))


def _furthest(points: Floats, caps: Floats, direction: Floats) -> Floats:
    """The reduced hull's extreme point in this direction: fill the caps greedily, furthest first."""
    order = np.argsort(-(points @ direction), kind="stable")
    coefficients = np.diff(np.minimum(np.cumsum(caps[order]), 1), prepend=0)
    extreme: Floats = coefficients @ points[order]
    return extreme


def _reduced(points: Floats, caps: Floats, closest: Floats, facing: Floats) -> Floats:
    """Pushes each edge outwards until none moves. `closest` is the extreme point towards `facing`."""
    first, second = closest, _furthest(points, caps, -facing)
    sideways = np.array([-facing[1], facing[0]])
    left, right = (_furthest(points, caps, way * sideways) for way in (1, -1))
    corners = [first, left, second, right]
    edges, noise = (
        deque(zip(corners, [*corners[1:], first], strict=True)),
        1e-9 * np.ptp(points, axis=0).max(),
    )
    while edges and len(corners) < _MOST_CORNERS:
        start, end = edges.popleft()
        outwards = np.array([end[1] - start[1], start[0] - end[0]])
        corner = _furthest(points, caps, outwards)
        if (corner - start) @ outwards > noise * np.hypot(*outwards) > noise**2:
            corners.append(corner)
            edges += [(start, corner), (corner, end)]
    found = np.array(corners)
    ring: Floats = found[hull(found)]
    return ring
