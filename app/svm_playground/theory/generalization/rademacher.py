"""How well the family {‖w‖ ≤ B} can fit random signs on these points: (B/m)·E‖Σ σᵢφ(xᵢ)‖."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.solver.protocols import KernelFunction
from svm_playground.theory.generalization.capacity import Capacity, squared_lengths

DRAWS = 200
_BLOCK = 256


@dataclass(frozen=True)
class Rademacher:
    draws: Floats
    """(B/m)·‖Σ σᵢφ(xᵢ)‖ for each draw of signs"""
    estimate: float
    standard_error: float
    trace_bound: float
    """(B/m)·√(Σ‖φ(xᵢ)‖²)"""
    radius_bound: float
    """BR/√m"""


def rademacher(
    problem: Problem, sizes: Capacity, rng: np.random.Generator, deadline: Deadline
) -> Rademacher | None:
    """With B = ‖w‖. None if time ran out."""
    count = len(problem.points)
    signs = rng.choice([-1.0, 1.0], (DRAWS, count))
    if (squares := _squared_sums(problem, signs, deadline)) is None:
        return None
    trace = float(squared_lengths(problem).sum())
    if problem.bias:
        squares, trace = squares + signs.sum(axis=1) ** 2, trace + count
    draws = sizes.w_l2 / count * np.sqrt(np.maximum(squares, 0))
    return Rademacher(
        draws,
        float(draws.mean()),
        float(draws.std(ddof=1)) / sqrt(DRAWS),
        sizes.w_l2 / count * sqrt(trace),
        sizes.w_l2 * sizes.radius_l2 / sqrt(count),
    )


@dataclass(frozen=True)
class SignDraws:
    fits: Floats
    means: Floats
    bound: float
    signs: Indices
    centre: Floats | None
    w: Floats | None


def random_signs(
    whole: Problem, draws: int, rng: np.random.Generator, deadline: Deadline
) -> SignDraws | None:
    """With B = 1 and no bias. The last three fields are of the last draw. None if time ran out."""
    problem = whole.without_absent()
    count = len(problem.points)
    bound = sqrt(float(squared_lengths(problem).max()) / count)
    signs = np.where(rng.random((draws, count)) < 0.5, -1.0, 1.0)
    if (squares := _squared_sums(problem, signs, deadline)) is None:
        return None
    fits, centre, w = np.sqrt(np.maximum(squares, 0)) / count, None, None
    if not problem.space.is_kernel:
        centre = signs[-1] @ problem.lifted.astype(float) / count
        w = centre / (fits[-1] or 1)
    means = np.cumsum(fits) / np.arange(1, draws + 1)
    return SignDraws(fits, means, bound, whole.spread(signs[-1]).astype(np.intp), centre, w)


def _squared_sums(problem: Problem, signs: Floats, deadline: Deadline) -> Floats | None:
    """‖Σσᵢφ(xᵢ)‖² for each row of signs."""
    if kernel := problem.kernel:
        return _kernel_squares(kernel, problem.points, signs, deadline)
    squares: Floats = ((signs @ problem.lifted.astype(float)) ** 2).sum(axis=1)
    return squares


def _kernel_squares(
    space: KernelFunction, points: Floats, signs: Floats, deadline: Deadline
) -> Floats | None:
    """σᵀKσ for each row of signs, from one strip of K's upper half at a time."""
    total = np.zeros(len(signs))
    for start in range(0, len(points), _BLOCK):
        if deadline.passed:
            return None
        strip = space.gram(points[start : start + _BLOCK], points[start:])
        strip[:, _BLOCK:] *= 2
        total += (signs[:, start:] @ strip.T * signs[:, start : start + _BLOCK]).sum(axis=1)
    return total
