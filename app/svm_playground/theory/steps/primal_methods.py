"""The algorithms that move w itself: subgradient descent on the primal, Pegasos and the perceptron."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import count
from math import inf, sqrt
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.protocols import Features
from svm_playground.theory.objective_values import primal_value


@dataclass(frozen=True)
class PrimalStep:
    w: Floats | None
    b: float
    primal: float | None
    margin: float | None
    """The least y·f/‖w‖; None while w = 0"""
    moved: Indices
    """The points that caused this step"""
    norm: float
    decision: Floats
    alphas: Floats | None = None
    """Pegasos's, in w = Σ αᵢyᵢφ(xᵢ). They keep to no bound."""


def subgradient(problem: Problem, step_size: float) -> Generator[PrimalStep, None, Literal["diverged"]]:
    """Step t has the length step_size/(t + ΣCᵢ), so that the first suits any C. It begins with w = 0."""
    features, signed_costs = problem.lifted.astype(float), problem.bounds * problem.signs
    w, b, violators = np.zeros(features.shape[1]), 0.0, np.zeros(0, np.intp)
    for rate in (step_size / (step + float(problem.bounds.sum())) for step in count(1)):
        if not max(np.abs(w).max(), abs(b)) <= LARGEST_FEATURE:
            break
        decision = features @ w + b
        yield _step(problem, w, b, decision, violators)
        violators = np.flatnonzero(problem.signs * decision < 1)
        w = w - rate * (w - signed_costs[violators] @ features[violators])
        b += rate * float(signed_costs[violators].sum()) * problem.bias
    return "diverged"


def pegasos(problem: Problem, seed: int) -> Generator[PrimalStep, None, Literal["diverged"]]:
    """Step t takes one random point, and has the length 1/(λt) with λ = 1/(Cm). It begins with w = 0.

    It keeps w as a sum over the points, so it takes kernels too.
    """
    points, signs, kernel, size = problem.points, problem.signs, problem.kernel, len(problem.signs)
    features = None if kernel else problem.lifted.astype(float)
    betas, scores, b, drawn = np.zeros(size), np.zeros(size), 0.0, np.zeros(0, np.intp)
    random = np.random.default_rng(seed)
    for step in count(1):
        if not max(np.abs(scores).max(), abs(b)) <= LARGEST_FEATURE:
            break
        w, squared_norm = None if features is None else betas @ features, max(float(betas @ scores), 0.0)
        yield replace(_step(problem, w, b, scores + b, drawn, squared_norm), alphas=np.abs(betas))
        # Only uniform numbers stay the same from one version of numpy to the next.
        drawn = np.array([index := int(random.random() * size)])
        is_short = signs[index] * (scores[index] + b) < 1
        betas, scores = betas * (1 - 1 / step), scores * (1 - 1 / step)
        if is_short:
            push = float(signs[index] * problem.bounds[index]) * size / step
            betas[index] += push
            scores += push * (kernel.gram(points[drawn], points)[0] if kernel else features @ features[index])  # type: ignore[index]
            b += push * problem.bias
    return "diverged"


def perceptron(problem: Problem) -> Generator[PrimalStep, None, Literal["separated"]]:
    """It goes round the points in their order, and each step is one mistake. It begins with w = 0."""
    features, signs = problem.lifted.astype(float), problem.signs
    w, b, last = np.zeros(features.shape[1]), 0.0, np.zeros(0, np.intp)
    while True:
        decision = features @ w + b
        yield _step(problem, w, b, decision, last)
        if not len(wrong := np.flatnonzero(signs * decision <= problem.lift_errors @ np.abs(w))):
            return "separated"
        last = wrong[[np.searchsorted(wrong, last.max(initial=-1), "right") % len(wrong)]]
        w, b = w + signs[last] @ features[last], b + float(signs[last[0]]) * problem.bias


def _step(
    problem: Problem, w: Floats | None, b: float, decision: Floats, moved: Indices, squared_norm: float = 0.0
) -> PrimalStep:
    """`squared_norm` stands in for a w that is not at hand."""
    squared_norm = squared_norm if w is None else float(w @ w)
    margin = float((problem.signs * decision).min()) / sqrt(squared_norm) if squared_norm else None
    return PrimalStep(
        w, b, primal_value(problem, squared_norm, decision), margin, moved, sqrt(squared_norm), decision
    )


@dataclass(frozen=True)
class _WithConstant(Features):
    plain: Features

    def lift(self, points: Floats) -> Floats:
        return np.column_stack([self.plain.lift(points), np.ones(len(points))])

    def rounding_errors(self, points: Floats, is_scaled: bool) -> Floats:
        largest: Floats = self.plain.rounding_errors(points, is_scaled).max(axis=1, keepdims=True)
        return largest


def mistake_bound(problem: Problem, deadline: Deadline) -> float | None:
    """(R/ρ)², with a bias counted as a constant feature. None unless a separator is found."""
    space = _WithConstant(problem.features) if problem.bias else problem.features
    through_origin = replace(problem, space=space, bias=False, cost=inf)
    answer = solve(through_origin, None, deadline).answer
    if not isinstance(answer, Solution) or not answer.certificate.holds:
        return None
    return float((through_origin.lifted**2).sum(axis=1).max()) * answer.norm**2
