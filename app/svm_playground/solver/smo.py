"""SMO on one problem, from any feasible β, with libsvm's second-order choice of the pair."""

from collections.abc import Callable
from math import inf

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.solver.dual import Dual

LEAST_CURVATURE = 1e-12


def improve(
    row_of: Callable[[int], Floats],
    diagonal: Floats,
    dual: Dual,
    beta: Floats,
    residuals: Floats,
    fall: float,
    most_steps: int,
) -> int:
    """Changes β and its residuals until the violations have fallen to this share, and returns the steps."""
    lower, upper, half_diagonal = dual.lower, dual.upper, diagonal / 2 + LEAST_CURVATURE
    # Added to the residuals, these hide each β that cannot rise, or cannot fall, within an equality.
    rises, falls = hiding(dual, beta)
    goal = fall * violation(dual, beta, residuals)
    turns, idle = list(zip(rises, falls, strict=True)), 0
    for step in range(1, most_steps):
        own_rises, own_falls = turns[step % len(turns)]
        i = int((residuals + own_rises).argmax())
        gaps = np.maximum(residuals[i] + own_rises[i] - residuals - own_falls, 0)
        if not gaps.max() > goal:
            if (idle := idle + 1) == len(turns):
                return step
            continue
        row, idle = row_of(i), 0
        moves = gaps / np.maximum(half_diagonal + half_diagonal[i] - row, LEAST_CURVATURE)
        j = int((gaps * moves).argmax())
        room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
        move = min(room_i, room_j, moves[j] / 2)
        beta[i] = beta[i] + move if move < room_i else upper[i]
        beta[j] = beta[j] - move if move < room_j else lower[j]
        for moved in i, j:
            own_rises[moved] = 0 if beta[moved] < upper[moved] else -inf
            own_falls[moved] = 0 if beta[moved] > lower[moved] else inf
        residuals -= move * (row - row_of(j))
    return most_steps


def violation(dual: Dual, beta: Floats, residuals: Floats) -> float:
    """The steepest slope along any pair that can move."""
    rises, falls = hiding(dual, beta)
    return float(max(((residuals + rises).max(axis=1) - (residuals + falls).min(axis=1)).max(), 0))


def hiding(dual: Dual, beta: Floats) -> tuple[Floats, Floats]:
    """For each equality: 0 where its β can rise and −∞ elsewhere, then 0 where it can fall and else +∞."""
    is_own = dual.equalities != 0
    return np.where(is_own & (beta < dual.upper), 0.0, -inf), np.where(is_own & (beta > dual.lower), 0.0, inf)
