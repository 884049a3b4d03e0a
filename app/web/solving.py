"""From a solve request to its reply (see `replies.SolveReply`)."""

import numpy as np

from app.svm import picture
from app.svm.arrays import Floats
from app.svm.classifier import PolynomialClassifier
from app.svm.deadline import Deadline
from app.svm.errors import InputError
from app.svm.explain import explain
from app.svm.hulls import hull
from app.svm.model import Posed
from app.svm.polynomial import PolynomialSpace
from app.svm.problem import Problem
from app.svm.separability import Witness
from app.svm.solution import Solution
from app.svm.solve import solve
from app.web.fields import Label, as_array
from app.web.json_route import Json
from app.web.replies import SolveReply, blank
from app.web.requests import SolveRequest, ViewRequest

_BLANK = blank(SolveReply)


def answer(request: SolveRequest, deadline: Deadline) -> Json:
    sample = request.sample()
    request.check_term()
    posed = request.model().pose(sample.points, sample.signs)
    problem = posed.problem
    outcome = solve(problem, request.hint(), deadline, predictions=len(request.predict or []))
    reply = _BLANK | {
        "message": explain(problem, outcome.answer, is_standardized=request.standardize),
        "classes": request.classes,
        "C": None if problem.is_hard else problem.cost,
        "gamma": posed.gamma,
        "scaling": posed.scaling if request.standardize else None,
        "solver": {"iterations": outcome.iterations, "seconds": outcome.seconds, "warm": outcome.warm},
    }
    if isinstance(outcome.answer, Witness):
        return reply | {"status": "not_separable", "witness": _witness(problem, outcome.answer)}
    reply |= _solution(outcome.answer)
    if request.view:
        reply |= _picture(posed, outcome.answer, request.view)
    if request.predict is not None:
        reply["predictions"] = _predictions(posed, outcome.answer, as_array(request.predict), request.classes)
    return reply


def _solution(solution: Solution) -> Json:
    certificate, classifier = solution.certificate, solution.classifier
    return {
        "status": "optimal" if certificate.holds else "inexact",
        "w": solution.w,
        "b": classifier.b,
        "margin": solution.margin,
        "support_vectors": solution.support_vectors,
        "alphas": solution.alphas,
        "decision": solution.decision,
        "slacks": solution.slacks,
        "roles": solution.roles,
        "objective": certificate.primal,
        "certificate": {
            "gap": certificate.gap,
            "kkt": certificate.kkt,
            "dual_objective": certificate.dual,
            "worst_case": min(certificate.worst, 1e300),
        },
        "polynomial": _monomials(classifier) if isinstance(classifier, PolynomialClassifier) else None,
    }


def _monomials(classifier: PolynomialClassifier) -> list[Json] | None:
    with np.errstate(over="ignore"):
        table = classifier.coefficients
    if not np.isfinite(table).all():
        return None
    powers = sorted(map(tuple, np.argwhere(table).tolist()), key=lambda power: (sum(power), power[1]))
    return [{"powers": power, "coefficient": float(table[power])} for power in powers]


def _witness(problem: Problem, witness: Witness) -> Json:
    reply = {"weights": witness.weights, "distance": witness.distance, "point": None, "hulls": None}
    if problem.bias and isinstance(problem.space, PolynomialSpace) and not problem.space.is_kernel:
        lifted = problem.lifted.astype(float)
        reply["point"] = witness.weights @ lifted / 2
        if lifted.shape[1] == 2:
            sides = {
                "negative": np.flatnonzero(problem.signs < 0),
                "positive": np.flatnonzero(problem.signs > 0),
            }
            reply["hulls"] = {name: members[hull(lifted[members])] for name, members in sides.items()}
    return reply


def _picture(posed: Posed, solution: Solution, request: ViewRequest) -> Json:
    view, scaling = request.as_view(), posed.scaling
    drawn = picture.draw(solution, scaling, view, request.resolution)
    reply: Json = {"contours": drawn.lines, "regions": drawn.regions}
    if request.surface:
        reply["surface"] = _compact(picture.surface(solution.classifier, scaling, view))
    if request.term is not None:
        reply["term"] = _compact(picture.surface(solution.term(request.term), scaling, view))
    return reply


def _compact(field: Floats) -> Floats:
    """Single precision is plenty for drawing, and half the digits."""
    largest = float(np.finfo(np.float32).max)
    return np.clip(field, -largest, largest).astype(np.float32)


def _predictions(posed: Posed, solution: Solution, points: Floats, classes: tuple[Label, Label]) -> Json:
    with np.errstate(all="ignore"):
        decision = solution.classifier.decision(posed.scaling.apply(points))
    if not (finite := np.isfinite(decision)).all():
        raise InputError(f"predict[{finite.argmin()}]", "f overflows this far from the points. Leave it out.")
    return {"decision": decision, "labels": [classes[side] for side in (decision > 0).tolist()]}
