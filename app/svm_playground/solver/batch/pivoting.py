"""From a β that is nearly right to one that is exact: solve for the free coefficients, and swap a few.

It has no answer to ties or to bad scaling. Where it fails, so does the certificate, and the careful solver
takes over.
"""

from contextlib import suppress
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.deadline import Deadline
from svm_playground.solver.active_set import PRICING_TOLERANCE
from svm_playground.solver.batch.matrices import Matrices, packed, row_numbers
from svm_playground.solver.dual import Dual

MOST_STEPS = 40
TIE = 1e-13
"""The rounding error in a coefficient, relative to the largest."""
RIDGE = 1e-14
"""Relative to K's largest entry. With one point too many on the margin, it makes the step run to a bound."""


def pivot(matrices: Matrices, dual: Dual, start: Floats, deadline: Deadline) -> tuple[Floats, Indices]:
    """β, and how many swaps each problem took. One that did not get there has `MOST_STEPS`."""
    found, steps = start.copy(), np.full(len(start), MOST_STEPS)
    beta, active = found, np.arange(len(start))
    residuals, is_free = dual.residuals(beta, matrices.times(beta)), dual.is_free(beta)
    noise = 4 * EPSILON * matrices.largest * np.vecdot(beta, dual.sides)
    tolerance = np.maximum(noise, PRICING_TOLERANCE * dual.scale)
    with suppress(np.linalg.LinAlgError):
        for step in range(MOST_STEPS):
            b, is_minimum = _step(matrices, dual, beta, residuals, is_free)
            violations = dual.violations(beta, residuals - b)
            worst = violations.argmax(axis=1)
            is_done = is_minimum & ~(violations[(each := np.arange(len(beta))), worst] > tolerance)
            steps[active[is_done]] = step
            if (done := np.count_nonzero(is_done)) == len(beta) or deadline.passed:
                break
            is_free[each, worst] |= is_minimum
            if done:
                found[active], kept = beta, ~is_done
                matrices, dual, active, tolerance = matrices[kept], dual[kept], active[kept], tolerance[kept]
                beta, residuals, is_free = beta[kept], residuals[kept], is_free[kept]
    found[active] = beta
    return found, steps


def _step(
    matrices: Matrices, dual: Dual, beta: Floats, residuals: Floats, is_free: Mask
) -> tuple[Floats, Mask]:
    """Moves the free β towards their minimum, in place. Returns b as a column, and whether they got there."""
    excess = beta.sum(axis=1) - dual.total
    if dual.bias and not (has_free := is_free.any(axis=1)).all():
        is_free[np.arange(len(beta)), _anchors(dual, beta, residuals, excess)] |= ~has_free
    members, is_used = packed(is_free)
    at = members + beta.shape[1] * row_numbers(members)
    block, times = matrices.block(members)
    ridge = RIDGE * matrices.largest[:, None] + (0 if dual.ridge is None else dual.ridge.take(at))
    change, b = _newton_step(block, ridge, residuals.take(at), is_used, excess if dual.bias else None)

    held, lower, upper = beta.take(at), dual.lower.take(at), dual.upper.take(at)
    moved, tie = held + change, TIE * np.abs(held).max(axis=1, keepdims=True, initial=0.0)
    room = np.minimum(moved - lower, upper - moved)
    is_minimum = np.ones(len(beta), bool)
    if ((room <= tie) & is_used).any():
        is_minimum = (room >= -tie).all(axis=1)
        ends = np.where(change > 0, upper, lower)
        fractions = np.where((change == 0) | is_minimum[:, None], inf, (ends - held) / change)
        fraction = fractions.min(axis=1, keepdims=True, initial=1.0)
        is_free.put(at[is_blocked := fractions <= fraction], False)
        moved = np.where(is_blocked, ends, held + fraction * change)
        # One that rounding left beside a bound goes on it, or it would pin b to one end of its interval.
        moved = np.where(moved <= lower + tie, lower, np.where(moved >= upper - tie, upper, moved))
        change = (moved - held) * is_used
    beta.put(at[is_used], moved[is_used])
    residuals -= times(change)
    if dual.ridge is not None:
        residuals.put(at[is_used], (residuals.take(at) - dual.ridge.take(at) * change)[is_used])
    return b, is_minimum


def _anchors(dual: Dual, beta: Floats, residuals: Floats, excess: Floats) -> Indices:
    """One free coefficient is needed to fix b. This is the one that gains most by taking up the excess."""
    direction = np.where(excess > 0, -1.0, 1.0)[:, None]
    has_room = beta != np.where(direction > 0, dual.upper, dual.lower)
    return np.asarray(np.where(has_room, direction * residuals, -inf).argmax(axis=1))


def _newton_step(
    block: Floats, ridge: Floats, residuals: Floats, is_used: Mask, excess: Floats | None
) -> tuple[Floats, Floats]:
    """The change in the free β that removes their residuals and the excess in Σβ, and the b that results."""
    problems, count = residuals.shape
    system, target = np.zeros((problems, count + 1, count + 1)), np.zeros((problems, count + 1, 1))
    np.multiply(block, is_used[:, None] & is_used[:, :, None], out=system[:, :count, :count])
    np.multiply(residuals, is_used, out=target[:, :count, 0])
    system.reshape(problems, -1)[:, : -1 : count + 2] += np.where(is_used, ridge, 1.0)
    if excess is None:
        system[:, count, count] = 1
    else:
        system[:, count, :count] = system[:, :count, count] = is_used
        target[:, count, 0] = -excess
    solution = np.linalg.solve(system, target)[:, :, 0]
    return solution[:, :count], solution[:, count:]
