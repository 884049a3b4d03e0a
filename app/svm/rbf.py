"""Radial kernels: the Gaussian exp(−γ‖x − z‖²), and any other with a `Profile`."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

import numpy as np

from app.backends.spatial import nearest, squared_distances
from app.svm.arrays import Floats
from app.svm.protocols import NEGLIGIBLE_EXPONENT, KernelFunction

# Without a bias, the sign of even a tiny f decides the colour of a region.
_LOWEST_GRID_EXPONENT = -300.0
_NEAREST = 8


@dataclass(frozen=True)
class Profile:
    """K = exp(−decay(γ‖x − z‖²)). `decay` must rise from 0, and make K strictly positive definite."""

    decay: Callable[[Floats], Floats]
    inverse: Callable[[float], float]


GAUSSIAN = Profile(lambda squared: squared, lambda decay: decay)


@dataclass(frozen=True)
class RbfSpace(KernelFunction):
    gamma: float
    profile: Profile = GAUSSIAN
    has_full_rank = True

    def gram(self, left: Floats, right: Floats) -> Floats:
        return self._decay(squared_distances(left, right))

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points), points.dtype)

    @property
    def sharpness(self) -> float:
        return sqrt(self.gamma)

    def remedies(self, timed_out: bool) -> list[str]:
        return ["a smaller gamma" if timed_out else "a larger gamma"]

    def reach(self, exponent: float = NEGLIGIBLE_EXPONENT) -> float:
        return sqrt(self.profile.inverse(-exponent) / self.gamma)

    def combine_far(self, centres: Floats, weights: Floats, at: Floats) -> Floats:
        """The nearest centres give the sign."""
        distances, indices = nearest(centres, at, min(len(centres), _NEAREST))
        exponents = -self.profile.decay(self.gamma * np.square(distances))
        relative = (weights[indices] * np.exp(exponents - exponents[:, :1])).sum(axis=1)
        far: Floats = relative * np.exp(np.maximum(exponents[:, 0], _LOWEST_GRID_EXPONENT))
        return far

    def combine_on_grid(self, centres: Floats, weights: Floats, x1: Floats, x2: Floats) -> Floats:
        if self.profile is not GAUSSIAN:
            return super().combine_on_grid(centres, weights, x1, x2)
        # The Gaussian alone is an x₁ part times an x₂ part.
        across = self._decay((centres[:, :1] - x1) ** 2, _LOWEST_GRID_EXPONENT)
        up = self._decay((centres[:, 1:] - x2) ** 2, _LOWEST_GRID_EXPONENT)
        up *= weights[:, None]
        return up.T @ across

    def _decay(self, squares: Floats, lowest: float = NEGLIGIBLE_EXPONENT) -> Floats:
        if self.profile is GAUSSIAN:
            exponents = np.multiply(squares, -self.gamma, out=squares)
        else:
            exponents = -self.profile.decay(self.gamma * squares)
        if exponents.min(initial=0) < lowest:
            np.maximum(exponents, lowest, out=exponents)  # Much smaller values make exp and BLAS crawl.
        np.exp(exponents, out=exponents)
        return exponents
