"""The request for a solve, and the parts of it that other requests share."""

from collections.abc import Sequence, Sized
from dataclasses import fields, replace
from functools import cached_property
from math import inf
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from svm_playground.arrays import Floats, Indices
from svm_playground.data.files.table import quoted
from svm_playground.errors import InputError, unequal_widths
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.class_codes import CODES, MOST_CLASSES, class_indices
from svm_playground.models.machines import Strategy
from svm_playground.models.model import Model
from svm_playground.parameters import KERNEL_PARAMETERS, PARAMETERS
from svm_playground.picture.boundary import MAX_RESOLUTION, MIN_RESOLUTION, View
from svm_playground.picture.plane import Plane, require_plane
from svm_playground.schema.fields import (
    Coordinate,
    Flag,
    Label,
    Labels,
    ManyLabels,
    Name,
    Number,
    Pair,
    PointArray,
    Positive,
    Row,
    Seed,
    StrictModel,
    TypedFields,
    as_array,
    count_of,
    parameter_fields,
)
from svm_playground.schema.limits import MAX_POINTS, MAX_WIDTH
from svm_playground.schema.weights import ClassWeights, Weights, as_text, by_code
from svm_playground.theory.evaluation import Sample

_MARGIN_PARAMETERS = ("mode", "C")
_SPACE_PARAMETERS = [field.name for field in fields(SpaceChoice) if field.name in PARAMETERS]
_POINTS = "Rows of equal length, with a number for each feature."
ONE_OR_MORE_POINTS = (
    f"Give 1 to {MAX_POINTS:,} rows of 1 to {MAX_WIDTH:,} finite numbers, such as [[1], [2]]."
)
Targets = Annotated[list[Coordinate], Field(max_length=MAX_POINTS, fail_fast=True)]
WarmStart = Annotated[list[Number], Field(max_length=MAX_POINTS, fail_fast=True)]
_Pixels = Annotated[int, Field(strict=True, ge=1, le=MAX_WIDTH)]


def check_interval(ends: tuple[float, float]) -> tuple[float, float]:
    low, high = ends
    if not high > low:
        raise ValueError("must have its low end first")
    if high - low < max(1e-12 * max(abs(low), abs(high)), 1e-100):
        raise ValueError("is too narrow to hold a grid")
    return ends


class PlaneRequest(StrictModel):
    origin: Row = Field(description="The point of the input space that the picture has at (0, 0).")
    axes: tuple[Row, Row] = Field(
        description="The steps in the input space for one unit across and one up. With one feature, the "
        "second is [0]."
    )

    @model_validator(mode="after")
    def _has_one_width(self) -> Self:
        if any(len(axis) != len(self.origin) for axis in self.axes):
            raise ValueError("has an axis that is not as long as its origin")
        return self

    def as_plane(self) -> Plane:
        return Plane(np.array(self.origin), np.array(self.axes))


class Rectangle(StrictModel):
    x1: Annotated[Pair, AfterValidator(check_interval)] = Field(
        description="The range across, as [low, high]."
    )
    x2: Annotated[Pair, AfterValidator(check_interval)] = Field(
        description="The range upward, as [low, high]."
    )

    def as_view(self) -> View:
        return View(self.x1, self.x2)


class PlaneView(Rectangle):
    """A rectangle of the input space: of two features' own plane, or of a given one."""

    plane: PlaneRequest | None = Field(
        None,
        description="The picture is of f(origin + x1·axes[0] + x2·axes[1]), in the caller's units. "
        "It is needed unless the points have two features. `/project` gives one.",
    )

    def as_view(self) -> View:
        return View(self.x1, self.x2, self.plane.as_plane() if self.plane else None)


class NamesRequest(StrictModel):
    x1: Name | None = Field(default=None, description="The name of the first feature.")
    x2: Name | None = Field(default=None, description="The name of the second feature.")
    features: list[Name] | None = Field(
        default=None,
        max_length=MAX_WIDTH,
        fail_fast=True,
        description="A name for each feature, unless there are two.",
    )
    image: tuple[_Pixels, _Pixels] | None = Field(
        default=None, description="[rows, columns], if the features are the pixels of an image, row by row."
    )
    target: Name | None = Field(default=None, description="The name of what a regression predicts.")
    negative: Name | None = Field(default=None, description="The name of the negative class.")
    positive: Name | None = Field(default=None, description="The name of the positive class.")
    others: list[Name | None] | None = Field(
        default=None,
        max_length=MOST_CLASSES - 2,
        description="The names of the third class and those after it.",
    )


