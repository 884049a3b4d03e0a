"""The boundary of any classifier, such as an iterate."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from svm_playground.errors import InputError
from svm_playground.models.problem import Problem
from svm_playground.picture import boundary
from svm_playground.schema.fields import Coordinate, StrictModel
from svm_playground.schema.limits import MAX_POINTS
from svm_playground.schema.replies import Json, Polyline
from svm_playground.schema.requests import Rectangle, SampleFields, SpaceFields, require_one_per_point
from svm_playground.solver.classifier import Classifier, FeatureClassifier, expansion

_RESOLUTION = 64
Numbers = Annotated[list[Coordinate], Field(max_length=MAX_POINTS, fail_fast=True)]


class OutlineRequest(SpaceFields, SampleFields):
    w: Numbers | None = Field(None, description="One for each feature. Give this or `terms`.")
    terms: Numbers | None = Field(None, description="βᵢ = αᵢyᵢ for each point, for f = Σβᵢ K(xᵢ, x) + b.")
    b: Coordinate = 0.0
    view: Rectangle


class OutlineReply(StrictModel):
    boundary: list[Polyline] = Field(description="f = 0, from a coarse grid.")


def outline(request: OutlineRequest) -> Json:
    """The boundary of a classifier of your own"""
    prepared = request.sample().prepared(request.model_at(1.0))
    classifier = _classifier(request, prepared.problem)
    if not any(request.w or request.terms or []):
        return {"boundary": []}
    resolution = boundary.affordable_resolution([classifier], _RESOLUTION)
    with np.errstate(all="ignore"):
        return {
            "boundary": boundary.outline(classifier, prepared.scaling, request.view.as_view(), resolution)[0]
        }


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
