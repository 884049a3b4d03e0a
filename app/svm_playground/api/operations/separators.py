"""The margin of any separating line, beside the SVM's."""

from math import inf
from typing import Literal

import numpy as np
from pydantic import Field

from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.messages import explain
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.schema.fields import Coordinate, Number, Pair, Positive, StrictModel
from svm_playground.schema.replies import MESSAGE, Json, Proved, ScalingReply
from svm_playground.schema.requests import SampleFields, SpaceFields
from svm_playground.theory.separators import Line, Plane


class LineRequest(StrictModel):
    angle: Number = Field(
        ge=-360, le=360, description="Of the normal that points to the positive class, in degrees."
    )
    through: Pair | None = Field(None, description="A point on the line, in the plane of the features.")
    offset: Coordinate | None = Field(
        None,
        description="The line is (cos angle, sin angle)·u + offset = 0. Give this or `through`; 0 with "
        "neither.",
    )
    length: Positive = Field(1.0, description="‖w‖, by which the normal and the offset are multiplied.")

    def line(self) -> Line:
        if self.through and self.offset is not None:
            reason = "cannot be given along with through. Leave one of them out."
            raise InputError("line.offset", reason, "conflict")
        if self.through:
            return Line.through(self.angle, np.array(self.through))
        return Line(self.angle % 360, self.offset or 0.0)


class SeparatorsRequest(SpaceFields, SampleFields):
    line: LineRequest | None = Field(None, description="A line of your own to measure.")


class LineReply(StrictModel):
    """The points u with (cos angle, sin angle)·u + offset = 0."""

    angle: float = Field(description="Of the normal that points to the positive class, in degrees.")
    offset: float = Field(description="The signed distance of the origin from the line.")
    margin: float = Field(description="The least y·distance. It is negative if a point is on the wrong side.")


class MeasuredLine(LineReply):
    distances: list[float] = Field(description="Of each point from the line: its projection on the normal.")
    nearest: int = Field(description="The point with the least y·distance.")
    functional_margin: float = Field(description="The least y·f, which is `margin` times `length`.")
    misclassified: int = Field(description="The number of points on the line or on its wrong side.")
    widest: float = Field(description="The margin after the best shift at this angle.")


class SeparatorsReply(StrictModel):
    status: Literal["optimal", "not_separable", "inexact"] = Field(description="Of the hard-margin SVM.")
    message: str = Field(description=MESSAGE)
    svm: Proved[LineReply] = Field(description="The line with the widest margin.")
    angles: list[float] = Field(description="Each whole degree from 0 to 360, and the SVM's angle.")
    widest_margins: list[float] = Field(description="The greatest margin of any line at each angle.")
    fan: list[LineReply] = Field(description="Some of the infinitely many other separating lines.")
    line: MeasuredLine | None = Field(description="With `line`: your own, measured.")
    scaling: ScalingReply | None = Field(description="With `standardize`: lines refer to the scaled points.")


def separators(request: SeparatorsRequest, deadline: Deadline) -> Json:
    """Any line's margin, beside the SVM's

    For a space with two features: `identity` or `squares` on points of two, or two typed `features`.
    """
    if request.kernel_formula:
        raise InputError("kernel_formula", "has no plane to draw a line in. Leave it out.", "unsupported")
    sample = request.sample()
    prepared = sample.prepared(request.weighted(request.model_at(inf)))
    plane, answer = Plane(prepared.problem), solve(prepared.problem, None, deadline).answer
    best = Line.of(answer) if isinstance(answer, Solution) and answer.certificate.holds else None

    def line_reply(line: Line) -> Json:
        return vars(line) | {"margin": plane.margin(line)}

    measured = None
    if request.line:
        line = request.line.line()
        if not request.bias and line.offset:
            reason = "must pass through the origin when there is no bias. Give only its angle."
            raise InputError("line", reason, "conflict")
        distances = plane.distances(line)
        measured = line_reply(line) | {
            "distances": distances,
            "nearest": int(np.where(sample.is_present, sample.labels * distances, inf).argmin()),
            "functional_margin": request.line.length * plane.margin(line),
            "misclassified": int((sample.labels * distances <= 0)[sample.is_present].sum()),
            "widest": float(plane.widest_at(np.array([line.angle]))[0]),
        }
    angles = np.union1d(np.arange(361.0), [best.angle] if best else [])
    return {
        "status": answer.status,
        "message": explain(prepared.problem, answer),
        "svm": line_reply(best) if best else None,
        "angles": angles,
        "widest_margins": plane.widest_at(angles),
        "fan": [line_reply(line) for line in plane.fan(best)] if best else [],
        "line": measured,
        "scaling": prepared.scaling if request.standardize else None,
    }


def is_settled(reply: Json) -> bool:
    return bool(reply["status"] != "inexact")
