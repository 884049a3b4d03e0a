"""A small problem with its optimum, all in fractions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

Position = tuple[int, int]
Point = tuple[Position, int]
"""A position and its class, −1 or 1"""


@dataclass(frozen=True)
class SmallSpace:
    """The input plane, the map (x₁², x₂²), or with `gamma` the kernel (γ x·z + 1)²."""

    is_squared: bool = False
    gamma: Fraction | None = None

    def lift(self, position: Position) -> Position:
        return (position[0] ** 2, position[1] ** 2) if self.is_squared else position

    def product(self, one: Position, other: Position) -> Fraction | int:
        (x1, x2), (z1, z2) = self.lift(one), self.lift(other)
        return (self.gamma * (x1 * z1 + x2 * z2) + 1) ** 2 if self.gamma else x1 * z1 + x2 * z2

    def as_fields(self) -> dict[str, Any]:
        if self.gamma:
            return {"kernel": "poly", "degree": 2, "gamma": float(self.gamma), "coef0": 1}
        return {"feature_map": "squares"} if self.is_squared else {}


@dataclass(frozen=True)
class Exercise:
    points: Sequence[Point]
    alphas: Mapping[Point, Fraction]
    """Of the support vectors"""
    b: Fraction
    space: SmallSpace = field(default_factory=SmallSpace)
    cost: Fraction | None = None
    """None for a hard margin"""
    before: "Exercise | None" = None
    """The problem with one more point, which has been removed"""

    def score(self, position: Position) -> Fraction:
        """w·φ"""
        terms = (alpha * sign * self.space.product(at, position) for (at, sign), alpha in self.alphas.items())
        return sum(terms, Fraction(0))

    def margin_of(self, point: Point) -> Fraction:
        """y·f"""
        return point[1] * (self.score(point[0]) + self.b)

    def slack_of(self, point: Point) -> Fraction:
        return max(1 - self.margin_of(point), Fraction(0))

    @property
    def w(self) -> tuple[Fraction, Fraction]:
        """Meaningless if the space is a kernel's."""
        return self.score((1, 0)), self.score((0, 1))

    @property
    def squared_norm(self) -> Fraction:
        return sum((alpha * sign * self.score(at) for (at, sign), alpha in self.alphas.items()), Fraction(0))

    @property
    def objective(self) -> Fraction:
        return self.squared_norm / 2 + (self.cost or 0) * sum(map(self.slack_of, self.points))

    @property
    def shown(self) -> Sequence[Point]:
        """The points as they are numbered. A removed one keeps its number."""
        return self.before.points if self.before else self.points

    def number_of(self, point: Point) -> int:
        return self.shown.index(point) + 1

    def as_request(self) -> dict[str, Any]:
        sample = {"points": [list(at) for at, _ in self.shown], "labels": [sign for _, sign in self.shown]}
        margin = {"mode": "soft", "C": float(self.cost)} if self.cost else {"mode": "hard"}
        absent = {"sample_weight": [int(point in self.points) for point in self.shown]} if self.before else {}
        return {**sample, **margin, **self.space.as_fields(), **absent}


def solve_for_support(
    free: Sequence[Point], space: SmallSpace, bounded: Sequence[Point] = (), cost: Fraction | None = None
) -> Exercise | None:
    """Solves for three free support vectors and the `bounded` ones. None if the KKT conditions fail."""
    bounded_only = Exercise(
        [*free, *bounded], dict.fromkeys(bounded, cost or Fraction(0)), Fraction(0), space, cost
    )
    (origin, origin_sign), *others = free
    rest = -sum((sign * alpha for (_, sign), alpha in bounded_only.alphas.items()), Fraction(0))

    def from_origin(one: Position, other: Position) -> Fraction | int:
        return space.product(one, other) - space.product(one, origin)

    # With β = αy, Σβ = 0 gives the first β, and each other point's f differs from the first's as its y does.
    (a, b), (c, d) = ([from_origin(z, x) - from_origin(origin, x) for z, _ in others] for x, _ in others)
    if not (determinant := a * d - b * c):
        return None
    e, f = (
        sign
        - origin_sign
        - bounded_only.score(x)
        + bounded_only.score(origin)
        - rest * from_origin(origin, x)
        for x, sign in others
    )
    second, third = (e * d - b * f) / determinant, (a * f - e * c) / determinant
    betas = zip(free, (rest - second - third, second, third), strict=True)
    alphas = {point: beta * point[1] for point, beta in betas}
    if not all(alpha > 0 and (cost is None or alpha < cost) for alpha in alphas.values()):
        return None
    solved = replace(bounded_only, alphas={**alphas, **bounded_only.alphas})
    solved = replace(solved, b=origin_sign - solved.score(origin))
    return solved if all(solved.margin_of(point) < 1 for point in bounded) else None
