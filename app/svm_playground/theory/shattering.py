"""Which labellings of a few points a space can realise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import inf, sqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.kernels.linear import LinearSpace
from svm_playground.models.problem import Problem
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.solver.certificate import TOLERANCE
from svm_playground.solver.classifier import Classifier, FeatureClassifier
from svm_playground.solver.scaling import Scaling

MAX_POINTS = 8
_CLEARLY_POSITIVE = 0.5
"""For the least y·f of a hard margin, which is 1 at the optimum. A separator need not be the widest."""


@dataclass(frozen=True)
class Labelling:
    signs: Floats
    proof: Classifier | Witness | None
    """A separator, or the witness that there is none; None if time or precision ran out"""
    side: int = 1
    """−1 if the separator is that of the opposite labelling"""
    scaling: Scaling | None = None
    """From the caller's units to the separator's, if they are not the problem's"""
    margin: float | None = None
    """The widest, if it was proved. It is infinite where a bias alone gives the labels."""

    @property
    def is_separable(self) -> bool | None:
        return None if self.proof is None else not isinstance(self.proof, Witness)

    def reaches(self, margin: float) -> bool | None:
        """None if its own margin is not known."""
        if self.margin is None:
            return False if self.is_separable is False else None
        return self.margin >= margin * (1 - TOLERANCE)


def labellings(problem: Problem, deadline: Deadline) -> list[Labelling]:
    """All 2^m, in binary order from all −1 to all +1. The problem's own labels and C are not used."""
    half = list(_starting_negative(replace(problem, cost=inf), deadline))
    return half + [replace(each, signs=-each.signs, side=-1) for each in reversed(half)]


def _starting_negative(problem: Problem, deadline: Deadline) -> Iterator[Labelling]:
    conditioned = problem.well_conditioned()
    for rest in product((-1.0, 1.0), repeat=len(problem.points) - 1):
        signs = np.array([-1.0, *rest])
        proof, margin = _proof(replace(problem, signs=signs), deadline)
        if proof is None and conditioned is not problem and conditioned.unscaled:
            yield Labelling(
                signs, _proof(replace(conditioned, signs=signs), deadline)[0], 1, conditioned.unscaled.scaling
            )
        else:
            yield Labelling(signs, proof, margin=margin)


def _proof(problem: Problem, deadline: Deadline) -> tuple[Classifier | Witness | None, float | None]:
    """A separator or a witness that there is none, and the widest margin if it was proved."""
    if problem.bias and (problem.signs < 0).all():
        width = problem.points.shape[1]
        return FeatureClassifier(LinearSpace(width), np.zeros(width), -1.0), inf
    answer = None if deadline.passed else solve(problem, None, deadline.share(0.2)).answer
    if isinstance(answer, Solution) and 1 - answer.certificate.largest_slack > _CLEARLY_POSITIVE:
        return answer.classifier, answer.margin if answer.certificate.holds else None
    return answer if isinstance(answer, Witness) else None, None


def radius(problem: Problem) -> float:
    """Of a ball that holds the features: about their mean with a bias, and about the origin without."""
    if not problem.kernel:
        return sqrt(float((problem.centred**2).sum(axis=1).max()))
    gram = problem.kernel.gram(problem.points, problem.points)
    squares = gram.diagonal() - problem.bias * (2 * gram.mean(axis=0) - gram.mean())
    return sqrt(max(float(squares.max()), 0.0))
