"""A quadratic program as an interior-point method sees it (see `quadratic.py`)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_playground.backends import Array

MOST_ITERATIONS = 60


@dataclass(frozen=True)
class Accuracy:
    gap: float
    feasibility: float


@dataclass(frozen=True)
class BoxProgram:
    """min ½ xᵀPx + linear·x, subject to sides∘x ≤ limits in each row, and to Σx = total if given."""

    times: Callable[[Array], Array]
    """By P"""
    solver: Callable[[Array], Callable[[Array], Array]]
    """For P plus a diagonal. An ArithmeticError from it ends the search at the last iterate."""
    linear: Array
    sides: Array
    """Each entry is 1 or −1"""
    limits: Array
    total: float | None

    def newton(self, weights: Array) -> Callable[[Array, float, Array], tuple[Array, float, Array]]:
        """For the steps in x, in the total's multiplier, and in the limits' multipliers / `weights`."""
        rows, solver = self.sides * weights, self.solver((weights**2).sum(axis=0))
        along_ones = solver(np.ones(len(self.linear)))

        def solve(of_x: Array, of_total: float, of_limits: Array) -> tuple[Array, float, Array]:
            scaled = of_limits * weights
            step = solver(of_x + (rows * scaled).sum(axis=0))
            shift = 0.0 if self.total is None else float((step.sum() - of_total) / along_ones.sum())
            step -= shift * along_ones
            return step, shift, rows * step - scaled

        return solve
