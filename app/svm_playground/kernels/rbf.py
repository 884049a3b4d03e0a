"""Radial kernels: the Gaussian exp(−γ‖x − z‖²), and any other with a `Profile`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import exp, inf, log, sqrt

import numpy as np

from svm_playground.arrays import Floats, Mask, greatest
from svm_playground.backends import special
from svm_playground.backends.spatial import nearest, squared_distances
from svm_playground.solver.protocols import FEW_FEATURES, NEGLIGIBLE_EXPONENT, PRODUCT_SECONDS, KernelFunction

# Without a bias, the sign of even a tiny f decides the colour of a region.
_LOWEST_GRID_EXPONENT = -300.0
_NEAR_EXPONENT = -30.0
_NEIGHBOURS = 8
_TILE_SIZE = 32
_NEGLIGIBLE_LOG_RATIO = 12.0
_EXPANSION = np.array([[2.0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, -1], [0, 0, -1, 0], *np.eye(4)])
_MAX_EXPANDED_SQUARED_NORM = 1e4
"""Beyond this ‖u‖², expanding ‖u − v‖² cancels too many digits."""
_MAX_MULTIPLIED_SQUARED_NORM = 300
"""The same for `gram`, which the careful solver uses too."""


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
    centre: Floats | None = field(default=None, compare=False)
    """If given, exponents come from a matrix product, of the points less this one"""
    extra_roundings: float = 0.0
    """In an entry of K, from that product or from a long sum of squares"""
    has_full_rank = True

    @cached_property
    def is_gaussian(self) -> bool:
        return self.profile == GAUSSIAN

    def gram(self, left: Floats, right: Floats) -> Floats:
        centre = self.centre
        if centre is None or right.dtype != np.float64 or right.shape[1] != len(centre) or len(left) < 2:
            return self._decay(squared_distances(left, right))
        left, right = left - centre, right - centre
        own, others = self.gamma * np.vecdot(left, left), self.gamma * np.vecdot(right, right)
        left *= 2 * self.gamma
        exponents = left @ right.T
        exponents -= own[:, None]
        exponents -= others
        return np.exp(np.clip(exponents, NEGLIGIBLE_EXPONENT, 0, out=exponents), out=exponents)

    def suited_to(self, points: Floats) -> "RbfSpace":
        """With many features, a matrix product is far quicker than differences, if it keeps the digits."""
        if (width := points.shape[1]) <= FEW_FEATURES:
            return self
        offsets = points - (centre := points.mean(axis=0))
        farthest = self.gamma * float(np.vecdot(offsets, offsets).max())
        if not (self.is_gaussian and farthest < _MAX_MULTIPLIED_SQUARED_NORM):
            return replace(self, extra_roundings=sqrt(width) / 2)
        return replace(self, centre=centre, extra_roundings=(16 + sqrt(width)) * farthest)

    def precision(self, epsilon: float) -> float:
        return self.extra_roundings * epsilon

    def seconds_per_feature(self) -> float:
        return super().seconds_per_feature() if self.centre is None else PRODUCT_SECONDS

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points), points.dtype)

    def largest_entry(self, points: Floats) -> float:
        return 1.0

    def exponent_factors(self, points: Floats) -> tuple[Floats, float] | None:
        """With u = √γ·x the exponent is 2u·v − ‖u‖² − ‖v‖²."""
        if not self.is_gaussian or not len(points):
            return None
        if (width := points.shape[1]) > 2:
            return None
        right = np.ones((4, len(points)))
        np.multiply((points - points[0]).T, sqrt(self.gamma), out=right[:width])
        right[width:2] = 0
        np.add(right[0] ** 2, right[1] ** 2, out=right[2])
        if not (farthest := greatest(right[2])) < _MAX_EXPANDED_SQUARED_NORM:
            return None
        return _EXPANSION.dot(right), 16 * farthest

    def beside_plane(self, centres: Floats, origin: Floats, axes: Floats) -> tuple[Floats, Floats, Floats]:
        """A distance needs only a centre's foot on the plane, and its height above it."""
        if centres.shape[1] <= 3:
            return centres, origin, axes
        basis, offsets = np.linalg.qr(axes.T)[0], centres - origin
        feet = offsets @ basis
        offsets -= feet @ basis.T
        heights = np.sqrt(np.vecdot(offsets, offsets))
        return np.column_stack([feet, heights]), np.zeros(3), np.column_stack([axes @ basis, np.zeros(2)])

    @property
    def sharpness(self) -> float:
        return sqrt(self.gamma)

    def nodes_for(self, span: float, share: float) -> float:
        """A Gaussian's n-th Chebyshev coefficient falls like exp(−n² / (γ·span²)), and later more slowly."""
        if not self.is_gaussian:
            return inf
        decay = max(-log(share), 1.0)
        return float(np.ceil(span * sqrt(self.gamma * decay) + decay / 2.5 + 2))

    def remedies(self, timed_out: bool) -> list[str]:
        return ["a smaller gamma" if timed_out else "a larger gamma"]

    def reach(self, exponent: float = NEGLIGIBLE_EXPONENT) -> float:
        return sqrt(self.profile.inverse(-exponent) / self.gamma)

    def combine_far(self, centres: Floats, beta: Floats, at: Floats) -> Floats:
        """Far from all centres the sum underflows, so its sign is taken from the nearest ones."""
        distances, indices = nearest(centres, at, min(len(centres), _NEIGHBOURS))
        exponents = -self.profile.decay(self.gamma * np.square(distances))
        relative = (beta[indices] * np.exp(exponents - exponents[:, :1])).sum(axis=1)
        far: Floats = relative * np.exp(np.maximum(exponents[:, 0], _LOWEST_GRID_EXPONENT))
        # Near a centre the sum has cancelled, as on an axis of symmetry, and that takes all its terms.
        if (is_near := exponents[:, 0] > _NEAR_EXPONENT).any():
            far[is_near] = self.combine(centres, beta, at[is_near])
        return far

    def combine_far_on_grid(
        self, centres: Floats, beta: Floats, x1: Floats, x2: Floats, wanted: Mask
    ) -> Floats:
        """Tile by tile. The logarithms of two Gaussian terms differ by a linear function, so a term that is
        negligible beside another at a tile's corners is so all over it. Most tiles are left with one sign."""
        if not self.is_gaussian:
            return super().combine_far_on_grid(centres, beta, x1, x2, wanted)
        x1_part = np.log(np.abs(beta) + 1e-300)[:, None] - self.gamma * (centres[:, :1] - x1) ** 2
        x2_part, signs = -self.gamma * (centres[:, 1:] - x2) ** 2, np.sign(beta)
        field = np.zeros(wanted.shape)
        for top, left in product(range(0, len(x2), _TILE_SIZE), range(0, len(x1), _TILE_SIZE)):
            tile = rows, columns = slice(top, top + _TILE_SIZE), slice(left, left + _TILE_SIZE)
            if not wanted[tile].any():
                continue
            corners = (x2_part[:, rows][:, [0, 0, -1, -1]] + x1_part[:, columns][:, [0, -1, 0, -1]]).T
            largest = corners[:, corners.argmax(axis=1)].T
            significant: Mask = np.asarray(
                (corners > largest[:, :, None] - _NEGLIGIBLE_LOG_RATIO).any(axis=1).all(axis=0)
            )
            significant[corners.argmax(axis=1)] = True
            if np.ptp(signs[significant]):
                exponents = x2_part[significant, rows][:, :, None] + x1_part[significant, columns][:, None]
                terms = np.exp(np.maximum(exponents - exponents.max(axis=0), NEGLIGIBLE_EXPONENT))
                field[tile] = np.tensordot(signs[significant], terms, 1)
            else:
                field[tile] = signs[significant][0]
        return field[wanted] * exp(_LOWEST_GRID_EXPONENT)

    def combine_on_grid(self, centres: Floats, beta: Floats, x1: Floats, x2: Floats) -> Floats:
        if not self.is_gaussian:
            return super().combine_on_grid(centres, beta, x1, x2)
        # Only the Gaussian factors into an x₁ part times an x₂ part.
        x1_part = self._decay((centres[:, :1] - x1) ** 2, _LOWEST_GRID_EXPONENT)
        x2_part = self._decay((centres[:, 1:] - x2) ** 2, _LOWEST_GRID_EXPONENT)
        x2_part *= beta[:, None]
        return x2_part.T @ x1_part

    def _decay(self, squares: Floats, lowest: float = NEGLIGIBLE_EXPONENT) -> Floats:
        if self.is_gaussian:
            exponents = np.multiply(squares, -self.gamma, out=squares)
        else:
            exponents = -self.profile.decay(self.gamma * squares)
        if exponents.min(initial=0) < lowest:
            np.maximum(exponents, lowest, out=exponents)  # Much smaller values slow down exp and BLAS.
        special.exp(exponents, out=exponents)
        return exponents
