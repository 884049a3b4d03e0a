"""Radial kernels: the Gaussian exp(−γ‖x − z‖²), and any other with a `Profile`."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import ClassVar

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from app.svm.arrays import Floats, Indices

WIDE_SLOWDOWN = 15
"""How many times longer a kernel entry takes in extended precision."""
_ENTRY_SECONDS = 15e-9
_BLOCK_SECONDS = 40e-6

# e^-50 is far below any rounding here, and much smaller values make exp and BLAS crawl.
_LOWEST_EXPONENT = -50.0
# Without a bias, the sign of even a tiny f decides the colour of a region.
_LOWEST_GRID_EXPONENT = -300.0
_NEAREST = 8
_BLOCK_ENTRIES = 1 << 16


@dataclass(frozen=True)
class Profile:
    """K = exp(−decay(γ‖x − z‖²)). `decay` must rise from 0, and make K strictly positive definite."""

    decay: Callable[[Floats], Floats]
    inverse: Callable[[float], float]


GAUSSIAN = Profile(lambda squared: squared, lambda decay: decay)


@dataclass(frozen=True)
class RbfSpace:
    gamma: float
    profile: Profile = GAUSSIAN
    is_kernel: ClassVar[bool] = True

    def gram(self, left: Floats, right: Floats) -> Floats:
        """K between (m, 2) and (n, 2) points, as (m, n) in the precision of `right`.

        Distances come from differences, which keeps them accurate far from the origin.
        """
        if right.dtype == np.float64:
            return self._decay(cdist(left, right, "sqeuclidean"))
        return self._decay((left[:, :1] - right[:, 0]) ** 2 + (left[:, 1:] - right[:, 1]) ** 2)

    def combine(self, centres: Floats, weights: Floats, at: Floats) -> Floats:
        """Σ weightᵢ K(centreᵢ, x) for each x of `at`.

        With both sorted along an axis, each block of centres visits only the points within its reach.
        """
        axis = longer_axis(at)
        by_axis, order = np.argsort(centres[:, axis]), np.argsort(at[:, axis])
        centres, weights, at = centres[by_axis], weights[by_axis], at[order]
        firsts, ends = self.windows(at[:, axis], centres[:, axis])
        total = np.zeros(len(at), at.dtype)
        step = max(1, _BLOCK_ENTRIES // max(1, len(at)))
        for start in range(0, len(centres), step):
            block = slice(start, start + step)
            near = slice(firsts[start], ends[block][-1])
            total[near] += weights[block] @ self.gram(centres[block], at[near])
        return total[np.argsort(order)]

    def combine_far(self, centres: Floats, weights: Floats, at: Floats) -> Floats:
        """The same so far from every centre that K underflows. The nearest centres still give its sign."""
        distances, nearest = KDTree(centres).query(at, [*range(1, min(len(centres), _NEAREST) + 1)])
        exponents = -self.profile.decay(self.gamma * np.square(distances))
        relative = (weights[nearest] * np.exp(exponents - exponents[:, :1])).sum(axis=1)
        far: Floats = relative * np.exp(np.maximum(exponents[:, 0], _LOWEST_GRID_EXPONENT))
        return far

    def seconds_per_centre(self, at: Floats) -> float:
        """A cautious estimate for `combine` in float64, for planning against a deadline."""
        positions = np.sort(at[:, longer_axis(at)])
        firsts, ends = self.windows(positions, positions)
        return int((ends - firsts).max()) * _ENTRY_SECONDS + _BLOCK_SECONDS * len(at) / _BLOCK_ENTRIES

    def windows(
        self, positions: Floats, around: Floats, exponent: float = _LOWEST_EXPONENT
    ) -> tuple[Indices, Indices]:
        """For each of `around`, the range of the sorted `positions` where K can exceed e^exponent."""
        reach = sqrt(self.profile.inverse(-exponent) / self.gamma)
        return np.searchsorted(positions, around - reach), np.searchsorted(positions, around + reach, "right")

    def combine_on_grid(self, centres: Floats, weights: Floats, x1: Floats, x2: Floats) -> Floats:
        """The same on a grid, as (len(x2), len(x1))."""
        if self.profile is not GAUSSIAN:
            nodes = np.stack(np.meshgrid(x1, x2), axis=-1).reshape(-1, 2)
            return self.combine(centres, weights, nodes).reshape(len(x2), len(x1))
        # The Gaussian alone is an x₁ part times an x₂ part.
        across = self._decay((centres[:, :1] - x1) ** 2, _LOWEST_GRID_EXPONENT)
        up = self._decay((centres[:, 1:] - x2) ** 2, _LOWEST_GRID_EXPONENT)
        up *= weights[:, None]
        return up.T @ across

    def _decay(self, squared_distances: Floats, lowest: float = _LOWEST_EXPONENT) -> Floats:
        if self.profile is GAUSSIAN:
            exponents = np.multiply(squared_distances, -self.gamma, out=squared_distances)
        else:
            exponents = -self.profile.decay(self.gamma * squared_distances)
        if exponents.min(initial=0) < lowest:
            np.maximum(exponents, lowest, out=exponents)
        np.exp(exponents, out=exponents)
        return exponents


def longer_axis(points: Floats) -> int:
    return int(points.std(axis=0).argmax()) if len(points) else 0
