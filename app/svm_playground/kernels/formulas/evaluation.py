"""A formula's values, which are not finite where it is undefined, and how much rounding they hold."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, Floats, LongDouble
from svm_playground.kernels.formulas.tree import Tree, parts


def _unless(is_undefined: Any, result: Any) -> Any:
    """An infinity could turn finite again, as in tanh(1/0)."""
    return np.where(is_undefined, np.nan, result) if np.any(is_undefined) else result


_OPERATIONS: dict[str, Callable[..., Any]] = {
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
}
_SLOPES: dict[str, Callable[..., tuple[Any, ...]]] = {
    "*": lambda _, a, b: (b, a),
    "/": lambda result, _, b: (1 / b, result / b),
    "^": lambda result, a, b: (b * result / a, result * np.log(np.abs(a))),
    "exp": lambda result, _: (result,),
    "log": lambda _, a: (1 / a,),
    "sqrt": lambda result, _: (0.5 / result,),
    "tanh": lambda result, _: (1 - result**2,),
}
"""By each operand, from the result and the operands. The other operations' are at most 1."""
_FUNCTION_EPSILON = EPSILON if np.exp(LongDouble(EPSILON / 8)) == 1 else LONG_DOUBLE_EPSILON
"""In a browser, functions have only float64's digits in any precision."""


class Variables(dict[str, Any]):
    """Those of a feature, or of a kernel between two sets of points. Each is worked out when first needed."""

    def __init__(self, x: Floats, z: Floats | None = None, gamma: float = 1.0) -> None:
        """The points lie along the last axis, and the other axes broadcast."""
        self.kind = np.result_type(x, x if z is None else z).type
        x = x.astype(self.kind, copy=False)
        self.update(
            x1=x[..., 0], x2=x[..., 1], gamma=self.kind(gamma), pi=self.kind(np.pi), e=self.kind(np.e)
        )
        if z is not None:
            self.update(z1=z[..., 0], z2=z[..., 1])

    def __missing__(self, name: str) -> Any:
        if name == "dot":
            self[name] = self["x1"] * self["z1"] + self["x2"] * self["z2"]
        elif name == "dist":
            self[name] = np.sqrt(self["dist²"])
        else:
            self[name] = np.square(self["x1"] - self["z1"]) + np.square(self["x2"] - self["z2"])
        return self[name]


def values(tree: Tree, variables: Variables) -> Any:
    """A formula that leaves out a variable may give fewer axes, so broadcast the result."""
    with np.errstate(all="ignore"):
        return _value(tree, variables)


def constant(tree: Tree, gamma: float = 1.0) -> Any:
    return values(tree, Variables(np.zeros(2, LongDouble), gamma=gamma))


def _value(tree: Tree, variables: Variables) -> Any:
    if not isinstance(tree, tuple):
        return variables[tree] if isinstance(tree, str) else variables.kind(tree)
    if tree == ("^", "dist", 2.0):
        return variables["dist²"]
    if _is_whole_power(tree):
        return _multiplied_out(_value(tree[1], variables), int(tree[2]))
    return _OPERATIONS[tree[0]](*(_value(operand, variables) for operand in tree[1:]))


def _is_whole_power(tree: tuple[Any, ...]) -> bool:
    return tree[0] == "^" and isinstance(tree[2], float) and tree[2].is_integer() and tree[2] > 0


def _multiplied_out(base: Any, exponent: int) -> Any:
    """Quicker than a power, and as precise as the numbers are."""
    if exponent == 1:
        return base
    half = _multiplied_out(base * base, exponent // 2)
    return half * base if exponent % 2 else half


def error_in(tree: Tree, variables: Variables) -> float:
    """The most that rounding may add to one of its values, if each rounding were of relative size 1."""
    with np.errstate(all="ignore"):
        return min(float(np.max(_with_error(tree, variables)[1])), 1e120)


def _with_error(tree: Tree, variables: Variables) -> tuple[Any, Any]:
    if not isinstance(tree, tuple):
        value = _value(tree, variables)
        if tree == "dot":
            return value, sum(np.abs(variables[f"x{axis}"] * variables[f"z{axis}"]) for axis in "12")
        return value, 2 * value if tree == "dist" else 0.0
    operands, errors = zip(*(_with_error(operand, variables) for operand in tree[1:]), strict=True)
    result = _OPERATIONS[tree[0]](*operands)
    slopes = _SLOPES[tree[0]](result, *operands) if tree[0] in _SLOPES else (1.0, 1.0)
    carried = (np.abs(slope) * error for slope, error in zip(slopes, errors, strict=False))
    own = np.abs(result) * (tree[2] if _is_whole_power(tree) else 1) / 2
    return result, own + sum(np.where(np.isfinite(each), each, 0.0) for each in carried)


def finest_epsilon(trees: Iterable[Tree]) -> float:
    """The size of one rounding error in extended precision."""
    has_functions = any(
        part[0] in ("exp", "log", "sin", "cos", "tanh", "^") and not _is_whole_power(part)
        for tree in trees
        for part in parts(tree)
        if isinstance(part, tuple)
    )
    return _FUNCTION_EPSILON if has_functions else LONG_DOUBLE_EPSILON
