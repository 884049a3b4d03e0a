"""Norms of w and radii of the features. A bias counts as the coefficient of a constant feature 1."""

from dataclasses import dataclass
from math import hypot, sqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.scaling import Scaling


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
    points = problem.points
    _refuse_indefinite(problem)
    if bound is not None and is_bounded(problem, scaling, bound):
        points = np.vstack([points, _extremes(problem, scaling, bound)])
    if classifier.w is None:
        return Capacity(w_l2, sqrt(classifier.space.diagonal(points).max() + constant))
    with np.errstate(all="ignore"):
        lifted = classifier.space.lift(points)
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


def squared_lengths(problem: Problem) -> Floats:
    """‖φ(xᵢ)‖²"""
    _refuse_indefinite(problem)
    if problem.kernel:
        return problem.kernel.diagonal(problem.points)
    lengths: Floats = (problem.lifted.astype(float) ** 2).sum(axis=1)
    return lengths


def _refuse_indefinite(problem: Problem) -> None:
    if problem.kernel and not problem.kernel.is_definite:
        reason = (
            "has a matrix with a negative eigenvalue here, so no features give it, and there is no radius R"
        )
        raise InputError("kernel_formula", f"{reason} for a bound. Use a true kernel.", "unsupported")


def _extremes(problem: Problem, scaling: Scaling, bound: float) -> Floats:
    return problem.space.extremes(*scaling.apply(np.array([[-bound], [bound]])))


def is_bounded(problem: Problem, scaling: Scaling, bound: float) -> bool:
    """Whether φ has a value all over the square, and no pole there, as far as a grid shows."""
    if not problem.space.may_be_undefined:
        return True
    points, kernel = _extremes(problem, scaling, bound), problem.kernel
    # Near a pole, grids that differ a little find quite different greatest values.
    grids = (points * factor for factor in (1, 0.9995, 0.998, 0.995))
    sizes = (kernel.diagonal(grid)[None] if kernel else problem.features.float_lift(grid) for grid in grids)
    greatest = np.array([np.abs(each).max(axis=1) for each in sizes])
    return bool(
        greatest.max() <= LARGEST_FEATURE and (greatest.max(axis=0) <= 1.2 * greatest.min(axis=0)).all()
    )


def vc_dimension(problem: Problem) -> int | None:
    """The number of functions that span the family. None if there is no finite list of them."""
    if problem.kernel:
        return None
    count: int = problem.features.lift(problem.points[:1]).shape[1]
    return count + (problem.bias and not problem.features.has_constant)
