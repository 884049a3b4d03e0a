"""The multiclass operation: one-vs-one or one-vs-rest, from two-class machines."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.operations import solve
from svm_playground.api.operations.probability import calibrated
from svm_playground.api.operations.solve import machine_reply, refuse_overflow
from svm_playground.arrays import Floats
from svm_playground.data.files.table import quoted
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.class_codes import MOST_CLASSES
from svm_playground.models.fitted import Fitted, fit
from svm_playground.models.machines import pairs_of
from svm_playground.picture.class_regions import class_regions, probability_levels, seconds_to_draw
from svm_playground.schema.fields import Flag, Label, PointArray, StrictModel, as_array, count_of
from svm_playground.schema.limits import MAX_POINTS
from svm_playground.schema.replies import (
    DIRECTION,
    MESSAGE,
    PROBABILITIES,
    UNDEFINED,
    Answered,
    CalibrationReply,
    Json,
    Level,
    NotConvex,
    NuRange,
    Polyline,
    SolveReply,
    Status,
    null_reply,
)
from svm_playground.schema.requests import (
    ClassesRequest,
    FormulationFields,
    GridView,
    ProbabilityFields,
    WarmStart,
    require_one_per_point,
)
from svm_playground.schema.weights import as_text

Index = Annotated[int, Field(strict=True, ge=0, lt=MAX_POINTS)]


class MulticlassRequest(ProbabilityFields, ClassesRequest, FormulationFields):
    warm_start: list[WarmStart] | None = Field(
        None,
        max_length=len(pairs_of(MOST_CLASSES, "ovo")),
        description="The `alphas` of each machine in an earlier reply. Changes the time, never the answer.",
    )
    moved: list[Index] | None = Field(
        None,
        max_length=MAX_POINTS,
        fail_fast=True,
        description="The points that changed since `warm_start`. It is never needed, "
        "since a machine whose answer still holds takes no step.",
    )
    view: GridView | None = Field(None, description="Also return the picture of this rectangle.")
    predict: PointArray | None = Field(None, description="More points to classify.")
    brief: Flag = Field(False, description="For an update in mid-drag: each machine's reply is brief.")

    def point_counts(self) -> dict[str, int]:
        return {"predict": count_of(self.predict), "points": len(self.points)}

    def hints(self) -> list[Floats] | None:
        if self.warm_start is None:
            return None
        sizes, remedy = (
            list(map(self.labels.count, self.classes)),
            "Give each machine's alphas, or leave it out.",
        )
        if len(self.warm_start) != len(pairs := pairs_of(len(sizes), self.strategy)):
            reason = f"has {len(self.warm_start)} lists for {len(pairs)} machines. {remedy}"
            raise InputError("warm_start", reason, "conflict")
        for number, (negative, positive) in enumerate(pairs):
            count = sum(sizes) if negative is None else sizes[negative] + sizes[positive]
            require_one_per_point(f"warm_start[{number}]", self.warm_start[number], range(count), remedy)
        return [np.array(alphas) for alphas in self.warm_start]


class MachineReply(SolveReply):
    """The `/solve` reply for one machine's points, in the space and the scaling of all the points."""

    classes: tuple[Label | None, Label] = Field(  # type: ignore[assignment]
        description="[negative, positive]; null stands for the rest."
    )
    indices: list[int] = Field(
        description="The indices of its points in the request. The machine's other lists are in this order."
    )


class Votes(StrictModel):
    labels: list[Label] = Field(description="The class that wins at each point of `predict`.")
    decision: list[list[float]] = Field(description="For each point, the f of each machine.")
    probabilities: list[list[float]] | None = Field(None, description=PROBABILITIES)


