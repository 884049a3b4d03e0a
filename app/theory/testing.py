"""Where test points come from: a source that can draw more, or else a held-out part of the sample."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from app.svm.deadline import Deadline
from app.svm.model import Model
from app.svm.scaling import Scaling
from app.svm.solution import Solution
from app.theory.evaluation import NoAnswerError, Sample, error_rate, held_out, predict, run_trial

FRESH_POINTS = 2000
HELD_OUT_SHARE = 0.3


@dataclass(frozen=True)
class Source:
    """A distribution within the square [−bound, bound]²."""

    bound: float
    training: Callable[[int], Sample]
    test: Callable[[int], Sample]
    is_random: bool = True
    """False if its training sets hold a planted point"""


class Tester:
    """Measures the test error of models fitted to one sample. Each fit starts from the last."""

    def __init__(self, sample: Sample, source: Source | None, seed: int) -> None:
        self._sample, self.source, self.seed = sample, source, seed
        self._last: Solution | None = None

    @property
    def method(self) -> Literal["fresh", "split"] | None:
        if self.source:
            return "fresh"
        return "split" if min(np.count_nonzero(self._sample.signs == sign) for sign in (-1, 1)) > 1 else None

    @property
    def bound(self) -> float | None:
        return self.source.bound if self.source else None

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        """The training points and the test points. Only if there is a `method`."""
        if self.source:
            return self._sample, self.source.test(FRESH_POINTS)
        is_test = held_out(self._sample.signs, HELD_OUT_SHARE, self.seed)
        return self._sample[~is_test], self._sample[is_test]

    def error(self, model: Model, solution: Solution, scaling: Scaling, deadline: Deadline) -> float | None:
        """`solution` is the model's on the whole sample. Without a source, a part of it is fitted afresh."""
        if self.method != "split":
            return error_on(self.parts[1], solution, scaling) if self.method else None
        try:
            trial = run_trial(model, *self.parts, deadline, self._last.alphas if self._last else None)
        except NoAnswerError:
            return None
        self._last = trial.solution
        return error_rate([trial.test]) if trial.is_proved else None


def error_on(sample: Sample, solution: Solution, scaling: Scaling) -> float:
    return float(np.mean(predict(solution, scaling, sample.points) != sample.signs))


def training_error(solution: Solution) -> float:
    return float(solution.is_misclassified.mean())
