"""A formula's values, which are not finite where it is undefined."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from svm_playground.arrays import Floats, LongDouble
from svm_playground.kernels.formulas import pairs
from svm_playground.kernels.formulas.tree import NORMS, Tree, coordinate_number

_CONSTANTS = {
    "pi": Fraction("3.141592653589793238462643383279502884"),
    "e": Fraction("2.718281828459045235360287471352662498"),
}


def _unless(is_undefined: Any, result: Any) -> Any:
    """NaN where it is undefined, because an infinity could turn finite again, as in tanh(1/0)."""
    return np.where(is_undefined, np.nan, result) if np.any(is_undefined) else result


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": lambda a, b: _unless(b == 0, np.divide(a, b)),
    "^": lambda a, b: _unless(np.isnan(a + b) | (a == 0) & (b < 0), np.power(a, b)),
    "neg": np.negative,
    "exp": np.exp,
    "log": lambda a: _unless(a == 0, np.log(a)),
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
    "min": np.minimum,
    "max": np.maximum,
}
SQUARED_LENGTHS = {("^", name, 2.0): f"{name}²" for name in ("dist", *NORMS)}
"""These are worked out with no root."""


@lru_cache(maxsize=1024, typed=True)
def as_fraction(number: float | Fraction) -> Fraction:
    """A typed 0.1 means a tenth."""
    return Fraction(repr(number)) if isinstance(number, float) else number


@lru_cache(maxsize=1024)
def rounded(number: Fraction, kind: Any = LongDouble) -> Any:
    """With all the digits that this type of float has."""
    leading = float(number)
    return kind(leading) + kind(float(number - Fraction(leading)))


class Variables(dict[str, Any]):
    """Those of a feature, or of a kernel between two sets of points. Each is worked out when first needed."""

    def __init__(self, x: Floats, z: Floats | None = None, gamma: float = 1.0) -> None:
        """The points lie along the last axis, and the other axes broadcast."""
        self.kind: Any = np.result_type(x, x if z is None else z).type
        x = x.astype(self.kind, copy=False)
        self.points: dict[str, Any] = {"x": x, "z": z}
        self.width: int = x.shape[-1]
        self["gamma"] = self.kind(gamma)

    def __missing__(self, name: str) -> Any:
        if name in _CONSTANTS:
            self[name] = rounded(_CONSTANTS[name], self.kind)
        elif number := coordinate_number(name):
            self[name] = self.points[name[0]][..., number - 1]
        elif name == "dot":
            self[name] = pairs.dot(self.points["x"], self.points["z"])
        elif name == "dist" or name in NORMS:
            self[name] = np.sqrt(self[f"{name}²"])
        elif point := NORMS.get(name.removesuffix("²")):
            self[name] = np.square(self.points[point], dtype=self.kind).sum(axis=-1)
        else:
            self[name] = pairs.squared_distance(self.points["x"], self.points["z"])
        return self[name]


def values(tree: Tree, variables: Variables) -> Any:
    """A formula that leaves out a variable may give fewer axes, so broadcast the result."""
    with np.errstate(all="ignore"):
        return _value(tree, variables)


def constant(tree: Tree, gamma: float = 1.0) -> Any:
    return values(tree, Variables(np.zeros(2, LongDouble), gamma=gamma))


def _value(tree: Tree, variables: Variables) -> Any:
    if not isinstance(tree, tuple):
        return variables[tree] if isinstance(tree, str) else rounded(as_fraction(tree), variables.kind)
    if tree[0] == "^" and tree in SQUARED_LENGTHS:
        return variables[SQUARED_LENGTHS[tree]]
    if is_whole_power(tree):
        return integer_power(_value(tree[1], variables), int(tree[2]))
    return OPERATIONS[tree[0]](*(_value(operand, variables) for operand in tree[1:]))


def is_whole_power(tree: tuple[Any, ...]) -> bool:
    return tree[0] == "^" and isinstance(tree[2], float) and tree[2].is_integer() and tree[2] > 0


def integer_power(base: Any, exponent: int) -> Any:
    """By squaring, which is quicker than `np.power`, and keeps long double's digits in a browser."""
    if exponent == 1:
        return base
    half = integer_power(base * base, exponent // 2)
    return half * base if exponent % 2 else half
