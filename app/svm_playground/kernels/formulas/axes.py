"""What `dot`, `dist` and the norms stand for, in terms of the coordinates.

Writing out thousands of coordinates would help nobody. Those that a formula does not name appear only in
three sums, the rests, which then count as variables of their own.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from svm_playground.kernels.formulas.tree import Tree, named_coordinates

RESTS = ("rest_dot", "rest_x", "rest_z")
"""Σxᵢzᵢ, Σxᵢ² and Σzᵢ² over the coordinates that are not written out"""


@dataclass(frozen=True)
class Axes:
    numbers: tuple[int, ...]
    """Of the coordinates that are written out, counting from 1"""
    has_rest: bool = False

    @classmethod
    def all(cls, width: int) -> "Axes":
        return cls(tuple(range(1, width + 1)))

    @classmethod
    def of(cls, trees: Iterable[Tree], width: int) -> "Axes":
        named = named_coordinates(trees)
        return cls.all(width) if width <= 2 else cls(named, len(named) < width)

    def names(self, point: str) -> list[str]:
        return [f"{point}{number}" for number in self.numbers]


PLANE = Axes.all(2)
WHOLE_POINT_NAMES = ("dot", "dist", "norm_x", "norm_z")


@lru_cache(maxsize=64)
def definition(name: str, axes: Axes) -> Tree:
    """Of one of `WHOLE_POINT_NAMES`."""
    both = list(zip(axes.names("x"), axes.names("z"), strict=True))
    terms: list[Tree]
    rest: Tree
    if name == "dot":
        terms, rest = [("*", x, z) for x, z in both], "rest_dot"
    elif name == "dist":
        terms = [("^", ("-", x, z), 2.0) for x, z in both]
        rest = ("-", ("+", "rest_x", "rest_z"), ("*", 2.0, "rest_dot"))
    else:
        terms, rest = [("^", each, 2.0) for each in axes.names(name[-1])], f"rest_{name[-1]}"
    whole = total([*terms, rest] if axes.has_rest else terms)
    return whole if name == "dot" else ("sqrt", whole)


def total(terms: list[Tree]) -> Tree:
    """Their sum, in pairs, so that the tree stays shallow."""
    if len(terms) < 2:
        return terms[0] if terms else 0.0
    half = len(terms) // 2
    return "+", total(terms[:half]), total(terms[half:])
