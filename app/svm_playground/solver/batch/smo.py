"""A rough start for a kernel of high rank: SMO with libsvm's second-order choice of the pair."""

from math import inf

import numpy as np

from svm_playground.arrays import Floats, PerProblem, as_column, evenly_chosen
from svm_playground.deadline import Deadline
from svm_playground.solver.batch.matrices import AnyMatrices, KernelMatrices, PairedMatrices
from svm_playground.solver.batch.rows import row_numbers
from svm_playground.solver.dual import Dual
from svm_playground.solver.smo import LEAST_CURVATURE

_STEPS_A_ROUND = 8
"""Between two checks of which problems are done."""
_PROBES = 64
"""Points, from which a start learns where the others are dense."""
_ACCURACY = 0.03
"""For the violations. Beyond it, pivoting is quicker, unless there are many points."""
_FINE = 0.005
"""Where many coefficients are free, which makes each pivot slow."""


def smo(
    matrices: KernelMatrices | PairedMatrices, dual: Dual, deadline: Deadline, *, is_fine: bool = False
) -> tuple[Floats, int]:
    """For a dual with a bias and no ridge. Also returns the number of steps."""
    problems, count = dual.bounds.shape
    found, active = np.zeros((problems, count)), np.arange(problems)
    beta = feasible(matrices, dual) if dual.totals.any() else np.zeros((problems, count))
    residuals, half_diagonal = dual.targets - matrices.times(beta), matrices.diagonal / 2 + LEAST_CURVATURE
    steps, most_steps, accuracy = 0, 2 * count, min(_FINE if is_fine else _ACCURACY, 10 / count)
    found[:] = beta
    while steps < most_steps and not deadline.passed:
        lower, upper = dual.lower, dual.upper
        # Added to the residuals, these hide each β that cannot rise, or cannot fall.
        rises, falls = np.where(beta < upper, 0.0, -inf), np.where(beta > lower, 0.0, inf)
        offsets = np.arange(len(beta)) * beta.shape[1]
        # With two equalities, a pair must lie within one, and the two take turns.
        others = None if dual.mass is None else np.where(dual.equalities.transpose(1, 0, 2), 0.0, inf)
        last_gaps = []
        for step in range(_STEPS_A_ROUND):
            own = residuals + rises if others is None else residuals + rises - others[step % 2]
            first = own.argmax(axis=1)
            i, row = first + offsets, matrices.rows(first[:, None])[:, 0]
            gaps = own.take(i)[:, None] - residuals - (falls if others is None else falls + others[step % 2])
            np.maximum(gaps, 0.0, out=gaps)
            if step >= _STEPS_A_ROUND - len(dual.equalities[0]):
                last_gaps.append(gaps.max(axis=1))
            moves = gaps / (half_diagonal + half_diagonal.take(i)[:, None] - row)
            second = (gaps * moves).argmax(axis=1)
            j = second + offsets
            at_i, at_j, top, bottom = beta.take(i), beta.take(j), upper.take(i), lower.take(j)
            room_i, room_j = top - at_i, at_j - bottom
            move = np.minimum(np.minimum(room_i, room_j), moves.take(j) / 2)
            pair = np.concatenate([i, j])
            moved = np.concatenate(
                [np.where(move < room_i, at_i + move, top), np.where(move < room_j, at_j - move, bottom)]
            )
            beta.put(pair, moved)
            rises.put(pair, np.where(moved < upper.take(pair), 0.0, -inf))
            falls.put(pair, np.where(moved > lower.take(pair), 0.0, inf))
            row -= matrices.rows(second[:, None])[:, 0]
            row *= move[:, None]
            residuals -= row
        steps += _STEPS_A_ROUND
        found[active] = beta
        if not (kept := np.max(last_gaps, axis=0) > accuracy * _scale(matrices, dual, beta, residuals)).any():
            break
        if not kept.all():
            matrices, dual, active = matrices[kept], dual[kept], active[kept]
            beta, residuals, half_diagonal = beta[kept], residuals[kept], half_diagonal[kept]
    return found, steps


def feasible(matrices: AnyMatrices, dual: Dual) -> Floats:
    """Each equality's total goes to the variables with the most slack under an even β."""
    some: Floats = np.zeros(dual.bounds.shape)
    if not dual.is_paired:
        chosen = evenly_chosen(some.shape[1], _PROBES)
        some[:, chosen] = dual.bounds[:, chosen]
        rows = dual.equalities * dual.sides[:, None]
        some *= np.vecmat(dual.totals / np.maximum(np.matvec(rows, some), 1e-300), dual.equalities)
    order = np.argsort(dual.sides * (matrices.times(some) - dual.targets), axis=1)
    at = row_numbers(order), order
    alphas = np.zeros(some.shape)
    for row, total in zip(dual.equalities.transpose(1, 0, 2), dual.totals.T, strict=True):
        bounds = (dual.bounds * np.abs(row))[at]
        alphas[at] += np.clip(as_column(total) - (bounds.cumsum(axis=1) - bounds), 0, bounds)
    return alphas * dual.sides


def _scale(
    matrices: KernelMatrices | PairedMatrices, dual: Dual, beta: Floats, residuals: Floats
) -> PerProblem:
    """How much f varies near the margin."""
    if not dual.is_relative:
        return dual.scale
    if dual.mass is not None:
        return -dual.best_multipliers(beta, -residuals).mean(axis=1)
    squared_norm = -np.vecdot(beta, residuals)
    return np.minimum(squared_norm, matrices.largest - squared_norm)
