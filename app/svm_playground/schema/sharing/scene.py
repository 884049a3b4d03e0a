"""The scene document (docs/scene-format.md). Every later release must go on reading it."""

import math
import re
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationError, model_validator

from svm_playground.arrays import Floats
from svm_playground.data.files.json_files import SCENE_FORMAT
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.errors import InputError
from svm_playground.kernels.spaces import KERNELS
from svm_playground.models.machines import Strategy
from svm_playground.parameters import PARAMETERS
from svm_playground.schema.fields import (
    Coordinate,
    Flag,
    OneOf,
    Points,
    StrictModel,
    TypedFields,
    parameter_fields,
)
from svm_playground.schema.limits import MAX_COORDINATE, MAX_POINTS
from svm_playground.schema.panels import PANELS, PanelSettings
from svm_playground.schema.recipes import RecipeRequest
from svm_playground.schema.refusals import FieldError, validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import NamesRequest, Rectangle
from svm_playground.schema.sharing.default_view import DEFAULT_VIEW, auto_fit, fits_default_view
from svm_playground.schema.weights import ClassWeights, Weights

VERSIONS = (1, 2)
LESSON_NAME = r"^[a-z0-9][a-z0-9_-]{0,79}$"
MAX_LESSON_STEPS = 20
SPACE_IMPLIED_BY = {"kernel_formula": "kernel", "features": "map", "kernel": "kernel", "feature_map": "map"}
Code = Literal[-1, 1, 2, 3, 4, 5, 6, 7, 8, 9]
Codes = Annotated[list[Code], Field(max_length=MAX_POINTS, fail_fast=True)]


class SceneModel(TypedFields, parameter_fields(PARAMETERS, in_scene=True)):  # type: ignore[misc]
    """It keeps the choices of every space, so that switching back restores them.

    A typed formula overrides the built-in choice for its space.
    """

    space: Literal["linear", "map", "kernel"] = "linear"
    class_weight: ClassWeights | None = None
    strategy: Strategy | None = Field(default=None, description="By default `ovo`.")
    pair: tuple[Code | None, Code] | None = Field(
        default=None, description="Of several classes, the one machine to show. Null stands for the rest."
    )

    @model_validator(mode="before")
    @classmethod
    def _infer_space(cls, model: object) -> object:
        if not isinstance(model, dict):
            return model
        return next(
            ({"space": space} | model for name, space in SPACE_IMPLIED_BY.items() if name in model), model
        )

    @model_validator(mode="after")
    def _has_a_choice_for_each_space(self) -> Self:
        if self.feature_map == "identity" or self.kernel == "linear":
            reason = 'cannot have the identity map or the linear kernel, which are the space "linear"'
            raise ValueError(reason)
        try:
            self.typed_space().checked_formulas()
        except InputError as error:
            raise ValueError(f"{error.field} {error.reason.removesuffix('.')}") from None
        return self

    def request_fields(self, classes: set[Any]) -> Json:
        """As a request takes it, for points of these classes."""
        model = self.model_dump(by_alias=True)
        space = {
            "linear": [],
            "map": ["features" if self.features else "feature_map"],
            "kernel": ["kernel_formula", "gamma"]
            if self.kernel_formula
            else ["kernel", *KERNELS[self.kernel].parameters],
        }[self.space]
        by_class = self.class_weight
        if isinstance(by_class, dict):  # A scene keeps the weight of a class that has been erased.
            by_class = {name: weight for name, weight in by_class.items() if name in set(map(str, classes))}
        optional = {"class_weight": by_class, "strategy": self.strategy if len(classes) > 2 else None}
        chosen = {name: model[name] for name in ["mode", "C", "bias", "standardize", *space]}
        return chosen | {name: value for name, value in optional.items() if value}


class SceneView(Rectangle):
    stretch: Flag = False

    @classmethod
    def fitted_to(cls, points: Floats) -> Self:
        view, stretch = auto_fit(points)
        # Near the largest coordinates, the room around the points is itself beyond the limit.
        x1, x2 = np.clip([view.x1, view.x2], -MAX_COORDINATE, MAX_COORDINATE).tolist()
        return cls(x1=x1, x2=x2, stretch=stretch)


class OwnTest(StrictModel):
    points: Points
    labels: Codes


_FeatureIndex = Annotated[int, Field(strict=True, ge=0)]


class Projection(StrictModel):
    method: Literal["margin", "slice", "pca"]
    features: tuple[_FeatureIndex, _FeatureIndex] | None = Field(
        default=None, description="The slice's two, counted from 0. By default, the most telling pair."
    )
    through: list[Coordinate] | None = Field(
        default=None, fail_fast=True, description="A point of the slice. By default, the medians."
    )


