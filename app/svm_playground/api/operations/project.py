"""The project operation: two coordinates for each point, however many features it has."""

from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.operations import solve
from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.class_codes import MOST_CLASSES, class_indices
from svm_playground.models.machines import Strategy
from svm_playground.models.solution import Solution
from svm_playground.picture import projections
from svm_playground.picture.projections import Projection
from svm_playground.schema.fields import ManyLabels, PointArray, StrictModel, as_array
from svm_playground.schema.replies import Json, Polyline, SolveReply, null_reply
from svm_playground.schema.requests import ClassesRequest, SolveRequest, Targets, as_targets
from svm_playground.solver.scaling import Scaling
from svm_playground.theory.evaluation import Sample

Method = Literal["margin", "pca", "slice"]


class ProjectRequest(SolveRequest):
    remedies: ClassVar[dict[str, str]] = ClassesRequest.remedies

    points: PointArray = Field(min_length=1, description=SolveRequest.model_fields["points"].description)
    labels: ManyLabels | None = Field(  # type: ignore[assignment]
        None,
        description=f"One a point. `margin` needs two distinct values; the others take up to {MOST_CLASSES}.",
    )
    targets: Targets | None = Field(None, description="For `pca` and `slice`, in place of `labels`.")
    strategy: Strategy = Field("ovo", description="As in `/multiclass`. It changes no projection.")
    method: Method = Field("margin", description="Along w, on the principal axes, or by two features.")

    def sample(self) -> Sample:
        if self.labels is not None and self.targets is not None:
            raise InputError(
                "targets", "cannot be given along with labels. Leave one of them out.", "conflict"
            )
        if self.labels is not None:
            return super().sample()
        if self.method == "margin":
            reason = (
                'is missing, and "margin" needs two classes. Give them, or set method to "pca" or "slice".'
            )
            raise InputError("labels", reason, "missing")
        count = len(self.points)
        return self.sample_with(
            np.ones(count) if self.targets is None else as_targets(self.targets, self.points)
        )


class PlaneReply(StrictModel):
    origin: list[float] = Field(description="The point of the input space that has the coordinates (0, 0).")
    axes: list[list[float]] = Field(description="With `origin`, a request's `view.plane`.")
    components: list[list[float]] = Field(
        description="A point x has the coordinates components·(x − origin)."
    )


class ProjectReply(StrictModel):
    method: Method = Field(description="`margin` gives way to `pca` where there is no classifier, or w = 0.")
    coordinates: Polyline = Field(description="A pair for each point. For `margin` the first is f/‖w‖.")
    predict_coordinates: Polyline | None = Field(
        description="With `predict`: a pair for each of those points."
    )
    plane: PlaneReply | None = Field(
        description="The plane of the view, in the caller's units. For `margin` it is null unless the "
        "model is linear."
    )
    explained: tuple[float, float] | None = Field(description="For `pca`: each axis's share of the variance.")
    features: tuple[int, int] | None = Field(
        description="For `slice`: the indices, from 0, of the most telling pair. One feature gives [0, 0]."
    )
    feature: int | None = Field(description="For `slice` with `targets`: the most telling one alone.")
    through: list[float] | None = Field(description="For `slice`: each feature's median.")


class MarginReply(ProjectReply, SolveReply):
    """For `margin`, the whole reply of `/solve` comes too."""


def project(request: ProjectRequest, deadline: Deadline) -> Json:
    """Two coordinates for each point

    `margin` fits the SVM, and projects its feature space orthogonally: f/‖w‖ across, and upward the first
    principal component of the rest. So the boundary is at 0, and each point is at its true distance from it.

    `pca` and `slice` fit nothing. `pca` takes the principal axes of the points, after `standardize`. `slice`
    takes the two features that say most about the class, and holds the others at their medians. With
    `targets` it takes one feature, and with neither `labels` nor `targets` the two that vary most.
    """
    if request.method == "margin":
        return _margin(request, deadline)
    sample = request.sample()
    points = sample.points
    if request.method == "pca":
        scaling = Scaling.fit(points) if request.standardize else Scaling.identity(request.width)
        return _reply(request, "pca", projections.principal_axes(points, scaling))
    feature, through = None, np.median(points, 0)
    if request.targets is not None:
        features = (feature := projections.telling_feature(points, sample.labels), feature)
    elif request.labels is None:
        features = projections.widest_pair(points)
    else:
        features = projections.telling_pair(points, class_indices(sample.labels))
    reply = _reply(request, "slice", projections.slice_through(points, features, through))
    return reply | {"features": features, "feature": feature, "through": through}


def is_settled(reply: Json) -> bool:
    return "status" not in reply or solve.is_settled(reply)


def _margin(request: ProjectRequest, deadline: Deadline) -> Json:
    if request.labels is not None and (count := len(request.classes)) > 2:
        reason = f'hold {count} classes, but "margin" needs two. Send two, or set method to "pca".'
        raise InputError("labels", reason, "conflict")
    prepared = solve.prepared_for(request)
    seconds = projections.seconds_along_w(prepared)
    deadline.require(seconds)
    if not deadline.is_first_try:
        deadline = deadline.earlier_by(min(seconds, deadline.remaining / 3))
    reply, answer = solve.answered(request, prepared, deadline)
    if not (isinstance(answer, Solution) and answer.margin):
        found = projections.principal_axes(prepared.mapped.given_points, prepared.scaling)
        return reply | _reply(request, "pca", found)
    with np.errstate(all="ignore"):
        return reply | _reply(request, "margin", projections.along_w(prepared, answer))


def _reply(request: ProjectRequest, method: Method, projection: Projection) -> Json:
    reply: dict[str, Any] = null_reply(ProjectReply) | {"method": method, "explained": projection.explained}
    reply["coordinates"] = _finite(projection.coordinates, "points")
    if request.predict is not None:
        with np.errstate(all="ignore"):
            found = projection.of(as_array(request.predict, request.width))
        reply["predict_coordinates"] = _finite(found, "predict")
    if plane := projection.plane:
        reply["plane"] = {"origin": plane.origin, "axes": plane.axes, "components": projection.components}
    return reply


def _finite(coordinates: Floats, field: str) -> Floats:
    solve.refuse_overflow(coordinates.T, field)
    return np.ascontiguousarray(coordinates)
