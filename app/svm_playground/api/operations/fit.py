"""Regularised loss minimisation: any loss with any penalty."""

from dataclasses import replace
from math import frexp
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.api.operations.answers import refuse_overflow
from svm_playground.api.operations.regress import (
    Curve,
    CurveView,
    RegressionRequest,
    TargetScaling,
    with_nulls,
)
from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.problem import Problem
from svm_playground.models.regression import Targets, regression_scores
from svm_playground.parameters import DEFAULT_EPSILON
from svm_playground.picture.boundary import curve, outline
from svm_playground.schema.fields import (
    Flag,
    Label,
    LossName,
    Positive,
    RegressionLossName,
    Strength,
    StrictModel,
    parameter_fields,
)
from svm_playground.schema.recipes import TestFields
from svm_playground.schema.replies import (
    MESSAGE,
    TEST_ERROR,
    TEST_METHOD,
    Answered,
    Boundary,
    Json,
    OnlyWith,
    Polyline,
    ScalingReply,
    null_reply,
)
from svm_playground.schema.requests import PlaneView, SpaceFields, TargetFields
from svm_playground.solver.classifier import FeatureClassifier
from svm_playground.solver.noise import has_cancelled, without_noise
from svm_playground.theory.fitting.fit import Fit, NoMinimum, fit
from svm_playground.theory.fitting.generalization import generalization
from svm_playground.theory.fitting.loss_contours import landscape
from svm_playground.theory.fitting.objective import Objective, Penalty
from svm_playground.theory.losses import LOSSES, REGRESSION_LOSSES, TUBE, Loss, over_errors

_CONSTANT_TOLERANCE = 1e-9
"""An f that varies by less over the points, relative to 1, has no boundary to draw."""
_WIDTHS = {TUBE: "epsilon", "huber": "delta"}
"""The field that gives each loss its width"""


class PenaltyFields(SpaceFields):
    remedies: ClassVar[dict[str, str]] = {
        "lambda": "Give a positive number, or 0 for no penalty.",
        "penalty": "For no penalty, set lambda to 0.",
        "C": "Give lambda, which is 1/C.",
    }

    penalty: Penalty = Field("l2", description="R(w): `l2` is ½‖w‖², `l1` is ‖w‖₁. A kernel needs `l2`.")
    strength: Strength = Field(
        1.0, alias="lambda", description="λ. With 0 there is no penalty; a kernel needs one."
    )
    landscape: Flag = Field(
        False, description="Also return the loss's level curves around w. Not for kernels."
    )


class FitRequest(PenaltyFields, TestFields):
    loss: LossName = Field(
        "hinge", description=", ".join(f"`{name}` {loss.formula}" for name, loss in LOSSES.items())
    )
    view: PlaneView | None = Field(None, description="Also return the boundary within this rectangle.")
    generalization: Flag = Field(
        False, description="Also return the test error, and two bounds on overfitting."
    )


class RegressionFitRequest(PenaltyFields, parameter_fields(["standardize_target"]), TargetFields):  # type: ignore[misc]
    remedies: ClassVar[dict[str, str]] = (
        RegressionRequest.remedies
        | PenaltyFields.remedies
        | {"nu": "Give the epsilon that /regress finds for it.", "delta": "Give a positive number."}
    )

    loss: RegressionLossName = Field(
        TUBE, description=", ".join(f"`{name}` {loss(1).formula}" for name, loss in REGRESSION_LOSSES.items())
    )
    epsilon: Strength = Field(
        DEFAULT_EPSILON, description="ε, the half-width of the tube. Only with that loss, or `loss_curves`."
    )
    delta: Positive = Field(
        1.0,
        description="δ, where Huber's loss turns from squared to linear. Only with that loss, or "
        "`loss_curves`.",
    )
    view: CurveView | None = Field(None, description="Also return the curve over this range.")
    loss_curves: Flag = Field(False, description="Also return every loss against y − f.")

    def losses(self) -> dict[str, Loss]:
        for name, field in _WIDTHS.items():
            if field in self.model_fields_set and self.loss != name and not self.loss_curves:
                raise InputError(
                    field, f'goes with the loss "{name}". Set that, or leave it out.', "conflict"
                )
        widths = {name: getattr(self, field) for name, field in _WIDTHS.items()}
        return {name: loss(widths.get(name, 0.0)) for name, loss in REGRESSION_LOSSES.items()}


class Direction(StrictModel):
    w: list[float] = Field(description="The w of an f along which the loss falls for ever.")
    b: float = Field(description="The bias of that f.")


class LandscapeReply(StrictModel):
    axes: tuple[int, int] = Field(description="The indices of the two coefficients that span the plane.")
    half_width: float = Field(
        description="The curves cover each of the two coefficients from minus this to plus this."
    )
    radius: float = Field(description="Of the penalty's ball through w, within the plane.")
    touching: list[Polyline] = Field(description="The total loss's level curve through w.")
    others: list[Polyline] = Field(description="More of the total loss's level curves.")


