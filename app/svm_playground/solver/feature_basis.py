"""The active set's linear algebra on explicit features.

It factors the features by QR and never forms a Gram matrix, which would square the condition
number. With a bias, features are taken relative to the first member, and that removes b.
"""

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.backends.lapack import full_qr, independent_columns, solve_triangle
from svm_playground.solver.dual import Dual

_INDEPENDENT = 1e-7
"""A starting member's distance from the span of the others, relative to the largest distance."""
_SPARE_FEATURES = 70
"""Beyond the number of points. So few cost little, and a rotation would lose digits of the small ones."""


class FeatureBasis:
    def __init__(self, dual: Dual, features: Floats, beta: Floats) -> None:
        """`features` is (n, d), in long double."""
        rounded = features.astype(float)
        sizes = np.abs(rounded).max(axis=0)
        # Householder QR keeps small coordinates accurate if the large ones come first.
        self._order = np.argsort(-sizes)
        self._sizes = sizes[self._order]
        self._features = rounded[:, self._order]
        # With more features than points, only the points' span counts, and the work is done in that.
        self._span: Floats | None = None
        if rounded.shape[1] > len(rounded) + _SPARE_FEATURES:
            self._span, triangle = np.linalg.qr(self._features.T)
            self._features = np.ascontiguousarray(triangle.T)
            self._sizes = np.abs(self._features).max(axis=0)
        self._long_features = features
        self._dual = dual
        self._anchors = int(dual.bias)
        self._w = np.zeros(len(self._sizes))
        self.members = self._starting_members(beta)
        self._factor()

    @property
    def w(self) -> Floats:
        """From the margin equations, since Σ βᵢφ(xᵢ) cancels badly at large C."""
        w = np.empty(len(self._order))
        w[self._order] = self._w if self._span is None else self._span @ self._w
        return w

    def add(self, index: int) -> None:
        self.members = np.append(self.members, index)
        self._factor()

    def remove(self, position: int) -> None:
        self.members = np.concatenate([self.members[:position], self.members[position + 1 :]])
        self._factor()

    def minimiser(self, beta: Floats) -> Floats:
        held = beta.copy()
        held[self.members] = 0
        total, held_w = self._held_sums(held)
        held_w += self._dual.total * self._origin
        rank = len(self._triangle)
        coordinates = held_w @ self._axes
        on_margin = self._solve(self._relative(self._dual.targets[self.members]), transposed=True)
        coefs = self._solve(on_margin - coordinates[:rank])
        coordinates[:rank] = on_margin
        self._w = self._axes @ coordinates
        return self._with_anchor(coefs, self._dual.total - total)

    def residuals(self, beta: Floats) -> tuple[Floats, float]:
        residuals = self._dual.targets - self._features @ self._w
        if self._dual.bias:
            residuals -= residuals[self.members[0]]
        return residuals, 4 * EPSILON * float(self._sizes @ np.abs(self._w))

    def response(self, index: int) -> tuple[Floats, float]:
        coordinates = (self._features[index] - self._origin) @ self._axes
        rank = len(self._triangle)
        across = coordinates[rank:]
        return self._with_anchor(-self._solve(coordinates[:rank]), -1.0), float(across @ across)

    def correction(self, residuals: Floats, excess: float) -> Floats:
        shift = excess * self._origin @ self._axes[:, : len(self._triangle)]
        coefs = self._solve(self._solve(self._relative(residuals), transposed=True) + shift)
        return self._with_anchor(coefs, -excess)

    def _held_sums(self, held: Floats) -> tuple[float, Floats]:
        """Σβ and Σβ(φ − origin) over the coefficients outside the basis."""
        if float(np.abs(held).max()) * self._sizes.max() ** 2 < 1e4:
            total = float(held.sum())
            return total, held @ self._features - total * self._origin
        # Large coefficients cancel, and float64 would leave their rounding in f.
        used = np.flatnonzero(held)
        rows = self._long_features[used]
        if self._dual.bias:
            rows -= self._long_features[self.members[0]]
        coefs = held[used].astype(rows.dtype)
        summed = (coefs @ rows).astype(float)[self._order]
        return float(coefs.sum()), summed if self._span is None else summed @ self._span

    def _starting_members(self, beta: Floats) -> Indices:
        """As many free coefficients as are independent, preferring those far from their bounds."""
        dual = self._dual
        room = np.minimum(beta - dual.lower, dual.upper - beta)
        free = np.flatnonzero(room > 0)
        anchor = np.array([room.argmax()] if dual.bias else [], np.intp)
        if len(free) <= self._anchors:
            return anchor
        edges = self._features[free] - (self._features[anchor] if dual.bias else 0)
        edges /= np.where(self._sizes > 0, self._sizes, 1)
        chosen = independent_columns(edges.T * np.sqrt(room[free] / room.max()), _INDEPENDENT)
        return np.concatenate([anchor, free[chosen]])

    def _factor(self) -> None:
        rows = self._features[self.members]
        self._origin = rows[0] if self._dual.bias and len(rows) else np.zeros(len(self._sizes))
        self._axes, self._triangle = full_qr((rows[self._anchors :] - self._origin).T)

    def _solve(self, right: Floats, *, transposed: bool = False) -> Floats:
        return solve_triangle(self._triangle, right, transposed=transposed)

    def _relative(self, values: Floats) -> Floats:
        return values[1:] - values[0] if self._dual.bias else values

    def _with_anchor(self, coefs: Floats, total: float) -> Floats:
        """Give the first member what is left of `total`."""
        return np.concatenate([[total - coefs.sum()], coefs]) if self._dual.bias else coefs
