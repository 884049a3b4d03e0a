"""The polynomial kernel's own features, for any number of columns."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np

from svm_playground.arrays import BigInts, Floats, Indices, LongDouble
from svm_playground.backends import Array
from svm_playground.solver.protocols import Features


def monomial_count(width: int, degree: int, coef0: float) -> int:
    return comb(width + bool(coef0) + degree - 1, degree)


@dataclass(frozen=True)
class Monomials(Features):
    """Of (γ x·z + coef0)^degree. Two columns use `polynomial_kernel`, which gives f multiplied out."""

    gamma: float
    degree: int
    coef0: float
    width: int
    is_kernel = True

    @property
    def layout(self) -> object:
        return len(self._factors)

    @property
    def roundings(self) -> int:
        return self.degree

    @property
    def has_constant(self) -> bool:
        return bool(self.coef0)

    @property
    def is_shiftable(self) -> bool:
        return bool(self.coef0) or self.degree == 1

    def nodes_for(self, span: float, share: float) -> float:
        return max(self.degree + 1, 2)

    def remedies(self, timed_out: bool) -> list[str]:
        return ["a lower degree"]

    def extremes(self, low: Floats, high: Floats) -> Floats:
        return np.maximum(-low, high)[None]

    def well_conditioned(self) -> Features | None:
        return Monomials(1.0, self.degree, 1.0, self.width) if self.coef0 else None

    def lift(self, points: Floats) -> Floats:
        lifted: Floats = self._products(points.astype(LongDouble), 1).T * self._scales
        return lifted

    def float_lift(self, points: Floats) -> Floats:
        lifted: Floats = self._products(points.astype(float), 1) * self._scales.astype(float)[:, None]
        return lifted

    def exact_lift(self, numerators: BigInts, denominator: int) -> BigInts:
        return self._products(numerators, denominator).T

    def _products(self, points: Array, one: int) -> Array:
        """(features, n)"""
        columns = np.vstack([points.T, np.full((1, len(points)), one, points.dtype)])
        products: Array = columns[self._factors[:, 0]]
        for factor in self._factors.T[1:]:
            products *= columns[factor]
        return products

    @cached_property
    def _factors(self) -> Indices:
        """(features, degree): the columns that each multiplies, where `width` stands for the constant."""
        return np.array([*combinations_with_replacement(range(self.width + bool(self.coef0)), self.degree)])

    @cached_property
    def _scales(self) -> Floats:
        """From the multinomial theorem."""
        orders = [
            factorial(self.degree) // prod(map(factorial, Counter(factors).values()))
            for factors in self._factors.tolist()
        ]
        weights = np.array([self.gamma] * self.width + [self.coef0], LongDouble)
        scales: Floats = np.sqrt(np.array(orders, LongDouble) * weights[self._factors].prod(axis=1))
        return scales
