"""One machine's problem. Unless it has another formulation, it is the C-SVM of two classes:

    min ½‖w‖² + Σ Cᵢξᵢ   subject to   yᵢ (w·φ(xᵢ) + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0

Cᵢ is also the bound on point i's αᵢ. A hard margin has no ξ, which is Cᵢ = ∞. Without a bias, b = 0.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isinf

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.models.formulations import HINGE, Formulation
from svm_playground.solver.dual import Dual
from svm_playground.solver.mapped_points import MappedPoints, Unscaled
from svm_playground.solver.scaling import Scaling


def bounds_of(cost: float, weights: Floats) -> Floats:
    return np.where(weights > 0, cost, 0.0) if isinf(cost) else cost * weights


@dataclass(frozen=True)
class Problem(MappedPoints):
    signs: Floats
    """(n,), each +1 or −1: the labels, or else the side of 0 that each β lies on"""
    cost: float = 1.0
    """C, or infinity for a hard margin"""
    bias: bool = True
    """Whether Σβ = 0, so that the origin does not matter"""
    given_weights: Floats | None = None
    """(n,): the sample weights Cᵢ / C; None for all 1. Weight 0 removes a point, even from a hard margin."""
    formulation: Formulation = field(default=HINGE, kw_only=True)
    targets: Floats | None = field(default=None, kw_only=True)
    """(n,), if the formulation has some"""

    @property
    def is_hard(self) -> bool:
        return isinf(self.cost)

    @cached_property
    def bounds(self) -> Floats:
        """Cᵢ"""
        if self.given_weights is None:
            return np.full(len(self.signs), self.cost, float)
        return bounds_of(self.cost, self.given_weights)

    @property
    def sample_weights(self) -> Floats:
        """`given_weights`, written out."""
        return np.ones(len(self.signs)) if self.given_weights is None else self.given_weights

    @cached_property
    def is_present(self) -> Mask | None:
        """None if all the points are."""
        return None if self.given_weights is None or self.given_weights.all() else self.given_weights > 0

    def without_absent(self) -> "Problem":
        return self if self.is_present is None else self.among(self.is_present)

    def spread(self, values: Floats) -> Floats:
        """From one value for each point that is present to one for every point, with 0 for the absent."""
        if self.is_present is None:
            return values
        spread = np.zeros(len(self.signs))
        spread[self.is_present] = values
        return spread

    @cached_property
    def dual(self) -> Dual:
        return self.formulation.dual(self.signs, self.bounds, self.targets, self.bias)

    def equivalent(self, setting: float) -> "Problem":
        """For a ν form: the problem with the C or the ε that the solver settled on."""
        cost, formulation = self.formulation.equivalent(self.cost, setting)
        return replace(self, cost=cost, formulation=formulation)

    @property
    def centred(self) -> Floats:
        """`lifted`, moved to its mean where the bias makes that the same problem."""
        return self.shifted(self.bias)

    def well_conditioned(self) -> "Problem":
        """With features that lose fewer digits. Separability is the same, but the optimum is not."""
        if self.kernel:
            return self
        points, space = self.given_points, self.features.well_conditioned()
        if not (space or (self.bias and self.features.is_shiftable and not self.unscaled)):
            return self
        scaling = Scaling.fit(points) if space else Scaling.shift(points.mean(axis=0))
        unscaled = Unscaled(points, scaling, points)
        return replace(self, points=scaling.apply(points), space=space or self.space, unscaled=unscaled)

    def among(self, kept: Mask | Indices) -> "Problem":
        weights = None if self.given_weights is None else self.given_weights[kept]
        targets = None if self.targets is None else self.targets[kept]
        return replace(super().among(kept), signs=self.signs[kept], given_weights=weights, targets=targets)
