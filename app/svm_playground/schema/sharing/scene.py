"""The scene document (docs/scene-format.md). Every later release must go on reading it."""

import math
import re
from contextlib import suppress
from itertools import product
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator
from pydantic_core import PydanticCustomError

from svm_playground.arrays import Floats
from svm_playground.data.files.json_files import SCENE_FORMAT
from svm_playground.data.generators import GENERATORS, USUAL_SETS
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.errors import InputError
from svm_playground.parameters import FAMILY_PARAMETERS, Y_FIELDS, Task, route_for
from svm_playground.schema.fields import (
    Coordinate,
    Flag,
    OneOf,
    Points,
    StrictModel,
)
from svm_playground.schema.limits import MAX_COORDINATE, MAX_POINTS
from svm_playground.schema.panels import PANELS, SINCE_VERSION_2, PanelSettings
from svm_playground.schema.recipes import RecipeRequest
from svm_playground.schema.refusals import validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import NamesRequest, Rectangle, Targets
from svm_playground.schema.sharing.default_view import DEFAULT_VIEW, auto_fit, fits_default_view
from svm_playground.schema.sharing.scene_model import SPACE_IMPLIED_BY, Code, SceneModel
from svm_playground.schema.weights import Weights

VERSIONS = (1, 2)
LESSON_NAME = r"^[a-z0-9][a-z0-9_-]{0,79}$"
MAX_LESSON_STEPS = 20
Codes = Annotated[list[Code], Field(max_length=MAX_POINTS, fail_fast=True)]
Method = Literal["margin", "slice", "pca", "predicted"]
PROJECTIONS: dict[Task, tuple[Method, ...]] = {
    "classify": ("margin", "slice", "pca"),
    "regress": ("predicted", "slice"),
    "outliers": ("pca", "slice"),
}
_OPENING_MODELS: dict[Task, Json] = {
    "regress": {"kernel": "rbf", "epsilon": 0.2},
    "outliers": {"kernel": "rbf", "gamma": 0.5},
}


class SceneView(Rectangle):
    stretch: Flag = Field(default=False, description="Whether each axis has a scale of its own.")

    @classmethod
    def fitted_to(cls, points: Floats) -> Self:
        view, stretch = auto_fit(points)
        # Near the largest coordinates, the room around the points is itself beyond the limit.
        x1, x2 = np.clip([view.x1, view.x2], -MAX_COORDINATE, MAX_COORDINATE).tolist()
        return cls(x1=x1, x2=x2, stretch=stretch)


class OwnTest(StrictModel):
    points: Points = Field(description="Rows with the same features as the scene's points.")
    labels: Codes = Field(
        default_factory=list, description="To classify: the class of each, numbered as in the scene."
    )
    targets: Targets = Field(default_factory=list, description="To regress: the target of each.")


_FeatureIndex = Annotated[int, Field(strict=True, ge=0)]


class Projection(StrictModel):
    method: Method = Field(
        description="Along w, by a slice, on the principal axes, or as predicted against true."
    )
    features: tuple[_FeatureIndex, _FeatureIndex] | None = Field(
        default=None, description="The slice's two, counted from 0. By default, the most telling pair."
    )
    feature: _FeatureIndex | None = Field(
        default=None, description="In regression, the slice's one feature. By default, the most telling."
    )
    through: list[Coordinate] | None = Field(
        default=None, fail_fast=True, description="A point of the slice. By default, the medians."
    )


