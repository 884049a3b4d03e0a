"""Norms of w and radii of the features. A bias counts as the coefficient of a constant feature 1."""

from dataclasses import dataclass
from math import hypot, log, sqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.kernels.dot_power import DotPower
from svm_playground.kernels.formulas.features import TypedFeatures
from svm_playground.kernels.formulas.kernel import TypedKernel
from svm_playground.kernels.monomials import monomial_count
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution
from svm_playground.solver.classifier import Classifier
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.scaling import Scaling


@dataclass(frozen=True)
class Capacity:
    """The norms and the dimension that need a list of features are None for a kernel with none."""

    w_l2: float
    radius_l2: float
    w_l1: float | None = None
    radius_max: float | None = None
    dimension: int | None = None
    vc_dimension: float | None = None


def capacity(solution: Solution, scaling: Scaling, bound: float | None) -> Capacity:
    return capacity_of(solution.problem, solution.classifier, solution.norm, scaling, bound)


def capacity_of(
    problem: Problem, classifier: Classifier, norm: float, scaling: Scaling, bound: float | None
) -> Capacity:
    """The radii cover the cube [−bound, bound]^d and the points; with no bound, only the points."""
    w_l2, constant = hypot(norm, classifier.b), float(problem.bias)
    points = problem.points
    _refuse_indefinite(problem)
    if bound is not None and is_bounded(problem, scaling, bound):
        points = np.vstack([points, _extremes(problem, scaling, bound)])
    if classifier.w is None:
        radius = sqrt(classifier.space.diagonal(points).max() + constant)
        return Capacity(w_l2, radius, vc_dimension=vc_dimension(problem))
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
    low, high = scaling.apply(np.outer([-bound, bound], np.ones(problem.points.shape[1])))
    if len(low) != 2 and not isinstance(problem.space, TypedFeatures | TypedKernel):
        return np.array([np.maximum(-low, high)])  # No built-in space's φ is longer than at the far corner.
    return problem.space.extremes(low, high)


def is_bounded(problem: Problem, scaling: Scaling, bound: float) -> bool:
    """Whether φ has a value all over the cube, and no pole there, as far as a grid shows."""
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


def vc_dimension(problem: Problem) -> float | None:
    """The number of functions that span the family. None if there is no finite list of them."""
    if isinstance(space := problem.space, DotPower):
        return polynomial_vc_dimension(space.width, space.degree, space.coef0, bias=problem.bias)
    if problem.kernel:
        return None
    count: int = problem.features.lift(problem.points[:1]).shape[1]
    return count + (problem.bias and not problem.features.has_constant)


def polynomial_vc_dimension(width: int, degree: int, coef0: float, *, bias: bool) -> float:
    """With coef0, one monomial is the constant. It is a float where JSON could not hold the integer."""
    count = monomial_count(width, degree, coef0) + (bias and not coef0)
    return count if count < 2**53 else float(count)


def complexity_bounds(sizes: Capacity, count: int) -> tuple[float, float | None]:
    """On the Rademacher complexity of the least ℓ2 ball that holds w, and of the least ℓ1 ball."""
    by_l2 = sizes.w_l2 * sizes.radius_l2 / sqrt(count)
    if sizes.w_l1 is None or sizes.radius_max is None or not sizes.dimension:
        return by_l2, None
    return by_l2, sizes.w_l1 * sizes.radius_max * sqrt(2 * log(2 * sizes.dimension) / count)