class Scene(StrictModel):
    format: Literal["svm-playground-scene"] = SCENE_FORMAT
    version: Literal[1, 2] = Field(default=1, description="It is written as the lowest that holds the scene.")
    points: Points
    labels: Codes = Field(description="−1 and 1. Any more classes go on from 2.")
    weights: Weights | None = Field(default=None, description="One a point; by default all 1.")
    model: SceneModel = SceneModel()
    view: SceneView = Field(
        default=SceneView(x1=DEFAULT_VIEW.x1, x2=DEFAULT_VIEW.x2),
        description="What must be visible; by default, all the points.",
    )
    names: NamesRequest = NamesRequest()
    recipe: RecipeRequest | None = None
    real: Annotated[str, OneOf(REAL_SETS)] | None = Field(
        default=None, description="The built-in real set that the points came from."
    )
    projection: Projection | None = Field(default=None, description="How the points are brought to a plane.")
    test: OwnTest | None = Field(default=None, description="The user's own test points.")
    pinned: SceneModel | None = Field(default=None, description="Another model, whose boundary is drawn too.")
    on_line: Flag | None = Field(
        default=None, description="Whether the page holds new and moved points to x₂ = 0."
    )
    panel: Annotated[str, OneOf(PANELS)] | None = Field(default=None, description="The panel that is open.")
    panel_settings: PanelSettings | None = None
    lesson: str | None = Field(default=None, pattern=LESSON_NAME, description="The lesson that is open.")
    lesson_step: int | None = Field(
        default=None,
        strict=True,
        ge=0,
        lt=MAX_LESSON_STEPS,
        description="The lesson's current step, counted from 0.",
    )
    notation: Literal["C", "lambda"] | None = Field(default=None, description="By default, the reader's own.")

    @model_validator(mode="after")
    def _has_a_label_for_each_point(self) -> Self:
        if any(len(part.points) != len(part.labels) for part in (self, self.test) if part):
            raise ValueError("needs as many labels as points")
        if self.weights is not None and len(self.weights) != len(self.points):
            raise ValueError("needs as many weights as points")
        return self

    @model_validator(mode="after")
    def _has_one_width(self) -> Self:
        width, projection = self.width, self.projection
        rows = {
            "names.features": self.names.features,
            "test.points": self.test.points[0] if self.test and self.test.points else None,
            "projection.through": projection.through if projection else None,
        }
        for name, row in rows.items():
            if row is not None and len(row) != width:
                raise ValueError(f"has {width:,} features in its points, but {len(row):,} in {name}")
        if self.names.image and math.prod(self.names.image) != width:
            raise ValueError(f"needs a names.image of {width:,} pixels, one for each feature")
        pair = projection.features if projection else None
        if pair and (max(pair) >= max(width, 2) or pair[0] == pair[1]):
            raise ValueError(f"needs two different projection.features from 0 to {width - 1}")
        return self

    @model_validator(mode="after")
    def _auto_fit_missing_view(self) -> Self:
        if "view" not in self.model_fields_set:
            object.__setattr__(self, "view", SceneView.fitted_to(self._points_in_view()))
        return self

    @property
    def feature_names(self) -> list[str | None]:
        """None for a feature that has no name."""
        given = dict(enumerate(self.names.features or [self.names.x1, self.names.x2]))
        return [given.get(index) or None for index in range(self.width)]

    @property
    def width(self) -> int:
        """The number of features. Without points, their names or their real set still tell it."""
        rows = [*self.points[:1], self.names.features, *(self.test.points[:1] if self.test else [])]
        return next((len(row) for row in rows if row), REAL_SETS[self.real].width if self.real else 2)

    def _points_in_view(self) -> Floats:
        """The training and test points in the two features of `view`. A single feature lies along x₂ = 0."""
        chosen = self.projection.features if self.projection and self.width > 2 else None
        across, up = chosen or (0, 1)
        rows = [*self.points, *(self.test.points if self.test else [])]
        padded = rows if self.width > 1 else [[*row, 0.0] for row in rows]
        return np.array([(row[across], row[up]) for row in padded], float).reshape(-1, 2)

    def document(self) -> Json:
        """With every default written out, so that changing one later cannot change a stored scene."""
        document = self.model_dump(by_alias=True, exclude_none=True)
        if self.recipe:
            document["recipe"] = self.recipe.recipe().document()
        is_new = (
            self.width != 2
            or self.projection
            or "noisy_features" in document.get("recipe", {})
            or self.panel == "weights"
            or "drawing" in document.get("panel_settings", {})
        )
        return document | {"version": 2 if is_new else 1}

    def short_document(self) -> Json:
        """Without the points, and their names, where they are still a built-in set's own."""
        document = self.document()
        own = _built_in_sample(self.recipe, self.real)
        if own and own["labels"] == self.labels and own["points"] == list(map(list, self.points)):
            return {
                name: value
                for name, value in document.items()
                if name not in own or (name == "names" and value != own[name])
            }
        return document

    def shown_view(self) -> SceneView:
        """Refits a default view that cuts off points: its author saw them all, on a wider screen."""
        points = self._points_in_view()
        is_too_small = self.view.as_view() == DEFAULT_VIEW and not fits_default_view(points)
        fitted_view = SceneView.fitted_to(points).model_copy(update={"stretch": self.view.stretch})
        return fitted_view if is_too_small else self.view

    def solve_fields(self) -> Json:
        """The points and the model as a request takes them, for all the classes at once."""
        sample = {"points": self.points, "labels": self.labels} | (
            {"sample_weight": self.weights} if self.weights else {}
        )
        return sample | self.model.request_fields(set(self.labels))

    @property
    def route(self) -> str:
        """The route that takes `solve_fields`."""
        return "multiclass" if len(set(self.labels)) > 2 else "solve"

    def figure_fields(self) -> Json:
        """`solve_fields` with the view, names and style, as `/export` takes them."""
        view = self.shown_view().model_dump()
        style: Json = {"names": self.names, "stretch": view.pop("stretch"), "view": view, "is_scene": True}
        style |= {"pinned": self.pinned, "projection": self.projection}
        if self.width != 2 and not self.projection:
            style |= {"projection": Projection(method="slice" if self.width == 1 else "margin")}
        if self.panel == "compare":
            style["vary"] = (self.panel_settings and self.panel_settings.vary) or "kernel"
        classes, pair = set(self.labels), self.model.pair
        has_pair = pair and pair[0] != pair[1] and set(pair) <= classes | {None}
        tests = zip(self.test.points, self.test.labels, strict=True) if self.test else []
        if known := [test for test in tests if test[1] in classes]:
            style |= dict(
                zip(("test_points", "test_labels"), map(list, zip(*known, strict=True)), strict=True)
            )
        return self.solve_fields() | style | ({"pair": pair} if has_pair else {})


