"""A space is a feature map, which has `lift`, or a kernel, which has `gram` and `diagonal`.

A new space subclasses one of the two and writes only those. Every other member has a default that
suits any space, and is there to be replaced by one that knows a shortcut.
"""

from dataclasses import dataclass
from itertools import product
from typing import Protocol

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, BigInts, Floats, Indices, Mask

NEGLIGIBLE_EXPONENT = -50.0
"""A kernel entry below e to this power is far below any rounding here."""
FEW_FEATURES = 4
"""Up to so many, a smooth kernel has a low rank, and a narrow one reaches few points along an axis."""
PRODUCT_SECONDS = 5e-11
"""For one term of a matrix product."""
_TILE = 256, 1024
_BLOCK_ENTRIES = 1 << 16
_ENTRY_SECONDS = 15e-9
_BLOCK_SECONDS = 40e-6
_LEAST_NOISE = 4e-12


class _Space(Protocol):
    @property
    def layout(self) -> object:
        """Equal for spaces whose problems fit into one batch."""
        return type(self)

    @property
    def is_affine(self) -> bool:
        """Whether every boundary is a straight line."""
        return False

    @property
    def sharpness(self) -> float:
        """For a radial kernel, 1 over its width."""
        return 0.0

    @property
    def roundings(self) -> int:
        """How many rounding errors one feature may hold."""
        return 8

    @property
    def may_be_undefined(self) -> bool:
        """Whether f can lack a value somewhere, which the picture then leaves blank."""
        return False

    @property
    def may_jump(self) -> bool:
        """Whether, if so, it can also have a pole or a step."""
        return False

    @property
    def entry_seconds(self) -> float:
        """The time for one term of f at one point, if that is long enough to limit a picture."""
        return 0.0

    def nodes_for(self, span: float, share: float) -> float:
        """How many Chebyshev nodes along this span give a term of f to within this share of its size."""
        return np.inf

    def remedies(self, timed_out: bool) -> list[str]:
        """The changes to this space that make an answer easier to prove."""
        return []

    def extremes(self, low: Floats, high: Floats) -> Floats:
        """Points at which φ is as large as it gets in this box. A grid can only come close to them."""
        return grid_nodes(*np.linspace(low, high, 65).T)


class Features(_Space, Protocol):
    def lift(self, points: Floats) -> Floats:
        """φ of each point in extended precision: (n, width) to (n, d)."""

    @property
    def is_kernel(self) -> bool:
        """Whether the caller knows only K, so that the answer is stated through α and not w."""
        return False

    @property
    def is_stated_by_polynomial(self) -> bool:
        """Whether, if so, a reply's `polynomial` may state the answer where α lacks the digits."""
        return False

    @property
    def has_constant(self) -> bool:
        """Whether one feature does the work of a bias."""
        return False

    def rounding_errors(self, points: Floats, is_scaled: bool) -> Floats:
        """A bound on the error in φ beyond `roundings`, in the points' precision. It broadcasts to (n, d).

        `is_scaled` says that standardizing has rounded the points themselves.
        """
        return np.zeros((1, 1))

    def coefficients(self, w: Floats) -> Floats | None:
        """If w·φ(x) is a polynomial: a table whose entry (i, j) multiplies x₁^i x₂^j."""
        return None

    def float_lift(self, points: Floats) -> Floats:
        """φ in float64, with a column for each point: (d, n)."""
        return self.lift(points).T.astype(float)

    def exact_lift(self, numerators: BigInts, denominator: int) -> BigInts | None:
        """φ of numerators / denominator, exactly, but for a positive factor in each feature: (n, d)."""
        return None

    def well_conditioned(self) -> "Features | None":
        """Features of moderate size that, on standardized points, span the same functions as these."""
        return None

    @property
    def is_shiftable(self) -> bool:
        """Whether these features and a constant span the same functions wherever the origin is."""
        return False


