"""A matrix of high rank, where hundreds of coefficients are free: a proximal Newton method.

Adding ½ρ‖β − centre‖² to the dual rounds off the corner of the primal's hinge, so Newton's method with a line
search solves it. Each step guesses every coefficient's status at once, from clip(centre + residual / ρ), and
solves for the free ones. Then the centre moves to the answer and ρ shrinks, until the term does not matter.

It needs only the rows of K that belong to support vectors, and a singular K does no harm.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from svm_playground.arrays import EPSILON, Floats, evenly_chosen
from svm_playground.backends.lapack import cholesky_solver
from svm_playground.solver.active_set import PRICING_TOLERANCE
from svm_playground.solver.dual import Dual
from svm_playground.solver.row_cache import OutOfTimeError, RowCache

_MOST_STEPS = 80
_MOST_FREE = 4000
"""Their block takes 128 MB."""
_FLOP_SECONDS = 1e-10
_FIRST_BAND, _FIRST_RIDGE = 0.6, 0.1
"""ρ starts at the larger of these: the first over C, and the second times the features' variance."""
_WARM_RIDGE = 0.1
"""From a start, ρ begins at this share of that."""
_LEAST_RIDGE = 1e-10
"""Relative to K's largest entry."""
_LONG_STEP, _FEW_CHANGES = 0.9, 0.2
"""ρ shrinks after a step of this length that changes the status of few points, relative to the free ones."""
_SHRINK, _SHRINK_WHEN_SETTLED = 0.4, 1e-3
_SHORT_STEP, _GROW = 0.15, 5
"""A shorter step shows that ρ shrank too soon."""
_SUBSAMPLED_FROM, _SUBSAMPLE = 300, 4
"""With more points than the first, one in so many give a start."""
_LINE_STEPS = 8


@dataclass
class Primal:
    """f = Σ vᵢK(xᵢ, ·) + b, where v need not be feasible."""

    v: Floats
    b: float = 0.0
    steps: int = 0
    is_optimal: bool = False
    """If so, v is β"""


def newton(rows: RowCache, diagonal: Floats, dual: Dual, start: Floats | None) -> Primal:
    """For a dual with no ridge. If it gets nowhere, v is the last guess at β, within the bounds."""
    found = Primal(np.zeros(len(diagonal)))
    with suppress(OutOfTimeError, ArithmeticError):
        ridge = _first_ridge(rows, diagonal, dual)
        if start is None:
            found = _from_subsample(rows, diagonal, dual, ridge)
            _descend(rows, diagonal, dual, found, np.zeros(len(diagonal)), ridge, is_rough=False)
        else:
            found = Primal(start.copy(), float(dual.best_bias(start, rows.times(start))))
            _descend(rows, diagonal, dual, found, start, _WARM_RIDGE * ridge, is_rough=False)
    return replace(found, v=np.clip(np.nan_to_num(found.v), dual.lower, dual.upper))


def _first_ridge(rows: RowCache, diagonal: Floats, dual: Dual) -> float:
    some = evenly_chosen(len(diagonal), 16)
    variance = diagonal[some].mean() - dual.bias * rows.entries(some, some).mean()
    ridge = max(_FIRST_BAND * dual.scale / dual.bounds.max(), _FIRST_RIDGE * variance)
    return float(max(ridge, _LEAST_RIDGE * diagonal.max()))


