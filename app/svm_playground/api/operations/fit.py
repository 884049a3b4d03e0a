"""Regularised loss minimisation: any loss with any penalty."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.deadline import Deadline
from svm_playground.models.model import Prepared
from svm_playground.picture.boundary import outline
from svm_playground.schema.fields import Flag, Label, LossName, Strength, StrictModel
from svm_playground.schema.recipes import TestFields
from svm_playground.schema.replies import Boundary, Json, Polyline, ScalingReply, null_reply
from svm_playground.schema.requests import PlaneView, SpaceFields
from svm_playground.solver.classifier import FeatureClassifier
from svm_playground.solver.noise import has_cancelled, without_noise
from svm_playground.theory.fitting.fit import Fit, NoMinimum, fit
from svm_playground.theory.fitting.generalization import generalization
from svm_playground.theory.fitting.loss_contours import landscape
from svm_playground.theory.fitting.objective import Objective, Penalty
from svm_playground.theory.losses import LOSSES

_CONSTANT_TOLERANCE = 1e-9
"""An f that varies by less over the points, relative to 1, has no boundary to draw."""


class FitRequest(TestFields, SpaceFields):
    remedies: ClassVar[dict[str, str]] = {
        "lambda": "Give a positive number, or 0 for no penalty.",
        "penalty": "For no penalty, set lambda to 0.",
        "C": "Give lambda, which is 1/C.",
    }

    loss: LossName = Field(
        "hinge", description=", ".join(f"`{name}` {loss.formula}" for name, loss in LOSSES.items())
    )
    penalty: Penalty = Field("l2", description="R(w): `l2` is ½‖w‖², `l1` is ‖w‖₁. A kernel needs `l2`.")
    strength: Strength = Field(
        1.0, alias="lambda", description="λ. With 0 there is no penalty; a kernel needs one."
    )
    view: PlaneView | None = Field(None, description="Also return the boundary within this rectangle.")
    landscape: Flag = Field(
        False, description="Also return the loss's level curves around w. Not for kernels."
    )
    generalization: Flag = Field(
        False, description="Also return the test error, and two bounds on overfitting."
    )


class Direction(StrictModel):
    w: list[float]
    b: float


class LandscapeReply(StrictModel):
    axes: tuple[int, int] = Field(description="The indices of the two coefficients that span the plane.")
    half_width: float
    radius: float = Field(description="Of the penalty's ball through w, within the plane.")
    touching: list[Polyline] = Field(description="The total loss's level curve through w.")
    others: list[Polyline]


class GeneralizationReply(StrictModel):
    """The bounds are on the Rademacher complexity of the least ball that holds w and b, as in `/bounds`."""

    test_method: Literal["fresh", "split", "own"] | None
    test_error: float | None = Field(description="Null if the fit for it was not proved optimal.")
    l2: float = Field(description="‖w‖₂R₂/√m")
    l1: float | None = Field(description="‖w‖₁R∞·√(2 ln(2d)/m). Null without a list of features.")


class FitReply(StrictModel):
    """When the status is `no_minimum` there is no classifier, and its fields are null."""

    status: Literal["optimal", "no_minimum", "inexact"] = Field(
        description="`optimal` promises a residual of at most 1e-6."
    )
    message: str
    classes: tuple[Label, Label]
    w: list[float] | None = Field(
        description="Null for a kernel. With `l1`, a dropped coefficient is exactly 0."
    )
    b: float | None
    objective: float | None = Field(description="λR(w) + Σ weight · loss")
    residual: float | None = Field(description="The duality gap, relative to the objective.")
    decision: list[float] | None = Field(description="f at each point.")
    losses: list[float] | None = Field(description="Each point's loss, before its weight.")
    point_weights: list[float] | None = Field(
        description="aᵢ = −loss′(yᵢfᵢ) times the point's weight. With `l2` and λ > 0, w = Σ aᵢyᵢφ(xᵢ) / λ."
    )
    direction: Direction | None = Field(
        description="The proof of `no_minimum`: it has y·f ≥ 0 at every point, and > 0 at some."
    )
    scaling: ScalingReply | None
    contours: Boundary | None = Field(description="With `view`: polylines, in the caller's units.")
    landscape: LandscapeReply | None
    generalization: GeneralizationReply | None


def fit_loss(request: FitRequest, deadline: Deadline) -> Json:
    """Minimise a regularised loss

    Minimises λR(w) + Σ loss(yᵢf(xᵢ)): the SVM, logistic regression, least squares, ridge or LASSO.
    With a kernel that has no list of features, any loss but the hinge takes at most 1,000 points.
    """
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
    return reply | _fit_fields(request, prepared, objective, answer)


def _fit_fields(request: FitRequest, prepared: Prepared, objective: Objective, answer: Fit) -> Json:
    best, problem, present = answer.best, prepared.problem, prepared.problem.without_absent()
    classifier, decision = best.candidate.classifier, problem.spread(best.decision)
    if problem.is_present is not None:
        decision[~problem.is_present] = classifier.decision(problem.points[~problem.is_present])
    w = None if problem.space.is_kernel else classifier.w
    is_zero = w is not None and has_cancelled(w, best.candidate.dual_coefs * present.signs, present.lifted)
    w, b = without_noise(present, w, classifier.b, best.decision, is_zero=is_zero)
    reply: Json = {
        "message": _message(answer),
        "w": w,
        "b": b,
        "objective": best.value,
        "residual": best.residual,
        "decision": decision,
        "losses": problem.spread(objective.loss.value(present.signs * best.decision)),
        "point_weights": problem.spread(best.candidate.dual_coefs),
    }
    if w is not None and isinstance(classifier, FeatureClassifier) and request.landscape:
        with np.errstate(all="ignore"):
            reply["landscape"] = landscape(present, objective, classifier)
    if request.view:
        is_constant = np.ptp(best.decision) < _CONSTANT_TOLERANCE
        lines = [] if is_constant else outline(classifier, prepared.scaling, request.view.as_view())[0]
        reply["contours"] = {"boundary": lines}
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
