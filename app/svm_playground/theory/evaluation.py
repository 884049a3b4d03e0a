"""Training and test error, with everything fitted on the training part alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.spelling import as_position
from svm_playground.models.class_codes import class_indices
from svm_playground.models.convexity import Concavity
from svm_playground.models.fitted import Fitted, fit_all
from svm_playground.models.model import Model, Prepared
from svm_playground.models.problem import Problem
from svm_playground.models.reduced_hulls import NoMargin
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.solver.classifier import Classifier, KernelClassifier
from svm_playground.solver.scaling import Scaling
from svm_playground.theory.scores import Classified, Predictions, Regressed

_SHUFFLE_STREAM = 7919
_TAIL = 1e-6
"""Of the range of f"""
_BATCH_POINTS = 200_000
"""Machines × points at a time. It bounds the memory, and the work that is left when time runs out."""


@dataclass(frozen=True)
class Sample:
    points: Floats
    labels: Floats
    """The first few of `CODES`, so two classes are −1 and +1. Or else the targets."""
    weights: Floats | None = None
    has_targets: bool = False

    def __getitem__(self, rows: Indices | Mask) -> "Sample":
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, points=self.points[rows], labels=self.labels[rows], weights=weights)

    @property
    def is_present(self) -> Mask:
        """Errors count each of these once, whatever it weighs."""
        return np.ones(len(self.labels), bool) if self.weights is None else self.weights > 0

    def prepared(self, model: Model) -> Prepared:
        return model.prepare(self.points, self.labels, self.weights)

    def held_out(self, share: float, seed: int) -> Mask:
        return self._among_all(held_out(self._strata(), share, seed))

    def folds(self, count: int, seed: int) -> list[Mask]:
        return [self._among_all(fold) for fold in folds_of(self._strata(), count, seed)]

    def given_folds(self, fold_of: Indices) -> list[Mask]:
        """Those that hold a point which is present, by rising number."""
        return [(fold_of == number) & self.is_present for number in np.unique(fold_of[self.is_present])]

    def _strata(self) -> Floats:
        """Of the points that are present: their classes, which every part holds in proportion."""
        labels = self.labels[self.is_present]
        if self.has_targets and len(labels) < 2:
            raise InputError("points", "need to be two, to train on one and test on another. Add a point.")
        return np.zeros(len(labels)) if self.has_targets else labels

    def _among_all(self, of_present: Mask) -> Mask:
        mask = self.is_present
        mask[mask] = of_present
        return mask


@dataclass(frozen=True)
class Trial:
    """One fit, and what it predicts."""

    fitted: Fitted
    test: Sample

    @property
    def is_proved(self) -> bool:
        return self.fitted.status == "optimal"

    @cached_property
    def test_decisions(self) -> Floats:
        _refuse_undefined(
            (decisions := self.fitted.decisions(self.test.points)).sum(axis=0), self.test.points
        )
        return decisions

    @cached_property
    def on_test(self) -> Predictions:
        return self._predictions(self.test.labels, self.test_decisions)

    @cached_property
    def on_training(self) -> Predictions:
        prepared, present = self.fitted.prepared, self.fitted.prepared.is_present
        return self._predictions(prepared.labels[present], self.fitted.training_decisions[:, present])

    def score_errors(self, *, of_test: bool) -> Floats:
        """Of two classes: how far the solver's error may have moved each point's f against the others'."""
        prepared, (solution,) = self.fitted.prepared, self.fitted.solutions
        classifier, points = solution.classifier, self.test.points
        count = len(points) if of_test else np.count_nonzero(prepared.is_present)
        sizes = np.full(count, min(np.ptp(solution.decision), 1.0) if solution.margin else 1.0)
        if (
            of_test
            and solution.margin
            and isinstance(classifier, KernelClassifier)
            and classifier.space.sharpness
        ):
            # Far from a narrow kernel's bumps, f differs from b by very little, and yet ranks the points.
            is_far = np.abs(self.test_decisions[0] - classifier.b) < _TAIL * sizes
            terms = replace(classifier, beta=np.abs(classifier.beta), b=0.0)
            sizes[is_far] = np.minimum(terms.decision(prepared.scaling.apply(points[is_far])), sizes[is_far])
        errors: Floats = solution.own_error * sizes + 2 * EPSILON * abs(classifier.b)
        return errors

    @property
    def _is_regression(self) -> bool:
        return self.fitted.prepared.model.task == "regress"

    def _predictions(self, truth: Floats, decisions: Floats) -> Predictions:
        if self._is_regression:
            return Regressed(truth, decisions[0])
        winners = self.fitted.voting.winners(decisions)
        return Classified(class_indices(truth), winners, decisions, self.fitted.prepared.class_count)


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


