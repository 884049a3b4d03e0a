"""A kernel on more points than one Gram matrix should hold.

Each round solves for the free coefficients and the worst violators with the rest held, and then updates f
everywhere. Memory stays bounded however many support vectors there are.
"""

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.solver.active_set import HOPELESS_ROUNDING, descend
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Iterate
from svm_playground.solver.interior_point import interior_point
from svm_playground.solver.kernel_basis import KernelBasis
from svm_playground.solver.kernel_gram import compact_gram
from svm_playground.solver.kernel_rows import KernelRows
from svm_playground.solver.protocols import KernelFunction

WORKING_SET = 1500
"""The most points in one round: 18 MB of kernel entries."""
_LEAST_ENTERING = 400
"""Each round has room for at least this many points that are not free."""
_MOST_FREE = WORKING_SET - _LEAST_ENTERING
_GRADUAL_TOLERANCE = 2e-8
"""For the violations, when the free coefficients do not fit in one round and so only converge gradually."""
_MANY_VIOLATORS = 150
"""With more violators than this in a round, the interior-point method is quicker than pivoting."""


class WorkingSets:
    def __init__(self, space: KernelFunction, points: Floats, dual: Dual) -> None:
        self._space, self._points, self._dual = space, points, dual
        self._seconds_per_centre = space.seconds_per_centre(points)
        self._rounding = 4 * EPSILON * space.largest_entry(points)

    def search(self, beta: Floats, budget: Budget) -> Iterate:
        """Improves β in place."""
        dual, deadline = self._dual, budget.deadline
        if 2 * self._pass_seconds(beta) > deadline.remaining:
            beta[:] = dual.balanced(0 * beta)  # There is no time even to check this start.
        scores = self._scores(beta)
        is_cold = not beta.any()
        iterate, is_last = Iterate(beta, converged=False), False
        while True:
            intercepts = dual.intercepts(dual.best_multipliers(beta, scores))
            violations = dual.violations(beta, dual.residuals(beta, scores) - intercepts)
            is_gradual = np.count_nonzero(dual.is_free(beta)) > _MOST_FREE
            tolerance = _GRADUAL_TOLERANCE * dual.scale_at(beta @ scores) if is_gradual else 10 * dual.pricing
            tolerance = max(tolerance, self._rounding * float(np.abs(beta).sum()))
            if iterate.converged and (
                is_last or violations.max() <= tolerance or tolerance > HOPELESS_ROUNDING * dual.scale
            ):
                return iterate
            # Keep time in hand for this round's update and for the certificate.
            budget.deadline = deadline.earlier_by(self._pass_seconds(beta, WORKING_SET))
            if budget.exhausted:
                return Iterate(beta, converged=False)
            before = beta.copy()
            iterate = self._round(beta, scores, violations, budget, is_cold)
            scores += self._scores(beta - before)
            is_last = np.array_equal(beta, before)

    def _round(
        self, beta: Floats, scores: Floats, violations: Floats, budget: Budget, is_cold: bool
    ) -> Iterate:
        budget.spent += 1
        members = self._choose(beta, violations)
        part, coefs, scores = self._dual.restricted(members, beta), beta[members], scores[members]
        points = self._points[members]
        rows = KernelRows(self._space, points)
        if is_cold and np.count_nonzero(violations[members][~part.is_free(coefs)] > 0) > _MANY_VIOLATORS:
            held = scores - rows.times(coefs)
            gram = compact_gram(self._space, points, part, budget.deadline)
            start = interior_point(part, gram, part.targets - held, budget) if gram else None
            if start is not None and not budget.exhausted:
                coefs, scores = start, held + rows.times(start)
        basis = KernelBasis(part, rows, coefs, scores)
        converged = descend(part, basis, coefs, budget)
        beta[members] = coefs
        return Iterate(beta, converged, basis, members[basis.members])

    def _choose(self, beta: Floats, violations: Floats) -> Indices:
        if not beta.any():
            # Nothing is known yet: take points from all over both sides.
            by_side = np.argsort(self._dual.sides, kind="stable")
            return by_side[np.linspace(0, len(beta) - 1, WORKING_SET * 2 // 3).astype(np.intp)]
        is_free = self._dual.is_free(beta)
        free = int(np.count_nonzero(is_free))
        if free > _MOST_FREE:
            return np.argpartition(-violations, WORKING_SET)[:WORKING_SET]
        wanted = free + max(_LEAST_ENTERING, 2 * int(np.count_nonzero(violations[~is_free] > 0)))
        size = min(wanted, WORKING_SET)
        return np.argpartition(np.where(is_free, -np.inf, -violations), size)[:size]

    def _scores(self, beta: Floats) -> Floats:
        return self._space.combine(self._points[beta != 0], beta[beta != 0], self._points)

    def _pass_seconds(self, beta: Floats, extra: int = 0) -> float:
        return min(int(np.count_nonzero(beta)) + extra, len(self._points)) * self._seconds_per_centre
