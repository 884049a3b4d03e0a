"""A rough start for matrices of low rank: Mehrotra's interior-point method, in the features.

It works in x = |β| / bound, which lies in [0, 1], and takes w and b as unknowns of their own. So each step
solves one system of the features' size, and the number of steps hardly depends on C.
"""

from contextlib import suppress

import numpy as np

from svm_playground.arrays import Floats, PerProblem
from svm_playground.deadline import Deadline
from svm_playground.solver.dual import Dual

_ACCURACY = 0.3
"""For the gap, times the rank². The start only has to show which coefficients end on a bound."""
_LOOSEST = 1e-2
_FIRST_X = 0.1
_LEAST_SCALE = 1e-8
"""Relative to the first guess. Where there is no margin, f shrinks without end."""
_MOST_STEPS = 40
_TO_THE_EDGE = 0.99
_SIDES = np.array([1.0, -1.0])[:, None, None]


def interior_point(features: Floats, dual: Dual, deadline: Deadline) -> tuple[Floats, int]:
    """`features` is (problems, d, n), and the bounds are finite. Also returns the number of steps."""
    problems, rank, count = features.shape
    is_real, accuracy = dual.bounds > 0, min(_ACCURACY / max(rank, 1) ** 2, _LOOSEST)
    # With each equality as one more feature, its multiplier is one more coefficient, which has no penalty.
    signs = (dual.sides * is_real)[:, None]
    signed = np.empty((problems, rank + dual.equalities.shape[1], count))
    np.multiply(features, signs, out=signed[:, :rank])
    np.multiply(dual.equalities, signs, out=signed[:, rank:])
    # Padding has no features and a target below its f, so its x goes to 0 and disturbs nothing.
    penalty, scale = (np.arange(signed.shape[1]) < rank).astype(float), np.full(problems, dual.scale)
    bounds, targets = dual.bounds, np.where(is_real, dual.sides * dual.targets, -scale[:, None])
    total, least_scale = np.zeros(signed.shape[:2]), _LEAST_SCALE * scale
    total[:, rank:] = dual.totals

    # The distances to the two bounds, and their multipliers: each point's surplus and its slack.
    room = np.empty((2, problems, count))
    first: PerProblem = _FIRST_X
    if dual.total or dual.mass is not None:
        first = np.clip(total.sum(axis=1) / bounds.sum(axis=1), _FIRST_X, 1 - _FIRST_X)[:, None]
    room[0], room[1] = first, 1 - first
    multipliers = np.full(room.shape, scale[:, None])
    penalties = np.diag(penalty)
    w, found, active = np.zeros(signed.shape[:2]), np.zeros((problems, count)), np.arange(problems)
    with suppress(np.linalg.LinAlgError):
        for step in range(1, _MOST_STEPS + 1):
            ratios = multipliers / room
            softness = 1 / (ratios[0] + ratios[1])
            # A matrix times its own transpose takes half the time of any other product.
            weighted = signed * (roots := np.sqrt(bounds * softness))[:, None]
            inverse = np.linalg.inv(weighted @ weighted.transpose(0, 2, 1) + penalties)
            shortfall = targets - np.vecmat(w, signed)
            imbalance = np.matvec(signed, bounds * room[0]) - penalty * w - total
            gap = np.vecdot(room, multipliers).sum(axis=0)

            pull, centring = shortfall, 0.0
            for is_corrector in (False, True):
                w_step = np.vecmat(np.matvec(weighted, roots * pull) + imbalance, inverse)
                room_step = _SIDES * (softness * (pull - np.vecmat(w_step, signed)))
                multiplier_step = centring - multipliers - ratios * room_step
                steepest = -np.minimum(room_step / room, multiplier_step / multipliers).min(axis=(0, 2))
                if not is_corrector:
                    length, cross = 1 / np.maximum(steepest, 1), room_step * multiplier_step
                    left = 1 - length + length**2 * cross.sum(axis=(0, 2)) / gap
                    centring = (
                        (np.minimum(np.maximum(left, 0), 1) ** 3 * gap / (2 * count))[:, None] - cross
                    ) / room
                    pull = shortfall + centring[0] - centring[1]
            length = (_TO_THE_EDGE / np.maximum(steepest, _TO_THE_EDGE))[:, None]
            w += length * w_step
            room += length * room_step
            multipliers += length * multiplier_step

            largest = room[0].max(axis=1)
            if dual.is_relative:
                scale = np.maximum(-w[:, rank:].mean(axis=1), least_scale)
            kept = np.vecdot(room, multipliers).sum(axis=0) > accuracy * scale * largest
            is_last = step == _MOST_STEPS or deadline.passed or not kept.any()
            if is_last or 4 * np.count_nonzero(kept) < 3 * len(kept):
                # Of a bound's distance and its multiplier, one tends to 0. The smaller one tells which.
                is_bound = room * scale[:, None] < multipliers * largest[:, None]
                found[active] = np.where(
                    is_bound[1] & (room[0] > 0.5), 1.0, np.where(is_bound[0], 0.0, room[0])
                )
                if is_last:
                    break
                signed, bounds, targets, total, scale, least_scale, w, active = (
                    each[kept] for each in (signed, bounds, targets, total, scale, least_scale, w, active)
                )
                room, multipliers = room[:, kept], multipliers[:, kept]
    return np.nan_to_num(found) * dual.bounds * dual.sides, step
