"""Multiplying a formula out, so that two spellings of one polynomial come out equal."""

from fractions import Fraction
from functools import lru_cache

from svm_playground.arrays import EPSILON
from svm_playground.kernels.formulas.evaluation import is_whole_power
from svm_playground.kernels.formulas.symbolic import (
    Expression,
    approximate,
    as_rational,
    by_variables,
    expression_of,
)
from svm_playground.kernels.formulas.tree import NORMS, Tree, variables_in
from svm_playground.solver.exact import TooHardError

Powers = tuple[int, ...]
"""Of x₁, x₂, z₁, z₂ and the distance. That of the distance is 0 or 1."""
Terms = dict[Powers, Fraction]

_NAMES = ("x1", "x2", "z1", "z2", "sqrt")
"""The distance is the only root of a variable that a polynomial formula can hold."""
_MOST_DEGREE = 20
_COEFFICIENT_TOLERANCE = 16 * EPSILON
"""For the relative error in an irrational coefficient. One that has cancelled may even be 0."""


@lru_cache(maxsize=256)
def expanded(tree: Tree, gamma: float = 1.0) -> Terms | None:
    """None unless it is a polynomial of a useful size. Irrational coefficients are rounded."""
    if (coefficients := _coefficients(tree, gamma)) is None:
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


def has_rational_coefficients(tree: Tree) -> bool:
    """Whether it is a polynomial that `expanded` gives exactly."""
    coefficients = _coefficients(tree, 1.0)
    return coefficients is not None and None not in map(as_rational, coefficients.values())


@lru_cache(maxsize=256)
def _coefficients(tree: Tree, gamma: float) -> dict[Powers, Expression] | None:
    if not _is_polynomial(tree):
        return None
    try:
        groups = by_variables(expression_of(tree, {"gamma": Fraction(gamma)}))
    except TooHardError:
        return None
    coefficients = {
        tuple(sum(power for atom, power in monomial if atom.name == name) for name in _NAMES): coefficient
        for monomial, coefficient in groups.items()
    }
    return coefficients if max(map(sum, coefficients), default=0) <= _MOST_DEGREE else None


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
