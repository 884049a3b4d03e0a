"""Solving a batch: a start, pivoting, and the certificate. What is not proved here is left to `search.py`."""

from contextlib import suppress
from dataclasses import dataclass, fields, replace

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.deadline import Deadline
from svm_playground.solver.batch import squared_hinge
from svm_playground.solver.batch.high_rank import has_high_rank, is_worth_stacking, solve_high_rank
from svm_playground.solver.batch.matrices import (
    AnyMatrices,
    FeatureMatrices,
    Product,
    Rows,
    matrices_of,
    of_points,
)
from svm_playground.solver.batch.pivoting import MOST_STEPS, pivot
from svm_playground.solver.batch.starts import STORED_ENTRIES, STORED_POINTS, cold_start, fine_features
from svm_playground.solver.certificate import Certificate, certify
from svm_playground.solver.dual import PRICING, Dual
from svm_playground.solver.least_norm import is_tied, without_twins
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.mass import has_mass_left, settled
from svm_playground.solver.row_cache import OutOfTimeError

_CERTIFICATE_FIELDS = len(fields(Certificate))
_MOST_FREE, MOST_FREE_WHEN_WARM = 50, 150
"""Coefficients. Each step factors their system afresh, so with more, the updates in `search.py` win."""
_MOST_WITH_RIDGE = 1000
"""With more points, a smooth kernel's features are quicker than a system in all the support vectors."""
_INVISIBLE = 16 * EPSILON
"""A change in f that rounding alone can cause."""
_CHUNK_POINTS, _CHUNK_ENTRIES = 20_000, 500_000
"""Problems × points at a time, and that × features, so that the arrays stay in the processor's cache."""


@dataclass
class Answers:
    """Each array has an entry for each problem. Unless that `is_proved`, its β is only a start."""

    beta: Floats
    is_proved: Mask
    is_unique: Mask
    """Whether β is known to be the only optimal one"""
    is_from_start: Mask
    steps: Indices
    b: Floats
    scores: Floats
    squared_norm: Floats
    certificates: Floats
    """The fields of `Certificate`"""
    w: Floats
    """It has no columns for a kernel"""
    settings: Floats
    """For a ν form: the C or the ε that it amounts to. What is proved is the answer to that problem."""

    @classmethod
    def empty(cls, beta: Floats, width: int) -> "Answers":
        problems, flags = len(beta), np.zeros((3, len(beta)), bool)
        return cls(
            beta,
            is_proved=flags[0],
            is_unique=flags[1],
            is_from_start=flags[2],
            steps=np.zeros(problems, np.intp),
            b=np.zeros(problems),
            scores=np.zeros(beta.shape),
            squared_norm=np.zeros(problems),
            certificates=np.zeros((problems, _CERTIFICATE_FIELDS)),
            w=np.zeros((problems, width)),
            settings=np.zeros(problems),
        )

    def __getitem__(self, problems: slice) -> "Answers":
        return Answers(*(array[problems] for array in vars(self).values()))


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
    if shares := is_high_rank and is_worth_stacking(rows, dual):
        # Whole samples at a time, so that each one's matrix is worked out once.
        size = problems // len(rows.samples) * max(STORED_ENTRIES // len(first.points) ** 2, 1)

    def solve_each(is_chosen: Mask, is_warm: bool) -> None:
        chosen = is_chosen.nonzero()[0]
        for chunk in (chosen[start : start + (size or 1)] for start in range(0, len(chosen), size or 1)):
            if deadline.passed:
                return
            own, part = (rows, dual) if len(chunk) == problems else (rows[chunk], dual[chunk])
            matrices = matrices_of(own, shares=shares)
            part, beta = part.sized(matrices.largest), answers.beta[chunk]
            if is_warm:
                if (
                    not isinstance(matrices, FeatureMatrices)
                    and np.count_nonzero(beta) * points <= STORED_ENTRIES
                ):
                    matrices = matrices.storing(beta != 0)
            elif dual.ridge is None:
                matrices, beta, steps = cold_start(own, matrices, part, deadline)
                answers.steps[chunk] += steps
            answers.is_from_start[chunk] = is_warm
            _finish(matrices, part, beta, answers, chunk, deadline, checks_ties)

    is_smooth = dual.ridge is not None and count > _MOST_WITH_RIDGE and not has_high_rank(first, count, width)
    is_stacked = shares or is_smooth or not is_high_rank
    if is_stacked and starts is not None:
        solve_each(is_wanted & starts.any(axis=1), is_warm=True)
    if is_stacked and (is_left := is_wanted & ~answers.is_proved).any():
        # With many free coefficients, the careful solver gets more out of a start than a new one would give.
        solve_each(is_left & (dual.is_free(answers.beta).sum(axis=1) <= _MOST_FREE), is_warm=False)
    for problem in (is_wanted & ~answers.is_proved).nonzero()[0].tolist() if is_high_rank else ():
        if not deadline.passed:
            answers.is_from_start[problem] |= not is_stacked and answers.beta[problem].any()
            _solve_alone(rows, dual, answers, np.array([problem]), deadline, checks_ties)
    return answers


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
    if dual.ridge is not None:
        features = (
            matrices.features
            if isinstance(matrices, FeatureMatrices)
            else fine_features(matrices, dual, deadline)
        )
        if features is not None:
            found, _, steps = squared_hinge.primal_newton(features, dual, beta, deadline)
            answers.steps[chunk] += steps
            is_done = steps < squared_hinge.MOST_STEPS
            _judge(matrices, dual, found, None, None, is_done, answers, chunk, checks_ties)
        return None
    own = dual
    if dual.is_paired and dual.mass is not None:
        is_left = has_mass_left(dual, beta, is_rough=True)
        if is_left.any() and not is_left.all():
            for part in (is_left, ~is_left):
                _finish(matrices[part], dual[part], beta[part], answers, chunk[part], deadline, checks_ties)
            return None
        own = replace(dual, mass=None) if is_left.all() else dual
    beta = dual.netted(beta)
    answers.beta[chunk], free = beta, dual.is_free(beta).sum(axis=1)
    most_free = MOST_FREE_WHEN_WARM if answers.is_from_start[chunk[0]] else _MOST_FREE
    if isinstance(matrices, FeatureMatrices):
        most_free = max(most_free, 2 * matrices.features.shape[1] - _MOST_FREE)
    elif of_points(matrices).wholes:
        most_free = MOST_FREE_WHEN_WARM
    # Only a tube can hold every point, so elsewhere β = 0 means that there is no start.
    if not (is_hopeful := (free <= most_free) & (beta.any(axis=1) | dual.is_paired)).all():
        if not is_hopeful.any():
            return None
        matrices, dual, own = matrices[is_hopeful], dual[is_hopeful], own[is_hopeful]
        beta, chunk = beta[is_hopeful], chunk[is_hopeful]
    found, scores, steps = pivot(matrices, own, beta, deadline)
    found = dual.snapped(found, _INVISIBLE * dual.pricing / PRICING / matrices.largest)
    answers.steps[chunk] += steps
    return _judge(matrices, dual, found, scores, None, steps < MOST_STEPS, answers, chunk, checks_ties)


