"""A fitted decision function f(x) = w·φ(x) + b."""

from dataclasses import dataclass

import numpy as np

from app.svm.arrays import Floats
from app.svm.polynomial import PolynomialSpace
from app.svm.rbf import RbfSpace


@dataclass(frozen=True)
class PolynomialClassifier:
    space: PolynomialSpace
    w: Floats
    b: float

    @property
    def coefficients(self) -> Floats:
        """f as a table whose entry (i, j) multiplies x₁^i x₂^j."""
        table = self.space.coefficients(self.w)
        table[0, 0] += self.b
        return table.astype(float)

    def decision(self, points: Floats) -> Floats:
        """f at (n, 2) points."""
        return (self.space.lift(points) @ self.w + self.b).astype(float)

    def on_grid(self, x1: Floats, x2: Floats) -> Floats:
        """f as (len(x2), len(x1))."""
        table = self.coefficients
        across, up = (np.vander(axis, len(table), increasing=True) for axis in (x1, x2))
        field: Floats = up @ table.T @ across.T
        return field


@dataclass(frozen=True)
class RbfClassifier:
    space: RbfSpace
    centres: Floats
    """(k, 2): the support vectors"""
    weights: Floats
    """(k,): αᵢyᵢ"""
    b: float

    def decision(self, points: Floats) -> Floats:
        return self.space.combine(self.centres, self.weights, points) + self.b

    def on_grid(self, x1: Floats, x2: Floats) -> Floats:
        return self.space.combine_on_grid(self.centres, self.weights, x1, x2) + self.b


Classifier = PolynomialClassifier | RbfClassifier
