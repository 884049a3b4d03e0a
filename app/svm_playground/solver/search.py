"""The careful solver: it tries starts in order of cost, until the certificate holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from math import inf, isfinite

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.solver.budget import Budget
from svm_playground.solver.classifier import Classifier, classifier_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Engine, Iterate
from svm_playground.solver.feature_engine import FeatureEngine
from svm_playground.solver.kernel_engine import KernelEngine
from svm_playground.solver.least_norm import least_norm
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.polish import Candidate, Polisher

_SEARCH_SHARE = 0.85
"""Of the time allowed; the rest is for checking and stating the answer."""
_EASED_COSTS = (1e10, 1e14, 1e18)
"""For C times the features' squared radius."""
_SAME_VALUE = 1e-6
"""Primal values this close, relative to their size, count as equal when unproved answers are ranked."""


class Stop(StrEnum):
    """Why the search ended."""

    PROVED = "proved"
    TIME = "time"
    PRECISION = "precision"


@dataclass(frozen=True)
class Found:
    candidate: Candidate
    classifier: Classifier
    is_unique: bool | None
    """False if β is the least of many optimal ones. None if that is not known."""
    iterations: int
    is_from_start: bool
    """Whether the caller's start led to it"""
    stop: Stop


def search(
    mapped: MappedPoints,
    dual: Dual,
    start: Floats | None,
    deadline: Deadline,
    *,
    wants_least_norm: bool = True,
) -> Found:
    """`mapped` has a row for each variable. `start` is a β within the bounds: it changes only the time."""
    # Overflow and 0/0 on hopeless problems end up in a certificate that fails.
    with np.errstate(all="ignore"):
        return _Search(mapped, dual, deadline).run(start, wants_least_norm)


class _Search:
    def __init__(self, mapped: MappedPoints, dual: Dual, deadline: Deadline) -> None:
        self._mapped, self._dual = mapped, dual
        # A ridge gives the matrix full rank, which only the kernel's linear algebra can factor.
        is_low_rank = not mapped.kernel and dual.ridge is None
        self._engine: Engine = FeatureEngine(mapped, dual) if is_low_rank else KernelEngine(mapped, dual)
        self._deadline = deadline.share(_SEARCH_SHARE)
        self._polisher = Polisher(dual, self._engine, deadline)
        self._budgets: list[Budget] = []
        self._is_out_of_time = self._is_from_start = False

    def run(self, start: Floats | None, wants_least_norm: bool) -> Found:
        best, is_unique = self._best(start), None
        if best.certificate.holds:
            stop = Stop.PROVED
            if wants_least_norm:
                best, is_unique = self._with_least_norm(best)
        else:
            stop = Stop.TIME if self._is_out_of_time or self._deadline.passed else Stop.PRECISION
        w = best.evaluation.w
        if w is None and not self._mapped.kernel:
            w = best.beta @ self._mapped.lifted
        classifier = classifier_of(self._mapped, best.beta, best.b, w)
        iterations = sum(budget.spent for budget in self._budgets)
        return Found(best, classifier, is_unique, iterations, self._is_from_start, stop)

    def _best(self, start: Floats | None) -> Candidate:
        tried = []
        for candidate in self._candidates(start):
            if candidate.certificate.holds:
                return candidate
            if isfinite(candidate.certificate.worst):
                tried.append(candidate)
            if self._deadline.passed:
                break
        if not tried:
            return self._polisher.measure(self._feasible_start(), None)
        lowest = min(values := [self._primal_value(each) for each in tried])
        enough = lowest + _SAME_VALUE * abs(lowest)
        best = (each for each, value in zip(tried, values, strict=True) if value <= enough)
        return min(best, key=lambda each: each.certificate.gap + min(each.certificate.kkt, 1.0))

    def _primal_value(self, candidate: Candidate) -> float:
        """How good its f is, whatever its β. A hard margin's w is stretched until it is feasible."""
        certificate, dual = candidate.certificate, self._dual
        if dual.ridge is not None or dual.is_bounded:
            return float(certificate.primal)
        return float(
            certificate.primal / (1 - certificate.largest_slack) ** 2
            if certificate.largest_slack < 1
            else inf
        )

    def _with_least_norm(self, found: Candidate) -> tuple[Candidate, bool | None]:
        """And whether β is unique; None if the least could not be proved, so that `found` stays."""
        beta = least_norm(self._mapped, self._dual, found)
        if beta is None:
            return found, True
        candidates = chain(
            self._polisher.candidates(Iterate(beta, converged=False, w=found.stated_w)),
            self._finish(beta, self._budget(1.0, 50)),
        )
        least = next((each for each in candidates if each.certificate.holds), None)
        return (least, False) if least else (found, None)

    def _candidates(self, start: Floats | None) -> Iterator[Candidate]:
        count = len(self._dual.targets)
        if start is not None:
            # A stale start is given up once it has cost about as much as a cold one.
            self._is_from_start, steps = True, min(count, 1500) if self._mapped.kernel else count // 10
            yield from self._finish(self._dual.balanced(start), self._budget(0.4, 200 + steps))
            self._is_from_start = False
        if self._deadline.passed:
            return
        limit = 1000 + 20 * count
        for cold in (self._engine.cold_start(self._budget(0.6, limit)), self._feasible_start()):
            if cold is None or self._deadline.passed:
                continue
            budget = self._budget(1.0, limit)
            yield from self._finish(cold, budget)
            # An engine may bring its budget's deadline forward, to keep time for the certificate.
            if budget.deadline.passed:
                self._is_out_of_time = True
                return
        yield from self._with_smaller_bounds(limit)

    def _with_smaller_bounds(self, limit: int) -> Iterator[Candidate]:
        """Where huge features drown the optimum in rounding, a far smaller C still gives nearly its f."""
        dual = self._dual
        if not (isinstance(self._engine, FeatureEngine) and dual.is_bounded) or dual.total:
            return
        features = self._mapped.shifted(dual.is_shift_invariant).astype(float)
        cost = float(dual.bounds.max() * np.vecdot(features, features).max()) / dual.scale
        for eased in (each for each in _EASED_COSTS if each < cost and not self._deadline.passed):
            engine = FeatureEngine(self._mapped, replace(dual, bounds=dual.bounds * (eased / cost)))
            budget = self._budget(0.5, limit)
            start = engine.cold_start(budget)
            for iterate in engine.search(self._feasible_start() if start is None else start, budget):
                yield from self._polisher.candidates(replace(iterate, converged=False))

    def _feasible_start(self) -> Floats:
        return self._dual.balanced(np.zeros(len(self._dual.targets)))

    def _finish(self, start: Floats, budget: Budget) -> Iterator[Candidate]:
        for iterate in self._engine.search(start, budget):
            if iterate.converged or not self._is_from_start:
                yield from self._polisher.candidates(iterate)

    def _budget(self, share: float, limit: int) -> Budget:
        self._budgets.append(Budget(self._deadline.share(share), limit))
        return self._budgets[-1]
