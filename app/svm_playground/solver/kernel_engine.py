"""Solving with a kernel, through its Gram matrix alone."""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, Floats, LongDouble
from svm_playground.deadline import Deadline
from svm_playground.solver.active_set import descend
from svm_playground.solver.budget import Budget
from svm_playground.solver.certificate import TOLERANCE, Evaluation
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Iterate
from svm_playground.solver.feature_basis import FeatureBasis
from svm_playground.solver.interior_point import interior_point
from svm_playground.solver.kernel_basis import KernelBasis
from svm_playground.solver.kernel_gram import compact_gram, low_rank_gram
from svm_playground.solver.kernel_rows import (
    KernelRows,
    entry_precision,
    kernel_evaluation,
    scaled_evaluation,
)
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.protocols import InnerProduct
from svm_playground.solver.working_sets import WORKING_SET, WorkingSets

_LONG_DOUBLE_SLOWDOWN = 15
"""How many times longer a kernel entry takes in long double."""
_LONG_DOUBLE_FACTOR_WORK = 100_000_000


class KernelEngine:
    def __init__(self, mapped: MappedPoints, dual: Dual) -> None:
        """It searches with a semidefinite kernel, and states and checks the answer with the caller's own."""
        self._mapped, self._stated, self._dual = mapped, mapped.kernel or InnerProduct(mapped.features), dual
        self._space = space = (
            mapped.definite_kernel(dual.is_shift_invariant) if mapped.kernel else self._stated
        )
        self._count, self._largest = len(mapped.points), self._stated.largest_entry(mapped.points)
        self._rows = KernelRows(space, mapped.points) if self._count <= WORKING_SET else None

    def cold_start(self, budget: Budget) -> Floats | None:
        gram = compact_gram(self._space, self._mapped.points, self._dual, budget.deadline.share(0.5))
        return interior_point(self._dual, gram, self._dual.targets, budget) if gram else None

    def search(self, start: Floats, budget: Budget) -> Iterator[Iterate]:
        beta = start.copy()
        if self._rows is None:
            iterate = WorkingSets(self._space, self._mapped.points, self._dual).search(beta, budget)
        else:
            basis = KernelBasis(self._dual, self._rows, beta, self._rows.times(beta))
            iterate = Iterate(beta, descend(self._dual, basis, beta, budget), basis, basis.members)
        yield iterate
        is_hopeful = LONG_DOUBLE_EPSILON * self._magnitude(iterate.beta) < 10 * TOLERANCE * self._dual.scale
        if is_hopeful and self._dual.ridge is None and not budget.exhausted:
            yield from self._in_long_double(iterate.beta.copy(), budget)

    def evaluate(self, beta: Floats, w: Floats | None, deadline: Deadline) -> Evaluation:
        total, dual = self._magnitude(beta), self._dual
        shares, precision = (
            self._stated.size_shares(self._mapped.points),
            entry_precision(self._mapped, self._stated),
        )
        evaluation = scaled_evaluation(self._scores(beta), beta, self._largest, precision, shares)
        rounding = float(np.max(evaluation.score_rounding))
        size = dual.scale_at(evaluation.squared_norm)
        # In the gap each support vector's error counts C times.
        if dual.is_paired and beta.any():
            # A curve that nearly meets every point has a tiny objective, and no clear side to be moved to.
            value = beta @ dual.targets - evaluation.squared_norm / 2
            size = min(size, value / float(dual.bounds[beta != 0].sum()))
        elif self._mapped.is_wide and dual.is_bounded and beta.any():
            rounding *= 2 * float(dual.bounds[beta != 0].sum() / np.abs(beta).sum())  # Long sums round more.
        is_fine = rounding <= TOLERANCE / 10 * size
        if is_fine and (evaluation.norm_is_resolved or evaluation.is_flat):
            return evaluation
        seconds = np.count_nonzero(beta) * self._space.seconds_per_centre(self._mapped.points)
        if LONG_DOUBLE_EPSILON == EPSILON or 2 * _LONG_DOUBLE_SLOWDOWN * seconds > deadline.remaining:
            return evaluation

        # Opposite coefficients at one position cancel exactly, so they add no rounding to the norm.
        mapped, used = self._mapped, np.flatnonzero(beta)
        _, firsts, position_of = np.unique(mapped.given_points[used], True, True, axis=0)
        net = np.zeros(len(firsts), LongDouble)
        np.add.at(net, position_of.ravel(), beta[used])
        scores = self._stated.combine(mapped.long_double_points[used[firsts]], net, mapped.long_double_points)
        precision = LONG_DOUBLE_EPSILON * (2 + mapped.scaling_error / EPSILON * self._space.sharpness)
        precision += self._stated.precision(LONG_DOUBLE_EPSILON)
        return kernel_evaluation(scores, precision * total, total, beta, net)

    def _magnitude(self, beta: Floats) -> float:
        """A bound on the sum of the absolute terms of any score."""
        return self._largest * float(np.abs(beta).sum())

    def _scores(self, beta: Floats) -> Floats:
        if self._rows is not None and self._space is self._stated:
            return self._rows.times(beta)
        points = self._mapped.points
        return self._stated.combine(points[beta != 0], beta[beta != 0], points)

    def _in_long_double(self, beta: Floats, budget: Budget) -> Iterator[Iterate]:
        """Factor K in long double and solve by QR, for margins that float64's K cannot resolve."""
        points, max_rank = self._mapped.long_double_points, isqrt(_LONG_DOUBLE_FACTOR_WORK // self._count)
        tolerance = (
            4 * LONG_DOUBLE_EPSILON + self._space.precision(LONG_DOUBLE_EPSILON)
        ) * self._space.largest_entry(self._mapped.points)
        factor = low_rank_gram(self._space, points, tolerance, max_rank, budget.deadline.share(0.3))
        if not (factor.features.size and factor.remainder.max() <= tolerance):
            return
        features = (
            factor.features - factor.features.mean(axis=0)
            if self._dual.is_shift_invariant
            else factor.features
        )
        basis = FeatureBasis(self._dual, features, beta)
        yield Iterate(beta, descend(self._dual, basis, beta, budget), basis, basis.members)
