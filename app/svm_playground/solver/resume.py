"""One problem in mid-drag: go on from the last answer's free set, in plain float64.

These are the steps of `batch/pivoting.py` without the bookkeeping for a batch, which would double the time
of a drag update. Where they fail, the other solvers take over.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, greatest
from svm_playground.backends.lapack import solve_square
from svm_playground.solver.batch.matrices import FeatureMatrices
from svm_playground.solver.batch.pivoting import MOST_STEPS, RIDGE, TIE
from svm_playground.solver.batch.solve import MOST_FREE_WHEN_WARM
from svm_playground.solver.batch.starts import STORED_ENTRIES
from svm_playground.solver.certificate import TOLERANCE, certify
from svm_playground.solver.classifier import classifier_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_rows import QuickRows
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.mass import has_mass_left, settled
from svm_playground.solver.polish import Candidate
from svm_playground.solver.search import Found, Stop
from svm_playground.solver.warm_start import with_mass


def resume(mapped: MappedPoints, dual: Dual, hint: Floats) -> Found | None:
    """A proved answer, if one lies within a few steps of `hint`, which is the α before the move."""
    sides, bounds, kernel = dual.sides, dual.bounds, mapped.kernel
    alphas = np.minimum(with_mass(dual, np.maximum(hint, 0)), bounds)
    free = ((alphas > 0) & (alphas < bounds)).nonzero()[0]
    support = np.count_nonzero(alphas)
    if len(free) > MOST_FREE_WHEN_WARM or (kernel and support * len(sides) > STORED_ENTRIES):
        return None
    if dual.ridge is not None or not (support or dual.is_paired):
        return None
    matrix = QuickRows(mapped) if kernel else FeatureMatrices.of_one(mapped)
    dual = own = dual.sized(largest := float(matrix.largest))
    noise = 4 * EPSILON * largest * float((beta := alphas * sides).dot(sides))
    if not noise < TOLERANCE * dual.scale:
        return None
    if dual.is_paired and dual.mass is not None and has_mass_left(dual, beta):
        own = replace(dual, mass=None)
    residuals = dual.targets - matrix.times(beta)
    if (
        ended := _descend(own, matrix.rows, largest, alphas, residuals, free, max(dual.pricing, noise))
    ) is None:
        return None

    beta, (steps, free), ordinary = alphas * sides, ended, None
    room = [
        min(pair[0], pair[1] - pair[0])
        for pair in zip(alphas[free].tolist(), bounds[free].tolist(), strict=True)
    ]
    is_clear = min(room, default=0.0) > TIE * greatest(alphas)
    if not is_clear:
        beta = dual.snapped(np.clip(beta, dual.lower, dual.upper))
    if dual.mass is not None:
        ordinary = settled(dual, beta, dual.targets - residuals)
        dual, beta = ordinary.dual, ordinary.beta
    evaluation = matrix.evaluate(beta)
    if dual.bias and is_clear:
        b = float(dual.targets[free[0]] - evaluation.scores[free[0]])
    else:
        b = float(dual.best_bias(beta, evaluation.scores))
    certificate = certify(dual, beta, b, evaluation)
    if not (certificate.holds and (evaluation.norm_is_resolved or not dual.has_margin)):
        return None
    candidate = Candidate(beta, b, evaluation, certificate, None, ordinary)
    return Found(candidate, classifier_of(mapped, beta, b, evaluation.w), None, steps, True, Stop.PROVED)


def _descend(
    dual: Dual,
    rows_of: Callable[[Indices], Floats],
    largest: float,
    alphas: Floats,
    residuals: Floats,
    free: Indices,
    tolerance: float,
) -> tuple[int, Indices] | None:
    """Improves α in place. Returns how many swaps that took, and the points that are held on the margin."""
    bounds, equalities = dual.bounds, dual.equalities
    sides = dual.sides * np.sign(bounds)  # A point with the bound 0 must never enter.
    has_two = len(equalities) > 1
    for row in equalities if has_two or not len(free) else ():
        if not row.take(free).any():  # One point on the margin is needed to fix each multiplier.
            free = np.concatenate([free, [np.where(row * sides, alphas, -1.0).argmax()]])
    for steps in range(MOST_STEPS):
        rows, own_sides, held, own = rows_of(free), sides[free], alphas[free], equalities.take(free, 1)
        counts = np.vecdot(own, own).tolist() if has_two else [len(free)] * len(own)
        if 0 in counts:
            return None
        excess = equalities.dot(alphas * sides) - dual.totals
        change, multipliers = _newton_step(rows.take(free, 1), residuals[free], own, excess, largest)
        if 1 in counts:
            for row, count, left in zip(own, counts, excess.tolist(), strict=True):
                if count == 1 and abs(left) < TIE * alphas.sum():
                    change[row != 0] = 0  # Only rounding would move the anchor, perhaps past its bound.
        fraction, blocker, bound = _first_bound(held, change * own_sides, bounds[free])
        change *= fraction
        alphas[free] = held + change * own_sides
        residuals -= change.dot(rows)
        if fraction < 1:
            alphas[free[blocker]] = bound
            free = np.concatenate([free[:blocker], free[blocker + 1 :]])
            continue
        slacks = (residuals - dual.intercepts(multipliers)) * sides
        violations = np.where(alphas > 0, -slacks, slacks)
        violations[free] = np.abs(slacks[free])
        worst = int(violations.argmax())
        if not violations[worst] > tolerance:
            return steps, free
        if worst not in free.tolist():
            free = np.concatenate([free, [worst]])
    return None


def _newton_step(
    block: Floats, residuals: Floats, equalities: Floats, excess: Floats, largest: float
) -> tuple[Floats, Floats]:
    """The change in the free β that removes their residuals and the excess, and the new multipliers."""
    count, size = len(residuals), len(residuals) + len(excess)
    system = np.zeros((size, size))
    system[:count, :count], system[count:, :count], system[:count, count:] = block, equalities, equalities.T
    system.ravel()[: count * size : size + 1] += RIDGE * largest
    solution = solve_square(system, np.concatenate([residuals, -excess]))
    return solution[:count], solution[count:]


def _first_bound(alphas: Floats, changes: Floats, bounds: Floats) -> tuple[float, int, float]:
    """The fraction of the change, up to 1, at which an α first meets a bound; its position; that bound."""
    first = (1.0, -1, inf)
    for position, (alpha, change, bound) in enumerate(
        zip(alphas.tolist(), changes.tolist(), bounds.tolist(), strict=True)
    ):
        if change and (alpha + change < 0 if change < 0 else alpha + change > bound):
            end = bound if change > 0 else 0.0
            first = min(first, ((end - alpha) / change, position, end))
    return first
