"""The request models, and how they become a problem."""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from pydantic import AfterValidator, Field

from app.svm.arrays import Floats
from app.svm.errors import InputError
from app.svm.picture import MAX_RESOLUTION, MIN_RESOLUTION
from app.svm.problem import Problem
from app.svm.scaling import Scaling
from app.svm.spaces import FEATURE_MAPS, KERNELS, SpaceChoice
from app.web.fields import Flag, Label, Labels, Number, Pair, Points, Positive, StrictModel, as_array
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


class ViewRequest(StrictModel):
    x1: Annotated[Pair, AfterValidator(_rising)] = Field(description="[low, high]")
    x2: Annotated[Pair, AfterValidator(_rising)] = Field(description="[low, high]")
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


@dataclass(frozen=True)
class Posed:
    """A problem with what it takes to speak of it in the caller's terms."""

    problem: Problem
    classes: tuple[Label, Label]
    scaling: Scaling
    gamma: float | None


class SolveRequest(StrictModel):
    points: Points = Field(min_length=2, description="Pairs [x₁, x₂].")
    labels: Labels = Field(
        description="One a point, with two distinct values. The greater is the positive class."
    )
    mode: Literal["hard", "soft"] = Field("soft", description="A hard margin allows no point inside it.")
    cost: Positive | None = Field(None, alias="C", description="C in ½‖w‖² + CΣξ; 1 unless given.")
    regularization: Positive | None = Field(None, alias="lambda", description="λ = 1/C. Give this or `C`.")
    bias: Flag = Field(True, description="False fixes b = 0. The bias is never penalised.")
    feature_map: FeatureMapName = Field("identity", description=f"{_MAPS}. Only with the linear kernel.")
    kernel: KernelName = Field("linear", description=f"{_KERNELS}, where r is `coef0` and d is `degree`.")
    gamma: Positive | Literal["scale"] = Field(
        "scale", description="γ. `scale` is 1 / (2 · the variance of all coordinates)."
    )
    degree: int = Field(3, strict=True, ge=1, le=MAX_DEGREE, description="Of the polynomial kernel.")
    coef0: Number = Field(0.0, ge=0, le=MAX_PARAMETER, description="Of the polynomial kernel.")
    standardize: Flag = Field(False, description="First give each column mean 0 and variance 1.")
    warm_start: Annotated[list[Number], Field(max_length=MAX_POINTS, fail_fast=True)] | None = Field(
        None,
        description="The `alphas` of an earlier reply, one a point. Changes the time, never the classifier.",
    )
    view: ViewRequest | None = Field(None, description="Also return the picture of this rectangle.")
    predict: Points | None = Field(None, description="More points to classify.")

    def pose(self) -> Posed:
        self._check_fields_agree()
        negative, positive = sorted(set(self.labels))
        signs = np.array([1.0 if label == positive else -1.0 for label in self.labels])
        points = as_array(self.points)
        scaling = Scaling.fit(points) if self.standardize else Scaling.identity()
        points = scaling.apply(points)
        choice = SpaceChoice(self.feature_map, self.kernel, self.gamma, self.degree, self.coef0)
        problem = Problem(points, signs, choice.build(points), self._cost(), self.bias)
        gamma = choice.gamma_for(points) if "gamma" in KERNELS[self.kernel].parameters else None
        return Posed(problem, (negative, positive), scaling, gamma)

    def hint(self) -> Floats | None:
        return None if self.warm_start is None else np.array(self.warm_start)

    def _cost(self) -> float:
        if self.mode == "hard":
            return inf
        return 1 / self.regularization if self.regularization else self.cost or 1.0

    def _check_fields_agree(self) -> None:
        count = len(self.points)
        if len(self.labels) != count:
            raise InputError(
                "labels", f"has {len(self.labels)} entries for {count} points. Give one label a point."
            )
        if self.cost is not None and self.regularization is not None:
            raise InputError(
                "lambda", "cannot be given along with C, since C = 1/lambda. Leave one of them out."
            )
        if self.warm_start is not None and len(self.warm_start) != count:
            raise InputError(
                "warm_start",
                f"has {len(self.warm_start)} entries for {count} points. "
                "Give one alpha a point, with 0 for a new one, or leave it out.",
            )
        if self.view and self.view.term is not None and self.view.term >= count:
            raise InputError(
                "view.term", f"is not one of the {count} points. Give an index from 0 to {count - 1}."
            )
