"""How a fit does on new points, and what its two norms promise."""

from dataclasses import dataclass
from math import sqrt

from svm_playground.deadline import Deadline
from svm_playground.models.model import Prepared
from svm_playground.theory.fitting.fit import Fit, fit
from svm_playground.theory.fitting.objective import Objective
from svm_playground.theory.generalization.capacity import capacity_of, complexity_bounds
from svm_playground.theory.testing import ErrorEvaluator, error_on


@dataclass(frozen=True)
class Generalization:
    test_method: str | None
    test_error: float | None
    l2: float
    l1: float | None


def generalization(
    prepared: Prepared, objective: Objective, answer: Fit, evaluator: ErrorEvaluator, deadline: Deadline
) -> Generalization:
    problem, classifier = prepared.problem.without_absent(), answer.best.candidate.classifier
    squared_norm = classifier.squared_norm if classifier.w is None else classifier.w @ classifier.w
    sizes = capacity_of(problem, classifier, sqrt(max(squared_norm, 0)), prepared.scaling, evaluator.bound)
    error = _test_error(prepared, objective, answer, evaluator, deadline)
    return Generalization(evaluator.method, error, *complexity_bounds(sizes, len(problem.points)))


def _test_error(
    prepared: Prepared, objective: Objective, answer: Fit, evaluator: ErrorEvaluator, deadline: Deadline
) -> float | None:
    if not evaluator.method:
        return None
    training, test = evaluator.parts
    if evaluator.method == "split":
        prepared = training.prepared(prepared.model)
        refitted = fit(prepared.problem.without_absent(), objective, deadline.share(0.8))
        if not (isinstance(refitted, Fit) and refitted.is_proved):
            return None
        answer = refitted
    return error_on(test, answer.best.candidate.classifier, prepared.scaling)
