"""Solving with a kernel, through its Gram matrix alone."""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, Floats, LongDouble
from svm_playground.deadline import Deadline
from svm_playground.solver.active_set import descend
from svm_playground.solver.budget import Budget
from svm_playground.solver.certificate import TOLERANCE, Evaluation
from svm_playground.solver.classifier import KernelClassifier
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Iterate
from svm_playground.solver.feature_basis import FeatureBasis
from svm_playground.solver.interior_point import interior_point
from svm_playground.solver.kernel_basis import KernelBasis
from svm_playground.solver.kernel_gram import compact_gram, pivoted_cholesky
from svm_playground.solver.kernel_rows import KernelRows
from svm_playground.solver.problem import Problem
from svm_playground.solver.protocols import KernelFunction
from svm_playground.solver.working_sets import WORKING_SET, WorkingSets

_LONG_DOUBLE_SLOWDOWN = 15
"""How many times longer a kernel entry takes in extended precision."""
_LONG_DOUBLE_FACTOR_WORK = 100_000_000


class KernelEngine:
    def __init__(self, problem: Problem, space: KernelFunction, dual: Dual) -> None:
        """It searches with a definite kernel, and states and checks the answer with the caller's own."""
        self._problem, self._stated, self._dual = problem, space, dual
        self._space = space = problem.definite_kernel
        self._count, self._largest = len(problem.points), self._stated.largest_entry(problem.points)
        self._rows = KernelRows(space, problem.points) if self._count <= WORKING_SET else None

    def cold_start(self, budget: Budget) -> Floats | None:
        gram = compact_gram(self._space, self._problem.points, self._dual.bounds, budget.deadline.share(0.5))
        return interior_point(self._dual, gram, self._dual.signs, budget) if gram else None

    def search(self, start: Floats, budget: Budget) -> Iterator[Iterate]:
        beta = start.copy()
        if self._rows is None:
            iterate = WorkingSets(self._space, self._problem.points, self._dual).search(beta, budget)
        else:
            basis = KernelBasis(self._dual, self._rows, beta, self._rows.combine(beta))
            iterate = Iterate(beta, descend(self._dual, basis, beta, budget), basis, basis.members)
        yield iterate
        if not budget.exhausted and LONG_DOUBLE_EPSILON * self._magnitude(iterate.beta) < 10 * TOLERANCE:
            yield from self._in_long_double(iterate.beta.copy(), budget)

    def evaluate(self, beta: Floats, w: Floats | None, deadline: Deadline) -> Evaluation:
        total = self._magnitude(beta)
        rounding = (
            4 * EPSILON
            + self._stated.precision(EPSILON)
            + self._problem.scaling_error * self._space.sharpness
        ) * total
        evaluation = kernel_evaluation(self._scores(beta), rounding, total, beta, beta)
        if rounding <= TOLERANCE / 10 and (evaluation.norm_is_resolved or evaluation.is_flat):
            return evaluation
        seconds = np.count_nonzero(beta) * self._space.seconds_per_centre(self._problem.points)
        if LONG_DOUBLE_EPSILON == EPSILON or 2 * _LONG_DOUBLE_SLOWDOWN * seconds > deadline.remaining:
            return evaluation

        # Opposite weights on one place cancel exactly, so they add no rounding to the norm.
        problem, used = self._problem, np.flatnonzero(beta)
        _, firsts, place_of = np.unique(problem.given_points[used], True, True, axis=0)
        net = np.zeros(len(firsts), LongDouble)
        np.add.at(net, place_of.ravel(), beta[used])
        scores = self._stated.combine(
            problem.long_double_points[used[firsts]], net, problem.long_double_points
        )
        precision = LONG_DOUBLE_EPSILON * (2 + problem.scaling_error / EPSILON * self._space.sharpness)
        precision += self._stated.precision(LONG_DOUBLE_EPSILON)
        return kernel_evaluation(scores, precision * total, total, beta, net)

    def classifier(self, beta: Floats, b: float, evaluation: Evaluation) -> KernelClassifier:
        return KernelClassifier(self._stated, self._problem.points[beta != 0], beta[beta != 0], b)

    def _magnitude(self, beta: Floats) -> float:
        """A bound on the sum of the absolute terms of any score."""
        return self._largest * float(np.abs(beta).sum())

    def _scores(self, beta: Floats) -> Floats:
        if self._rows is not None and self._space is self._stated:
            return self._rows.combine(beta)
        points = self._problem.points
        return self._stated.combine(points[beta != 0], beta[beta != 0], points)

    def _in_long_double(self, beta: Floats, budget: Budget) -> Iterator[Iterate]:
        """Factor K in extended precision and solve by QR, for margins that float64's K cannot resolve."""
        points, max_rank = self._problem.long_double_points, isqrt(_LONG_DOUBLE_FACTOR_WORK // self._count)
        tolerance = (
            4 * LONG_DOUBLE_EPSILON + self._space.precision(LONG_DOUBLE_EPSILON)
        ) * self._space.largest_entry(self._problem.points)
        factor = pivoted_cholesky(self._space, points, tolerance, max_rank, budget.deadline.share(0.3))
        if factor.remainder.max() > tolerance:
            return
        features = factor.features - factor.features.mean(axis=0) if self._dual.bias else factor.features
        basis = FeatureBasis(self._dual, features, beta)
        yield Iterate(beta, descend(self._dual, basis, beta, budget), basis, basis.members)


def kernel_evaluation(
    scores: Floats, rounding: float, magnitude: float, beta: Floats, net: Floats
) -> Evaluation:
    norm = max(float(beta @ scores), 0.0)
    norm_rounding = rounding * float(np.sqrt(net @ net))
    return Evaluation(scores, rounding, magnitude, norm, norm, norm_rounding)