class NoMarginError(NoAnswerError):
    status = NoMargin.status
    message = "At this ν, the reduced hulls of some training points overlap and leave no margin; raise ν."


class NuTooLargeError(NoAnswerError):
    status = "nu_too_large"
    message = "This ν is over twice the share of the smaller class among some training points; lower ν."


class OutOfTimeError(NoAnswerError):
    status = "out_of_time"
    message = "Time ran out; try fewer points or fewer fits."


def _no_answer(status: str) -> NoAnswerError:
    return next(kind for kind in NoAnswerError.__subclasses__() if kind.status == status)()


@contextmanager
def on_a_part() -> Iterator[None]:
    """A ν that suits a whole sample may be too large for a part of it, which is no fault of the caller's."""
    try:
        yield
    except InputError as error:
        if error.code == NuTooLargeError.status:
            raise NuTooLargeError from None
        raise


def solved(problem: Problem, hint: Floats | None, deadline: Deadline) -> Solution:
    if deadline.passed:
        raise OutOfTimeError
    answer = solve(problem, hint, deadline).answer
    if not isinstance(answer, Solution):
        raise _no_answer(answer.status)
    if answer.timed_out:
        raise OutOfTimeError
    return answer


def run_trials(
    model: Model, parts: Sequence[tuple[Sample, Sample]], deadline: Deadline, earlier: Sequence[Trial] = ()
) -> list[Trial]:
    """One for each training and test part. Each starts from its `earlier` trial, if there are any."""
    classes, trials = 2 if model.task == "regress" else len(np.unique(parts[0][0].labels)), list[Trial]()
    size = max(_BATCH_POINTS // (classes * (classes - 1) // 2 * len(parts[0][0].labels)), 1)
    for start in range(0, len(parts), size):
        if deadline.passed:
            raise OutOfTimeError
        batch = parts[start : start + size]
        samples, tests = [training.prepared(model) for training, _ in batch], [test for _, test in batch]
        hints = [trial.fitted.hints for trial in earlier[start : start + size]]
        tested = sum(len(test.labels) for test in tests)
        with on_a_part():
            fits = fit_all(samples, deadline, hints, any_alphas=True, predictions=tested)
        for fitted, test in zip(fits, tests, strict=True):
            if not fitted.can_predict:
                raise _no_answer(fitted.status)
            if fitted.timed_out:
                raise OutOfTimeError
            trials.append(Trial(fitted, test))
    return trials


def predict(classifier: Classifier, scaling: Scaling, points: Floats) -> Floats:
    with np.errstate(all="ignore"):
        decision = classifier.decision(scaling.apply(points))
    if classifier.space.may_be_undefined:
        _refuse_undefined(decision, points)
    return np.where(decision > 0, 1.0, -1.0)


def _refuse_undefined(decision: Floats, points: Floats) -> None:
    if not (is_finite := np.isfinite(decision)).all():
        position = as_position(points[is_finite.argmin()])
        reason = f"include {position}, where f has no finite value. Change the formula, or the points."
        raise InputError("test_points", reason, "undefined")


def held_out(labels: Floats, share: float, seed: int) -> Mask:
    """A stratified test part, which leaves each class a point on both sides."""
    is_test = np.zeros(len(labels), bool)
    for members in _shuffled_classes(labels, seed):
        is_test[members[: min(max(round(share * len(members)), 1), len(members) - 1)]] = True
    return is_test


def folds_of(labels: Floats, count: int, seed: int) -> list[Mask]:
    """Stratified test parts that hold each point once."""
    if count > len(labels):
        reason = f"is more than the {len(labels)} points. Use fewer folds or more points."
        raise InputError("folds", reason, "conflict")
    fold = np.empty(len(labels), int)
    fold[np.concatenate(_shuffled_classes(labels, seed))] = np.arange(len(labels)) % count
    return [fold == index for index in range(count)]


def nested_order(labels: Floats, seed: int) -> Indices:
    """A shuffle in which every beginning has the classes in about their overall proportion."""
    classes = _shuffled_classes(labels, seed, least=1)
    positions = np.concatenate([np.arange(len(members)) / len(members) for members in classes])
    return np.concatenate(classes)[np.argsort(positions, kind="stable")]


def _shuffled_classes(labels: Floats, seed: int, least: int = 2) -> list[Indices]:
    # With the generators' own stream, data from the same seed would be split along one of its coordinates.
    order = np.argsort(np.random.default_rng([seed, _SHUFFLE_STREAM]).random(len(labels)))
    classes = [order[labels[order] == label] for label in np.unique(labels)]
    if min(map(len, classes)) < least:
        raise InputError(
            "labels", "need two points of each class, to train on one and test on another. Add a point."
        )
    return classes
