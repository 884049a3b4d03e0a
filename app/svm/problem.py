"""The problem to solve.

    min ½‖w‖² + C Σ ξᵢ   subject to   yᵢ (w·φ(xᵢ) + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0

A hard margin has no ξ, which is C = ∞. Without a bias, b = 0.
"""

from dataclasses import dataclass
from functools import cached_property
from math import isinf

import numpy as np

from app.svm.arrays import Floats
from app.svm.errors import InputError
from app.svm.polynomial import PolynomialSpace
from app.svm.spaces import Space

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

    @property
    def is_hard(self) -> bool:
        return isinf(self.cost)

    @cached_property
    def lifted(self) -> Floats:
        """φ of the points, (n, d), in extended precision. Only for an explicit space."""
        assert isinstance(self.space, PolynomialSpace)
        lifted = self.space.lift(self.points)
        if not np.abs(lifted.astype(float)).max() <= LARGEST_FEATURE:
            raise InputError(
                "points",
                f"their features exceed {LARGEST_FEATURE:g} in this space. "
                "Set standardize to true, or lower gamma, coef0 or the degree.",
            )
        return lifted

    @cached_property
    def centred(self) -> Floats:
        """`lifted`, moved to its mean where the bias makes that the same problem."""
        return self.lifted - self.lifted.mean(axis=0) if self.bias else self.lifted
