"""Solving problems: all at once by the quick solver, and one by one where that proves nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import sqrt
from time import perf_counter

import numpy as np

from svm_playground.arrays import Floats, padded
from svm_playground.deadline import Deadline
from svm_playground.models.convexity import Concavity, find_concavity
from svm_playground.models.local_optimum import local_optimum
from svm_playground.models.machines import Machines
from svm_playground.models.problem import Problem
from svm_playground.models.reduced_hulls import find_no_margin
from svm_playground.models.separability import Witness, find_witness
from svm_playground.models.solution import Solution
from svm_playground.solver.batch.answers import Answers
from svm_playground.solver.batch.rows import Rows
from svm_playground.solver.batch.solve import solve_batch
from svm_playground.solver.certificate import Certificate
from svm_playground.solver.classifier import classifier_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.resume import resume
from svm_playground.solver.search import Found, Stop, search
from svm_playground.solver.warm_start import warm_start, with_mass

_QUICK_SHARE, _QUICK_SHARE_IF_WIDE = 0.5, 0.7
"""Of the time. With many features, the careful solver seldom finishes what the quick one could not."""
_WITNESS_SHARE = 0.6
_SHARES_OF_TIME = 4
"""A machine may take this many even shares of the time that is left."""

Answer = Solution | Witness | Concavity
Hints = Sequence[Floats] | None
"""Each machine's coefficients in an earlier answer. They change the time taken, never the answer."""


@dataclass(frozen=True)
class Outcome:
    problem: Problem
    """As it was posed. The solution to a ν form has the problem that it amounts to."""
    answer: Answer
    iterations: int = 0
    seconds: float = 0.0
    warm: bool = False
    """Whether the hint led to the answer, with no cold start"""
    stop: Stop = Stop.PROVED


@dataclass(frozen=True)
class Solved:
    """The answers for one sample's machines. Most are rows of arrays, and become objects only on demand."""

    machines: Machines
    quick: Answers
    others: dict[int, Outcome]
    """By number, the machines whose answer is not the quick one"""
    seconds: float
    """The quick solver's, for each machine"""
    settings: Floats | None
    """For a ν form: the quick solver's C or ε for each machine"""

    def outcome(self, number: int) -> Outcome:
        if number in self.others:
            return self.others[number]
        problem, quick = self.machines.problem(number), self.quick
        count, b = len(problem.signs), float(quick.b[number])
        beta, w = quick.beta[number, :count], quick.w[number]
        norm = sqrt(quick.squared_norm[number])
        solution = Solution(
            problem if self.settings is None else problem.equivalent(float(self.settings[number])),
            classifier_of(problem, beta, b, w),
            alphas=np.abs(beta),
            decision=quick.scores[number, :count] + b,
            w=None if problem.space.is_kernel else w,
            margin=1 / norm if norm else None,
            certificate=Certificate(*quick.certificates[number].tolist()),
            timed_out=False,
            has_unique_alphas=True if quick.is_unique[number] else None,
        )
        return Outcome(
            problem, solution, int(quick.steps[number]), self.seconds, bool(quick.is_from_start[number])
        )


def solve(problem: Problem, hint: Floats | None, deadline: Deadline, *, any_alphas: bool = False) -> Outcome:
    """One problem, as `solve_all` solves it."""
    return solve_all(
        [Machines.single(problem)], [None if hint is None else [hint]], deadline, any_alphas=any_alphas
    )[0].outcome(0)


def solve_all(
    samples: Sequence[Machines], hints: Sequence[Hints], deadline: Deadline, *, any_alphas: bool = False
) -> list[Solved]:
    """The samples are of one model, such as the folds of a cross-validation.

    Where many α are optimal, an answer has the one of least norm, unless `any_alphas` will do.
    """
    if len({each.sample.space.layout for each in samples}) > 1:
        jobs = zip(samples, hints, strict=True)
        return [solve_all([each], [own], deadline, any_alphas=any_alphas)[0] for each, own in jobs]
    started, firsts = perf_counter(), [0, *accumulate(map(len, samples))]
    sample_of = np.arange(len(samples)).repeat(list(map(len, samples)))
    # Overflow and 0/0 on hopeless problems end up in a certificate that fails.
    with np.errstate(all="ignore"):
        dual = Dual.stacked([each.dual for each in samples])
        others = [_verdicts(*each, deadline) for each in zip(samples, hints, strict=True)]
        is_open = np.ones(len(sample_of), bool)
        is_open[
            [first + number for first, found in zip(firsts, others, strict=False) for number in found]
        ] = False
        indices = padded([each.indices for each in samples])
        quick = solve_batch(
            Rows([each.sample for each in samples], sample_of, indices, 1 + dual.is_paired),
            dual,
            _starts(samples, hints, dual),
            is_open,
            deadline.share(_QUICK_SHARE_IF_WIDE if samples[0].sample.is_wide else _QUICK_SHARE),
            checks_ties=not any_alphas,
        )
        seconds = (perf_counter() - started) / len(sample_of)
        parts = [quick] if len(samples) == 1 else [quick[first:end] for first, end in pairwise(firsts)]
        solved = [
            Solved(machines, part, found, seconds, None if dual.mass is None else part.settings)
            for machines, part, found in zip(samples, parts, others, strict=True)
        ]
        left = (is_open & ~(quick.is_proved if any_alphas else quick.is_unique)).nonzero()[0].tolist()
        for position, row in enumerate(left):
            own, number = sample_of[row], row - firsts[sample_of[row]]
            share = _share(deadline, later=len(left) - position - 1)
            others[own][number] = _finished(solved[own], number, hints[own], share, any_alphas)
    return solved


