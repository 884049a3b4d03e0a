"""Multiplying a formula out, in exact fractions, so that two spellings of one polynomial come out equal."""

from fractions import Fraction
from functools import lru_cache, reduce
from operator import add

import numpy as np

from svm_playground.kernels.formulas.evaluation import constant
from svm_playground.kernels.formulas.tree import Tree, variables_in

Terms = dict[tuple[int, ...], Fraction]
"""Each coefficient, by the powers of x₁, x₂, z₁, z₂ and the distance. That of the distance is 0 or 1."""

_NAMES = ("x1", "x2", "z1", "z2", "dist")
_ONE = (0,) * len(_NAMES)
_MOST_DEGREE = 20
_MOST_PRODUCTS = 3000
_MOST_BITS = 4000
SQUARED_DISTANCE = ("+", ("^", ("-", "x1", "z1"), 2.0), ("^", ("-", "x2", "z2"), 2.0))


class _NoPolynomialError(Exception):
    """Or none of a useful size."""


@lru_cache(maxsize=256)
def expanded(tree: Tree, gamma: float = 1.0) -> Terms | None:
    try:
        return _Expansion(gamma).of(tree)
    except _NoPolynomialError:
        return None


class _Expansion:
    def __init__(self, gamma: float) -> None:
        self._gamma, self._products = gamma, 0

    def of(self, tree: Tree) -> Terms:
        match tree:
            case str() if tree in _NAMES:
                return {tuple(int(name == tree) for name in _NAMES): Fraction(1)}
            case "dot":
                return self.of(("+", ("*", "x1", "z1"), ("*", "x2", "z2")))
            case ("neg", operand):
                return {powers: -each for powers, each in self.of(operand).items()}
            case ("+" | "-" as sign, left, right):
                return _sum(
                    [*self.of(left).items(), *self.of(right if sign == "+" else ("neg", right)).items()]
                )
            case ("*", left, right):
                return self._product(self.of(left), self.of(right))
            case ("/", left, right) if (divisor := self.of(right)).keys() == {_ONE}:
                return self._product(self.of(left), {_ONE: 1 / divisor[_ONE]})
            case ("^", base, float(exponent)) if exponent.is_integer() and exponent <= _MOST_DEGREE:
                return reduce(self._product, [self.of(base)] * int(exponent), {_ONE: Fraction(1)})
        return self._constant(tree)

    def _constant(self, tree: Tree) -> Terms:
        if variables_in(tree) - {"gamma"} or not 0 <= abs(value := constant(tree, self._gamma)) < 1e300:
            raise _NoPolynomialError
        # A typed 0.1 is a tenth.
        exact = (
            Fraction(repr(tree))
            if isinstance(tree, float)
            else Fraction(*np.longdouble(value).as_integer_ratio())
        )
        return _sum([(_ONE, exact)])

    def _product(self, left: Terms, right: Terms) -> Terms:
        self._products += len(left) * len(right)
        if self._products > _MOST_PRODUCTS:
            raise _NoPolynomialError
        terms: list[tuple[tuple[int, ...], Fraction]] = []
        for powers, factor in left.items():
            for others, other in right.items():
                total = tuple(map(add, powers, others))
                term = {(*total[:-1], total[-1] % 2): factor * other}
                terms += (self._product(term, self.of(SQUARED_DISTANCE)) if total[-1] == 2 else term).items()
        return _sum(terms)


def _sum(terms: list[tuple[tuple[int, ...], Fraction]]) -> Terms:
    total: Terms = {}
    for powers, coefficient in terms:
        total[powers] = each = total.get(powers, 0) + coefficient
        if (
            sum(powers) > _MOST_DEGREE
            or each.numerator.bit_length() + each.denominator.bit_length() > _MOST_BITS
        ):
            raise _NoPolynomialError
    return {powers: coefficient for powers, coefficient in total.items() if coefficient}