class KernelFields(TypedFields, parameter_fields([*_SPACE_PARAMETERS, "standardize"])):  # type: ignore[misc]
    """The feature space."""

    def space(self) -> SpaceChoice:
        if "kernel" not in self.model_fields_set and self.kernel_formula is None and self.kernel == "linear":
            self._refuse_kernel_parameters()
        return self.typed_space(**{name: getattr(self, name) for name in _SPACE_PARAMETERS})

    def _refuse_kernel_parameters(self) -> None:
        """scikit-learn's default kernel is RBF and ours is linear, so one would be ignored unnoticed."""
        for name, kernel in KERNEL_PARAMETERS.items():
            if getattr(self, name) != PARAMETERS[name].default:
                remedy = f'Set kernel to "{kernel}", or leave {name} out.'
                raise InputError(
                    name, f"has no effect, since the default kernel is linear. {remedy}", "conflict"
                )


class SpaceFields(parameter_fields(["bias"]), KernelFields):  # type: ignore[misc]
    """The family of functions."""

    def model_at(self, cost: float) -> Model:
        return Model(self.space(), cost, self.bias, self.standardize)


class PointFields(StrictModel):
    points: PointArray = Field(min_length=1, description=_POINTS)
    sample_weight: Weights | None = Field(
        None, description="One a point. It multiplies C, or the point's loss. A point of weight 0 is absent."
    )

    @property
    def width(self) -> int:
        """The number of features"""
        return len(self.points[0])

    def sample(self) -> Sample:
        return self.sample_with(np.ones(len(self.points)))

    def sample_with(self, y: Floats) -> Sample:
        self._check_widths()
        sample = Sample(as_array(self.points), y)
        if self.sample_weight is None:
            return sample
        require_one_per_point("sample_weight", self.sample_weight, self.points, "Give one weight a point.")
        if not any(self.sample_weight):
            raise InputError("sample_weight", "is 0 for every point. Give one of them a weight.", "conflict")
        return replace(sample, weights=np.array(self.sample_weight))

    def _check_widths(self) -> None:
        """Of the fields that many requests add, so that a fault is found before any fitting."""
        given = vars(self)
        for name in ("predict", "test_points"):
            if (rows := given.get(name)) is not None and len(rows) and len(rows[0]) != self.width:
                raise unequal_widths(f"{name}[0]", len(rows[0]), self.width)
        if isinstance(view := given.get("view"), Rectangle):
            require_plane(view.as_view().plane, self.width)


class TargetFields(PointFields):
    targets: Targets = Field(description="The number to predict, one a point.")

    def sample(self) -> Sample:
        return replace(self.sample_with(as_targets(self.targets, self.points)), has_targets=True)


def as_targets(targets: Sequence[float], points: Sized, field: str = "targets") -> Floats:
    require_one_per_point(field, targets, points, "Give one number a point.")
    return np.asarray(targets, float)


class SampleFields(PointFields):
    points: PointArray = Field(min_length=2, description=_POINTS)
    labels: Labels = Field(
        description="One a point, with two distinct values. The greater is the positive class."
    )
    class_weight: ClassWeights | None = Field(
        None,
        description="From each label, as text, to a weight for its points; 1 if left out. "
        "`balanced` gives each of k classes m / (k · its size).",
    )

    @cached_property
    def classes(self) -> tuple[Label, ...]:
        return tuple(sorted(set(self.labels)))

    def codes_for(self, labels: list[Label]) -> Floats:
        if self.classes == CODES[: len(self.classes)]:  # as the page sends them
            return np.fromiter(labels, float, len(labels))
        return np.fromiter(
            map(dict(zip(self.classes, CODES, strict=False)).__getitem__, labels), float, len(labels)
        )

    def labels_of(self, codes: Floats) -> list[Label]:
        return self.classes_at(class_indices(codes))

    def classes_at(self, indices: Indices) -> list[Label]:
        return list(map(self.classes.__getitem__, indices.tolist()))

    def sample(self) -> Sample:
        require_one_per_point("labels", self.labels, self.points, "Give one label a point.")
        sample = self.sample_with(self.codes_for(self.labels))
        if self.sample_weight is None:
            return sample
        if emptied := self.labels_of(np.setdiff1d(sample.labels, sample.labels[sample.is_present])):
            reason = (
                f"is 0 for every point of class {quoted(as_text(emptied[0]))}. Give one of them a weight."
            )
            raise InputError("sample_weight", reason, "conflict")
        return sample

    def weighted(self, model: Model) -> Model:
        return (
            replace(model, class_weight=by_code(self.class_weight, self.classes))
            if self.class_weight
            else model
        )


def require_one_per_point(field: str, values: Sized, points: Sized, remedy: str) -> None:
    if len(values) != len(points):
        raise InputError(field, f"has {len(values)} entries for {len(points)} points. {remedy}", "conflict")


class FormulationFields(parameter_fields(("nu", "loss"))):  # type: ignore[misc]
    """A `ModelRequest` takes ν and the squared hinge by inheriting this too. Otherwise it refuses them."""


