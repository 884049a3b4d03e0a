"""One class, by a plane against the origin or the smallest ball: its problem, and how its answer is read."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from typing import Any, Literal

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.errors import InputError
from svm_playground.models.formulations import Formulation, OnePlane, SmallestBall
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution, shares_of
from svm_playground.solver.certificate import TOLERANCE, Certificate
from svm_playground.solver.classifier import Classifier, KernelClassifier
from svm_playground.solver.kernel_rows import entry_precision
from svm_playground.solver.mapped_points import LARGEST_FEATURE, MappedPoints
from svm_playground.solver.protocols import Space, as_kernel, grid_nodes

Shape = Literal["plane", "ball"]
ROLES = ("inlier", "on_boundary", "outlier")
_ROLE_NAMES = np.array(ROLES, object)
_LEAST_SCALE = 4e-9
"""Of a ball, relative to K's largest entry. It counts where the points nearly coincide."""


def outliers_problem(mapped: MappedPoints, weights: Floats | None, nu: float, shape: Shape) -> Problem:
    count = len(mapped.points)
    formulation, targets = _ball(mapped, weights) if shape == "ball" else (OnePlane(nu), None)
    return Problem(
        mapped.points,
        mapped.space,
        np.ones(count),
        1 / (nu * (count if weights is None else float(weights.sum()))),
        False,
        weights,
        unscaled=mapped.unscaled,
        formulation=formulation,
        targets=targets,
    )


def _ball(mapped: MappedPoints, weights: Floats | None) -> tuple[Formulation, Floats]:
    """Wherever the centre is, some point lies half as far from it as the farthest does from the first."""
    with np.errstate(all="ignore"):
        own = squared_norms(mapped.space, mapped.points)
        kept = np.arange(len(own)) if weights is None else weights.nonzero()[0]
        points = mapped.points.take(kept, axis=0)
        if mapped.kernel:
            to_first = mapped.kernel.gram(points[:1], points)[0]
        else:
            features = mapped.features.float_lift(points)
            to_first = features[:, 0] @ features
        farthest, largest = (own[kept] - 2 * to_first).max() + own[kept[0]], np.abs(own[kept]).max()
    if not np.abs(own).max() <= LARGEST_FEATURE**2:
        reason = "are too large for this space. Set standardize to true, or lower gamma, coef0 or the degree."
        raise InputError("points", reason, "overflow")
    return SmallestBall(float(max(farthest / 8, _LEAST_SCALE * largest)) or 1.0), own / 2


def squared_norms(space: Space, points: Any) -> Floats:
    """K(x, x)"""
    if kernel := as_kernel(space):
        return kernel.diagonal(points)
    features = space.float_lift(points)  # type: ignore[union-attr]
    norms: Floats = (features * features).sum(axis=0)
    return norms


@dataclass(frozen=True)
class _BallSpace:
    """What a picture needs to know of a space, for an f that also has the term K(x, x)."""

    plain: Space
    is_affine = False

    def nodes_for(self, span: float, share: float) -> float:
        return 2 * self.plain.nodes_for(span, share) - 1

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "plain":
            raise AttributeError(name)
        return getattr(self.plain, name)


@dataclass(frozen=True)
class BallFunction:
    """R² − ‖φ(x) − centre‖², which is 2·`inner` − K(x, x)."""

    inner: Classifier
    w = coefficients = None

    @property
    def space(self) -> Any:
        return _BallSpace(self.inner.space)

    @property
    def b(self) -> float:
        return 2 * self.inner.b

    @property
    def term_count(self) -> int:
        return self.inner.term_count + 1

    def decision(self, points: Floats) -> Floats:
        return 2 * self.inner.decision(points) - squared_norms(self.inner.space, points)

    def on_grid(self, x1: Floats, x2: Floats) -> Floats:
        own = squared_norms(self.inner.space, grid_nodes(x1, x2))
        return 2 * self.inner.on_grid(x1, x2) - own.reshape(len(x2), len(x1))


@dataclass(frozen=True)
class _Drawn:
    classifier: Classifier | BallFunction
    decision: Floats
    alphas: Floats
    margin = 1.0


