"""Straight lines in a two-dimensional space, and the margin that each of them has."""

from dataclasses import dataclass
from math import atan2, degrees

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.backends.spatial import hull
from svm_playground.backends.special import cosdg, sindg
from svm_playground.errors import InputError, needs_plane
from svm_playground.kernels.formulas.features import TypedFeatures
from svm_playground.kernels.linear import LinearSpace
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution

_FAN_SIZE = 16
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Line:
    """The points u with n·u + offset = 0. The unit normal n has this angle, in degrees, and points to +1."""

    angle: float
    offset: float

    @classmethod
    def through(cls, angle: float, point: Floats) -> "Line":
        return cls(angle % 360, -float(_normals(angle) @ point) + 0.0)

    @classmethod
    def of(cls, solution: Solution) -> "Line":
        assert solution.w is not None
        assert solution.margin
        return cls(
            degrees(atan2(solution.w[1], solution.w[0])) % 360, solution.classifier.b * solution.margin
        )


class Plane:
    """The points in the space where the boundary is a line."""

    def __init__(self, problem: Problem) -> None:
        if problem.space.is_kernel:
            raise InputError("kernel", 'has no plane to draw a line in. Set it to "linear".', "unsupported")
        if isinstance(problem.space, TypedFeatures) and len(problem.space.trees) != 2:
            raise InputError("features", "must be two, since a line needs a plane. Give two.", "unsupported")
        if isinstance(problem.space, LinearSpace):
            raise needs_plane("points", problem.space.width, "Keep two columns, or type two features.")
        if problem.lifted.shape[1] != 2:
            reason = 'has three features, and a line needs two. Use "identity" or "squares".'
            raise InputError("feature_map", reason, "unsupported")
        self.points, self._signs, self._bias = problem.lifted.astype(float), problem.signs, problem.bias
        self._errors = problem.lift_errors.sum(axis=1)
        self._is_present = problem.sample_weights > 0
        # Only a hull's corners can be nearest to a line.
        classes = [self.points[(problem.signs == sign) & self._is_present] for sign in (1, -1)]
        self._corners = [members[hull(members)] for members in classes]

    def distances(self, line: Line) -> Floats:
        """Of each point from the line, positive on the side of class +1."""
        distances = self.points @ _normals(line.angle) + line.offset
        # Rounding must not decide the side of a point that lies on the line.
        rounding = 16 * EPSILON * (np.abs(self.points).sum(axis=1) + abs(line.offset)) + self._errors
        return np.where(np.abs(distances) <= rounding, 0.0, distances)

    def margin(self, line: Line) -> float:
        """The least y·distance: negative if a point is on the wrong side."""
        return float((self._signs * self.distances(line))[self._is_present].min()) + 0.0

    def widest_at(self, angles: Floats) -> Floats:
        """The greatest margin of any line at each angle."""
        lowest_positive, highest_negative = self._ends(angles)
        if self._bias:
            return (lowest_positive - highest_negative) / 2
        return np.minimum(lowest_positive, -highest_negative)

    def fan(self, best: Line) -> list[Line]:
        """Separating lines, spread evenly over all the angles that have one."""
        first, last = (self._last_separating(best.angle, turn) for turn in (-180, 180))
        angles = first + (last - first) * (np.arange(_FAN_SIZE) + 0.5) / _FAN_SIZE
        lowest_positive, highest_negative = self._ends(angles)
        fractions = 0.1 + 0.8 * (np.arange(_FAN_SIZE) * _GOLDEN % 1)
        cuts = (highest_negative + fractions * (lowest_positive - highest_negative)) * self._bias
        return [Line(float(angle % 360), -float(cut) + 0.0) for angle, cut in zip(angles, cuts, strict=True)]

    def _ends(self, angles: Floats) -> tuple[Floats, Floats]:
        positive, negative = (corners @ _normals(angles) for corners in self._corners)
        return positive.min(axis=0), negative.max(axis=0)

    def _last_separating(self, inside: float, turn: float) -> float:
        """The separating angles are one arc, of at most half a turn."""
        outside = inside + turn
        for _ in range(48):
            middle = (inside + outside) / 2
            inside, outside = (
                (middle, outside) if self.widest_at(np.array([middle]))[0] > 0 else (inside, middle)
            )
        return inside


def _normals(angles: Floats | float) -> Floats:
    return np.array([cosdg(angles), sindg(angles)])
