"""The bounds and the test error as the sample grows."""

from collections.abc import Iterator
from dataclasses import dataclass

from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import (
    NoMarginError,
    NuTooLargeError,
    Sample,
    nested_order,
    on_a_part,
    solved,
)
from svm_playground.theory.generalization.bounds import Bounds, all_bounds
from svm_playground.theory.generalization.capacity import capacity
from svm_playground.theory.testing import ErrorEvaluator, error_on

_SEARCH_SHARE = 0.8


@dataclass(frozen=True)
class Stage:
    size: int
    bounds: Bounds
    test_error: float


def samples_of(sizes: list[int], evaluator: ErrorEvaluator) -> list[Sample]:
    """Nested samples of rising size: drawn from the source, or else subsets of the training points."""
    if evaluator.source:
        return [evaluator.source.training(size) for size in sorted(set(sizes))]
    if not evaluator.method:
        return []
    training = evaluator.parts[0][evaluator.parts[0].is_present]
    order = nested_order(training.labels, evaluator.seed)
    return [training[order[:size]] for size in sorted({min(size, len(order)) for size in sizes})]


@dataclass(frozen=True)
class Measure:
    """What is held fixed while the sample grows."""

    model: Model
    thetas: list[float]
    delta: float


def learning_curve(
    measure: Measure, samples: list[Sample], evaluator: ErrorEvaluator, deadline: Deadline
) -> Iterator[Stage]:
    """Raises `NoAnswerError` once a sample is not separable or time is up. Skips unproved answers."""
    deadline = deadline.share(_SEARCH_SHARE)
    for sample in samples:
        prepared, test = sample.prepared(measure.model), evaluator.parts[1]
        try:
            with on_a_part():
                solution = solved(prepared.problem, None, deadline)
        except (NoMarginError, NuTooLargeError):
            continue  # The range of ν changes from sample to sample.
        if solution.certificate.holds:
            sizes = capacity(solution, prepared.scaling, evaluator.bound)
            bounds = all_bounds(solution, sizes, measure.thetas, measure.delta)
            yield Stage(len(sample.labels), bounds, error_on(test, solution.classifier, prepared.scaling))
