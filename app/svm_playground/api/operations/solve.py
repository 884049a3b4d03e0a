"""The solve operation: a two-class SVM, with its certificate and contours."""

from collections.abc import Sequence

import numpy as np

from svm_playground.api.operations import answers
from svm_playground.api.operations.answers import is_settled as is_settled
from svm_playground.api.operations.answers import refuse_overflow as refuse_overflow
from svm_playground.api.operations.probability import calibrated
from svm_playground.backends.spatial import hull
from svm_playground.deadline import Deadline
from svm_playground.models.convexity import Concavity
from svm_playground.models.fitted import Fitted
from svm_playground.models.formulations import greatest_nu
from svm_playground.models.model import Prepared
from svm_playground.models.problem import Problem
from svm_playground.models.reduced_hulls import NoMargin, least_nu
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Answer, Outcome
from svm_playground.schema.fields import Label, as_array
from svm_playground.schema.replies import Json, SolveReply, WitnessReply, null_reply
from svm_playground.schema.requests import SolveRequest

_NULL_REPLY = null_reply(SolveReply)


def solve(request: SolveRequest, deadline: Deadline) -> Json:
    """Fit an SVM, with a proof

    Minimises ½‖w‖² + CΣξᵢ subject to yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0. A hard margin has no ξ.
    `nu` takes the place of C, and `loss` can square each ξ.

    `optimal` comes with a certificate, and `not_separable` and `no_margin` with a witness. If time or
    floating-point precision runs out first, the status is `inexact`, with the best answer found.
    """
    return answered(request, prepared_for(request), deadline)[0]


def answered(request: SolveRequest, prepared: Prepared, deadline: Deadline) -> tuple[Json, Answer]:
    """The reply, and the answer that it states."""
    if not request.probability and (machine := answers.in_mid_drag(request, prepared)):
        return _reply(request, prepared, machine, deadline), machine.answer
    fitted = fit_for(request, deadline, prepared)
    return reply_for(request, fitted, deadline), fitted.machines[0].answer


def fit_for(request: SolveRequest, deadline: Deadline, prepared: Prepared | None = None) -> Fitted:
    return answers.fitted_for(request, prepared or prepared_for(request), deadline)


def reply_for(request: SolveRequest, fitted: Fitted, deadline: Deadline) -> Json:
    reply = _reply(request, fitted.prepared, fitted.machines[0], deadline)
    sigmoids = None
    if request.probability and fitted.can_predict:
        reply["calibration"], sigmoids = calibrated(request, fitted, deadline)
    if request.predict is not None and fitted.can_predict:
        refuse_overflow(decisions := fitted.decisions(as_array(request.predict, request.width)))
        labels = request.classes_at(fitted.voting.winners(decisions))
        reply["predictions"] = {"decision": decisions[0], "labels": labels}
        if sigmoids:
            reply["predictions"]["probabilities"] = sigmoids.probabilities(decisions)
    return reply


def prepared_for(request: SolveRequest) -> Prepared:
    sample = request.sample()
    if request.view:
        request.view.check_term(len(request.points))
    return sample.prepared(request.model())


def _reply(request: SolveRequest, prepared: Prepared, machine: Outcome, deadline: Deadline) -> Json:
    reply = machine_reply(prepared, machine, request.classes, deadline, is_brief=request.brief)
    if (view := request.view) and isinstance(solution := machine.answer, Solution):
        reply |= answers.picture_fields(prepared, solution, view, deadline, is_brief=request.brief)
        reply |= answers.term_fields(prepared, solution, view)
    return reply


def machine_reply(
    prepared: Prepared,
    outcome: Outcome,
    classes: Sequence[Label | None],
    deadline: Deadline,
    *,
    is_brief: bool,
) -> Json:
    """The reply without a picture or predictions."""
    problem, answer, has_nu = outcome.problem, outcome.answer, prepared.model.nu is not None
    reply = _NULL_REPLY | answers.common_fields(prepared, outcome, answer)
    reply["classes"], reply["C"] = classes, None if problem.is_hard or has_nu else problem.cost
    if has_nu:
        reply["nu_range"] = nu_range(problem, answer, None if is_brief else deadline)
    if isinstance(answer, Witness):
        return reply | {"witness": _witness(problem, answer)}
    if isinstance(answer, Concavity):
        return reply
    if has_nu:
        reply["C"] = reply["equivalent_C"] = answer.problem.cost
        reply["nu_shares"] = answer.nu_shares
    if is_brief:
        reply["decision"] = answers.shortened(answer.decision)
    else:
        reply |= {name: getattr(answer, name) for name in ("support_vectors", "decision", "slacks", "roles")}
    answer = answer.without_noise()
    reply |= answers.proof_fields(answer, answer.certificate, answer.classifier)
    reply |= {"w": answer.w, "b": answer.classifier.b, "margin": answer.margin, "alphas": answer.alphas}
    return reply


def nu_range(problem: Problem, answer: Answer, deadline: Deadline | None) -> Json:
    """Without a deadline, `least` is given only where it takes no work."""
    least = None
    if isinstance(answer, NoMargin):
        least = answer.least
    elif isinstance(answer, Solution) and not answer.is_misclassified.any():
        least = 0.0
    elif isinstance(answer, Solution) and deadline:
        least = least_nu(problem, deadline)
    return {
        "least": least,
        "greatest": float(greatest_nu(problem.signs, problem.sample_weights, problem.bias)),
    }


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
