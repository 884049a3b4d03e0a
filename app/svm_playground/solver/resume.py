"""A drag frame: go on from the last answer's active set, in plain float64.

A small move changes few roles, and most often none. So this solves for the weights that were free, trades
a few points in or out, and asks the certificate. It has no answer to ties or to bad scaling: where it
fails, the whole solver takes over.
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, greatest
from svm_playground.backends.lapack import solve_square
from svm_playground.solver.active_set import PRICING_TOLERANCE
from svm_playground.solver.certificate import TOLERANCE, certify
from svm_playground.solver.classifier import Classifier
from svm_playground.solver.dual import Dual
from svm_playground.solver.float_terms import FeatureTerms, KernelTerms, Terms
from svm_playground.solver.polish import Candidate
from svm_playground.solver.problem import Problem

_MOST_STEPS = 40
_MOST_FREE = 150
"""Each step solves their system afresh, where the whole solver would update its factor."""
_MOST_ENTRIES = 2_500_000
"""Of a kernel's matrix: 20 MB."""
_TIE = 1e-13
"""The rounding in a weight, relative to the largest."""
_RIDGE = 1e-14
"""Relative to K's largest entry. With one point too many on the margin, it makes the step run to a bound."""


@dataclass(frozen=True)
class Resumed:
    candidate: Candidate
    classifier: Classifier
    steps: int


def resume(problem: Problem, hint: Floats, is_unchanged: bool = False) -> Resumed | None:
    """A proved answer, if one lies within a few steps of `hint`, the α of the frame before."""
    signs, bounds, kernel = problem.signs, problem.bounds, problem.kernel
    alphas = np.minimum(np.maximum(hint, 0), bounds)
    free = ((alphas > 0) & (alphas < bounds)).nonzero()[0]
    support = np.count_nonzero(alphas)
    if not support or len(free) > _MOST_FREE or (kernel and support * len(signs) > _MOST_ENTRIES):
        return None
    terms: Terms = KernelTerms(problem, kernel) if kernel else FeatureTerms(problem)
    noise = 4 * EPSILON * terms.largest * float(alphas.sum())
    if not noise < TOLERANCE / 10:
        return None
    steps = 0 if is_unchanged else _descend(problem, terms, alphas, free, max(PRICING_TOLERANCE, noise))
    if steps is None:
        return None

    beta = alphas * signs
    evaluation = terms.evaluate(beta)
    is_free = (alphas > 0) & (alphas < bounds)
    if problem.bias and is_free[anchor := is_free.argmax()]:
        b = float(signs[anchor] - evaluation.scores[anchor])
    else:
        b = Dual.of(problem).best_bias(beta, evaluation.scores)
    certificate = certify(problem, alphas, b, evaluation)
    if not (certificate.holds and evaluation.norm_is_resolved):
        return None
    return Resumed(Candidate(beta, b, evaluation, certificate), terms.classifier(beta, b, evaluation), steps)


def _descend(problem: Problem, terms: Terms, alphas: Floats, free: Indices, tolerance: float) -> int | None:
    """Improves α in place, and returns how many points changed their role on the way."""
    signs, bounds, anchors = problem.signs, problem.bounds, int(problem.bias)
    if len(free) < anchors:
        free = np.array([alphas.argmax()])  # One point on the margin is needed to fix b.
    residuals = signs - terms.scores(alphas * signs)
    for steps in range(_MOST_STEPS):
        rows, sides, held = terms.rows(free), signs[free], alphas[free]
        excess = float(alphas.dot(signs))
        change, b = _to_the_margin(rows.take(free, 1), residuals[free], excess, anchors, terms.largest)
        share, blocker, bound = _first_bound(held, change * sides, bounds[free])
        if len(free) == anchors and abs(excess) < _TIE * greatest(alphas):
            share, change = 1.0, 0 * change  # Only rounding would move the anchor, perhaps past its bound.
        change *= share
        alphas[free] = held + change * sides
        residuals -= change.dot(rows)
        if share < 1:
            alphas[free[blocker]] = bound
            free = np.delete(free, blocker)
            if len(free) < anchors:
                return None
            continue
        shortfalls = (residuals - b) * signs
        violations = np.where(alphas > 0, -shortfalls, shortfalls)
        violations[free] = np.abs(shortfalls[free])
        worst = int(violations.argmax())
        if not violations[worst] > tolerance:
            _settle_ties(alphas, bounds, free)
            return steps
        if worst not in free:
            free = np.append(free, worst)
    return None


def _settle_ties(alphas: Floats, bounds: Floats, free: Indices) -> None:
    """A weight that rounding left beside a bound goes on it, or it would pin b to one end of its interval."""
    reach = _TIE * greatest(alphas)
    for index, alpha, bound in zip(free.tolist(), alphas[free].tolist(), bounds[free].tolist(), strict=True):
        if not reach < alpha < bound - reach:
            alphas[index] = 0 if alpha <= reach else bound


def _to_the_margin(
    block: Floats, residuals: Floats, excess: float, anchors: int, largest: float
) -> tuple[Floats, float]:
    """The change in the free β that removes their residuals and the excess in Σβ, and the b that results."""
    count = len(residuals)
    system, target = np.ones((count + anchors, count + anchors)), np.full(count + anchors, -excess)
    system[:count, :count], system[count:, count:], target[:count] = block, 0, residuals
    system.ravel()[: count * (count + anchors) : count + anchors + 1] += _RIDGE * largest
    solution = solve_square(system, target)
    return solution[:count], float(solution[-1]) if anchors else 0.0


def _first_bound(alphas: Floats, changes: Floats, bounds: Floats) -> tuple[float, int, float]:
    """The share of the change, up to 1, at which a weight first meets a bound; its position; that bound."""
    first = (1.0, -1, inf)
    for position, (alpha, change, bound) in enumerate(
        zip(alphas.tolist(), changes.tolist(), bounds.tolist(), strict=True)
    ):
        if alpha + change < 0 or alpha + change > bound:
            end = bound if change > 0 else 0.0
            first = min(first, ((end - alpha) / change, position, end))
    return first
