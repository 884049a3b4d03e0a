"""What the replies of every task have in common, and the way to an answer in mid-drag."""

from functools import cache
from math import floor, isfinite, log10

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.kernel import definiteness
from svm_playground.models.convexity import Concavity
from svm_playground.models.fitted import Fitted, fit
from svm_playground.models.messages import explain
from svm_playground.models.model import Prepared
from svm_playground.models.outliers import BallFunction, Outliers
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Answer, Outcome, resumed
from svm_playground.picture import boundary
from svm_playground.picture.plane import entry_seconds, restricted
from svm_playground.schema.fields import count_of
from svm_playground.schema.replies import Json, SolverReport, as_grid
from svm_playground.schema.requests import DragFields, ViewRequest
from svm_playground.solver.certificate import Certificate
from svm_playground.solver.classifier import Classifier

_SOLVER_FIELDS = list(SolverReport.model_fields)
_BRIEF_DIGITS, _MOST_DECIMALS = 4, 8
_DRAG_RESOLUTION = 56
"""For a drag update with a typed kernel, which has to be evaluated term by term."""


def in_mid_drag(request: DragFields, prepared: Prepared) -> Outcome | None:
    """Nearly every update of a drag ends here, without the cost of a `Fitted`."""
    if not request.brief or request.predict is not None or (hint := request.hint()) is None:
        return None
    return resumed(prepared.problem, hint)


def fitted_for(request: DragFields, prepared: Prepared, deadline: Deadline) -> Fitted:
    count = count_of(request.predict)
    return fit(prepared, deadline, request.hints(), any_alphas=request.brief, predictions=count)


def is_settled(reply: Json) -> bool:
    """Whether more time would not improve the reply. A brief one (no slacks) may have any optimal α."""
    return reply["status"] != "inexact" and (reply["slacks"] is None or reply["alphas_unique"] is not None)


def common_fields(prepared: Prepared, outcome: Outcome, answer: Answer | Regression | Outliers) -> Json:
    """`answer` is the outcome's, or its reading."""
    fields: Json = {
        "status": answer.status,
        "standings": answer.support_status,
        "message": explain(outcome.problem, answer),
        "gamma": prepared.gamma,
        "definiteness": definiteness(prepared.mapped.space) if prepared.model.space.kernel_formula else None,
        "scaling": prepared.scaling if prepared.model.standardize else None,
        "solver": {name: getattr(outcome, name) for name in _SOLVER_FIELDS},
    }
    if isinstance(answer, Concavity):
        fields["direction"] = answer.weights
    return fields


def proof_fields(solution: Solution, certificate: Certificate, classifier: Classifier | BallFunction) -> Json:
    return {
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


def shortened(values: Floats, size: float = 1.0) -> Floats:
    """For a brief reply: to a few digits of the size of f."""
    decimals = max(_BRIEF_DIGITS - floor(log10(size)), 0)
    # Rounding multiplies by a power of 10, which must not overflow.
    return values.round(decimals) if decimals <= _MOST_DECIMALS else values


def refuse_overflow(decisions: Floats, field: str = "predict", first: int = 0) -> None:
    """`decisions` has a column for each point of `field`, starting at the index `first`."""
    if not (finite := np.isfinite(decisions).all(axis=0)).all():
        reason = "f overflows this far from the points, or has no value here. Leave it out."
        raise InputError(f"{field}[{first + finite.argmin()}]", reason, "overflow")


def picture_fields(
    prepared: Prepared,
    drawn: boundary.Drawn,
    request: ViewRequest,
    deadline: Deadline,
    *,
    is_brief: bool,
    levels: dict[str, float] = boundary.LEVELS,
) -> Json:
    view, scaling = request.as_view(), prepared.scaling
    reply: Json = {"sketch": boundary.sketch(drawn, scaling, view, levels) if is_brief else None}
    if reply["sketch"] is None:
        is_slow = is_brief and entry_seconds(restricted(drawn.classifier, scaling, view.plane)[0])
        resolution = _DRAG_RESOLUTION if is_slow else request.resolution
        deadline.require(boundary.drawing_seconds(drawn.classifier, scaling, view, resolution))
        picture = boundary.draw(drawn, scaling, view, resolution, levels)
        reply |= {"contours": picture.lines, "regions": picture.regions, "undefined": picture.gaps}
        if request.surface:
            reply["surface"] = as_grid(boundary.surface(drawn.classifier, scaling, view))
    return reply


def term_fields(prepared: Prepared, solution: Solution, request: ViewRequest) -> Json:
    if request.term is None:
        return {}
    return {
        "term": as_grid(boundary.surface(solution.term(request.term), prepared.scaling, request.as_view()))
    }


def _monomials(classifier: Classifier | BallFunction) -> list[Json] | None:
    if classifier.w is None:
        return None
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
