"""A quick try for a matrix of high rank: guess every coefficient's status, solve, and correct the guess.

From a cold start the support vectors grow from a handful, worst violators first, so that the systems stay
near the answer's size and most rows of K are never read. A proximal term keeps early guesses from swinging,
and fades as they come right. Nothing makes it converge, so the other methods take over where it does not.

The problems of a batch go in step. Only their systems, which differ in size, are solved one by one.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import inf, nan

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.backends.lapack import cholesky_solver
from svm_playground.deadline import Deadline
from svm_playground.solver.dual import Dual
from svm_playground.solver.row_cache import FeatureRows, OutOfTimeError, RowCache, require_time_to_factor

LEAST_RIDGE = 1e-11
"""Relative to K's largest entry."""
_FIRST_BAND, _FIRST_RIDGE = 0.25, 0.05
"""The proximal term starts at the larger of these: the first over C, and the second times the variance."""
_MOST_RISE = 1.3
"""Of the proximal term, after a step that left more faults than it had free coefficients."""
_MOST_STEPS = 30
_MOST_ENTRIES = 10_000_000
"""In the rows of the free coefficients: 80 MB."""
_FEW = 24
"""So many violators are freed in a step, or as many as there are support vectors."""
_SETTLED = 100
"""Times the tolerance for a violator: the residual that the proximal term may leave on the margin."""


def suits_block_pivoting(dual: Dual) -> bool:
    """It has one equality, with a sum of 0, and a variable for each point."""
    return dual.is_shift_invariant and dual.mass is None and dual.ridge is None and not dual.is_paired


def block_pivot(
    matrices: Sequence[RowCache | FeatureRows],
    dual: Dual,
    start: Floats,
    deadline: Deadline,
    most_support: float = inf,
) -> tuple[Floats, Mask, Indices]:
    """β, which problems' β meet the KKT conditions, and the steps. `start` may have rows of 0.

    A problem keeps its start if it fails, or once it has more than `most_support` support vectors.
    """
    found, is_found, steps = start.copy(), np.zeros(len(start), bool), np.zeros(len(start), np.intp)
    lower, upper, pricing = dual.lower, dual.upper, float(np.min(dual.pricing)) / 10
    largest, active = np.array([each.diagonal.max() for each in matrices]), np.arange(len(start))
    beta, residuals = start, dual.targets.copy()
    ridge: Floats = np.zeros(len(start))
    is_free, is_warm = dual.is_free(beta), np.asarray(beta.any(axis=1))
    with suppress(OutOfTimeError):
        if not is_warm.all():
            is_free[~is_warm] = (_spread(upper > 0) | _spread(lower < 0))[~is_warm]
        if is_warm.any():
            for row in is_warm.nonzero()[0].tolist():
                residuals[row] -= matrices[row].times(beta[row])
            # As when C rises and no coefficient was on it.
            gaps = residuals.max(1, where=beta < upper, initial=-inf) - residuals.min(
                1, where=beta > lower, initial=inf
            )
            is_balanced = np.abs(beta.sum(axis=1)) <= _SETTLED * EPSILON * np.abs(beta).sum(axis=1)
            is_found[:] = (gaps <= _SETTLED * pricing) & is_balanced
        is_open = ~is_found
        for step in range(1, _MOST_STEPS + 1):
            if not is_open.all():
                if not is_open.any():
                    break
                active, is_free = active[is_open], is_free[is_open]
                beta, residuals, lower, upper, largest, ridge = (
                    each[is_open] for each in (beta, residuals, lower, upper, largest, ridge)
                )
            steps[active], excess, sizes = step, beta.sum(axis=1).tolist(), is_free.sum(axis=1)
            require_time_to_factor(int(sizes.max()), deadline)
            if sizes.max() * beta.shape[1] > _MOST_ENTRIES:
                break
            # The way in which each coefficient can leave its bound, or 0 if it is free or has no room.
            ways = np.subtract(beta < upper, beta > lower, dtype=float)
            (change, rise), b, systems = np.zeros((2, *beta.shape)), np.empty(len(beta)), []
            for row, problem in enumerate(active.tolist()):
                free = (
                    is_free[row].nonzero()[0]
                    if sizes[row]
                    else _anchor(residuals[row], ways[row], excess[row])
                )
                block, times = matrices[problem].system(free)
                if step == 1:
                    variance = variance_of(block.diagonal(), block[:_FEW, :_FEW])
                    ridge[row] = max(first_ridge(dual[problem], variance), LEAST_RIDGE * largest[row])
                own, b[row] = _step(block, ridge[row], largest[row], residuals[row][free], excess[row])
                change[row][free], rise[row], is_free[row][free] = own, times(own), True
                systems.append((free, times))
            moved = np.minimum(np.maximum(aim := beta + change, lower), upper)
            pulls, overshoots = (residuals - rise - b[:, None]) * ways * ~is_free, np.abs(moved - aim)
            change, beta = moved - beta, moved
            for row in overshoots.any(axis=1).nonzero()[0].tolist():
                free, times = systems[row]
                rise[row] = times(change[row][free])
            residuals -= rise
            rounding = 4 * EPSILON * np.abs(beta).sum(axis=1)
            tolerance = np.maximum(largest * rounding, pricing)
            is_pulled = pulls > tolerance[:, None]
            faults = (is_pulled | (overshoots > rounding[:, None])).sum(axis=1)
            support = (beta != 0).sum(axis=1)
            is_open = np.isfinite(b) & (support <= most_support)
            if not faults.all():
                is_done = (
                    is_open & (faults == 0) & (ridge * np.abs(change).max(axis=1) <= _SETTLED * tolerance)
                )
                found[active[is_done]], is_found[active[is_done]] = beta[is_done], True
                is_open ^= is_done
            if faults.max() > _FEW:
                most = np.maximum(support, _FEW)
                is_pulled &= pulls >= np.sort(pulls)[np.arange(len(beta)), -most, None]
            is_free = is_pulled | ((beta > lower) & (beta < upper))
            ridge = np.maximum(
                ridge * np.minimum(faults / np.maximum(sizes, 1), _MOST_RISE), LEAST_RIDGE * largest
            )
    return found, is_found, steps


