"""Solve an SVM: try starts in order of cost until the certificate holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from math import sqrt
from time import perf_counter

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.models.convexity import Concavity, find_concavity
from svm_playground.models.separability import Witness, find_witness
from svm_playground.models.solution import Solution
from svm_playground.solver.budget import Budget
from svm_playground.solver.classifier import Classifier
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Engine, Iterate
from svm_playground.solver.feature_engine import FeatureEngine
from svm_playground.solver.kernel_engine import KernelEngine
from svm_playground.solver.least_norm import least_norm
from svm_playground.solver.polish import Candidate, Polisher
from svm_playground.solver.problem import Problem
from svm_playground.solver.resume import resume
from svm_playground.solver.warm_start import warm_start

_SHARE_A_PREDICTION = 0.2 / 10_000
_SEARCH_SHARE = 0.85
"""Of the time allowed; the rest is for checking and stating the answer."""
_WITNESS_SHARE = 0.6

Answer = Solution | Witness | Concavity


class Stop(StrEnum):
    """Why the search ended."""

    PROVED = "proved"
    TIME = "time"
    PRECISION = "precision"


@dataclass(frozen=True)
class Outcome:
    answer: Answer
    iterations: int
    seconds: float
    warm: bool = False
    """Whether the hint led to the answer, with no cold start"""
    stop: Stop = Stop.PROVED


def solve(
    problem: Problem,
    hint: Floats | None,
    deadline: Deadline,
    *,
    predictions: int = 0,
    is_drag_update: bool = False,
    any_alphas: bool = False,
    is_unchanged: bool = False,
) -> Outcome:
    """`hint` is the α of an earlier answer. It changes the time taken, never the answer.

    Time is left over for classifying `predictions` more points. Where many α are optimal, the answer
    has the one of least norm, unless `any_alphas` will do. That holds for a frame in mid-drag too, which
    tries a quicker way to the same proof. If the problem `is_unchanged` since the hint, that is only checked.
    """
    if (kept := problem.is_present) is not None:
        outcome = solve(
            problem.among(kept),
            None if hint is None else hint[kept],
            deadline,
            predictions=predictions,
            is_drag_update=is_drag_update,
            any_alphas=any_alphas,
            is_unchanged=is_unchanged,
        )
        return replace(outcome, answer=_with_absent(problem, outcome.answer))
    started = perf_counter()
    if predictions and problem.kernel:
        deadline = deadline.share(1 - _SHARE_A_PREDICTION * predictions)
    # Overflow and 0/0 on hopeless problems end up in a certificate that fails.
    with np.errstate(all="ignore"):
        if concavity := find_concavity(problem):
            return Outcome(concavity, 0, perf_counter() - started)
        if is_drag_update and hint is not None and (resumed := resume(problem, hint, is_unchanged)):
            solution = _solution(problem, resumed.candidate, resumed.classifier)
            return Outcome(solution, resumed.steps, perf_counter() - started, warm=True)
        if problem.is_hard and (witness := find_witness(problem, deadline.share(_WITNESS_SHARE))):
            return Outcome(witness, 0, perf_counter() - started)
        search = _Search(problem, deadline)
        best, is_unique = search.run(hint), None
        if best.certificate.holds and not (is_drag_update or any_alphas):
            best, is_unique = search.with_least_norm(best)
        solution = _solution(problem, best, search.classifier(best), search.stop is Stop.TIME, is_unique)
    return Outcome(solution, search.iterations, perf_counter() - started, search.warm, search.stop)


def _with_absent(problem: Problem, answer: Answer) -> Answer:
    if not isinstance(answer, Solution):
        return replace(answer, weights=problem.spread(answer.weights))
    with np.errstate(all="ignore"):
        return answer.with_absent(problem)


def _solution(
    problem: Problem,
    best: Candidate,
    classifier: Classifier,
    timed_out: bool = False,
    is_unique: bool | None = None,
) -> Solution:
    evaluation, w = best.evaluation, best.evaluation.w
    has_margin = evaluation.squared_norm > 0 and not evaluation.is_flat
    return Solution(
        problem=problem,
        classifier=classifier,
        alphas=np.abs(best.beta),
        decision=(evaluation.scores + best.b).astype(float, copy=False),
        w=None if w is None or problem.space.is_kernel else w.astype(float),
        margin=1 / sqrt(evaluation.squared_norm) if has_margin else None,
        certificate=best.certificate,
        timed_out=timed_out,
        has_unique_alphas=is_unique,
    )


class _Search:
    def __init__(self, problem: Problem, deadline: Deadline) -> None:
        self._problem, self._dual = problem, Dual.of(problem)
        self._engine: Engine = (
            KernelEngine(problem, problem.kernel, self._dual)
            if problem.kernel
            else FeatureEngine(problem, problem.features, self._dual)
        )
        self._deadline = deadline.share(_SEARCH_SHARE)
        self._polisher = Polisher(problem, self._dual, self._engine, deadline)
        self._budgets: list[Budget] = []
        self.stop = Stop.PRECISION
        self.warm = False

    @property
    def iterations(self) -> int:
        return sum(budget.spent for budget in self._budgets)

    def run(self, hint: Floats | None) -> Candidate:
        best: Candidate | None = None
        for candidate in self._candidates(hint):
            if candidate.certificate.shortcoming < (best.certificate.shortcoming if best else np.inf):
                best = candidate
            if candidate.certificate.holds or self._deadline.passed:
                break
        if best is None:
            best = self._polisher.measure(np.zeros(len(self._problem.signs)), None)
        if best.certificate.holds:
            self.stop = Stop.PROVED
        elif self._deadline.passed:
            self.stop = Stop.TIME
        return best

    def classifier(self, candidate: Candidate) -> Classifier:
        return self._engine.classifier(candidate.beta, candidate.b, candidate.evaluation)

    def with_least_norm(self, found: Candidate) -> tuple[Candidate, bool | None]:
        """And whether α is unique; None if the least could not be proved, so that `found` stays."""
        beta = least_norm(self._problem, self._dual, found)
        if beta is None:
            return found, True
        stated_w = None if self._problem.space.is_kernel else found.evaluation.w
        candidates = chain(
            self._polisher.candidates(Iterate(beta, converged=False, w=stated_w)),
            self._finish(beta, self._budget(1.0, 50)),
        )
        least = next((each for each in candidates if each.certificate.holds), None)
        return (least, False) if least else (found, None)

    def _candidates(self, hint: Floats | None) -> Iterator[Candidate]:
        problem, count = self._problem, len(self._problem.signs)
        if hint is not None and (start := warm_start(problem, hint)) is not None:
            # A stale hint is given up once it has cost about as much as a cold start.
            self.warm = True
            yield from self._finish(self._dual.balanced(start), self._budget(0.4, 200 + count // 10))
            self.warm = False
        limit = 1000 + 20 * count
        for start in (self._engine.cold_start(self._budget(0.6, limit)), np.zeros(count)):
            if start is None or self._deadline.passed:
                continue
            budget = self._budget(1.0, limit)
            yield from self._finish(start, budget)
            # An engine may bring its budget's deadline forward, to keep time for the certificate.
            if budget.deadline.passed:
                self.stop = Stop.TIME
                return

    def _finish(self, start: Floats, budget: Budget) -> Iterator[Candidate]:
        for iterate in self._engine.search(start, budget):
            if iterate.converged or not self.warm:
                yield from self._polisher.candidates(iterate)

    def _budget(self, share: float, limit: int) -> Budget:
        self._budgets.append(Budget(self._deadline.share(share), limit))
        return self._budgets[-1]
