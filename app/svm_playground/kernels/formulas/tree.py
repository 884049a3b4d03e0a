"""A formula once it has been read."""

from collections.abc import Iterator
from typing import Any

Tree = float | str | tuple[Any, ...]
"""A number, a name, or an operation followed by its operands: ("+", "x1", ("exp", 2.0))"""

FUNCTIONS = ("exp", "log", "sqrt", "abs", "sin", "cos", "tanh", "min", "max")
EXTREMA = ("min", "max")
"""They take two operands. With more, the first operand is the same function of all but the last."""
CONSTANTS = ("pi", "e")
COORDINATES = {"x": ("x1", "x2"), "z": ("z1", "z2")}
NORMS = {"norm_x": "x", "norm_z": "z"}
"""‖x‖ and ‖z‖, with the point that each measures"""
OF_FEATURE = (*COORDINATES["x"], "norm_x")
OF_KERNEL = (*COORDINATES["x"], *COORDINATES["z"], *NORMS, "dot", "dist", "gamma")
OF_BUILT_IN_KERNEL = (*OF_KERNEL, "degree", "coef0")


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
