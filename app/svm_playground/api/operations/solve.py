"""The solve operation: a two-class SVM, with its certificate and contours."""

from collections.abc import Sequence
from functools import cache
from math import isfinite

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.backends.spatial import hull
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.kernel import definiteness
from svm_playground.models.convexity import Concavity
from svm_playground.models.fitted import Fitted, fit
from svm_playground.models.messages import explain
from svm_playground.models.model import Prepared
from svm_playground.models.problem import Problem
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Answer, Outcome, resumed
from svm_playground.picture import boundary
from svm_playground.picture.plane import entry_seconds, restricted
from svm_playground.schema.fields import Label, as_array
from svm_playground.schema.replies import (
    Json,
    SolveReply,
    SolverReport,
    WitnessReply,
    as_grid,
    null_reply,
)
from svm_playground.schema.requests import SolveRequest, ViewRequest
from svm_playground.solver.classifier import Classifier

_NULL_REPLY = null_reply(SolveReply)
_SOLVER_FIELDS = list(SolverReport.model_fields)
_BRIEF_DECIMALS = 4
_DRAG_RESOLUTION = 56
"""For a drag update with a typed kernel, which has to be evaluated term by term."""


def solve(request: SolveRequest, deadline: Deadline) -> Json:
    """Fit an SVM, with a proof

    Minimises ½‖w‖² + CΣξᵢ subject to yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0. A hard margin has no ξ.

    `optimal` comes with a certificate and `not_separable` with a witness. If time or floating-point
    precision runs out first, the status is `inexact`, with the best answer found.
    """
    return answered(request, prepared_for(request), deadline)[0]


def answered(request: SolveRequest, prepared: Prepared, deadline: Deadline) -> tuple[Json, Answer]:
    """The reply, and the answer that it states."""
    hint = request.hint()
    # Nearly every update of a drag ends here, without the cost of a `Fitted`.
    if (
        request.brief
        and hint is not None
        and request.predict is None
        and (machine := resumed(prepared.problem, hint))
    ):
        return _reply(request, prepared, machine, deadline), machine.answer
    fitted = fit_for(request, deadline, prepared)
    return reply_for(request, fitted, deadline), fitted.machines[0].answer


def fit_for(request: SolveRequest, deadline: Deadline, prepared: Prepared | None = None) -> Fitted:
    count = len(request.predict or [])
    return fit(
        prepared or prepared_for(request),
        deadline,
        request.hints(),
        any_alphas=request.brief,
        predictions=count,
    )


def reply_for(request: SolveRequest, fitted: Fitted, deadline: Deadline) -> Json:
    reply = _reply(request, fitted.prepared, fitted.machines[0], deadline)
    if request.predict is not None and fitted.can_predict:
        refuse_overflow(decisions := fitted.decisions(as_array(request.predict, request.width)))
        labels = request.classes_at(fitted.voting.winners(decisions))
        reply["predictions"] = {"decision": decisions[0], "labels": labels}
    return reply


def prepared_for(request: SolveRequest) -> Prepared:
    sample = request.sample()
    request.check_term()
    return sample.prepared(request.model())


def _reply(request: SolveRequest, prepared: Prepared, machine: Outcome, deadline: Deadline) -> Json:
    reply = machine_reply(prepared, machine, request.classes, is_brief=request.brief)
    if request.view and isinstance(solution := machine.answer, Solution):
        reply |= _picture(prepared, solution, request.view, deadline, is_brief=request.brief)
    return reply


def is_settled(reply: Json) -> bool:
    """Whether more time would not improve the reply. A brief one (no slacks) may have any optimal α."""
    return reply["status"] != "inexact" and (reply["slacks"] is None or reply["alphas_unique"] is not None)


def machine_reply(
    prepared: Prepared, outcome: Outcome, classes: Sequence[Label | None], *, is_brief: bool
) -> Json:
    """The reply without a picture or predictions."""
    problem, answer = outcome.problem, outcome.answer
    reply = _NULL_REPLY | {
        "status": answer.status,
        "standings": answer.support_status,
        "message": explain(problem, answer),
        "classes": classes,
        "C": None if problem.is_hard else problem.cost,
        "gamma": prepared.gamma,
        "definiteness": definiteness(prepared.mapped.space) if prepared.model.space.kernel_formula else None,
        "scaling": prepared.scaling if problem.unscaled else None,
        "solver": {name: getattr(outcome, name) for name in _SOLVER_FIELDS},
    }
    if isinstance(answer, Witness):
        return reply | {"witness": _witness(problem, answer)}
    if isinstance(answer, Concavity):
        return reply | {"direction": answer.weights}
    per_point = (
        {"decision": answer.decision.round(_BRIEF_DECIMALS)} if is_brief else _per_point_fields(answer)
    )
    reply |= _solution(answer)
    return reply | per_point


