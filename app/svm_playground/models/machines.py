"""A sample's problems: a single one, one for each pair of classes, or one for each against the rest."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.models.formulations import HINGE, Formulation
from svm_playground.models.problem import Problem, bounds_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.mapped_points import MappedPoints

Strategy = Literal["ovo", "ovr"]
Pair = tuple[int | None, int]
"""The indices of a machine's negative and positive class. None stands for all the other classes."""


def pairs_of(count: int, strategy: Strategy) -> list[Pair]:
    """In scikit-learn's order."""
    if strategy == "ovo":
        return list(combinations(range(count), 2))
    return [(None, index) for index in range(count)]


@cache
def code_matrix(count: int, strategy: Strategy) -> Floats:
    """(machines, classes): each class's sign in each machine, or 0 where it takes no part."""
    pairs = pairs_of(count, strategy)
    signs = np.full((len(pairs), count), 0.0 if strategy == "ovo" else -1.0)
    for row, (negative, positive) in zip(signs, pairs, strict=True):
        row[positive] = 1
        if negative is not None:
            row[negative] = -1
    return signs


def members_of_pairs(class_indices: Indices) -> tuple[Indices, Mask]:
    """Each pair's points in rising order, padded with its first, and which entries are no padding."""
    count, sizes = len(class_indices), np.bincount(class_indices)
    members = np.full((len(sizes), sizes.max()), count)
    members[np.arange(sizes.max()) < sizes[:, None]] = class_indices.argsort(kind="stable")
    pairs = np.transpose(np.triu_indices(len(sizes), 1))
    indices = np.sort(members[pairs].reshape(len(pairs), -1))[:, : sizes[pairs].sum(axis=1).max()]
    return np.where(is_used := indices < count, indices, indices[:, :1]), is_used


@dataclass(frozen=True)
class Machines:
    """Each array is (machines, n). A machine with fewer than n points is padded with ones of weight 0."""

    sample: MappedPoints
    cost: float
    bias: bool
    indices: Indices
    """Of each machine's points in the sample"""
    signs: Floats
    weights: Floats
    sizes: list[int]
    """Without the padding"""
    formulation: Formulation = HINGE
    alone: Problem | None = None
    """If there is just this one"""

    @classmethod
    def single(cls, problem: Problem, sample: MappedPoints | None = None) -> "Machines":
        """The problem has the same number of variables for each point of `sample`, one after the other."""
        sample, count = sample or problem, len(problem.signs)
        indices = np.arange(count)[None] // (count // len(sample.points))
        arrays = indices, problem.signs[None], problem.sample_weights[None]
        return cls(sample, problem.cost, problem.bias, *arrays, [count], problem.formulation, problem)

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def has_hard_margin(self) -> bool:
        """Between two classes. A tube that allows no slack has no witness, so it ends unproved."""
        return self.cost == np.inf and (self.alone is None or self.alone.targets is None)

    @property
    def bounds(self) -> Floats:
        return bounds_of(self.cost, self.weights)

    @property
    def dual(self) -> Dual:
        targets = self.alone.targets if self.alone else None
        return self.formulation.dual(
            self.signs, self.bounds, None if targets is None else targets[None], self.bias
        )

    def problem(self, number: int) -> Problem:
        if self.alone:
            return self.alone
        sample, own = self.sample, np.s_[number, : self.sizes[number]]
        indices, weights = self.indices[own], self.weights[own]
        return Problem(
            sample.points.take(indices, axis=0),
            sample.space,
            self.signs[own],
            self.cost,
            self.bias,
            weights,
            unscaled=sample.unscaled and sample.unscaled.among(indices),
            formulation=self.formulation,
        )
