"""The one-class operation: a boundary round one cloud of points, with a certificate and its picture."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.operations import answers
from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import KERNELS, SpaceChoice
from svm_playground.models.fitted import Fitted
from svm_playground.models.model import Model, Prepared
from svm_playground.models.outliers import Outliers
from svm_playground.models.reduced_hulls import NoMargin
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Outcome
from svm_playground.parameters import DEFAULT_OUTLIER_SHARE, MIN_NU
from svm_playground.picture.boundary import BOUNDARY
from svm_playground.schema.fields import Number, OneOf, StrictModel, as_array, parameter_fields
from svm_playground.schema.replies import (
    OPTIMAL,
    Answered,
    AnswerReply,
    Boundary,
    Json,
    NuRange,
    OnlyWith,
    PictureReply,
    null_reply,
)
from svm_playground.schema.requests import (
    ONE_OR_MORE_POINTS,
    DragFields,
    KernelFields,
    PointFields,
    ViewRequest,
)


class OutliersRequest(parameter_fields(["shape"]), KernelFields, PointFields):  # type: ignore[misc]
    """Points, and the boundary to fit round them."""

    remedies: ClassVar[dict[str, str]] = {
        "points": ONE_OR_MORE_POINTS,
        "labels": "One class needs no labels. Leave them out.",
        **dict.fromkeys(("C", "lambda", "mode"), "Give nu, the greatest share of outliers."),
        "bias": "The boundary always has an offset. Leave it out.",
    }

    kernel: Annotated[str, OneOf(KERNELS)] = Field(
        "rbf",
        description="As in `/solve`, but by default `rbf`, unless a feature map or a typed formula is given.",
    )
    nu: Number = Field(
        DEFAULT_OUTLIER_SHARE,
        ge=MIN_NU,
        le=1,
        description="ν. At most this share of the points are outliers, and at least it are support vectors.",
    )

    def space(self) -> SpaceChoice:
        space: SpaceChoice = super().space()
        plain = replace(space, kernel="linear")
        if "kernel" in self.model_fields_set or plain.is_input_plane:
            return space
        if not plain.is_kernel:
            self._refuse_kernel_parameters()
        return plain

    def model(self) -> Model:
        return Model(
            self.space(), standardize=self.standardize, task="outliers", nu=self.nu, shape=self.shape
        )


class OneClassRequest(OutliersRequest, DragFields):
    view: ViewRequest | None = Field(None, description="Also return the picture of this rectangle.")


class Verdicts(StrictModel):
    decision: list[float] = Field(description="f at each point of `predict`.")
    labels: list[Literal[-1, 1]] = Field(description="+1 for an inlier, which a point on the boundary is.")


class OneClassReply(PictureReply, AnswerReply):
    """With `no_margin` or `not_a_kernel` there is no boundary, and its fields are null."""

    status: Literal["optimal", "no_margin", "not_a_kernel", "inexact"] = Field(description=OPTIMAL)
    alphas: Annotated[list[float] | None, OnlyWith("optimal", "inexact", "no_margin")] = Field(
        description="The α of each point. They sum to 1, and each is at most C times its weight. With "
        "`no_margin`, Σ αᵢφ(xᵢ) = 0."
    )
    rho: float | None = Field(description="For a plane: f(x) = Σ αᵢK(xᵢ, x) − ρ.")
    w: list[float] | None = Field(description="For a plane with explicit features: f(x) = w·φ(x) − ρ.")
    radius: float | None = Field(description="For a ball: f(x) = R² − ‖φ(x) − Σ αᵢφ(xᵢ)‖².")
    centre: list[float] | None = Field(description="For a ball with explicit features: Σ αᵢφ(xᵢ).")
    cost: float = Field(alias="C", description="1/(νm), where m is the sum of the weights.")
    decision: Answered[list[float]] = Field(description="f at each point. On the boundary it is exactly 0.")
    outliers: Answered[list[int]] = Field(
        description="The indices, from 0, of the points with f < 0 and a weight."
    )
    support_vectors: list[int] | None = Field(
        description="The indices, from 0, of the points with α > 0. Null in a `brief` reply."
    )
    slacks: list[float] | None = Field(
        description="−f at each outlier, and otherwise 0. Null in a `brief` reply."
    )
    roles: list[Literal["inlier", "on_boundary", "outlier"]] | None = Field(
        description="Of each point, by f: above 0, at 0, below 0. Null in a `brief` reply."
    )
    standings: dict[Literal["free", "bounded", "wrong", "witness"], list[int]] = Field(
        description="The points to mark: support vectors on the boundary within and at their bound, and the "
        "outliers; or else those of the witness or the direction."
    )
    nu_range: Annotated[NuRange | None, OnlyWith("no_margin")] = Field(
        description="With `no_margin`: the values of ν that give a boundary."
    )
    contours: Boundary | None = Field(description="With `view`: polylines, in the caller's units.")
    regions: Boundary | None = Field(
        description="With `view`: closed rings around the inliers. Fill by the even-odd rule."
    )
    predictions: Verdicts | None = Field(
        description="With `predict`: f and the verdict at each of those points."
    )


_NULL_REPLY = null_reply(OneClassReply)


def one_class(request: OneClassRequest, deadline: Deadline) -> Json:
    """Find the outliers, with a proof

    In feature space, `plane` parts the points from the origin with the widest margin, and `ball` is the
    smallest ball round them. At most the share `nu` of them may lie outside. With RBF the two agree.
    """
    prepared = prepared_for(request)
    if outcome := answers.in_mid_drag(request, prepared):
        return _reply(request, prepared, outcome, deadline)
    return reply_for(request, fit_for(request, deadline, prepared), deadline)


def prepared_for(request: OneClassRequest) -> Prepared:
    sample = request.sample()
    if request.view:
        request.view.check_term(len(request.points))
    return sample.prepared(request.model())


def fit_for(request: OneClassRequest, deadline: Deadline, prepared: Prepared | None = None) -> Fitted:
    return answers.fitted_for(request, prepared or prepared_for(request), deadline)


def reply_for(request: OneClassRequest, fitted: Fitted, deadline: Deadline) -> Json:
    reply = _reply(request, fitted.prepared, fitted.machines[0], deadline)
    if request.predict is not None and fitted.can_predict:
        answers.refuse_overflow(values := fitted.decisions(as_array(request.predict, request.width)))
        reply["predictions"] = {"decision": values[0], "labels": Outliers.predicted(values[0])}
    return reply


def _reply(request: OneClassRequest, prepared: Prepared, outcome: Outcome, deadline: Deadline) -> Json:
    reply: Json = _NULL_REPLY | {"C": outcome.problem.cost}
    if not isinstance(solution := outcome.answer, Solution):
        if isinstance(solution, NoMargin):
            reply["alphas"] = np.minimum(solution.weights, outcome.problem.bounds)
            reply["nu_range"] = {"least": solution.least, "greatest": 1.0}
        return reply | answers.common_fields(prepared, outcome, solution)
    answer = Outliers(solution)
    reply |= answers.common_fields(prepared, outcome, answer)
    reply |= answers.proof_fields(solution, answer.certificate, answer.classifier)
    reply |= {name: getattr(answer, name) for name in ("alphas", "rho", "radius", "nu_shares")}
    reply |= {"decision": answer.values, "outliers": reply["standings"]["wrong"]}
    if not answer.is_ball:
        reply["w"] = solution.w
    elif solution.w is not None:
        is_shifted = prepared.mapped.unscaled and not request.standardize
        reply["centre"] = solution.w + (prepared.scaling.mean if is_shifted else 0.0)
    if request.brief:
        reply["decision"] = answers.shortened(answer.values, answer.size)
    else:
        reply |= {name: getattr(answer, name) for name in ("support_vectors", "slacks", "roles")}
    if view := request.view:
        reply |= answers.picture_fields(
            prepared, answer.drawn, view, deadline, is_brief=request.brief, levels=BOUNDARY
        )
        reply |= answers.term_fields(prepared, solution, view)
    return reply