@dataclass(frozen=True)
class Outliers:
    """An answer, point by point. f is 0 on the boundary, where a point is an inlier, and negative outside."""

    solution: Solution

    @property
    def is_ball(self) -> bool:
        return self.solution.problem.targets is not None

    @cached_property
    def size(self) -> float:
        """Of f, to which tolerances are relative."""
        return float((1 + self.is_ball) * self.solution.problem.dual.scale_at(self.solution.norm**2))

    @cached_property
    def certificate(self) -> Certificate:
        """For a ball: with the rounding in K(x, x), and with the objective R² + ΣCξ, twice the solver's."""
        certificate = self.solution.certificate
        if not self.is_ball:
            return certificate
        worst = certificate.worst + self._rounding / self.size
        return replace(certificate, primal=2 * certificate.primal, dual=2 * certificate.dual, worst=worst)

    @property
    def status(self) -> str:
        return "optimal" if self.certificate.holds else "inexact"

    @cached_property
    def classifier(self) -> Classifier | BallFunction:
        inner = self.solution.classifier
        if not self.is_ball:
            return inner
        if isinstance(inner, KernelClassifier) and inner.space.sharpness:
            # A radial kernel's K(x, x) is a constant, so its ball is a plane too, and as quick to draw.
            own = float(inner.space.diagonal(inner.support_vectors[:1])[0])
            return replace(inner, beta=2 * inner.beta, b=2 * inner.b - own)
        return BallFunction(inner)

    @property
    def rho(self) -> float | None:
        return None if self.is_ball else -self.solution.classifier.b

    @property
    def radius(self) -> float | None:
        if not self.is_ball:
            return None
        solution = self.solution
        b = solution.classifier.b
        return sqrt(max(float(solution.alphas @ (solution.decision - b)) + 2 * b, 0.0))

    @property
    def alphas(self) -> Floats:
        return self.solution.alphas

    coefficients = alphas

    @property
    def support_vectors(self) -> Indices:
        return self.solution.support_vectors

    @cached_property
    def values(self) -> Floats:
        """f at each training point."""
        solution, targets = self.solution, self.solution.problem.targets
        return self._on_boundary(solution.decision if targets is None else 2 * (solution.decision - targets))

    @property
    def drawn(self) -> _Drawn:
        """As a picture takes it. A ball's f has each α twice."""
        return _Drawn(self.classifier, self.values, (1 + self.is_ball) * self.alphas)

    def values_at(self, points: Floats) -> Floats:
        """The same at points that are scaled already."""
        return self._on_boundary(self.classifier.decision(points))

    @staticmethod
    def predicted(values: Floats) -> Indices:
        """+1 for an inlier, and −1 for an outlier."""
        return np.where(values < 0, -1, 1)

    @cached_property
    def is_outlier(self) -> Mask:
        """A point of weight 0 is none, wherever it lies."""
        return (self.values < 0) & (self.solution.problem.bounds > 0)

    @property
    def slacks(self) -> Floats:
        return np.where(self.is_outlier, -self.values, 0.0)

    @property
    def roles(self) -> list[str]:
        names: list[str] = _ROLE_NAMES[1 - np.sign(self.values).astype(np.intp)].tolist()
        return names

    @property
    def support_status(self) -> dict[str, Indices]:
        """The free and the bounded support vectors on the boundary, and apart from both the outliers."""
        support = self.support_vectors
        inliers = support[~self.is_outlier[support]]
        is_bounded = self.alphas[inliers] == self.solution.problem.bounds[inliers]
        return {
            "free": inliers[~is_bounded],
            "bounded": inliers[is_bounded],
            "wrong": self.is_outlier.nonzero()[0],
        }

    @property
    def nu_shares(self) -> dict[str, float]:
        return shares_of(self.solution.problem.sample_weights, self.is_outlier, self.alphas > 0)

    @cached_property
    def _rounding(self) -> float:
        """In a ball's K(x, x)."""
        problem = self.solution.problem
        if problem.targets is None or problem.space.sharpness:
            return 0.0
        precision = entry_precision(problem, problem.kernel) if problem.kernel else 4 * EPSILON
        return float(precision * np.abs(problem.targets[problem.bounds > 0]).max())

    @property
    def reach(self) -> float:
        """The answer's own error in f."""
        return min(
            self.solution.own_error * self.size + 4 * self._rounding + 16 * EPSILON * abs(self.classifier.b),
            2 * TOLERANCE * self.size,
        )

    def _on_boundary(self, values: Floats) -> Floats:
        """With 0 for whatever is within `reach` of it, so that rounding makes no outlier."""
        return np.where(np.abs(values) <= self.reach, 0.0, values)
