"""A kernel from a typed formula. Nothing is assumed: it is recognised, or else checked on the points."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.evaluation import Variables, rounded, values
from svm_playground.kernels.formulas.expansion import expanded
from svm_playground.kernels.formulas.rounding import finest_epsilon, values_with_errors
from svm_playground.kernels.formulas.spelling import as_position
from svm_playground.kernels.formulas.symbolic import SQUARED_DISTANCE, Expression, at_point, by_variables
from svm_playground.kernels.formulas.tree import Tree, may_jump, parts
from svm_playground.kernels.polynomial import Feature, PolynomialSpace
from svm_playground.kernels.rbf import GAUSSIAN, Profile, RbfSpace
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.protocols import KernelFunction, Space
from svm_playground.solver.semidefinite import is_semidefinite

MAX_POINTS = 2000
"""Unless it is recognised, its whole matrix is checked."""
_LAPLACIAN = Profile(np.sqrt, np.square)
_PROBES = np.array([[1, 2], [3, 5], [0.5, 0.25], [0.3, 0.7], [-1, 0.5], [-0.4, -1.5], [0, 0]], float)
_ROWS_AT_ONCE = 128
_BOUNDED_AT_ONCE = 10_000
"""Entries. A bound needs several temporary arrays, which should stay in the cache."""
_ASYMMETRY = 64
"""K(x, z) and K(z, x) may differ by this many times their rounding error."""
_SECONDS_A_PART = 2.5e-9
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

    def largest_entry(self, points: Floats) -> float:
        return self.largest

    def precision(self, epsilon: float) -> float:
        scale = max(epsilon, finest_epsilon(self.tree)) / EPSILON
        return min(self.entry_error / self.largest, 1e20) * scale

    def symbolic_lift(self, x1: Fraction, x2: Fraction) -> dict[object, Expression]:
        """K(x, z) as Σ coefficient·g(z), exactly: each coefficient by its function g.

        Every f is a linear function of these coefficients, so they serve as the features of x.
        """
        return dict(by_variables(at_point(self.tree, x1, x2, self.gamma)).items())

    def seconds_per_centre(self, at: Floats) -> float:
        return 2 * len(at) * self.entry_seconds


def typed_kernel(tree: Tree, gamma: float, points: Floats, is_scaled: bool = False) -> Space:
    if known := _recognised(tree, gamma):
        return known
    refuse_asymmetry(tree, gamma)
    if len(points) > MAX_POINTS:
        reason = f"are limited to {MAX_POINTS:,} with this typed kernel. Use fewer, or a built-in kernel."
        raise InputError("points", reason, "over_limit")
    gram, error = np.empty((len(points), len(points))), 0.0
    step = _BOUNDED_AT_ONCE // len(points)
    for start in range(0, len(points), step):
        variables = Variables(points[start : start + step, None], points, gamma)
        gram[start : start + step], errors = values_with_errors(tree, variables, is_scaled)
        error = max(error, float(errors.max()))
    _refuse_undefined(gram, points)
    kernel = TypedKernel(tree, gamma, float(np.abs(gram).max()) or 1.0, error)
    _refuse_unequal(gram, error + 4 * EPSILON * kernel.largest, points)
    return replace(kernel, is_definite=is_semidefinite(gram, kernel.noise(points)))


def definiteness(space: Space) -> str:
    """What `typed_kernel` found out about the space that it gave."""
    if not isinstance(space, TypedKernel):
        return "always"
    if not space.is_definite:
        return "indefinite"
    return "on_points" if space.precision(EPSILON) <= _COARSEST_CHECK else "unknown"


@lru_cache(maxsize=256)
def refuse_asymmetry(tree: Tree, gamma: float = 1.0) -> None:
    """On fixed points, because those of one scene may hide it."""
    found = values_with_errors(tree, Variables(_PROBES[:, None], _PROBES, gamma))
    gram, errors = (each + np.zeros((len(_PROBES), len(_PROBES))) for each in found)
    gram[~(np.maximum(np.abs(gram), np.abs(gram.T)) <= LARGEST_FEATURE)] = 0
    _refuse_unequal(gram, errors + errors.T + 4 * EPSILON * np.abs(gram).max(), _PROBES)


@lru_cache(maxsize=256)
def _recognised(tree: Tree, gamma: float) -> Space | None:
    """A Gaussian, a Laplacian or a sum of products of like monomials, however it is spelt."""
    if isinstance(tree, tuple) and tree[0] == "exp":
        exponent = expanded(tree[1], gamma) or {}
        for profile, shape, power in ((GAUSSIAN, SQUARED_DISTANCE, 1), (_LAPLACIAN, "dist", 2)):
            unit = expanded(shape) or {}
            rate = -exponent.get(max(unit), Fraction(0))
            if (
                1e-100 < rate**power < 1e100
                and rate > 0
                and exponent == {key: -rate * each for key, each in unit.items()}
            ):
                return RbfSpace(float(rate**power), profile)
    terms = expanded(tree, gamma)
    if not terms or not any(map(any, terms)):
        return None
    if not all(key[:2] == key[2:4] and not key[4] and 1e-200 < each < 1e200 for key, each in terms.items()):
        return None
    ordered = sorted(terms.items(), key=lambda term: (sum(term[0]), term[0][1]))
    return PolynomialSpace(
        tuple(Feature(((i, j),), rounded(each)) for (i, j, *_), each in ordered), is_kernel=True
    )


def _refuse_undefined(gram: Floats, points: Floats) -> None:
    if (is_usable := np.abs(gram) <= LARGEST_FEATURE).all():
        return
    index = int((~is_usable).sum(axis=1).argmax())
    other = index if not is_usable[index, index] else int(is_usable[index].argmin())
    fault = "is too large" if np.isfinite(gram[index, other]) else "has no finite value"
    where = f"K(x, z) {fault} at x = {as_position(points[index])} and z = {as_position(points[other])}"
    raise InputError(f"points[{index}]", f"{where}. Move the point, or change the formula.", "undefined")


def _refuse_unequal(gram: Floats, errors: Floats | float, points: Floats) -> None:
    is_unequal = np.abs(gram - gram.T) > _ASYMMETRY * errors
    if not is_unequal.any():
        return
    first, second = np.argwhere(is_unequal)[0].tolist()
    one, other = gram[first, second], gram[second, first]
    digits = 6 if f"{one:.6g}" != f"{other:.6g}" else 17
    fault = (
        f"For x = {as_position(points[first])} and z = {as_position(points[second])}, "
        f"K(x, z) = {one:.{digits}g} but K(z, x) = {other:.{digits}g}. A kernel treats x and z alike."
    )
    refusal = InputError("kernel_formula", f"is not symmetric. {fault}")
    refusal.extras = {"pair": points[[first, second]].tolist(), "fault": f"It is not symmetric. {fault}"}
    raise refusal
