"""Training and test error, with everything fitted on the training part alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.svm.arrays import Floats, Indices, Mask
from app.svm.deadline import Deadline
from app.svm.errors import InputError
from app.svm.model import Model
from app.svm.separability import Witness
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
    is_proved: bool
    alphas: Floats


class NotSeparableError(Exception):
    """A training part has no hard margin."""


class OutOfTimeError(Exception):
    pass


def run_trial(
    model: Model, training: Sample, test: Sample, deadline: Deadline, hint: Floats | None = None
) -> Trial:
    if deadline.passed:
        raise OutOfTimeError
    posed = model.pose(training.points, training.signs)
    answer = solve(posed.problem, hint, deadline, predictions=len(test.signs)).answer
    if isinstance(answer, Witness):
        raise NotSeparableError
    if answer.timed_out:
        raise OutOfTimeError
    with np.errstate(all="ignore"):
        predicted = np.where(answer.classifier.decision(posed.scaling.apply(test.points)) > 0, 1.0, -1.0)
    fitted = np.where(answer.decision > 0, 1.0, -1.0)
    return Trial(
        _confusion(training.signs, fitted),
        _confusion(test.signs, predicted),
        predicted,
        answer.certificate.holds,
        answer.alphas,
    )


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
        raise InputError("folds", f"is more than the {len(signs)} points. Use fewer folds or more points.")
    fold = np.empty(len(signs), int)
    fold[np.concatenate(_shuffled_classes(signs, seed))] = np.arange(len(signs)) % count
    return [fold == index for index in range(count)]


def _shuffled_classes(signs: Floats, seed: int) -> list[Indices]:
    # A stream of its own: data made with the same seed would otherwise be split along one of its coordinates.
    order = np.argsort(np.random.default_rng([seed, _SHUFFLE_STREAM]).random(len(signs)))
    classes = [order[signs[order] == sign] for sign in (-1, 1)]
    if min(map(len, classes)) < 2:
        raise InputError(
            "labels", "need two points of each class, to train on one and test on another. Add a point."
        )
    return classes


def _confusion(truth: Floats, predicted: Floats) -> Indices:
    return np.bincount(2 * (truth > 0) + (predicted > 0), minlength=4).reshape(2, 2)
