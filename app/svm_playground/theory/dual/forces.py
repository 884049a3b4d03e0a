"""The optimum as a balance: each support vector pushes on a rigid sheet, along w, with its α."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.solution import Solution

_ROUNDING = 1e-9
"""A sum this small, relative to its terms, is 0."""


@dataclass(frozen=True)
class Forces:
    arms: Floats
    """Each point's position along the boundary, from the origin's projection onto it"""
    totals: tuple[float, float]
    """Σα of the negative class and of the positive one"""
    net: float
    torque: float


def forces(solution: Solution) -> Forces | None:
    """None unless the boundary is a line in a plane."""
    if solution.w is None or len(solution.w) != 2 or not solution.margin:
        return None
    problem, (across, up) = solution.problem, solution.w * solution.margin
    arms = (problem.lifted @ np.array([up, -across])).astype(float)
    betas = solution.alphas * problem.signs
    negative, positive = (float(solution.alphas[problem.signs == sign].sum()) for sign in (-1, 1))
    lever = float(solution.alphas @ np.abs(problem.lifted).sum(axis=1))
    return Forces(
        arms,
        (negative, positive),
        _zero_if_rounding(betas.sum(), negative + positive),
        _zero_if_rounding(betas @ arms, lever),
    )


def _zero_if_rounding(total: float, size: float) -> float:
    return float(total) if abs(total) > _ROUNDING * size else 0.0
