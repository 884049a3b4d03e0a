"""The one problem that the solver knows. Each formulation in `models/formulations.py` is an instance.

    min ½ βᵀ(K + diag(ridge))β − targetsᵀβ   subject to   lower ≤ β ≤ upper,   and Σβ = total with a bias

β holds the dual coefficients, and f(x) = Σ βᵢK(xᵢ, x) + b. Each interval [lower, upper] has 0 at one end.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask, PerProblem, as_column, greatest, larger

_TIE = 1e-11
"""How far from its bound rounding can leave a coefficient, relative to the largest free one."""
_BALANCED = 1e-13
"""For the error in Σβ, relative to Σ|β|."""


@dataclass(frozen=True)
class Dual:
    """Its arrays are (n,), or (problems, n) for a batch, in which a variable with the bound 0 is padding."""

    targets: Floats
    sides: Floats
    """+1 where β lies in [0, bound], and −1 where it lies in [−bound, 0]"""
    bounds: Floats
    """Those above 0 are all finite, or all infinite"""
    bias: bool = True
    total: float = 0.0
    ridge: Floats | None = None
    scale: float = 1.0
    """The size of f, to which tolerances for residuals are relative"""

    @cached_property
    def lower(self) -> Floats:
        return np.where(self.sides > 0, 0.0, -self.bounds)

    @cached_property
    def upper(self) -> Floats:
        return np.where(self.sides > 0, self.bounds, 0.0)

    @property
    def is_bounded(self) -> bool:
        return bool(greatest(self.bounds.ravel()) < inf)

    @property
    def is_shift_invariant(self) -> bool:
        """Whether moving all the features by one vector leaves β as it is."""
        return self.bias and not self.total

    def __getitem__(self, index: int | Indices | Mask | slice | None) -> "Dual":
        """Indexes every array: some variables of one problem, or some problems of a batch."""
        ridge = None if self.ridge is None else self.ridge[index]
        arrays = self.targets[index], self.sides[index], self.bounds[index]
        return Dual(*arrays, self.bias, self.total, ridge, self.scale)

    def restricted(self, members: Indices, beta: Floats) -> "Dual":
        """The problem in some coefficients, with the others held where they are."""
        return replace(self[members], total=self.total + float(beta[members].sum() - beta.sum()))

    def residuals(self, beta: Floats, scores: Floats) -> Floats:
        """The objective's downhill slope, where `scores` is Kβ. It equals b at every free coefficient."""
        residuals = self.targets - scores
        return residuals if self.ridge is None else residuals - self.ridge * beta

    def is_free(self, beta: Floats) -> Mask:
        return (beta > self.lower) & (beta < self.upper)

    def violations(self, beta: Floats, residuals: Floats) -> Floats:
        """The KKT violations: how hard each residual pulls its β in a direction where it has room."""
        return np.maximum(
            np.where(beta < self.upper, residuals, -inf), np.where(beta > self.lower, -residuals, -inf)
        )

    def best_bias(self, beta: Floats, scores: Floats) -> Floats:
        """The midpoint of the optimal interval of b, or its finite end. That also evens out any rounding."""
        if not self.bias:
            return np.zeros(beta.shape[:-1])
        residuals = self.residuals(beta, scores)
        floor = np.where(beta < self.upper, residuals, -inf).max(axis=-1)
        ceiling = np.where(beta > self.lower, residuals, inf).min(axis=-1)
        middle = (np.where(floor > -inf, floor, ceiling) + np.where(ceiling < inf, ceiling, floor)) / 2
        return np.asarray(middle, float)

    def snapped(self, beta: Floats, reach: PerProblem = 0.0) -> Floats:
        """Puts each β that rounding left beside a bound on it, or it would pin b to one end of its interval.

        The result is `beta` itself if there is none. `reach` is a further distance that counts as rounding.
        """
        sizes, is_free = np.abs(beta), self.is_free(beta)
        reach = larger(larger(_TIE * greatest(sizes * is_free), 4 * EPSILON * sizes.sum(axis=-1)), reach)
        nearest = np.where(2 * sizes < self.bounds, 0.0, self.bounds * self.sides)
        is_beside = is_free & (np.abs(beta - nearest) <= as_column(reach))
        return np.where(is_beside, nearest, beta) if is_beside.any() else beta

    def balanced(self, beta: Floats) -> Floats:
        """A nearby β with the right Σβ. Free coefficients change before any that sit on a bound."""
        excess = float(beta.sum()) - self.total
        if not self.bias or abs(excess) <= _BALANCED * np.abs(beta).sum():
            return beta
        direction = -np.sign(excess)
        limits = self.upper if direction > 0 else self.lower
        is_free = self.is_free(beta)
        movable = np.flatnonzero(beta != limits)
        room = np.minimum(np.abs(limits[movable] - beta[movable]), np.abs(beta).sum() + abs(excess))
        beta = beta.copy()
        if (free_room := room[is_free[movable]].sum()) > abs(excess):
            beta[is_free] -= excess * room[is_free[movable]] / free_room
            return beta
        # Shrink support vectors before making new ones.
        order = np.lexsort((beta[movable] == 0, ~is_free[movable]))
        movable, room = movable[order], room[order]
        taken = np.clip(abs(excess) - (np.cumsum(room) - room), 0, room)
        beta[movable] += direction * taken
        return np.clip(beta, self.lower, self.upper)
