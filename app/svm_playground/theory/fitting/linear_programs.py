"""Two linear programs: the hinge or the tube without ℓ2, and the test for a loss with no minimum."""

from dataclasses import replace
from functools import partial

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.backends.programs import linear_program
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.models.zero_sums import distance_to_boundary_through
from svm_playground.solver import exact
from svm_playground.solver.classifier import FeatureClassifier
from svm_playground.theory.fitting.duality_gap import decision_with_error
from svm_playground.theory.fitting.feature_span import Span, uncentred, with_constant
from svm_playground.theory.fitting.objective import Proposal
from svm_playground.theory.fitting.unpenalised import can_escape

_ROUNDING = 1e-13
"""How far below 0 a y·f may lie and still count as 0, relative to the size of its own terms."""
_MOST_SHORTFALL = 1e-9
"""The same, relative to the greatest y·f. Far from the origin, the terms can dwarf that."""
_FEATURES_AT_ONCE = 64
_EXCESS = 1e-9
"""A feature joins the program once its sum exceeds its limit by this share."""


def tube_program(
    problem: Problem, targets: Floats, epsilon: float, strength: float, deadline: Deadline
) -> Proposal | None:
    """The tube's loss is two hinges, one at each edge, so each point appears once with each sign."""
    count = len(targets)
    rows, sides = np.tile(np.arange(count), 2), np.repeat([1.0, -1.0], count)
    doubled = replace(problem.among(rows), signs=sides)
    found = hinge_program(doubled, strength, deadline, corners=sides * targets[rows] - epsilon)
    return found and replace(found, dual_coefs=found.dual_coefs[:count] - found.dual_coefs[count:])


def hinge_program(
    problem: Problem, strength: float, deadline: Deadline, corners: Floats | float = 1.0
) -> Proposal | None:
    """max(0, corner − yf) with ℓ1 or no penalty, through its dual, with a row or two a feature:

    max Σ aᵢ·cornerᵢ   subject to   0 ≤ aᵢ ≤ sᵢ,   ‖Σ aᵢyᵢφ(xᵢ)‖∞ ≤ λ,   Σ aᵢyᵢ = 0 with a bias

    It is solved for aᵢ/sᵢ, with the sample weights sᵢ scaled to a mean of 1. ℓ1 uses no more features than
    there are points, so the program starts with a few of them, and takes in those whose limits it breaks.
    """
    span = None if strength else Span.of(problem)
    features = span.basis if span else problem.centred.astype(float)
    sizes = np.ones(features.shape[1]) if span else np.abs(features).max(axis=0)
    sizes[sizes == 0] = 1
    unit, count = float(problem.sample_weights.mean()), len(problem.signs)
    signed_weights = problem.signs * problem.sample_weights / unit
    rows, limits = (
        (signed_weights[:, None] * (features / sizes)).T,
        np.minimum(strength / sizes / unit, 2 * count),
    )
    height = float(np.abs(corners).max()) or 1.0
    is_used = np.full(len(rows), bool(span) or len(rows) <= _FEATURES_AT_ONCE)
    is_used[_most_broken(rows.sum(axis=1), limits, is_used)] = True
    while result := deadline.spend_on(
        partial(
            linear_program,
            -np.abs(signed_weights) * corners / height,
            A_ub=np.vstack([rows[is_used], -rows[is_used]]),
            b_ub=np.tile(limits[is_used], 2),
            A_eq=signed_weights[None] if problem.bias else None,
            b_eq=[0.0] if problem.bias else None,
            bounds=(0, 1),
        )
    ):
        dual_coefs, of_limits, of_balance = result
        if len(joining := _most_broken(rows @ dual_coefs, limits, is_used)) and not deadline.passed:
            is_used[joining] = True
            continue
        (above, below), theta = of_limits.reshape(2, -1), np.zeros(len(rows))
        theta[is_used] = below - above
        w, b = span.to_w @ theta if span else theta / sizes, -of_balance[0] if problem.bias else 0.0
        return Proposal(uncentred(problem, height * w, height * b), dual_coefs * problem.sample_weights)
    return None


