"""How large the weights and the features are. A bias counts as one more weight, on a feature that is 1."""

from dataclasses import dataclass
from math import hypot

import numpy as np

from app.svm.arrays import Floats
from app.svm.classifier import PolynomialClassifier
from app.svm.errors import InputError
from app.svm.polynomial import PolynomialSpace
from app.svm.problem import LARGEST_FEATURE, Problem
from app.svm.scaling import Scaling
from app.svm.solution import Solution


@dataclass(frozen=True)
class Capacity:
    """All but the first two are None for RBF, which has infinitely many features."""

    w_l2: float
    radius_l2: float
    w_l1: float | None = None
    radius_max: float | None = None
    dimension: int | None = None
    vc_dimension: int | None = None


def capacity(solution: Solution, scaling: Scaling, bound: float | None) -> Capacity:
    """The radii cover the square [−bound, bound]² and the points; with no bound, only the points."""
    problem, classifier = solution.problem, solution.classifier
    w_l2, constant = hypot(solution.norm, classifier.b), float(problem.bias)
    if not isinstance(classifier, PolynomialClassifier):
        return Capacity(w_l2, hypot(1, constant))
    lifted = problem.lifted
    if bound is not None:
        # Every feature is a sum of monomials with positive weights, so all are largest at one corner.
        corner: Floats = (bound + np.abs(scaling.mean)) / scaling.scale
        with np.errstate(all="ignore"):
            lifted = np.vstack([lifted, classifier.space.lift(corner[None])])
        if not np.abs(lifted).max() <= LARGEST_FEATURE:
            raise InputError(
                "dataset", "has a domain whose features overflow at these points' scale. Leave it out."
            )
    return Capacity(
        w_l2,
        hypot(float(np.sqrt((lifted**2).sum(axis=1).max())), constant),
        float(np.abs(classifier.w).sum()) + abs(classifier.b),
        max(float(np.abs(lifted).max()), constant),
        lifted.shape[1] + problem.bias,
        vc_dimension(problem),
    )


def vc_dimension(problem: Problem) -> int | None:
    """The number of independent functions in the family. None means infinite."""
    if not isinstance(problem.space, PolynomialSpace):
        return None
    return len(problem.space.features) + (problem.bias and not problem.space.has_constant)
