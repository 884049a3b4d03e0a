"""Regression: its problem, and how its answer is read."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.models.formulations import EDGES, Tube
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution, shares_of
from svm_playground.solver.certificate import TOLERANCE, Certificate
from svm_playground.solver.classifier import Classifier
from svm_playground.solver.mapped_points import MappedPoints

ROLES = ("inside_tube", "on_tube", "outside_tube")
_ROLE_NAMES = np.array(ROLES, object)
_LEAST_SCALE = 1e-150


@dataclass(frozen=True)
class Targets:
    """The caller's y are mean + scale · (offset + `centred`)."""

    centred: Floats
    spread: float
    """The size of f, to which tolerances are relative"""
    offset: float = 0.0
    """What b takes up. Without it, targets far from 0 would lose their digits in the solver."""
    mean: float = 0.0
    scale: float = 1.0

    @classmethod
    def of(cls, y: Floats, is_present: Mask | slice, *, bias: bool, standardize: bool) -> "Targets":
        mean, scale = 0.0, 1.0
        if standardize:
            mean, scale = (float(y.mean()), float(y.std()) or 1.0) if np.ptp(y) else (float(y[0]), 1.0)
            y = (y - mean) / scale
        low, high = float(y[is_present].min()), float(y[is_present].max())
        offset = (low + high) / 2 if bias else 0.0
        spread = high - low or abs(high + mean / scale) or 1.0
        return cls(y - offset, max(spread, _LEAST_SCALE), offset, mean, scale)

    @property
    def rounding(self) -> float:
        """Of b, and of values that are far from 0, relative to the size of f."""
        return EPSILON * abs(self.offset + self.mean / self.scale) / self.spread


def regression_problem(
    mapped: MappedPoints,
    targets: Targets,
    weights: Floats | None,
    *,
    cost: float,
    bias: bool,
    epsilon: float,
    nu: float | None,
) -> Problem:
    owners = np.arange(len(mapped.points)).repeat(2)
    sides = np.empty((len(mapped.points), 2))
    sides[:] = EDGES
    return Problem(
        mapped.points.repeat(2, axis=0),
        mapped.space,
        sides.ravel(),
        cost,
        bias,
        None if weights is None else weights.repeat(2),
        unscaled=mapped.unscaled and mapped.unscaled.among(owners),
        formulation=Tube(targets.spread, epsilon) if nu is None else Tube(targets.spread, nu=nu),
        targets=targets.centred.repeat(2),
    )


@dataclass(frozen=True)
class Regression:
    """An answer, point by point. With a standardized target, the function, β and ε are in its units."""

    solution: Solution
    """With two variables for each point"""
    targets: Targets

    @cached_property
    def certificate(self) -> Certificate:
        certificate = self.solution.certificate
        return replace(certificate, worst=certificate.worst + self.targets.rounding)

    @property
    def status(self) -> str:
        return "optimal" if self.certificate.holds else "inexact"

    @cached_property
    def classifier(self) -> Classifier:
        return replace(self.solution.classifier, b=self.solution.classifier.b + self.targets.offset)

    @property
    def epsilon(self) -> float:
        formulation = self.solution.problem.formulation
        assert isinstance(formulation, Tube)
        return formulation.epsilon

    @property
    def tube(self) -> float:
        """ε in the caller's units."""
        return self.epsilon * self.targets.scale

    @cached_property
    def coefficients(self) -> Floats:
        """α − α*"""
        return self.solution.alphas[::2] - self.solution.alphas[1::2]

    @property
    def support_vectors(self) -> Indices:
        return self.coefficients.nonzero()[0]

    @property
    def values(self) -> Floats:
        """f at each training point, in the caller's units."""
        return self.unscaled(self.solution.decision[::2] + self.targets.offset)

    def values_at(self, points: Floats) -> Floats:
        """The same at points that are scaled already."""
        return self.unscaled(self.classifier.decision(points))

    def unscaled(self, values: Floats) -> Floats:
        return self.targets.mean + self.targets.scale * values

    @staticmethod
    def predicted(values: Floats) -> Floats:
        return values

    @property
    def slacks(self) -> Floats:
        """In the caller's units."""
        slacks = np.maximum(np.abs(self._residuals) - self.epsilon, 0.0)
        if self.certificate.holds:
            slacks[~self._is_bounded] = 0  # At the optimum, any other slack is rounding.
        return np.where(self._weights > 0, slacks * self.targets.scale, 0.0)

    @property
    def roles(self) -> list[str]:
        names: list[str] = _ROLE_NAMES[self._role_indices].tolist()
        return names

    @property
    def support_status(self) -> dict[str, Indices]:
        support = self.support_vectors
        is_bounded = self._is_bounded[support]
        return {"free": support[~is_bounded], "bounded": support[is_bounded]}

    @property
    def nu_shares(self) -> dict[str, float]:
        return shares_of(self._weights, self._role_indices == len(ROLES) - 1, self.coefficients != 0)

    @property
    def scores(self) -> tuple[float, float | None]:
        """RMSE and R² on the training points."""
        is_present = self.solution.problem.is_present
        kept = slice(None) if is_present is None else is_present[::2]
        rmse, r2 = regression_scores(self.targets.centred[kept], self.solution.decision[::2][kept])
        return rmse * self.targets.scale, r2

    @cached_property
    def _residuals(self) -> Floats:
        return self.targets.centred - self.solution.decision[::2]

    @property
    def _weights(self) -> Floats:
        return self.solution.problem.sample_weights[::2]

    @cached_property
    def _is_bounded(self) -> Mask:
        return np.abs(self.coefficients) >= self.solution.problem.bounds[::2]

    @cached_property
    def _role_indices(self) -> Indices:
        # One gross outlier makes the spread huge, so the tolerance itself would put every point on the edge.
        error = min(self.solution.own_error + self.targets.rounding, TOLERANCE)
        beyond, reach = np.abs(self._residuals) - self.epsilon, error * self.targets.spread
        return (beyond >= -reach).astype(np.intp) + (beyond > reach)


def regression_scores(targets: Floats, values: Floats) -> tuple[float, float | None]:
    """RMSE and R², with each point counted once. Targets that are all equal have no R²."""
    errors, deviations = targets - values, targets - targets.sum() / len(targets)
    size = float(np.abs(errors).max()) or 1.0
    rmse = size * (float((errors / size).dot(errors / size)) / len(errors)) ** 0.5
    deviation = (float(deviations.dot(deviations)) / len(errors)) ** 0.5 if np.ptp(targets) else 0.0
    return rmse, 1 - min(rmse / deviation, 1e150) ** 2 if deviation else None
