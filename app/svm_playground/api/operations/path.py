"""The path over C."""

from dataclasses import asdict
from typing import ClassVar, Literal

from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.deadline import Deadline
from svm_playground.schema.fields import Flag, Positive, StrictModel
from svm_playground.schema.limits import MAX_STEPS
from svm_playground.schema.recipes import TestFields
from svm_playground.schema.replies import MESSAGE, TEST_ERROR, TEST_METHOD, Json, batch_status
from svm_playground.schema.requests import SpaceFields
from svm_playground.theory.path import path

_COSTS = [float(f"{stop}e{decade}") for decade in range(-3, 4) for stop in (1, 1.5, 2.5, 4, 6)] + [1e4]


class PathRequest(TestFields, SpaceFields):
    remedies: ClassVar[dict[str, str]] = dict.fromkeys(
        ("C", "lambda", "mode"),
        "The margin is soft here; give the values of C as costs, such as [0.1, 1, 10].",
    )

    costs: list[Positive] = Field(
        _COSTS, min_length=1, max_length=MAX_STEPS, description="The values of C; by default 0.001 to 10,000."
    )
    alphas: Flag = Field(False, description="Also give each point's α at each step.")


class PathStep(StrictModel):
    cost: float = Field(alias="C", description="The value of C.")
    margin: float | None = Field(description="1/‖w‖. Null when w = 0.")
    support_vector_count: int = Field(description="The number of points with α > 0.")
    norm_term: float = Field(description="½‖w‖²")
    slack_term: float = Field(description="CΣξ")
    training_error: float = Field(description="The share of the points that are misclassified.")
    test_error: float | None = Field(description=TEST_ERROR)
    warm: bool = Field(description="Whether the step before led to this one with no cold start.")
    alphas: list[float] | None = Field(description="With `alphas`: as from `/solve`.")


class PathReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some values of C are left out.")
    message: str = Field(description=MESSAGE)
    test_method: Literal["fresh", "split", "own"] | None = Field(description=TEST_METHOD)
    steps: list[PathStep] = Field(description="By rising C. Each is proved optimal.")


def path_over_cost(request: PathRequest, deadline: Deadline) -> Json:
    """The soft-margin SVM at many values of C

    Each solve starts from the one before, and all share one deadline.
    """
    sample, model = request.sample(), request.weighted(request.model_at(1.0))
    if not_convex := not_a_kernel(sample.prepared(model).problem):
        return not_convex
    evaluator = request.evaluator(sample, request.classes)
    steps = list(
        map(asdict, path(model, sample, request.costs, evaluator, deadline, with_alphas=request.alphas))
    )
    return batch_status(len(set(request.costs)) - len(steps), "values of C") | {
        "test_method": evaluator.method,
        "steps": [{"C": step.pop("cost")} | step for step in steps],
    }
