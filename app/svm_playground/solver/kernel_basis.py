"""The active set's linear algebra on a Gram matrix.

It keeps a Cholesky factor of the members' block, updated in O(k²) as they come and go. Every solve
corrects the current residuals, so errors in the factor do not build up in the answer.

With a bias, members need only be affinely independent, and their block can then be singular. Adding
`Dual.overlap` to K repairs that.
"""

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.backends.box_program import multiplier_inverse
from svm_playground.backends.lapack import independent_cholesky, solve_triangle, without_first_column
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_rows import KernelRows

_INDEPENDENT = 1e-12
"""A starting member's squared distance from the span of the others, relative to K's largest entry."""
_SMALLEST_PIVOT = 8 * EPSILON
"""Relative to the same."""


class KernelBasis:
    def __init__(self, dual: Dual, rows: KernelRows, beta: Floats, scores: Floats) -> None:
        """`scores` is w·φ at each point for this β, with the terms of any points left out of `dual`."""
        self._dual = dual
        self._rows = rows
        self._constant = 0.0 if rows.space.has_full_rank and dual.mass is None else rows.largest
        self._ridge = np.zeros(len(beta)) if dual.ridge is None else dual.ridge
        self._seen = beta.copy()
        self._scores = scores.copy()
        self.members: Indices = np.flatnonzero(dual.is_free(beta))
        for row in dual.equalities != 0:
            if row.any() and not row[self.members].any():
                self.members = np.append(self.members, row.argmax())
        triangle: Floats = np.zeros((0, 0))
        if len(self.members):
            block = rows.block(self.members, self.members) + self._constant * dual.overlap(self.members)
            block.flat[:: len(block) + 1] += self._ridge[self.members]
            chosen, triangle = independent_cholesky(block, _INDEPENDENT * rows.largest)
            self.members = self.members[chosen]
        self._adopt(triangle)

    def add(self, index: int) -> None:
        column, remainder = self._projected(index)
        size = len(column)
        triangle = np.zeros((size + 1, size + 1), order="F")
        triangle[:size, :size] = self._triangle
        triangle[:size, size] = column
        triangle[size, size] = np.sqrt(remainder)
        self.members = np.append(self.members, index)
        self._adopt(triangle)

    def remove(self, position: int) -> None:
        size = len(self.members)
        triangle = np.zeros((size - 1, size - 1), order="F")
        triangle[:position, :position] = self._triangle[:position, :position]
        triangle[:position, position:] = self._triangle[:position, position + 1 :]
        if position < size - 1:
            triangle[position:, position:] = without_first_column(self._triangle[position:, position:])
        self.members = np.concatenate([self.members[:position], self.members[position + 1 :]])
        self._adopt(triangle)

    def minimiser(self, beta: Floats) -> Floats:
        residuals = self._dual.residuals(beta, self._scores_at(beta))[self.members]
        return beta[self.members] + self.correction(residuals, self._dual.excess(beta))

    def residuals(self, beta: Floats) -> tuple[Floats, float]:
        residuals = self._dual.residuals(beta, self._scores_at(beta))
        residuals -= self._dual.intercepts(self._multipliers(residuals[self.members]))
        # The members should be exactly on the margin, so what is left there is rounding.
        measured = float(np.abs(residuals[self.members]).max(initial=0))
        return residuals, max(2 * measured, EPSILON * self._rows.largest * float(np.abs(beta).sum()))

    def response(self, index: int) -> tuple[Floats, float]:
        column, curvature = self._projected(index)
        imbalance = self._dual.equalities[:, index] - self._ones @ column
        shift = self._inverse @ imbalance
        return -self._solve(column + shift @ self._ones), curvature + float(shift @ imbalance)

    def correction(self, residuals: Floats, excess: Floats) -> Floats:
        half = self._solve(residuals - self._multipliers(residuals) @ self._own, transposed=True)
        return self._solve(half - (self._inverse @ (self._ones @ half + excess)) @ self._ones)

    def _multipliers(self, residuals: Floats) -> Floats:
        """From the members' residuals: the mean in each equality."""
        means: Floats = self._own @ residuals / self._sizes
        return means

    def _projected(self, index: int) -> tuple[Floats, float]:
        """A point's coordinates in the members' span, and its squared distance from it."""
        row, own = self._rows.row(index), self._dual.equalities[:, index]
        column = self._solve(row[self.members] + (self._constant * own) @ self._own, transposed=True)
        remainder = float(row[index] + self._ridge[index] + self._constant * bool(len(own)) - column @ column)
        return column, max(remainder, _SMALLEST_PIVOT * self._rows.largest)

    def _adopt(self, triangle: Floats) -> None:
        self._triangle = np.asfortranarray(triangle)
        self._own = own = self._dual.equalities.take(self.members, axis=1)
        self._ones = np.array([self._solve(row, transposed=True) for row in own]).reshape(own.shape)
        self._inverse = multiplier_inverse(self._ones @ self._ones.T)
        self._sizes = np.maximum(np.vecdot(own, own), 1)

    def _scores_at(self, beta: Floats) -> Floats:
        self._scores += self._rows.times(beta - self._seen)
        self._seen[:] = beta
        return self._scores

    def _solve(self, right: Floats, *, transposed: bool = False) -> Floats:
        return solve_triangle(self._triangle, right, transposed=transposed)
