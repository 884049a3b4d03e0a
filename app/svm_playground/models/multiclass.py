"""Several classes: a two-class machine for each pair, or for each class against the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.models.model import Prepared, Strategy
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Outcome, solve
from svm_playground.solver.problem import Problem

_WORST_FIRST = ("not_a_kernel", "not_separable", "inexact", "optimal")
_DECIMALS = 9
"""Of f. Rounding beyond them, which depends on which class is called positive, must not decide a vote."""
_SHARES_OF_TIME = 4
"""A machine may take this many even shares of the time that is left."""


@dataclass(frozen=True)
class Machine:
    negative: int | None
    """The class's place in rising order; None for all the others"""
    positive: int
    indices: Indices
    """Of its points, among all"""
    prepared: Prepared
    outcome: Outcome


@dataclass(frozen=True)
class Tally:
    """How the classes fare at some places. Each array has the places' shape."""

    winners: Indices
    lead: Floats
    """How far f must change to change the winner, or less. It falls to 0 at the edge of a region."""
    doubts: dict[str, Floats]
    """For each kind of doubt, a field that is positive where it applies"""


@dataclass(frozen=True)
class Multiclass:
    strategy: Strategy
    machines: list[Machine]
    signs: Floats
    """Of the classes, in rising order"""
    whole: Problem
    """All the points, each with its class for its sign"""
    seniority: Indices
    """The classes' places, by their first point. It settles exact ties, as no name may."""

    @property
    def solutions(self) -> list[Solution]:
        """Empty if some machine has no hard margin, or is not convex."""
        answers = [machine.outcome.answer for machine in self.machines]
        solutions = [answer for answer in answers if isinstance(answer, Solution)]
        return solutions if len(solutions) == len(answers) else []

    @property
    def status(self) -> str:
        return self.culprit.outcome.answer.status

    @property
    def culprit(self) -> Machine:
        """The first of those that fared worst."""
        return min(self.machines, key=lambda machine: _WORST_FIRST.index(machine.outcome.answer.status))

    @property
    def alphas(self) -> list[Floats]:
        return [solution.alphas for solution in self.solutions]

    @property
    def support_vectors(self) -> Indices:
        pairs = zip(self.machines, self.alphas, strict=True)
        return np.unique(np.concatenate([machine.indices[alphas > 0] for machine, alphas in pairs]))

    def decisions(self, points: Floats) -> Floats:
        """A row for each machine, at points in the caller's units."""
        scaled = self.machines[0].prepared.scaling.apply(points)
        with np.errstate(all="ignore"):
            return np.array([solution.classifier.decision(scaled) for solution in self.solutions])

    def predict(self, points: Floats) -> Floats:
        signs: Floats = self.signs[self.tally(self.decisions(points)).winners]
        return signs

    def tally(self, decisions: Floats) -> Tally:
        decisions = np.clip(decisions, -1e290, 1e290)
        return self._vote(decisions) if self.strategy == "ovo" else self._highest(decisions)

    @cached_property
    def fitted_decisions(self) -> Floats:
        return self.decisions(self.whole.given_points)

    @cached_property
    def fitted(self) -> Floats:
        """The prediction at each of its own points."""
        signs: Floats = self.signs[self.tally(self.fitted_decisions).winners]
        return signs

    def support_status(self) -> dict[str, Indices]:
        """A point counts as bounded if it is so in any machine. Of witnesses, the first is marked."""
        if not self.solutions:
            return {"witness": self.culprit.indices[self.culprit.outcome.answer.support_status["witness"]]}
        is_wrong = (self.fitted != self.whole.signs) & (self.whole.shares > 0)
        marks = np.zeros(len(is_wrong), int)
        for machine, solution in zip(self.machines, self.solutions, strict=True):
            own = (solution.alphas > 0) * (1 + (solution.alphas == solution.problem.bounds))
            marks[machine.indices] = np.maximum(marks[machine.indices], own)
        marks[is_wrong] = 3
        return {
            name: np.flatnonzero(marks == mark) for mark, name in enumerate(("free", "bounded", "wrong"), 1)
        }

    def _highest(self, decisions: Floats) -> Tally:
        best, second = _two_highest(decisions)
        # The sign of f counts first, since far from a narrow kernel's points it is tiny.
        rounded = decisions.round(_DECIMALS) + 10.0 ** -(_DECIMALS + 1) * np.sign(decisions)
        return Tally(self._first_best(rounded), best - second, {"unclaimed": -best, "contested": second})

    def _vote(self, decisions: Floats) -> Tally:
        shape = (len(self.signs), *decisions.shape[1:])
        balance, sums, weakest = np.zeros(shape), np.zeros(shape), np.full(shape, np.inf)
        for machine, decision, solution in zip(self.machines, decisions, self.solutions, strict=True):
            # Without a bias, a tiny f is no rounding of 0, but the tail of a kernel.
            vote = np.sign(decision.round(_DECIMALS) if solution.problem.bias else decision)
            for place, side in ((machine.positive, 1), (machine.negative, -1)):
                balance[place] += side * vote
                sums[place] += side * decision
                weakest[place] = np.minimum(weakest[place], side * decision)
        is_leading = balance == balance.max(axis=0)
        scores = np.where(is_leading, sums, -np.inf)
        (best, second), sweep = _two_highest(scores), weakest.max(axis=0)
        lead = np.where(sweep > 0, sweep, np.minimum(np.abs(decisions).min(axis=0), best - second))
        closest = np.where(sweep > 0, sweep, np.abs(decisions).min(axis=0))
        tied = np.where(is_leading.sum(axis=0) > 1, closest, -closest)
        return Tally(self._first_best(scores.round(_DECIMALS)), lead, {"tied": tied})

    def _first_best(self, scores: Floats) -> Indices:
        winners: Indices = self.seniority[scores[self.seniority].argmax(axis=0)]
        return winners


