"""Where test points come from: a source that draws more, the caller, or a held-out part of the sample."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.model import Model
from svm_playground.models.solution import Solution
from svm_playground.solver.classifier import Classifier
from svm_playground.solver.scaling import Scaling
from svm_playground.theory.evaluation import NoAnswerError, Sample, Trial, predict, run_trials

FRESH_POINTS = 2000
MAX_FRESH_NUMBERS = 1_000_000
"""Points × features that are drawn at once"""
HELD_OUT_SHARE = 0.3


@dataclass(frozen=True)
class Source:
    """A distribution within the cube [−bound, bound]^d."""

    bound: float
    training: Callable[[int], Sample]
    test: Callable[[int], Sample]
    is_random: bool = True
    """False if its training sets hold a planted point"""

    def test_for(self, sample: Sample, count: int) -> Sample:
        """Fresh points like those of the sample: this many, or fewer if they are very wide."""
        self.require_width(width := sample.points.shape[1])
        return self.test(min(count, MAX_FRESH_NUMBERS // width))

    def require_width(self, width: int) -> None:
        if (own := self.test(2).points.shape[1]) != width:
            reason = (
                f"draws {own:,} features, but the points have {width:,}. Name their own, or leave it out."
            )
            raise InputError("dataset", reason, "conflict")


class ErrorEvaluator:
    """Measures the test error of models fitted to one sample. Each fit starts from the last."""

    def __init__(self, sample: Sample, source: Source | None, seed: int, own: Sample | None = None) -> None:
        """`own` are the caller's own test points, which come before any others."""
        self._sample, self.source, self.seed, self._own = sample, source, seed, own
        if source:
            source.require_width(sample.points.shape[1])
        self._earlier: list[Trial] = []

    @property
    def method(self) -> Literal["fresh", "split", "own"] | None:
        if self._own or self.source:
            return "own" if self._own else "fresh"
        labels = self._sample.labels[self._sample.is_present]
        return "split" if min(np.count_nonzero(labels == sign) for sign in (-1, 1)) > 1 else None

    @property
    def bound(self) -> float | None:
        return self.source.bound if self.source else None

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        """The training points and the test points. Only if there is a `method`."""
        if self._own:
            return self._sample, self._own
        if self.source:
            return self._sample, self.source.test_for(self._sample, FRESH_POINTS)
        is_test = self._sample.held_out(HELD_OUT_SHARE, self.seed)
        return self._sample[~is_test], self._sample[is_test]

    def error(self, model: Model, solution: Solution, scaling: Scaling, deadline: Deadline) -> float | None:
        """`solution` is the model's on the whole sample. Without a source, a part of it is fitted afresh."""
        if self.method != "split":
            return error_on(self.parts[1], solution.classifier, scaling) if self.method else None
        try:
            (trial,) = self._earlier = run_trials(model, [self.parts], deadline, self._earlier)
        except NoAnswerError:
            return None
        return trial.on_test.error if trial.is_proved else None


def error_on(sample: Sample, classifier: Classifier, scaling: Scaling) -> float:
    return float(np.mean(predict(classifier, scaling, sample.points) != sample.labels))


def training_error(solution: Solution) -> float:
    return float(solution.without_absent().is_misclassified.mean())
