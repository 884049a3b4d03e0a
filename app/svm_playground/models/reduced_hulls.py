"""Whether a ν leaves a margin, with a witness when it does not.

There is none just if some a, with 0 ≤ aᵢ ≤ the sample weights and Σa ≥ νm, has Σ aᵢyᵢφ(xᵢ) = 0, and with a
bias Σ aᵢyᵢ = 0. Then the hulls still meet when they are reduced to weights of at most 2/(νm). One linear
program finds the greatest such Σa. That gives the least ν with a margin, and a candidate that serves for
every smaller ν, and that is confirmed as in `separability.py`.

One class against the origin is the same, with every y = 1 and no bias.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends import programs
from svm_playground.backends.portable import programs as own_programs
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.models.separability import (
    Witness,
    feature_forms,
    measured_in,
    plainest,
    signed_features,
    small_distance,
    whitened,
)
from svm_playground.models.zero_sums import distance_to_zero_sum
from svm_playground.solver import exact

NU_ROUNDING = 1e-13
"""A ν this close to a limit, relative to its size, lies on it."""
_NEGLIGIBLE = 1e-11
"""Of a point's weight."""
_FEW_ROWS = 40
"""Up to so many, our own simplex method is quicker than the set-up of scipy's."""
_CHEAP_WORK = 3_000_000
"""Points × features²."""
_KERNEL_RANK = 20
"""Roughly, for each feature of the points."""


@dataclass(frozen=True)
class NoMargin(Witness):
    least: float | None = None
    """The ν above which there is a margin, if it is known"""
    status = "no_margin"


def find_no_margin(problem: Problem, deadline: Deadline) -> NoMargin | None:
    """Every point must be present."""
    nu = problem.formulation.hull_share
    assert nu is not None
    if _has_full_rank(problem):
        return _by_position(problem, nu)
    for form, lifted, errors in feature_forms(problem):
        conditioned, basis = whitened(form, lifted, errors)
        if (shares := _greatest_shares(form, basis, deadline)) is None:
            continue
        if (least := _nu_of(form, shares)) < nu * (1 - NU_ROUNDING):
            return None
        if (confirmed := _confirmed(form, conditioned, shares, nu, deadline)) is None:
            continue
        weights = _normalised(form, confirmed)
        if (distance := small_distance(form, lifted, errors, weights)) is not None:
            return measured_in(problem, form, NoMargin(weights, distance, least=least))
    return _by_position(problem, nu)


def least_nu(problem: Problem, deadline: Deadline) -> float | None:
    """The ν up to which there is no margin, as far as floats tell. None if that would take long."""
    problem = problem.without_absent()
    if _has_full_rank(problem):
        return _nu_of(problem, _shares_by_position(problem))
    # A kernel would first have to be factored, in long double.
    width = _KERNEL_RANK * problem.points.shape[1] if problem.kernel else problem.points.shape[1]
    if len(problem.signs) * width**2 > _CHEAP_WORK:
        return None
    with np.errstate(all="ignore"):
        for form, lifted, errors in feature_forms(problem):
            if lifted.size * lifted.shape[1] > _CHEAP_WORK:
                return None
            if (shares := _greatest_shares(form, whitened(form, lifted, errors)[1], deadline)) is not None:
                return _nu_of(form, shares)
    return None


def _has_full_rank(problem: Problem) -> bool:
    return bool(problem.kernel and problem.kernel.has_full_rank)


def _nu_of(problem: Problem, shares: Floats) -> float:
    """`shares` are a as shares of the sample weights. This is the greatest ν for which it is a witness."""
    weights = problem.sample_weights
    return float(shares @ weights / weights.sum() / (shares.max() or 1.0))


def _normalised(problem: Problem, shares: Floats) -> Floats:
    weights = shares * problem.sample_weights
    normalised: Floats = weights * ((1 + problem.bias) / weights.sum())
    return normalised


def _shares_by_position(problem: Problem) -> Floats:
    """At each position, the lighter class cancels as much of the other. That holds in any space."""
    points, is_positive = problem.given_points, (problem.signs > 0).astype(int)
    if is_positive.all() or np.diff(np.sort(points[:, 0])).all():
        return np.zeros(len(points))
    position = np.unique(points, axis=0, return_inverse=True)[1].ravel()
    totals = np.bincount(2 * position + is_positive, problem.sample_weights, 2 * len(points)).reshape(-1, 2)
    shares: Floats = totals.min(axis=1)[position] / totals[position, is_positive]
    return shares


def _by_position(problem: Problem, nu: float) -> NoMargin | None:
    shares = _shares_by_position(problem)
    if (least := _nu_of(problem, shares)) < nu * (1 - NU_ROUNDING):
        return None
    return NoMargin(_normalised(problem, shares), 0.0, least=least if _has_full_rank(problem) else None)


def _greatest_shares(problem: Problem, basis: Floats, deadline: Deadline) -> Floats | None:
    weights = problem.sample_weights / problem.sample_weights.max()
    rows = np.vstack([basis.T, np.ones((int(problem.bias), len(weights)))]) * (problem.signs * weights)
    if not len(rows):
        return np.ones(len(weights))
    solver = own_programs if len(rows) <= _FEW_ROWS else programs
    found = deadline.spend_on(
        partial(solver.linear_program, -weights, A_eq=rows, b_eq=np.zeros(len(rows)), bounds=(0, 1))
    )
    if found is None:
        return None
    shares = found[0]
    return np.where(shares < _NEGLIGIBLE, 0.0, np.where(shares > 1 - _NEGLIGIBLE, 1.0, shares))


def _confirmed(
    problem: Problem, conditioned: Problem, shares: Floats, nu: float, deadline: Deadline
) -> Floats | None:
    """These shares or some close by, if the true features surely have a witness for this ν there."""
    least, start = _nu_of(problem, shares), shares * problem.sample_weights
    # If no entry changes by more than this share, the result is still within the reduced hulls.
    spare = min(max((least - nu) / (least + nu), NU_ROUNDING), 0.5)
    if distance_to_zero_sum(plainest(conditioned, shares > 0), start, spare * start, deadline) is not None:
        return shares
    found = _exact_shares(plainest(problem, shares > 0), shares, deadline)
    return found if found is not None and _nu_of(problem, found) >= nu * (1 - NU_ROUNDING) else None


def _exact_shares(problem: Problem, shares: Floats, deadline: Deadline) -> Floats | None:
    """The shares of 0 and 1 stay, and whole numbers give the others."""
    if not exact.is_available(problem):
        return None
    used = np.flatnonzero(shares)
    is_whole = shares[used] == 1
    with suppress(exact.TooHardError):
        for rows in signed_features(problem.among(used)):
            for weights in exact.proportions(problem.sample_weights[used]):
                weighted = rows * weights[:, None]
                target = -weighted[is_whole].sum(axis=0)
                if is_whole.all() and not target.any():
                    return shares
                if not is_whole.all() and (
                    found := exact.non_negative_solution(weighted[~is_whole], target, deadline)
                ):
                    exact_shares = shares.copy()
                    exact_shares[used[~is_whole]] = found[0] / found[1]
                    return exact_shares
    return None
