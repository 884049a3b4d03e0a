"""Typed formulas that are known to be kernels on any points, however they are spelt."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from svm_playground.arrays import EPSILON
from svm_playground.kernels.dot_power import DotPower
from svm_playground.kernels.formulas.axes import Axes
from svm_playground.kernels.formulas.evaluation import rounded
from svm_playground.kernels.formulas.expansion import Terms, expanded
from svm_playground.kernels.formulas.tree import Tree
from svm_playground.kernels.polynomial import Feature, PolynomialSpace
from svm_playground.kernels.rbf import GAUSSIAN, Profile, RbfSpace
from svm_playground.solver.protocols import Space

_LAPLACIAN = Profile(np.sqrt, np.square)


@lru_cache(maxsize=256)
def recognised(tree: Tree, gamma: float, width: int) -> Space | None:
    """The built-in space that it equals: a Gaussian, a Laplacian or a polynomial one."""
    axes = Axes.of([tree], width)
    if isinstance(tree, tuple) and tree[0] == "exp":
        return _radial(expanded(tree[1], gamma, axes) or {}, axes)
    if not (terms := like_products(tree, gamma, width)):
        return None
    if width != 2:
        return _power_of_dot(terms, axes, width)
    ordered = sorted(terms.items(), key=lambda term: (term[0].degree, term[0].x[1]))
    features = (Feature(((powers.x[0], powers.x[1]),), rounded(each)) for powers, each in ordered)
    return PolynomialSpace(tuple(features), is_kernel=True)


def like_products(tree: Tree, gamma: float, width: int) -> Terms | None:
    """Its terms, if each is a positive multiple of a monomial in x times the same one in z."""
    terms = expanded(tree, gamma, Axes.of([tree], width))
    if not terms or not any(powers.degree for powers in terms):
        return None
    are_alike = all(
        powers.x == powers.z and not (powers.dist or powers.rest_x or powers.rest_z) and 1e-200 < each < 1e200
        for powers, each in terms.items()
    )
    return terms if are_alike else None


def _radial(exponent: Terms, axes: Axes) -> Space | None:
    for profile, shape, power in ((GAUSSIAN, ("^", "dist", 2.0), 1), (_LAPLACIAN, "dist", 2)):
        if not (unit := expanded(shape, 1.0, axes)):
            continue
        rate = -exponent.get(max(unit), Fraction(0)) / unit[max(unit)]
        is_multiple = exponent == {powers: -rate * each for powers, each in unit.items()}
        if is_multiple and rate > 0 and 1e-100 < rate**power < 1e100:
            return RbfSpace(float(rate**power), profile)
    return None


def _power_of_dot(terms: Terms, axes: Axes, width: int) -> Space | None:
    """(γ x·z + r)^degree, if that is what the terms multiply out."""
    leading = max(terms, key=lambda powers: (powers.degree, powers))
    degree, lowest = leading.degree // 2, min(terms, key=lambda powers: powers.degree)
    gamma, coef0 = _root(terms[leading], degree), 0.0 if lowest.degree else _root(terms[lowest], degree)
    guess = expanded(("^", ("+", ("*", gamma, "dot"), coef0), float(degree)), 1.0, axes) or {}
    is_equal = guess.keys() == terms.keys() and all(
        abs(guess[powers] / each - 1) <= degree * EPSILON for powers, each in terms.items()
    )
    return DotPower(gamma, degree, coef0, width) if is_equal else None


def _root(power: Fraction, degree: int) -> float:
    """To the last digit, which takes one exact step of Newton's method."""
    root = Fraction(float(power) ** (1 / degree))
    return float(root - (root**degree - power) / (degree * root ** (degree - 1)))
