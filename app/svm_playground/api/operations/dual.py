"""The dual problem: as forces, as convex hulls, written out, and at the user's own α."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.formulations import HINGE
from svm_playground.models.messages import explain
from svm_playground.models.reduced_hulls import NoMargin
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.parameters import MAX_PARAMETER
from svm_playground.schema.fields import Number, StrictModel
from svm_playground.schema.limits import MAX_POINTS
from svm_playground.schema.replies import MESSAGE, Json, Polyline, Proved, ScalingReply, null_reply
from svm_playground.schema.requests import FormulationFields, WarmRequest, require_one_per_point
from svm_playground.theory.dual import worked_example
from svm_playground.theory.dual.forces import forces
from svm_playground.theory.dual.hulls import hulls, overlapping_hulls
from svm_playground.theory.dual.user_alphas import evaluate_alphas
from svm_playground.theory.kernel_matrix import gram

Alpha = Annotated[Number, Field(ge=0, le=MAX_PARAMETER)]


class DualRequest(WarmRequest, FormulationFields):
    alphas: Annotated[list[Alpha], Field(max_length=MAX_POINTS, fail_fast=True)] | None = Field(
        None, description="Your own, one a point, to be measured. Not with `nu` or the squared hinge."
    )


class ForcesReply(StrictModel):
    arms: list[float] = Field(description="Each point's position along the boundary.")
    totals: tuple[float, float] = Field(description="Σα of the negative class and of the positive one.")
    net: float = Field(description="Σαᵢyᵢ. Rounding error is given as 0, here and in the torque.")
    torque: float = Field(description="Σαᵢyᵢ·armᵢ, about the origin.")


class SideReply(StrictModel):
    whole: Polyline = Field(description="The corners of the class's convex hull, among the features.")
    reduced: Polyline = Field(
        description="The corners of the reduced hull: the mixtures in which no point gives more than 2Cᵢ/Σα."
    )
    closest: tuple[float, float] = Field(
        description="The point of the reduced hull that is nearest to the other class's."
    )


class HullsReply(StrictModel):
    negative: SideReply = Field(description="The hulls of the negative class.")
    positive: SideReply = Field(description="The hulls of the positive class.")
    distance: float = Field(description="Between the two `closest` points. It is 0 with `no_margin`.")
    share: float = Field(description="2C/Σα, which is 2/(νm), or 1 if that is less.")


class SectionReply(StrictModel):
    title: str = Field(description="The heading of this stage of the working.")
    lines: list[tuple[str, str]] = Field(description="A caption, and then maths as plain text.")


class WrittenReply(StrictModel):
    sections: list[SectionReply] = Field(description="The working, stage by stage.")
    exact: bool = Field(description="Whether no number in it is rounded.")
    tex: str = Field(description="The same working as LaTeX.")


class AttemptReply(StrictModel):
    alphas: list[float] = Field(description="Yours, cut to their limits, with a heavier class scaled down.")
    imbalance: float = Field(description="Σαᵢyᵢ before that scaling; 0 without a bias.")
    dual: float = Field(description="The dual value of these α, which is at most the optimum.")
    primal: float | None = Field(
        description="The primal value of their f, which is at least the optimum. Null if f misses a hard "
        "margin."
    )
    w: list[float] | None = Field(description="Σαᵢyᵢφ(xᵢ) for these α. Null for a kernel.")
    b: float = Field(description="The best bias for this w.")
    norm: float = Field(description="‖w‖, with a kernel too.")
    decision: list[float] = Field(description="f at each point; 0 at a point of weight 0.")


class DualReply(StrictModel):
    status: Literal["optimal", "not_separable", "no_margin", "inexact"] = Field(
        description="Of the SVM. Unless it is `optimal`, only `attempt`, or overlapping hulls, are given."
    )
    message: str = Field(description=MESSAGE)
    objective: Proved[float] = Field(description="The optimal value.")
    alphas: Proved[list[float]] = Field(description="The optimal α of each point.")
    limits: list[float] | None = Field(description="The bound on each α. Null if there is none.")
    forces: ForcesReply | None = Field(
        description="The α as forces on the boundary. It needs two features, and w ≠ 0."
    )
    hulls: HullsReply | None = Field(
        description="The optimum as two hulls' closest points. It needs two features, a bias, and w ≠ 0 "
        "or `no_margin`. The squared hinge has none."
    )
    written: WrittenReply | None = Field(
        description=f"The problem written out, for up to {worked_example.MAX_POINTS} points, with the "
        "hinge and no `nu`."
    )
    attempt: AttemptReply | None = Field(description="With `alphas`: what your own α achieve.")
    scaling: ScalingReply | None = Field(description="With `standardize`: all refer to the scaled points.")


def dual(request: DualRequest, deadline: Deadline) -> Json:
    """The dual: as forces, as hulls, written out, and for your own α

    With `nu`, α is that of the C-SVM that it equals.
    """
    model = request.model()
    prepared = request.sample().prepared(model)
    problem = prepared.problem
    is_plain = problem.formulation == HINGE
    if request.alphas is not None:
        if not is_plain:
            reason = (
                "are measured only for the hinge with C or a hard margin. Leave them out, or change that."
            )
            raise InputError("alphas", reason, "unsupported")
        require_one_per_point("alphas", request.alphas, request.points, "Give one alpha a point.")
    if not_convex := not_a_kernel(problem):
        return not_convex
    answer = solve(problem, request.hint(), deadline.share(0.6)).answer
    reply = null_reply(DualReply) | {
        "status": answer.status,
        "message": explain(problem, answer),
        "limits": problem.bounds if is_plain and not problem.is_hard else None,
        "attempt": None if request.alphas is None else evaluate_alphas(problem, np.array(request.alphas)),
        "scaling": prepared.scaling if model.standardize else None,
    }
    if isinstance(answer, NoMargin):
        return reply | {"hulls": overlapping_hulls(problem, answer)}
    if not isinstance(answer, Solution) or not answer.certificate.holds:
        return reply
    if model.nu is not None:
        reply["limits"] = answer.problem.bounds
    if is_plain and len(present := problem.without_absent().points) <= worked_example.MAX_POINTS:
        reply["written"] = worked_example.written(answer, gram(prepared, model.space, present, present))
    return reply | {
        "objective": answer.certificate.primal,
        "alphas": answer.alphas,
        "forces": forces(answer),
        "hulls": hulls(answer) if answer.problem.formulation == HINGE else None,
    }
