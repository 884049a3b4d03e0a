"""Solving two-class problems: all at once by the quick solver, and one by one where that proves nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import isinf, sqrt
from time import perf_counter
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.models.convexity import Concavity, find_concavity
from svm_playground.models.formulations import classification
from svm_playground.models.machines import Machines
from svm_playground.models.problem import Problem
from svm_playground.models.separability import Witness, find_witness
from svm_playground.models.solution import Solution
from svm_playground.solver.batch.matrices import Rows
from svm_playground.solver.batch.solve import Answers, solve_batch
from svm_playground.solver.certificate import Certificate
from svm_playground.solver.classifier import classifier_of
from svm_playground.solver.protocols import FEW_FEATURES
from svm_playground.solver.resume import resume
from svm_playground.solver.search import Found, Stop, search
from svm_playground.solver.warm_start import warm_start

_QUICK_SHARE = 0.5
_WITNESS_SHARE = 0.6
_SHARES_OF_TIME = 4
"""A machine may take this many even shares of the time that is left."""

Answer = Solution | Witness | Concavity
Hints = Sequence[Floats] | None
"""Each machine's α in an earlier answer. They change the time taken, never the answer."""


@dataclass(frozen=True)
class Outcome:
    problem: Problem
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

    def outcome(self, number: int) -> Outcome:
        if number in self.others:
            return self.others[number]
        problem, quick = self.machines.problem(number), self.quick
        count, b = len(problem.signs), float(quick.b[number])
        beta, w = quick.beta[number, :count], quick.w[number]
        solution = Solution(
            problem,
            classifier_of(problem, beta, b, w),
            alphas=np.abs(beta),
            decision=quick.scores[number, :count] + b,
            w=None if problem.space.is_kernel else w,
            margin=1 / sqrt(quick.squared_norm[number]),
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
    indices, signs, bounds = (_stacked(samples, name) for name in ("indices", "signs", "bounds"))
    sample_of = np.arange(len(samples)).repeat(list(map(len, samples)))
    # Overflow and 0/0 on hopeless problems end up in a certificate that fails.
    with np.errstate(all="ignore"):
        dual, alphas = (
            classification(signs, bounds, samples[0].bias).dual,
            _alphas(hints, firsts, signs.shape),
        )
        verdicts = [_verdicts(*each, deadline) for each in zip(samples, hints, strict=True)]
        is_open = np.ones(len(signs), bool)
        for first, found in zip(firsts, verdicts, strict=False):
            for number in found:
                is_open[first + number] = False
        quick = solve_batch(
            Rows([each.sample for each in samples], sample_of, indices),
            dual,
            None if alphas is None else warm_start(dual, alphas),
            is_open,
            deadline.share(_QUICK_SHARE),
            checks_ties=not any_alphas,
        )
        seconds = (perf_counter() - started) / len(signs)
        left = (is_open & ~(quick.is_proved if any_alphas else quick.is_unique)).nonzero()[0].tolist()
        for position, row in enumerate(left):
            own, number = sample_of[row], row - firsts[sample_of[row]]
            machines, later = samples[own], len(left) - position - 1
            if later:
                deadline.require(0)
            # A first try ends with the first machine that runs out of time, so it saves none for the others.
            share = (
                deadline
                if deadline.is_first_try
                else deadline.share(_SHARES_OF_TIME / (later + _SHARES_OF_TIME))
            )
            start = quick.beta[row, : machines.sizes[number]]
            is_in_doubt = _seems_separable(machines, hints[own]) and not quick.is_proved[row]
            outcome = _solve_carefully(machines.problem(number), start, share, any_alphas, is_in_doubt)
            verdicts[own][number] = replace(
                outcome,
                iterations=outcome.iterations + int(quick.steps[row]),
                seconds=outcome.seconds + seconds,
                warm=outcome.warm and bool(quick.is_from_start[row]),
            )
    parts = [quick] if len(samples) == 1 else [quick[first:end] for first, end in pairwise(firsts)]
    return [Solved(*each, seconds) for each in zip(samples, parts, verdicts, strict=True)]


def _stacked(samples: Sequence[Machines], name: str) -> Any:
    """This array of every sample, stacked. Padding repeats a machine's first point, with the bound 0."""
    arrays = [getattr(each, name) for each in samples]
    if len(arrays) == 1:
        return arrays[0]
    width = max(array.shape[1] for array in arrays)
    padding = (array[:, :1].repeat(width - array.shape[1], axis=1) for array in arrays)
    if name == "bounds":
        padding = (np.zeros_like(each) for each in padding)
    return np.concatenate([np.concatenate(pair, axis=1) for pair in zip(arrays, padding, strict=True)])


def _alphas(hints: Sequence[Hints], firsts: list[int], shape: tuple[int, ...]) -> Floats | None:
    if not any(hints):
        return None
    alphas = np.zeros(shape)
    for first, own in zip(firsts, hints, strict=False):
        for row, hint in enumerate(own or [], first):
            alphas[row, : len(hint)] = hint
    return alphas


def _seems_separable(machines: Machines, hints: Hints) -> bool:
    """If so, the search for a witness waits until solving has failed.

    With hints, a hard margin most likely still exists. In general position, it mostly does with fewer than
    two points a feature, or with a kernel on many features. That is also where the search takes longest.
    """
    width, kernel = machines.sample.points.shape[1], machines.sample.kernel
    if hints or width <= FEW_FEATURES:
        return bool(hints)
    return not kernel.has_full_rank if kernel else max(machines.sizes) < 2 * width


def _verdicts(machines: Machines, hints: Hints, deadline: Deadline) -> dict[int, Outcome]:
    """By number, the machines that have no optimum."""
    found: dict[int, Outcome] = {}
    kernel = machines.sample.kernel
    may_be_inseparable = isinf(machines.cost) and not _seems_separable(machines, hints)
    if not (may_be_inseparable or (kernel and not kernel.is_definite)):
        return found
    for number in range(len(machines)):
        started, problem = perf_counter(), machines.problem(number)
        if verdict := find_concavity(problem) or (may_be_inseparable and _witness(problem, deadline)):
            found[number] = Outcome(problem, verdict, seconds=perf_counter() - started)
    return found


def _witness(problem: Problem, deadline: Deadline) -> Witness | None:
    witness = find_witness(problem.without_absent(), deadline.share(_WITNESS_SHARE))
    return witness and replace(witness, weights=problem.spread(witness.weights))


def _solve_carefully(
    problem: Problem, start: Floats, deadline: Deadline, any_alphas: bool, may_be_inseparable: bool
) -> Outcome:
    started = perf_counter()
    if problem.is_hard and may_be_inseparable and (witness := _witness(problem, deadline)):
        return Outcome(problem, witness, seconds=perf_counter() - started)
    present = problem.without_absent()
    start = start if problem.is_present is None else start[problem.is_present]
    found = search(
        present, present.dual, start if start.any() else None, deadline, wants_least_norm=not any_alphas
    )
    solution = _solution(present, found)
    answer = solution if present is problem else solution.with_absent(problem)
    return Outcome(
        problem, answer, found.iterations, perf_counter() - started, found.is_from_start, found.stop
    )


def resumed(problem: Problem, hint: Floats) -> Outcome | None:
    """The quickest way from an earlier α to any optimal one, if only a point or two have moved."""
    started = perf_counter()
    with np.errstate(all="ignore"):
        found = None if find_concavity(problem) else resume(problem, problem.dual, hint)
    if found is None:
        return None
    return Outcome(problem, _solution(problem, found), found.iterations, perf_counter() - started, warm=True)


def _solution(problem: Problem, found: Found) -> Solution:
    best, evaluation = found.candidate, found.candidate.evaluation
    has_margin = evaluation.squared_norm > 0 and (evaluation.norm_is_resolved or not evaluation.is_flat)
    return Solution(
        problem,
        found.classifier,
        alphas=np.abs(best.beta),
        decision=(evaluation.scores + best.b).astype(float, copy=False),
        w=None if evaluation.w is None or problem.space.is_kernel else evaluation.w.astype(float),
        margin=1 / sqrt(evaluation.squared_norm) if has_margin else None,
        certificate=best.certificate,
        timed_out=found.stop is Stop.TIME,
        has_unique_alphas=found.is_unique,
    )
