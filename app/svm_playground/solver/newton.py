"""A matrix of high rank, where hundreds of coefficients are free, so that many must change status at once.

Adding ½ρ‖β − centre‖² to the dual rounds off the corner of the primal's hinge, so Newton's method with a line
search solves it. Each step guesses every coefficient's status, from clip(centre + residual / ρ), and solves
for the free ones. Then the centre moves to the answer and ρ shrinks. That is sure, but slow near the end, so
each of its answers is also the start for block pivoting, which is quick but may cycle.

A dual with a ridge of its own is smooth already, and needs no further term.

It needs only the rows of K near the support vectors, and a singular K does no harm.
"""

from contextlib import suppress
from dataclasses import replace
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask, evenly_chosen
from svm_playground.backends.box_program import multiplier_inverse
from svm_playground.backends.lapack import cholesky_solver, solve_square
from svm_playground.solver.block_pivoting import LEAST_RIDGE, first_ridge, middle, variance_of
from svm_playground.solver.dual import PRICING, Dual
from svm_playground.solver.row_cache import OutOfTimeError, PairedRows, RowCache, require_time_to_factor

_MOST_STEPS = 150
_MOST_FREE = 3500
"""Their block takes 100 MB."""
_NARROWER = 0.08
"""For a tube with a mass, whose ε would otherwise start at 0, with every point free."""
_RIDGE_WITH_TOTAL = 0.2
"""Times the variance, where the size of f is no guide."""
_SHRINK = 0.2
_LONG_STEP = 0.85
"""After a step of this length, the answer for this ρ is near enough."""
_SUBSAMPLED_FROM, _SUBSAMPLE = 300, 4
"""With more points than the first, one in so many give a start."""
_SETBACKS = 3
"""Block pivoting is given up after so many steps that leave no fewer points with the wrong status."""
_LINE_STEPS = 8


