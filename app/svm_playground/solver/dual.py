"""The one problem that the solver knows. Each formulation in `models/formulations.py` is an instance.

    min ½ βᵀ(K + diag(ridge))β − targetsᵀβ   subject to   lower ≤ β ≤ upper,   and Σβ = total with a bias

β holds the dual coefficients, and f(x) = Σ βᵢK(xᵢ, x) + b. Each interval [lower, upper] has 0 at one end.
The ν forms add a second equality, Σ|β| = mass, whose multiplier gives their C or their ε.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from svm_playground.arrays import (
    EPSILON,
    Floats,
    Indices,
    Mask,
    PerProblem,
    as_column,
    greatest,
    larger,
    padded,
)

_TIE = 1e-11
"""How far from its bound rounding can leave a coefficient, relative to the largest free one."""
_BALANCED = 1e-13
"""For the error in Σβ, relative to Σ|β|."""
PRICING = 1e-10
"""The violation, relative to `Dual.scale`, below which a point is left alone."""
_FOR_A_TUBE = 1e-2
"""Of that, since C times a violation can outweigh the objective of a curve that meets its points."""
_LIKELY_SIZE, _LEAST_SIZE = 1e-2, 1e-3
"""Where f has no size of its own: a guess, as a share of the most that it can be, and a share of that."""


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
    scale: PerProblem = 1.0
    """The size of f, to which tolerances for residuals are relative"""
    mass: PerProblem | None = None
    """Σ|β|, if that is fixed too"""
    is_relative: bool = False
    """Whether the targets are all 0. Then only the answer tells the size of f, and `scale` is a guess."""
    is_paired: bool = False
    """Whether variables 2i and 2i + 1 are the two sides of one point, so that only their sum counts"""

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

    @property
    def has_margin(self) -> bool:
        """Whether the answer states 1/‖w‖, or is measured by ‖w‖, so that rounding must not hide it."""
        return self.is_relative or not (self.is_paired or self.total)

    @property
    def pricing(self) -> PerProblem:
        """The violation below which a point is left alone."""
        share = _LEAST_SIZE if self.is_relative else _FOR_A_TUBE if self.is_paired else 1.0
        return self.scale * (PRICING * share)

    def __getitem__(self, index: int | Indices | Mask | slice | None) -> "Dual":
        """Indexes every array: some variables of one problem, or some problems of a batch."""
        ridge, scale, mass = (
            each[index] if isinstance(each, np.ndarray) else each
            for each in (self.ridge, self.scale, self.mass)
        )
        arrays = self.targets[index], self.sides[index], self.bounds[index]
        return Dual(*arrays, self.bias, self.total, ridge, scale, mass, self.is_relative, self.is_paired)

    @classmethod
    def stacked(cls, batches: "Sequence[Dual]") -> "Dual":
        """Of one formulation. Shorter problems are padded."""
        first = batches[0]
        if len(batches) == 1:
            return first
        sizes = [len(each.sides) for each in batches]
        masses: list[Any] = [each.mass for each in batches]
        targets, sides = (padded([getattr(each, name) for each in batches]) for name in ("targets", "sides"))
        return replace(
            first,
            targets=targets,
            sides=sides,
            bounds=padded([each.bounds for each in batches], is_zero=True),
            ridge=None if first.ridge is None else padded([each.ridge for each in batches]),
            scale=np.repeat([each.scale for each in batches], sizes),
            mass=None if first.mass is None else np.hstack(masses),
        )

    def restricted(self, members: Indices, beta: Floats) -> "Dual":
        """The problem in some coefficients, with the others held where they are."""
        held = np.delete(beta, members)
        mass = None if self.mass is None else self.mass - float(np.abs(held).sum())
        return replace(self[members], total=self.total - float(held.sum()), mass=mass, is_paired=False)

    def sized(self, largest: PerProblem) -> "Dual":
        """With a first guess at the size of f where it has none, from K's largest entry."""
        if not self.is_relative:
            return self
        most = larger(largest, 1e-200) * (self.total if self.mass is None else self.mass)
        return replace(self, scale=_LIKELY_SIZE * most)

    def scale_at(self, squared_norm: PerProblem) -> PerProblem:
        """The size of f in an answer with this ‖w‖²."""
        if not self.is_relative:
            return self.scale
        return larger(squared_norm / (self.total if self.mass is None else self.mass), 1e-300)

    @cached_property
    def equalities(self) -> Floats:
        """(k, n), with k from 0 to 2: the rows E of Eβ = `totals`. Each variable is in one, with ±1."""
        sides = self.sides[..., None, :]
        if self.mass is None:
            return np.ones((*sides.shape[:-2], int(self.bias), sides.shape[-1]))
        return np.concatenate([np.maximum(sides, 0), np.minimum(sides, 0)], axis=-2) if self.bias else sides

    @cached_property
    def totals(self) -> Floats:
        if self.mass is None:
            return np.array([self.total] * self.bias)
        return (
            np.array([self.mass + self.total, self.mass - self.total]).T / 2
            if self.bias
            else np.array([self.mass]).T
        )

    def excess(self, beta: Floats) -> Floats:
        """Eβ − `totals`"""
        excess: Floats = np.matvec(self.equalities, beta) - self.totals
        return excess

    def intercepts(self, multipliers: Floats) -> Any:
        """What the equalities' multipliers add to each point's f. With only a bias, that is b."""
        if self.mass is None:
            return multipliers if self.bias else 0.0
        return np.vecmat(multipliers, self.equalities)

    def overlap(self, members: Indices) -> Any:
        """EᵀE among these variables. Adding it to K changes only the multipliers, and makes K regular."""
        if self.mass is None:
            return float(self.bias)
        own = self.equalities[:, members]
        return own.T @ own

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
        return _middle(self.residuals(beta, scores), beta < self.upper, beta > self.lower)

    def best_multipliers(self, beta: Floats, scores: Floats) -> Floats:
        """The same for each of the `equalities`."""
        if self.mass is None:
            return self.best_bias(beta, scores)[..., None][..., : self.bias]
        alphas, is_in = (beta * self.sides)[..., None, :], self.equalities != 0
        slopes = (self.residuals(beta, scores) * self.sides)[..., None, :]
        return _middle(slopes, is_in & (alphas < self.bounds[..., None, :]), is_in & (alphas > 0))

    def netted(self, beta: Floats) -> Floats:
        """The same f, with at most one variable of each pair in use."""
        if not self.is_paired:
            return beta
        net = (beta[..., ::2] + beta[..., 1::2]).repeat(2, axis=-1)
        return np.clip(net, self.lower, self.upper)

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
        """A nearby β with the right sums. Free coefficients change before any that sit on a bound."""
        if self.mass is not None:
            alphas = np.abs(beta)
            for row, total in zip(self.equalities != 0, self.totals.tolist(), strict=True):
                own = Dual(self.targets[row], np.ones(row.sum()), self.bounds[row], total=total)
                alphas[row] = own.balanced(alphas[row])
            return alphas * self.sides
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


def _middle(slopes: Floats, may_rise: Mask, may_fall: Mask) -> Floats:
    floor = np.where(may_rise, slopes, -inf).max(axis=-1)
    ceiling = np.where(may_fall, slopes, inf).min(axis=-1)
    middle = (np.where(floor > -inf, floor, ceiling) + np.where(ceiling < inf, ceiling, floor)) / 2
    return np.asarray(middle, float)
