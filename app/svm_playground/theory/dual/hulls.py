"""The optimum as the closest points of two convex hulls, which a soft margin reduces."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.spatial import hull
from svm_playground.models.problem import Problem
from svm_playground.models.reduced_hulls import NoMargin
from svm_playground.models.solution import Solution

_MOST_CORNERS = 120
"""The most corners to find for a reduced hull. More would not be visible."""
_COMPASS = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])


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
    """The cap on a convex coefficient, for a sample weight of 1: min(2C/Σα, 1), and 2C/Σα = 2/(νm)"""


def hulls(solution: Solution) -> Hulls | None:
    """Of the hinge. None without a bias, without a plane, or where w = 0."""
    problem, half = solution.problem, float(solution.alphas.sum()) / 2
    if solution.w is None or not solution.margin:
        return None
    return _hulls(problem, solution.alphas / half, problem.cost / half, solution.norm / half)


def overlapping_hulls(problem: Problem, witness: NoMargin) -> Hulls | None:
    """For a ν that leaves no margin. Both `closest` are one place that lies in both."""
    nu = problem.formulation.hull_share
    assert nu is not None
    return _hulls(problem, witness.weights, 2 / (nu * float(problem.sample_weights.sum())), 0.0)


def _hulls(problem: Problem, mixture: Floats, share: float, distance: float) -> Hulls | None:
    """`mixture` sums to 1 in each class."""
    if problem.space.is_kernel or problem.lifted.shape[1] != 2 or not problem.bias:
        return None
    points, sides = problem.lifted.astype(float), []
    for sign in (-1, 1):
        is_own = (problem.signs == sign) & (problem.sample_weights > 0)
        own, caps = points[is_own], np.minimum(share * problem.sample_weights[is_own], 1)
        whole, closest = own[hull(own)], mixture[is_own] @ own
        sides.append(Side(whole, whole if caps.min() == 1 else _reduced(own, caps, closest), closest))
    return Hulls(sides[0], sides[1], distance, min(share, 1.0))


def _furthest(points: Floats, caps: Floats, direction: Floats) -> Floats:
    """The reduced hull's extreme point in this direction: fill the caps greedily, furthest first."""
    order = np.argsort(-(points @ direction), kind="stable")
    coefficients = np.diff(np.minimum(np.cumsum(caps[order]), 1), prepend=0)
    extreme: Floats = coefficients @ points[order]
    return extreme


def _reduced(points: Floats, caps: Floats, held: Floats) -> Floats:
    """Pushes each edge outwards until none moves. `held` lies in it, and stays so if corners are left out."""
    corners = [_furthest(points, caps, direction) for direction in _COMPASS]
    edges, noise = (
        deque(zip(corners, [*corners[1:], corners[0]], strict=True)),
        1e-9 * np.ptp(points, axis=0).max(),
    )
    while edges and len(corners) < _MOST_CORNERS:
        start, end = edges.popleft()
        outwards = np.array([end[1] - start[1], start[0] - end[0]])
        corner = _furthest(points, caps, outwards)
        if (corner - start) @ outwards > noise * np.hypot(*outwards) > noise**2:
            corners.append(corner)
            edges += [(start, corner), (corner, end)]
    found = np.array([*corners, held])
    ring: Floats = found[hull(found)]
    return ring
