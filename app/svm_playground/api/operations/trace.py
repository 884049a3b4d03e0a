"""An algorithm's iterates, one by one."""

from collections.abc import Generator
from dataclasses import replace
from math import inf
from typing import Any, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.schema.fields import Algorithm, Flag, Positive, Seed, StrictModel
from svm_playground.schema.replies import Json, Proved, ScalingReply, null_reply
from svm_playground.schema.requests import WarmRequest
from svm_playground.solver.certificate import TOLERANCE
from svm_playground.solver.noise import without_noise
from svm_playground.theory.steps.primal_methods import mistake_bound, pegasos, perceptron, subgradient
from svm_playground.theory.steps.smo import smo

MAX_STEPS = 1000
MAX_WORK = 100_000
"""Points × steps, since a step may list every point."""
MAX_COEFFICIENTS = 500_000
"""Features × steps, since a step lists w."""

_STOP_MESSAGES = {
    "converged": "No step is left that would raise the dual noticeably.",
    "separated": "It makes no more mistakes, so it stops.",
    "unbounded": "The dual rises for ever along the next step, so no hard margin exists.",
    "diverged": "The steps are too large, and w has grown beyond all bounds.",
    "steps": "It has taken all the steps allowed.",
    "size": f"Points × steps may be at most {MAX_WORK:,}, so use fewer points to see more.",
    "width": f"Features × steps may be at most {MAX_COEFFICIENTS:,}, so use fewer features to see more.",
    "time": "Time ran out, so use fewer points to see more.",
}
_NOT_CONVEX_MESSAGES = {
    "converged": "No pair can raise the dual, so SMO stops. This is no optimum: the problem is not convex, "
    "and another order of steps may stop elsewhere.",
    "unbounded": "The dual rises for ever along the next step, so SMO cannot stop. Use a soft margin.",
}
_SEEMS_UNBOUNDED = "The dual seems to rise for ever along the next step, but rounding may be the cause."


class TraceRequest(WarmRequest):
    method: Algorithm = Field(
        "smo", description="The algorithm. `subgradient` and `perceptron` need features, not a kernel."
    )
    seed: Seed = Field(0, description="Of the points that Pegasos draws.")
    steps: int = Field(
        100, strict=True, ge=1, le=MAX_STEPS, description=f"The most to take. {_STOP_MESSAGES['size']}"
    )
    step_size: Positive = Field(1.0, description="η. Subgradient step t has the length η/(t + ΣCᵢ).")
    allow_indefinite: Flag = Field(
        False,
        description="In place of the reply `not_a_kernel`, run SMO as libsvm does.",
    )


class TraceStep(StrictModel):
    b: float = Field(description="The bias. With `smo`, the best for this w.")
    primal: float | None = Field(
        description="The primal value. With a hard margin, that of f scaled to a least y·f of 1. Null if "
        "f does not separate, or if the problem is not convex."
    )
    w: list[float] | None = Field(description="In f(x) = w·φ(x) + b. Null for a kernel.")
    norm: float | None = Field(description="‖w‖, with a kernel too. Null if the problem is not convex.")
    decision: list[float] = Field(description="f at each point; 0 at a point of weight 0.")
    moved: list[int] = Field(description="SMO's pair, the points that pushed, the one drawn, or the mistake.")
    alphas: list[float] | None = Field(description="With `smo` and `pegasos`: the α of each point.")
    dual: float | None = Field(description="With `smo`: the dual value.")
    gap: float | None = Field(description="With `smo`: (primal − dual)/primal, where it has both.")
    unclipped: list[float] | None = Field(
        description="With `smo`: the α of `moved` if no bound had stopped them."
    )
    margin: float | None = Field(description="Without `smo`: the least y·f/‖w‖.")


class OptimumReply(StrictModel):
    status: Literal["optimal", "not_separable", "inexact", "not_a_kernel"] = Field(
        description="As from `/solve`."
    )
    objective: Proved[float] = Field(description="The optimal value.")
    margin: float | None = Field(description="1/‖w‖. Null unless it is `optimal` and w ≠ 0.")


class TraceReply(StrictModel):
    status: Literal["traced"] = Field(description="An iterate is never claimed to be optimal.")
    ended: Literal["converged", "separated", "unbounded", "diverged", "steps", "size", "width", "time"] = (
        Field(
            description="Why it ended: by itself, or at the limit on `steps`, on points × steps (`size`), on "
            "features × steps (`width`) or on time."
        )
    )
    message: str = Field(description="The reason for `ended`, in a sentence.")
    start: TraceStep = Field(description="The iterate before the first step.")
    steps: list[TraceStep] = Field(description="The iterate after each step.")
    optimum: OptimumReply = Field(description="The SVM's; for the perceptron, the hard margin's.")
    tolerance: float = Field(description="The certificate's: a `gap` within it counts as closed.")
    limits: list[float] | None = Field(
        description="The bound on each α. Null for a hard margin, and for Pegasos."
    )
    mistake_bound: float | None = Field(description="The perceptron's (R/ρ)², if the points are separable.")
    scaling: ScalingReply | None = Field(description="With `standardize`: w refers to the scaled points.")


