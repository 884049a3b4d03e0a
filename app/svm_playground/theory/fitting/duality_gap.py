"""How far a fit can be from the minimum, from its final numbers alone.

For any dual coefficients a in range, with Σ aᵢyᵢ = 0 where there is a bias, and v = Σ aᵢyᵢφ(xᵢ), the
minimum is at least Σ dual(aᵢ) − ‖v‖²/(2λ) with ℓ2, and at least Σ dual(aᵢ) with ℓ1 if ‖v‖∞ ≤ λ.
With λ = 0 that means v = 0. Nearly 0 proves nothing, since the best w can be any size,
so `unpenalised.py` checks that case exactly.

A sample weight s multiplies a point's range, and turns its dual(a) into s·dual(a/s).
A target t adds a·t to it.
"""

from dataclasses import dataclass
from math import isfinite

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, Floats, LongDouble
from svm_playground.models.problem import Problem
from svm_playground.solver import exact
from svm_playground.solver.certificate import TOLERANCE
from svm_playground.solver.classifier import Classifier, KernelClassifier
from svm_playground.theory.fitting.feature_span import with_constant
from svm_playground.theory.fitting.objective import Objective, Proposal

_NO_LOSS = 1e-18
"""A mean loss this small is the rounding of 0, and no objective is below 0."""
_NO_RESIDUAL = 1e-11
"""The same for how far f lies from a target, or from its tube, relative to the largest target."""
_ZERO_SUM = 64 * EPSILON
"""For each coordinate of v, relative to the sum of its terms' sizes."""


@dataclass(frozen=True)
class Checked:
    candidate: Proposal
    decision: Floats
    value: float
    residual: float
    """The duality gap relative to `value`."""
    dual_coefs: Floats | None = None
    """The dual coefficients that gave the lower bound"""


def decision_with_error(problem: Problem, classifier: Classifier) -> tuple[Floats, Floats | float]:
    """f at the caller's own points, and a bound on what rounded features add to it."""
    if isinstance(classifier, KernelClassifier):
        return classifier.decision(problem.points), _entry_error(problem) * float(
            np.abs(classifier.beta).sum()
        )
    terms = np.abs(problem.lifted.astype(float)) @ np.abs(classifier.w).astype(float) + abs(classifier.b)
    decision = (problem.lifted @ classifier.w + classifier.b).astype(float)
    typed = problem.lift_errors @ np.abs(classifier.w).astype(float)
    return decision, (3 * LONG_DOUBLE_EPSILON + problem.lift_precision) * terms + typed


def _entry_error(problem: Problem) -> float:
    """A bound on what a typed kernel's formula adds to the error in an entry of K."""
    assert problem.kernel
    return problem.kernel.precision(EPSILON) * problem.kernel.largest_entry(problem.points)


def check(problem: Problem, objective: Objective, candidate: Proposal) -> Checked:
    classifier, loss, sample_weight = candidate.classifier, objective.loss, problem.sample_weights
    decision, rounding = decision_with_error(problem, classifier)
    size = classifier.squared_norm / 2 if classifier.w is None else objective.size(classifier.w)
    margins, penalty = objective.arguments(problem, decision), objective.strength * size
    reach = rounding if problem.targets is None else rounding + EPSILON * np.abs(problem.targets)
    value = penalty + float(loss.value(margins) @ sample_weight)
    highest = penalty + float(
        np.maximum(loss.value(margins - reach), loss.value(margins + reach)) @ sample_weight
    )
    if isinstance(classifier, KernelClassifier):
        highest += objective.strength * float(rounding * np.abs(classifier.beta).sum()) / 2
    no_loss = 0.0 if objective.strength else _no_loss(problem, objective) * sample_weight.sum()
    if loss.reaches_zero and highest <= no_loss:
        return Checked(candidate, decision, value, 0.0)

    limits = (sample_weight * loss.dual_range[0], sample_weight * loss.dual_range[1])
    dual_coefs = _balanced(problem, np.clip(candidate.dual_coefs, *limits), loss.dual_range)
    if not objective.strength:
        # A point that is fitted exactly has a dual coefficient that is only rounding error.
        cleaned = np.where(np.abs(dual_coefs) < 1e-12 * np.abs(dual_coefs).max(), 0.0, dual_coefs)
        dual_coefs = _with_zero_sum(problem, cleaned, limits)
    gap = abs(value - _lower_bound(problem, objective, dual_coefs)) + highest - value
    residual = gap / value if value > 0 else 1.0
    return Checked(candidate, decision, value, min(residual, 1.0) if isfinite(residual) else 1.0, dual_coefs)