def _step(
    block: Floats, ridge: float, largest: float, residuals: Floats, excess: float
) -> tuple[Floats, float]:
    """The change in the free β that evens out their residuals and removes the excess, and b, or else NaN."""
    block += largest  # It changes only the multiplier, and makes the block regular.
    block.ravel()[:: len(block) + 1] += ridge
    right = np.empty((2, len(block)))
    right[0], right[1] = residuals, 1
    try:
        solved = cholesky_solver(block)(right.T)
        direct, along = right[1].dot(solved).tolist()
        shifted = (direct + excess) / along
    except ArithmeticError:
        return np.zeros(len(block)), nan
    return solved.dot((1, -shifted)), shifted - largest * excess


def _spread(is_member: Mask) -> Mask:
    """A few from each row, evenly spaced."""
    ranks = is_member.cumsum(axis=1)
    return np.asarray(is_member & (ranks % (ranks[:, -1:] // _FEW + 1) == 0))


def _anchor(residuals: Floats, ways: Floats, excess: float) -> Indices:
    """b needs one free coefficient. This is the one that gains most by taking up the excess."""
    way = -1 if excess > 0 else 1
    return np.array([np.where(ways == way, way * residuals, -inf).argmax()])


def first_ridge(dual: Dual, variance: float) -> float:
    return float(max(_FIRST_BAND * dual.scale / dual.bounds.max(), _FIRST_RIDGE * variance))


def variance_of(diagonal: Floats, entries: Floats) -> float:
    """Of the features, from some of K. Medians, since one outlier can outweigh the rest in a polynomial."""
    return middle(diagonal) - middle(entries)


def middle(values: Floats) -> float:
    """The lower median, in a tenth of the time of `np.median`."""
    return float(np.sort(values, axis=None)[(values.size - 1) // 2])
