"""A matrix of high rank, where hundreds of coefficients are free, so that many must change status at once.

Adding ½ρ‖β − centre‖² to the dual rounds off the corner of the primal's hinge, so Newton's method with a line
search solves it. Each step guesses every coefficient's status, from clip(centre + residual / ρ), and solves
for the free ones. Then the centre moves to the answer and ρ shrinks. That is sure, but slow near the end, so
each of its answers is also the start for block pivoting, which is quick but may cycle.

It needs only the rows of K near the support vectors, and a singular K does no harm.
"""

from contextlib import suppress
from dataclasses import replace
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Mask, evenly_chosen
from svm_playground.backends.lapack import cholesky_solver
from svm_playground.solver.active_set import PRICING_TOLERANCE
from svm_playground.solver.dual import Dual
from svm_playground.solver.row_cache import OutOfTimeError, RowCache

_MOST_STEPS = 150
_MOST_FREE = 3500
"""Their block takes 100 MB."""
_FLOP_SECONDS = 1e-10
_FIRST_BAND, _FIRST_RIDGE = 0.25, 0.05
"""ρ starts at the larger of these: the first over C, and the second times the features' variance."""
_LEAST_RIDGE = 1e-11
"""Relative to K's largest entry."""
_SHRINK = 0.2
_LONG_STEP = 0.85
"""After a step of this length, the answer for this ρ is near enough."""
_SUBSAMPLED_FROM, _SUBSAMPLE = 300, 4
"""With more points than the first, one in so many give a start."""
_SETBACKS = 3
"""Block pivoting is given up after so many steps that leave no fewer points with the wrong status."""
_LINE_STEPS = 8


