"""Testing for a positive semidefinite matrix, and making a conditionally definite kernel one."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.solver.protocols import KernelFunction


def is_semidefinite(gram: Floats, noise: float) -> bool:
    """No eigenvalue lies further below 0 than `noise`."""
    shifted = gram.copy()
    shifted.flat[:: len(gram) + 1] += noise
    try:
        np.linalg.cholesky(shifted)
    except np.linalg.LinAlgError:
        return False
    return True


@dataclass(frozen=True)
class Anchored(KernelFunction):
    """The inner product of φ(x) − φ(anchor) and φ(z) − φ(anchor). With a bias, it has `plain`'s α."""

    plain: KernelFunction
    anchor: Floats
    """(1, 2)"""

    def gram(self, left: Floats, right: Floats) -> Floats:
        gram = self.plain.gram(left, right) - self._to_anchor(right)
        gram -= (
            self._to_anchor(left.astype(right.dtype)) - self._to_anchor(self.anchor.astype(right.dtype))
        )[:, None]
        return gram

    def diagonal(self, points: Floats) -> Floats:
        own = self._to_anchor(self.anchor.astype(points.dtype))
        return self.plain.diagonal(points) - 2 * self._to_anchor(points) + own

    def largest_entry(self, points: Floats) -> float:
        return 4 * self.plain.largest_entry(points)

    def precision(self, epsilon: float) -> float:
        return self.plain.precision(epsilon) + epsilon

    def seconds_per_centre(self, at: Floats) -> float:
        return 2 * self.plain.seconds_per_centre(at)

    def _to_anchor(self, points: Floats) -> Floats:
        row: Floats = self.plain.gram(self.anchor, points)[0]
        return row