def _starts(samples: Sequence[Machines], hints: Sequence[Hints], dual: Dual) -> Floats | None:
    if not any(hints):
        return None
    alphas, first = np.zeros(dual.sides.shape), 0
    for machines, own in zip(samples, hints, strict=True):
        for row, hint in enumerate(map(machines.formulation.alphas, own or []), first):
            alphas[row, : len(hint)] = hint
        first += len(machines)
    return warm_start(dual, alphas)


def _share(deadline: Deadline, later: int) -> Deadline:
    """For one machine, with so many still to come."""
    if later:
        deadline.require(0)
    # A first try ends with the first machine that runs out of time, so it saves none for the others.
    return deadline if deadline.is_first_try else deadline.share(_SHARES_OF_TIME / (later + _SHARES_OF_TIME))


def _finished(solved: Solved, number: int, hints: Hints, deadline: Deadline, any_alphas: bool) -> Outcome:
    """A machine that the quick solver left unproved, or perhaps with an α that is not the least."""
    started, machines, quick = perf_counter(), solved.machines, solved.quick
    problem, start = machines.problem(number), quick.beta[number, : machines.sizes[number]]
    is_in_doubt = not quick.is_proved[number] and (
        _seems_separable(machines, hints) if machines.has_hard_margin else problem.formulation.hull_share
    )
    if is_in_doubt and (witness := _witness(problem, deadline)):
        outcome = Outcome(problem, witness)
    else:
        outcome = _solved_carefully(problem, start, deadline, any_alphas)
    return replace(
        outcome,
        iterations=outcome.iterations + int(quick.steps[number]),
        seconds=perf_counter() - started + solved.seconds,
        warm=outcome.warm and bool(quick.is_from_start[number]),
    )


def _seems_separable(machines: Machines, hints: Hints) -> bool:
    """If so, the search for a witness waits until solving has failed.

    With hints, a hard margin most likely still exists. In general position, it mostly does with fewer than
    two points a feature, or with a kernel on many features. That is also where the search takes longest.
    """
    width, kernel = machines.sample.points.shape[1], machines.sample.kernel
    if hints or not machines.sample.is_wide:
        return bool(hints)
    return not kernel.has_full_rank if kernel else max(machines.sizes) < 2 * width


def _verdicts(machines: Machines, hints: Hints, deadline: Deadline) -> dict[int, Outcome]:
    """By number, the machines that have no optimum, or none that can be proved."""
    found: dict[int, Outcome] = {}
    kernel = machines.sample.kernel
    may_be_inseparable = machines.has_hard_margin and not _seems_separable(machines, hints)
    if not (may_be_inseparable or (kernel and not kernel.is_definite)):
        return found
    for number in range(len(machines)):
        started, problem = perf_counter(), machines.problem(number)
        if concavity := find_concavity(problem):
            answer, steps = local_optimum(problem, concavity)
            found[number] = Outcome(problem, answer, steps, perf_counter() - started)
        elif may_be_inseparable and (witness := _witness(problem, deadline)):
            found[number] = Outcome(problem, witness, seconds=perf_counter() - started)
    return found


def _witness(problem: Problem, deadline: Deadline) -> Witness | None:
    find = find_witness if problem.is_hard else find_no_margin
    witness = find(problem.without_absent(), deadline.share(_WITNESS_SHARE))
    return witness and replace(witness, weights=problem.spread(witness.weights))


def _solved_carefully(problem: Problem, start: Floats, deadline: Deadline, any_alphas: bool) -> Outcome:
    present = problem.without_absent()
    start, dual = start if problem.is_present is None else start[problem.is_present], present.dual
    start = np.minimum(with_mass(dual, np.abs(start)), dual.bounds) * dual.sides
    found = search(present, dual, start if start.any() else None, deadline, wants_least_norm=not any_alphas)
    solution = _solution(present, found)
    if present is not problem:
        solution = solution.with_absent(_equivalent(problem, found))
    return Outcome(problem, solution, found.iterations, 0.0, found.is_from_start, found.stop)


def _equivalent(problem: Problem, found: Found) -> Problem:
    settled = found.candidate.settled
    return problem.equivalent(float(settled.setting)) if settled else problem


def resumed(problem: Problem, hint: Floats) -> Outcome | None:
    """The quickest way from earlier coefficients to any optimal one, if only a point or two have moved."""
    started = perf_counter()
    with np.errstate(all="ignore"):
        found = (
            None
            if find_concavity(problem)
            else resume(problem, problem.dual, problem.formulation.alphas(hint))
        )
    if found is None:
        return None
    return Outcome(problem, _solution(problem, found), found.iterations, perf_counter() - started, warm=True)


def _solution(problem: Problem, found: Found) -> Solution:
    best, evaluation = found.candidate, found.candidate.evaluation
    has_margin = evaluation.squared_norm > 0 and (evaluation.norm_is_resolved or not evaluation.is_flat)
    w = None if problem.space.is_kernel else found.classifier.w
    return Solution(
        _equivalent(problem, found),
        found.classifier,
        alphas=np.abs(best.beta),
        decision=(evaluation.scores + best.b).astype(float, copy=False),
        w=None if w is None else w.astype(float),
        margin=1 / sqrt(evaluation.squared_norm) if has_margin else None,
        certificate=best.certificate,
        timed_out=found.stop is Stop.TIME,
        has_unique_alphas=found.is_unique,
    )
