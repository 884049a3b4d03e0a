"""Multiplying a formula out, so that two spellings of one polynomial come out equal."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from svm_playground.arrays import EPSILON
from svm_playground.kernels.formulas.axes import PLANE, RESTS, Axes
from svm_playground.kernels.formulas.evaluation import is_whole_power
from svm_playground.kernels.formulas.symbolic import (
    Expression,
    Monomial,
    approximate,
    as_rational,
    by_variables,
    expression_of,
)
from svm_playground.kernels.formulas.tree import NORMS, Tree, variables_in
from svm_playground.solver.exact import TooHardError


class Powers(NamedTuple):
    x: tuple[int, ...]
    """Of each coordinate that the axes write out"""
    z: tuple[int, ...]
    dist: int
    """0 or 1. The distance is the only root of a variable that a polynomial formula can hold."""
    rest_dot: int
    rest_x: int
    rest_z: int

    @property
    def degree(self) -> int:
        return sum(self.x) + sum(self.z) + self.dist + 2 * (self.rest_dot + self.rest_x + self.rest_z)


Terms = dict[Powers, Fraction]

_MOST_DEGREE = 20
_COEFFICIENT_TOLERANCE = 16 * EPSILON
"""For the relative error in an irrational coefficient. One that has cancelled may even be 0."""


@lru_cache(maxsize=256)
def expanded(tree: Tree, gamma: float = 1.0, axes: Axes = PLANE) -> Terms | None:
    """None unless it is a polynomial of a useful size. Irrational coefficients are rounded."""
    if (coefficients := _coefficients(tree, gamma, axes)) is None:
        return None
    terms = {}
    for powers, expression in sorted(coefficients.items()):
        if (number := as_rational(expression)) is None:
            value, error = approximate(expression)
            if not error < _COEFFICIENT_TOLERANCE * abs(value):
                return None
            number = Fraction(*value.as_integer_ratio())
        terms[powers] = number
    return terms


def has_rational_coefficients(tree: Tree, axes: Axes) -> bool:
    """Whether it is a polynomial that `expanded` gives exactly."""
    coefficients = _coefficients(tree, 1.0, axes)
    return coefficients is not None and None not in map(as_rational, coefficients.values())


@lru_cache(maxsize=256)
def _coefficients(tree: Tree, gamma: float, axes: Axes) -> dict[Powers, Expression] | None:
    if not _is_polynomial(tree):
        return None
    try:
        groups = by_variables(expression_of(tree, {"gamma": Fraction(gamma)}, axes))
    except TooHardError:
        return None
    coefficients = {_powers(monomial, axes): coefficient for monomial, coefficient in groups.items()}
    return coefficients if all(powers.degree <= _MOST_DEGREE for powers in coefficients) else None


def _powers(monomial: Monomial, axes: Axes) -> Powers:
    by_name = {atom.name: power for atom, power in monomial}
    x, z = (tuple(by_name.get(name, 0) for name in axes.names(point)) for point in "xz")
    return Powers(x, z, *(by_name.get(name, 0) for name in ("sqrt", *RESTS)))


def _is_polynomial(tree: Tree) -> bool:
    """As it is written. log(x₁) − log(x₁) multiplies out to 0, but has no value for x₁ < 0."""
    if not isinstance(tree, tuple) or _is_constant(tree):
        return tree not in NORMS
    if is_whole_power(tree) and tree[1] in NORMS:
        return bool(tree[2] % 2 == 0)
    if tree[0] in ("+", "-", "*", "neg"):
        return all(map(_is_polynomial, tree[1:]))
    return (is_whole_power(tree) or (tree[0] == "/" and _is_constant(tree[2]))) and _is_polynomial(tree[1])


def _is_constant(tree: Tree) -> bool:
    return variables_in(tree) <= {"gamma"}
