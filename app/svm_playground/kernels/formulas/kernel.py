"""A kernel from a typed formula. Nothing is assumed: it is recognised, or else checked on the points."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.evaluation import Variables, values
from svm_playground.kernels.formulas.extremes import probes_in
from svm_playground.kernels.formulas.recognition import like_products, recognised
from svm_playground.kernels.formulas.rounding import finest_epsilon, values_with_errors
from svm_playground.kernels.formulas.spelling import as_position
from svm_playground.kernels.formulas.symbolic import Expression, at_point, by_variables
from svm_playground.kernels.formulas.tree import Tree, may_jump, named_coordinates, parts, variables_in
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.protocols import KernelFunction, Space
from svm_playground.solver.semidefinite import is_semidefinite

MAX_POINTS = 2000
"""Unless it is recognised, its whole matrix is checked."""
_PROBES = np.array([[1, 2], [3, 5], [0.5, 0.25], [0.3, 0.7], [-1, 0.5], [-0.4, -1.5], [0, 0]], float)
_ROWS_AT_ONCE = 128
_BOUNDED_AT_ONCE = 10_000
"""Entries. A bound needs several temporary arrays, which should stay in the cache."""
_ASYMMETRY = 64
"""K(x, z) and K(z, x) may differ by this many times their rounding error."""
_SECONDS_A_PART = 2.5e-9
_FEATURES_A_PART = 12
"""A product of matrices sums over this many in the time of one part of a formula."""
_COARSEST_CHECK = 1e-6
"""With a larger relative error in the entries, finding no negative eigenvalue says little."""


@dataclass(frozen=True)
class TypedKernel(KernelFunction):
    tree: Tree
    gamma: float
    largest: float = 1.0
    entry_error: float = 0.0
    """A bound on the rounding error in any entry of the points' Gram matrix, in float64"""
    is_definite: bool = False
    width: int = 2
    may_be_undefined = True

    @property
    def may_jump(self) -> bool:
        return may_jump(self.tree)

    @cached_property
    def entry_seconds(self) -> float:
        return _SECONDS_A_PART * (4 + len(list(parts(self.tree))))

    def gram(self, left: Floats, right: Floats) -> Floats:
        gram = np.empty((len(left), len(right)), right.dtype)
        for start in range(0, len(left), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            gram[rows] = values(self.tree, Variables(left[rows, None], right, self.gamma))
        return gram

    def diagonal(self, points: Floats) -> Floats:
        diagonal: Floats = values(self.tree, Variables(points, points, self.gamma)) + np.zeros_like(
            points[:, 0]
        )
        return diagonal

    def extremes(self, low: Floats, high: Floats) -> Floats:
        return probes_in(low, high, named_coordinates([self.tree]))

    def beside_plane(self, centres: Floats, origin: Floats, axes: Floats) -> tuple[Floats, Floats, Floats]:
        """The coordinates after the last named one may be turned, which leaves four that are not 0."""
        kept = max(named_coordinates([self.tree]), default=0)
        if len(origin) <= kept + 4:
            return centres, origin, axes
        rows = np.vstack([centres, origin, axes])
        basis = np.linalg.qr(rows[-3:, kept:].T)[0]
        feet = rows[:, kept:] @ basis
        heights = np.linalg.norm(rows[:, kept:] - feet @ basis.T, axis=1)
        heights[-3:] = 0
        rows = np.column_stack([rows[:, :kept], feet, heights])
        return rows[:-3], rows[-3], rows[-2:]

    def largest_entry(self, points: Floats) -> float:
        return self.largest

    def precision(self, epsilon: float) -> float:
        scale = max(epsilon, finest_epsilon(self.tree)) / EPSILON
        return min(self.entry_error / self.largest, 1e20) * scale

    def symbolic_lift(self, point: tuple[Fraction, ...]) -> dict[object, Expression]:
        """K(x, z) as Σ coefficient·g(z), exactly: each coefficient by its function g.

        Every f is a linear function of these coefficients, so they serve as the features of x.
        """
        return dict(by_variables(at_point(self.tree, point, self.gamma)).items())

    def seconds_per_centre(self, at: Floats) -> float:
        return 2 * len(at) * (self.entry_seconds + int(at.shape[1]) // _FEATURES_A_PART * _SECONDS_A_PART)


def typed_kernel(tree: Tree, gamma: float, points: Floats, is_scaled: bool = False) -> Space:
    width = points.shape[1]
    if known := recognised(tree, gamma, width):
        return known
    refuse_asymmetry(tree, gamma, width)
    if len(points) > MAX_POINTS:
        reason = f"are limited to {MAX_POINTS:,} with this typed kernel. Use fewer, or a built-in kernel."
        raise InputError("points", reason, "over_limit")
    gram, error = np.empty((len(points), len(points))), 0.0
    step = max(_BOUNDED_AT_ONCE // len(points), min(width, _ROWS_AT_ONCE))
    for start in range(0, len(points), step):
        variables = Variables(points[start : start + step, None], points, gamma)
        gram[start : start + step], errors = values_with_errors(tree, variables, is_scaled)
        error = max(error, float(errors.max()))
    _refuse_undefined(tree, gram, points)
    kernel = TypedKernel(tree, gamma, float(np.abs(gram).max()) or 1.0, error, width=width)
    _refuse_unequal(tree, gram, error + 4 * EPSILON * kernel.largest, points)
    is_definite = bool(like_products(tree, gamma, width)) or is_semidefinite(gram, kernel.noise(points))
    return replace(kernel, is_definite=is_definite)


def definiteness(space: Space) -> str:
    """What `typed_kernel` found out about the space that it gave."""
    if not isinstance(space, TypedKernel) or like_products(space.tree, space.gamma, space.width):
        return "always"
    if not space.is_definite:
        return "indefinite"
    return "on_points" if space.precision(EPSILON) <= _COARSEST_CHECK else "unknown"


@lru_cache(maxsize=256)
def refuse_asymmetry(tree: Tree, gamma: float = 1.0, width: int | None = None) -> None:
    """On fixed points, because those of one scene may hide it."""
    probes = _probes(named_coordinates([tree]), width)
    found = values_with_errors(tree, Variables(probes[:, None], probes, gamma))
    gram, errors = (each + np.zeros((len(probes), len(probes))) for each in found)
    gram[~(np.maximum(np.abs(gram), np.abs(gram.T)) <= LARGEST_FEATURE)] = 0
    _refuse_unequal(tree, gram, errors + errors.T + 4 * EPSILON * np.abs(gram).max(), probes)


def _probes(named: tuple[int, ...], width: int | None) -> Floats:
    """They differ in the named coordinates and the first two. Far apart, many kernels would underflow."""
    probes = np.zeros((len(_PROBES), width or max((2, *named))))
    probes[:, :2] = _PROBES[:, : probes.shape[1]]
    # A static site checks its lessons' formulas as it starts, before it has numpy's generators.
    rng = Random(0)
    for number in named:
        if number > 2:
            probes[:, number - 1] = [rng.randrange(1, 20) / 10 for _ in probes]
    return probes


def _as_pair(tree: Tree, x: Floats, z: Floats) -> str:
    named = named_coordinates([tree])
    return f"x = {as_position(x, named)} and z = {as_position(z, named)}"


def _refuse_undefined(tree: Tree, gram: Floats, points: Floats) -> None:
    if (is_usable := np.abs(gram) <= LARGEST_FEATURE).all():
        return
    index = int((~is_usable).sum(axis=1).argmax())
    other = index if not is_usable[index, index] else int(is_usable[index].argmin())
    fault = "is too large" if np.isfinite(gram[index, other]) else "has no finite value"
    if "dist" in variables_in(tree) and not np.isfinite(gram.diagonal()).any():
        reason = "K(x, z) has no finite value where x = z, since a point's distance to itself is 0."
        raise InputError(f"points[{index}]", f"{reason} Change the formula.", "undefined")
    where = f"K(x, z) {fault} at {_as_pair(tree, points[index], points[other])}"
    raise InputError(f"points[{index}]", f"{where}. Move the point, or change the formula.", "undefined")


def _refuse_unequal(tree: Tree, gram: Floats, errors: Floats | float, points: Floats) -> None:
    is_unequal = np.abs(gram - gram.T) > _ASYMMETRY * errors
    if not is_unequal.any():
        return
    first, second = np.argwhere(is_unequal)[0].tolist()
    one, other = gram[first, second], gram[second, first]
    digits = 6 if f"{one:.6g}" != f"{other:.6g}" else 17
    fault = (
        f"For {_as_pair(tree, points[first], points[second])}, "
        f"K(x, z) = {one:.{digits}g} but K(z, x) = {other:.{digits}g}. A kernel treats x and z alike."
    )
    refusal = InputError("kernel_formula", f"is not symmetric. {fault}")
    refusal.extras = {"pair": points[[first, second]].tolist(), "fault": f"It is not symmetric. {fault}"}
    raise refusal
