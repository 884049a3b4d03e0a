"""The proof that an answer is optimal, from its final numbers alone.

Any feasible β bounds the optimum from below, so a small gap between the primal and the dual value proves
both right, whatever method found them. With r = targets − f, the primal is

    ½‖w‖² + total·b + Σ loss(rᵢ),   where loss(r) = max (βr − ½·ridge·β²) over β's interval.

Everything here also takes a batch, with the problems along a leading axis.
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, PerProblem, as_column, greatest, larger
from svm_playground.solver.dual import Dual
from svm_playground.solver.mass import mass_error

TOLERANCE = 1e-6
"""For the duality gap relative to the primal value, and for the KKT violation relative to `Dual.scale`."""
BALANCE_TOLERANCE = 1e-10
"""For the error in Σβ, relative to Σ|β|."""
NORM_TOLERANCE = 1e-5
"""For the rounding error in ‖w‖², relative to ‖w‖²."""
FLAT_TOLERANCE = 5e-5
"""An f that varies by less over the points counts as constant if ‖w‖ is lost in rounding."""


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
        return self.norm_rounding < np.float64(NORM_TOLERANCE) * self.squared_norm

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
    """A dual with a mass must be `settled` first."""
    sides, bounds, ridge = dual.sides, dual.bounds, dual.ridge
    alphas, intercept, rounding = beta * sides, as_column(b), evaluation.score_rounding
    slacks = (sides * (dual.targets - (evaluation.scores + intercept))).astype(float, copy=False)
    most, scale = slacks + rounding, dual.scale_at(evaluation.squared_norm)

    # The gap must also hold for someone who writes off slack that float64 cannot tell from rounding.
    written_off = -larger(
        -4 * EPSILON * (evaluation.magnitudes + abs(intercept)), -TOLERANCE * as_column(scale)
    )
    if dual.is_paired:
        # Every support vector of a curve with no noise can have that little, and it is then all the loss.
        written_off = 0.0
    losses = _loss(dual, np.array([slacks - (rounding + written_off), slacks, most]))
    lowest, primal, highest = losses + (evaluation.squared_norm / 2 + dual.total * b)
    value = np.vecdot(beta, dual.targets) - evaluation.dual_squared_norm / 2
    if ridge is not None:
        value -= np.vecdot(ridge, beta**2) / 2
        slacks = slacks - ridge * alphas
    norm_error = evaluation.norm_rounding + evaluation.dual_rounding / 2
    size, least_size = abs(primal), larger(lowest, -highest)
    if dual.total or dual.mass is not None:
        floor = _least_size(dual, size)
        size, least_size = larger(size, floor), larger(least_size, floor)
    gap = _relative(abs(primal - value), size)
    widest_gap = _relative(larger(highest - value, value - lowest) + norm_error, least_size)

    # α > 0 needs a slack of at least 0, and α below its bound needs one of at most 0.
    room = bounds - alphas
    violations = np.maximum(np.where(alphas > 0, -slacks, -inf), np.where(room > 0, slacks, -inf))
    kkt = larger(greatest(violations), 0.0) / scale
    worst = larger(widest_gap, greatest(violations + rounding) / scale)
    is_resolved = evaluation.norm_is_resolved
    if not (is_resolved if beta.ndim == 1 else is_resolved.all()) and dual.has_margin:
        may_be_flat = dual.mass is None and not dual.is_relative
        worst = larger(worst, NORM_TOLERANCE * ~(is_resolved | (evaluation.is_flat & may_be_flat)))
    if dual.mass is not None:
        worst = larger(worst, mass_error(dual, beta))

    is_sound = (greatest(-np.minimum(alphas, room)) <= 0) & (abs(primal + value + worst) < inf)
    if dual.bias:
        imbalance = abs(np.vecdot(alphas, sides) - dual.total)
        is_sound &= imbalance <= BALANCE_TOLERANCE * np.vecdot(beta, sides)
    largest_slack = greatest(np.where(bounds, most, -inf))
    if beta.ndim > 1:
        return Certificate(primal, value, gap, kkt, np.where(is_sound, worst, inf), largest_slack)
    return Certificate(*map(float, (primal, value, gap, kkt, worst if is_sound else inf, largest_slack)))


def _least_size(dual: Dual, primal: PerProblem) -> PerProblem:
    """What the gap is compared with where the optimum may be 0 although β is not."""
    if dual.is_paired and dual.mass is not None:
        # A tube that ν has widened until it holds every point: a share of its own cost.
        return TOLERANCE * dual.mass * (dual.targets[..., 1] - dual.targets[..., 0]) / 2
    # A ball round one position: the size of f.
    return (not dual.is_relative) * dual.total * dual.scale * (primal < TOLERANCE * dual.scale)


def _loss(dual: Dual, slacks: Floats) -> Floats:
    """With no bound and no ridge, slack is no loss but a violation, which the KKT conditions catch."""
    slacks = np.maximum(slacks, 0.0, out=slacks)
    if dual.ridge is not None:
        best = np.minimum(slacks / dual.ridge, dual.bounds)
        loss: Floats = np.vecdot(best, slacks - dual.ridge * best / 2)
        return loss
    return np.vecdot(dual.bounds, slacks) if dual.is_bounded else np.zeros(slacks.shape[:-1])


def _relative(error: PerProblem, size: PerProblem) -> PerProblem:
    """At most 1, and 0 where both are, as when a tube holds every point."""
    return error / larger(larger(size, error), 1e-300)
