"""The SVM at each of many values of C, each solve starting from the last."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.theory.evaluation import Sample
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


def path(
    model: Model, sample: Sample, costs: list[float], evaluator: ErrorEvaluator, deadline: Deadline
) -> Iterator[Step]:
    """By rising C. A value is left out if its answer could not be proved in the time."""
    prepared, hint, deadline = sample.prepared(model), None, deadline.share(_SEARCH_SHARE)
    for cost in sorted(set(costs)):
        if deadline.passed:
            return
        outcome = solve(replace(prepared.problem, cost=cost), hint, deadline, any_alphas=True)
        solution = outcome.answer
        if not isinstance(solution, Solution):
            return
        hint = solution.alphas
        if solution.certificate.holds:
            yield Step(
                cost,
                solution.margin,
                len(solution.support_vectors),
                solution.norm**2 / 2,
                float(solution.problem.bounds @ solution.slacks),
                training_error(solution),
                evaluator.error(replace(model, cost=cost), solution, prepared.scaling, deadline),
                outcome.warm,
            )
