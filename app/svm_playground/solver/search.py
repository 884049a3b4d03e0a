"""The careful solver: it tries starts in order of cost, until the certificate holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from math import inf, isfinite

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.solver.batch.squared_hinge import primal_newton
from svm_playground.solver.budget import Budget
from svm_playground.solver.classifier import Classifier, classifier_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Engine, Iterate
from svm_playground.solver.feature_engine import FeatureEngine
from svm_playground.solver.kernel_engine import KernelEngine
from svm_playground.solver.least_norm import least_norm
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.mass import Settled, has_mass_left, settled
from svm_playground.solver.polish import Candidate, Polisher
from svm_playground.solver.working_sets import WORKING_SET

_SEARCH_SHARE = 0.85
"""Of the time allowed; the rest is for checking and stating the answer."""
_EASED_COSTS = (1e10, 1e14, 1e18)
"""For C times the features' squared radius."""
_MOST_PRIMAL_FEATURES = 1000
_LEAST_PASSES = 5
"""Over the kernel's rows, for a search to improve on a start."""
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
        if dual.is_relative:
            dual = dual.sized(_largest_entry(mapped, dual))
        return _Search(mapped, dual, deadline).run(start, wants_least_norm)


def _largest_entry(mapped: MappedPoints, dual: Dual) -> float:
    if mapped.kernel:
        return mapped.kernel.largest_entry(mapped.points)
    features = mapped.shifted(dual.is_shift_invariant).astype(float)
    return float(np.vecdot(features, features).max())


def _engine(mapped: MappedPoints, dual: Dual) -> Engine:
    # A ridge gives the matrix full rank, which only the kernel's linear algebra can factor.
    is_low_rank = not mapped.kernel and dual.ridge is None
    return FeatureEngine(mapped, dual) if is_low_rank else KernelEngine(mapped, dual)


class _Search:
    def __init__(self, mapped: MappedPoints, dual: Dual, deadline: Deadline) -> None:
        self._mapped, self._dual, self._engine = mapped, dual, _engine(mapped, dual)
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
            return next(self._polished(Iterate(self._feasible_start(), converged=False)))
        lowest = min(values := [self._primal_value(each) for each in tried])
        enough = lowest + _SAME_VALUE * abs(lowest)
        best = (each for each, value in zip(tried, values, strict=True) if value <= enough)
        return min(best, key=lambda each: each.certificate.gap + min(each.certificate.kkt, 1.0))

    def _primal_value(self, candidate: Candidate) -> float:
        """How good its f is, whatever its β. A hard margin's w is stretched until it is feasible."""
        certificate, dual = candidate.certificate, self._dual
        if dual.mass is not None:
            return 0.0  # Each answer has a C or an ε of its own, so their values do not compare.
        if dual.ridge is not None or dual.is_bounded:
            return float(certificate.primal)
        return float(
            certificate.primal / (1 - certificate.largest_slack) ** 2
            if certificate.largest_slack < 1
            else inf
        )

    def _with_least_norm(self, found: Candidate) -> tuple[Candidate, bool | None]:
        """And whether β is unique; None if the least could not be proved, so that `found` stays."""
        polisher = self._polisher_for(found.settled)
        if (beta := least_norm(self._mapped, polisher.dual, found)) is None:
            return found, True
        candidates = chain(
            polisher.candidates(Iterate(beta, converged=False, w=found.stated_w)),
            self._finish(beta / (found.settled.stretch if found.settled else 1), self._budget(1.0, 50)),
        )
        least = next((each for each in candidates if each.certificate.holds), None)
        return (least, False) if least else (found, None)

    def _candidates(self, start: Floats | None) -> Iterator[Candidate]:
        count = len(self._dual.targets)
        if start is not None and self._has_time_only_to_check(start):
            self._is_out_of_time = True
            yield from self._polished(Iterate(self._dual.balanced(start), converged=False))
            return
        yield from self._in_the_primal(start)
        yield from self._without_tube(start)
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

    def _has_time_only_to_check(self, start: Floats) -> bool:
        """A search from nothing would then end far behind it."""
        kernel, points = self._mapped.kernel, self._mapped.points
        if not (kernel and self._mapped.is_wide and len(points) > WORKING_SET):
            return False
        seconds = np.count_nonzero(start) * kernel.seconds_per_centre(points)
        return bool(_LEAST_PASSES * seconds > self._deadline.remaining)

    def _in_the_primal(self, start: Floats | None) -> Iterator[Candidate]:
        """With a ridge and explicit features, that gives w itself, and not a sum that cancels."""
        mapped, dual = self._mapped, self._dual
        if dual.ridge is None or mapped.kernel or mapped.lifted.shape[1] > _MOST_PRIMAL_FEATURES:
            return
        features = mapped.shifted(dual.is_shift_invariant).astype(float).T
        starts = np.zeros((1, len(dual.targets))) if start is None else start[None]
        (beta,), (w,), _ = primal_newton(features[None], dual[None], starts, self._deadline)
        polisher = replace(self._polisher, engine=FeatureEngine(mapped, dual))
        yield from polisher.candidates(Iterate(beta, converged=True, w=w))

    def _without_tube(self, start: Floats | None) -> Iterator[Candidate]:
        """Regression with ε = 0 is the answer to its ν form if it leaves some of the mass unused."""
        dual = self._dual
        if dual.mass is None or not dual.is_paired:
            return
        if start is None or has_mass_left(dual, start, is_rough=True):
            plain = _Search(self._mapped, replace(dual, mass=None), self._deadline.share(0.5))
            plain._budgets = self._budgets
            found = plain._best(None if start is None else dual.netted(start))
            if has_mass_left(dual, found.beta):
                self._is_from_start = plain._is_from_start
                yield from self._polished(Iterate(found.beta, converged=False, w=found.stated_w))

    def _with_smaller_bounds(self, limit: int) -> Iterator[Candidate]:
        """Where huge features drown the optimum in rounding, a far smaller C still gives nearly its f."""
        dual = self._dual
        if not (isinstance(self._engine, FeatureEngine) and dual.is_bounded) or dual.totals.any():
            return
        cost = float(dual.bounds.max()) * _largest_entry(self._mapped, dual) / dual.scale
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
                yield from self._polished(iterate)

    def _polished(self, iterate: Iterate) -> Iterator[Candidate]:
        dual, w = self._dual, iterate.w
        if dual.mass is None:
            return self._polisher.candidates(iterate)
        beta = dual.snapped(np.clip(iterate.beta, dual.lower, dual.upper))
        found = settled(dual, beta, self._engine.evaluate(beta, w, self._polisher.deadline).scores)
        w = None if w is None else w * found.stretch
        return self._polisher_for(found).candidates(replace(iterate, beta=found.beta, w=w))

    def _polisher_for(self, found: Settled | None) -> Polisher:
        if found is None:
            return self._polisher
        return Polisher(found.dual, _engine(self._mapped, found.dual), self._polisher.deadline, found)

    def _budget(self, share: float, limit: int) -> Budget:
        self._budgets.append(Budget(self._deadline.share(share), limit))
        return self._budgets[-1]