class GeneralizationReply(StrictModel):
    """The bounds are on the Rademacher complexity of the least ball that holds w and b, as in `/bounds`."""

    test_method: Literal["fresh", "split", "own"] | None = Field(description=TEST_METHOD)
    test_error: float | None = Field(description=TEST_ERROR)
    l2: float = Field(description="‖w‖₂R₂/√m")
    l1: float | None = Field(description="‖w‖₁R∞·√(2 ln(2d)/m). Null without a list of features.")


class FitReply(StrictModel):
    """When the status is `no_minimum` there is no classifier, and its fields are null."""

    status: Literal["optimal", "no_minimum", "inexact"] = Field(
        description="`optimal` promises a residual of at most 1e-6."
    )
    message: str = Field(description=MESSAGE)
    classes: tuple[Label, Label] = Field(description="The two labels, as [negative, positive].")
    w: list[float] | None = Field(
        description="In f(x) = w·φ(x) + b. Null for a kernel. With `l1`, a dropped coefficient is exactly 0."
    )
    b: Answered[float] = Field(description="The bias in f(x) = w·φ(x) + b.")
    objective: Answered[float] = Field(description="λR(w) + Σ weight · loss")
    residual: Answered[float] = Field(description="The duality gap, relative to the objective.")
    decision: Answered[list[float]] = Field(description="f at each point.")
    losses: Answered[list[float]] = Field(description="Each point's loss, before its weight.")
    point_weights: Answered[list[float]] = Field(
        description="aᵢ = −loss′(yᵢfᵢ) times the point's weight. With `l2` and λ > 0, w = Σ aᵢyᵢφ(xᵢ) / λ."
    )
    direction: Annotated[Direction | None, OnlyWith("no_minimum")] = Field(
        description="The proof of `no_minimum`: it has y·f ≥ 0 at every point, and > 0 at some."
    )
    scaling: ScalingReply | None = Field(
        description="With `standardize`: w and b refer to the scaled points."
    )
    contours: Boundary | None = Field(description="With `view`: polylines, in the caller's units.")
    landscape: LandscapeReply | None = Field(
        description="With `landscape`, and two features or more: the loss around w."
    )
    generalization: GeneralizationReply | None = Field(
        description="With `generalization`, if the fit is `optimal`: its test error and bounds."
    )


class RegressionFitReply(StrictModel):
    status: Literal["optimal", "inexact"] = Field(
        description="`optimal` promises a residual of at most 1e-6."
    )
    message: str = Field(description=MESSAGE)
    w: list[float] | None = Field(
        description="In f(x) = w·φ(x) + b. Null for a kernel. With `l1`, a dropped coefficient is exactly 0."
    )
    b: float = Field(description="The bias in f(x) = w·φ(x) + b.")
    objective: float = Field(description="λR(w) + Σ weight · loss")
    residual: float = Field(description="The duality gap, relative to the objective.")
    fitted: list[float] = Field(description="f at each point, in the caller's units.")
    errors: list[float] = Field(description="y − f at each point, as the loss sees it.")
    losses: list[float] = Field(description="Each point's loss, before its weight.")
    point_weights: list[float] = Field(
        description="aᵢ = loss′(yᵢ − fᵢ) times the point's weight. With `l2` and λ > 0, w = Σ aᵢφ(xᵢ) / λ."
    )
    rmse: float = Field(description="The root mean squared error, on the points whose weight is not 0.")
    r2: float | None = Field(
        description="R² on the points whose weight is not 0. Null if their targets are all equal."
    )
    scaling: ScalingReply | None = Field(
        description="With `standardize`: w and b refer to the scaled points."
    )
    target_scaling: TargetScaling | None = Field(
        description="If asked for: all but `fitted`, `rmse` and `curve` refer to (y − mean) / scale."
    )
    curve: Curve | None = Field(description="With `view`: f over that range.")
    loss_curves: dict[str, Polyline] | None = Field(
        description="With `loss_curves`: each loss by name, over a range that holds `errors`."
    )
    landscape: LandscapeReply | None = Field(
        description="With `landscape`, and two features or more: the loss around w."
    )


