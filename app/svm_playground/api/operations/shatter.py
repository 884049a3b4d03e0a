"""Shattering: which labellings of a few points are separable."""

from math import inf
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.models.separability import Witness
from svm_playground.picture.boundary import View, outline
from svm_playground.picture.plane import require_plane
from svm_playground.schema.fields import Points, Positive, StrictModel, as_array
from svm_playground.schema.replies import Boundary, Json, WitnessWeights
from svm_playground.schema.requests import PlaneView, SpaceFields
from svm_playground.solver.certificate import TOLERANCE
from svm_playground.solver.scaling import Scaling
from svm_playground.theory.generalization.capacity import vc_dimension
from svm_playground.theory.shattering import MAX_POINTS, Labelling, labellings, radius

_THUMBNAIL_RESOLUTION = 40


class FewPoints(StrictModel):
    points: Annotated[Points, Field(min_length=1, max_length=MAX_POINTS)] = Field(
        description="Rows of equal length, with no labels."
    )


class ShatterRequest(SpaceFields, FewPoints):
    remedies: ClassVar[dict[str, str]] = {
        "body": 'Send one JSON object, such as {"points": [[0, 0], [1, 0], [0, 1]]}.',
        "labels": "Leave them out, since every labelling is tried.",
        **dict.fromkeys(
            ("sample_weight", "class_weight"), "Leave it out, since weights change no separability."
        ),
        "points": f"Give 1 to {MAX_POINTS} rows of finite numbers, such as [[0, 0], [1, 0], [0, 1]].",
    }

    view: PlaneView | None = Field(None, description="Also return a coarse picture of each separator.")
    least_margin: Positive | None = Field(None, description="ρ. Also count the labellings that reach it.")


class LabellingReply(StrictModel):
    labels: list[Literal[-1, 1]] = Field(description="The class that this labelling gives each point.")
    separable: bool | None = Field(
        description="Whether some f has y·f > 0 at every point. Null if time or precision ran out."
    )
    margin: float | None = Field(
        description="The widest margin. Null if there is none, or it is infinite or unproved."
    )
    reaches: bool | None = Field(
        description="Whether `margin` is at least `least_margin`. Null if not known."
    )
    witness: WitnessWeights | None = Field(description="The proof that it is not separable.")
    contours: Boundary | None = Field(description="With `view`: polylines.")
    regions: Boundary | None = Field(description="With `view`: closed rings around where f > 0.")


class WithMargin(StrictModel):
    count: int = Field(description="How many labellings reach `least_margin`.")
    radius: float = Field(description="R: from the features' mean with a bias, or else from the origin.")
    ratio: float = Field(description="(R/ρ)²")
    most_points: float = Field(description="That many can be shattered within R: ⌊(R/ρ)²⌋, and 1 for a bias.")


class ShatterReply(StrictModel):
    status: Literal["proved", "inexact"] = Field(
        description="`proved` if every labelling has a separator or a witness. "
        "If not, `separable` is a least count."
    )
    message: str = Field(description="One sentence on how many labellings are separable.")
    shattered: bool = Field(description="Whether every labelling was found separable.")
    separable: int = Field(description="How many of the 2^m labellings are separable.")
    vc_dimension: int | float | None = Field(
        description="Of this family. Null means infinite. With typed formulas, it may be less."
    )
    with_margin: WithMargin | None = Field(
        description="With `least_margin`: the labellings that reach it, and the bound for it."
    )
    labellings: list[LabellingReply] = Field(description="In binary order, from all −1 to all +1.")


def shatter(request: ShatterRequest, deadline: Deadline) -> Json:
    """Which labellings of a few points are separable

    A labelling is separable if some f has y·f > 0 at every point.
    """
    points, view = as_array(request.points), request.view.as_view() if request.view else None
    if view:
        require_plane(view.plane, points.shape[1])
    prepared = request.model_at(inf).prepare(points, np.ones(len(points)))
    if not_convex := not_a_kernel(prepared.problem):
        return not_convex
    found, rho = labellings(prepared.problem, deadline.share(0.7)), request.least_margin
    separable, undecided = ([each.is_separable for each in found].count(verdict) for verdict in (True, None))
    message = f"{separable} of the {len(found)} labellings are separable"
    caveat = (
        f", and time or precision ran out on {undecided} more; try standardizing, or points further apart"
    )
    return {
        "status": "inexact" if undecided else "proved",
        "message": f"{message}{caveat if undecided else ''}.",
        "shattered": separable == len(found),
        "separable": separable,
        "vc_dimension": vc_dimension(prepared.problem),
        "with_margin": rho and _with_margin(prepared.problem, found, rho),
        "labellings": [
            _labelling_reply(each, prepared.scaling, view) | {"reaches": rho and each.reaches(rho)}
            for each in found
        ],
    }


def _with_margin(problem: Problem, found: list[Labelling], rho: float) -> Json:
    reach = radius(problem)
    ratio = min(reach / rho, 1e150) ** 2
    return {
        "count": [each.reaches(rho) for each in found].count(True),
        "radius": reach,
        "ratio": ratio,
        "most_points": np.floor(ratio * (1 + 4 * TOLERANCE)) + problem.bias,
    }


def _labelling_reply(labelling: Labelling, scaling: Scaling, view: View | None) -> Json:
    proof, lines, rings = labelling.proof, None, None
    if view and proof and not isinstance(proof, Witness):
        lines, rings = outline(
            proof, labelling.scaling or scaling, view, _THUMBNAIL_RESOLUTION, labelling.side
        )
    return {
        "labels": labelling.signs.astype(int),
        "separable": labelling.is_separable,
        "margin": None if labelling.margin == inf else labelling.margin,
        "witness": {"weights": proof.weights} if isinstance(proof, Witness) else None,
        "contours": None if lines is None else {"boundary": lines},
        "regions": None if rings is None else {"boundary": rings},
    }
