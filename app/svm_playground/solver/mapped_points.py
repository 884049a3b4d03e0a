"""Points in a feature space: all that the solver knows of the data."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, cast

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, Floats, Indices, LongDouble, Mask
from svm_playground.errors import InputError
from svm_playground.solver.protocols import FEW_FEATURES, Features, KernelFunction, Space, as_kernel
from svm_playground.solver.scaling import Scaling
from svm_playground.solver.semidefinite import Anchored

# Squares and sums of features this large still fit in float64.
LARGEST_FEATURE = 1e100
_MOST_FEATURES, _MOST_ENTRIES = 1000, 1_000_000
"""Of a kernel that is written out."""


@dataclass(frozen=True)
class Unscaled:
    """The caller's own numbers. Scaling rounds them, and a verdict must hold without that rounding."""

    points: Floats
    scaling: Scaling
    sample: Floats
    """The points whose mean the scaling subtracts"""

    def among(self, kept: Mask | Indices) -> "Unscaled":
        return Unscaled(self.points[kept], self.scaling, self.sample)


@dataclass(frozen=True)
class MappedPoints:
    points: Floats
    """(n, width)"""
    space: Space
    unscaled: Unscaled | None = field(default=None, kw_only=True)
    """None if `points` are the caller's own"""

    @property
    def kernel(self) -> KernelFunction | None:
        """None if the space has `features` instead."""
        return as_kernel(self.space)

    @property
    def features(self) -> Features:
        assert not self.kernel
        return cast(Features, self.space)

    @property
    def is_wide(self) -> bool:
        """If not, a smooth kernel has a low rank."""
        return self.points.shape[1] > FEW_FEATURES or bool(self.kernel and self.kernel.hides_features)

    def written_out(self) -> Self:
        """With explicit features in place of a kernel, if it has some and they fit in memory."""
        most = min(_MOST_FEATURES, _MOST_ENTRIES // len(self.points))
        features = self.kernel and self.kernel.written_out(most)
        return replace(self, space=features) if features else self

    def definite_kernel(self, may_shift: bool) -> KernelFunction:
        """For a convex problem: a positive semidefinite kernel that gives the same β."""
        assert self.kernel
        needs_shift = may_shift and not self.kernel.is_definite
        return Anchored(self.kernel, self.points[:1]) if needs_shift else self.kernel

    @property
    def given_points(self) -> Floats:
        return self.unscaled.points if self.unscaled else self.points

    @cached_property
    def long_double_points(self) -> Floats:
        points = self.given_points.astype(LongDouble)
        return self.unscaled.scaling.apply(points) if self.unscaled else points

    @property
    def scaling_error(self) -> float:
        """A bound on the rounding error that scaling leaves in the distance between two of `points`."""
        return 3 * EPSILON * float(np.abs(self.points).max()) if self.unscaled else 0.0

    @property
    def lift_precision(self) -> float:
        """A bound on the rounding error in an entry of `lifted`, relative to its size."""
        return (1 + self.space.roundings * (3 if self.unscaled else 1)) * LONG_DOUBLE_EPSILON / 2

    @cached_property
    def lifted(self) -> Floats:
        """φ of the points, (n, d), in long double."""
        lifted = self.features.lift(self.long_double_points)
        if not np.abs(lifted.astype(float)).max() <= LARGEST_FEATURE:
            remedy = "Set standardize to true, or lower gamma, coef0 or the degree."
            reason = f"their features exceed {LARGEST_FEATURE:g} in this space. {remedy}"
            raise InputError("points", reason, "overflow")
        return lifted

    @cached_property
    def lift_errors(self) -> Floats:
        """(n, d): a bound on what a typed formula adds to the error that `lift_precision` allows for."""
        errors = self.features.rounding_errors(self.long_double_points, bool(self.unscaled))
        return np.broadcast_to(errors, self.lifted.shape)

    def shifted(self, may_shift: bool) -> Floats:
        """`lifted`, with its mean subtracted if allowed. That keeps more digits."""
        return self._centred if may_shift else self.lifted

    @cached_property
    def _centred(self) -> Floats:
        centred: Floats = self.lifted - self.lifted.mean(axis=0)
        return centred

    def among(self, kept: Mask | Indices) -> Self:
        unscaled = self.unscaled and self.unscaled.among(kept)
        return replace(self, points=self.points[kept], unscaled=unscaled)
