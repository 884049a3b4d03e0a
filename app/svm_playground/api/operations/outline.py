"""The boundary of any classifier, such as an iterate."""

from dataclasses import replace
from math import hypot
from typing import Annotated

import numpy as np
from pydantic import Field

from svm_playground.errors import InputError
from svm_playground.kernels.formulas.parser import MAX_LENGTH, read_boundary
from svm_playground.kernels.formulas.spelling import as_text
from svm_playground.models.problem import Problem
from svm_playground.picture import boundary, contours
from svm_playground.picture.plane import restricted
from svm_playground.schema.fields import Coordinate, StrictModel
from svm_playground.schema.limits import MAX_POINTS
from svm_playground.schema.replies import Json, Level, Levels, Polyline
from svm_playground.schema.requests import PlaneView, SampleFields, SpaceFields, require_one_per_point
from svm_playground.solver.classifier import Classifier, FeatureClassifier, expansion
from svm_playground.solver.scaling import Scaling
from svm_playground.theory.evaluation import Sample
from svm_playground.theory.typed_boundary import TypedBoundary

_RESOLUTION = 64
_MOST_LEVELS = 16
Numbers = Annotated[list[Coordinate], Field(max_length=MAX_POINTS, fail_fast=True)]


class OutlineRequest(SpaceFields, SampleFields):
    w: Numbers | None = Field(None, description="One for each feature. Give this, `terms` or `formula`.")
    terms: Numbers | None = Field(None, description="βᵢ = αᵢyᵢ for each point, for f = Σβᵢ K(xᵢ, x) + b.")
    b: Coordinate = Field(0.0, description="The bias, with `w` or `terms`.")
    formula: str | None = Field(
        None,
        max_length=10 * MAX_LENGTH,
        description="f, or an equation such as `x2 = 3*x1 + 1`, in the points' own units. "
        "It is the whole of f, so no feature map, kernel or standardizing applies to it.",
    )
    view: PlaneView | None = Field(None, description="The rectangle to draw. Without it, nothing is drawn.")
    levels: list[Coordinate] = Field([], max_length=_MOST_LEVELS, description="More values of f to trace.")


class FormulaReply(StrictModel):
    text: str = Field(description="f, as it was understood.")
    decision: list[float] = Field(description="f at each point.")
    misclassified: int = Field(description="The number of points with y·f ≤ 0.")
    w: list[float] | None = Field(description="The coefficients of f, if it is linear.")
    b: float | None = Field(description="f at the origin, if f is linear.")
    margin: float | None = Field(
        description="The least y·f/‖w‖, if f is linear. It is negative if a point is on the wrong side."
    )


class OutlineReply(StrictModel):
    boundary: list[Polyline] = Field(description="f = 0, from a coarse grid.")
    contours: Levels = Field(description="f = −1, 0 and 1, as in `/solve`.")
    regions: Levels = Field(description="Rings around where f exceeds each level, as in `/solve`.")
    levels: list[Level] = Field(description="The curves at each of the request's `levels`.")
    formula: FormulaReply | None = Field(description="With `formula`: how it does on the points.")


def outline(request: OutlineRequest) -> Json:
    """The boundary of a classifier of your own"""
    if [request.w, request.terms, request.formula].count(None) != 2:
        raise InputError(
            "w", "or terms or formula must be given, and only one. Give one of them.", "conflict"
        )
    sample, measured = request.sample(), None
    classifier: Classifier
    if request.formula is None:
        prepared = sample.prepared(request.model_at(1.0))
        classifier, scaling = _classifier(request, prepared.problem), prepared.scaling
    else:
        if request.b:
            raise InputError("b", "cannot be given along with formula. Add it to the formula.", "conflict")
        tree = read_boundary(request.formula, request.width)
        typed = TypedBoundary.of(tree, sample.points)
        classifier, scaling = typed.classifier, Scaling.identity(request.width)
        measured = {"text": as_text(tree)} | _measured(typed, sample)
    levels = [*boundary.LEVELS.values(), *request.levels]
    traced = [contours.Level(level, [], []) for level in levels]
    if request.view and (measured or any(request.w or request.terms or [])):
        view = request.view.as_view()
        drawn, scaling = restricted(classifier, scaling, view.plane)
        resolution = boundary.affordable_resolution([drawn], _RESOLUTION * (2 if measured else 1))
        wanted = boundary.resolution_for(drawn, view.spans / scaling.scale, resolution)
        x1, x2 = view.axes(min(wanted, 2 * resolution))
        values = boundary.decision_grid(drawn, scaling, x1, x2)
        with np.errstate(all="ignore"):
            traced = contours.traced_levels(x1, x2, values, levels, view.decimals)
    usual = dict(zip(boundary.LEVELS, traced, strict=False))
    return {
        "boundary": usual["boundary"].lines,
        "contours": {name: level.lines for name, level in usual.items()},
        "regions": {name: level.rings for name, level in usual.items()},
        "levels": traced[len(usual) :],
        "formula": measured,
    }


def _measured(typed: TypedBoundary, sample: Sample) -> Json:
    margins, (w, b) = (sample.labels * typed.decision)[sample.is_present], typed.line or (None, None)
    return {
        "decision": typed.decision,
        "misclassified": int(np.count_nonzero(margins <= 0)),
        "w": w,
        "b": b,
        "margin": None if w is None else float(margins.min()) / hypot(*w) + 0.0,
    }


def _classifier(request: OutlineRequest, problem: Problem) -> Classifier:
    if request.terms is not None:
        require_one_per_point("terms", request.terms, request.points, "Give one term a point.")
        nonzero = np.flatnonzero(request.terms)
        return replace(expansion(problem, nonzero, np.array(request.terms)[nonzero]), b=request.b)
    if problem.space.is_kernel or len(request.w or []) != problem.lifted.shape[1]:
        raise InputError("w", "needs one entry for each feature. With a kernel, give terms.", "conflict")
    return FeatureClassifier(problem.features, np.array(request.w), request.b)
