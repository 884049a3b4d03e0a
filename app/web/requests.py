"""The request for a solve, and the parts of it that other requests share."""

from math import inf
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from app.svm.arrays import Floats
from app.svm.errors import InputError
from app.svm.model import Model
from app.svm.picture import MAX_RESOLUTION, MIN_RESOLUTION, View
from app.svm.spaces import FEATURE_MAPS, KERNELS, SpaceChoice
from app.theory.evaluation import Sample
from app.web.fields import Flag, Label, Labels, Name, Number, Pair, Points, Positive, StrictModel, as_array
from app.web.limits import MAX_DEGREE, MAX_PARAMETER, MAX_POINTS

if TYPE_CHECKING:
    FeatureMapName = str
    KernelName = str
else:
    FeatureMapName = Literal[tuple(FEATURE_MAPS)]
    KernelName = Literal[tuple(KERNELS)]

_MAPS = ", ".join(
    f"`{name}` ({', '.join(feature.label for feature in space.features)})"
    for name, space in FEATURE_MAPS.items()
)
_KERNELS = ", ".join(f"`{name}` {kernel.formula}" for name, kernel in KERNELS.items())


def _rising(ends: tuple[float, float]) -> tuple[float, float]:
    low, high = ends
    if not high > low:
        raise ValueError("must have its low end first")
    if high - low < max(1e-12 * max(abs(low), abs(high)), 1e-100):
        raise ValueError("is too narrow to hold a grid")
    return ends


class Rectangle(StrictModel):
    x1: Annotated[Pair, AfterValidator(_rising)] = Field(description="[low, high]")
    x2: Annotated[Pair, AfterValidator(_rising)] = Field(description="[low, high]")

    def as_view(self) -> View:
        return View(self.x1, self.x2)


class ViewRequest(Rectangle):
    resolution: int = Field(
        MIN_RESOLUTION,
        strict=True,
        ge=MIN_RESOLUTION,
        le=MAX_RESOLUTION,
        description="Grid points along each axis. A narrow RBF kernel gets more by itself.",
    )
    surface: Flag = Field(False, description="Also return f on a coarse grid.")
    term: int | None = Field(
        None,
        strict=True,
        ge=0,
        description="A point's index: also return its term αᵢyᵢK(xᵢ, x) on that grid.",
    )


class NamesRequest(StrictModel):
    x1: Name | None = None
    x2: Name | None = None
    negative: Name | None = None
    positive: Name | None = None


class SpaceFields(StrictModel):
    """The family of classifiers."""

    bias: Flag = Field(True, description="False fixes b = 0. The bias is never penalised.")
    feature_map: FeatureMapName = Field("identity", description=f"{_MAPS}. Only with the linear kernel.")
    kernel: KernelName = Field("linear", description=f"{_KERNELS}, where r is `coef0` and d is `degree`.")
    gamma: Positive | Literal["scale"] = Field(
        "scale", description="γ. `scale` is 1 / (2 · the variance of all coordinates)."
    )
    degree: int = Field(3, strict=True, ge=1, le=MAX_DEGREE, description="Of the polynomial kernel.")
    coef0: Number = Field(0.0, ge=0, le=MAX_PARAMETER, description="Of the polynomial kernel.")
    standardize: Flag = Field(False, description="First give each column mean 0 and variance 1.")

    def model_at(self, cost: float) -> Model:
        space = SpaceChoice(self.feature_map, self.kernel, self.gamma, self.degree, self.coef0)
        return Model(space, cost, self.bias, self.standardize)


class SampleFields(StrictModel):
    points: Points = Field(min_length=2, description="Pairs [x₁, x₂].")
    labels: Labels = Field(
        description="One a point, with two distinct values. The greater is the positive class."
    )

    @property
    def classes(self) -> tuple[Label, Label]:
        negative, positive = sorted(set(self.labels))
        return negative, positive

    def sample(self) -> Sample:
        if len(self.labels) != len(self.points):
            counts = f"{len(self.labels)} entries for {len(self.points)} points"
            raise InputError("labels", f"has {counts}. Give one label a point.")
        positive = max(self.labels)
        return Sample(
            as_array(self.points), np.array([1.0 if label == positive else -1.0 for label in self.labels])
        )


class ModelRequest(SpaceFields, SampleFields):
    """Labelled points and the SVM to fit to them."""

    mode: Literal["hard", "soft"] = Field("soft", description="A hard margin allows no point inside it.")
    cost: Positive | None = Field(None, alias="C", description="C in ½‖w‖² + CΣξ; 1 unless given.")
    regularization: Positive | None = Field(None, alias="lambda", description="λ = 1/C. Give this or `C`.")

    @model_validator(mode="before")
    @classmethod
    def _hard_margin_has_no_cost(cls, body: object) -> object:
        if isinstance(body, dict) and body.get("mode") == "hard":
            return {name: value for name, value in body.items() if name not in ("C", "lambda")}
        return body

    def model(self) -> Model:
        if self.cost is not None and self.regularization is not None:
            raise InputError(
                "lambda", "cannot be given along with C, since C = 1/lambda. Leave one of them out."
            )
        cost = 1 / self.regularization if self.regularization else self.cost or 1.0
        return self.model_at(inf if self.mode == "hard" else cost)


class WarmRequest(ModelRequest):
    warm_start: Annotated[list[Number], Field(max_length=MAX_POINTS, fail_fast=True)] | None = Field(
        None,
        description="The `alphas` of an earlier reply, one a point. Changes the time, never the classifier.",
    )

    def hint(self) -> Floats | None:
        if self.warm_start is None:
            return None
        if len(self.warm_start) != len(self.points):
            raise InputError(
                "warm_start",
                f"has {len(self.warm_start)} entries for {len(self.points)} points. "
                "Give one alpha a point, with 0 for a new one, or leave it out.",
            )
        return np.array(self.warm_start)


class SolveRequest(WarmRequest):
    view: ViewRequest | None = Field(None, description="Also return the picture of this rectangle.")
    predict: Points | None = Field(None, description="More points to classify.")

    def check_term(self) -> None:
        count = len(self.points)
        if self.view and self.view.term is not None and self.view.term >= count:
            raise InputError(
                "view.term", f"is not one of the {count} points. Give an index from 0 to {count - 1}."
            )
