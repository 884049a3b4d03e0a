"""From a β that is nearly right to one that is exact: solve for the free coefficients, and swap a few.

It has no answer to ties or to bad scaling. Where it fails, so does the certificate, and the careful solver
takes over.
"""

from contextlib import suppress
from math import inf
from typing import Any

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.deadline import Deadline
from svm_playground.solver.batch.matrices import Matrices
from svm_playground.solver.batch.rows import packed, row_numbers
from svm_playground.solver.dual import Dual

MOST_STEPS = 40
TIE = 1e-13
"""The rounding error in a coefficient, relative to the largest."""
RIDGE = 1e-14
"""Relative to K's largest entry. With one point too many on the margin, it makes the step run to a bound."""


def pivot(
    matrices: Matrices, dual: Dual, start: Floats, deadline: Deadline
) -> tuple[Floats, Floats, Indices]:
    """For a dual with no ridge: β, roughly Kβ, and how many swaps each problem took, or else `MOST_STEPS`."""
    found, steps = start.copy(), np.full(len(start), MOST_STEPS)
    beta, active, targets = found, np.arange(len(start)), dual.targets
    residuals, is_free = dual.residuals(beta, matrices.times(beta)), dual.is_free(beta)
    all_residuals = residuals
    noise = 4 * EPSILON * matrices.largest * np.vecdot(beta, dual.sides)
    tolerance = np.maximum(noise, dual.pricing)
    with suppress(np.linalg.LinAlgError):
        for step in range(MOST_STEPS):
            multipliers, is_minimum = _step(matrices, dual, beta, residuals, is_free)
            violations = dual.violations(beta, residuals - dual.intercepts(multipliers))
            worst = violations.argmax(axis=1)
            is_done = is_minimum & ~(violations[(each := np.arange(len(beta))), worst] > tolerance)
            steps[active[is_done]] = step
            if (done := np.count_nonzero(is_done)) == len(beta) or deadline.passed:
                break
            is_free[each, worst] |= is_minimum
            if done:
                found[active], all_residuals[active], kept = beta, residuals, ~is_done
                matrices, dual, active, tolerance = matrices[kept], dual[kept], active[kept], tolerance[kept]
                beta, residuals, is_free = beta[kept], residuals[kept], is_free[kept]
    found[active], all_residuals[active] = beta, residuals
    return found, targets - all_residuals, steps


def _step(
    matrices: Matrices, dual: Dual, beta: Floats, residuals: Floats, is_free: Mask
) -> tuple[Floats, Mask]:
    """Moves the free β towards their minimum, in place. Returns the multipliers, and which got there."""
    excess = dual.excess(beta)
    members, is_used = packed(is_free)
    own = _among(dual, members, is_used)
    if not (has_free := own.any(axis=2)).all():
        is_free[row_numbers(beta), _anchors(dual, beta, residuals, excess)] |= ~has_free
        members, is_used = packed(is_free)
        own = _among(dual, members, is_used)
    at = members + beta.shape[1] * row_numbers(members)
    block, times = matrices.block(members)
    ridge = RIDGE * matrices.largest[:, None]
    change, multipliers = _newton_step(block, ridge, residuals.take(at), is_used, own, excess)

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
    return multipliers, is_minimum


def _among(dual: Dual, members: Indices, is_used: Mask) -> Any:
    """(problems, equalities, members)"""
    if dual.mass is None:
        return is_used[:, None][:, : dual.bias]
    return dual.equalities[row_numbers(members), :, members].transpose(0, 2, 1) * is_used[:, None]


def _anchors(dual: Dual, beta: Floats, residuals: Floats, excess: Floats) -> Indices:
    """Each multiplier needs one free coefficient. This is the one that gains most by taking up the excess."""
    directions = np.where(excess > 0, -1.0, 1.0)[:, :, None] * dual.equalities
    has_room = beta[:, None] != np.where(directions > 0, dual.upper[:, None], dual.lower[:, None])
    gains = directions * residuals[:, None]
    # At the greatest ν none has room, and the one whose residual is next in line will do.
    gains = np.where(
        has_room.any(axis=2, where=directions != 0, keepdims=True), np.where(has_room, gains, -inf), -gains
    )
    return np.asarray(np.where((directions != 0) & (dual.bounds[:, None] > 0), gains, -inf).argmax(axis=2))


def _newton_step(
    block: Floats, ridge: Floats, residuals: Floats, is_used: Mask, equalities: Floats, excess: Floats
) -> tuple[Floats, Floats]:
    """The change in the free β that removes their residuals and the excess, and the new multipliers."""
    problems, count = residuals.shape
    size = count + excess.shape[1]
    system, target = np.zeros((problems, size, size)), np.empty((problems, size, 1))
    np.multiply(block, is_used[:, None] & is_used[:, :, None], out=system[:, :count, :count])
    np.multiply(residuals, is_used, out=target[:, :count, 0])
    system.reshape(problems, -1)[:, : count * size : size + 1] += np.where(is_used, ridge, 1.0)
    system[:, count:, :count], system[:, :count, count:] = equalities, equalities.transpose(0, 2, 1)
    target[:, count:, 0] = -excess
    solution = np.linalg.solve(system, target)[:, :, 0]
    return solution[:, :count], solution[:, count:]
