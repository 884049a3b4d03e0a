"""Least squares systems rowsᵀ·rows·x = target, whose columns can differ in size by any factor."""

import numpy as np

from svm_playground.arrays import EPSILON, Floats

MOST_CAREFUL_COLUMNS = 100
"""Beyond this an SVD is too slow. Forming the product loses digits, which Newton's next steps win back."""


def triangle(rows: Floats) -> Floats:
    """A matrix R with RᵀR = rowsᵀ·rows, and few rows if the columns are few."""
    return np.asarray(np.linalg.qr(rows, "r")) if rows.shape[1] <= MOST_CAREFUL_COLUMNS else rows


def solve_normal(root: Floats, target: Floats) -> Floats:
    """Along a direction with no curvature the step is merely long, and the line search cuts it."""
    lengths = np.linalg.norm(root, axis=0)
    lengths[lengths == 0] = 1
    scaled = root / lengths
    if len(target) > MOST_CAREFUL_COLUMNS:
        product = scaled.T @ scaled
        product[np.diag_indices(len(target))] += len(target) * EPSILON
        return np.asarray(np.linalg.solve(product, target / lengths) / lengths)
    _, singular, right = np.linalg.svd(triangle(scaled) if len(root) > MOST_CAREFUL_COLUMNS + 1 else scaled)
    singular = np.maximum(np.pad(singular, (0, len(target) - len(singular))), 1e-13)
    solution: Floats = (right @ (target / lengths) / singular**2) @ right / lengths
    return solution
