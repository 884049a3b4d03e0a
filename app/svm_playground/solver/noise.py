"""Telling a coefficient that is only the rounding of 0 from one that is truly small."""

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.solver.mapped_points import MappedPoints

_NEGLIGIBLE = 1e-11
"""As a share of the largest coefficient"""
_INVISIBLE = 1e-10
"""A change in f, whose margins are at ±1"""
_NEGLIGIBLE_BIAS = 1e-12


def without_noise(
    points: MappedPoints, w: Floats | None, b: float, decision: Floats, *, is_zero: bool = False
) -> tuple[Floats | None, float]:
    """w and b with 0 for what is only rounding. A kernel has no w."""
    return None if w is None else _weights(w, points, is_zero), _bias(b, decision, is_zero)


def has_cancelled(w: Floats, beta: Floats, lifted: Floats) -> bool:
    """Whether a tiny w is what rounding left of Σβᵢφ(xᵢ) = 0, rather than the true sum of tiny features."""
    is_sum_zero = np.abs(beta @ lifted) <= _NEGLIGIBLE * (np.abs(beta) @ np.abs(lifted))
    return bool(np.abs(w).max() <= EPSILON and is_sum_zero.all())


def _weights(w: Floats, points: MappedPoints, is_zero: bool) -> Floats:
    """With 0 for each entry that matters neither to w nor to f at the points.

    The small coefficient of a large feature matters to f, so it stays. `is_zero` says that w as a whole
    is only rounding, so that no entry can be judged by the others.
    """
    sizes = np.abs(w)
    suspects = np.flatnonzero((sizes > 0) & (is_zero | (sizes <= _NEGLIGIBLE * sizes.max())))
    if not len(suspects):
        return w
    cleaned = w.copy()
    cleaned[suspects[sizes[suspects] * np.abs(points.lifted[:, suspects]).max(axis=0) <= _INVISIBLE]] = 0
    return cleaned


def _bias(b: float, decision: Floats, is_zero: bool) -> float:
    """At a tiny C all of f is tiny, so b is also compared with f at the points, unless w `is_zero`."""
    if not 0 < abs(b) <= _NEGLIGIBLE_BIAS:
        return b
    return 0.0 if is_zero or abs(b) <= _NEGLIGIBLE_BIAS * np.abs(decision).max() else b