def opening_scene() -> Scene:
    # fmt: off
    positive = [(0.7, 1.6), (1.5, 1.1), (2.1, 1.7), (0.9, 0.5), (1.9, 0.3),
                (1.3, -0.3), (2.1, -0.7), (0.1, 1.3), (1.4, 1.9), (0.35, 0.05)]
    negative = [(-0.6, -1.5), (-1.5, -1), (-2.1, -1.7), (-1, -0.3), (-1.9, -0.2),
                (-1.5, 0.6), (-2.1, 1.1), (0.1, -1.3), (-1.2, -1.9), (-0.55, 0.35)]
    # fmt: on
    return read_scene({"points": positive + negative, "labels": [1] * len(positive) + [-1] * len(negative)})


def read_scene(document: Json, advice: str = "") -> Scene:
    """Validates every scene from outside: in a link, a lesson, a file or a message."""
    return validated(Scene, with_points(document, advice), advice)


def read_written_scene(document: Json) -> Scene:
    """Lenient, for files and messages that people write: bad fields that no plot needs are dropped."""
    if document.get("version", 1) not in VERSIONS:
        reason = "it comes from a newer version of the playground. Open it there."
        raise InputError("scene", reason, "newer_version")
    document = _normalized(document)
    try:
        Scene.model_validate({"points": [], "labels": []} | document)
    except ValidationError as error:
        for each in error.errors(include_input=False, include_url=False):
            _drop_ignorable(document, each["loc"], is_unknown=each["type"] == "extra_forbidden")
    try:
        return read_scene(document)
    except FieldError as error:
        name = re.split(r"[.\[]", error.field.removeprefix("model."))[0]
        state = "are damaged" if name in ("points", "labels", "names", "weights") else "is not valid"
        field_fault = f"its {name} {state} ({error.field} {error.cause})"
        fault = f"it {error.cause}" if name == "body" else field_fault
        raise InputError("scene", f"{fault}. Correct it, or save it again.", error.code) from None


def with_points(document: Json, advice: str = "") -> Json:
    """A document may leave out the points if they are its recipe's or its real set's."""
    if "points" in document:
        return document
    sources = {name: document.get(name) for name in ("recipe", "real")}
    named = validated(Scene, {"points": [], "labels": []} | sources, advice)
    sample = _built_in_sample(named.recipe, named.real)
    return document | sample | ({"names": document["names"]} if "names" in document else {})


def _built_in_sample(recipe: RecipeRequest | None, real: str | None) -> Json:
    if recipe:
        points, labels = recipe.recipe().draw()
        return {"points": points.tolist(), "labels": labels.astype(int).tolist()}
    return REAL_SETS[real].sample() if real else {}


def _normalized(fields: Json, depth: int = 1) -> Json:
    """Drops null fields, and turns floats such as 3.0 into integers."""
    normalized = {name: value for name, value in fields.items() if value is not None}
    for name, value in normalized.items():
        if isinstance(value, dict) and depth:
            normalized[name] = _normalized(value, depth - 1)
        elif isinstance(value, float) and value.is_integer():
            normalized[name] = int(value)
    return normalized


def _drop_ignorable(document: Json, path: tuple[Any, ...], *, is_unknown: bool) -> None:
    if is_unknown or {"panel", "panel_settings", "lesson", "lesson_step", "notation", "stretch"} & set(path):
        *outer, name = path[:2]
        (document[outer[0]] if outer else document).pop(name, None)
