"""A formula's exact value: a polynomial with rational coefficients in atoms, such as π, sin(3/2) or z₁.

Equal expressions are equal numbers, so a tie that shows here is a true one. Unequal expressions may be equal
numbers too, since only a few identities are known. That can lose a proof, but never gives a false one.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from svm_playground.arrays import LongDouble
from svm_playground.kernels.formulas.axes import WHOLE_POINT_NAMES, Axes, definition, total
from svm_playground.kernels.formulas.evaluation import Variables, as_fraction
from svm_playground.kernels.formulas.rounding import UNBOUNDED, values_with_errors
from svm_playground.kernels.formulas.tree import Tree
from svm_playground.solver.exact import TooHardError


class Atom(NamedTuple):
    """A variable, π, or an operation whose result is not known to be any simpler."""

    name: str
    operands: tuple["Expression", ...] = ()
    is_variable: bool = False
    """Whether it is a variable or depends on one"""


Monomial = frozenset[tuple[Atom, int]]
"""Atoms with their powers"""
Expression = frozenset[tuple[Monomial, Fraction]]
"""Monomials with their coefficients, none of which is 0"""

UNIT: Monomial = frozenset()
ZERO: Expression = frozenset()
_PI: Monomial = frozenset({(Atom("pi"), 1)})
_HALF = Fraction(1, 2)
_RATIONAL_SINES = {Fraction(0): Fraction(0), Fraction(1, 6): _HALF, _HALF: Fraction(1)}
"""By the angle over π, in the first quadrant. There are no others."""
_RATIONAL_VALUES = {("exp", 0): 1, ("log", 1): 0, ("tanh", 0): 0}
_MOST_EXPONENT = 100
_MOST_PRODUCTS = 3000
_MOST_BITS = 20_000


def expression_of(tree: Tree, known: Mapping[str, Fraction], axes: Axes) -> Expression:
    """Variables that are not `known` stay as atoms. It raises `TooHardError` if the result grows too long."""
    return _Evaluation(known, axes).of(tree)


@lru_cache(maxsize=4096)
def at_point(tree: Tree, point: tuple[Fraction, ...], gamma: float = 1.0) -> Expression:
    axes = Axes.all(len(point))
    return expression_of(tree, dict(zip(axes.names("x"), point, strict=True), gamma=Fraction(gamma)), axes)


def as_rational(expression: Expression) -> Fraction | None:
    terms = dict(expression)
    return terms.get(UNIT, Fraction(0)) if terms.keys() <= {UNIT} else None


def constant(number: Fraction | int) -> Expression:
    return _sum([(UNIT, Fraction(number))])


def by_variables(expression: Expression) -> dict[Monomial, Expression]:
    """Each product of variable atoms, with the constant that multiplies it."""
    groups: dict[Monomial, list[tuple[Monomial, Fraction]]] = {}
    for monomial, coefficient in expression:
        variable = frozenset(each for each in monomial if each[0].is_variable)
        groups.setdefault(variable, []).append((monomial - variable, coefficient))
    return {variable: frozenset(terms) for variable, terms in groups.items()}


@lru_cache(maxsize=4096)
def approximate(expression: Expression) -> tuple[Any, float]:
    """A constant's value in long double, and a bound on the error in that."""
    try:
        value, error = values_with_errors(_as_tree(expression), Variables(np.zeros(2, LongDouble)))
    except OverflowError:
        return LongDouble(0), np.inf
    return (value, float(error)) if error < UNBOUNDED else (LongDouble(0), np.inf)


def _as_tree(expression: Expression) -> Tree:
    terms: list[Tree] = []
    for monomial, coefficient in expression:
        term: Any = coefficient
        for (name, operands, _), power in monomial:
            term = ("*", term, ("^", (name, *map(_as_tree, operands)) if operands else name, float(power)))
        terms.append(term)
    return total(terms)


