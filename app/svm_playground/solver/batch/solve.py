"""Solving a batch: a start, pivoting, and the certificate. What is not proved here is left to `search.py`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import compress

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.deadline import Deadline
from svm_playground.solver.batch import squared_hinge
from svm_playground.solver.batch.answers import Answers
from svm_playground.solver.batch.high_rank import (
    Caches,
    are_many_and_tiny,
    has_high_rank,
    is_worth_stacking,
    solve_high_rank,
)
from svm_playground.solver.batch.matrices import AnyMatrices, FeatureMatrices, matrices_of, of_points
from svm_playground.solver.batch.pivoting import MOST_STEPS, pivot
from svm_playground.solver.batch.rows import Rows
from svm_playground.solver.batch.starts import STORED_ENTRIES, STORED_POINTS, cold_start, fine_features
from svm_playground.solver.dual import PRICING, Dual
from svm_playground.solver.mass import has_mass_left
from svm_playground.solver.row_cache import OutOfTimeError

_MOST_FREE, MOST_FREE_WHEN_WARM = 50, 150
"""Coefficients. Each step factors their system afresh, so with more, the updates in `search.py` win."""
_MOST_WITH_RIDGE = 1000
"""With more points, a smooth kernel's features are quicker than a system in all the support vectors."""
_INVISIBLE = 16 * EPSILON
"""A change in f that rounding alone can cause."""
_CHUNK_POINTS, _CHUNK_ENTRIES = 20_000, 500_000
"""Problems × points at a time, and that × features, so that the arrays stay in the processor's cache."""