def _from_subsample(rows: RowCache, diagonal: Floats, dual: Dual, ridge: float) -> Primal:
    """Its f shows which points are far from the margin, whose rows are then never needed."""
    count = len(diagonal)
    if count <= _SUBSAMPLED_FROM:
        return Primal(np.zeros(count))
    kept = evenly_chosen(count, count // _SUBSAMPLE)
    own = RowCache(lambda left, right: rows.entries(kept[left], kept[right]), len(kept), rows.deadline)
    part = replace(dual[kept], bounds=_SUBSAMPLE * dual.bounds[kept])
    found = _from_subsample(own, diagonal[kept], part, ridge / _SUBSAMPLE)
    _descend(own, diagonal[kept], part, found, np.zeros(len(kept)), ridge / _SUBSAMPLE, is_rough=True)
    v = np.zeros(count)
    v[kept] = found.v
    return Primal(v, found.b, found.steps)


def _descend(
    rows: RowCache, diagonal: Floats, dual: Dual, at: Primal, centre: Floats, ridge: float, *, is_rough: bool
) -> None:
    """Improves `at` in place."""
    lower, upper, largest = dual.lower, dual.upper, float(diagonal.max())
    scores = rows.times(at.v)
    held, held_scores = np.zeros((2, len(scores)))
    guess = centre + (dual.targets - scores - at.b) / ridge
    first_ridge, is_new = ridge, False
    for _ in range(_MOST_STEPS):
        at.steps += 1
        target, is_free = np.minimum(np.maximum(guess, lower), upper), (guess > lower) & (guess < upper)
        free = is_free.nonzero()[0]
        if len(free) > _MOST_FREE or _FLOP_SECONDS * len(free) ** 3 / 3 >= rows.deadline.remaining:
            return
        block = rows.block(free)
        target[free] = 0
        if (change := target - held).any():
            held, held_scores = target.copy(), held_scores + rows.times(change)
        b, excess, new_scores = at.b, float(held.sum()) - dual.total, held_scores
        if len(free):
            wanted = (dual.targets - held_scores + ridge * centre)[free]
            target[free], b = _solved(block, ridge, wanted, excess if dual.bias else None)
            new_scores = held_scores + rows.times(target - held)
        elif dual.bias:  # No system fixes b, so it goes downhill.
            b += dual.scale * excess / (np.abs(held).sum() or 1.0)

        residuals = dual.targets - new_scores - b
        new_guess = centre + residuals / ridge
        size = float(np.abs(target).sum())
        tolerance = max(PRICING_TOLERANCE * dual.scale / 10, 4 * EPSILON * largest * size)
        is_feasible = (target >= lower).all() and (target <= upper).all()
        is_feasible &= bool(len(free) or not dual.bias or abs(excess) <= EPSILON * size)
        if is_feasible and dual.violations(target, residuals).max() <= tolerance:
            at.v, at.b, at.is_optimal = target, b, True
            return
        direction, rise = target - at.v, new_scores - scores
        line = float(direction @ scores) + dual.total * (b - at.b), float(direction @ rise)
        length = 1.0 if is_new else _best_length(dual, guess, rise + (b - at.b), ridge, *line)
        changes = np.count_nonzero(is_free != ((new_guess > lower) & (new_guess < upper)))
        is_new = False
        at.v += length * direction
        at.b += length * (b - at.b)
        scores = scores + length * rise
        guess += length * (new_guess - guess)
        if len(free) and changes <= _FEW_CHANGES * len(free) and length > _LONG_STEP:
            if is_rough:
                return
            centre = np.minimum(np.maximum(guess, lower), upper)
            ridge = max(ridge * (_SHRINK if changes else _SHRINK_WHEN_SETTLED), _LEAST_RIDGE * largest)
            # With the smaller ρ the old residuals would guess wildly, so the next step keeps each status.
            is_new = True
        elif length < _SHORT_STEP and ridge < first_ridge:
            ridge = min(_GROW * ridge, first_ridge)
            guess = centre + (dual.targets - scores - at.b) / ridge


def _solved(block: Floats, ridge: float, wanted: Floats, excess: float | None) -> tuple[Floats, float]:
    """β and b with (block + ridge)β + b = wanted, and with a bias Σβ = −excess. Overwrites `block`."""
    block.flat[:: len(block) + 1] += ridge
    solve = cholesky_solver(block)
    beta = solve(wanted)
    if excess is None:
        return beta, 0.0
    ones = solve(np.ones(len(beta)))
    b = float((beta.sum() + excess) / ones.sum())
    return beta - b * ones, b


def _best_length(dual: Dual, guess: Floats, rise: Floats, ridge: float, slope: float, bend: float) -> float:
    """Up to 1, of a step that raises f by `rise`. All but the loss has this slope and bend."""
    fall = rise / ridge

    def derivative(length: float) -> float:
        beta = np.minimum(np.maximum(guess - length * fall, dual.lower), dual.upper)
        return slope + length * bend - float(beta @ rise)

    low, high, above = 0.0, 1.0, derivative(1.0)
    if above <= 0 or (first := derivative(0.0)) >= 0:
        return 1.0
    below = first
    for _ in range(_LINE_STEPS):
        # The derivative rises in straight pieces. Staying off the ends keeps false position from crawling.
        length = low + (high - low) * min(max(below / (below - above), 0.1), 0.9)
        if abs(value := derivative(length)) <= -0.1 * first:
            break
        if value < 0:
            low, below = length, value
        else:
            high, above = length, value
    return length
