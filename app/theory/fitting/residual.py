"""How far a fit can be from the minimum, from its final numbers alone.

For any weights a in the loss's range, with Σ aᵢyᵢ = 0 where there is a bias, and v = Σ aᵢyᵢφ(xᵢ), the
minimum is at least Σ dual(aᵢ) − ‖v‖²/(2λ) with ℓ2, and at least Σ dual(aᵢ) with ℓ1 if ‖v‖∞ ≤ λ.
"""

from dataclasses import dataclass
from math import isfinite

import numpy as np

from app.svm.arrays import Floats, Wide
from app.svm.classifier import PolynomialClassifier
from app.svm.problem import Problem
from app.svm.rbf import RbfSpace
from app.theory.fitting.objective import Candidate, Objective
from app.theory.fitting.span import Span

_NO_LOSS = 1e-18
"""A mean loss this small is the rounding of 0, and no objective is below 0."""


@dataclass(frozen=True)
class Checked:
    candidate: Candidate
    decision: Floats
    size: float
    """R(w)"""
    value: float
    residual: float
    """The duality gap relative to `value`. With λ = 0, also the relative length of v, which must vanish."""


def check(problem: Problem, objective: Objective, candidate: Candidate) -> Checked:
    classifier, loss = candidate.classifier, objective.loss
    decision = classifier.decision(problem.points)
    if isinstance(classifier, PolynomialClassifier):
        size = objective.size(classifier.w)
    else:
        size = _squared_length(classifier.space, classifier.centres, classifier.weights) / 2
    value = objective.strength * size + float(loss.value(problem.signs * decision).sum())
    if not objective.strength and value <= _NO_LOSS * len(decision):
        return Checked(candidate, decision, size, value, 0.0)

    weights = _balanced(problem, np.clip(candidate.weights, *loss.weight_range), loss.weight_range)
    lowest, imbalance = _lower_bound(problem, objective, weights)
    residual = max(abs(value - lowest) / value, imbalance) if value > 0 else 1.0
    return Checked(candidate, decision, size, value, min(residual, 1.0) if isfinite(residual) else 1.0)


def _balanced(problem: Problem, weights: Floats, limits: tuple[float, float]) -> Floats:
    """With a bias: Σ aᵢyᵢ made 0, within the limits."""
    if not problem.bias or not (excess := float(weights @ problem.signs)):
        return weights
    if limits[0] < 0:
        return weights - excess / len(weights) * problem.signs
    is_heavier = problem.signs * excess > 0
    return np.where(is_heavier, weights * (1 - abs(excess) / weights[is_heavier].sum()), weights)


def _lower_bound(problem: Problem, objective: Objective, weights: Floats) -> tuple[float, float]:
    """The dual value, and how far the weights are from making it valid."""
    signed, strength, penalty, imbalance = weights * problem.signs, objective.strength, 0.0, 0.0
    if isinstance(problem.space, RbfSpace):
        penalty = _squared_length(problem.space, problem.points, signed) / (2 * strength)
    elif not strength:
        imbalance = float(np.linalg.norm(signed @ Span.of(problem).basis) / (np.linalg.norm(signed) or 1))
    else:
        pull = signed.astype(Wide) @ problem.centred
        if objective.penalty == "l2":
            penalty = float(pull @ pull) / (2 * strength)
        else:
            weights = weights * (strength / max(float(np.abs(pull).max()), strength))
    return float(objective.loss.dual(weights).sum()) - penalty, imbalance


def _squared_length(space: RbfSpace, centres: Floats, weights: Floats) -> float:
    return max(float(weights @ space.combine(centres, weights, centres)), 0.0) if len(weights) else 0.0
