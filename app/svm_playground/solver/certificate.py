"""The proof that an answer is optimal, from its final numbers alone.

Any feasible β bounds the optimum from below, so a small gap between the primal and the dual value proves
both right, whatever method found them. With r = targets − f, the primal is

    ½‖w‖² + total·b + Σ loss(rᵢ),   where loss(r) = max (βr − ½·ridge·β²) over β's interval.

Everything here also takes a batch, with the problems along a leading axis.
"""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.solver.dual import Dual

TOLERANCE = 1e-6
"""For the duality gap relative to the primal value, and for the KKT violation relative to `Dual.scale`."""
BALANCE_TOLERANCE = 1e-10
"""For the error in Σβ, relative to Σ|β|."""
NORM_TOLERANCE = 1e-5
"""For the rounding error in ‖w‖², relative to ‖w‖²."""
FLAT_TOLERANCE = 5e-5
"""An f that varies by less over the points counts as constant if ‖w‖ is lost in rounding."""

PerProblem = Any
"""A number, or for a batch an array with one for each problem"""


@dataclass(frozen=True)
class Evaluation:
    """w·φ at the training points and ‖w‖², each with an allowance for its own rounding error."""

    scores: Floats
    score_rounding: Floats | float
    """It broadcasts against `scores`, as does `magnitudes`"""
    magnitudes: Floats | float
    """The sum of the absolute terms of each score, or a bound on it"""
    squared_norm: PerProblem
    dual_squared_norm: PerProblem
    """‖Σ βᵢφ(xᵢ)‖², which differs from `squared_norm` when w is stated apart from β"""
    norm_rounding: PerProblem
    w: Floats | None = None
    dual_rounding: float = 0.0
    """In `dual_squared_norm`, beyond `norm_rounding`"""

    @property
    def norm_is_resolved(self) -> PerProblem:
        return np.less(self.norm_rounding, NORM_TOLERANCE * self.squared_norm)

    @property
    def is_flat(self) -> PerProblem:
        """Whether w is 0, as far as arithmetic can tell."""
        return ~self.norm_is_resolved & (np.ptp(self.scores, axis=-1) <= FLAT_TOLERANCE)


@dataclass(frozen=True)
class Certificate:
    primal: PerProblem
    dual: PerProblem
    gap: PerProblem
    kkt: PerProblem
    worst: PerProblem
    """The larger of gap and kkt if all rounding fell against us; infinite for an infeasible β"""
    largest_slack: PerProblem
    """A bound on each point's slack, with its rounding. For a classifier, every y·f is at least 1 − this."""

    @property
    def holds(self) -> PerProblem:
        return self.worst <= TOLERANCE


def certify(dual: Dual, beta: Floats, b: PerProblem, evaluation: Evaluation) -> Certificate:
    sides, bounds, ridge = dual.sides, dual.bounds, dual.ridge
    alphas, intercept, rounding = beta * sides, np.asarray(b)[..., None], evaluation.score_rounding
    slacks = (sides * (dual.targets - evaluation.scores - intercept)).astype(float, copy=False)

    # The gap must also hold for someone who writes off slack that float64 cannot tell from rounding.
    written_off = np.minimum(4 * EPSILON * (evaluation.magnitudes + abs(intercept)), TOLERANCE * dual.scale)
    cases = np.array([slacks - (rounding + written_off), slacks, slacks + rounding])
    largest_slack = cases[2].max(axis=-1, where=bounds > 0, initial=-inf)
    lowest, primal, highest = _loss(dual, cases) + (evaluation.squared_norm / 2 + dual.total * b)
    value = np.vecdot(beta, dual.targets) - evaluation.dual_squared_norm / 2
    if ridge is not None:
        value -= np.vecdot(ridge, beta**2) / 2
        slacks = slacks - ridge * alphas
    doubt = evaluation.norm_rounding + evaluation.dual_rounding / 2
    gap = _relative(abs(primal - value), abs(primal))
    widest_gap = _relative(np.maximum(highest - value, value - lowest) + doubt, np.maximum(lowest, -highest))

    # α > 0 needs a slack of at least 0, and α below its bound needs one of at most 0.
    room = bounds - alphas
    violations = np.maximum(np.where(alphas > 0, -slacks, -inf), np.where(room > 0, slacks, -inf))
    kkt = violations.max(axis=-1, initial=0.0) / dual.scale
    worst = np.maximum(widest_gap, (violations + rounding).max(axis=-1) / dual.scale)
    if not (is_resolved := evaluation.norm_is_resolved).all():
        worst = np.where(is_resolved | evaluation.is_flat, worst, np.maximum(worst, NORM_TOLERANCE))

    is_sound = (np.minimum(alphas, room).min(axis=-1) >= 0) & np.isfinite(primal + value + worst)
    if dual.bias:
        is_sound &= abs(beta.sum(axis=-1) - dual.total) <= BALANCE_TOLERANCE * alphas.sum(axis=-1)
    numbers = np.array([primal, value, gap, kkt, np.where(is_sound, worst, inf), largest_slack], float)
    return Certificate(*(numbers if beta.ndim > 1 else numbers.tolist()))


def _loss(dual: Dual, slacks: Floats) -> Floats:
    """With no bound and no ridge, slack is no loss but a violation, which the KKT conditions catch."""
    slacks = np.maximum(slacks, 0.0)
    if dual.ridge is not None:
        best = np.minimum(slacks / dual.ridge, dual.bounds)
        loss: Floats = np.vecdot(best, slacks - dual.ridge * best / 2)
        return loss
    return np.vecdot(dual.bounds, slacks) if dual.is_bounded else np.zeros(slacks.shape[:-1])


def _relative(error: Floats, size: Floats) -> Floats:
    """At most 1, and 0 where both are, as when a tube holds every point."""
    relative: Floats = error / np.maximum(np.maximum(size, error), 1e-300)
    return relative
