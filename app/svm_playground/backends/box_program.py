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
    """min ½ xᵀPx + linear·x, subject to sides∘x ≤ limits in each row, and to equalities·x = totals."""

    times: Callable[[Array], Array]
    """x ↦ Px"""
    solver: Callable[[Array], Callable[[Array], Array]]
    """Given d, a solver for P + diag(d). An ArithmeticError from it ends the search at the last iterate."""
    linear: Array
    sides: Array
    """Each entry is 1 or −1"""
    limits: Array
    equalities: Array
    """Up to two rows"""
    totals: Array

    def newton(self, weights: Array) -> Callable[[Array, Array, Array], tuple[Array, Array, Array]]:
        """A KKT solver. It gives the steps in x, the equalities' multipliers, and the limits' / `weights`."""
        rows, solver = self.sides * weights, self.solver((weights**2).sum(axis=0))
        along = np.array([solver(row.copy()) for row in self.equalities]).reshape(self.equalities.shape)
        inverse = multiplier_inverse(along @ self.equalities.T)

        def solve(rhs_x: Array, rhs_totals: Array, rhs_limits: Array) -> tuple[Array, Array, Array]:
            scaled = rhs_limits * weights
            step = solver(rhs_x + (rows * scaled).sum(axis=0))
            shift = inverse @ (self.equalities @ step - rhs_totals)
            step -= shift @ along
            return step, shift, rows * step - scaled

        return solve


def multiplier_inverse(system: Array) -> Array:
    """Of the small system for up to two equalities. One that has no variable in it gets the multiplier 0."""
    if len(system) == 1 and (only := system.item()):
        return np.array([[1 / only]])
    if len(system) == 2:
        (first, both), (_, second) = system.tolist()
        if determinant := first * second - both * both:
            return np.array(np.divide([[second, -both], [-both, first]], determinant))
    return np.diag([each and 1 / each for each in system.diagonal().tolist()])
