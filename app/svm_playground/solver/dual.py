"""The dual problem, in the signed weights βᵢ = αᵢyᵢ that every method here works with.

min ½ βᵀKβ − yᵀβ   subject to   lower ≤ β ≤ upper,   and Σβ = total with a bias
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.solver.problem import Problem


@dataclass(frozen=True)
class Dual:
    signs: Floats
    lower: Floats
    upper: Floats
    bias: bool
    total: float = 0.0

    @classmethod
    def of(cls, problem: Problem) -> "Dual":
        positive = problem.signs > 0
        lower, upper = np.where(positive, 0.0, -problem.bounds), np.where(positive, problem.bounds, 0.0)
        return cls(problem.signs, lower, upper, problem.bias)

    @property
    def bounds(self) -> Floats:
        """On each |βᵢ|. They are all finite, or all infinite."""
        return self.upper - self.lower

    def restricted(self, members: Indices, beta: Floats) -> "Dual":
        """The problem in some weights, with the others held where they are."""
        total = float(beta[members].sum() - beta.sum())
        return Dual(self.signs[members], self.lower[members], self.upper[members], self.bias, total)

    def interior(self, beta: Floats) -> Mask:
        return (beta > self.lower) & (beta < self.upper)

    def violations(self, beta: Floats, residuals: Floats) -> Floats:
        """How hard each y − f pulls its weight in a direction where it has room; negative if it doesn't."""
        return np.maximum(
            np.where(beta < self.upper, residuals, -inf), np.where(beta > self.lower, -residuals, -inf)
        )

    def best_bias(self, beta: Floats, scores: Floats) -> float:
        """The midpoint of the optimal interval of b, which also evens out any rounding."""
        if not self.bias:
            return 0.0
        wanted = self.signs - scores
        floors, ceilings = wanted[beta < self.upper], wanted[beta > self.lower]
        if not (floors.size and ceilings.size):
            return float(wanted.mean())
        return float((floors.max() + ceilings.min()) / 2)

    def balanced(self, beta: Floats) -> Floats:
        """A nearby β with the right Σβ, changing interior weights before any that sit on a bound."""
        excess = float(beta.sum()) - self.total
        if not self.bias or abs(excess) <= 1e-13 * np.abs(beta).sum():
            return beta
        direction = -np.sign(excess)
        limits = self.upper if direction > 0 else self.lower
        interior = self.interior(beta)
        movable = np.flatnonzero(beta != limits)
        room = np.minimum(np.abs(limits[movable] - beta[movable]), np.abs(beta).sum() + abs(excess))
        beta = beta.copy()
        if (interior_room := room[interior[movable]].sum()) > abs(excess):
            beta[interior] -= excess * room[interior[movable]] / interior_room
            return beta
        # Shrink support vectors before making new ones.
        order = np.lexsort((beta[movable] == 0, ~interior[movable]))
        movable, room = movable[order], room[order]
        taken = np.clip(abs(excess) - (np.cumsum(room) - room), 0, room)
        beta[movable] += direction * taken
        return np.clip(beta, self.lower, self.upper)
