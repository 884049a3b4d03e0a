"""`fit`, and the `Fitted` that it gives for any task and any number of classes. Two are one machine."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.models.model import OneMachine, Prepared
from svm_playground.models.outliers import Outliers
from svm_playground.models.recent_fits import IN_USE, identity_of
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Hints, Outcome, Solved, solve_all
from svm_playground.models.voting import Voting
from svm_playground.solver.batch.answers import Answers

_WORST_FIRST = ("not_a_kernel", "not_separable", "no_margin", "inexact", "optimal")
_SHARE_A_PREDICTION = 0.2 / 10_000
_VOTING_SHARE = 0.3
"""Of the time, for asking every machine about every point."""


@dataclass(frozen=True)
class Fitted:
    """Points and classes are in the caller's order. A class index counts the labels in rising order."""

    prepared: Prepared
    solved: Solved

    @cached_property
    def machines(self) -> list[Outcome]:
        """In the order of `prepared.pairs`."""
        return [self.solved.outcome(number) for number in range(len(self.solved.machines))]

    def indices_of(self, number: int) -> Indices:
        """Of a machine's points, among all."""
        machines = self.solved.machines
        return machines.indices[number, : machines.sizes[number]]

    @cached_property
    def worst(self) -> int:
        """The number of the first machine with the worst status."""
        ranks = {
            number: _WORST_FIRST.index(each.answer.status) for number, each in self.solved.others.items()
        }
        return min(sorted(ranks), key=ranks.__getitem__, default=0)

    @property
    def status(self) -> str:
        others = self.solved.others
        return others[self.worst].answer.status if others else "optimal"

    @property
    def can_predict(self) -> bool:
        """False if some machine has no margin, or is not convex."""
        return self.status in ("optimal", "inexact")

    @property
    def without_answer(self) -> list[int]:
        """The numbers of the machines that have only a verdict. In `alphas` and `summary` their f is 0."""
        return [number for number in self.solved.others if number not in self._other_solutions]

    @property
    def timed_out(self) -> bool:
        return any(solution.timed_out for solution in self._other_solutions.values())

    @property
    def solutions(self) -> list[Solution]:
        """Empty unless it `can_predict`."""
        answers = [machine.answer for machine in self.machines] if self.can_predict else []
        return [answer for answer in answers if isinstance(answer, Solution)]

    @cached_property
    def alphas(self) -> Floats:
        """A row for each machine, padded like `Machines.indices`."""
        alphas = np.abs(self.solved.quick.beta)[:, : self.solved.machines.indices.shape[1]]
        for number, solution in self._other_solutions.items():
            alphas[number, : len(solution.alphas)] = solution.alphas
        alphas[self.without_answer] = 0
        return alphas

    @cached_property
    def summary(self) -> Answers:
        """Every machine's b, w, ‖w‖², steps and certificate as arrays, whichever solver found them."""
        summary = self.solved.quick[np.arange(len(self.solved.machines))]
        for number, solution in self._other_solutions.items():
            summary.b[number], summary.squared_norm[number] = solution.classifier.b, solution.norm**2
            summary.steps[number] = self.solved.others[number].iterations
            summary.certificates[number] = astuple(solution.certificate)
            if solution.classifier.w is not None:
                summary.w[number] = solution.classifier.w
        for array in (summary.b, summary.w, summary.squared_norm, summary.certificates):
            array[self.without_answer] = 0
        return summary

    @property
    def hints(self) -> Hints:
        """For a later fit to the same number of points."""
        return list(self.alphas)

    @cached_property
    def support_vectors(self) -> Indices:
        """Of any machine."""
        return np.bincount(self.solved.machines.indices[self.alphas > 0]).nonzero()[0]

    def decisions(self, points: Floats) -> Floats:
        """f as (machines, points), at points in the caller's units. It is not finite where f has no value."""
        mapped, quick, others = self.prepared.mapped, self.solved.quick, set(self.solved.others)
        decisions: Floats
        with np.errstate(all="ignore"):
            scaled = self.prepared.scaling.apply(points) if mapped.unscaled else points
            if len(others) == len(quick.b):
                decisions = np.empty((len(others), len(points)))
            elif kernel := mapped.kernel:
                decisions = kernel.combine(
                    mapped.points[self.support_vectors], self._dual_coefficients, scaled
                )
                # With b = 0 the far tail of a kernel decides, which only a machine's own classifier follows.
                others.update(np.flatnonzero(quick.b == 0).tolist())
            else:
                decisions = quick.w @ mapped.features.float_lift(scaled)
                if not np.isfinite(decisions).all():  # Long double overflows later.
                    others.update(range(len(decisions)))
            decisions += quick.b[:, None]
            for number in others:
                solution = self.solved.outcome(number).answer
                assert isinstance(solution, Solution)
                decisions[number] = solution.classifier.decision(scaled)
        return decisions

    def predict(self, points: Floats) -> Any:
        """Class indices."""
        return self.voting.winners(self.decisions(points))

    @cached_property
    def voting(self) -> Voting:
        prepared = self.prepared
        firsts = (prepared.class_indices == np.arange(prepared.class_count)[:, None]).argmax(axis=1)
        return Voting(prepared.strategy, firsts.argsort(), prepared.model.bias)

    @cached_property
    def training_decisions(self) -> Floats:
        """`decisions` at its own points."""
        count, quick = len(self.prepared.labels), self.solved.quick
        if min(self.solved.machines.sizes) < count:
            return self.decisions(self.prepared.mapped.given_points)
        decisions = quick.scores[:, :count] + quick.b[:, None]
        for number, solution in self._other_solutions.items():
            decisions[number] = solution.decision
        return decisions

    @cached_property
    def training_predictions(self) -> Any:
        return self.voting.winners(self.training_decisions)

    @property
    def support_status(self) -> dict[str, Indices]:
        """A point counts as bounded if it is so in any machine. Of witnesses, the first is marked."""
        if not self.can_predict:
            witness = self.solved.others[self.worst].answer.support_status["witness"]
            return {"witness": self.indices_of(self.worst)[witness]}
        machines, prepared, alphas = self.solved.machines, self.prepared, self.alphas
        if len(machines) == 1:
            return self.solutions[0].support_status
        marks = np.zeros(len(prepared.labels), int)
        marks[self.support_vectors] = 1
        marks[machines.indices[(alphas > 0) & (alphas == self._bounds)]] = 2
        marks[(self.training_predictions != prepared.class_indices) & prepared.is_present] = 3
        return {
            name: np.flatnonzero(marks == mark) for mark, name in enumerate(("free", "bounded", "wrong"), 1)
        }

    @property
    def _bounds(self) -> Floats:
        """Of `alphas`."""
        solved = self.solved
        if solved.settings is None:
            return solved.machines.dual.bounds
        costs = solved.settings.copy()
        for number, solution in self._other_solutions.items():
            costs[number] = solution.problem.cost
        return costs[:, None] * solved.machines.weights

    @cached_property
    def _other_solutions(self) -> dict[int, Solution]:
        others = self.solved.others.items()
        return {number: each.answer for number, each in others if isinstance(each.answer, Solution)}

    @cached_property
    def _dual_coefficients(self) -> Floats:
        """(machines, `support_vectors`): αy, so that one product gives every machine's f."""
        machines, is_support = self.solved.machines, self.alphas > 0
        coefficients = np.zeros((len(machines), len(self.support_vectors)))
        columns = self.support_vectors.searchsorted(machines.indices[is_support])
        coefficients[is_support.nonzero()[0], columns] = (self.alphas * machines.signs)[is_support]
        return coefficients