class MulticlassReply(StrictModel):
    """If any machine has no classifier, there are no predictions, and `machines` says why."""

    status: Status = Field(description="`optimal` if every machine is.")
    message: str = Field(description=MESSAGE)
    classes: list[Label] = Field(description="The labels, in rising order.")
    strategy: Literal["ovo", "ovr"] = Field(description="One against one, or one against the rest.")
    machines: list[MachineReply] = Field(description="For each pair, in scikit-learn's order, or each class.")
    support_vectors: Answered[list[int]] = Field(
        description="The points that are support vectors of any machine."
    )
    fitted: Answered[list[Label]] = Field(description="The prediction at each point.")
    standings: dict[Literal["free", "bounded", "wrong", "witness"], list[int]] = Field(
        description="The points to mark, as in `/solve`. The witness is that of the first machine with one."
    )
    predictions: Votes | None = Field(
        description="With `predict`: the class and each machine's f at those points."
    )
    regions: list[list[Polyline]] | None = Field(
        description="With `view`: for each class, rings around where it wins. Fill by the even-odd rule."
    )
    borders: list[Polyline] | None = Field(description="With `view`: the lines between the regions.")
    doubts: dict[Literal["tied", "unclaimed", "contested"], list[Polyline]] | None = Field(
        description="With `view`: rings around where votes tie, or no machine or several have f > 0."
    )
    undefined: list[Polyline] | None = Field(description=UNDEFINED)
    direction: NotConvex[list[float]] = Field(description=DIRECTION)
    nu_range: NuRange | None = Field(description="With `nu`: the range that suits every machine.")
    calibration: CalibrationReply | None = Field(
        description="With `probability`: Platt's sigmoids, and what they were fitted to."
    )
    probability_levels: list[list[Level]] | None = Field(
        description="With `probability` and `view`: for each class, its probability's contours from ¼ up."
    )


def multiclass(request: MulticlassRequest, deadline: Deadline) -> Json:
    """Several classes, with a proof for each machine

    With `ovo`, each pair of classes has a machine, and they vote. A tie goes to the greatest sum of signed
    decision values. With `ovr`, each class has one against the rest, and the greatest f wins.
    """
    return reply_for(request, fit_for(request, deadline), deadline)


def fit_for(request: MulticlassRequest, deadline: Deadline) -> Fitted:
    prepared = replace(request.sample().prepared(request.model()), strategy=request.strategy)
    if max(request.moved or [0]) >= len(request.points):
        raise InputError(
            "moved", f"names a point beyond the {len(request.points)}. Count from 0.", "conflict"
        )
    return fit(
        prepared, deadline, request.hints(), any_alphas=request.brief, predictions=count_of(request.predict)
    )


def reply_for(request: MulticlassRequest, fitted: Fitted, deadline: Deadline) -> Json:
    prepared, classes, machines = fitted.prepared, request.classes, []
    for number, (machine, (negative, positive)) in enumerate(
        zip(fitted.machines, prepared.pairs, strict=True)
    ):
        pair = (None if negative is None else classes[negative], classes[positive])
        machines.append(machine_reply(prepared, machine, pair, deadline, is_brief=request.brief))
        machines[-1]["indices"] = fitted.indices_of(number)
    reply: Json = null_reply(MulticlassReply) | {
        "status": fitted.status,
        "message": "Every machine was proved optimal.",
        "classes": classes,
        "strategy": request.strategy,
        "machines": machines,
        "standings": fitted.support_status,
    }
    if request.nu is not None:
        leasts, greatests = zip(*(each["nu_range"].values() for each in machines), strict=True)
        reply["nu_range"] = {"least": None if None in leasts else max(leasts), "greatest": min(greatests)}
    worst = machines[fitted.worst]
    if fitted.status != "optimal":
        names = ["the rest" if each is None else quoted(as_text(each)) for each in worst["classes"]]
        reply["message"] = f"For {names[1]} against {names[0]}: {worst['message']}"
    if worst["direction"] is not None:
        reply["direction"] = np.bincount(worst["indices"], worst["direction"], len(request.points))
    if not fitted.can_predict:
        return reply

    sigmoids = None
    if request.probability:
        reply["calibration"], sigmoids = calibrated(request, fitted, deadline)
    if request.view:
        view, resolution = request.view.as_view(), request.view.resolution
        deadline.require(seconds_to_draw(fitted, view, resolution))
        reply |= vars(class_regions(fitted, view, resolution))
        reply["probability_levels"] = sigmoids and probability_levels(fitted, sigmoids, view)
    if request.predict is not None:
        refuse_overflow(decisions := fitted.decisions(as_array(request.predict, request.width)))
        labels = request.classes_at(fitted.voting.winners(decisions))
        reply["predictions"] = {"labels": labels, "decision": np.ascontiguousarray(decisions.T)}
        if sigmoids:
            reply["predictions"]["probabilities"] = sigmoids.probabilities(decisions)
    return reply | {
        "fitted": request.classes_at(fitted.training_predictions),
        "support_vectors": fitted.support_vectors,
    }


def is_settled(reply: Json) -> bool:
    return all(map(solve.is_settled, reply["machines"]))