def _solve_alone(
    rows: Rows, dual: Dual, answers: Answers, chunk: Indices, deadline: Deadline, checks_ties: bool
) -> None:
    """The same for one problem of high rank, from the β in the answers."""
    own, part, start = rows[chunk], dual[chunk], answers.beta[chunk]
    matrices = matrices_of(own)
    part = part.sized(matrices.largest)
    beta, times, steps = solve_high_rank(own, matrices, part, start, deadline)
    answers.beta[chunk] = beta
    answers.steps[chunk] += steps
    if times:
        with suppress(OutOfTimeError):
            _judge(matrices, part, beta, None, times, np.ones(1, bool), answers, chunk, checks_ties)


def _judge(
    matrices: AnyMatrices,
    dual: Dual,
    found: Floats,
    scores: Floats | None,
    times: Product | None,
    has_converged: Mask,
    answers: Answers,
    chunk: Indices,
    checks_ties: bool,
) -> None:
    """Writes what the certificate says into these rows of the answers.

    `scores` is Kβ as a search has kept track of it, and `times` a quicker way to work it out afresh.
    """
    beta, sums = found, dual.equalities
    if dual.mass is not None:
        ordinary = settled(dual, found, (times or matrices.times)(found) if scores is None else scores)
        dual, beta, answers.settings[chunk] = ordinary.dual, ordinary.beta, ordinary.setting
        # A C-SVM's Σα is the same at every optimum, and a tube with no width need not use up its mass.
        if not (dual.is_paired and ordinary.setting.all()):
            sums = replace(dual, mass=None).equalities
    evaluation = matrices.evaluate(beta, times(beta) if times else None)
    b = dual.best_bias(beta, evaluation.scores)
    certificate = certify(dual, beta, b, evaluation)
    is_proved = certificate.holds & (evaluation.norm_is_resolved | (not dual.has_margin)) & has_converged
    is_proved &= matrices.largest <= LARGEST_FEATURE**2  # The careful solver refuses these.
    if not is_proved.all():
        # Pivoting on a badly scaled problem can end anywhere.
        is_better = np.isfinite(certificate.worst) if dual.totals.any() else certificate.dual > 0
        beta = np.where(is_proved[:, None], beta, np.where(is_better[:, None], found, answers.beta[chunk]))
    answers.beta[chunk] = beta
    answers.is_proved[chunk], answers.b[chunk], answers.scores[chunk] = is_proved, b, evaluation.scores
    answers.squared_norm[chunk] = evaluation.squared_norm
    answers.certificates[chunk] = np.transpose(list(vars(certificate).values()))
    if evaluation.w is not None:
        answers.w[chunk] = evaluation.w
    if dual.ridge is not None:
        answers.is_unique[chunk] = is_proved
    elif checks_ties:
        tied = without_twins(dual, is_tied(dual, evaluation, b, certificate.kkt)) & is_proved[:, None]
        answers.is_unique[chunk] = is_proved & matrices.are_independent(tied, sums)
