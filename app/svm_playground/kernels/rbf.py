"""Radial kernels: the Gaussian exp(−γ‖x − z‖²), and any other with a `Profile`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import exp, inf, log, sqrt

import numpy as np

from svm_playground.arrays import Floats, Mask, greatest
from svm_playground.backends import special
from svm_playground.backends.spatial import nearest, squared_distances
from svm_playground.solver.protocols import NEGLIGIBLE_EXPONENT, KernelFunction

# Without a bias, the sign of even a tiny f decides the colour of a region.
_LOWEST_GRID_EXPONENT = -300.0
_NEAREST = 8
_TILE = 32
_NEGLIGIBLE_LEAD = 12.0
_EXPANSION = np.array([[2.0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, -1], [0, 0, -1, 0], *np.eye(4)])
_FARTHEST_EXPANDED = 1e4
"""For ‖u‖². Beyond it, too many digits cancel."""


@dataclass(frozen=True)
class Profile:
    """K = exp(−decay(γ‖x − z‖²)). `decay` must rise from 0, and make K strictly positive definite."""

    decay: Callable[[Floats], Floats]
    inverse: Callable[[float], float]


GAUSSIAN = Profile(np.positive, np.positive)


@dataclass(frozen=True)
class RbfSpace(KernelFunction):
    gamma: float
    profile: Profile = GAUSSIAN
    has_full_rank = True

    @cached_property
    def _is_gaussian(self) -> bool:
        return self.profile == GAUSSIAN

    def gram(self, left: Floats, right: Floats) -> Floats:
        return self._decay(squared_distances(left, right))

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points), points.dtype)

    def exponent_factors(self, points: Floats) -> tuple[Floats, float] | None:
        """With u = √γ·x the exponent is 2u·v − ‖u‖² − ‖v‖²."""
        if not self._is_gaussian or not len(points):
            return None
        right = np.ones((4, len(points)))
        np.multiply((points - points[0]).T, sqrt(self.gamma), out=right[:2])
        np.add(right[0] ** 2, right[1] ** 2, out=right[2])
        if not (farthest := greatest(right[2])) < _FARTHEST_EXPANDED:
            return None
        return _EXPANSION.dot(right), 16 * farthest

    @property
    def sharpness(self) -> float:
        return sqrt(self.gamma)

    def nodes_for(self, span: float, share: float) -> float:
        """A Gaussian's n-th Chebyshev coefficient falls like exp(−n² / (γ·span²)), and later more slowly."""
        if not self._is_gaussian:
            return inf
        decay = max(-log(share), 1.0)
        return float(np.ceil(span * sqrt(self.gamma * decay) + decay / 2.5 + 2))

    def remedies(self, timed_out: bool) -> list[str]:
        return ["a smaller gamma" if timed_out else "a larger gamma"]

    def reach(self, exponent: float = NEGLIGIBLE_EXPONENT) -> float:
        return sqrt(self.profile.inverse(-exponent) / self.gamma)

    def combine_far(self, centres: Floats, beta: Floats, at: Floats) -> Floats:
        """The nearest centres give the sign."""
        distances, indices = nearest(centres, at, min(len(centres), _NEAREST))
        exponents = -self.profile.decay(self.gamma * np.square(distances))
        relative = (beta[indices] * np.exp(exponents - exponents[:, :1])).sum(axis=1)
        far: Floats = relative * np.exp(np.maximum(exponents[:, 0], _LOWEST_GRID_EXPONENT))
        return far

    def combine_far_on_grid(
        self, centres: Floats, beta: Floats, x1: Floats, x2: Floats, wanted: Mask
    ) -> Floats:
        """Tile by tile. The logarithms of two Gaussian terms differ by a linear function, so a term that is
        negligible beside another at a tile's corners is so all over it. Most tiles are left with one sign."""
        if not self._is_gaussian:
            return super().combine_far_on_grid(centres, beta, x1, x2, wanted)
        across = np.log(np.abs(beta) + 1e-300)[:, None] - self.gamma * (centres[:, :1] - x1) ** 2
        up, signs = -self.gamma * (centres[:, 1:] - x2) ** 2, np.sign(beta)
        field = np.zeros(wanted.shape)
        for top, left in product(range(0, len(x2), _TILE), range(0, len(x1), _TILE)):
            tile = rows, columns = slice(top, top + _TILE), slice(left, left + _TILE)
            if not wanted[tile].any():
                continue
            corners = (up[:, rows][:, [0, 0, -1, -1]] + across[:, columns][:, [0, -1, 0, -1]]).T
            leads = corners[:, corners.argmax(axis=1)].T
            rivals: Mask = np.asarray(
                (corners > leads[:, :, None] - _NEGLIGIBLE_LEAD).any(axis=1).all(axis=0)
            )
            rivals[corners.argmax(axis=1)] = True
            if np.ptp(signs[rivals]):
                exponents = up[rivals, rows][:, :, None] + across[rivals, columns][:, None]
                terms = np.exp(np.maximum(exponents - exponents.max(axis=0), NEGLIGIBLE_EXPONENT))
                field[tile] = np.tensordot(signs[rivals], terms, 1)
            else:
                field[tile] = signs[rivals][0]
        return field[wanted] * exp(_LOWEST_GRID_EXPONENT)

    def combine_on_grid(self, centres: Floats, beta: Floats, x1: Floats, x2: Floats) -> Floats:
        if not self._is_gaussian:
            return super().combine_on_grid(centres, beta, x1, x2)
        # The Gaussian alone is an x₁ part times an x₂ part.
        across = self._decay((centres[:, :1] - x1) ** 2, _LOWEST_GRID_EXPONENT)
        up = self._decay((centres[:, 1:] - x2) ** 2, _LOWEST_GRID_EXPONENT)
        up *= beta[:, None]
        return up.T @ across

    def _decay(self, squares: Floats, lowest: float = NEGLIGIBLE_EXPONENT) -> Floats:
        if self._is_gaussian:
            exponents = np.multiply(squares, -self.gamma, out=squares)
        else:
            exponents = -self.profile.decay(self.gamma * squares)
        if exponents.min(initial=0) < lowest:
            np.maximum(exponents, lowest, out=exponents)  # Much smaller values make exp and BLAS crawl.
        special.exp(exponents, out=exponents)
        return exponents
