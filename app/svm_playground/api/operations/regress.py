"""The regress operation: ε- and ν-regression, with a certificate and the curve."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import AfterValidator, Field

from svm_playground.api.operations import answers
from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError, unequal_widths
from svm_playground.models.fitted import Fitted
from svm_playground.models.model import Model, OneMachine, Prepared
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Outcome
from svm_playground.picture import boundary
from svm_playground.picture.plane import Plane
from svm_playground.schema.fields import Pair, Positive, Row, StrictModel, as_array, parameter_fields
from svm_playground.schema.replies import OPTIMAL, Answered, AnswerReply, Json, null_reply
from svm_playground.schema.requests import (
    ONE_OR_MORE_POINTS,
    DragFields,
    SpaceFields,
    TargetFields,
    TubeFields,
    check_interval,
    cost_of,
)

_CURVE_RESOLUTION = 256
_ALONG_THE_FEATURE = Plane(np.zeros(1), np.array([[1.0], [0.0]]))


class CurveLine(StrictModel):
    origin: Row = Field(description="The point of the input space at x = 0.")
    axis: Row = Field(description="The step in the input space for one unit of x.")


class CurveView(StrictModel):
    x1: Annotated[Pair, AfterValidator(check_interval)] = Field(description="The range of x, as [low, high].")
    line: CurveLine | None = Field(
        None,
        description="The curve is f(origin + x·axis), in the caller's units. "
        "It is needed unless the points have one feature.",
    )
    resolution: int = Field(
        _CURVE_RESOLUTION,
        strict=True,
        ge=2,
        le=boundary.MAX_CURVE_RESOLUTION,
        description="The number of steps. A narrow RBF kernel gets more by itself.",
    )

    def as_plane(self, width: int) -> Plane:
        """Whose first axis is the line."""
        if self.line is None:
            if width == 1:
                return _ALONG_THE_FEATURE
            reason = f"is missing, and the points have {width:,} features. Give an origin and an axis."
            raise InputError("view.line", reason, "missing")
        for name, row in self.line:
            if len(row) != width:
                raise unequal_widths(f"view.line.{name}", len(row), width)
        return Plane(np.array(self.line.origin), np.array([self.line.axis, [0.0] * width]))


class RegressionRequest(parameter_fields(["C"]), TubeFields, SpaceFields, TargetFields):  # type: ignore[misc]
    """Points, their targets, and the regression to fit to them."""

    remedies: ClassVar[dict[str, str]] = {
        "points": ONE_OR_MORE_POINTS,
        "labels": "Give the numbers to predict as targets.",
        "mode": "Regression has no hard margin. Give a large C.",
        "loss": "The loss is the tube's. /fit has others.",
        "class_weight": "Regression has no classes. Give sample_weight.",
        "C": "Give a positive number.",
        "lambda": "Give a positive number.",
        **dict.fromkeys(("view", "view.x1"), 'Give a range such as {"x1": [-2, 2]}.'),
    }

    strength: Positive | None = Field(None, alias="lambda", description="λ = 1/C. Give this or `C`.")

    def model(self) -> Model:
        return self.regressing(self.model_at(cost_of(self.cost, self.strength)))


class RegressRequest(RegressionRequest, DragFields):
    view: CurveView | None = Field(None, description="Also return the curve over this range.")


class TargetScaling(StrictModel):
    mean: float = Field(description="What is subtracted from each target.")
    scale: float = Field(description="What each target is then divided by.")


class Curve(StrictModel):
    x: list[float] = Field(description="Rising places across the range.")
    f: list[float | None] = Field(
        description="f at each of `x`. Null where a typed formula has no value, or jumps."
    )


class Values(StrictModel):
    values: list[float] = Field(description="f at each point of `predict`, in the caller's units.")


class RegressReply(AnswerReply):
    """With `not_a_kernel` there is no function, and its fields are null."""

    status: Literal["optimal", "not_a_kernel", "inexact"] = Field(description=OPTIMAL)
    coefficients: Answered[list[float]] = Field(
        description="β = α − α*, one a point, in f(x) = Σ βᵢK(xᵢ, x) + b. Send them as the next `warm_start`."
    )
    w: list[float] | None = Field(description="In f(x) = w·φ(x) + b. Null for a kernel.")
    b: Answered[float] = Field(description="The bias. Where an interval of b is optimal, its midpoint.")
    epsilon: Answered[float] = Field(description="ε: the request's, or with `nu` the one that was found.")
    tube: Answered[float] = Field(
        description="The half-width of the tube, which is `epsilon` in the caller's units."
    )
    cost: float = Field(alias="C", description="The C that was used.")
    fitted: Answered[list[float]] = Field(description="f at each point, in the caller's units.")
    support_vectors: list[int] | None = Field(
        description="The indices, from 0, of the points with β ≠ 0. Null in a `brief` reply."
    )
    slacks: list[float] | None = Field(
        description="How far each point lies outside the tube. Null in a `brief` reply."
    )
    roles: list[Literal["inside_tube", "on_tube", "outside_tube"]] | None = Field(
        description="Where each point lies. Null in a `brief` reply."
    )
    standings: dict[Literal["free", "bounded", "witness"], list[int]] = Field(
        description="The support vectors within and at their bound, or else the points of the direction."
    )
    rmse: Answered[float] = Field(
        description="The root mean squared error on the points whose weight is not 0, each counted once."
    )
    r2: float | None = Field(
        description="R² on the same points as `rmse`. Null if their targets are all equal."
    )
    target_scaling: TargetScaling | None = Field(
        description="With `standardize_target`: `coefficients`, w, b, `epsilon`, `objective` and "
        "`polynomial` refer to (y − mean) / scale."
    )
    curve: Curve | None = Field(description="With `view`: f over that range.")
    predictions: Values | None = Field(description="With `predict`: f at each of those points.")


_NULL_REPLY = null_reply(RegressReply)


def regress(request: RegressRequest, deadline: Deadline) -> Json:
    """Fit a curve and its tube, with a proof

    Minimises ½‖w‖² + CΣ max(0, |yᵢ − f(xᵢ)| − ε). With `nu` in place of `epsilon`, it also finds the ε that
    leaves at most that share of the points outside the tube.
    """
    prepared = prepared_for(request)
    if outcome := answers.in_mid_drag(request, prepared):
        return _reply(request, prepared, outcome, deadline)
    return reply_for(request, fit_for(request, deadline, prepared), deadline)


def prepared_for(request: RegressRequest) -> Prepared:
    if request.view:
        request.view.as_plane(request.width)
    return request.sample().prepared(request.model())


def fit_for(request: RegressRequest, deadline: Deadline, prepared: Prepared | None = None) -> Fitted:
    return answers.fitted_for(request, prepared or prepared_for(request), deadline)


def reply_for(request: RegressRequest, fitted: Fitted, deadline: Deadline) -> Json:
    reply = _reply(request, fitted.prepared, fitted.machines[0], deadline)
    if request.predict is not None and fitted.can_predict:
        answers.refuse_overflow(values := fitted.decisions(as_array(request.predict, request.width)))
        reply["predictions"] = {"values": values[0]}
    return reply


def _reply(request: RegressRequest, prepared: Prepared, outcome: Outcome, deadline: Deadline) -> Json:
    assert isinstance(prepared, OneMachine)
    reply: Json = _NULL_REPLY | {"C": prepared.model.cost}
    if not isinstance(solution := outcome.answer, Solution):
        reply |= answers.common_fields(prepared, outcome, solution)
        direction = reply["direction"][::2] + reply["direction"][1::2]
        return reply | {"direction": direction, "standings": {"witness": direction.nonzero()[0]}}
    answer = prepared.read(solution)
    assert isinstance(answer, Regression)
    targets = answer.targets
    reply |= answers.common_fields(prepared, outcome, answer)
    reply |= answers.proof_fields(solution, answer.certificate, answer.classifier)
    reply |= {name: getattr(answer, name) for name in ("coefficients", "epsilon", "tube")}
    reply |= {"w": solution.w, "b": answer.classifier.b, "fitted": answer.values}
    reply["rmse"], reply["r2"] = answer.scores
    if request.nu is not None:
        reply["nu_shares"] = answer.nu_shares
    if request.standardize_target:
        reply["target_scaling"] = {"mean": targets.mean, "scale": targets.scale}
    if request.brief:
        reply["fitted"] = _shortened(reply["fitted"], answer)
    else:
        reply |= {name: getattr(answer, name) for name in ("support_vectors", "slacks", "roles")}
    if view := request.view:
        line = view.as_plane(request.width)
        deadline.require(boundary.curve_seconds(answer.classifier, view.resolution))
        x, f = boundary.curve(answer.classifier, prepared.scaling, view.x1, line, view.resolution)
        f = answer.unscaled(f)
        if request.brief:
            x, f = (
                answers.shortened(x, x[1] - x[0] or 1.0),
                _shortened(f, answer),
            )
        reply["curve"] = {"x": x, "f": with_nulls(f)}
    return reply


def _shortened(values: Floats, answer: Regression) -> Floats:
    """By f's own range where that is far less, since one gross outlier makes the targets' huge."""
    spread = answer.targets.spread * answer.targets.scale
    own = float(np.fmax.reduce(values)) - float(np.fmin.reduce(values))
    return answers.shortened(values, own if 0 < own < spread / 10 else spread)


def with_nulls(values: Floats) -> Floats | list[float | None]:
    if (is_finite := np.isfinite(values)).all():
        return values
    return [value if has_value else None for value, has_value in zip(values.tolist(), is_finite, strict=True)]
