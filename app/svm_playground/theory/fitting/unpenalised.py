"""With λ = 0, w may be of any size, so no rounding is too small to matter. These proofs allow for it all."""

from contextlib import suppress
from fractions import Fraction
from math import isfinite

import numpy as np

from svm_playground.arrays import BigInts, Floats
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.models.separability import signed_features
from svm_playground.models.zero_sums import distance_to_zero_sum
from svm_playground.solver import exact
from svm_playground.theory.fitting.objective import Objective

_ONE = 2**120
"""1 in the fixed-point integers used here."""
_FLOOR = 1e-12
"""Stands in for a dual coefficient of 0, relative to the largest."""
_SHRINK = 1 - 1e-9
"""Lets a dual coefficient at its upper limit move, and costs the bound far less than the tolerance."""
MOST_QUICKLY_EXACT = 12
"""With more features, exact arithmetic is the last resort."""


def lower_bound(problem: Problem, objective: Objective, dual_coefs: Floats, deadline: Deadline) -> float:
    """A bound on the minimum, from nearby a with Σ aᵢyᵢφ(xᵢ) exactly 0. It is 0 if none is found.

    Where a loss never reaches 0, every a is above 0, which also proves that there is a minimum.
    """
    if not exact.is_available(problem):
        return _bound_within_rounding(problem, objective, dual_coefs, deadline)
    is_wide = problem.lifted.shape[1] > MOST_QUICKLY_EXACT
    quick = _bound_within_rounding(problem, objective, dual_coefs, deadline) if is_wide else 0.0
    return quick or _exact_bound(problem, objective, dual_coefs, deadline)


def _bound_within_rounding(
    problem: Problem, objective: Objective, dual_coefs: Floats, deadline: Deadline
) -> float:
    weights, (low, high) = problem.sample_weights, objective.loss.dual_range
    floor = _FLOOR * float(np.abs(dual_coefs).max())
    for least in (0.0, floor) if objective.loss.reaches_zero else (floor,):
        start = np.where(dual_coefs == 0, least, _SHRINK * dual_coefs)
        room = np.minimum(np.minimum(start - low * weights, high * weights - start), weights)
        if (moves := distance_to_zero_sum(problem, start, room / 2, deadline)) is not None:
            # The dual is concave, so it is least at an end of each interval.
            ends = (objective.dual_terms(problem, (start + side * moves) / weights) for side in (-1, 1))
            return float(np.minimum(*ends) @ weights)
    return 0.0


def _exact_bound(problem: Problem, objective: Objective, dual_coefs: Floats, deadline: Deadline) -> float:
    least = int(not objective.loss.reaches_zero)
    rounded = [int(each * _ONE) for each in (_SHRINK * dual_coefs).tolist()]
    integer_weights = np.array([int(each * _ONE) for each in problem.sample_weights.tolist()], object)
    low, high = (_times(limit, integer_weights) for limit in objective.loss.dual_range)
    with suppress(exact.TooHardError):
        # If the points with a > 0 are collinear up to rounding, the others are needed to cancel it.
        floors = (least, int(_FLOOR * max(rounded)))
        for rows, floor in ((rows, floor) for rows in signed_features(problem) for floor in floors):
            start = np.array([each or floor for each in rounded], object)
            room = np.minimum(np.minimum(start - low, high - start), integer_weights)
            if found := _nearest_zero_sum(rows, start, room, deadline):
                moved, denominator = found
                if (abs(moved - start * denominator) <= room * denominator - least).all():
                    return float(
                        objective.dual_terms(problem, (moved / (denominator * integer_weights)).astype(float))
                        @ problem.sample_weights
                    )
    return 0.0


def _times(limit: float, weights: BigInts) -> BigInts | float:
    """Rounded towards 0, so that it stays within the limit."""
    return np.array([int(Fraction(limit) * each) for each in weights], object) if isfinite(limit) else limit


def _nearest_zero_sum(
    rows: BigInts, dual_coefs: BigInts, room: BigInts, deadline: Deadline
) -> tuple[BigInts, int] | None:
    """Numerators and a denominator for the nearest a with a·rows = 0. Moves scale with `room`."""
    gram = (rows.T * room).dot(rows)
    if not (found := exact.non_negative_solution(np.vstack([gram, -gram]), dual_coefs.dot(rows), deadline)):
        return None
    (ups, downs), denominator = found[0].reshape(2, -1), found[1]
    return dual_coefs * denominator - room * rows.dot(ups - downs), denominator


def can_escape(problem: Problem, deadline: Deadline) -> bool:
    """Whether some f has y·f ≥ 0 at every point and > 0 at one: no a ≥ 1 gives Σ aᵢyᵢφ(xᵢ) = 0."""
    with suppress(exact.TooHardError):
        for rows in signed_features(problem):
            if exact.non_negative_solution(rows, -rows.sum(axis=0), deadline) is None:
                return True
    return False