class KernelFunction(_Space, Protocol):
    def gram(self, left: Floats, right: Floats) -> Floats:
        """K between m and n points, as (m, n) in the precision of `right`."""

    def diagonal(self, points: Floats) -> Floats:
        """K(x, x) at each point, in the points' precision."""

    @property
    def is_kernel(self) -> bool:
        return True

    @property
    def has_full_rank(self) -> bool:
        """Whether the Gram matrix of distinct points is never singular."""
        return False

    @property
    def is_definite(self) -> bool:
        """Whether vᵀKv ≥ 0 is known for the points. If not, each problem is checked before it is solved."""
        return True

    @property
    def allows_local_optimum(self) -> bool:
        """Whether a problem that is not convex gets one as its answer, unproved, and not a verdict."""
        return False

    @property
    def hides_features(self) -> bool:
        """Whether the points only stand for others, which may have any number of features."""
        return False

    def largest_entry(self, points: Floats) -> float:
        """The scale of every rounding error in K. If K is definite, it lies on the diagonal."""
        return float(self.diagonal(points).max()) or 1.0

    def size_shares(self, points: Floats) -> Floats | None:
        """If entries differ much in size: s ≤ 1, where entry (i, j) and its error scale with sᵢsⱼ."""
        return None

    def precision(self, epsilon: float) -> float:
        """The error in an entry beyond the usual few roundings of this size, relative to the largest."""
        return 0.0

    def noise(self, points: Floats) -> float:
        """How far below 0 rounding alone may put an eigenvalue."""
        relative = len(points) * (4 * EPSILON + self.precision(EPSILON)) / 2
        return max(relative, _LEAST_NOISE) * self.largest_entry(points)

    def exponent_factors(self, points: Floats) -> tuple[Floats, float] | None:
        """If K = exp(AᵀB) with A and B as (4, n): A above B, and the extra rounding errors in an entry."""
        return None

    def written_out(self, most: int) -> Features | None:
        """Explicit features with this kernel as their inner product, if it takes no more than so many."""
        return None

    def beside_plane(self, centres: Floats, origin: Floats, axes: Floats) -> tuple[Floats, Floats, Floats]:
        """The same three in fewer dimensions, if that leaves K between the centres and the plane as it is."""
        return centres, origin, axes

    def reach(self, exponent: float = NEGLIGIBLE_EXPONENT) -> float:
        """The distance beyond which K is below e to this power."""
        return np.inf

    def windows(
        self, positions: Floats, around: Floats, exponent: float = NEGLIGIBLE_EXPONENT
    ) -> tuple[Indices, Indices]:
        """For each of `around`, the range of the sorted `positions` within that reach."""
        reach = self.reach(exponent)
        return np.searchsorted(positions, around - reach), np.searchsorted(positions, around + reach, "right")

    def combine(self, centres: Floats, beta: Floats, at: Floats) -> Floats:
        """Σ βᵢK(centreᵢ, x) for each x of `at`. With a row of β for each machine, it gives a row for each.

        With both sorted along an axis, each block of centres visits only the points within its reach.
        """
        if len(centres) * len(at) <= _BLOCK_ENTRIES:
            return beta @ self.gram(centres, at)
        if at.shape[1] > FEW_FEATURES:
            return self._combine_in_tiles(centres, beta, at)
        axis = longer_axis(at)
        by_axis, order = np.argsort(centres[:, axis]), np.argsort(at[:, axis])
        centres, beta, at = centres[by_axis], beta[..., by_axis], at[order]
        firsts, ends = self.windows(at[:, axis], centres[:, axis])
        total = np.zeros((*beta.shape[:-1], len(at)), at.dtype)
        step = max(1, _BLOCK_ENTRIES // max(1, len(at)))
        for start in range(0, len(centres), step):
            block = slice(start, start + step)
            near = slice(firsts[start], ends[block][-1])
            total[..., near] += beta[..., block] @ self.gram(centres[block], at[near])
        return total[..., np.argsort(order)]

    def whole(self, points: Floats) -> Floats:
        """K among all the points. Only half is worked out, in strips that fit the processor's cache."""
        whole, step = np.empty((len(points), len(points))), max(_BLOCK_ENTRIES // len(points), 64)
        for start in range(0, len(points), step):
            strip = self.gram(points[start : start + step], points[start:])
            whole[start:, start : start + step], whole[start : start + step, start:] = strip.T, strip
        return whole

    def _combine_in_tiles(self, centres: Floats, beta: Floats, at: Floats) -> Floats:
        total = np.zeros((*beta.shape[:-1], len(at)), at.dtype)
        for first, start in product(range(0, len(at), _TILE[1]), range(0, len(centres), _TILE[0])):
            block, near = slice(start, start + _TILE[0]), slice(first, first + _TILE[1])
            total[..., near] += beta[..., block] @ self.gram(centres[block], at[near])
        return total

    def combine_on_grid(self, centres: Floats, beta: Floats, x1: Floats, x2: Floats) -> Floats:
        """The same on a grid, as (len(x2), len(x1))."""
        return self.combine(centres, beta, grid_nodes(x1, x2)).reshape(len(x2), len(x1))

    def combine_far(self, centres: Floats, beta: Floats, at: Floats) -> Floats:
        """The same where the sum has underflowed, and only its sign matters."""
        return self.combine(centres, beta, at)

    def combine_far_on_grid(
        self, centres: Floats, beta: Floats, x1: Floats, x2: Floats, wanted: Mask
    ) -> Floats:
        """The same at the wanted nodes of a grid, row by row."""
        return self.combine_far(centres, beta, grid_nodes(x1, x2)[wanted.ravel()])

    def seconds_per_centre(self, at: Floats) -> float:
        """A cautious estimate for `combine` in float64, for planning against a deadline."""
        if (width := at.shape[1]) > FEW_FEATURES:
            return float(len(at) * (_ENTRY_SECONDS / 2 + width * self.seconds_per_feature()))
        positions = np.sort(at[:, longer_axis(at)])
        firsts, ends = self.windows(positions, positions)
        return int((ends - firsts).max()) * _ENTRY_SECONDS + _BLOCK_SECONDS * len(at) / _BLOCK_ENTRIES

    def seconds_per_feature(self) -> float:
        """What each feature adds to the time of an entry."""
        return 20 * PRODUCT_SECONDS


Space = Features | KernelFunction


def as_kernel(space: Space) -> KernelFunction | None:
    """The one place that tells the two kinds apart."""
    return None if hasattr(space, "lift") else space


@dataclass(frozen=True)
class InnerProduct(KernelFunction):
    """The kernel of a feature map."""

    features: Features

    def gram(self, left: Floats, right: Floats) -> Floats:
        return (self.features.lift(left) @ self.features.lift(right).T).astype(right.dtype)

    def diagonal(self, points: Floats) -> Floats:
        diagonal: Floats = (self.features.lift(points) ** 2).sum(axis=1).astype(points.dtype)
        return diagonal

    def precision(self, epsilon: float) -> float:
        return 2 * self.features.roundings * LONG_DOUBLE_EPSILON


def grid_nodes(x1: Floats, x2: Floats) -> Floats:
    nodes = np.empty((len(x2), len(x1), 2), np.result_type(x1, x2))
    nodes[:, :, 0], nodes[:, :, 1] = x1, x2[:, None]
    return nodes.reshape(-1, 2)


def longer_axis(points: Floats) -> int:
    return int(points.std(axis=0).argmax()) if len(points) else 0
