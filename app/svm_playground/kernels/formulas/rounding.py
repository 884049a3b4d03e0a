"""A bound on the rounding error in a formula's values.

Each operation adds its own rounding, and passes on each operand's error times the steepest slope that it has
anywhere near that operand. So the bound is no first-order estimate: it also holds beside a pole, where it is
huge, and beside a root of 0. It assumes only that the formula has a value, and that the maths library is good
to `_FUNCTION_ROUNDINGS`.

Slopes are taken over a range that also holds the values of any finer precision. So a bound for float64,
scaled by `finest_epsilon` over float64's epsilon, holds for long double too.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, LongDouble
from svm_playground.kernels.formulas import pairs
from svm_playground.kernels.formulas.evaluation import (
    OPERATIONS,
    SQUARED_LENGTHS,
    Variables,
    as_fraction,
    integer_power,
    is_whole_power,
    rounded,
    values,
)
from svm_playground.kernels.formulas.tree import CONSTANTS, EXTREMA, NORMS, Tree, parts

UNBOUNDED = 1e120
"""Stands for an infinite error, which would give NaN when multiplied by 0. No feature is nearly as large."""
_LIBRARY_FUNCTIONS = ("exp", "log", "sin", "cos", "tanh", "^")
_FUNCTION_ROUNDINGS = 4
"""In units of the last digit. numpy promises this much, and C libraries do better."""
_FUNCTION_EPSILON = EPSILON if np.exp(LongDouble(EPSILON / 8)) == 1 else LONG_DOUBLE_EPSILON
"""In a browser, functions have only float64's digits in any precision."""
_UNDERFLOW = 1e-290
"""More than any result loses by underflowing."""
_REACH = 3
"""Slopes are taken this many errors to either side of a value."""
_SAFETY = 1.001
"""Covers the rounding of the bound itself."""

Bounded = tuple[Any, Any]
"""Values, and a bound on their errors. Where nothing was rounded, the bound is None."""


def values_with_errors(tree: Tree, variables: Variables, is_scaled: bool = False) -> tuple[Any, Any]:
    """What `values` gives, and how far the true values can be from that. Broadcast both.

    `is_scaled` says that standardizing has rounded the coordinates.
    """
    with np.errstate(all="ignore"):
        value, error = _Evaluation(variables, is_scaled).of(tree)
        return value, np.fmin(0.0 if error is None else _SAFETY * error, UNBOUNDED)


@lru_cache(maxsize=256)
def finest_epsilon(tree: Tree) -> float:
    """The size of one rounding error in long double."""
    has_functions = any(
        part[0] in _LIBRARY_FUNCTIONS and not is_whole_power(part)
        for part in parts(tree)
        if isinstance(part, tuple)
    )
    return _FUNCTION_EPSILON if has_functions else LONG_DOUBLE_EPSILON


