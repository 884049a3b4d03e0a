"""All choices but the data, and the problems that they pose on given points."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask, greatest
from svm_playground.errors import InputError
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.class_codes import class_indices
from svm_playground.models.machines import Machines, Pair, Strategy, code_matrix, pairs_of
from svm_playground.models.problem import Problem
from svm_playground.solver.mapped_points import MappedPoints, Unscaled
from svm_playground.solver.scaling import Scaling

ClassWeight = Mapping[float, float] | Literal["balanced"]

_as_given = lru_cache(16)(Scaling.identity)


@dataclass(frozen=True)
class Model:
    space: SpaceChoice = field(default_factory=SpaceChoice)
    cost: float = 1.0
    """C, or infinity for a hard margin"""
    bias: bool = True
    standardize: bool = False
    class_weight: ClassWeight | None = None
    """By label; 1 for a class that is left out"""
    strategy: Strategy = "ovo"
    """For more than two classes: one against one, or one against the rest"""

    def prepare(self, points: Floats, labels: Floats, weights: Floats | None = None) -> "Prepared":
        """`labels` are the first few of `CODES`.

        The scaling, an automatic γ and a balance are fitted on these points alone, whatever they weigh.
        """
        scaling = Scaling.fit(points) if self.standardize else _as_given(points.shape[1])
        unscaled = Unscaled(points, scaling, points) if self.standardize else None
        points = scaling.apply(points) if unscaled else points
        gamma = self.space.gamma_for(points) if "gamma" in self.space.parameters else None
        choice = replace(self.space, gamma=gamma) if gamma and gamma != self.space.gamma else self.space
        try:
            space = choice.build(points, self.standardize)
        except InputError as error:
            if not unscaled or error.code != "undefined":
                raise
            note = "That is its place once standardized, so turning that off may help."
            raise InputError(error.field, f"{error.reason} {note}", error.code) from None
        strategy = self.strategy if greatest(labels) > 1 else "ovo"
        return Prepared(
            self, MappedPoints(points, space, unscaled=unscaled), labels, weights, scaling, gamma, strategy
        )

    def with_class_weights(self, labels: Floats, weights: Floats | None) -> Floats | None:
        if not self.class_weight:
            return weights
        classes, inverse, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        if self.class_weight == "balanced":
            factors = len(labels) / (len(classes) * sizes)
        else:
            factors = np.array([self.class_weight.get(label, 1.0) for label in classes.tolist()])
        combined: Floats = factors[inverse] * (1.0 if weights is None else weights)
        return combined


@dataclass(frozen=True)
class Prepared:
    """A model on given points. All its machines share one space and one scaling."""

    model: Model
    mapped: MappedPoints
    labels: Floats
    sample_weights: Floats | None
    """The points' own, without their classes'"""
    scaling: Scaling
    """From the caller's units to those of `mapped`"""
    gamma: float | None
    """As a number, where the kernel has one"""
    strategy: Strategy
    """Two classes need only one machine, so theirs is `ovo`"""

    @cached_property
    def class_indices(self) -> Indices:
        return class_indices(self.labels)

    @cached_property
    def class_count(self) -> int:
        return int(self.class_indices.max()) + 1

    @property
    def is_present(self) -> Mask:
        return np.ones(len(self.labels), bool) if self.sample_weights is None else self.sample_weights > 0

    @property
    def pairs(self) -> list[Pair]:
        return pairs_of(self.class_count, self.strategy)

    @cached_property
    def problem(self) -> Problem:
        """Of two classes, whose labels are their signs."""
        return self._problem(self.labels, self._weights(None))

    def problem_of(self, pair: Pair) -> Problem:
        """One machine's, among all the points. Those of other classes are absent."""
        negative, positive = pair
        signs = np.where(self.class_indices == positive, 1.0, -1.0)
        weights = self._weights(signs if negative is None else None)
        if negative is not None:
            weights = np.isin(self.class_indices, (negative, positive)) * (
                1.0 if weights is None else weights
            )
        return self._problem(signs, weights)

    def _problem(self, signs: Floats, weights: Floats | None) -> Problem:
        mapped, model = self.mapped, self.model
        return Problem(
            mapped.points, mapped.space, signs, model.cost, model.bias, weights, unscaled=mapped.unscaled
        )

    def machines(self) -> Machines:
        if self.class_count == 2 and self.strategy == "ovo":
            return Machines.single(self.problem)
        signs = code_matrix(self.class_count, self.strategy)[:, self.class_indices]
        weights = np.ones(signs.shape)
        if self.strategy == "ovr" and self.model.class_weight:
            weights *= np.array([self._weights(own) for own in signs])
        elif (shared := self._weights(None)) is not None:
            weights *= shared
        return Machines.of(self.mapped, self.model.cost, self.model.bias, signs, weights)

    def _weights(self, against_the_rest: Floats | None) -> Floats | None:
        """A machine against the rest, given by its signs, balances its own two sides."""
        if against_the_rest is not None and self.model.class_weight == "balanced":
            return self.model.with_class_weights(against_the_rest, self.sample_weights)
        return self.model.with_class_weights(self.labels, self.sample_weights)
