"""A quadratic program in the form that both interior-point methods take (see `quadratic.py`)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_playground.backends import Array

MAX_ITERATIONS = 60


@dataclass(frozen=True)
class Accuracy:
    gap: float
    feasibility: float


@dataclass(frozen=True)
class BoxProgram:
    """min ½ xᵀPx + linear·x, subject to sides∘x ≤ limits in each row, and to Σx = total if given."""

    times: Callable[[Array], Array]
    """x ↦ Px"""
    solver: Callable[[Array], Callable[[Array], Array]]
    """Given d, a solver for P + diag(d). An ArithmeticError from it ends the search at the last iterate."""
    linear: Array
    sides: Array
    """Each entry is 1 or −1"""
    limits: Array
    total: float | None

    def newton(self, weights: Array) -> Callable[[Array, float, Array], tuple[Array, float, Array]]:
        """A KKT solver. It gives the steps in x, the total's multiplier, and the limits' / `weights`."""
        rows, solver = self.sides * weights, self.solver((weights**2).sum(axis=0))
        along_ones = solver(np.ones(len(self.linear)))

        def solve(rhs_x: Array, rhs_total: float, rhs_limits: Array) -> tuple[Array, float, Array]:
            scaled = rhs_limits * weights
            step = solver(rhs_x + (rows * scaled).sum(axis=0))
            shift = 0.0 if self.total is None else float((step.sum() - rhs_total) / along_ones.sum())
            step -= shift * along_ones
            return step, shift, rows * step - scaled

        return solve
