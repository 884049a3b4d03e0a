"""Turning the α of an earlier answer into a start for this one."""

import numpy as np

from svm_playground.arrays import EPSILON, Floats, as_column, larger
from svm_playground.solver.dual import Dual

_AT_BOUND = 1e-6


def with_mass(dual: Dual, alphas: Floats) -> Floats:
    """A ν-SVM states its α as those of a C-SVM. This takes them back to the dual's own units."""
    if dual.mass is None or not dual.is_relative:
        return alphas
    alphas = alphas * as_column(dual.mass / larger(alphas.sum(axis=-1), 1e-300))
    return np.where(np.abs(alphas - dual.bounds) < _AT_BOUND * dual.bounds, dual.bounds, alphas)


def warm_start(dual: Dual, alphas: Floats) -> Floats:
    """A β within the bounds, which may have changed since. It also takes a batch."""
    bounds = dual.bounds
    alphas = np.where((alphas > 0) & (alphas < np.inf) & (bounds > 0), alphas, 0.0)
    alphas = with_mass(dual, alphas)
    if not dual.is_bounded:
        return alphas * dual.sides
    fractions = alphas / np.where(bounds > 0, bounds, 1.0)
    highest = fractions.max(axis=-1, keepdims=True)
    at_highest = (fractions >= highest * (1 - 2 * EPSILON)) & (alphas > 0)
    # Those that share the highest fraction sat on their earlier bounds, and most will sit on the new ones.
    # Two alone may just be the only two support vectors.
    is_rescaled = (at_highest.sum(axis=-1, keepdims=True) > 2) | (highest > 1)
    rescaled = np.where(at_highest, bounds, alphas / np.where(is_rescaled, highest, 1.0))
    return np.minimum(np.where(is_rescaled, rescaled, alphas), bounds) * dual.sides
