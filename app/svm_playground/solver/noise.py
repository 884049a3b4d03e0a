"""Telling a coefficient that is only the rounding of 0 from one that is truly small."""

import numpy as np

from svm_playground.arrays import Floats

_NEGLIGIBLE = 1e-11
"""As a share of the largest coefficient"""
_INVISIBLE = 1e-10
"""A change in f, whose margins are at ±1"""
_NEGLIGIBLE_BIAS = 1e-12


def without_noise(w: Floats, lifted: Floats, *, is_zero: bool = False) -> Floats:
    """With 0 for each entry that matters neither to w nor to f at the points, whose features are `lifted`.

    The small coefficient of a large feature matters to f, so it stays. `is_zero` says that w as a whole
    is only rounding, so that no entry can be judged by the others.
    """
    sizes = np.abs(w)
    suspects = np.flatnonzero((sizes > 0) & (is_zero | (sizes <= _NEGLIGIBLE * sizes.max())))
    if not len(suspects):
        return w
    cleaned = w.copy()
    cleaned[suspects[sizes[suspects] * np.abs(lifted[:, suspects]).max(axis=0) <= _INVISIBLE]] = 0
    return cleaned


def bias_without_noise(b: float, decision: Floats, *, is_zero: bool = False) -> float:
    """At a tiny C all of f is tiny, so b is also compared with f at the points, unless w `is_zero`."""
    if not 0 < abs(b) <= _NEGLIGIBLE_BIAS:
        return b
    return 0.0 if is_zero or abs(b) <= _NEGLIGIBLE_BIAS * np.abs(decision).max() else b
