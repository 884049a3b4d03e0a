"""Capacity: Rademacher complexity, norm bounds by dimension, and VC bounds by polynomial degree."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.operations.bounds import BoundReply
from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.schema.fields import Number, Positive, Seed, StrictModel
from svm_playground.schema.limits import MAX_POINTS, MAX_STEPS
from svm_playground.schema.recipes import TestFields
from svm_playground.schema.replies import (
    MESSAGE,
    TEST_ERROR,
    TEST_METHOD,
    Json,
    OnlyWith,
    ScalingReply,
    Value,
    batch_status,
    null_reply,
)
from svm_playground.schema.requests import SampleFields, SpaceFields
from svm_playground.theory.generalization.norm_bounds import norm_bounds
from svm_playground.theory.generalization.rademacher import random_signs
from svm_playground.theory.generalization.structural_risk import DEGREES, over_degrees

MAX_DRAWS = 500
MAX_DIMENSION = 10**6
_DIMENSIONS = [stop * 10**power for power in range(4) for stop in (1, 2, 3, 5)] + [10_000]
_Drawn = Annotated[Value | None, OnlyWith("drawn")]


class SignsRequest(SpaceFields, SampleFields):
    draws: int = Field(
        1,
        strict=True,
        ge=1,
        le=MAX_DRAWS,
        description="How many sets of random signs to draw. More draws continue the same ones.",
    )
    seed: Seed = Field(0, description="Of the random signs.")


class SignsReply(StrictModel):
    """Of the family {w·φ(x) : ‖w‖ ≤ 1}, which has no bias."""

    status: Literal["drawn", "out_of_time"] = Field(description="`drawn`, unless time ran out first.")
    message: str = Field(description="One sentence on the outcome.")
    fits: _Drawn[list[float]] = Field(description="‖Σσᵢφ(xᵢ)‖/m for each draw: the best mean of σᵢ w·φ(xᵢ).")
    means: _Drawn[list[float]] = Field(description="The running mean of `fits`.")
    bound: _Drawn[float] = Field(description="R/√m, with R the longest φ(xᵢ).")
    signs: _Drawn[list[int]] = Field(description="σ of the last draw; 0 for a point of weight 0.")
    centre: list[float] | None = Field(description="Σσᵢφ(xᵢ)/m of the last draw. Null for a kernel.")
    w: list[float] | None = Field(
        description="The last draw's best w, which is `centre` scaled to length 1. Null for a kernel."
    )
    scaling: ScalingReply | None = Field(description="With `standardize`: w refers to the scaled points.")


def signs(request: SignsRequest, deadline: Deadline) -> Json:
    """Rademacher complexity, one draw of random signs at a time"""
    prepared, rng = request.sample().prepared(request.model_at(1.0)), np.random.default_rng(request.seed)
    found = random_signs(prepared.problem, request.draws, rng, deadline.share(0.8))
    if found is None:
        return null_reply(SignsReply) | {
            "status": "out_of_time",
            "message": "Time ran out; try fewer points.",
        }
    return vars(found) | {
        "status": "drawn",
        "message": "The mean is an estimate, and settles as draws grow.",
        "scaling": prepared.scaling if request.standardize else None,
    }


class NormsRequest(StrictModel):
    size: int = Field(100, strict=True, ge=1, le=MAX_POINTS, description="m, the number of points.")
    dimensions: list[Annotated[int, Field(strict=True, ge=1, le=MAX_DIMENSION)]] = Field(
        _DIMENSIONS,
        min_length=1,
        max_length=MAX_STEPS,
        description="The numbers of features d to compare; by default 1 to 10,000.",
    )


class NormStage(StrictModel):
    dimension: int = Field(description="d, the number of features.")
    l2: float = Field(description="R₂‖w‖₂/√m, which is the same for both targets.")
    l1_sparse: float = Field(description="R∞‖w‖₁√(2 ln(2d)/m), for w = (1, 0, …, 0).")
    l1_dense: float = Field(description="R∞‖w‖₁√(2 ln(2d)/m), for w = (1, …, 1)/√d.")


class NormsReply(StrictModel):
    stages: list[NormStage] = Field(description="The bounds at each of `dimensions`.")


def norms(request: NormsRequest) -> Json:
    """The ℓ2 and the ℓ1 bound on Rademacher complexity as the dimension grows

    The points lie in [−1, 1]^d, and the target has ‖w‖₂ = 1.
    """
    return {"stages": [norm_bounds(dimension, request.size) for dimension in request.dimensions]}


class DegreesRequest(TestFields, SampleFields):
    cost: Positive = Field(1.0, alias="C", description="The cost of slack, for every degree.")
    delta: Number = Field(0.05, ge=1e-12, le=0.5, description="Each bound holds with probability 1 − δ.")


class DegreeStage(StrictModel):
    degree: int = Field(description="Of the polynomial kernel.")
    vc_dimension: int | float = Field(description="The number of monomials. A huge one is rounded.")
    training_error: float = Field(description="The share of the points that are misclassified.")
    bound: BoundReply | None = Field(description="The VC bound. Null unless m is above the VC dimension.")
    test_error: float | None = Field(description=TEST_ERROR)


class DegreesReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some degrees are left out.")
    message: str = Field(description=MESSAGE)
    test_method: Literal["fresh", "split", "own"] | None = Field(description=TEST_METHOD)
    stages: list[DegreeStage] = Field(description="By rising degree, each proved optimal.")


def degrees(request: DegreesRequest, deadline: Deadline) -> Json:
    """Training error, the VC bound and test error for polynomials of rising degree

    Each is a soft-margin SVM with the kernel (1 + x·z/d)^degree on standardized points of d features.
    """
    sample, model = request.sample(), request.weighted(Model(cost=request.cost))
    evaluator = request.evaluator(sample, request.classes)
    stages = list(over_degrees(model, sample, evaluator, request.delta, deadline))
    outcome = batch_status(len(DEGREES) - len(stages), "degrees", "try fewer points, or a smaller C")
    return outcome | {"test_method": evaluator.method, "stages": stages}
