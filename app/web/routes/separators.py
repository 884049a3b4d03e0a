"""POST /separators"""

from functools import partial
from math import inf
from typing import Annotated, Literal

import numpy as np
from fastapi import APIRouter, Body, Response
from pydantic import Field

from app.svm.deadline import Deadline
from app.svm.errors import InputError
from app.svm.explain import explain
from app.svm.separability import Witness
from app.svm.solve import solve
from app.theory.separators import Line, Plane
from app.web.examples import SEPARATORS_EXAMPLES
from app.web.fields import Coordinate, Number, Pair, StrictModel
from app.web.json_route import Json, JsonResponse
from app.web.replies import ScalingReply
from app.web.requests import SampleFields, SpaceFields
from app.web.routes.common import is_proved, new_router
from app.web.runner import Runner


class LineRequest(StrictModel):
    angle: Number = Field(
        ge=-360, le=360, description="Of the normal that points to the positive class, in degrees."
    )
    through: Pair | None = Field(None, description="A place on the line, in the plane of the features.")
    offset: Coordinate | None = Field(
        None, description="As in the reply. Give this or `through`; 0 with neither."
    )

    def line(self) -> Line:
        if self.through and self.offset is not None:
            raise InputError("line.offset", "cannot be given along with through. Leave one of them out.")
        if self.through:
            return Line.through(self.angle, np.array(self.through))
        return Line(self.angle % 360, self.offset or 0.0)


class SeparatorsRequest(SpaceFields, SampleFields):
    line: LineRequest | None = Field(None, description="A line of your own to measure.")


class LineReply(StrictModel):
    """The places u with (cos angle, sin angle)·u + offset = 0."""

    angle: float
    offset: float
    margin: float = Field(description="The least y·distance. It is negative if a point is on the wrong side.")


class MeasuredLine(LineReply):
    distances: list[float] = Field(description="Of each point from the line: its projection on the normal.")
    misclassified: int
    widest: float = Field(description="The margin after the best shift at this angle.")


class SeparatorsReply(StrictModel):
    status: Literal["optimal", "not_separable", "inexact"] = Field(description="Of the hard-margin SVM.")
    message: str
    svm: LineReply | None = Field(description="Null unless the status is `optimal`.")
    angles: list[float] = Field(description="Each whole degree from 0 to 360, and the SVM's angle.")
    widest_margins: list[float] = Field(description="The greatest margin of any line at each angle.")
    fan: list[LineReply] = Field(description="Some of the infinitely many other separating lines.")
    line: MeasuredLine | None
    scaling: ScalingReply | None = Field(description="With `standardize`: lines refer to the scaled points.")


def router(runner: Runner) -> APIRouter:
    routes = new_router("Theory")

    @routes.post("/separators", response_model=SeparatorsReply, summary="Any line's margin, beside the SVM's")
    async def separators(
        request: Annotated[SeparatorsRequest, Body(openapi_examples=SEPARATORS_EXAMPLES)],
    ) -> Response:
        """For a space with two features: `identity` or `squares`."""
        work = partial(_compared, request)
        return JsonResponse(await runner.run(work, points=len(request.points), is_final=is_proved))

    return routes


def _compared(request: SeparatorsRequest, deadline: Deadline) -> Json:
    sample = request.sample()
    posed = request.model_at(inf).pose(sample.points, sample.signs)
    plane, answer = Plane(posed.problem), solve(posed.problem, None, deadline).answer
    status, best = "not_separable", None
    if not isinstance(answer, Witness):
        status, best = ("optimal", Line.of(answer)) if answer.certificate.holds else ("inexact", None)

    def described(line: Line) -> Json:
        return vars(line) | {"margin": plane.margin(line)}

    measured = None
    if request.line:
        line = request.line.line()
        if not request.bias and line.offset:
            raise InputError(
                "line", "must pass through the origin when there is no bias. Give only its angle."
            )
        distances = plane.distances(line)
        measured = described(line) | {
            "distances": distances,
            "misclassified": int((sample.signs * distances <= 0).sum()),
            "widest": float(plane.widest_at(np.array([line.angle]))[0]),
        }
    angles = np.union1d(np.arange(361.0), [best.angle] if best else [])
    return {
        "status": status,
        "message": explain(posed.problem, answer, is_standardized=request.standardize),
        "svm": described(best) if best else None,
        "angles": angles,
        "widest_margins": plane.widest_at(angles),
        "fan": [described(line) for line in plane.fan(best)] if best else [],
        "line": measured,
        "scaling": posed.scaling if request.standardize else None,
    }
