"""Thousands of free coefficients, whose system is too large to factor again and again.

Each round runs SMO on a working set, and then updates f everywhere in one product. Half of the set is the
worst violators, and half the last round's, which keeps the rounds from undoing each other. It converges
linearly: quickly where K is well conditioned, as it is when so many coefficients are free.
"""

from contextlib import suppress
from math import inf

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.solver.dual import Dual
from svm_playground.solver.row_cache import OutOfTimeError, PairedRows, RowCache
from svm_playground.solver.smo import hiding, improve

_LEAST_POINTS = 2500
_ENTERING = 256
"""In a round, from each side of b."""
_ROUGH, _FINE = 1e-3, 1e-8
"""For the violations, relative to the size of f: enough for pivoting to finish, and enough for a proof."""
_FEW_FREE = 2000
"""With no more, pivoting finishes sooner."""
_MOST_STEPS = 30
"""Of SMO, for each point."""
_FALL = 0.1
"""A round ends once its own violations have fallen to this share."""


def suits_decomposition(dual: Dual) -> bool:
    count = dual.bounds.shape[-1] // (1 + dual.is_paired)
    return count > _LEAST_POINTS and dual.bias and dual.ridge is None


def decompose(rows: RowCache | PairedRows, dual: Dual, start: Floats) -> tuple[Floats, bool, int]:
    """A feasible β, whether it meets the KKT conditions, and the rounds. `start` may be 0."""
    beta = dual.balanced(start).copy()
    rounds, steps_left = 0, _MOST_STEPS * len(beta) // (1 + dual.is_paired)
    entered: Indices = np.arange(0)
    with suppress(OutOfTimeError):
        residuals = dual.targets - rows.times(beta)
        while steps_left > 0 and not rows.deadline.passed:
            rises, falls = hiding(dual, beta)
            rises, falls = rises + residuals, -falls - residuals
            gap = (rises.max(axis=1) + falls.max(axis=1)).max()
            size = dual.scale_at(beta @ (dual.targets - residuals))
            if gap <= _FINE * size:
                return beta, True, rounds
            if gap <= _ROUGH * size and np.count_nonzero(dual.is_free(beta)) <= _FEW_FREE:
                break
            rises[:, entered] = falls[:, entered] = -inf
            kept, entered = entered, np.union1d(_largest(rises), _largest(falls))
            members, change = np.union1d(kept, entered), np.zeros(len(beta))
            own, gram = beta[members], rows.entries(members, members)
            steps = improve(
                gram.__getitem__, gram.diagonal(), dual[members], own, residuals[members], _FALL, 4 * len(own)
            )
            change[members], beta[members] = own - beta[members], own
            residuals -= rows.times(change)
            # A round with few steps still pays for its working set.
            rounds, steps_left = rounds + 1, steps_left - max(steps, _ENTERING)
    return beta, False, rounds


def _largest(values: Floats) -> Indices:
    """An even share from each equality's row."""
    count = _ENTERING // len(values)
    return np.argpartition(-values, count)[:, :count].ravel()
