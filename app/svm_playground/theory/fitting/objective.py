"""What a fit minimises: λR(w) + Σ sᵢ·loss(yᵢf(xᵢ)), with sᵢ the sample weight and b unpenalised."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.solver.classifier import Classifier
from svm_playground.theory.losses import Loss

Penalty = Literal["l2", "l1"]


@dataclass(frozen=True)
class Objective:
    loss: Loss
    penalty: Penalty
    strength: float
    """λ"""

    def size(self, w: Floats) -> float:
        """R(w): ½‖w‖² or ‖w‖₁."""
        return float(w @ w / 2 if self.penalty == "l2" else np.abs(w).sum())


@dataclass(frozen=True)
class Proposal:
    """An answer that has yet to be checked."""

    classifier: Classifier
    dual_coefs: Floats
    """(n,): each point's −sᵢ·loss′, which is also its dual variable"""
