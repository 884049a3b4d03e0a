"""The polynomial kernel (γ x·z + coef0)^degree, where it has too many monomials to write out."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.kernels.monomials import Monomials, monomial_count
from svm_playground.solver.protocols import PRODUCT_SECONDS, Features, KernelFunction


@dataclass(frozen=True)
class DotPower(KernelFunction):
    gamma: float
    degree: int
    coef0: float
    width: int

    def gram(self, left: Floats, right: Floats) -> Floats:
        return self._raised(left.astype(right.dtype, copy=False) @ right.T)

    def diagonal(self, points: Floats) -> Floats:
        return self._raised(np.vecdot(points, points))

    def size_shares(self, points: Floats) -> Floats:
        """By Cauchy-Schwarz. One outlier's K(x, x) can be millions of times the usual entry."""
        diagonal = self.diagonal(points)
        shares: Floats = np.sqrt(diagonal / (diagonal.max() or 1.0))
        return shares

    def precision(self, epsilon: float) -> float:
        return self.degree * (3 + sqrt(self.width)) * epsilon

    def seconds_per_feature(self) -> float:
        return PRODUCT_SECONDS

    def written_out(self, most: int) -> Features | None:
        is_short = monomial_count(self.width, self.degree, self.coef0) <= most
        return Monomials(self.gamma, self.degree, self.coef0, self.width) if is_short else None

    def nodes_for(self, span: float, share: float) -> float:
        return max(self.degree + 1, 2)

    def remedies(self, timed_out: bool) -> list[str]:
        return ["a lower degree"]

    def beside_plane(self, centres: Floats, origin: Floats, axes: Floats) -> tuple[Floats, Floats, Floats]:
        """c·(origin + t·axes) is the inner product of (c·axes, c·origin) and (t, 1)."""
        return centres @ np.vstack([axes, origin]).T, np.array([0.0, 0.0, 1.0]), np.eye(2, 3)

    def _raised(self, dots: Floats) -> Floats:
        dots *= self.gamma
        dots += self.coef0
        power = dots.copy() if self.degree > 2 else dots
        for _ in range(self.degree - 1):  # Several times as quick as **.
            power *= dots
        return power
