"""Training and test error, with everything fitted on the training part alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from app.svm.arrays import Floats, Indices, Mask
from app.svm.deadline import Deadline
from app.svm.errors import InputError
from app.svm.model import Model
from app.svm.problem import Problem
from app.svm.scaling import Scaling
from app.svm.separability import Witness
from app.svm.solution import Solution
from app.svm.solve import solve

_SHUFFLE_STREAM = 7919


@dataclass(frozen=True)
class Sample:
    points: Floats
    signs: Floats

    def __getitem__(self, rows: Indices | Mask) -> "Sample":
        return Sample(self.points[rows], self.signs[rows])


@dataclass(frozen=True)
class Trial:
    """One fit, and what it predicts."""

    training: Indices
    """Confusion matrix: rows are the true class and columns the predicted one, negative first"""
    test: Indices
    predicted: Floats
    """The sign for each test point"""
    solution: Solution

    @property
    def is_proved(self) -> bool:
        return self.solution.certificate.holds


class NoAnswerError(Exception):
    """A solve that left nothing to measure."""

    status: ClassVar[str]
    message: ClassVar[str]


class NotSeparableError(NoAnswerError):
    status = Witness.status
    message = "The training points have no hard margin; use a soft one."


class OutOfTimeError(NoAnswerError):
    status = "out_of_time"
    message = "Time ran out; try fewer points or fewer fits."


def solved(problem: Problem, hint: Floats | None, deadline: Deadline, predictions: int = 0) -> Solution:
    if deadline.passed:
        raise OutOfTimeError
    answer = solve(problem, hint, deadline, predictions=predictions).answer
    if isinstance(answer, Witness):
        raise NotSeparableError
    if answer.timed_out:
        raise OutOfTimeError
    return answer


def run_trial(
    model: Model, training: Sample, test: Sample, deadline: Deadline, hint: Floats | None = None
) -> Trial:
    posed = model.pose(training.points, training.signs)
    answer = solved(posed.problem, hint, deadline, len(test.signs))
    predicted = predict(answer, posed.scaling, test.points)
    fitted = np.where(answer.decision > 0, 1.0, -1.0)
    return Trial(_confusion(training.signs, fitted), _confusion(test.signs, predicted), predicted, answer)


def predict(solution: Solution, scaling: Scaling, points: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return np.where(solution.classifier.decision(scaling.apply(points)) > 0, 1.0, -1.0)


def error_rate(confusions: Sequence[Indices]) -> float:
    total = np.sum(confusions, axis=0)
    return float((total[0, 1] + total[1, 0]) / total.sum())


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
    classes = [order[signs[order] == sign] for sign in (-1, 1)]
    if min(map(len, classes)) < least:
        raise InputError(
            "labels", "need two points of each class, to train on one and test on another. Add a point."
        )
    return classes


def _confusion(truth: Floats, predicted: Floats) -> Indices:
    return np.bincount(2 * (truth > 0) + (predicted > 0), minlength=4).reshape(2, 2)