def _no_loss(problem: Problem, objective: Objective) -> float:
    if problem.targets is None:
        return _NO_LOSS
    loss, residual = objective.loss, _NO_RESIDUAL * np.abs(problem.targets).max(keepdims=True)
    return float((loss.value(residual) if loss.dual_coef else residual)[0])


def _balanced(problem: Problem, dual_coefs: Floats, limits: tuple[float, float]) -> Floats:
    """With a bias: Σ aᵢyᵢ made 0, within the limits."""
    if not problem.bias or not (excess := float(dual_coefs @ problem.signs)):
        return dual_coefs
    if not isfinite(limits[0]):
        return (
            dual_coefs - excess / float(problem.sample_weights.sum()) * problem.sample_weights * problem.signs
        )
    is_heavier = problem.signs * dual_coefs * np.sign(excess) > 0
    kept = 1 - abs(excess) / np.abs(dual_coefs[is_heavier]).sum()
    return np.where(is_heavier, dual_coefs * kept, dual_coefs)


def _lower_bound(problem: Problem, objective: Objective, dual_coefs: Floats) -> float:
    signed, strength, penalty = dual_coefs * problem.signs, objective.strength, 0.0
    if problem.kernel:
        norm = KernelClassifier(problem.kernel, problem.points, signed, 0.0).squared_norm
        penalty = (norm + _entry_error(problem) * float(np.abs(signed).sum()) ** 2) / (2 * strength)
    elif strength:
        v = signed.astype(LongDouble) @ problem.centred
        negligible = (
            TOLERANCE / 100 * strength * (strength if objective.penalty == "l1" else np.abs(dual_coefs).sum())
        )
        v = np.abs(v) + exact.sum_error(problem, problem.bias, signed, v, negligible)
        v += np.abs(dual_coefs) @ problem.lift_errors
        if objective.penalty == "l2":
            penalty = float(v @ v) / (2 * strength)
        else:
            dual_coefs = dual_coefs * (strength / max(float(v.max()), strength))
    return (
        float(objective.dual_terms(problem, dual_coefs / problem.sample_weights) @ problem.sample_weights)
        - penalty
    )


def _with_zero_sum(problem: Problem, dual_coefs: Floats, limits: tuple[Floats, Floats]) -> Floats:
    """Nearby dual coefficients with v = 0 up to rounding, or else all 0. They stay within `limits`."""
    lifted = np.where(np.abs(problem.lifted) <= problem.lift_errors, 0.0, problem.lifted)
    rows = problem.signs[:, None] * with_constant(lifted, problem)
    for _ in range(4):
        if (np.abs(dual_coefs @ rows) <= _ZERO_SUM * (np.abs(dual_coefs) @ np.abs(rows))).all():
            return dual_coefs
        room = np.minimum(np.minimum(dual_coefs - limits[0], limits[1] - dual_coefs), problem.sample_weights)
        if not room.sum() > 0:
            break
        centred = lifted - problem.bias * (room @ lifted) / room.sum()
        columns = problem.signs[:, None] * with_constant(centred, problem)
        system = (np.sqrt(room)[:, None] * columns).astype(float)
        lengths = np.linalg.norm(system, axis=0)
        lengths[lengths == 0] = 1
        excess = (dual_coefs @ columns).astype(float) / lengths
        moved = dual_coefs - np.sqrt(room) * np.linalg.lstsq((system / lengths).T, excess, rcond=1e-13)[0]
        dual_coefs = np.clip(np.where(np.abs(moved) < 1e-9 * np.abs(dual_coefs), 0.0, moved), *limits)
    return np.zeros(len(dual_coefs))
