"""The problem to solve.

    min ½‖w‖² + Σ Cᵢξᵢ   subject to   yᵢ (w·φ(xᵢ) + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0

Cᵢ is also the bound on point i's αᵢ. A hard margin has no ξ, which is Cᵢ = ∞. Without a bias, b = 0.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isinf
from typing import cast

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, Floats, Indices, LongDouble, Mask
from svm_playground.errors import InputError
from svm_playground.solver.protocols import Features, KernelFunction, Space, as_kernel
from svm_playground.solver.scaling import Scaling
from svm_playground.solver.semidefinite import Anchored

# Squares and sums of features this large still fit in float64.
LARGEST_FEATURE = 1e100


@dataclass(frozen=True)
class Origin:
    """The caller's own numbers. Scaling rounds them, and a verdict must hold without that rounding."""

    points: Floats
    scaling: Scaling
    sample: Floats
    """The points whose mean the scaling takes away"""


@dataclass(frozen=True)
class Problem:
    points: Floats
    """(n, 2)"""
    signs: Floats
    """(n,), each +1 or −1; with a bias, both are present"""
    space: Space
    cost: float = 1.0
    """C, or infinity for a hard margin"""
    bias: bool = True
    weights: Floats | None = None
    """(n,): Cᵢ / C; None for all 1. A point of weight 0 is absent, even from a hard margin."""
    origin: Origin | None = None
    """None if `points` are the caller's own"""

    @property
    def is_hard(self) -> bool:
        return isinf(self.cost)

    @cached_property
    def bounds(self) -> Floats:
        """Cᵢ"""
        if self.weights is None:
            return np.full(len(self.signs), self.cost, float)
        return np.where(self.weights > 0, self.cost, 0.0) * self.weights

    @property
    def shares(self) -> Floats:
        """`weights`, written out"""
        return np.ones(len(self.signs)) if self.weights is None else self.weights

    @cached_property
    def is_present(self) -> Mask | None:
        """None if all the points are."""
        return None if self.weights is None or self.weights.all() else self.weights > 0

    def without_absent(self) -> "Problem":
        return self if self.is_present is None else self.among(self.is_present)

    def spread(self, values: Floats) -> Floats:
        """From one value for each point that is present to one for every point, with 0 for the absent."""
        if self.is_present is None:
            return values
        spread = np.zeros(len(self.signs))
        spread[self.is_present] = values
        return spread

    @property
    def kernel(self) -> KernelFunction | None:
        """None if the space has `features` instead."""
        return as_kernel(self.space)

    @property
    def definite_kernel(self) -> KernelFunction:
        """Of a convex problem: one that has the same α, and features."""
        assert self.kernel
        return (
            Anchored(self.kernel, self.points[:1])
            if self.bias and not self.kernel.is_definite
            else self.kernel
        )

    @property
    def features(self) -> Features:
        assert not self.kernel
        return cast(Features, self.space)

    @property
    def given_points(self) -> Floats:
        return self.origin.points if self.origin else self.points

    @cached_property
    def long_double_points(self) -> Floats:
        points = self.given_points.astype(LongDouble)
        return self.origin.scaling.apply(points) if self.origin else points

    @property
    def scaling_error(self) -> float:
        """How far the rounding in scaling may have moved two of `points` apart."""
        return 3 * EPSILON * float(np.abs(self.points).max()) if self.origin else 0.0

    @property
    def lift_precision(self) -> float:
        """A bound on the rounding in an entry of `lifted`, relative to its size."""
        return (1 + self.space.roundings * (3 if self.origin else 1)) * LONG_DOUBLE_EPSILON / 2

    @cached_property
    def lifted(self) -> Floats:
        """φ of the points, (n, d), in extended precision."""
        lifted = self.features.lift(self.long_double_points)
        if not np.abs(lifted.astype(float)).max() <= LARGEST_FEATURE:
            remedy = "Set standardize to true, or lower gamma, coef0 or the degree."
            reason = f"their features exceed {LARGEST_FEATURE:g} in this space. {remedy}"
            raise InputError("points", reason, "overflow")
        return lifted

    @cached_property
    def centred(self) -> Floats:
        """`lifted`, moved to its mean where the bias makes that the same problem."""
        return self.lifted - self.lifted.mean(axis=0) if self.bias else self.lifted

    def well_conditioned(self) -> "Problem":
        """Features that keep more digits. They have the same separators and witnesses, but another SVM."""
        if self.kernel:
            return self
        points, space = self.given_points, self.features.well_conditioned()
        if not (space or (self.bias and self.features.is_shiftable and not self.origin)):
            return self
        scaling = Scaling.fit(points) if space else Scaling.shift(points.mean(axis=0))
        origin = Origin(points, scaling, points)
        return replace(self, points=scaling.apply(points), space=space or self.space, origin=origin)

    def among(self, kept: Mask | Indices) -> "Problem":
        weights = None if self.weights is None else self.weights[kept]
        origin = self.origin and replace(self.origin, points=self.origin.points[kept])
        return replace(self, points=self.points[kept], signs=self.signs[kept], weights=weights, origin=origin)
