"""The same points under nine models."""

from math import isinf
from typing import Any, Literal

import numpy as np
from pydantic import Field

from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.fitted import Fitted, fit
from svm_playground.models.model import Model
from svm_playground.picture.class_regions import class_regions
from svm_playground.picture.projections import along_w
from svm_playground.schema.fields import Flag, StrictModel
from svm_playground.schema.replies import Answered, Json, Polyline, null_reply
from svm_playground.schema.requests import ClassesRequest, FormulationFields, PlaneView
from svm_playground.theory.evaluation import Sample
from svm_playground.theory.model_comparison import Varied, variations

_RESOLUTION = 56
_SHARES_OF_TIME = 2
"""A model may take this many even shares of the time that is left."""


class CompareRequest(ClassesRequest, FormulationFields):
    vary: Varied = Field(
        "kernel", description="`both` is three values of γ by three of C. With `nu`, ν varies in place of C."
    )
    view: PlaneView | None = Field(None, description="Also return a coarse picture of each.")
    along_w: Flag = Field(False, description="With two classes: also return each one's own `coordinates`.")


class Cell(StrictModel):
    title: str = Field(description="A short name for what sets this model apart.")
    model: dict[str, Any] = Field(description="Its space, `mode`, and `C` or `nu`, as `/solve` takes them.")
    status: Literal[
        "optimal", "inexact", "not_separable", "no_margin", "nu_too_large", "not_a_kernel", "refused"
    ] = Field(
        description="As from `/solve`; or `nu_too_large` or `refused`, where that would refuse this model."
    )
    support_vectors: Answered[list[int]] = Field(
        description="The indices, from 0, of the points with α > 0 in any machine."
    )
    misclassified: Answered[list[int]] = Field(
        description="The indices, from 0, of the points that it gets wrong."
    )
    regions: list[list[Polyline]] | None = Field(
        description="With `view`: for each class, rings around where it wins."
    )
    borders: list[Polyline] | None = Field(description="With `view`: the lines between the regions.")
    coordinates: Polyline | None = Field(description="With `along_w` and w ≠ 0: as from `/project`.")
    margin: float | None = Field(description="With `coordinates`: 1/‖w‖.")


class CompareReply(StrictModel):
    cells: list[Cell] = Field(description="Each has its own proof, or says that it has none.")


def compare(request: CompareRequest, deadline: Deadline) -> Json:
    """Nine models side by side

    They vary the space, C, γ or both. Varying γ without a kernel that has one uses the RBF kernel.
    """
    sample, cells = request.sample(), []
    sample.prepared(request.model())  # Raises the same errors as /solve.
    models = variations(request.model(), request.vary, sample.points)
    for index, (title, model) in enumerate(models.items()):
        share = deadline.share(_SHARES_OF_TIME / (len(models) - index + _SHARES_OF_TIME))
        cell = null_reply(Cell) | {"title": title, "model": model.space.as_fields() | _margin(model)}
        try:
            cells.append(cell | _fitted(request, sample, model, share))
        except InputError as error:  # One space may overflow where the others do not.
            cells.append(cell | {"status": error.code if error.code == "nu_too_large" else "refused"})
    return {"cells": cells}


def _margin(model: Model) -> Json:
    if model.nu is not None:
        return {"mode": "soft", "nu": model.nu}
    loss = {} if model.loss == "hinge" else {"loss": model.loss}
    return {"mode": "hard"} if isinf(model.cost) else {"mode": "soft", "C": model.cost} | loss


def _fitted(request: CompareRequest, sample: Sample, model: Model, deadline: Deadline) -> Json:
    view, fitted = request.view, fit(sample.prepared(model), deadline)
    if not fitted.can_predict:
        return {"status": fitted.status}
    drawn = view and class_regions(fitted, view.as_view(), _RESOLUTION, max_resolution=2 * _RESOLUTION)
    return {
        "status": fitted.status,
        "support_vectors": fitted.support_vectors,
        "misclassified": fitted.support_status["wrong"],
        **({"regions": drawn.regions, "borders": drawn.borders} if drawn else {}),
        **(_along_w(fitted) if request.along_w else {}),
    }


def _along_w(fitted: Fitted) -> Json:
    solution, *others = fitted.solutions
    if others or not solution.margin:
        return {}
    with np.errstate(all="ignore"):
        coordinates = np.ascontiguousarray(along_w(fitted.prepared, solution).coordinates)
    return {"coordinates": coordinates, "margin": solution.margin} if np.isfinite(coordinates).all() else {}
