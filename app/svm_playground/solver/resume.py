"""One problem in mid-drag: go on from the last answer's free set, in plain float64.

These are the steps of `batch/pivoting.py` without the bookkeeping for a batch, which would double the time
of a drag update. Where they fail, the other solvers take over.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, greatest
from svm_playground.backends.lapack import solve_square
from svm_playground.solver.active_set import PRICING_TOLERANCE
from svm_playground.solver.batch.matrices import FeatureMatrices
from svm_playground.solver.batch.pivoting import MOST_STEPS, RIDGE, TIE
from svm_playground.solver.batch.solve import MOST_FREE_WHEN_WARM
from svm_playground.solver.batch.starts import STORED_ENTRIES
from svm_playground.solver.certificate import TOLERANCE, certify
from svm_playground.solver.classifier import classifier_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_rows import QuickRows
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.polish import Candidate
from svm_playground.solver.search import Found, Stop


def resume(mapped: MappedPoints, dual: Dual, hint: Floats) -> Found | None:
    """A proved answer, if one lies within a few steps of `hint`, which is the α before the move."""
    sides, bounds, kernel = dual.sides, dual.bounds, mapped.kernel
    alphas = np.minimum(np.maximum(hint, 0), bounds)
    free = ((alphas > 0) & (alphas < bounds)).nonzero()[0]
    support = np.count_nonzero(alphas)
    if not support or len(free) > MOST_FREE_WHEN_WARM or (kernel and support * len(sides) > STORED_ENTRIES):
        return None
    matrix = QuickRows(mapped) if kernel else FeatureMatrices.of_one(mapped)
    largest = float(matrix.largest)
    noise = 4 * EPSILON * largest * float((beta := alphas * sides).dot(sides))
    if not noise < TOLERANCE * dual.scale or dual.ridge is not None:
        return None
    residuals = dual.targets - matrix.times(beta)
    tolerance = max(PRICING_TOLERANCE * dual.scale, noise)
    if (steps := _descend(dual, matrix.rows, largest, alphas, residuals, free, tolerance)) is None:
        return None

    beta = alphas * sides
    evaluation = matrix.evaluate(beta)
    is_free = (alphas > 0) & (alphas < bounds)
    if dual.bias and is_free[anchor := is_free.argmax()]:
        b = float(dual.targets[anchor] - evaluation.scores[anchor])
    else:
        b = float(dual.best_bias(beta, evaluation.scores))
    certificate = certify(dual, beta, b, evaluation)
    if not (certificate.holds and evaluation.norm_is_resolved):
        return None
    classifier = classifier_of(mapped, beta, b, evaluation.w)
    return Found(Candidate(beta, b, evaluation, certificate), classifier, None, steps, True, Stop.PROVED)


def _descend(
    dual: Dual,
    rows_of: Callable[[Indices], Floats],
    largest: float,
    alphas: Floats,
    residuals: Floats,
    free: Indices,
    tolerance: float,
) -> int | None:
    """Improves α in place, and returns how many swaps that took."""
    bounds, anchors = dual.bounds, int(dual.bias)
    sides = dual.sides * np.sign(bounds)  # A point with the bound 0 must never enter.
    if len(free) < anchors:
        free = np.array([alphas.argmax()])  # One point on the margin is needed to fix b.
    for steps in range(MOST_STEPS):
        rows, own_sides, held = rows_of(free), sides[free], alphas[free]
        excess = float(alphas.dot(sides)) - dual.total
        change, b = _newton_step(rows.take(free, 1), residuals[free], excess, anchors, largest)
        fraction, blocker, bound = _first_bound(held, change * own_sides, bounds[free])
        if len(free) == anchors and abs(excess) < TIE * greatest(alphas):
            fraction, change = 1.0, 0 * change  # Only rounding would move the anchor, perhaps past its bound.
        change *= fraction
        alphas[free] = held + change * own_sides
        residuals -= change.dot(rows)
        if fraction < 1:
            alphas[free[blocker]] = bound
            free = np.concatenate([free[:blocker], free[blocker + 1 :]])
            if len(free) < anchors:
                return None
            continue
        slacks = (residuals - b) * sides
        violations = np.where(alphas > 0, -slacks, slacks)
        violations[free] = np.abs(slacks[free])
        worst = int(violations.argmax())
        if not violations[worst] > tolerance:
            _snap_to_bounds(alphas, bounds, free)
            return steps
        if worst not in free.tolist():
            free = np.concatenate([free, [worst]])
    return None


def _snap_to_bounds(alphas: Floats, bounds: Floats, free: Indices) -> None:
    """An α that rounding left beside a bound goes on it, or it would pin b to one end of its interval."""
    reach = TIE * greatest(alphas)
    for index, alpha, bound in zip(free.tolist(), alphas[free].tolist(), bounds[free].tolist(), strict=True):
        if not reach < alpha < bound - reach:
            alphas[index] = 0 if alpha <= reach else bound


def _newton_step(
    block: Floats, residuals: Floats, excess: float, anchors: int, largest: float
) -> tuple[Floats, float]:
    """The change in the free β that removes their residuals and the excess in Σβ, and the b that results."""
    count = len(residuals)
    system, target = np.ones((count + anchors, count + anchors)), np.full(count + anchors, -excess)
    system[:count, :count], system[count:, count:], target[:count] = block, 0, residuals
    system.ravel()[: count * (count + anchors) : count + anchors + 1] += RIDGE * largest
    solution = solve_square(system, target)
    return solution[:count], float(solution[-1]) if anchors else 0.0


def _first_bound(alphas: Floats, changes: Floats, bounds: Floats) -> tuple[float, int, float]:
    """The fraction of the change, up to 1, at which an α first meets a bound; its position; that bound."""
    first = (1.0, -1, inf)
    for position, (alpha, change, bound) in enumerate(
        zip(alphas.tolist(), changes.tolist(), bounds.tolist(), strict=True)
    ):
        if alpha + change < 0 or alpha + change > bound:
            end = bound if change > 0 else 0.0
            first = min(first, ((end - alpha) / change, position, end))
    return first
