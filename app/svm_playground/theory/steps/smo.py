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


@dataclass(frozen=True)
class DualStep(ObjectiveValues):
    alphas: Floats
    moved: Indices
    """The pair, or without a bias the one point"""
    unclipped: Floats | None
    """Their α if no bound had stopped them. None if the dual rises for ever along their line."""


def smo(problem: Problem) -> Generator[DualStep, None, Literal["converged", "unbounded"]]:
    """It begins with the start, α = 0."""
    signs, expansion = problem.signs, Expansion(problem)
    low, high = np.where(signs > 0, 0, -problem.bounds), np.where(signs > 0, problem.bounds, 0)
    betas, scores = np.zeros(len(signs)), np.zeros(len(signs))
    moved, unclipped = np.zeros(0, np.intp), None
    while True:
        objective_values = expansion.objective_values(betas, scores)
        yield DualStep(**vars(objective_values), alphas=np.abs(betas), moved=moved, unclipped=unclipped)
        gradient = signs - scores
        moved, directions = _most_violating(gradient, betas < high, betas > low, bias=problem.bias)
        if not (slope := float(directions @ gradient[moved])) > TOLERANCE:
            return "converged"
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