def fit_loss(request: FitRequest | RegressionFitRequest, deadline: Deadline) -> Json:
    """Minimise a regularised loss

    Minimises λR(w) + Σ loss(yᵢf(xᵢ)): the SVM, logistic regression, least squares, ridge or LASSO.
    With `targets` in place of `labels`, the loss is of yᵢ − f(xᵢ): the tube, squared, or Huber's.

    With a kernel that has no list of features, any loss but the SVM's own takes at most 1,000 points.
    """
    if isinstance(request, RegressionFitRequest):
        return _regression(request, deadline)
    sample = request.sample()
    prepared = sample.prepared(request.weighted(request.model_at(1.0)))
    if not_convex := not_a_kernel(prepared.problem):
        return not_convex
    objective = Objective(LOSSES[request.loss], request.penalty, request.strength)
    evaluator = request.evaluator(sample, request.classes) if request.generalization else None
    answer = fit(prepared.problem.without_absent(), objective, deadline.share(0.6) if evaluator else deadline)
    reply = null_reply(FitReply) | {
        "status": answer.status,
        "classes": request.classes,
        "scaling": prepared.scaling if request.standardize else None,
    }
    if isinstance(answer, NoMinimum):
        return reply | {
            "message": "There is no minimum: a boundary has no point on its wrong side, so a longer w "
            "always lowers the loss; give lambda a value above 0.",
            "direction": {"w": answer.direction.w, "b": answer.direction.b},
        }
    if evaluator and answer.is_proved:
        reply["generalization"] = generalization(prepared, objective, answer, evaluator, deadline)
    if request.view:
        classifier, is_constant = (
            answer.best.candidate.classifier,
            np.ptp(answer.best.decision) < _CONSTANT_TOLERANCE,
        )
        lines = [] if is_constant else outline(classifier, prepared.scaling, request.view.as_view())[0]
        reply["contours"] = {"boundary": lines}
    return reply | _fit_fields(request, prepared.problem, objective, answer)


def _regression(request: RegressionFitRequest, deadline: Deadline) -> Json:
    sample, losses = request.sample(), request.losses()
    line = request.view and request.view.as_plane(request.width)
    prepared = request.model_at(1.0).prepare(sample.points, None, sample.weights)
    is_present, is_standardized = sample.is_present, request.standardize_target
    targets = Targets.of(sample.labels, is_present, bias=request.bias, standardize=is_standardized)
    problem = replace(prepared.problem, targets=targets.centred)
    if not_convex := not_a_kernel(problem):
        return not_convex
    objective = Objective(losses[request.loss], request.penalty, request.strength)
    answer = fit(problem.without_absent(), objective, deadline)
    assert isinstance(answer, Fit)  # Each of these losses grows both ways, so it has a minimum.
    answer = replace(answer, best=replace(answer.best, residual=answer.best.residual + targets.rounding))

    def unscaled(values: Floats) -> Floats:
        return targets.mean + targets.scale * (values + targets.offset)

    reply = null_reply(RegressionFitReply)
    reply |= _fit_fields(request, problem, objective, answer, 2.0 ** frexp(targets.spread)[1])
    decision = reply.pop("decision")
    rmse, r2 = regression_scores(targets.centred[is_present], decision[is_present])
    reply |= {
        "status": answer.status,
        "b": reply["b"] + targets.offset,
        "fitted": unscaled(decision),
        "errors": targets.centred - decision,
        "rmse": rmse * targets.scale,
        "r2": r2,
        "scaling": prepared.scaling if request.standardize else None,
        "target_scaling": {"mean": targets.mean, "scale": targets.scale} if is_standardized else None,
    }
    if request.loss_curves:
        reply["loss_curves"] = over_errors(losses, reply["errors"][is_present])
    if request.view and line:
        view, classifier = request.view, answer.best.candidate.classifier
        x, f = curve(classifier, prepared.scaling, view.x1, line, view.resolution)
        reply["curve"] = {"x": x, "f": with_nulls(unscaled(f))}
    return reply


def _fit_fields(
    request: PenaltyFields, problem: Problem, objective: Objective, answer: Fit, unit: float = 1.0
) -> Json:
    """`unit` is a power of two, about the size of f."""
    best, present = answer.best, problem.without_absent()
    classifier, decision = best.candidate.classifier, problem.spread(best.decision)
    if problem.is_present is not None:
        decision[~problem.is_present] = classifier.decision(problem.points[~problem.is_present])
        refuse_overflow(decision[None], "points")
    w = None if problem.space.is_kernel or classifier.w is None else classifier.w / unit
    is_zero = w is not None and has_cancelled(w, best.candidate.dual_coefs * present.signs, present.lifted)
    w, b = without_noise(present, w, classifier.b / unit, best.decision / unit, is_zero=is_zero)
    reply: Json = {
        "message": _message(answer),
        "w": None if w is None else w * unit,
        "b": b * unit,
        "objective": best.value,
        "residual": best.residual,
        "decision": decision,
        "losses": problem.spread(objective.loss.value(objective.arguments(present, best.decision))),
        "point_weights": problem.spread(best.candidate.dual_coefs),
    }
    if w is not None and isinstance(classifier, FeatureClassifier) and request.landscape:
        with np.errstate(all="ignore"):
            reply["landscape"] = landscape(present, objective, classifier)
    return reply


def _message(answer: Fit) -> str:
    if answer.timed_out:
        return "Time ran out before this fit could be proved optimal; try fewer points or a larger lambda."
    if not answer.is_proved:
        cause = "Floating-point numbers are too coarse to prove this fit optimal"
        return f"{cause}; try standardizing or a larger lambda."
    if not answer.best.value:
        return "Proved optimal, with no loss at all; other w may do as well."
    return "Proved optimal."