class _Evaluation:
    def __init__(self, known: Mapping[str, Fraction], axes: Axes) -> None:
        self._known, self._axes, self._products = known, axes, 0

    def of(self, tree: Tree) -> Expression:
        if isinstance(tree, tuple):
            return self._operation(tree[0], *map(self.of, tree[1:]))
        if not isinstance(tree, str):
            return constant(as_fraction(tree))
        if tree in WHOLE_POINT_NAMES:
            return self.of(definition(tree, self._axes))
        if tree == "e":
            return self.of(("exp", 1.0))
        if tree in self._known:
            return constant(self._known[tree])
        return _alone(Atom(tree, is_variable=tree != "pi"))

    def _operation(self, name: str, a: Expression, b: Expression = ZERO) -> Expression:
        match name:
            case "+":
                return _sum([*a, *b])
            case "-":
                return _sum([*a, *_negated(b)])
            case "neg":
                return _negated(a)
            case "*":
                return self._product(a, b)
            case "/":
                return self._product(a, _reciprocal(b))
            case "^":
                return self._power(a, b)
            case "min" | "max":
                return self._extremum(1 if name == "max" else -1, a, b)
        fixed = by_variables(a).get(UNIT, ZERO)
        if name in ("exp", "sin", "cos") and fixed and fixed != a:
            return self._of_sum(name, fixed, a - fixed)
        return _function(name, a)

    def _extremum(self, sign: int, a: Expression, b: Expression) -> Expression:
        """One of the two, if it is certain which. Otherwise (a + b ± |a − b|)/2."""
        difference = self._operation("-", a, b)
        if by_variables(difference).keys() == {UNIT} and as_rational(difference) is None:
            value, error = approximate(difference)
            if abs(value) > error:
                return a if sign * value > 0 else b
        gap = self._product(constant(sign), _function("abs", difference))
        return self._product(constant(_HALF), _sum([*a, *b, *gap]))

    def _of_sum(self, name: str, a: Expression, b: Expression) -> Expression:
        """The addition theorems, which show that a kernel such as cos(x₁ − z₁) has few features."""
        products = {
            "exp": [("exp", "exp", 1)],
            "sin": [("sin", "cos", 1), ("cos", "sin", 1)],
            "cos": [("cos", "cos", 1), ("sin", "sin", -1)],
        }[name]
        return _sum(
            (monomial, sign * coefficient)
            for of_a, of_b, sign in products
            for monomial, coefficient in self._product(_function(of_a, a), _function(of_b, b))
        )

    def _power(self, base: Expression, exponent: Expression) -> Expression:
        power = as_rational(exponent)
        if power is None or power.denominator > 2 or abs(power) > _MOST_EXPONENT:
            return base if as_rational(base) == 1 else _opaque("^", base, exponent)
        if power.denominator == 2:
            base = _function("sqrt", base)
        factor = _reciprocal(base) if power < 0 else base
        return reduce(self._product, [factor] * abs(power.numerator), constant(1))

    def _product(self, left: Expression, right: Expression) -> Expression:
        self._products += len(left) * len(right)
        if self._products > _MOST_PRODUCTS:
            raise TooHardError
        return _sum(
            term
            for one, factor in left
            for other, coefficient in right
            for term in self._term(one, other, factor * coefficient)
        )

    def _term(
        self, one: Monomial, other: Monomial, coefficient: Fraction
    ) -> Iterable[tuple[Monomial, Fraction]]:
        """Their product, with no square of a root or a cosine left in it."""
        powers = dict(one)
        for atom, power in other:
            powers[atom] = powers.get(atom, 0) + power
        squared = [atom for atom, power in powers.items() if power == 2 and atom.name in ("sqrt", "cos")]
        rest = frozenset(each for each in powers.items() if each[0] not in squared)
        term = frozenset({(rest, coefficient)})
        for name, (square,), _ in squared:
            if name == "cos":
                sine = _function("sin", square)
                square = self._operation("-", constant(1), self._product(sine, sine))
            term = self._product(term, square)
        return term


def _function(name: str, operand: Expression) -> Expression:
    if name in ("sin", "cos") and (terms := dict(operand)).keys() <= {_PI}:
        return _sine_of_pi_times(terms.get(_PI, Fraction(0)) + (_HALF if name == "cos" else 0))
    if (number := as_rational(operand)) is not None:
        if name == "abs":
            return constant(abs(number))
        if number.denominator == 1 and (name, number.numerator) in _RATIONAL_VALUES:
            return constant(_RATIONAL_VALUES[name, number.numerator])
        if name == "sqrt" and (root := Fraction(*map(isqrt, abs(number).as_integer_ratio()))) ** 2 == number:
            return constant(root)
    if name in ("sin", "tanh", "cos", "abs") and _leads_with_minus(operand):
        mirrored = _opaque(name, _negated(operand))
        return _negated(mirrored) if name in ("sin", "tanh") else mirrored
    return _opaque(name, operand)


def _sine_of_pi_times(angle: Fraction) -> Expression:
    half_turns, angle = divmod(angle, 1)
    angle = min(angle, 1 - angle)
    is_rational = angle in _RATIONAL_SINES
    sine = constant(_RATIONAL_SINES[angle]) if is_rational else _opaque("sin", frozenset({(_PI, angle)}))
    return _negated(sine) if half_turns % 2 else sine


def _reciprocal(expression: Expression) -> Expression:
    if not expression:
        raise TooHardError
    number = as_rational(expression)
    return constant(1 / number) if number else _opaque("/", constant(1), expression)


def _leads_with_minus(expression: Expression) -> bool:
    """It picks one of a and −a. Which one does not matter, so any fixed order of the terms will do."""
    return min(expression, key=lambda term: hash(term[0]))[1] < 0


def _opaque(name: str, *operands: Expression) -> Expression:
    is_variable = any(atom.is_variable for each in operands for monomial, _ in each for atom, _ in monomial)
    return _alone(Atom(name, operands, is_variable))


def _alone(atom: Atom) -> Expression:
    return frozenset({(frozenset({(atom, 1)}), Fraction(1))})


def _negated(expression: Expression) -> Expression:
    return frozenset((monomial, -coefficient) for monomial, coefficient in expression)


def _sum(terms: Iterable[tuple[Monomial, Fraction]]) -> Expression:
    sums: dict[Monomial, Fraction] = {}
    for monomial, coefficient in terms:
        sums[monomial] = each = sums[monomial] + coefficient if monomial in sums else coefficient
        if each.numerator.bit_length() + each.denominator.bit_length() > _MOST_BITS:
            raise TooHardError
    return frozenset(term for term in sums.items() if term[1])
