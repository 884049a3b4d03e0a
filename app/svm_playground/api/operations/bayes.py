"""The Bayes boundary and its error, or a regression's best curve."""

import numpy as np
from pydantic import Field

from svm_playground.api.operations.regress import Curve, CurveView, with_nulls
from svm_playground.arrays import Floats
from svm_playground.data.bayes import BayesClassifier, best_prediction, gaps_beyond, least_rmse
from svm_playground.data.generators import Recipe
from svm_playground.errors import InputError, unequal_widths
from svm_playground.models.class_codes import CODES
from svm_playground.picture.boundary import View
from svm_playground.picture.contours import Paths, trace
from svm_playground.picture.plane import Plane, require_plane
from svm_playground.schema.fields import PointArray, StrictModel, as_array, count_of
from svm_playground.schema.recipes import RecipeRequest
from svm_playground.schema.replies import Json, Polyline, null_reply
from svm_playground.schema.requests import PlaneView
from svm_playground.solver.protocols import grid_nodes

_RESOLUTION = 192
_DECIMALS = 4
"""The quadrature is good for about three."""
_MOST_TELLING = 3


class BayesRequest(StrictModel):
    dataset: RecipeRequest = Field(description="The generator. Its `size` and `seed` change nothing.")
    view: PlaneView | None = Field(None, description="For classes: also give the boundary in this rectangle.")
    along: CurveView | None = Field(
        None, description="For a regression: also give the curve over this range."
    )
    predict: PointArray | None = Field(None, description="Points at which to give the best answer.")

    def point_counts(self) -> dict[str, int]:
        return {"predict": count_of(self.predict)}


class BayesReply(StrictModel):
    error: float = Field(
        description="The least share misclassified, or RMSE, that a model can have in the long run."
    )
    boundary: list[Polyline] | None = Field(description="With `view`: where the likeliest class changes.")
    curve: Curve | None = Field(
        description="With `along`: the target's mean. It is null beyond the data's range."
    )
    predictions: list[float | None] | None = Field(
        description="With `predict`: the likeliest label, or the mean target. Null beyond the data's range."
    )


def bayes(request: BayesRequest) -> Json:
    """The best possible model for a generated set

    It knows the generator's distribution, so its error is the floor under every test error.
    """
    recipe, reply = request.dataset.recipe(), null_reply(BayesReply)
    if recipe.task == "outliers":
        reason = "is a set with no labels, so nothing on it is an error. Name one to classify or to regress."
        raise InputError("dataset.name", reason, "unsupported")
    wrong, right = ("view", "along") if recipe.task == "regress" else ("along", "view")
    if getattr(request, wrong):
        raise InputError(wrong, f'is not for a set of the task "{recipe.task}". Give {right}.', "conflict")
    points = None if request.predict is None else as_array(request.predict, recipe.width)
    if points is not None and points.shape[1] != recipe.width:
        raise unequal_widths("predict[0]", points.shape[1], recipe.width)
    if recipe.task == "regress":
        if along := request.along:
            x = View(along.x1, along.x1).axes(along.resolution)[0]
            places = _telling(along.as_plane(recipe.width)).at(grid_nodes(x, np.zeros(1)))
            reply["curve"] = {"x": x, "f": _within_range(recipe, places, best_prediction(recipe, places)[0])}
        if points is not None:
            reply["predictions"] = _within_range(recipe, points, best_prediction(recipe, points)[0])
        return reply | {"error": round(least_rmse(recipe), _DECIMALS)}
    classifier = BayesClassifier.of(recipe)
    reply["boundary"] = request.view and _boundary(recipe, classifier, request.view.as_view())
    if points is not None:
        labels = np.take(CODES, classifier.log_masses(points).argmax(axis=0))
        reply["predictions"] = _within_range(recipe, points, labels)
    return reply | {"error": round(classifier.error, _DECIMALS)}


def _within_range(recipe: Recipe, points: Floats, answers: Floats) -> Floats | list[float | None]:
    """Where the generator puts no point, no answer is the best."""
    return with_nulls(answers + gaps_beyond(recipe, points))


def _telling(plane: Plane) -> Plane:
    """Without the noisy features, of which there may be thousands."""
    return Plane(plane.origin[:_MOST_TELLING], plane.axes[:, :_MOST_TELLING])


def _boundary(recipe: Recipe, classifier: BayesClassifier, view: View) -> Paths:
    require_plane(view.plane, recipe.width)
    x1, x2 = view.axes(_RESOLUTION)
    places = _telling(view.plane).at(grid_nodes(x1, x2)) if view.plane else grid_nodes(x1, x2)
    logs, lines = classifier.log_masses(places) + gaps_beyond(recipe, places), []
    # Each class is traced against those before it, where no later one wins, so no line is drawn twice.
    for index in range(1, len(logs)):
        lead = logs[index] - logs[:index].max(axis=0)
        lead[logs.argmax(axis=0) > index] = np.nan
        lines += trace(x1, x2, lead.reshape(len(x2), len(x1)), [0.0], view.decimals)[0][0]
    return lines
