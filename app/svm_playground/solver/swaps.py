"""The steps of `batch/pivoting.py` for one problem, without the bookkeeping that would double their time."""

from collections.abc import Callable
from math import inf

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.backends.lapack import solve_square
from svm_playground.solver.batch.pivoting import MOST_STEPS, RIDGE, TIE
from svm_playground.solver.dual import Dual


def swap(
    dual: Dual,
    rows_of: Callable[[Indices], Floats],
    largest: float,
    alphas: Floats,
    residuals: Floats,
    free: Indices,
    tolerance: float,
    most_steps: int = MOST_STEPS,
) -> tuple[int, Indices] | None:
    """Improves α in place. Returns how many swaps that took, and the points that are held on the margin."""
    bounds, equalities = dual.bounds, dual.equalities
    sides = dual.sides * np.sign(bounds)  # A point with the bound 0 must never enter.
    has_two = len(equalities) > 1
    for row in equalities if has_two or not len(free) else ():
        if not row.take(free).any():  # One point on the margin is needed to fix each multiplier.
            free = np.concatenate([free, [np.where(row * sides, alphas, -1.0).argmax()]])
    excess = equalities.dot(alphas * sides) - dual.totals
    for steps in range(most_steps):
        rows, own_sides, held, own = rows_of(free), sides[free], alphas[free], equalities.take(free, 1)
        if dual.ridge is not None:
            rows[np.arange(len(free)), free] += dual.ridge[free]
        counts = np.vecdot(own, own).tolist() if has_two else [len(free)] * len(own)
        if 0 in counts:
            return None
        change, multipliers = _newton_step(rows.take(free, 1), residuals[free], own, excess, largest)
        if 1 in counts:
            for row, count, left in zip(own, counts, excess.tolist(), strict=True):
                if count == 1 and abs(left) < TIE * alphas.sum():
                    change[row != 0] = 0  # Only rounding would move the anchor, perhaps past its bound.
        fraction, blocker, bound = _first_bound(held, change * own_sides, bounds[free])
        if fraction < 1:
            change *= fraction
        excess *= 1 - fraction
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
