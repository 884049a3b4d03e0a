"""The bounds. Each is an error on the sample, plus a complexity term and a confidence term."""

from dataclasses import dataclass, field
from math import ceil, floor, log, log2, sqrt

import numpy as np

from svm_playground.models.solution import Solution
from svm_playground.solver.certificate import TOLERANCE
from svm_playground.theory.generalization.capacity import Capacity
from svm_playground.theory.losses import ramp
from svm_playground.theory.testing import training_error


@dataclass(frozen=True)
class Bound:
    empirical: float
    complexity: float
    confidence: float
    level: float
    """k in a margin bound, h in a VC bound"""
    value: float = field(default=0.0, init=False)
    vacuous: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        value = float(self.empirical + self.complexity + self.confidence)
        vars(self).update(value=value, vacuous=value >= 1)


@dataclass(frozen=True)
class AtTheta:
    theta: float
    margin_error: float
    ramp_loss: float
    l2: Bound
    l1: Bound | None


def margin_bounds(solution: Solution, sizes: Capacity, theta: float, delta: float) -> AtTheta:
    margins = solution.problem.signs * solution.decision
    # A support vector has y·f = 1 only up to rounding, which must not decide whether it counts at θ = 1.
    error, count = float(np.mean(margins <= theta + TOLERANCE)), len(margins)
    l2, l1 = margin_bound(error, sizes.w_l2 * sizes.radius_l2 / theta, count, delta), None
    if sizes.w_l1 is not None and sizes.radius_max is not None and sizes.dimension:
        factor = sqrt(2 * log(2 * sizes.dimension))
        l1 = margin_bound(error, sizes.w_l1 * sizes.radius_max / theta, count, delta, factor)
    return AtTheta(theta, error, float(ramp(margins, theta).mean()), l2, l1)


def margin_bound(margin_error: float, ratio: float, count: int, delta: float, factor: float = 1.0) -> Bound:
    """It holds for all w and θ at once: level k covers `ratio` = R‖w‖/θ up to 2^k, and gets δ/(k(k+1))."""
    level = ceil(log2(min(max(ratio, 2), 1e300)))
    confidence = sqrt(log(level * (level + 1) / delta) / (2 * count))
    return Bound(margin_error, factor * 2.0 ** (level + 1) / sqrt(count), confidence, level)


def vc_bound(error: float, dimension: float | None, count: int, delta: float) -> Bound | None:
    """Vapnik's form, which has δ under the same root. It needs more points than the VC dimension."""
    if dimension is None or count <= dimension:
        return None
    spread = dimension * (log(2 * count / dimension) + 1) - log(delta / 4)
    return Bound(error, sqrt(spread / count), 0.0, dimension)


def margin_dimension(solution: Solution, sizes: Capacity) -> float | None:
    """R²A², with f scaled so that its least size on the points is 1. None if a point is on the boundary."""
    nearest = float(np.abs(solution.decision).min())
    return min(sizes.radius_l2 * sizes.w_l2 / nearest, 1e150) ** 2 if nearest > TOLERANCE else None


@dataclass(frozen=True)
class Bounds:
    """All that follows from one solution without solving again."""

    capacity: Capacity
    training_error: float
    by_theta: list[AtTheta]
    vc: Bound | None
    margin_dimension: float | None
    margin_vc: Bound | None
    support_share: float


def all_bounds(solution: Solution, sizes: Capacity, thetas: list[float], delta: float) -> Bounds:
    error, count, squared = training_error(solution), len(solution.alphas), margin_dimension(solution, sizes)
    return Bounds(
        sizes,
        error,
        [margin_bounds(solution, sizes, theta, delta) for theta in thetas],
        vc_bound(error, sizes.vc_dimension, count, delta),
        squared,
        vc_bound(error, squared and max(float(floor(squared + TOLERANCE)), 1), count, delta),
        len(solution.support_vectors) / count,
    )
