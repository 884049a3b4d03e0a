"""The problem to solve.

    min ½‖w‖² + Σ Cᵢξᵢ   subject to   yᵢ (w·φ(xᵢ) + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0

Cᵢ is also the bound on point i's αᵢ. A hard margin has no ξ, which is Cᵢ = ∞. Without a bias, b = 0.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isinf
from typing import cast

import numpy as np

from app.svm.arrays import Floats, Mask
from app.svm.errors import InputError
from app.svm.protocols import Features, KernelFunction, Space, as_kernel

# Squares and sums of features this large still fit in float64.
LARGEST_FEATURE = 1e100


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
    """(n,): Cᵢ / C, each above 0; None for all 1"""

    @property
    def is_hard(self) -> bool:
        return isinf(self.cost)

    @cached_property
    def bounds(self) -> Floats:
        """Cᵢ"""
        return (
            np.full(len(self.signs), self.cost, float) if self.weights is None else self.cost * self.weights
        )

    @property
    def kernel(self) -> KernelFunction | None:
        """None if the space has `features` instead."""
        return as_kernel(self.space)

    @property
    def features(self) -> Features:
        assert not self.kernel
        return cast(Features, self.space)

    @cached_property
    def lifted(self) -> Floats:
        """φ of the points, (n, d), in extended precision."""
        lifted = self.features.lift(self.points)
        if not np.abs(lifted.astype(float)).max() <= LARGEST_FEATURE:
            remedy = "Set standardize to true, or lower gamma, coef0 or the degree."
            reason = f"their features exceed {LARGEST_FEATURE:g} in this space. {remedy}"
            raise InputError("points", reason, "overflow")
        return lifted

    @cached_property
    def centred(self) -> Floats:
        """`lifted`, moved to its mean where the bias makes that the same problem."""
        return self.lifted - self.lifted.mean(axis=0) if self.bias else self.lifted

    def among(self, kept: Mask) -> "Problem":
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, points=self.points[kept], signs=self.signs[kept], weights=weights)
