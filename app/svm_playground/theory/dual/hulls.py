"""The optimum as the closest points of two convex hulls, which a soft margin reduces."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.spatial import hull
from svm_playground.models.solution import Solution

_MOST_CORNERS = 120
"""Of a reduced hull. Beyond that it is drawn from some of them, and looks the same."""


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
    """The most that a point of weight 1 may give to a mixture: 2C/Σα, or 1 if that is less"""


def hulls(solution: Solution) -> Hulls | None:
    """None without a bias, without a plane, or where w = 0 and the reduced hulls overlap."""
    problem, alphas, w = solution.problem, solution.alphas, solution.w
    if w is None or len(w) != 2 or not solution.margin or not problem.bias:
        return None
    places, half, sides = problem.lifted.astype(float), float(alphas.sum()) / 2, []
    for sign in (-1, 1):
        is_own = (problem.signs == sign) & (problem.bounds > 0)
        own, caps = places[is_own], np.minimum(problem.bounds[is_own] / half, 1)
        whole, closest = own[hull(own)], alphas[is_own] @ own / half
        sides.append(
            Side(whole, whole if caps.min() == 1 else _reduced(own, caps, closest, -sign * w), closest)
        )
    return Hulls(sides[0], sides[1], solution.norm / half, min(problem.cost / half, 1.0))


def _furthest(places: Floats, caps: Floats, direction: Floats) -> Floats:
    """The mixture that reaches furthest: each point gives all that it may, from the foremost."""
    order = np.argsort(-(places @ direction), kind="stable")
    shares = np.diff(np.minimum(np.cumsum(caps[order]), 1), prepend=0)
    mixture: Floats = shares @ places[order]
    return mixture


def _reduced(places: Floats, caps: Floats, closest: Floats, facing: Floats) -> Floats:
    """Pushes each edge outwards until none moves. `closest` is the mixture furthest towards `facing`."""
    first, second = closest, _furthest(places, caps, -facing)
    sideways = np.array([-facing[1], facing[0]])
    left, right = (_furthest(places, caps, way * sideways) for way in (1, -1))
    corners = [first, left, second, right]
    edges, noise = (
        deque(zip(corners, [*corners[1:], first], strict=True)),
        1e-9 * np.ptp(places, axis=0).max(),
    )
    while edges and len(corners) < _MOST_CORNERS:
        start, end = edges.popleft()
        outwards = np.array([end[1] - start[1], start[0] - end[0]])
        corner = _furthest(places, caps, outwards)
        if (corner - start) @ outwards > noise * np.hypot(*outwards) > noise**2:
            corners.append(corner)
            edges += [(start, corner), (corner, end)]
    found = np.array(corners)
    ring: Floats = found[hull(found)]
    return ring
