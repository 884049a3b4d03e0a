"""Training and test error, with everything fitted on the training part alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.spelling import as_position
from svm_playground.models.convexity import Concavity
from svm_playground.models.model import Model, Prepared
from svm_playground.models.multiclass import Multiclass, solve_multiclass
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.solver.problem import Problem
from svm_playground.solver.scaling import Scaling

_SHUFFLE_STREAM = 7919


@dataclass(frozen=True)
class Sample:
    points: Floats
    signs: Floats
    """With more than two classes, their codes"""
    weights: Floats | None = None

    def __getitem__(self, rows: Indices | Mask) -> "Sample":
        return Sample(
            self.points[rows], self.signs[rows], None if self.weights is None else self.weights[rows]
        )

    @property
    def is_present(self) -> Mask:
        """Errors count each of these once, whatever it weighs."""
        return np.ones(len(self.signs), bool) if self.weights is None else self.weights > 0

    def prepared(self, model: Model) -> Prepared:
        return model.prepare(self.points, self.signs, self.weights)

    def held_out(self, share: float, seed: int) -> Mask:
        return self._among_all(held_out(self.signs[self.is_present], share, seed))

    def folds(self, count: int, seed: int) -> list[Mask]:
        return [self._among_all(fold) for fold in folds_of(self.signs[self.is_present], count, seed)]

    def _among_all(self, of_present: Mask) -> Mask:
        mask = self.is_present
        mask[mask] = of_present
        return mask


@dataclass(frozen=True)
class Trial:
    """One fit, and what it predicts."""

    training: Indices
    """Confusion matrix: rows are the true class and columns the predicted one, negative first"""
    test: Indices
    predicted: Floats
    """The sign for each test point"""
    solution: Solution | Multiclass

    @property
    def is_proved(self) -> bool:
        return self.solution.status == "optimal"


class NoAnswerError(Exception):
    """A solve that left nothing to measure."""

    status: ClassVar[str]
    message: ClassVar[str]


class NotSeparableError(NoAnswerError):
    status = Witness.status
    message = "The training points have no hard margin; use a soft one."


class NotConvexError(NoAnswerError):
    status = Concavity.status
    message = "The formula is no kernel on some of the training points; change it, or its gamma."


class OutOfTimeError(NoAnswerError):
    status = "out_of_time"
    message = "Time ran out; try fewer points or fewer fits."


def _no_answer(status: str) -> NoAnswerError:
    return NotConvexError() if status == NotConvexError.status else NotSeparableError()


def solved(problem: Problem, hint: Floats | None, deadline: Deadline, predictions: int = 0) -> Solution:
    if deadline.passed:
        raise OutOfTimeError
    answer = solve(problem, hint, deadline, predictions=predictions).answer
    if not isinstance(answer, Solution):
        raise _no_answer(answer.status)
    if answer.timed_out:
        raise OutOfTimeError
    return answer


def run_trial(model: Model, training: Sample, test: Sample, deadline: Deadline, hint: Any = None) -> Trial:
    """`hint` is the `alphas` of an earlier trial's solution."""
    prepared, classes = training.prepared(model), np.unique(training.signs)
    answer: Solution | Multiclass
    if len(classes) == 2:
        answer = solved(prepared.problem, hint, deadline, len(test.signs))
        fitted, predicted = (
            np.where(answer.decision > 0, 1.0, -1.0),
            predict(answer, prepared.scaling, test.points),
        )
    else:
        answer = _solved_ensemble(prepared, model, hint, deadline)
        if prepared.problem.space.may_be_undefined:
            _refuse_undefined(answer.decisions(test.points).sum(axis=0), test.points)
        fitted, predicted = answer.fitted, answer.predict(test.points)
    of_training = _confusion(classes, training.signs[training.is_present], fitted[training.is_present])
    return Trial(of_training, _confusion(classes, test.signs, predicted), predicted, answer)


def _solved_ensemble(
    prepared: Prepared, model: Model, hints: list[Floats] | None, deadline: Deadline
) -> Multiclass:
    if deadline.passed:
        raise OutOfTimeError
    ensemble = solve_multiclass(prepared, model.strategy, hints, deadline.share(0.7))
    if not ensemble.solutions:
        raise _no_answer(ensemble.status)
    if any(solution.timed_out for solution in ensemble.solutions):
        raise OutOfTimeError
    return ensemble


def predict(solution: Solution, scaling: Scaling, points: Floats) -> Floats:
    with np.errstate(all="ignore"):
        decision = solution.classifier.decision(scaling.apply(points))
    if solution.problem.space.may_be_undefined:
        _refuse_undefined(decision, points)
    return np.where(decision > 0, 1.0, -1.0)


def _refuse_undefined(decision: Floats, points: Floats) -> None:
    if not (is_finite := np.isfinite(decision)).all():
        place = as_position(points[is_finite.argmin()])
        reason = f"include {place}, where the formula has no finite value. Change it."
        raise InputError("test_points", reason, "undefined")


def error_rate(confusions: Sequence[Indices]) -> float:
    total = np.sum(confusions, axis=0)
    return float((total.sum() - total.trace()) / total.sum())


def hit_rates(confusion: Indices, axis: int) -> list[float | None]:
    """For each class: along axis 0 its precision, and along axis 1 its recall. None where it is 0 / 0."""
    pairs = zip(confusion.diagonal().tolist(), confusion.sum(axis=axis).tolist(), strict=True)
    return [hits / count if count else None for hits, count in pairs]


def held_out(signs: Floats, share: float, seed: int) -> Mask:
    """A stratified test part, which leaves each class a point on both sides."""
    is_test = np.zeros(len(signs), bool)
    for members in _shuffled_classes(signs, seed):
        is_test[members[: min(max(round(share * len(members)), 1), len(members) - 1)]] = True
    return is_test


def folds_of(signs: Floats, count: int, seed: int) -> list[Mask]:
    """Stratified test parts that hold each point once."""
    if count > len(signs):
        reason = f"is more than the {len(signs)} points. Use fewer folds or more points."
        raise InputError("folds", reason, "conflict")
    fold = np.empty(len(signs), int)
    fold[np.concatenate(_shuffled_classes(signs, seed))] = np.arange(len(signs)) % count
    return [fold == index for index in range(count)]


def nested_order(signs: Floats, seed: int) -> Indices:
    """A shuffle in which every beginning has the classes in about their overall proportion."""
    classes = _shuffled_classes(signs, seed, least=1)
    places = np.concatenate([np.arange(len(members)) / len(members) for members in classes])
    return np.concatenate(classes)[np.argsort(places, kind="stable")]


def _shuffled_classes(signs: Floats, seed: int, least: int = 2) -> list[Indices]:
    # A stream of its own: data made with the same seed would otherwise be split along one of its coordinates.
    order = np.argsort(np.random.default_rng([seed, _SHUFFLE_STREAM]).random(len(signs)))
    classes = [order[signs[order] == sign] for sign in np.union1d(signs, [-1, 1])]
    if min(map(len, classes)) < least:
        raise InputError(
            "labels", "need two points of each class, to train on one and test on another. Add a point."
        )
    return classes


def _confusion(classes: Floats, truth: Floats, predicted: Floats) -> Indices:
    cells = len(classes) * classes.searchsorted(truth) + classes.searchsorted(predicted)
    return np.bincount(cells, minlength=len(classes) ** 2).reshape(len(classes), -1)
