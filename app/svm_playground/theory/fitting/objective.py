"""What a fit minimises: λR(w) + Σ sᵢ·loss(zᵢ), with sᵢ the sample weight and b unpenalised.

zᵢ = yᵢf(xᵢ) − tᵢ. Classification has no targets t, and in regression every sign y is +1.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.problem import Problem
from svm_playground.solver.classifier import Classifier
from svm_playground.theory.losses import Loss

Penalty = Literal["l2", "l1"]


@dataclass(frozen=True)
class Objective:
    loss: Loss
    penalty: Penalty
    strength: float
    """λ"""

    def arguments(self, problem: Problem, decision: Floats) -> Floats:
        """z, from f at the points."""
        return problem.signs * decision if problem.targets is None else decision - problem.targets

    def dual_terms(self, problem: Problem, shares: Floats) -> Floats:
        """For each point's a/s: the least of loss(z) + (a/s)·y·f over all f."""
        terms = self.loss.dual(shares)
        return terms if problem.targets is None else terms + shares * problem.targets

    def size(self, w: Floats) -> float:
        """R(w): ½‖w‖² or ‖w‖₁."""
        return float(w @ w / 2 if self.penalty == "l2" else np.abs(w).sum())


@dataclass(frozen=True)
class Proposal:
    """An answer that has yet to be checked."""

    classifier: Classifier
    dual_coefs: Floats
    """(n,): each point's −sᵢ·loss′, which is also its dual variable"""