def solve_batch(
    rows: Rows, dual: Dual, starts: Floats | None, is_wanted: Mask, deadline: Deadline, *, checks_ties: bool
) -> Answers:
    """The samples' spaces must be of one kind and size. `starts` are β within the bounds, or rows of 0."""
    (problems, count), first = dual.bounds.shape, rows.samples[0]
    width = 0 if first.kernel else len(first.features.float_lift(first.points[:1]))
    answers = Answers.empty(np.zeros((problems, count)) if starts is None else starts, width)
    size = min(_CHUNK_POINTS // count, _CHUNK_ENTRIES // (count * width or 1))
    points = count // rows.copies
    if first.kernel and (points <= STORED_POINTS or not first.kernel.exponent_factors(first.points)):
        size = min(size, STORED_ENTRIES // points**2)
    is_high_rank = has_high_rank(first, points, width) or bool(first.kernel and dual.ridge is not None)
    if first.kernel and dual.ridge is None and are_many_and_tiny(dual):
        is_high_rank = False
    if shares := is_high_rank and is_worth_stacking(rows, dual):
        # Whole samples at a time, so that each one's matrix is worked out once.
        size = problems // len(rows.samples) * max(STORED_ENTRIES // len(first.points) ** 2, 1)

    def chunks(is_chosen: Mask, size: int) -> Iterator[tuple[Indices, Rows, Dual]]:
        chosen = is_chosen.nonzero()[0]
        for chunk in (chosen[start : start + (size or 1)] for start in range(0, len(chosen), size or 1)):
            if not deadline.passed:
                yield (chunk, rows, dual) if len(chunk) == problems else (chunk, rows[chunk], dual[chunk])

    def solve_each(is_chosen: Mask, is_warm: bool) -> None:
        for chunk, own, part in chunks(is_chosen, size):
            matrices = matrices_of(own, shares=shares)
            part, beta = part.sized(matrices.largest), answers.beta[chunk]
            answers.is_from_start[chunk] = is_warm
            if dual.ridge is not None:
                _with_ridge(matrices, part, answers, chunk, deadline)
                continue
            if not is_warm:
                matrices, beta, steps = cold_start(own, matrices, part, deadline)
                answers.steps[chunk] += steps
            elif (
                not isinstance(matrices, FeatureMatrices)
                and np.count_nonzero(beta) * points <= STORED_ENTRIES
            ):
                matrices = matrices.storing(beta != 0)
            _finish(matrices, part, beta, answers, chunk, deadline, checks_ties)

    is_smooth = dual.ridge is not None and count > _MOST_WITH_RIDGE and not has_high_rank(first, count, width)
    is_stacked = shares or is_smooth or not is_high_rank
    if starts is not None and not is_stacked:
        answers.is_from_start[:] = starts.any(axis=1)
    if is_stacked and starts is not None:
        solve_each(is_wanted & starts.any(axis=1), is_warm=True)
    if is_stacked and (is_left := is_wanted & ~answers.is_proved).any():
        # With many free coefficients, the careful solver gets more out of a start than a new one would give.
        solve_each(is_left & (dual.is_free(answers.beta).sum(axis=1) <= _MOST_FREE), is_warm=False)
    if is_high_rank:
        caches = Caches(rows, deadline)
        for chunk, own, part in chunks(is_wanted & ~answers.is_proved, size):
            with suppress(OutOfTimeError):
                _finish_high_rank(caches, matrices_of(own), part, answers, chunk, checks_ties)
    return answers


def _with_ridge(
    matrices: AnyMatrices, dual: Dual, answers: Answers, chunk: Indices, deadline: Deadline
) -> None:
    """Newton's method on the primal, from the β in the answers."""
    features = (
        matrices.features
        if isinstance(matrices, FeatureMatrices)
        else fine_features(matrices, dual, deadline)
    )
    if features is not None:
        found, _, steps = squared_hinge.primal_newton(features, dual, answers.beta[chunk], deadline)
        answers.steps[chunk] += steps
        answers.judge(chunk, matrices, dual, found, steps < squared_hinge.MOST_STEPS, checks_ties=False)


def _finish(
    matrices: AnyMatrices,
    dual: Dual,
    beta: Floats,
    answers: Answers,
    chunk: Indices,
    deadline: Deadline,
    checks_ties: bool,
) -> None:
    """Pivots from β, and judges the result."""
    answers.beta[chunk] = netted = dual.netted(beta)
    most_free = MOST_FREE_WHEN_WARM if answers.is_from_start[chunk[0]] else _MOST_FREE
    if isinstance(matrices, FeatureMatrices):
        most_free = max(most_free, 2 * matrices.features.shape[1] - _MOST_FREE)
    elif of_points(matrices).wholes:
        most_free = MOST_FREE_WHEN_WARM
    # Only a tube can hold every point, so elsewhere β = 0 means that there is no start.
    is_hopeful = (dual.is_free(netted).sum(axis=1) <= most_free) & (netted.any(axis=1) | dual.is_paired)
    groups = [(is_hopeful, dual)]
    if dual.is_paired and dual.mass is not None:
        is_left = has_mass_left(dual, beta, is_rough=True)
        groups = [(is_hopeful & ~is_left, dual), (is_hopeful & is_left, replace(dual, mass=None))]
    for is_own, pivoted in groups:
        own = matrices, dual, pivoted, netted, chunk
        if not is_own.all():
            if not is_own.any():
                continue
            own = matrices[is_own], dual[is_own], pivoted[is_own], netted[is_own], chunk[is_own]
        own_matrices, judged, pivoted, start, rows = own
        found, scores, steps = pivot(own_matrices, pivoted, start, deadline)
        found = judged.snapped(found, _INVISIBLE * judged.pricing / PRICING / own_matrices.largest)
        answers.steps[rows] += steps
        answers.judge(
            rows, own_matrices, judged, found, steps < MOST_STEPS, checks_ties=checks_ties, scores=scores
        )


def _finish_high_rank(
    caches: Caches, matrices: AnyMatrices, dual: Dual, answers: Answers, chunk: Indices, checks_ties: bool
) -> None:
    """The same for problems of high rank, from the β in the answers."""
    dual = dual.sized(matrices.largest)
    beta, is_found, steps, rows = solve_high_rank(caches, chunk, matrices, dual, answers.beta[chunk])
    answers.beta[chunk] = beta
    answers.steps[chunk] += steps
    if not is_found.all():
        if not is_found.any():
            return
        matrices, dual, beta, chunk = matrices[is_found], dual[is_found], beta[is_found], chunk[is_found]

    def times(beta: Floats) -> Floats:
        return np.array([each.times(own) for each, own in zip(compress(rows, is_found), beta, strict=True)])

    scores = None if dual.mass is None else times(beta)
    answers.judge(
        chunk, matrices, dual, beta, is_found[is_found], checks_ties=checks_ties, scores=scores, times=times
    )
