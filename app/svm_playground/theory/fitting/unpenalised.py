"""With λ = 0, w may be of any size, so no rounding is too small to matter. These proofs are exact."""

from contextlib import suppress
from math import isfinite

import numpy as np

from svm_playground.arrays import BigInts, Floats
from svm_playground.deadline import Deadline
from svm_playground.solver import exact
from svm_playground.solver.problem import Problem
from svm_playground.theory.losses import Loss

_ONE = 2**120
"""A weight of 1, as a whole number."""
_FLOOR = 1e-12
"""For a weight of 0, relative to the largest."""
_SHRINK = 1 - 1e-9
"""It gives a weight on its upper limit room to move, and costs the bound far less than the tolerance."""


def lower_bound(problem: Problem, loss: Loss, weights: Floats, deadline: Deadline) -> float:
    """On the minimum, from weights near these with Σ aᵢyᵢφ(xᵢ) exactly 0. If none are found, it is 0.

    Where a loss never reaches 0, the weights are all above 0, which also proves that there is a minimum.
    """
    least = int(not loss.reaches_zero)
    rounded = [int(each * _ONE) for each in (_SHRINK * weights).tolist()]
    whole_shares = np.array([int(each * _ONE) for each in problem.shares.tolist()], object)
    low, high = (int(limit) * whole_shares if isfinite(limit) else limit for limit in loss.weight_range)
    with suppress(exact.TooHardError):
        # If the weighted points lie on a line but for rounding, it takes the others to cancel that.
        floors = (least, int(_FLOOR * max(rounded)))
        for rows, floor in ((rows, floor) for rows in exact.signed_features(problem) for floor in floors):
            start = np.array([each or floor for each in rounded], object)
            room = np.minimum(np.minimum(start - low, high - start), whole_shares)
            if found := _cancelled(rows, start, room, deadline):
                moved, denominator = found
                if (abs(moved - start * denominator) <= room * denominator - least).all():
                    return float(
                        loss.dual((moved / (denominator * whole_shares)).astype(float)) @ problem.shares
                    )
    return 0.0


def _cancelled(
    rows: BigInts, weights: BigInts, room: BigInts, deadline: Deadline
) -> tuple[BigInts, int] | None:
    """The weights, over a denominator, after the least move that cancels the rows. Each moves by its room."""
    gram = (rows.T * room).dot(rows)
    if not (found := exact.non_negative_solution(np.vstack([gram, -gram]), weights.dot(rows), deadline)):
        return None
    (ups, downs), denominator = found[0].reshape(2, -1), found[1]
    return weights * denominator - room * rows.dot(ups - downs), denominator


def can_escape(problem: Problem, deadline: Deadline) -> bool:
    """Whether some f has y·f ≥ 0 at every point and > 0 at one: no weights a ≥ 1 give Σ aᵢyᵢφ(xᵢ) = 0."""
    with suppress(exact.TooHardError):
        for rows in exact.signed_features(problem):
            if exact.non_negative_solution(rows, -rows.sum(axis=0), deadline) is None:
                return True
    return False