def _most_broken(sums: Floats, limits: Floats, is_used: Mask) -> Indices:
    """Of the features outside the program. At the start, some are named even if they keep their limits."""
    ratios = np.where(is_used, 0.0, np.abs(sums) / limits)
    worst = np.argsort(-ratios)[:_FEATURES_AT_ONCE]
    return worst[ratios[worst] > 1 + _EXCESS] if is_used.any() else worst


def escape_direction(problem: Problem, deadline: Deadline) -> FeatureClassifier | None:
    """An f with y·f ≥ 0 at every point and > 0 at some, if there is one. Adding it lowers any logistic loss.

    By Stiemke's lemma there is none exactly when some a ≥ 1 gives Σ aᵢyᵢφ(xᵢ) = 0. The program finds the
    a that comes closest, and its multipliers are the direction.
    """
    span, count = Span.of(problem), len(problem.signs)
    columns = with_constant(span.basis * np.sqrt(count), problem)
    rows: Floats = (problem.signs[:, None] * columns).T
    if not len(rows):
        return None
    # With as many directions as points, f can equal the labels.
    theta = rows.sum(axis=1) / count if len(rows) >= count > _FEATURES_AT_ONCE else _escape(rows, deadline)
    if theta is None:
        return None
    if not (theta @ rows).max() > 1e-3:
        return None
    w = span.to_w @ theta[: span.basis.shape[1]] * np.sqrt(count)
    found = uncentred(problem, w, theta[-1] if problem.bias else 0.0)
    # A boundary along an axis or through the origin needs its exact zeros.
    terms = np.append(np.abs(w * problem.lifted).max(axis=0), abs(found.b))
    *cleaned, b = np.where(terms > _ROUNDING * terms.max(), [*w, found.b], 0.0)
    candidates = (found, replace(found, w=np.array(cleaned), b=float(b)))
    return next((each for each in candidates if _proves_escape(problem, each, deadline)), None)


def _escape(rows: Floats, deadline: Deadline) -> Floats | None:
    shortfall = np.eye(len(rows))
    result = deadline.spend_on(
        partial(
            linear_program,
            np.repeat([0.0, 1.0], [rows.shape[1], 2 * len(rows)]),
            A_eq=np.hstack([rows, shortfall, -shortfall]),
            b_eq=-rows.sum(axis=1),
        )
    )
    return -result[2] if result else None


def _proves_escape(problem: Problem, direction: FeatureClassifier, deadline: Deadline) -> bool:
    decision, rounding = decision_with_error(problem, direction)
    margins = problem.signs * decision
    if (margins > rounding).all():
        return True
    # Some points lie on its boundary, or only seem to.
    terms = np.abs(problem.lifted) @ np.abs(direction.w) + abs(direction.b)
    leeway = np.minimum(_ROUNDING * terms + rounding, _MOST_SHORTFALL * margins.max() - rounding)
    if not ((margins >= -leeway).all() and (margins > np.abs(leeway)).any()):
        return False
    if exact.is_available(problem):
        return can_escape(problem, deadline)
    # A true boundary must pass through those points, so near to this one that the others keep their sides.
    is_clear = margins > np.maximum(_MOST_SHORTFALL * margins.max(), rounding)
    sizes = with_constant(np.abs(problem.lifted).astype(float) + problem.lift_errors, problem)
    largest = np.where(sizes.any(axis=0), sizes.max(axis=0), 1.0)
    coefficients = np.append(direction.w, [direction.b] * problem.bias)
    moves = distance_to_boundary_through(
        problem.among(~is_clear), coefficients, margins.max() / largest, deadline
    )
    return moves is not None and is_clear.any() and bool((margins > rounding + sizes @ moves)[is_clear].all())
