"""The primal and the dual value of any classifier, optimal or not."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.problem import Problem


@dataclass(frozen=True)
class ObjectiveValues:
    """The best b, both objectives and w, for a feasible α."""

    b: float
    primal: float | None
    dual: float
    w: Floats | None
    norm: float | None
    """‖w‖, in any space. None where K is no kernel, so that there is no w."""
    decision: Floats


class Expansion:
    """Sums Σ βᵢK(xᵢ, x) over a problem's points, with β = α∘y."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        # With a bias, centring changes only b, and avoids cancellation far from the origin.
        self._features = None if problem.kernel else problem.centred.astype(float)

    def row(self, index: int) -> Floats:
        points = self._problem.points
        if self._problem.kernel:
            row: Floats = self._problem.kernel.gram(points[[index]], points)[0]
            return row
        assert self._features is not None
        products: Floats = self._features @ self._features[index]
        return products

    def scores(self, betas: Floats) -> Floats:
        problem, support = self._problem, np.flatnonzero(betas)
        if problem.kernel and len(support):
            return problem.kernel.combine(problem.points[support], betas[support], problem.points)
        return np.zeros(len(betas)) if self._features is None else self._features @ (betas @ self._features)

    def objective_values(self, betas: Floats, scores: Floats, *, is_convex: bool = True) -> ObjectiveValues:
        problem, w = self._problem, None
        if not is_convex:
            # βᵀKβ may be negative, so it is the squared length of no w, and there is no primal.
            b, dual = best_bias(problem, scores), float(np.abs(betas).sum() - betas @ scores / 2)
            return ObjectiveValues(b, None, dual, None, None, scores + b)
        b, squared_norm = best_bias(problem, scores), max(float(betas @ scores), 0.0)
        decision = scores + b
        primal = primal_value(problem, squared_norm, decision)
        if self._features is not None:
            w = betas @ self._features
            b -= float((problem.lifted[0] - self._features[0]) @ w) if problem.bias else 0.0
        dual = float(np.abs(betas).sum()) - squared_norm / 2
        return ObjectiveValues(
            b, primal, dual, None if problem.space.is_kernel else w, sqrt(squared_norm), decision
        )


def best_bias(problem: Problem, scores: Floats) -> float:
    """The b that gives these values of w·φ the least primal; of an interval, its middle."""
    if not problem.bias:
        return 0.0
    is_positive = problem.signs > 0
    if problem.is_hard:
        return -float(scores[is_positive].min() + scores[~is_positive].max()) / 2
    # The slope in b starts at minus the positive points' cost, and each point's kink raises it by its own.
    kinks = problem.signs - scores
    order = np.argsort(kinks)
    risen, needed = np.cumsum(problem.bounds[order]), problem.bounds[is_positive].sum()
    ends = np.searchsorted(risen, [needed * (1 - 1e-12), needed * (1 + 1e-12)])
    return float(kinks[order[np.minimum(ends, len(order) - 1)]].mean())


def primal_value(problem: Problem, squared_norm: float, decision: Floats) -> float | None:
    """A hard margin's is that of f scaled until its least y·f is 1, and None if f does not separate."""
    margins = problem.signs * decision
    if not problem.is_hard:
        return squared_norm / 2 + float(problem.bounds @ np.maximum(1 - margins, 0))
    least = float(margins.min())
    return squared_norm / 2 / least / least if least > 0 else None
