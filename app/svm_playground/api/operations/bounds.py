"""The generalization bounds, on one sample and as it grows."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.kernels.formulas import kernel
from svm_playground.models.messages import explain
from svm_playground.schema.fields import Number, Positive, StrictModel
from svm_playground.schema.limits import MAX_POINTS, MAX_STEPS
from svm_playground.schema.recipes import TestFields
from svm_playground.schema.replies import (
    MESSAGE,
    TEST_ERROR,
    TEST_METHOD,
    Json,
    Proved,
    batch_status,
    null_reply,
)
from svm_playground.schema.requests import FormulationFields, ModelRequest
from svm_playground.theory.evaluation import (
    NoAnswerError,
    NotConvexError,
    NotSeparableError,
    OutOfTimeError,
    solved,
)
from svm_playground.theory.generalization.assumptions import broken_assumptions
from svm_playground.theory.generalization.bounds import all_bounds
from svm_playground.theory.generalization.capacity import capacity
from svm_playground.theory.generalization.learning_curve import Measure, learning_curve, samples_of
from svm_playground.theory.generalization.leave_one_out import leave_one_out_error
from svm_playground.theory.generalization.rademacher import rademacher
from svm_playground.theory.testing import MAX_FRESH_NUMBERS

_SIZES = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000]
_LEAVE_ONE_OUT_SECONDS = 1.5


class BoundsRequest(TestFields, ModelRequest, FormulationFields):
    thetas: list[Positive] = Field(
        [0.5, 1], min_length=1, max_length=MAX_STEPS, description="The margins θ, in units of y·f."
    )
    delta: Number = Field(0.05, ge=1e-12, le=0.5, description="The bounds hold with probability 1 − δ.")


class CurveRequest(BoundsRequest):
    sizes: list[Annotated[int, Field(strict=True, ge=2, le=MAX_POINTS)]] | None = Field(
        None, min_length=1, max_length=MAX_STEPS, description="The values of m; by default 10 to 10,000."
    )

    def point_counts(self) -> dict[str, int]:
        return {"sizes": max(self.sizes or [0])} | super().point_counts()


class BoundReply(StrictModel):
    value: float = Field(description="The sum of the three terms.")
    vacuous: bool = Field(description="Whether it is 1 or more, which every error rate satisfies.")
    empirical: float = Field(description="The margin error, or in a VC bound the training error.")
    complexity: float = Field(description="The term that grows with the capacity of the family.")
    confidence: float = Field(
        description="The term for δ. It is 0 in a VC bound, which has δ inside `complexity`."
    )
    level: float = Field(description="k in a margin bound, h in a VC bound.")


class ThetaReply(StrictModel):
    theta: float = Field(description="The margin θ, in units of y·f.")
    margin_error: float = Field(description="The share of points with y·f ≤ θ.")
    ramp_loss: float = Field(description="The mean of a loss that falls from 1 at y·f = 0 to 0 at y·f = θ.")
    l2: BoundReply = Field(description="The ℓ2/ℓ2 margin bound.")
    l1: BoundReply | None = Field(description="The ℓ1/ℓ∞ margin bound. Null without a list of features.")


class CapacityReply(StrictModel):
    """A bias counts as the coefficient of a feature that is 1. ℓ1 and ℓ∞ need a list of features."""

    w_l2: float = Field(description="‖w‖₂, with the bias.")
    radius_l2: float = Field(description="R₂, the greatest ‖φ(x)‖₂.")
    w_l1: float | None = Field(description="‖w‖₁, with the bias. Null without a list of features.")
    radius_max: float | None = Field(
        description="R∞, the greatest size of any feature. Null without a list of features."
    )
    dimension: int | None = Field(
        description="The number of features, and 1 for a bias. Null without a list of features."
    )
    vc_dimension: int | float | None = Field(
        description="Of the family; null if no finite one is known. For typed features, an upper bound on it."
    )


class BoundSet(StrictModel):
    capacity: CapacityReply = Field(description="The norms and radii that the bounds are made of.")
    training_error: float = Field(description="The share of the points that are misclassified.")
    by_theta: list[ThetaReply] = Field(description="The margin bounds at each of `thetas`.")
    vc: BoundReply | None = Field(description="The VC bound. Null unless m is above the VC dimension.")
    margin_dimension: float | None = Field(description="R²A². Null if a point is on the boundary.")
    margin_vc: BoundReply | None = Field(description="The VC bound with h = ⌊R²A²⌋: only a heuristic.")
    support_share: float = Field(description="Support vectors / m, which bounds the leave-one-out error.")


class RademacherReply(StrictModel):
    """Of the family {‖w‖ ≤ B}, with B the fitted length."""

    draws: list[float] = Field(description="(B/m)·‖Σ σᵢφ(xᵢ)‖ for each draw of random signs.")
    estimate: float = Field(description="The mean of `draws`.")
    standard_error: float = Field(description="The standard error of `estimate`.")
    trace_bound: float = Field(description="The upper bound (B/m)·√(Σ‖φ(xᵢ)‖²).")
    radius_bound: float = Field(description="The upper bound BR/√m.")


class BoundsReply(StrictModel):
    status: Literal["optimal", "inexact", "not_separable", "no_margin", "out_of_time"] = Field(
        description="Of the SVM. Unless it is `optimal`, nothing is measured."
    )
    message: str = Field(description=MESSAGE)
    caveats: list[str] = Field(description="A sentence for each assumption of the bounds that fails.")
    signed_margins: Proved[list[float]] = Field(description="y·f at each point.")
    bounds: Proved[BoundSet] = Field(description="The margin bounds and the VC bounds.")
    rademacher: RademacherReply | None = Field(
        description="The family's Rademacher complexity, estimated and bounded. Null if time ran out."
    )
    test_method: Literal["fresh", "split", "own"] | None = Field(description=TEST_METHOD)
    test_error: float | None = Field(description=TEST_ERROR)
    leave_one_out_error: float | None = Field(
        description="The share of points that a fit to the others gets wrong. Null if it needs over 300 "
        "solves, or too long."
    )


class StageReply(StrictModel):
    size: int = Field(description="m, the number of training points.")
    bounds: BoundSet = Field(description="The bounds for the SVM on this sample.")
    test_error: float = Field(description="The share of the test points that this SVM misclassifies.")


class CurveReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some sizes are left out.")
    message: str = Field(description=MESSAGE)
    test_method: Literal["fresh", "split", "own"] | None = Field(description=TEST_METHOD)
    stages: list[StageReply] = Field(description="By rising size, each proved optimal.")


def bounds(request: BoundsRequest, deadline: Deadline) -> Json:
    """Generalization bounds, beside the test error

    With `dataset`, the radius R covers the generator's whole domain; without it, only the points.
    With `nu`, the leave-one-out error and its bound are those of the C-SVM that it equals.
    """
    sample, model = request.sample(), request.model()
    prepared, evaluator = sample.prepared(model), request.evaluator(sample, request.classes)
    if not_convex := not_a_kernel(prepared.problem):
        return not_convex
    reply = null_reply(BoundsReply) | {"caveats": list(broken_assumptions(model, sample, evaluator.source))}
    try:
        solution = solved(prepared.problem, None, deadline.share(0.7))
    except NoAnswerError as error:
        return reply | {"status": error.status, "message": error.message}
    reply["message"] = explain(prepared.problem, solution)
    reply["status"] = solution.status
    if not solution.certificate.holds:
        return reply
    signed_margins, solution = sample.labels * solution.decision, solution.without_absent()
    sizes, rng = capacity(solution, prepared.scaling, evaluator.bound), np.random.default_rng(request.seed)
    return reply | {
        "signed_margins": signed_margins,
        "bounds": all_bounds(solution, sizes, request.thetas, request.delta),
        "test_method": evaluator.method,
        "test_error": evaluator.error(model, solution, prepared.scaling, deadline.share(0.6)),
        "rademacher": rademacher(solution.problem, sizes, rng, deadline.share(0.9)),
        "leave_one_out_error": leave_one_out_error(
            solution, Deadline.after(min(0.8 * deadline.remaining, _LEAVE_ONE_OUT_SECONDS), deadline.clock)
        ),
    }


def curve(request: CurveRequest, deadline: Deadline, max_points: int) -> Json:
    """The bounds as the sample grows

    With `dataset`, the samples are that generator's. Without it, they are parts of the points.
    The generator's have `class_weight`, but no `sample_weight`.
    Either way, `points` and `labels` are required, as for `/bounds`.
    """
    if not_convex := not_a_kernel(request.sample().prepared(request.model()).problem):
        return not_convex
    most = MAX_FRESH_NUMBERS // request.width
    if request.dataset and max(request.sizes or [0]) > most:
        reason = f"are limited to {most:,} points with {request.width:,} features. Give smaller ones."
        raise InputError("sizes", reason, "over_limit")
    sizes = request.sizes or [min(size, max_points, most) for size in _SIZES]
    evaluator = request.evaluator(request.sample(), request.classes)
    if request.kernel_formula and not request.sizes:
        sizes = [size for size in sizes if size <= kernel.MAX_POINTS]
    samples, measure = samples_of(sizes, evaluator), Measure(request.model(), request.thetas, request.delta)
    stages, reason = [], "" if samples else "A test error needs two points of each class; add some."
    try:
        for stage in learning_curve(measure, samples, evaluator, deadline):
            stages.append(stage)
    except NotSeparableError:
        reason = "The larger samples have no hard margin; use a soft one."
    except NotConvexError:
        reason = "The formula is no kernel on the larger samples; change it."
    except OutOfTimeError:
        reason = "Time ran out before the larger samples; try another space, or a smaller C."
    missing = len(samples) - len(stages)
    if missing and not reason and request.nu is not None:
        reason = f"On {missing} of the sizes, ν is too large, leaves no margin, or has no proof; try another."
    outcome = {"status": "partial", "message": reason} if reason else batch_status(missing, "sizes")
    return outcome | {"test_method": evaluator.method, "stages": stages}