class Newton:
    """Its iterate is f = Σ vᵢK(xᵢ, ·) + b, where v need not be feasible. b has an entry for each equality."""

    _v: Floats
    _scores: Floats
    _held: Floats
    _held_scores: Floats
    """Kβ of the coefficients that the last step held fixed, which changes little from step to step"""

    def __init__(self, rows: RowCache | PairedRows, dual: Dual) -> None:
        self._rows, self._dual = rows, dual
        self._largest = float(rows.diagonal.max())
        self._v, self._scores, self._held, self._held_scores = np.zeros((4, len(rows.diagonal)))
        self._b: Floats = np.zeros(len(dual.equalities))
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
                if dual.ridge is not None:
                    centre = 0 * centre
                    continue
                ridge = np.maximum(_SHRINK * ridge, LEAST_RIDGE * self._largest)
                # With the smaller ρ the old residuals would guess wildly, so one step keeps each status.
                if (is_free := dual.is_free(centre)).any():
                    self._v, self._b, self._scores = self._solved(centre, is_free, centre, ridge)
        return self._clipped(np.nan_to_num(self._v)), False

    def _first_ridge(self) -> Floats:
        dual, some = self._dual, evenly_chosen(len(self._v), 16)
        if dual.ridge is not None:
            return dual.ridge
        diagonal = self._rows.diagonal[some]
        variance = variance_of(diagonal, self._rows.entries(some, some)) if dual.bias else middle(diagonal)
        ridge = first_ridge(dual, variance)
        if dual.totals.any():
            ridge = _NARROWER * ridge if dual.is_paired else _RIDGE_WITH_TOTAL * variance
        return np.full(len(self._v), max(ridge, LEAST_RIDGE * self._largest))

    def _start_cold(self, ridge: Floats) -> None:
        """From least squares, on a subsample if there are many points. That spares most of their rows."""
        dual, rows, step = self._dual, self._rows, 1 + self._dual.is_paired
        if (count := len(self._v) // step) <= _SUBSAMPLED_FROM:
            zeros, is_used = np.zeros(len(self._v)), dual.bounds > 0
            if dual.is_paired:
                middles = (dual.targets[::2] + dual.targets[1::2]).repeat(2)
                is_used &= (middles > middle(middles)) == (dual.sides > 0)
            self._v, self._b, self._scores = self._solved(zeros, is_used, zeros, 2 * ridge)
            return
        kept = (step * evenly_chosen(count, count // _SUBSAMPLE)[:, None] + np.arange(step)).ravel()
        part = Newton(rows.among(kept), _thinned(dual, kept))
        part._start_cold(ridge[kept] / _SUBSAMPLE)
        part._minimise(np.zeros(len(kept)), ridge[kept] / _SUBSAMPLE)
        self._v, self._b = np.zeros(len(self._v)), part._b
        self._v[kept] = part._v
        self._scores = rows.times(self._v)

    def _minimise(self, centre: Floats, ridge: Floats) -> Floats:
        """Newton's steps for one ρ. Returns the β that they end on."""
        dual = self._dual
        guess = centre + (dual.targets - self._scores - dual.intercepts(self._b)) / ridge
        while self.steps < _MOST_STEPS:
            v, b, scores = self._solved(self._clipped(guess), is_free := dual.is_free(guess), centre, ridge)
            direction, rise, shift = v - self._v, scores - self._scores, b - self._b
            slope, bend = float(direction @ self._scores + dual.totals @ shift), float(direction @ rise)
            whole_rise = rise + dual.intercepts(shift)
            length = self._best_length(guess, whole_rise, ridge, slope, bend)
            self._v, self._scores = self._v + length * direction, self._scores + length * rise
            self._b = self._b + length * shift
            guess -= length / ridge * whole_rise
            if length > _LONG_STEP and (is_free.any() or length == 1):
                break
        return self._clipped(guess)

    def _pivoted(self, beta: Floats) -> Floats | None:
        """Each step puts the free coefficients that left their bounds on them, and frees every violator."""
        dual, fewest, setbacks = self._dual, inf, 0
        ridge = np.full(len(beta), LEAST_RIDGE * self._largest) if dual.ridge is None else dual.ridge
        is_free = dual.is_free(beta := dual.netted(beta))
        while setbacks < _SETBACKS and self.steps < _MOST_STEPS:
            found, b, scores = self._solved(beta, is_free, beta * (dual.ridge is None), ridge)
            size = float(np.abs(found).sum())
            if (dual.mass is not None or not is_free.any()) and (
                is_loose := ~dual.equalities[:, is_free].any(axis=1)
            ).any():
                if np.abs(dual.excess(found)[is_loose]).max() > 16 * EPSILON * size:
                    return None
                b = np.where(is_loose, dual.best_multipliers(found, scores), b)
            beta = self._clipped(found)
            tolerance = max(dual.pricing / 10, 4 * EPSILON * self._largest * size)
            if dual.is_relative:
                tolerance = max(tolerance, PRICING * dual.scale_at(found @ scores))
            is_wrong = dual.violations(beta, dual.residuals(beta, scores) - dual.intercepts(b)) > tolerance
            is_outside = beta != found
            if not (faults := int(np.count_nonzero(is_wrong | is_outside))):
                return beta
            fewest, setbacks = min(faults, fewest), setbacks + (faults >= fewest)
            if faults > 2 * fewest + _SETBACKS:
                return None
            if dual.is_paired:  # A point must leave one edge of the tube before it joins the other.
                is_wrong &= ~(is_free & ~is_outside).reshape(-1, 2)[:, ::-1].ravel()
            is_free = (is_free | is_wrong) & ~is_outside
        return None

    def _solved(
        self, beta: Floats, is_free: Mask, centre: Floats, ridge: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """The minimum over the free coefficients, with the others as in `beta`: β, b and Kβ."""
        dual, rows, free = self._dual, self._rows, is_free.nonzero()[0]
        if len(free) > _MOST_FREE:
            # Those nearest to a bound stay where they are. The step is then shorter, but still goes downhill.
            room = np.minimum(beta - dual.lower, dual.upper - beta)[free]
            free = np.sort(free[np.argpartition(-room, _MOST_FREE)[:_MOST_FREE]])
        require_time_to_factor(len(free), rows.deadline)
        self.steps += 1
        block, held = rows.block(free), beta.copy()
        held[free] = 0
        if (change := held - self._held).any():
            self._held, self._held_scores = held, self._held_scores + rows.times(change)
        excess, own = dual.excess(held), dual.equalities.take(free, axis=1)
        block += self._largest * dual.overlap(free)
        block.flat[:: len(free) + 1] += ridge[free]
        solve, moved = cholesky_solver(block), np.zeros(len(held))
        right = np.concatenate([(dual.targets - self._held_scores + ridge * centre)[None, free], own])
        solved = solve(right.T).T
        direct, along, products, constant = solved[0], solved[1:], solved.dot(own.T), self._largest
        sums, system = products[0], products[1:]
        shifted = multiplier_inverse(system) @ (sums + excess)
        b: Floats = shifted - constant * excess
        is_fixed = own.any(axis=1)
        if dual.is_paired and dual.mass is not None and b.sum() < 0 and is_fixed.all():
            shifted = _without_tube(system, sums, excess, constant)
            b = shifted + constant * (sums - system @ shifted)
        moved[free] = direct - shifted @ along
        if not is_fixed.all():  # No system fixes this b, so it goes downhill.
            b = np.where(
                is_fixed,
                b,
                self._b + dual.scale * excess / (np.abs(held).sum() or np.abs(excess).sum() or 1.0),
            )
        return held + moved, b, self._held_scores + rows.times(moved)

    def _best_length(self, guess: Floats, rise: Floats, ridge: Floats, slope: float, bend: float) -> float:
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


def _without_tube(system: Floats, sums: Floats, excess: Floats, constant: float) -> Floats:
    """The shifted multipliers with ε = 0, where using up the mass would take a negative one."""
    rows, right = [1 - constant * system.sum(axis=0)], [-constant * sums.sum()]
    if len(sums) == 2:
        rows.append(system[0] - system[1])
        right.append(sums[0] + excess[0] - sums[1] - excess[1])
    return solve_square(np.array(rows), np.array(right))


def _thinned(dual: Dual, kept: Indices) -> Dual:
    """With bounds that let these few variables stand in for all, and meet the totals."""
    part = dual[kept]
    factor: float = _SUBSAMPLE
    if dual.totals.any():
        rooms = np.maximum(np.abs(part.equalities) @ part.bounds, 1e-300)
        factor = max(factor, 1.1 * float((dual.totals / rooms).max()))
    return replace(part, bounds=factor * part.bounds)
