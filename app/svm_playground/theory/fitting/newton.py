"""Newton's method with an exact line search, for the losses that have a derivative."""

from collections.abc import Iterator

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.theory.fitting.newton_systems import Design, FeatureDesign, KernelDesign
from svm_playground.theory.fitting.objective import Objective, Proposal
from svm_playground.theory.losses import Curve

_MOST_STEPS = 300
_LEAST_CURVATURE = 1e-14
"""Relative to the largest. It keeps the system solvable when few points have any."""
_OVERSHOOT = 1e-3
"""A whole step may end on a slope this far uphill, relative to the slope at its start."""


def newton(problem: Problem, objective: Objective, deadline: Deadline) -> Iterator[Proposal]:
    """Each iterate in turn. The caller judges when one is good enough."""
    kernel, signs = problem.kernel, problem.signs
    dual_coef_of, curvature, sample_weight = (
        objective.loss.dual_coef,
        objective.loss.curvature,
        problem.sample_weights,
    )
    assert dual_coef_of
    assert curvature

    def dual_coefs_at(margins: Floats) -> Floats:
        return sample_weight * dual_coef_of(margins)

    design: Design = (
        KernelDesign(problem, kernel, objective) if kernel else FeatureDesign(problem, objective, deadline)
    )
    theta = np.zeros(design.columns.shape[1])
    for _ in range(_MOST_STEPS):
        margins = objective.arguments(problem, design.columns @ theta)
        dual_coefs, curvatures = dual_coefs_at(margins), sample_weight * curvature(margins)
        yield Proposal(design.classifier(theta), dual_coefs)
        curvatures = np.maximum(curvatures, _LEAST_CURVATURE * (curvatures.max() or 1))
        try:
            step = design.step(theta, signs * dual_coefs, curvatures)
        except np.linalg.LinAlgError:
            return
        line = margins, signs * (design.columns @ step)
        theta = theta + _length(design, dual_coefs_at, line, theta, step) * step
        if not np.isfinite(theta).all():
            return


def _length(
    design: Design, dual_coefs_at: Curve, line: tuple[Floats, Floats], theta: Floats, step: Floats
) -> float:
    """The share of the step to take. A whole one is preferred, since it lands on ℓ1's exact zeros.

    `line` holds the loss's arguments at θ, and what the whole step adds to them.
    """
    margins, change = line

    def slope(fraction: float) -> float:
        return design.slope(theta + fraction * step, step) - float(
            dual_coefs_at(margins + fraction * change) @ change
        )

    if slope(1) <= _OVERSHOOT * abs(slope(1e-30)):
        return 1.0
    high = 1.0
    while slope(high / 2) > 0 and high > 1e-30:
        high /= 2
    low = high / 2
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (low, middle) if slope(middle) > 0 else (middle, high)
    return high