@dataclass(frozen=True)
class FittedAlone(Fitted):
    """Regression or outliers, whose one machine is seen through its `reading`."""

    prepared: OneMachine

    @cached_property
    def reading(self) -> Regression | Outliers | None:
        """None unless it `can_predict`."""
        answer = self.machines[0].answer
        return self.prepared.read(answer) if isinstance(answer, Solution) else None

    @property
    def status(self) -> str:
        return (self.reading or self.machines[0].answer).status

    @property
    def hints(self) -> Hints:
        return [self.reading.coefficients] if self.reading else None

    @cached_property
    def support_vectors(self) -> Indices:
        return self._read.support_vectors

    def decisions(self, points: Floats) -> Floats:
        """In the caller's units, as (1, points). For outliers, f is exactly 0 on the boundary."""
        with np.errstate(all="ignore"):
            return self._read.values_at(self.prepared.scaling.apply(points))[None]

    def predict(self, points: Floats) -> Any:
        """Values, or +1 for an inlier and −1 for an outlier."""
        return self._read.predicted(self.decisions(points)[0])

    @cached_property
    def training_decisions(self) -> Floats:
        return self._read.values[None]

    @cached_property
    def training_predictions(self) -> Any:
        return self._read.predicted(self._read.values)

    @property
    def support_status(self) -> dict[str, Indices]:
        if self.reading:
            return self.reading.support_status
        return {"witness": np.unique(super().support_status["witness"])}

    @property
    def _read(self) -> Regression | Outliers:
        assert self.reading
        return self.reading


def fit(
    prepared: Prepared,
    deadline: Deadline,
    hints: Hints = None,
    *,
    any_alphas: bool = False,
    predictions: int = 0,
) -> Fitted:
    """Time is left over for classifying `predictions` more points."""
    recent = None if any_alphas else IN_USE.get()
    if recent and (solved := recent.find(identity := identity_of(prepared))):
        return _fitted(prepared, solved)
    fitted = fit_all([prepared], deadline, [hints], any_alphas=any_alphas, predictions=predictions)[0]
    if recent:
        recent.keep(identity, fitted.solved)
    return fitted


def fit_all(
    samples: Sequence[Prepared],
    deadline: Deadline,
    hints: Sequence[Hints] | None = None,
    *,
    any_alphas: bool = False,
    predictions: int = 0,
) -> list[Fitted]:
    """One model on several samples, which is quicker than each on its own."""
    spare = min(_SHARE_A_PREDICTION * predictions, 0.5) if samples[0].mapped.kernel else 0.0
    if samples[0].class_count > 2:
        spare = max(spare, _VOTING_SHARE)
    if spare and not deadline.is_first_try:
        deadline = deadline.share(1 - spare)
    machines = [prepared.machines() for prepared in samples]
    solved = solve_all(machines, hints or [None] * len(samples), deadline, any_alphas=any_alphas)
    return list(map(_fitted, samples, solved))


def _fitted(prepared: Prepared, solved: Solved) -> Fitted:
    return FittedAlone(prepared, solved) if isinstance(prepared, OneMachine) else Fitted(prepared, solved)
