"""A sample's two-class problems: one for each pair of classes, or for each class against the rest."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.models.problem import Problem, bounds_of
from svm_playground.solver.batch.matrices import packed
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

    @classmethod
    def of(cls, sample: MappedPoints, cost: float, bias: bool, signs: Floats, weights: Floats) -> "Machines":
        """`signs` and `weights` are (machines, all the points). A sign of 0 leaves a point out."""
        if signs.all():
            indices = np.arange(signs.shape[1])[None].repeat(len(signs), axis=0)
            return cls(sample, cost, bias, indices, signs, weights, [signs.shape[1]] * len(signs))
        indices, is_used = packed(signs != 0)
        indices = np.where(is_used, indices, indices[:, :1])
        at = indices + signs.shape[1] * np.arange(len(signs))[:, None]
        return cls(
            sample,
            cost,
            bias,
            indices,
            signs.take(at),
            weights.take(at) * is_used,
            is_used.sum(axis=1).tolist(),
        )

    @classmethod
    def single(cls, problem: Problem) -> "Machines":
        return cls.of(problem, problem.cost, problem.bias, problem.signs[None], problem.sample_weights[None])

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def bounds(self) -> Floats:
        return bounds_of(self.cost, self.weights)

    def problem(self, number: int) -> Problem:
        sample, own = self.sample, np.s_[number, : self.sizes[number]]
        if isinstance(sample, Problem):
            return sample
        indices, weights = self.indices[own], self.weights[own]
        unscaled = sample.unscaled and sample.unscaled.among(indices)
        points = sample.points.take(indices, axis=0)
        return Problem(
            points, sample.space, self.signs[own], self.cost, self.bias, weights, unscaled=unscaled
        )
