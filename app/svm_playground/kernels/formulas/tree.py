"""A formula once it has been read."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

Tree = float | str | tuple[Any, ...]
"""A number, a name, or an operation followed by its operands: ("+", "x1", ("exp", 2.0))"""

FUNCTIONS = ("exp", "log", "sqrt", "abs", "sin", "cos", "tanh", "min", "max")
EXTREMA = ("min", "max")
"""They take two operands. With more, the first operand is the same function of all but the last."""
CONSTANTS = ("pi", "e")
NORMS = {"norm_x": "x", "norm_z": "z"}
"""‖x‖ and ‖z‖, with the point that each measures"""
OF_FEATURE = ("x1", "norm_x")
OF_KERNEL = ("x1", "z1", *NORMS, "dot", "dist", "gamma")
"""x1 and z1 stand for all the coordinates of their points."""
OF_BUILT_IN_KERNEL = (*OF_KERNEL, "degree", "coef0")
_COORDINATE = re.compile(r"[xz][1-9][0-9]{0,3}")


def coordinate_number(name: str) -> int | None:
    """7 for x7 or z7, and None for any other name."""
    return int(name[1:]) if _COORDINATE.fullmatch(name) else None


def named_coordinates(trees: Iterable[Tree]) -> tuple[int, ...]:
    """The numbers of those that the formulas name, in either point, in rising order."""
    numbers = {coordinate_number(name) for tree in trees for name in variables_in(tree)}
    return tuple(sorted(filter(None, numbers)))


def parts(tree: Tree) -> Iterator[Tree]:
    """Itself and everything in it."""
    yield tree
    if isinstance(tree, tuple):
        for operand in tree[1:]:
            yield from parts(operand)


def variables_in(tree: Tree) -> set[str]:
    return {part for part in parts(tree) if isinstance(part, str) and part not in CONSTANTS}


def may_jump(tree: Tree) -> bool:
    """Whether it can have a pole or a step, which takes a division or a power that acts like one."""
    return any(
        (part[0] == "/" and variables_in(part[2]) - {"gamma"})
        or (part[0] == "^" and not isinstance(part[2], float))
        for part in parts(tree)
        if isinstance(part, tuple)
    )
