"""The active set's linear algebra on explicit features.

It factors the features by QR and never forms a Gram matrix, which would square the condition
number. Each equality has an anchor among the first members. Features are taken relative to their
equality's anchor, and that removes its multiplier, such as b.
"""

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.backends.lapack import full_qr, independent_columns, solve_triangle
from svm_playground.solver.dual import PRICING, Dual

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
        self._equalities = dual.equalities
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
        totals, held_w = self._held_sums(held)
        held_w += self._dual.totals @ self._origins
        rank = len(self._triangle)
        coordinates = held_w @ self._axes
        on_margin = self._solve(self._relative(self._dual.targets[self.members]), transposed=True)
        coefs = self._solve(on_margin - coordinates[:rank])
        coordinates[:rank] = on_margin
        self._w = self._axes @ coordinates
        return self._with_anchors(coefs, self._dual.totals - totals)

    def residuals(self, beta: Floats) -> tuple[Floats, float]:
        residuals = self._dual.targets - self._features @ self._w
        residuals -= self._dual.intercepts(self._anchors @ residuals[self.members[: self._count]])
        return residuals, 4 * EPSILON * float(self._sizes @ np.abs(self._w))

    def response(self, index: int) -> tuple[Floats, float]:
        own = self._equalities[:, index]
        coordinates = (self._features[index] - own @ self._origins) @ self._axes
        rank = len(self._triangle)
        across = coordinates[rank:]
        return self._with_anchors(-self._solve(coordinates[:rank]), -own), float(across @ across)

    def correction(self, residuals: Floats, excess: Floats) -> Floats:
        shift = excess @ self._origins @ self._axes[:, : len(self._triangle)]
        coefs = self._solve(self._solve(self._relative(residuals), transposed=True) + shift)
        return self._with_anchors(coefs, -excess)

    def _held_sums(self, held: Floats) -> tuple[Floats, Floats]:
        """Eβ and Σβ(φ − origin) over the coefficients outside the basis."""
        if float(np.abs(held).max()) * self._sizes.max() ** 2 < 1e4 * self._dual.pricing / PRICING:
            totals = self._equalities @ held
            return totals, held @ self._features - totals @ self._origins
        # Large coefficients cancel, and float64 would leave their rounding in f.
        used = np.flatnonzero(held)
        rows, own = self._long_features[used], self._equalities[:, used]
        rows -= own.T @ (self._anchors @ self._long_features[self.members[: self._count]])
        coefs = held[used].astype(rows.dtype)
        summed = (coefs @ rows).astype(float)[self._order]
        return (own @ coefs).astype(float), summed if self._span is None else summed @ self._span

    def _starting_members(self, beta: Floats) -> Indices:
        """As many free coefficients as are independent, preferring those far from their bounds."""
        dual, equalities = self._dual, self._equalities
        room = np.minimum(beta - dual.lower, dual.upper - beta)
        free = np.flatnonzero(room > 0)
        anchors: Indices = np.where(equalities != 0, room, -1).argmax(axis=1)
        if len(free) <= np.count_nonzero(room[anchors]):
            return anchors
        origins = equalities[:, anchors] @ self._features[anchors]
        edges = self._features[free] - equalities[:, free].T @ origins
        edges /= np.where(self._sizes > 0, self._sizes, 1)
        chosen = independent_columns(edges.T * np.sqrt(room[free] / room.max()), _INDEPENDENT)
        return np.concatenate([anchors, free[chosen]])

    def _factor(self) -> None:
        own = self._equalities.take(self.members, axis=1)
        # An equality lacks its anchor only between a removal and the next addition.
        self._count = int(own.any(axis=1).sum())
        if self._count > 1 and (second := int((own[0] != own[0, 0]).argmax())) > 1:
            self.members = self.members[np.r_[0, second, 1:second, second + 1 : len(self.members)]]
            own = self._equalities.take(self.members, axis=1)
        self._anchors, self._links = own[:, : self._count], own[:, self._count :]
        rows = self._features[self.members]
        self._origins = self._anchors @ rows[: self._count]
        self._axes, self._triangle = full_qr((rows[self._count :] - self._links.T @ self._origins).T)

    def _solve(self, right: Floats, *, transposed: bool = False) -> Floats:
        return solve_triangle(self._triangle, right, transposed=transposed)

    def _relative(self, values: Floats) -> Floats:
        return values[self._count :] - (self._anchors @ values[: self._count]) @ self._links

    def _with_anchors(self, coefs: Floats, totals: Floats) -> Floats:
        """Give each anchor what is left of its equality's total."""
        return np.concatenate([(totals - self._links @ coefs) @ self._anchors, coefs])
