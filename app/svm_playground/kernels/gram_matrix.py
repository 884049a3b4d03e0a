"""A kernel that is known only by its values. Each point is then one number: its index in the matrix."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.solver.protocols import KernelFunction, Space


@dataclass(frozen=True, eq=False)
class GramMatrix(KernelFunction):
    matrix: Floats
    """Symmetric, and in C order"""
    is_definite: bool = False
    entry_error: float = 0.0
    """Relative to the largest entry. A caller's own matrix has none, since it defines the problem."""
    hides_features = allows_local_optimum = True

    def gram(self, left: Floats, right: Floats) -> Floats:
        rows, columns = left.astype(np.intp), right.astype(np.intp)
        return self.matrix.take(rows * len(self.matrix) + columns.T).astype(right.dtype, copy=False)

    def diagonal(self, points: Floats) -> Floats:
        return self.matrix.diagonal()[points[:, 0].astype(np.intp)].astype(points.dtype)

    def largest_entry(self, points: Floats) -> float:
        return self._largest

    def precision(self, epsilon: float) -> float:
        return self.entry_error

    @cached_property
    def _largest(self) -> float:
        entries = self.matrix.diagonal() if self.is_definite else self.matrix
        return float(max(entries.max(), -entries.min())) or 1.0

    def points(self) -> Floats:
        """Equal rows are one point, which lets the verdicts see one position with both labels."""
        _, firsts, groups = np.unique(self.matrix.sum(axis=1), return_index=True, return_inverse=True)
        indices = firsts[groups]
        for index in np.flatnonzero(indices != np.arange(len(indices))):
            if not np.array_equal(self.matrix[index], self.matrix[indices[index]]):
                indices[index] = index
        return np.array(indices, float)[:, None]


@dataclass(frozen=True)
class GivenSpace(SpaceChoice):
    """A space that the caller has built."""

    space: Space = field(kw_only=True)

    def build(self, points: Floats, is_scaled: bool = False) -> Space:
        return self.space