class _Evaluation:
    def __init__(self, variables: Variables, is_scaled: bool) -> None:
        self._variables, self._is_scaled = variables, is_scaled
        self._epsilon = EPSILON if variables.kind is np.float64 else LONG_DOUBLE_EPSILON

    def of(self, tree: Tree) -> Bounded:
        if tree in ("dot", "dist", ("^", "dist", 2.0)):
            return self._of_both_points(tree)
        if tree in NORMS or tree in SQUARED_LENGTHS:
            return self._norm(tree)
        if isinstance(tree, str):
            value = self._variables[tree]
            is_rounded = tree in CONSTANTS or (self._is_scaled and tree != "gamma")
            return value, self._epsilon * np.abs(value) if is_rounded else None
        if not isinstance(tree, tuple):
            number = as_fraction(tree)
            value = rounded(number, self._variables.kind)
            return value, None if float(number) == number else self._epsilon * abs(value) + _UNDERFLOW
        if is_whole_power(tree):
            return self._whole_power(self.of(tree[1]), int(tree[2]))
        return self._operation(tree[0], *(self.of(operand) for operand in tree[1:]))

    def _of_both_points(self, tree: Tree) -> Bounded:
        """`dot`, `dist` or its square. Rules of their own take fewer passes over the matrix."""
        value, epsilon = values(tree, self._variables), self._epsilon
        width, points = self._variables.width, self._variables.points.values()
        if tree == "dot":
            factor = (pairs.dot_roundings(width) + 2 * self._is_scaled) * epsilon
            x, z = map(_length, points)
            return value, (factor * x + _UNDERFLOW) * z + _UNDERFLOW
        error = pairs.distance_roundings(width) * epsilon * value
        error = error + (_UNDERFLOW**0.5 if tree == "dist" else _UNDERFLOW)
        if not self._is_scaled:
            return value, error
        x, z = (np.abs(point).sum(axis=-1) for point in points)
        shift = epsilon * x + epsilon * z
        return value, error + (shift if tree == "dist" else shift * (2 * self._variables["dist"] + shift))

    def _norm(self, tree: Tree) -> Bounded:
        """‖x‖, ‖z‖ or the square of one. Nothing cancels in a sum of squares, so the error is relative."""
        value = values(tree, self._variables)
        roundings = self._variables.width + (3 if self._is_scaled else 1)
        return value, roundings * self._epsilon * value + (_UNDERFLOW**0.5 if tree in NORMS else _UNDERFLOW)

    def _whole_power(self, base: Bounded, exponent: int) -> Bounded:
        a, of_a = base
        if exponent == 1:
            return base
        result = integer_power(a, exponent)
        error = (exponent - 1) * self._epsilon / 2 * np.abs(result) + _UNDERFLOW
        if of_a is not None:
            error = error + exponent * integer_power(np.abs(a) + _REACH * of_a, exponent - 1) * of_a
        return result, error

    def _operation(self, name: str, *operands: Bounded) -> Bounded:
        result = OPERATIONS[name](*(value for value, _ in operands))
        if name in ("neg", "abs"):
            return result, operands[0][1]
        if name in EXTREMA:
            return result, _through_extremum(result, *operands)
        relative = self._epsilon / 2
        if name in _LIBRARY_FUNCTIONS:
            relative = _FUNCTION_ROUNDINGS * max(self._epsilon, _FUNCTION_EPSILON)
            if _FUNCTION_EPSILON > LONG_DOUBLE_EPSILON:
                # Such a function first rounds its operands to float64.
                operands = tuple((a, EPSILON * np.abs(a) + _or_zero(of_a)) for a, of_a in operands)
        error = relative * np.abs(result)
        if name not in ("+", "-"):
            error += _UNDERFLOW
        if any(each is not None for _, each in operands):
            error += self._passed_on(name, *operands)
        return result, error

    def _passed_on(self, name: str, first: Bounded, second: Bounded = (None, None)) -> Any:
        """The error that the operands' errors cause in the result."""
        (a, of_a), (b, of_b) = first, second
        match name:
            case "+" | "-":
                return of_b if of_a is None else of_a if of_b is None else of_a + of_b
            case "*" if of_a is None or of_b is None:
                return np.abs(a) * of_b if of_a is None else np.abs(b) * of_a
            case "*":
                return _greatest(a, of_a) * of_b + _greatest(b, of_b) * of_a
            case "/" if of_b is None:
                return of_a / np.abs(b)
            case "/":
                least = _least(b, of_b)
                return (_or_zero(of_a) + _greatest(a, _or_zero(of_a)) * (of_b / least)) / least
            case "exp":
                return np.exp(a + _REACH * of_a) * of_a
            case "log":
                return of_a / _least(a, of_a)
            case "sqrt":
                # The slope at 0 is infinite, but √ changes by at most the root of the change.
                by_root = np.sqrt(of_a * (self._epsilon / LONG_DOUBLE_EPSILON))
                return np.fmin(of_a / (2 * np.sqrt(_least(a, of_a))), by_root)
            case "^":
                return self._through_power(a, _or_zero(of_a), b, _or_zero(of_b))
            case "tanh" if not np.max(of_a) < 1e3 * EPSILON:
                # Its flat ends damp a large error: cosh²(t) ≥ 1 + t².
                return of_a / (1 + _least(a, of_a) ** 2)
        return of_a

    def _through_power(self, a: Any, of_a: Any, b: Any, of_b: Any) -> Any:
        least, greatest = _least(a, of_a), _greatest(a, of_a)
        lowest, highest = b - _REACH * of_b, b + _REACH * of_b
        # |a|^b is monotonic in both, so it is largest at a corner.
        largest = np.maximum.reduce(
            [base**power for base in (least, greatest) for power in (lowest, highest)]
        )
        logarithm = np.maximum(np.abs(np.log(least)), np.abs(np.log(greatest)))
        by_slopes = largest * (_greatest(b, of_b) * of_a / least + logarithm * of_b)
        # Beside a base of 0 the slopes may be infinite, but the power itself is small.
        finer = LONG_DOUBLE_EPSILON / self._epsilon
        return np.fmin(by_slopes, 2 * largest / finer)


def _through_extremum(result: Any, first: Bounded, second: Bounded) -> Any:
    """It rounds nothing. It has the chosen operand's error, or the larger where the choice is in doubt."""
    if first[1] is None and second[1] is None:
        return None
    (a, of_a), (b, of_b) = ((value, _or_zero(error)) for value, error in (first, second))
    is_clear = np.abs(a - b) > _REACH * (of_a + of_b)
    return np.where(is_clear, np.where(result == a, of_a, of_b), np.maximum(of_a, of_b))


def _length(points: Any) -> Any:
    """It neither underflows nor overflows, as a sum of squares could."""
    largest = np.abs(points).max(axis=-1, keepdims=True)
    return largest[..., 0] * np.sqrt(np.square(points / np.where(largest, largest, 1)).sum(axis=-1))


def _or_zero(error: Any) -> Any:
    return 0.0 if error is None else error


def _greatest(value: Any, error: Any) -> Any:
    return np.abs(value) + _REACH * error


def _least(value: Any, error: Any) -> Any:
    return np.maximum(np.abs(value) - _REACH * error, 0.0)