def trace(request: TraceRequest, deadline: Deadline) -> Json:
    """SMO, subgradient descent, Pegasos or the perceptron, step by step

    Each starts from 0. The perceptron ignores C, and every weight but 0.
    """
    prepared = request.sample().prepared(request.model())
    full_problem, is_perceptron = prepared.problem, request.method == "perceptron"
    not_convex = not_a_kernel(full_problem)
    if not_convex and not (request.allow_indefinite and request.method == "smo"):
        return not_convex
    problem = full_problem.without_absent()
    allowed = {"steps": request.steps, "size": MAX_WORK // len(full_problem.points)}
    if not problem.space.is_kernel:
        allowed["width"] = MAX_COEFFICIENTS // problem.lifted.shape[1]
    limit = min(allowed, key=allowed.__getitem__)
    iterates = _iterates(request, problem, is_convex=not not_convex)
    with np.errstate(all="ignore"):
        (start, *steps), ended = _take_steps(iterates, allowed[limit], deadline.share(0.4))
    ended = ended or limit
    if not_convex:
        optimum = null_reply(OptimumReply) | {"status": not_convex["status"]}
        message = _NOT_CONVEX_MESSAGES.get(ended) or f"SMO has not reached its stop. {_STOP_MESSAGES[ended]}"
    else:
        optimum = _optimum(request, full_problem, deadline.share(0.5))
        message = _why_it_ended(ended, optimum["status"])
    has_bound = is_perceptron and optimum["status"] != "not_separable"
    return {
        "status": "traced",
        "ended": ended,
        "message": message,
        "start": _step_reply(start, full_problem),
        "steps": [_step_reply(step, full_problem) for step in steps],
        "optimum": optimum,
        "tolerance": TOLERANCE,
        "limits": None if full_problem.is_hard or request.method == "pegasos" else full_problem.bounds,
        "mistake_bound": mistake_bound(problem, deadline.share(0.7)) if has_bound else None,
        "scaling": prepared.scaling if request.standardize else None,
    }


def _optimum(request: TraceRequest, problem: Problem, deadline: Deadline) -> Json:
    if request.method == "perceptron":
        answer = solve(replace(problem, cost=inf), None, deadline).answer
    else:
        answer = solve(problem, request.hint(), deadline).answer
    optimum: Json = null_reply(OptimumReply) | {"status": answer.status}
    if isinstance(answer, Solution) and answer.certificate.holds:
        optimum |= {"objective": answer.certificate.primal, "margin": answer.margin}
    return optimum


def _why_it_ended(ended: str, status: str) -> str:
    if ended == "unbounded":
        return _STOP_MESSAGES[ended] if status == "not_separable" else _SEEMS_UNBOUNDED
    endless = "Nothing separates these points, so it will never stop. " if status == "not_separable" else ""
    return endless + _STOP_MESSAGES[ended]


def _iterates(request: TraceRequest, problem: Problem, *, is_convex: bool) -> Generator[Any, None, str]:
    if request.method == "smo":
        return smo(problem, is_convex=is_convex)
    if problem.space.is_kernel and request.method != "pegasos":
        reason = 'moves w itself, and a kernel has none to show. Use a feature map, "smo" or "pegasos".'
        raise InputError("method", reason, "unsupported")
    if request.method == "perceptron":
        return perceptron(problem)
    if problem.is_hard:
        reason = 'must be "soft" for this method, which follows the cost of slack downhill.'
        raise InputError("mode", reason, "unsupported")
    return (
        pegasos(problem, request.seed)
        if request.method == "pegasos"
        else subgradient(problem, request.step_size)
    )


def _take_steps(
    iterates: Generator[Any, None, str], max_steps: int, deadline: Deadline
) -> tuple[list[Any], str | None]:
    """The start and up to `max_steps` steps, and why they stopped: None if more would follow."""
    taken: list[Any] = []
    try:
        while (step := next(iterates)) and len(taken) <= max_steps:
            taken.append(step)
            if deadline.passed:
                return taken, "time"
    except StopIteration as end:
        return taken, end.value
    return taken, None


def _step_reply(step: Any, full_problem: Problem) -> Json:
    """With indices and α over all the points, including those of weight 0."""
    fields: Json = null_reply(TraceStep) | vars(step)
    fields["w"], fields["b"] = without_noise(full_problem, step.w, step.b, step.decision)
    if fields["primal"] and fields["dual"] is not None:
        fields["gap"] = abs(fields["primal"] - fields["dual"]) / fields["primal"]
    if full_problem.is_present is not None:
        fields["moved"] = np.flatnonzero(full_problem.is_present)[step.moved]
        fields["decision"] = full_problem.spread(step.decision)
        fields["alphas"] = None if fields["alphas"] is None else full_problem.spread(step.alphas)
    return fields
