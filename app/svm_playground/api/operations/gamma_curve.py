"""Training and test error over γ."""

from typing import Literal

from pydantic import Field

from svm_playground.api.operations.evaluate import EvaluateRequest, require_gamma, train_test_splits
from svm_playground.deadline import Deadline
from svm_playground.schema.fields import Positive, StrictModel
from svm_playground.schema.limits import MAX_STEPS
from svm_playground.schema.replies import DEFAULT_REMEDY, Json, batch_status
from svm_playground.theory.gamma_curve import errors_over_gamma


class GammaCurveRequest(EvaluateRequest):
    gammas: list[Positive] = Field(
        [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
        min_length=1,
        max_length=MAX_STEPS,
        description="The values of γ. They replace `gamma`.",
    )


class GammaStep(StrictModel):
    gamma: float
    training_error: float
    test_error: float


class GammaCurveReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some values of γ are left out.")
    message: str
    steps: list[GammaStep] = Field(description="By rising γ. Each fit is proved optimal.")


def gamma_curve(request: GammaCurveRequest, deadline: Deadline) -> Json:
    """Training and test error at many values of γ

    Each is what `/evaluate` gives for that γ. All share one deadline.
    """
    require_gamma(request)
    splits, _ = train_test_splits(request, request.sample())
    found = errors_over_gamma(request.model(), splits, request.gammas, deadline)
    steps = [dict(zip(GammaStep.model_fields, step, strict=True)) for step in found]
    remedy = "try a soft margin" if request.mode == "hard" else DEFAULT_REMEDY
    return batch_status(
        len(set(request.gammas)) - len(steps),
        "values of γ",
        remedy,
        is_typed=request.kernel_formula is not None,
    ) | {"steps": steps}
