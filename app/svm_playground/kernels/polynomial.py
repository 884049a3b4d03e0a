"""Feature spaces whose coordinates are polynomials in (x₁, x₂)."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb, prod

import numpy as np

from svm_playground.arrays import BigInts, Floats, Indices, LongDouble
from svm_playground.backends import Array
from svm_playground.solver.protocols import Features


def _power(base: str, exponent: int) -> str:
    return {0: "", 1: base, 2: f"{base}²"}.get(exponent, f"{base}^{exponent}")


@dataclass(frozen=True)
class Feature:
    """√squared_scale · Σ x₁^i x₂^j over the powers (i, j)."""

    powers: tuple[tuple[int, int], ...]
    squared_scale: float | LongDouble = 1.0
    label: str = ""
    """By default, its formula"""

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", self.label or self.formula)

    @property
    def formula(self) -> str:
        total = " + ".join(_power("x₁", i) + _power("x₂", j) or "1" for i, j in self.powers)
        if self.squared_scale == 1:
            return total
        return f"√{self.squared_scale:g} {total if len(self.powers) == 1 else f'({total})'}"

    @cached_property
    def scale(self) -> LongDouble:
        return LongDouble(np.sqrt(LongDouble(self.squared_scale)))


@dataclass(frozen=True)
class PolynomialSpace(Features):
    features: tuple[Feature, ...]
    is_kernel: bool = False
    is_stated_by_polynomial: bool = False

    @cached_property
    def degree(self) -> int:
        return max(i + j for feature in self.features for i, j in feature.powers)

    @property
    def text(self) -> str:
        return f"({', '.join(feature.label for feature in self.features)})"

    @property
    def layout(self) -> object:
        return len(self.features)

    @property
    def has_constant(self) -> bool:
        return any(feature.powers == ((0, 0),) for feature in self.features)

    @cached_property
    def is_affine(self) -> bool:
        return self.degree <= 1

    @property
    def roundings(self) -> int:
        return self.degree

    def nodes_for(self, span: float, share: float) -> float:
        return max(self.degree + 1, 2)

    def remedies(self, timed_out: bool) -> list[str]:
        return ["a lower degree"] if self.is_kernel else []

    def extremes(self, low: Floats, high: Floats) -> Floats:
        """Each feature sums monomials with positive coefficients, so all are largest at one corner."""
        return np.maximum(-low, high)[None]

    def well_conditioned(self) -> Features | None:
        """All the polynomials up to a degree have the same span wherever the origin is."""
        is_complete = len(self.features) == comb(self.degree + 2, 2)
        return polynomial_kernel(1.0, self.degree, 1.0) if is_complete else None

    @cached_property
    def is_shiftable(self) -> bool:
        """A shift turns each feature into itself and lower monomials, so those must be features too."""
        monomials = {(0, 0)} | {feature.powers[0] for feature in self.features if len(feature.powers) == 1}
        return all(
            {(max(i - 1, 0), j), (i, max(j - 1, 0))} - {(i, j)} <= monomials
            for feature in self.features
            for i, j in feature.powers
        )

    def lift(self, points: Floats) -> Floats:
        powers = self._powers(points, LongDouble)
        lifted = np.zeros((len(self.features), len(points)), LongDouble)
        for row, feature in zip(lifted, self.features, strict=True):
            for i, j in feature.powers:
                row += powers[i, 0] * powers[j, 1]
            if feature.squared_scale != 1:
                row *= feature.scale
        return lifted.T

    @cached_property
    def _is_identity(self) -> bool:
        return self.features == (Feature(((1, 0),)), Feature(((0, 1),)))

    def float_lift(self, points: Floats) -> Floats:
        if self._is_identity:
            return points.T.astype(float, order="C")
        (x1_powers, x2_powers, _), powers = self._monomials, self._powers(points, float)
        lifted: Floats = self._float_mixture.dot(powers[x1_powers, 0] * powers[x2_powers, 1])
        return lifted

    def exact_lift(self, numerators: BigInts, denominator: int) -> BigInts:
        powers, columns = self._powers(numerators, object), []
        for feature in self.features:
            degree = max(map(sum, feature.powers))
            terms = (powers[i, 0] * powers[j, 1] * denominator ** (degree - i - j) for i, j in feature.powers)
            columns.append(sum(terms))
        return np.array(columns, object).T

    def _powers(self, points: Array, dtype: type) -> Array:
        """(degree + 1, 2, n)"""
        powers: Array = np.ones((self.degree + 1, 2, len(points)), dtype)
        for exponent in range(1, len(powers)):
            np.multiply(powers[exponent - 1], points.T, out=powers[exponent])
        return powers

    @cached_property
    def _monomials(self) -> tuple[Indices, Indices, Floats]:
        """The monomials' powers of x₁ and of x₂, and the matrix that turns them into the features."""
        powers = sorted({power for feature in self.features for power in feature.powers})
        mixture = [[each.scale * (power in each.powers) for power in powers] for each in self.features]
        x1_powers, x2_powers = np.array(powers).T
        return x1_powers, x2_powers, np.array(mixture, LongDouble)

    @cached_property
    def _float_mixture(self) -> Floats:
        return self._monomials[2].astype(float)

    def coefficients(self, w: Floats) -> Floats:
        x1_powers, x2_powers, mixture = self._monomials
        table = np.zeros((self.degree + 1, self.degree + 1), LongDouble)
        table[x1_powers, x2_powers] = w.dot(mixture)
        return table


@lru_cache(maxsize=64)
def polynomial_kernel(gamma: float, degree: int, coef0: float) -> PolynomialSpace:
    """The features of (γ x·z + coef0)^degree, from the multinomial theorem."""
    totals = range(degree + 1) if coef0 else [degree]
    # In a browser, ** has only float64's digits.
    factors = [LongDouble(gamma)] * degree + [LongDouble(coef0)] * degree
    features = (
        Feature(
            ((total - j, j),),
            comb(degree, total) * comb(total, j) * prod(factors[degree - total : 2 * degree - total]),
        )
        for total in totals
        for j in range(total + 1)
    )
    return PolynomialSpace(tuple(features), is_kernel=True, is_stated_by_polynomial=True)
