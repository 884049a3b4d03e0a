"""A small regression on one feature with its optimum, all in fractions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from svm_playground.course.homework.exercise import Position


@dataclass(frozen=True)
class TubeExercise:
    w: Fraction
    b: Fraction
    epsilon: Fraction
    cost: Fraction
    points: Sequence[Position] = ()
    """Each is (x, y)"""
    coefficients: Mapping[Position, Fraction] = field(default_factory=dict)
    """β = α − α*, of the support vectors"""

    def error_of(self, point: Position) -> Fraction:
        """y − f"""
        return point[1] - self.w * point[0] - self.b

    def side_of(self, point: Position) -> int:
        return 1 if self.error_of(point) > 0 else -1

    def excess_of(self, point: Position) -> Fraction:
        """Negative inside the tube, and 0 on its edge."""
        return abs(self.error_of(point)) - self.epsilon

    def slack_of(self, point: Position) -> Fraction:
        return max(self.excess_of(point), Fraction(0))

    @property
    def total_slack(self) -> Fraction:
        return sum(map(self.slack_of, self.points), Fraction(0))

    @property
    def objective(self) -> Fraction:
        return self.w**2 / 2 + self.cost * self.total_slack

    def held_by(self, on_edge: Sequence[Position], outside: Sequence[Position]) -> "TubeExercise | None":
        """With these support vectors, two of them on the edge. None if the KKT conditions fail."""
        betas = {point: self.side_of(point) * self.cost for point in outside}
        # Σβ = 0 and Σβx = w
        total, moment = -sum(betas.values()), self.w - sum(beta * x for (x, _), beta in betas.items())
        first, second = on_edge
        betas[first] = (moment - total * second[0]) / (first[0] - second[0])
        betas[second] = total - betas[first]
        is_optimal = all(0 < self.side_of(point) * betas[point] < self.cost for point in on_edge)
        return replace(self, points=list(betas), coefficients=betas) if is_optimal else None

    def as_request(self) -> dict[str, Any]:
        sample = {"points": [[x] for x, _ in self.points], "targets": [y for _, y in self.points]}
        return {**sample, "C": float(self.cost), "epsilon": float(self.epsilon)}
