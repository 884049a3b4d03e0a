"""Turning the α of an earlier answer into a start for this one."""

import numpy as np

from app.svm.arrays import Floats
from app.svm.problem import Problem


def warm_start(problem: Problem, alphas: Floats) -> Floats | None:
    """A β within the bounds, or None if the hint holds nothing."""
    alphas = np.where(np.isfinite(alphas) & (alphas > 0), alphas, 0.0)
    largest = alphas.max()
    if not largest > 0:
        return None
    at_largest = alphas == largest
    # Weights that share the largest value sat at an earlier C, and most will sit at the new one.
    # Two alone may just be the only two support vectors.
    followed_cost = np.count_nonzero(at_largest) > 2 or largest > problem.cost
    if followed_cost and largest != problem.cost and not problem.is_hard:
        alphas = np.where(at_largest, problem.cost, alphas / largest * problem.cost)
    return alphas * problem.signs