class TubeFields(parameter_fields(("epsilon", "nu", "standardize_target"))):  # type: ignore[misc]
    def regressing(self, model: Model) -> Model:
        if self.nu is not None and self.epsilon is not None:
            reason = (
                "cannot be given along with epsilon, since it finds the tube's width. Leave one of them out."
            )
            raise InputError("nu", reason, "conflict")
        epsilon = model.epsilon if self.epsilon is None else self.epsilon
        return replace(
            model, task="regress", nu=self.nu, epsilon=epsilon, standardize_target=self.standardize_target
        )


def cost_of(cost: float | None, strength: float | None) -> float:
    if cost is not None and strength is not None:
        reason = "cannot be given along with C, since C = 1/lambda. Leave one of them out."
        raise InputError("lambda", reason, "conflict")
    return 1 / strength if strength else cost or 1.0


class ModelRequest(parameter_fields(_MARGIN_PARAMETERS), SpaceFields, SampleFields):  # type: ignore[misc]
    """Labelled points and the SVM to fit to them."""

    strength: Positive | None = Field(None, alias="lambda", description="λ = 1/C. Give this or `C`.")

    @model_validator(mode="before")
    @classmethod
    def _hard_margin_has_no_cost(cls, body: object) -> object:
        if isinstance(body, dict) and body.get("mode") == "hard":
            return {name: value for name, value in body.items() if name not in ("C", "lambda")}
        return body

    def model(self) -> Model:
        cost = cost_of(self.cost, self.strength)
        model: Model = self.weighted(self.model_at(inf if self.mode == "hard" else cost))
        if not isinstance(self, FormulationFields) or (self.nu is None and self.loss == model.loss):
            return model
        rivals = {
            "a hard margin": self.mode == "hard",
            "C": self.cost is not None,
            "lambda": self.strength is not None,
            "the squared hinge": self.loss != "hinge",
        }
        if self.nu is not None and (rival := next(filter(rivals.get, rivals), None)):
            reason = (
                f"cannot be given along with {rival}, since it sets the soft margin itself. Leave one out."
            )
            raise InputError("nu", reason, "conflict")
        return replace(model, nu=self.nu, loss=self.loss)


class ClassesRequest(ModelRequest):
    """The same with any number of classes."""

    remedies: ClassVar[dict[str, str]] = {"labels": 'Give one label a point, such as ["a", "b", "c"].'}

    labels: ManyLabels = Field(description=f"One a point, with 2 to {MOST_CLASSES} distinct values.")
    strategy: Strategy = Field(
        "ovo", description="With more than two classes: one against one, or one against the rest."
    )

    def model(self) -> Model:
        return replace(super().model(), strategy=self.strategy)


class WarmFields(PointFields):
    warm_start: WarmStart | None = Field(
        None,
        description="The `alphas` of an earlier reply, one a point. Changes the time, never the answer.",
    )

    def hint(self) -> Floats | None:
        if self.warm_start is None:
            return None
        remedy = "Give one number a point, with 0 for a new one, or leave it out."
        require_one_per_point("warm_start", self.warm_start, self.points, remedy)
        return np.fromiter(self.warm_start, float, len(self.warm_start))

    def hints(self) -> list[Floats] | None:
        """The warm start as `fit` takes it: a list with an entry for each machine."""
        return None if (hint := self.hint()) is None else [hint]


class WarmRequest(ModelRequest, WarmFields):
    pass


class GridView(PlaneView):
    resolution: int = Field(
        MIN_RESOLUTION,
        strict=True,
        ge=MIN_RESOLUTION,
        le=MAX_RESOLUTION,
        description="Grid points along each axis. A narrow RBF kernel gets more by itself.",
    )


class ViewRequest(GridView):
    surface: Flag = Field(False, description="Also return f on a coarse grid.")
    term: int | None = Field(
        None, strict=True, ge=0, description="A point's index: also return its αᵢyᵢK(xᵢ, x) on that grid."
    )

    def check_term(self, count: int) -> None:
        if self.term is not None and self.term >= count:
            reason = f"is not one of the {count} points. Give an index from 0 to {count - 1}."
            raise InputError("view.term", reason, "conflict")


class DragFields(WarmFields):
    """What the routes that follow a drag have in common."""

    predict: PointArray | None = Field(None, description="More points to predict at.")
    brief: Flag = Field(
        False,
        description="For a drag update: a quicker, shorter reply, which is proved all the same. It has "
        "a `sketch` for a picture of a plane, f to four decimals, and no `support_vectors`, `slacks` or "
        "`roles`. Where many coefficients are optimal, it may have any of them.",
    )

    def point_counts(self) -> dict[str, int]:
        return {"predict": count_of(self.predict), "points": len(self.points)}


class ProbabilityFields(StrictModel):
    probability: Flag = Field(
        False,
        description="Also fit Platt's probabilities to five held-out folds, and give them for `predict`.",
    )
    seed: Seed = Field(0, description="Of the shuffle into the folds for `probability`.")


class SolveRequest(ProbabilityFields, FormulationFields, WarmRequest, DragFields):
    view: ViewRequest | None = Field(None, description="Also return the picture of this rectangle.")