def refuse_overflow(decisions: Floats, field: str = "predict", first: int = 0) -> None:
    """`decisions` has a column for each point of `field`, starting at the index `first`."""
    if not (finite := np.isfinite(decisions).all(axis=0)).all():
        reason = "f overflows this far from the points, or has no value here. Leave it out."
        raise InputError(f"{field}[{first + finite.argmin()}]", reason, "overflow")


def _solution(solution: Solution) -> Json:
    solution = solution.without_noise()
    certificate, classifier = solution.certificate, solution.classifier
    return {
        "w": solution.w,
        "b": classifier.b,
        "margin": solution.margin,
        "alphas": solution.alphas,
        "alphas_unique": solution.has_unique_alphas,
        "objective": certificate.primal,
        "certificate": {
            "gap": certificate.gap,
            "kkt": certificate.kkt,
            "dual_objective": certificate.dual,
            "worst_case": min(certificate.worst, 1e300),
        },
        "polynomial": _monomials(classifier),
    }


def _per_point_fields(solution: Solution) -> Json:
    return {name: getattr(solution, name) for name in ("support_vectors", "decision", "slacks", "roles")}


def _monomials(classifier: Classifier) -> list[Json] | None:
    with np.errstate(over="ignore"):
        table = classifier.coefficients
    if table is None:
        return None
    powers, positions = _by_degree(len(table))
    coefficients = table.take(positions).tolist()
    if not all(map(isfinite, coefficients)):
        return None
    terms = [(own, each) for own, each in zip(powers, coefficients, strict=True) if each]
    # An empty list would read as no polynomial at all, so f = 0 keeps its constant.
    return [{"powers": own, "coefficient": each} for own, each in terms or [((0, 0), 0.0)]]


@cache
def _by_degree(size: int) -> tuple[list[tuple[int, int]], Indices]:
    """The powers of x₁ and x₂ by rising degree, and where each is in a flattened table of this size."""
    powers = [(total - j, j) for total in range(size) for j in range(total + 1)]
    return powers, np.array([i * size + j for i, j in powers])


def _witness(problem: Problem, witness: Witness) -> Json:
    reply = null_reply(WitnessReply) | {"weights": witness.weights, "distance": witness.distance}
    reply["contradiction"] = witness.is_contradiction
    if problem.bias and not problem.space.is_kernel:
        lifted = problem.lifted.astype(float)
        reply["point"] = witness.weights @ lifted / 2
        if lifted.shape[1] == 2:
            sides = {
                "negative": problem.signs * problem.sample_weights < 0,
                "positive": problem.signs * problem.sample_weights > 0,
            }
            reply["hulls"] = {name: np.flatnonzero(side)[hull(lifted[side])] for name, side in sides.items()}
    return reply


def _picture(
    prepared: Prepared, solution: Solution, request: ViewRequest, deadline: Deadline, *, is_brief: bool
) -> Json:
    view, scaling = request.as_view(), prepared.scaling
    reply: Json = {"sketch": boundary.sketch(solution, scaling, view) if is_brief else None}
    if reply["sketch"] is None:
        is_slow = is_brief and entry_seconds(restricted(solution.classifier, scaling, view.plane)[0])
        resolution = _DRAG_RESOLUTION if is_slow else request.resolution
        deadline.require(boundary.drawing_seconds(solution.classifier, scaling, view, resolution))
        drawn = boundary.draw(solution, scaling, view, resolution)
        reply |= {"contours": drawn.lines, "regions": drawn.regions, "undefined": drawn.gaps}
        if request.surface:
            reply["surface"] = as_grid(boundary.surface(solution.classifier, scaling, view))
    if request.term is not None:
        reply["term"] = as_grid(boundary.surface(solution.term(request.term), scaling, view))
    return reply