class Scene(StrictModel):
    format: Literal["svm-playground-scene"] = Field(
        default=SCENE_FORMAT, description="Marks the document as a scene."
    )
    version: Literal[1, 2] = Field(default=1, description="It is written as the lowest that holds the scene.")
    task: Task = Field(default="classify", description="By default, that of its built-in set or its targets.")
    points: Points = Field(description="Rows of equal length, with a number for each feature.")
    labels: Codes = Field(
        default=None, validate_default=True, description="To classify: −1 and 1. More classes go on from 2."
    )
    targets: Targets = Field(default=None, validate_default=True, description="To regress: one a point.")
    weights: Weights | None = Field(default=None, description="One a point; by default all 1.")
    model: SceneModel = Field(
        default=SceneModel(),
        description="The SVM to fit. By default, a linear one with a soft margin, or for outliers an RBF "
        "one.",
    )
    view: SceneView = Field(
        default=SceneView(x1=DEFAULT_VIEW.x1, x2=DEFAULT_VIEW.x2),
        description="What must be visible; by default, all the points.",
    )
    names: NamesRequest = Field(
        default=NamesRequest(), description="Of the features, the classes and the target."
    )
    recipe: RecipeRequest | None = Field(default=None, description="The generator that the points came from.")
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
    panel_settings: PanelSettings | None = Field(default=None, description="What the panels remember.")
    lesson: str | None = Field(default=None, pattern=LESSON_NAME, description="The lesson that is open.")
    lesson_step: int | None = Field(
        default=None,
        strict=True,
        ge=0,
        lt=MAX_LESSON_STEPS,
        description="The lesson's current step, counted from 0.",
    )
    notation: Literal["C", "lambda"] | None = Field(
        default=None,
        description="Whether the cost is shown as C or as λ. By default, the reader's own choice.",
    )

    @model_validator(mode="before")
    @classmethod
    def _infer_task(cls, document: object) -> object:
        if not isinstance(document, dict):
            return document
        task, model = task_of(document), document.get("model", {})
        # Without a kernel, one class is a plane against the origin, which nobody expects.
        if task == "outliers" and isinstance(model, dict) and not model.keys() & SPACE_IMPLIED_BY:
            document = document | {"model": {"space": "kernel"} | model}
        return document | {"task": task}

    @field_validator("labels", "targets", mode="before")
    @classmethod
    def _belongs_to_the_task(cls, values: object, info: ValidationInfo) -> object:
        task = info.data.get("task", "classify")
        if Y_FIELDS[task] == info.field_name:
            if values is None:
                raise PydanticCustomError("missing", "is missing")
        elif values:
            raise ValueError(f'cannot be given when the task is "{task}"')
        return [] if values is None else values

    @model_validator(mode="after")
    def _suits_its_task(self) -> Self:
        task, method = self.task, self.projection and self.projection.method
        for built_in in (self.recipe and self.recipe.recipe(), REAL_SETS.get(self.real or "")):
            if built_in and built_in.task != task:
                raise ValueError(f'has the task "{task}", but a data set for "{built_in.task}"')
        if method and method not in PROJECTIONS[task]:
            raise ValueError(
                f'needs a projection.method of {" or ".join(PROJECTIONS[task])} for the task "{task}"'
            )
        for model in filter(None, (self.model, self.pinned)):
            if task == "classify" and model.mode == "soft" and model.nu and model.loss != "hinge":
                raise ValueError("has both nu and the loss squared_hinge, which has no ν form")
        return self

    @model_validator(mode="after")
    def _has_an_entry_for_each_point(self) -> Self:
        parts: list[Scene | OwnTest] = [self, self.test] if self.test else [self]
        for part, name in product(parts, ("labels", "targets")):
            is_used = name == Y_FIELDS[self.task]
            if len(getattr(part, name)) != len(part.points) * is_used:
                raise ValueError(f"needs as many {name} as points" if is_used else f"cannot have test.{name}")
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
        if projection and (projection.feature or 0) >= width:
            raise ValueError(f"needs a projection.feature from 0 to {width - 1}")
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
        usual = REAL_SETS[self.real].width if self.real else 1 if self.task == "regress" else 2
        return next((len(row) for row in rows if row), usual)

    def _points_in_view(self) -> Floats:
        """All the points in the axes of `view`. Without targets, one feature lies along x₂ = 0."""
        rows = [*self.points, *(self.test.points if self.test else [])]
        if self.task == "regress":
            across = (self.projection and self.projection.feature) or 0
            targets = [*self.targets, *(self.test.targets if self.test else [])]
            return np.column_stack([[row[across] for row in rows], targets])
        chosen = self.projection.features if self.projection and self.width > 2 else None
        across, up = chosen or (0, 1)
        padded = rows if self.width > 1 else [[*row, 0.0] for row in rows]
        return np.array([(row[across], row[up]) for row in padded], float).reshape(-1, 2)

    def document(self) -> Json:
        """With every default written out, so that changing one later cannot change a stored scene."""
        unused = {"labels", "targets"} - {Y_FIELDS[self.task]}
        left_out: Json = dict.fromkeys(unused | ({"task"} if self.task == "classify" else set()), True)
        document = self.model_dump(by_alias=True, exclude_none=True, exclude=left_out | {"test": unused})
        models = {
            name: model.document(self.task) for name in ("model", "pinned") if (model := getattr(self, name))
        }
        document |= models
        if self.recipe:
            document["recipe"] = self.recipe.recipe().document()
        is_new = (
            self.width != 2
            or self.task != "classify"
            or any(name in model for model in models.values() for name in FAMILY_PARAMETERS)
            or document["names"].keys() & {"target", "features", "image"}
            or self.projection
            or "noisy_features" in document.get("recipe", {})
            or self.panel == "weights"
            or any(
                name in SINCE_VERSION_2 and re.match(SINCE_VERSION_2[name], str(value))
                for name, value in document.get("panel_settings", {}).items()
            )
        )
        return document | {"version": 2 if is_new else 1}

    def short_document(self) -> Json:
        """Without the points, and their names, where they are still a built-in set's own."""
        document = self.document()
        own = _built_in_sample(self.recipe, self.real)
        sample = self.sample() | {"points": list(map(list, self.points))}
        if own and all(own[name] == values for name, values in sample.items()):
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

    def sample(self) -> Json:
        """Its `points`, and the `labels` or `targets` that its task has."""
        return {name: getattr(self, name) for name in ("points", Y_FIELDS[self.task]) if name}

    @property
    def is_solvable(self) -> bool:
        return len(set(self.labels) if self.task == "classify" else self.points) > 1

    def solve_fields(self) -> Json:
        """The points and the model as a request takes them, for all the classes at once."""
        weights = {"sample_weight": self.weights} if self.weights else {}
        return self.sample() | weights | self.model.request_fields(set(self.labels), self.task)

    @property
    def route(self) -> str:
        """The route that takes `solve_fields`."""
        return route_for(self.task, len(set(self.labels)))

    def figure_fields(self) -> Json:
        """`solve_fields` with the view, names and style, as `/export` takes them."""
        view = self.shown_view().model_dump()
        style: Json = {"names": self.names, "stretch": view.pop("stretch"), "view": view, "is_scene": True}
        style |= {"pinned": self.pinned, "projection": self.projection}
        if self.width != 2 and not self.projection and (self.width == 1 or self.task != "regress"):
            style |= {
                "projection": Projection(method="slice" if self.width == 1 else PROJECTIONS[self.task][0])
            }
        if self.panel == "compare" and self.task == "classify":
            style["vary"] = (self.panel_settings and self.panel_settings.vary) or "kernel"
        if self.task != "classify":
            test = {"test_points": self.test.points, "test_targets": self.test.targets} if self.test else {}
            return self.solve_fields() | style | test | {"task": self.task}
        classes, pair = set(self.labels), self.model.pair
        has_pair = pair and pair[0] != pair[1] and set(pair) <= classes | {None}
        tests = zip(self.test.points, self.test.labels, strict=True) if self.test else []
        if known := [test for test in tests if test[1] in classes]:
            style |= dict(
                zip(("test_points", "test_labels"), map(list, zip(*known, strict=True)), strict=True)
            )
        return self.solve_fields() | style | ({"pair": pair} if has_pair else {})