def _two_highest(scores: Floats) -> tuple[Floats, Floats]:
    best, second = scores[0], np.full(scores.shape[1:], -np.inf)
    for row in scores[1:]:
        best, second = np.maximum(best, row), np.maximum(second, np.minimum(best, row))
    return best, second


def matches(count: int, strategy: Strategy) -> list[tuple[int | None, int]]:
    """The negative and the positive class of each machine."""
    return (
        list(combinations(range(count), 2)) if strategy == "ovo" else [(None, each) for each in range(count)]
    )


def one_machine(prepared: Prepared, negative: float | None, positive: float) -> Prepared:
    """Its problem among all the points, with those of other classes absent."""
    problem = prepared.problem
    is_own = True if negative is None else np.isin(problem.signs, (negative, positive))
    signs = np.where(problem.signs == positive, 1.0, -1.0)
    return replace(prepared, problem=replace(problem, signs=signs, weights=problem.shares * is_own))


def solve_multiclass(
    prepared: Prepared,
    strategy: Strategy,
    hints: Sequence[Floats | None] | None,
    deadline: Deadline,
    *,
    is_drag_update: bool = False,
    moved: Indices | None = None,
) -> Multiclass:
    """`prepared` has each point's class for its sign, and gives all the machines one space and one scaling.

    A machine with none of the points that `moved` since the hints is only checked, not solved again.
    """
    signs, firsts, places = np.unique(prepared.problem.signs, return_index=True, return_inverse=True)
    machines: list[Machine] = []
    for number, (negative, positive) in enumerate(pairs := matches(len(signs), strategy)):
        is_own = (
            np.ones(len(places), bool) if negative is None else (places == negative) | (places == positive)
        )
        problem = replace(
            prepared.problem.among(is_own), signs=np.where(places[is_own] == positive, 1.0, -1.0)
        )
        # A first try ends with the first machine that runs out of time, so it saves none for the others.
        share = min(_SHARES_OF_TIME / (len(pairs) - number + _SHARES_OF_TIME), 0.8)
        deadline.require(0)
        outcome = solve(
            problem,
            hints[number] if hints else None,
            deadline if deadline.is_first_try else deadline.share(share),
            is_drag_update=is_drag_update,
            is_unchanged=moved is not None and not is_own[moved].any(),
        )
        machines.append(
            Machine(negative, positive, np.flatnonzero(is_own), replace(prepared, problem=problem), outcome)
        )
    return Multiclass(strategy, machines, signs, prepared.problem, firsts.argsort())
