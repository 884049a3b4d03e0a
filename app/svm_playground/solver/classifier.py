"""A fitted decision function f(x) = w·φ(x) + b."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.protocols import Features, KernelFunction, grid_nodes


@dataclass(frozen=True)
class FeatureClassifier:
    space: Features
    w: Floats
    b: float
    term_count = 1

    @cached_property
    def coefficients(self) -> Floats | None:
        """If f is a polynomial: a table whose entry (i, j) multiplies x₁^i x₂^j."""
        if (table := self.space.coefficients(self.w)) is None:
            return None
        table[0, 0] += self.b
        return table.astype(float)

    def decision(self, points: Floats) -> Floats:
        """f at (n, width) points."""
        return (self.space.lift(points) @ self.w + self.b).astype(float)

    def on_grid(self, x1: Floats, x2: Floats) -> Floats:
        """f as (len(x2), len(x1))."""
        if (table := self.coefficients) is None:
            flat: Floats = self.w.astype(float) @ self.space.float_lift(grid_nodes(x1, x2)) + self.b
            return flat.reshape(len(x2), len(x1))
        powers = np.arange(len(table), dtype=float)[:, None]
        field: Floats = (x2**powers).T.dot(table.T).dot(x1**powers)
        return field


@dataclass(frozen=True)
class KernelClassifier:
    space: KernelFunction
    support_vectors: Floats
    """(k, width)"""
    beta: Floats
    """(k,): the dual coefficients αᵢyᵢ"""
    b: float
    w = coefficients = None

    @property
    def term_count(self) -> int:
        return len(self.beta)

    @property
    def squared_norm(self) -> float:
        """‖w‖²"""
        return max(
            float(self.beta @ self.space.combine(self.support_vectors, self.beta, self.support_vectors)), 0.0
        )

    def decision(self, points: Floats) -> Floats:
        values = self.space.combine(self.support_vectors, self.beta, points) + self.b
        if (is_far := self._has_underflowed(values, 1e-20)).any():
            values[is_far] = self.space.combine_far(self.support_vectors, self.beta, points[is_far])
        return values

    def on_grid(self, x1: Floats, x2: Floats) -> Floats:
        field = self.space.combine_on_grid(self.support_vectors, self.beta, x1, x2)
        if self.b:
            field += self.b
            return field
        if (is_far := self._has_underflowed(field, 1e-125)).any():
            field[is_far] = self.space.combine_far_on_grid(self.support_vectors, self.beta, x1, x2, is_far)
        return field

    def _has_underflowed(self, values: Floats, cutoff: float) -> Mask:
        """Where f is within the kernel's cut-off of 0. Only with b = 0 does that decide the class."""
        return np.abs(values) < (0 if self.b else cutoff * float(np.abs(self.beta).sum()))


Classifier = FeatureClassifier | KernelClassifier


def expansion(mapped: MappedPoints, indices: Indices, beta: Floats) -> Classifier:
    """Σ βᵢK(xᵢ, x) over these points."""
    if kernel := mapped.kernel:
        return KernelClassifier(kernel, mapped.points[indices], beta, 0.0)
    return FeatureClassifier(mapped.features, beta @ mapped.lifted[indices], 0.0)


def classifier_of(mapped: MappedPoints, beta: Floats, b: float, w: Floats | None) -> Classifier:
    """`beta` has an entry for every point. A kernel has no `w`."""
    if kernel := mapped.kernel:
        support = beta.nonzero()[0]
        return KernelClassifier(kernel, mapped.points.take(support, axis=0), beta[support], b)
    assert w is not None
    return FeatureClassifier(mapped.features, w, b)
