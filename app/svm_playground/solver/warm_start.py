"""Turning the α of an earlier answer into a start for this one."""

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.solver.problem import Problem


def warm_start(problem: Problem, alphas: Floats) -> Floats | None:
    """A β within the bounds, or None if the hint holds nothing."""
    alphas = np.where(np.isfinite(alphas) & (alphas > 0), alphas, 0.0)
    if not alphas.any():
        return None
    if problem.is_hard:
        return alphas * problem.signs
    bounds, top = problem.bounds, problem.bounds.max()
    levels = alphas / (bounds / top)
    highest = levels.max()
    at_highest = levels >= highest * (1 - 2 * EPSILON)
    # Weights that share the highest level sat on their earlier bounds, and most will sit on the new ones.
    # Two alone may just be the only two support vectors.
    if np.count_nonzero(at_highest) > 2 or highest > top:
        alphas = np.where(at_highest, bounds, alphas if highest == top else alphas / highest * top)
    return np.minimum(alphas, bounds) * problem.signs
