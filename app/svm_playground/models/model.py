"""All choices but the data, and the problem that they pose on given points."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.solver.problem import Origin, Problem
from svm_playground.solver.scaling import Scaling

Strategy = Literal["ovo", "ovr"]
ClassWeight = Mapping[float, float] | Literal["balanced"]

_AS_GIVEN = Scaling.identity()


@dataclass(frozen=True)
class Prepared:
    problem: Problem
    scaling: Scaling
    """From the caller's units to the problem's"""
    gamma: float | None
    """As a number, where the kernel has one"""


@dataclass(frozen=True)
class Model:
    space: SpaceChoice = field(default_factory=SpaceChoice)
    cost: float = 1.0
    """C, or infinity for a hard margin"""
    bias: bool = True
    standardize: bool = False
    class_weight: ClassWeight | None = None
    """By sign; 1 for a class that is left out"""
    strategy: Strategy = "ovo"
    """For more than two classes: one against one, or one against the rest"""

    def prepare(self, points: Floats, signs: Floats, weights: Floats | None = None) -> Prepared:
        """The scaling, an automatic γ and a balance are fitted on these points alone, whatever they weigh."""
        scaling = Scaling.fit(points) if self.standardize else _AS_GIVEN
        origin = Origin(points, scaling, points) if self.standardize else None
        points = scaling.apply(points) if origin else points
        weights = self.with_class_weights(signs, weights)
        try:
            space = self.space.build(points)
        except InputError as error:
            if not origin or error.code != "undefined":
                raise
            note = "That is its place once standardized, so turning that off may help."
            raise InputError(error.field, f"{error.reason} {note}", error.code) from None
        problem = Problem(points, signs, space, self.cost, self.bias, weights, origin)
        return Prepared(problem, scaling, self.space.values_for(points).get("gamma"))

    def with_class_weights(self, signs: Floats, weights: Floats | None) -> Floats | None:
        if not self.class_weight:
            return weights
        classes, places, sizes = np.unique(signs, return_inverse=True, return_counts=True)
        if self.class_weight == "balanced":
            factors = len(signs) / (len(classes) * sizes)
        else:
            factors = np.array([self.class_weight.get(sign, 1.0) for sign in classes.tolist()])
        combined: Floats = factors[places] * (1.0 if weights is None else weights)
        return combined
