"""How large the weights and the features are. A bias counts as one more weight, on a feature that is 1."""

from dataclasses import dataclass
from math import hypot, sqrt

import numpy as np

from app.svm.errors import InputError
from app.svm.problem import LARGEST_FEATURE, Problem
from app.svm.scaling import Scaling
from app.svm.solution import Solution


@dataclass(frozen=True)
class Capacity:
    """All but the first two are None for a kernel with no list of features."""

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
    places = problem.points
    if bound is not None:
        corners = scaling.apply(np.array([[-bound], [bound]]))
        places = np.vstack([places, problem.space.extremes(*corners)])
    if classifier.w is None:
        return Capacity(w_l2, sqrt(classifier.space.diagonal(places).max() + constant))
    with np.errstate(all="ignore"):
        lifted = classifier.space.lift(places)
    if not np.abs(lifted).max() <= LARGEST_FEATURE:
        reason = "has a domain whose features overflow at these points' scale. Leave it out."
        raise InputError("dataset", reason, "overflow")
    return Capacity(
        w_l2,
        hypot(float(np.sqrt((lifted**2).sum(axis=1).max())), constant),
        float(np.abs(classifier.w).sum()) + abs(classifier.b),
        max(float(np.abs(lifted).max()), constant),
        lifted.shape[1] + problem.bias,
        vc_dimension(problem),
    )


def vc_dimension(problem: Problem) -> int | None:
    """The number of functions that span the family. None if there is no finite list of them."""
    if problem.kernel:
        return None
    count: int = problem.features.lift(problem.points[:1]).shape[1]
    return count + (problem.bias and not problem.features.has_constant)
