"""Feature spaces whose coordinates are polynomials in (x₁, x₂)."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb

import numpy as np

from app.svm.arrays import Floats, Wide


@dataclass(frozen=True)
class Feature:
    """√weight · Σ x₁^i x₂^j over the powers (i, j)."""

    powers: tuple[tuple[int, int], ...]
    weight: float | Wide = 1.0
    label: str = ""

    @cached_property
    def scale(self) -> Wide:
        return Wide(np.sqrt(Wide(self.weight)))


@dataclass(frozen=True)
class PolynomialSpace:
    """An explicit feature map.

    A kernel's caller knows only K, so with `is_kernel` the answer is stated through α and not w.
    """

    features: tuple[Feature, ...]
    is_kernel: bool = False

    @cached_property
    def degree(self) -> int:
        return max(i + j for feature in self.features for i, j in feature.powers)

    @property
    def has_constant(self) -> bool:
        """Whether one feature does the work of a bias."""
        return any(feature.powers == ((0, 0),) for feature in self.features)

    def lift(self, points: Floats) -> Floats:
        """φ of each point in extended precision: (n, 2) to (n, d)."""
        powers = np.ones((self.degree + 1, 2, len(points)), Wide)
        for exponent in range(1, len(powers)):
            np.multiply(powers[exponent - 1], points.T, out=powers[exponent])
        lifted = np.zeros((len(self.features), len(points)), Wide)
        for row, feature in zip(lifted, self.features, strict=True):
            for i, j in feature.powers:
                row += powers[i, 0] * powers[j, 1]
            if feature.weight != 1:
                row *= feature.scale
        return lifted.T

    def coefficients(self, w: Floats) -> Floats:
        """w·φ(x) as a table whose entry (i, j) multiplies x₁^i x₂^j."""
        table = np.zeros((self.degree + 1, self.degree + 1), Wide)
        for component, feature in zip(w, self.features, strict=True):
            for power in feature.powers:
                table[power] += component * feature.scale
        return table


@lru_cache(maxsize=64)
def polynomial_kernel(gamma: float, degree: int, coef0: float) -> PolynomialSpace:
    """The features of (γ x·z + coef0)^degree, from the multinomial theorem."""
    totals = range(degree + 1) if coef0 else [degree]
    features = (
        Feature(
            ((total - j, j),),
            comb(degree, total) * comb(total, j) * Wide(gamma) ** total * Wide(coef0) ** (degree - total),
        )
        for total in totals
        for j in range(total + 1)
    )
    return PolynomialSpace(tuple(features), is_kernel=True)
