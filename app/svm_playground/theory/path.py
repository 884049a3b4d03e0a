"""The SVM at each of many values of C, each solve starting from the last."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.models.fitted import Fitted, fit_all
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import Sample, Trial
from svm_playground.theory.testing import ErrorEvaluator, training_error

_SEARCH_SHARE = 0.9


@dataclass(frozen=True)
class Step:
    cost: float
    margin: float | None
    support_vector_count: int
    norm_term: float
    """½‖w‖²"""
    slack_term: float
    """CΣξ"""
    training_error: float
    test_error: float | None
    warm: bool
    alphas: Floats | None


def path(
    model: Model,
    sample: Sample,
    costs: list[float],
    evaluator: ErrorEvaluator,
    deadline: Deadline,
    *,
    with_alphas: bool = False,
) -> Iterator[Step]:
    """By rising C. A value is left out if its answer could not be proved in the time."""
    # A model that is tested on held-out points is fitted without them, in the same batch.
    samples = [sample, *([evaluator.parts[0]] if evaluator.method == "split" else [])]
    prepared, fits = [each.prepared(model) for each in samples], list[Fitted]()
    deadline = deadline.share(_SEARCH_SHARE)
    for cost in sorted(set(costs)):
        if deadline.passed:
            return
        at_cost = [replace(each, model=replace(model, cost=cost)) for each in prepared]
        fits = fit_all(at_cost, deadline, [each.hints for each in fits], any_alphas=not with_alphas)
        if not fits[0].can_predict:
            return
        if fits[0].status == "optimal":
            (solution,), is_tested = fits[0].solutions, evaluator.method and fits[-1].status == "optimal"
            yield Step(
                cost,
                solution.margin,
                len(solution.support_vectors),
                solution.norm**2 / 2,
                float(solution.problem.bounds @ solution.slacks),
                training_error(solution),
                Trial(fits[-1], evaluator.parts[1]).on_test.error if is_tested else None,
                fits[0].machines[0].warm,
                solution.alphas if with_alphas else None,
            )
