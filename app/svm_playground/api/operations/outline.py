"""The boundary of any classifier, such as an iterate."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from svm_playground.errors import InputError
from svm_playground.models.problem import Problem
from svm_playground.picture import boundary
from svm_playground.picture.contours import trace
from svm_playground.picture.plane import restricted
from svm_playground.schema.fields import Coordinate, StrictModel
from svm_playground.schema.limits import MAX_POINTS
from svm_playground.schema.replies import Json, Levels, Polyline
from svm_playground.schema.requests import PlaneView, SampleFields, SpaceFields, require_one_per_point
from svm_playground.solver.classifier import Classifier, FeatureClassifier, expansion

_RESOLUTION = 64
Numbers = Annotated[list[Coordinate], Field(max_length=MAX_POINTS, fail_fast=True)]


class OutlineRequest(SpaceFields, SampleFields):
    w: Numbers | None = Field(None, description="One for each feature. Give this or `terms`.")
    terms: Numbers | None = Field(None, description="βᵢ = αᵢyᵢ for each point, for f = Σβᵢ K(xᵢ, x) + b.")
    b: Coordinate = 0.0
    view: PlaneView


class OutlineReply(StrictModel):
    boundary: list[Polyline] = Field(description="f = 0, from a coarse grid.")
    contours: Levels = Field(description="f = −1, 0 and 1, as in `/solve`.")
    regions: Levels = Field(description="Rings around where f exceeds each level, as in `/solve`.")


def outline(request: OutlineRequest) -> Json:
    """The boundary of a classifier of your own"""
    prepared = request.sample().prepared(request.model_at(1.0))
    classifier = _classifier(request, prepared.problem)
    if any(request.w or request.terms or []):
        view = request.view.as_view()
        drawn, scaling = restricted(classifier, prepared.scaling, view.plane)
        resolution = boundary.affordable_resolution([drawn], _RESOLUTION)
        wanted = boundary.resolution_for(drawn, view.spans / scaling.scale, resolution)
        x1, x2 = view.axes(min(wanted, 2 * resolution))
        values = boundary.decision_grid(drawn, scaling, x1, x2)
        with np.errstate(all="ignore"):
            levels = trace(x1, x2, values, boundary.LEVELS.values(), view.decimals)
        contours, regions = (dict(zip(boundary.LEVELS, each, strict=True)) for each in levels)
    else:
        contours = regions = {name: [] for name in boundary.LEVELS}
    return {"boundary": contours["boundary"], "contours": contours, "regions": regions}


def _classifier(request: OutlineRequest, problem: Problem) -> Classifier:
    if (request.w is None) == (request.terms is None):
        raise InputError("w", "or terms must be given, and not both. Give one of them.", "conflict")
    if request.terms is not None:
        require_one_per_point("terms", request.terms, request.points, "Give one term a point.")
        nonzero = np.flatnonzero(request.terms)
        return replace(expansion(problem, nonzero, np.array(request.terms)[nonzero]), b=request.b)
    if problem.space.is_kernel or len(request.w or []) != problem.lifted.shape[1]:
        raise InputError("w", "needs one entry for each feature. With a kernel, give terms.", "conflict")
    return FeatureClassifier(problem.features, np.array(request.w), request.b)
