"""Systems rowsᵀ·rows·x = target, whose columns can differ in size by any factor."""

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Mask

MOST_CAREFUL_COLUMNS = 100
"""Beyond this an SVD is too slow. Forming the product loses digits, which Newton's next steps win back."""
_WIDE = 2
"""With this many times more columns than rows, most of the product would never be used."""


class NormalEquations:
    def __init__(self, rows: Floats) -> None:
        self._is_careful = rows.shape[1] <= MOST_CAREFUL_COLUMNS
        self.root = np.asarray(np.linalg.qr(rows, "r")) if self._is_careful else rows
        """R with RᵀR = rowsᵀ·rows"""
        self._lengths = np.linalg.norm(self.root, axis=0)
        self._lengths[self._lengths == 0] = 1
        self._scaled = self.root / self._lengths
        is_kept = not self._is_careful and rows.shape[1] <= _WIDE * len(rows)
        self._product = self._scaled.T @ self._scaled if is_kept else None

    def times(self, x: Floats) -> Floats:
        return self.root.T @ (self.root @ x)

    def solve(self, target: Floats, is_free: Mask) -> Floats:
        """For these columns alone. Along a direction with no curvature the step is merely long."""
        lengths = self._lengths[is_free]
        target = target[is_free] / lengths
        if self._is_careful:
            _, singular, right = np.linalg.svd(self._scaled[:, is_free])
            singular = np.maximum(np.pad(singular, (0, len(target) - len(singular))), 1e-13)
            return np.asarray((right @ target / singular**2) @ right / lengths)
        if self._product is None:
            columns = self._scaled[:, is_free]
            product = columns.T @ columns
        else:
            product = self._product[is_free][:, is_free]
        product[np.diag_indices(len(target))] += len(target) * EPSILON
        return np.asarray(np.linalg.solve(product, target) / lengths)
