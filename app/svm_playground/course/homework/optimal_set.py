"""Every optimal answer to a problem. w is unique, but b may fill an interval, and α a polytope."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.backends.programs import non_negative_fit
from svm_playground.errors import InputError
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Solution

SOLVER_TOLERANCE = 2e-6
"""What the solver's own answer may be off by, in units of y·f, or relative to the largest α."""
MOST_TIED = 200
_RANK_TOLERANCE = 1e-11


@dataclass(frozen=True)
class OptimalSet:
    solution: Solution
    """Certified optimal"""
    gram: Callable[[Indices], Floats]
    """Gives the kernel matrix of the points at the given indices"""

    def position(self, index: int) -> Floats:
        """Of a point, as the student sees it."""
        return np.asarray(self.solution.problem.given_points[index])

    @cached_property
    def margins(self) -> Floats:
        """y·f"""
        return self.solution.problem.signs * self.solution.decision

    @cached_property
    def is_present(self) -> Mask:
        return self.solution.problem.bounds > 0

    @cached_property
    def is_tight(self) -> Mask:
        return (np.abs(self.margins - 1) <= SOLVER_TOLERANCE) & self.is_present

    @cached_property
    def b_range(self) -> tuple[float, float]:
        """α > 0 needs y·f ≤ 1, and α below its limit needs y·f ≥ 1."""
        problem, alphas, b = self.solution.problem, self.solution.alphas, self.solution.classifier.b
        if not problem.bias:
            return 0.0, 0.0
        on_margin_at = b + self._wanted - self.solution.decision
        can_rise, can_fall, is_positive = alphas < problem.bounds, alphas > 0, problem.signs > 0
        low = on_margin_at[np.where(is_positive, can_rise, can_fall)].max(initial=-np.inf)
        high = on_margin_at[np.where(is_positive, can_fall, can_rise)].min(initial=np.inf)
        return min(float(low), b), max(float(high), b)

    @property
    def _wanted(self) -> Floats:
        """The f at which each constraint is tight."""
        return self.solution.problem.signs

    @property
    def _largest_alpha(self) -> float:
        """No optimal α is larger, since all have the same sum."""
        return float(2 * self.solution.alphas.sum())

    def margins_at(self, b: float) -> Floats:
        return self.margins + self.solution.problem.signs * (b - self.solution.classifier.b)

    def has_alphas_between(self, lows: Floats, highs: Floats) -> bool:
        """Whether some optimal α lies in this box."""
        alphas, bounds = self.solution.alphas, self.solution.problem.bounds
        noise = SOLVER_TOLERANCE * alphas.max()
        lows, highs = np.maximum(lows, 0) - noise, np.minimum(highs, bounds) + noise
        is_inside = (lows <= alphas) & (alphas <= highs)
        if is_inside.all() or not is_inside[~self.is_tight].all() or (lows > highs).any():
            return bool(is_inside.all())
        # A change of α keeps w and Σαᵢyᵢ if it is orthogonal to these rows.
        # The unknowns are each α's distances from its two ends, neither of which may be negative.
        tight, rows = self.is_tight, self._fixed_directions
        start = alphas[tight] - lows[tight]
        room = np.minimum(highs, self._largest_alpha + noise)[tight] - lows[tight]
        system = np.block([[rows, np.zeros_like(rows)], [np.eye(len(start))] * 2])
        target = np.concatenate([rows @ start, room]) / (alphas.max() or np.abs(room).max() or 1.0)
        found = non_negative_fit(system, target)
        return found is not None and bool(np.abs(system @ found - target).max() <= SOLVER_TOLERANCE)

    @cached_property
    def _fixed_directions(self) -> Floats:
        tight, problem = np.flatnonzero(self.is_tight), self.solution.problem
        if len(tight) > MOST_TIED:
            reason = f"has more than {MOST_TIED} on the margin, which is too many to judge α. Send fewer."
            raise InputError("points", reason, "over_limit")
        gram = self.gram(tight).astype(float)
        if problem.bias:
            centred = gram - gram.mean(axis=0)
            centred -= centred.mean(axis=1, keepdims=True)
            gram = centred + (np.abs(centred).max() or 1.0)
        values, vectors = np.linalg.eigh(gram)
        rows: Floats = vectors[:, values > _RANK_TOLERANCE * values[-1]].T * problem.signs[tight]
        return rows


@dataclass(frozen=True)
class OptimalTubes(OptimalSet):
    """The same for a regression, whose solution has two constraints for each point: α's, and then α*'s."""

    regression: Regression

    @property
    def epsilon(self) -> float:
        return self.regression.epsilon

    @property
    def noise(self) -> float:
        """In units of y."""
        return SOLVER_TOLERANCE * self.regression.targets.spread

    def position(self, index: int) -> Floats:
        targets = self.regression.targets
        return np.append(super().position(2 * index), targets.centred[index] + targets.offset)

    def errors_at(self, b: float) -> Floats:
        """y − f, for a b in `b_range`."""
        shift = b - self.solution.classifier.b
        return self.regression.targets.centred - self.solution.decision[::2] - shift

    def has_coefficients_between(self, lows: Floats, highs: Floats) -> bool:
        """Whether some optimal β = α − α* lies in this box."""
        least, most = np.column_stack([lows, -highs]).ravel(), np.column_stack([highs, -lows]).ravel()
        return self.has_alphas_between(least, np.maximum(most, 0))

    @cached_property
    def is_tight(self) -> Mask:
        return (np.abs(self._wanted - self.solution.decision) <= self.noise) & self.is_present

    @property
    def _wanted(self) -> Floats:
        return self.regression.targets.centred.repeat(2) - self.epsilon * self.solution.problem.signs

    @property
    def _largest_alpha(self) -> float:
        return np.inf
