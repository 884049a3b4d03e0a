"""Sequential minimal optimisation: the dual, improved along its most violating pair at each step."""

from collections.abc import Generator
from dataclasses import dataclass
from math import inf, isinf
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.models.problem import Problem
from svm_playground.solver.certificate import TOLERANCE
from svm_playground.theory.objective_values import Expansion, ObjectiveValues

_LEAST_CURVATURE = 1e-12
"""libsvm's τ, which stands in for a curvature that is not positive."""


@dataclass(frozen=True)
class DualStep(ObjectiveValues):
    alphas: Floats
    moved: Indices
    """The pair, or without a bias the one point"""
    unclipped: Floats | None
    """Their α if no bound had stopped them. None if the dual rises for ever along their line."""


def smo(
    problem: Problem, *, is_convex: bool = True
) -> Generator[DualStep, None, Literal["converged", "unbounded"]]:
    """It begins with the start, α = 0.

    Where the problem is not convex, the choice of pairs decides where it stops, so it takes libsvm's.
    """
    signs, expansion = problem.signs, Expansion(problem)
    low, high = np.where(signs > 0, 0, -problem.bounds), np.where(signs > 0, problem.bounds, 0)
    betas, scores = np.zeros(len(signs)), np.zeros(len(signs))
    moved, unclipped = np.zeros(0, np.intp), None
    kernel = problem.kernel if problem.bias and not is_convex else None
    gram = kernel.gram(problem.points, problem.points) if kernel else None
    while True:
        objective_values = expansion.objective_values(betas, scores, is_convex=is_convex)
        yield DualStep(**vars(objective_values), alphas=np.abs(betas), moved=moved, unclipped=unclipped)
        gradient = signs - scores
        moved, directions = _most_violating(gradient, betas < high, betas > low, bias=problem.bias)
        if not (slope := float(directions @ gradient[moved])) > TOLERANCE:
            return "converged"
        if gram is not None:
            moved = _libsvm_pair(gram, gradient, betas < high, betas > low)
            slope = float(directions @ gradient[moved])
        change = directions @ np.array([expansion.row(index) for index in moved.tolist()])
        curvature = float(directions @ change[moved])
        free = slope / curvature if curvature > 0 else inf
        limits = np.where(directions > 0, high[moved], low[moved])
        rooms = np.abs(limits - betas[moved])
        if isinf(length := min(free, float(rooms.min()))):
            return "unbounded"
        unclipped = None if isinf(free) else (betas[moved] + free * directions) * signs[moved]
        betas[moved] = np.where(rooms == length, limits, betas[moved] + length * directions)
        scores += length * change


def _most_violating(
    gradient: Floats, can_rise: Mask, can_fall: Mask, *, bias: bool
) -> tuple[Indices, Floats]:
    """The indices, and the direction ±1 of each one's β. The directions are 0 if nothing can move."""
    gains = np.array([np.where(can_rise, gradient, -inf), np.where(can_fall, -gradient, -inf)])
    points, directions = gains.argmax(axis=1), np.array([1.0, -1.0])
    best = gains.max(axis=1)
    kept = [0, 1] if bias else [int(best.argmax())]
    return points[kept], directions[kept] * np.isfinite(best[kept]).all()


def _libsvm_pair(gram: Floats, gradient: Floats, can_rise: Mask, can_fall: Mask) -> Indices:
    """The β that most wants to fall, after the partner that promises the dual the greatest rise."""
    falling = _last_argmax(np.where(can_fall, -gradient, -inf))
    slopes = gradient - gradient[falling]
    curvatures = gram.diagonal() + gram[falling, falling] - 2 * gram[falling]
    gains = slopes**2 / np.where(curvatures > 0, curvatures, _LEAST_CURVATURE)
    return np.array([_last_argmax(np.where(can_rise & (slopes > 0), gains, -inf)), falling])


def _last_argmax(values: Floats) -> int:
    """libsvm gives a tie to the later point, and at the start a whole class ties."""
    return len(values) - 1 - int(values[::-1].argmax())