def opening_scene(task: Task = "classify") -> Scene:
    if task != "classify":
        return read_scene({"recipe": {"name": USUAL_SETS[task]}, "model": opening_model(task)})
    # fmt: off
    positive = [(0.7, 1.6), (1.5, 1.1), (2.1, 1.7), (0.9, 0.5), (1.9, 0.3),
                (1.3, -0.3), (2.1, -0.7), (0.1, 1.3), (1.4, 1.9), (0.35, 0.05)]
    negative = [(-0.6, -1.5), (-1.5, -1), (-2.1, -1.7), (-1, -0.3), (-1.9, -0.2),
                (-1.5, 0.6), (-2.1, 1.1), (0.1, -1.3), (-1.2, -1.9), (-0.55, 0.35)]
    # fmt: on
    return read_scene({"points": positive + negative, "labels": [1] * len(positive) + [-1] * len(negative)})


def opening_model(task: Any) -> Json:
    return dict(_OPENING_MODELS.get(task, {}))


def task_of(document: Json) -> Any:
    """The task that a document, not yet validated, states or implies."""
    recipe = document.get("recipe")
    name = recipe.get("name") if isinstance(recipe, dict) else getattr(recipe, "name", None)
    built_in = GENERATORS.get(str(name)) or REAL_SETS.get(str(document.get("real")))
    is_measured = "targets" in document and not document.get("labels")
    return document.get("task") or (built_in.task if built_in else "regress" if is_measured else "classify")


def without_points(document: Json) -> Json:
    """The document as a valid one with no points, unless it has some."""
    return {"task": task_of(document), "points": [], "labels": [], "targets": []} | document


def read_scene(document: Json, advice: str = "") -> Scene:
    """Validates every scene from outside: in a link, a lesson, a file or a message."""
    return validated(Scene, with_points(document, advice), advice)


def with_points(document: Json, advice: str = "") -> Json:
    """A document may leave out the points if they are its recipe's or its real set's."""
    if "points" in document:
        return document
    sources: Json = {name: document[name] for name in ("task", "recipe", "real") if name in document}
    named = validated(Scene, without_points(sources), advice)
    sample = _built_in_sample(named.recipe, named.real)
    return document | sample | ({"names": document["names"]} if "names" in document else {})


def numbers_named(document: Json) -> int:
    """How many numbers `with_points` would add. A faulty document adds none."""
    if "points" in document:
        return 0
    if document.get("recipe"):
        with suppress(InputError):
            recipe = validated(RecipeRequest, document["recipe"]).recipe()
            return recipe.size * recipe.width
    real = REAL_SETS.get(str(document.get("real")))
    return real.file.rows * real.width if real else 0


def _built_in_sample(recipe: RecipeRequest | None, real: str | None) -> Json:
    if recipe:
        return {name: values.tolist() for name, values in recipe.recipe().sample().items()}
    return REAL_SETS[real].sample() if real else {}
