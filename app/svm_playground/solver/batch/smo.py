"""A rough start for a kernel of high rank: SMO with libsvm's second-order choice of the pair."""

from math import inf

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.solver.batch.matrices import KernelMatrices
from svm_playground.solver.dual import Dual

_STEPS_A_ROUND = 8
"""Between two checks of which problems are done."""
_LEAST_CURVATURE = 1e-12
_ACCURACY = 0.03
"""For the violations. Beyond it, pivoting is quicker, unless there are many points."""
_FINE = 0.005
"""Where many coefficients are free, which makes each pivot slow."""


def smo(
    matrices: KernelMatrices, dual: Dual, deadline: Deadline, *, is_fine: bool = False
) -> tuple[Floats, int]:
    """From β = 0, for a dual with Σβ = 0 and no ridge. Also returns the number of steps."""
    problems, count = dual.bounds.shape
    found, beta, active = np.zeros((problems, count)), np.zeros((problems, count)), np.arange(problems)
    residuals, half_diagonal = dual.targets.copy(), matrices.diagonal / 2 + _LEAST_CURVATURE
    steps, most_steps, accuracy = 0, 2 * count, min(_FINE if is_fine else _ACCURACY, 10 / count)
    while steps < most_steps and not deadline.passed:
        lower, upper = dual.lower, dual.upper
        # Added to the residuals, these hide each β that cannot rise, or cannot fall.
        rises, falls = np.where(beta < upper, 0.0, -inf), np.where(beta > lower, 0.0, inf)
        offsets = np.arange(len(beta)) * beta.shape[1]
        for _ in range(_STEPS_A_ROUND):
            first = (residuals + rises).argmax(axis=1)
            i, row = first + offsets, matrices.rows(first[:, None])[:, 0]
            gaps = np.maximum(residuals.take(i)[:, None] - residuals - falls, 0.0)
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
        if not (kept := gaps.max(axis=1) > accuracy * dual.scale).any():
            break
        if not kept.all():
            matrices, dual, active = matrices[kept], dual[kept], active[kept]
            beta, residuals, half_diagonal = beta[kept], residuals[kept], half_diagonal[kept]
    return found, steps
