"""Structural risk minimisation: the training error and the VC bound, over a polynomial's degree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import NoAnswerError, Sample, solved
from svm_playground.theory.generalization.bounds import Bound, vc_bound
from svm_playground.theory.generalization.capacity import polynomial_vc_dimension
from svm_playground.theory.testing import ErrorEvaluator, training_error

DEGREES = range(1, 9)


@dataclass(frozen=True)
class Degree:
    degree: int
    vc_dimension: float
    training_error: float
    bound: Bound | None
    test_error: float | None


def over_degrees(
    base: Model, sample: Sample, evaluator: ErrorEvaluator, delta: float, deadline: Deadline
) -> Iterator[Degree]:
    """Skips unproved degrees. Standardizing keeps high degrees precise, and changes no family."""
    for degree in DEGREES:
        space = SpaceChoice(kernel="poly", gamma="scale", degree=degree, coef0=1.0)
        model, share = replace(base, space=space, standardize=True), deadline.share(0.4)
        prepared, size = (
            sample.prepared(model),
            polynomial_vc_dimension(sample.points.shape[1], degree, 1.0, bias=model.bias),
        )
        try:
            solution = solved(prepared.problem, None, share.share(0.6))
        except NoAnswerError:
            continue
        if solution.certificate.holds:
            error = training_error(solution)
            bound = vc_bound(error, size, int(sample.is_present.sum()), delta)
            yield Degree(
                degree, size, error, bound, evaluator.error(model, solution, prepared.scaling, share)
            )
