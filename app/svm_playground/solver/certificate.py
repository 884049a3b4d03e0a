"""The proof that an answer is optimal, from its final numbers alone.

Any feasible α bounds the optimum from below, so a small gap between the primal and the dual value
proves both right, whatever method found them.
"""

from dataclasses import dataclass
from math import inf, isfinite

import numpy as np

from svm_playground.arrays import EPSILON, Floats, greatest
from svm_playground.solver.problem import Problem

TOLERANCE = 1e-6
"""For the duality gap relative to the primal value, and for the KKT violation in units of y·f."""
BALANCE_TOLERANCE = 1e-10
"""For Σ αᵢyᵢ, relative to Σ αᵢ."""
NORM_TOLERANCE = 1e-5
"""For the rounding in ‖w‖², relative to ‖w‖²."""
FLAT_TOLERANCE = 5e-5
"""An f that varies by less over the points counts as constant if ‖w‖ is lost in rounding."""


@dataclass(frozen=True)
class Evaluation:
    """w·φ at the training points and ‖w‖², each with an allowance for its own rounding."""

    scores: Floats
    score_rounding: Floats | float
    magnitudes: Floats | float
    """The sum of the absolute terms of each score, or a bound on it"""
    squared_norm: float
    dual_squared_norm: float
    """‖Σ αᵢyᵢφ(xᵢ)‖², which differs from `squared_norm` when w is stated apart from α"""
    norm_rounding: float
    w: Floats | None = None
    dual_rounding: float = 0.0
    """In `dual_squared_norm`, beyond `norm_rounding`"""

    @property
    def is_flat(self) -> bool:
        """Whether w is 0, as far as arithmetic can tell."""
        return not self.norm_is_resolved and float(np.ptp(self.scores)) <= FLAT_TOLERANCE

    @property
    def norm_is_resolved(self) -> bool:
        return self.norm_rounding < NORM_TOLERANCE * self.squared_norm


@dataclass(frozen=True)
class Certificate:
    primal: float
    dual: float
    gap: float
    kkt: float
    worst: float
    """The larger of gap and kkt if all rounding fell against us; infinite for an infeasible α."""
    least_margin: float = -inf
    """The lowest that any y·f can be, with its rounding"""

    @property
    def holds(self) -> bool:
        return self.worst <= TOLERANCE

    @property
    def shortcoming(self) -> float:
        """Orders answers, lowest first. One far-off point should not rank a fair answer below α = 0."""
        if self.holds:
            return -1.0
        return self.gap + min(self.kkt, 1.0) if isfinite(self.worst) else inf


def certify(problem: Problem, alphas: Floats, b: float, evaluation: Evaluation) -> Certificate:
    shortfall = (1 - problem.signs * (evaluation.scores + b)).astype(float, copy=False)
    rounding, bounds, total = evaluation.score_rounding, problem.bounds, float(alphas.sum())
    most, least = shortfall + rounding, shortfall - rounding

    def primal_at(shortfalls: Floats) -> float:
        penalty = 0.0 if problem.is_hard else float(bounds.dot(np.maximum(shortfalls, 0.0)))
        return evaluation.squared_norm / 2 + penalty

    primal, dual = primal_at(shortfall), total - evaluation.dual_squared_norm / 2
    # The gap must also hold for someone who writes off slack that float64 cannot tell from rounding.
    written_off = np.minimum(4 * EPSILON * (evaluation.magnitudes + abs(b)), TOLERANCE)
    lowest, highest = primal_at(least - written_off), primal_at(most)
    gap = abs(primal - dual) / primal if primal > 0 else 1.0
    doubt = evaluation.norm_rounding + evaluation.dual_rounding / 2
    widest_gap = (max(highest - dual, dual - lowest) + doubt) / lowest if lowest > 0 else 1.0

    # α > 0 needs y·f ≤ 1, and α below its bound needs y·f ≥ 1.
    room = bounds - alphas
    violations = np.maximum(np.where(alphas > 0, -shortfall, -inf), np.where(room > 0, shortfall, -inf))
    worst = max(widest_gap, greatest(violations + rounding))
    if not (evaluation.norm_is_resolved or evaluation.is_flat):
        worst = max(worst, NORM_TOLERANCE)

    is_balanced = not problem.bias or abs(float(alphas.dot(problem.signs))) <= BALANCE_TOLERANCE * total
    is_feasible = is_balanced and alphas[alphas.argmin()] >= 0 and room[room.argmin()] >= 0
    kkt = max(greatest(violations), 0.0)
    is_finite = isfinite(primal + dual + gap + widest_gap + kkt)
    return Certificate(
        primal, dual, gap, kkt, worst if is_feasible and is_finite else inf, 1 - greatest(most)
    )