class Newton:
    """For a dual with no ridge. Its iterate is f = Σ vᵢK(xᵢ, ·) + b, where v need not be feasible."""

    _v: Floats
    _scores: Floats
    _held: Floats
    _held_scores: Floats
    """Kβ of the coefficients that the last step held fixed, which changes little from step to step"""

    def __init__(self, rows: RowCache, diagonal: Floats, dual: Dual) -> None:
        self._rows, self._diagonal, self._dual = rows, diagonal, dual
        self._largest = float(diagonal.max())
        self._v, self._scores, self._held, self._held_scores = np.zeros((4, len(diagonal)))
        self._b = 0.0
        self.steps = 0

    def solve(self, start: Floats | None) -> tuple[Floats, bool]:
        """β, and whether it meets the KKT conditions. If not, it is only a guess within the bounds."""
        dual = self._dual
        with suppress(OutOfTimeError, ArithmeticError):
            if start is not None:
                self._v = start
                if (found := self._pivoted(start)) is not None:
                    return found, True
            ridge = self._first_ridge()
            centre: Floats = np.zeros(len(self._v))
            self._start_cold(ridge)
            while self.steps < _MOST_STEPS:
                centre = self._minimise(centre, ridge)
                if (found := self._pivoted(centre)) is not None:
                    return found, True
                ridge = max(_SHRINK * ridge, _LEAST_RIDGE * self._largest)
                # With the smaller ρ the old residuals would guess wildly, so one step keeps each status.
                if (is_free := dual.is_free(centre)).any():
                    self._v, self._b, self._scores = self._solved(centre, is_free, centre, ridge)
        return self._clipped(np.nan_to_num(self._v)), False

    def _first_ridge(self) -> float:
        dual, some = self._dual, evenly_chosen(len(self._v), 16)
        # Medians, since one outlier can outweigh all the rest in a polynomial kernel.
        variance = np.median(self._diagonal[some]) - dual.bias * np.median(self._rows.entries(some, some))
        band = _FIRST_BAND * dual.scale / dual.bounds.max()
        return float(max(band, _FIRST_RIDGE * variance, _LEAST_RIDGE * self._largest))

    def _start_cold(self, ridge: float) -> None:
        """From least squares, on a subsample if there are many points. That spares most of their rows."""
        count, dual, rows = len(self._v), self._dual, self._rows
        if count <= _SUBSAMPLED_FROM:
            zeros = np.zeros(count)
            self._v, self._b, self._scores = self._solved(zeros, dual.bounds > 0, zeros, 2 * ridge)
            return
        kept = evenly_chosen(count, count // _SUBSAMPLE)
        own = RowCache(lambda left, right: rows.entries(kept[left], kept[right]), len(kept), rows.deadline)
        part = Newton(own, self._diagonal[kept], replace(dual[kept], bounds=_SUBSAMPLE * dual.bounds[kept]))
        part._start_cold(ridge / _SUBSAMPLE)
        part._minimise(np.zeros(len(kept)), ridge / _SUBSAMPLE)
        self._v, self._b = np.zeros(count), part._b
        self._v[kept] = part._v
        self._scores = rows.times(self._v)

    def _minimise(self, centre: Floats, ridge: float) -> Floats:
        """Newton's steps for one ρ. Returns the β that they end on."""
        dual = self._dual
        guess = centre + (dual.targets - self._scores - self._b) / ridge
        while self.steps < _MOST_STEPS:
            v, b, scores = self._solved(self._clipped(guess), is_free := dual.is_free(guess), centre, ridge)
            direction, rise, shift = v - self._v, scores - self._scores, b - self._b
            slope, bend = float(direction @ self._scores) + dual.total * shift, float(direction @ rise)
            length = self._best_length(guess, rise + shift, ridge, slope, bend)
            self._v, self._scores = self._v + length * direction, self._scores + length * rise
            self._b += length * shift
            guess -= length / ridge * (rise + shift)
            if length > _LONG_STEP and (is_free.any() or length == 1):
                break
        return self._clipped(guess)

    def _pivoted(self, beta: Floats) -> Floats | None:
        """Each step puts the free coefficients that left their bounds on them, and frees every violator."""
        dual, fewest, setbacks = self._dual, inf, 0
        is_free = dual.is_free(beta)
        while setbacks < _SETBACKS and self.steps < _MOST_STEPS:
            found, b, scores = self._solved(beta, is_free, beta, _LEAST_RIDGE * self._largest)
            size = float(np.abs(found).sum())
            if dual.bias and not is_free.any():
                if abs(found.sum() - dual.total) > EPSILON * size:
                    return None
                b = float(dual.best_bias(found, scores))
            beta = self._clipped(found)
            tolerance = max(PRICING_TOLERANCE * dual.scale / 10, 4 * EPSILON * self._largest * size)
            is_wrong = dual.violations(beta, dual.targets - scores - b) > tolerance
            is_outside = beta != found
            if not (faults := int(np.count_nonzero(is_wrong | is_outside))):
                return beta
            fewest, setbacks = min(faults, fewest), setbacks + (faults >= fewest)
            if faults > 2 * fewest + _SETBACKS:
                return None
            is_free = (is_free | is_wrong) & ~is_outside
        return None

    def _solved(
        self, beta: Floats, is_free: Mask, centre: Floats, ridge: float
    ) -> tuple[Floats, float, Floats]:
        """The minimum over the free coefficients, with the others as in `beta`: β, b and Kβ."""
        dual, rows, free = self._dual, self._rows, is_free.nonzero()[0]
        if len(free) > _MOST_FREE:
            # Those nearest to a bound stay where they are. The step is then shorter, but still goes downhill.
            room = np.minimum(beta - dual.lower, dual.upper - beta)[free]
            free = np.sort(free[np.argpartition(-room, _MOST_FREE)[:_MOST_FREE]])
        if _FLOP_SECONDS * len(free) ** 3 / 3 >= rows.deadline.remaining:
            raise OutOfTimeError
        self.steps += 1
        block, held = rows.block(free), beta.copy()
        held[free] = 0
        if (change := held - self._held).any():
            self._held, self._held_scores = held, self._held_scores + rows.times(change)
        excess = float(held.sum()) - dual.total
        if not len(free):  # No system fixes b, so it goes downhill.
            return (
                held,
                self._b + dual.bias * dual.scale * excess / (np.abs(held).sum() or 1.0),
                self._held_scores,
            )
        # With Σβ fixed, a constant in K only shifts b. It makes the block of centred features regular.
        block += (constant := dual.bias * self._largest)
        block.flat[:: len(free) + 1] += ridge
        solve, b, moved = cholesky_solver(block), 0.0, np.zeros(len(held))
        moved[free] = solve((dual.targets - self._held_scores + ridge * centre)[free])
        if dual.bias:
            ones = solve(np.ones(len(free)))
            b = float((moved.sum() + excess) / ones.sum())
            moved[free] -= b * ones
            b -= constant * excess
        return held + moved, b, self._held_scores + rows.times(moved)

    def _best_length(self, guess: Floats, rise: Floats, ridge: float, slope: float, bend: float) -> float:
        """Up to 1, of a step that raises f by `rise`. All but the loss has this slope and bend."""

        def derivative(length: float) -> float:
            return slope + length * bend - float(self._clipped(guess - length / ridge * rise) @ rise)

        low, high, above = 0.0, 1.0, derivative(1.0)
        if above <= 0 or (first := derivative(0.0)) >= 0:
            return 1.0
        below = first
        for _ in range(_LINE_STEPS):
            # Staying off the ends keeps false position from crawling.
            length = low + (high - low) * min(max(below / (below - above), 0.1), 0.9)
            if abs(value := derivative(length)) <= -0.1 * first:
                break
            if value < 0:
                low, below = length, value
            else:
                high, above = length, value
        return length

    def _clipped(self, beta: Floats) -> Floats:
        return np.minimum(np.maximum(beta, self._dual.lower), self._dual.upper)
