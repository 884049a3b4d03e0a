"""Field types shared by the requests. They are strict: "1" and true are not numbers."""

from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema

from app.svm.arrays import Floats
from app.theory.losses import LOSSES
from app.web.limits import MAX_COORDINATE, MAX_LABEL_LENGTH, MAX_PARAMETER, MAX_POINTS, MIN_PARAMETER

Label = bool | int | float | str
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Coordinate = Annotated[Number, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Positive = Annotated[Number, Field(ge=MIN_PARAMETER, le=MAX_PARAMETER)]
Flag = Annotated[bool, Field(strict=True)]
Seed = Annotated[int, Field(strict=True, ge=0, le=2**32 - 1)]
Name = Annotated[str, Field(max_length=MAX_LABEL_LENGTH + 10)]
Pair = tuple[Coordinate, Coordinate]
Points = Annotated[list[Pair], Field(max_length=MAX_POINTS, fail_fast=True)]


if TYPE_CHECKING:
    LossName = str
else:
    LossName = Literal[tuple(LOSSES)]


def _zero_or_positive(strength: float) -> float:
    if 0 < strength < MIN_PARAMETER:
        raise ValueError(f"must be 0 or at least {MIN_PARAMETER:g}")
    return strength


Strength = Annotated[Number, Field(ge=0, le=MAX_PARAMETER), AfterValidator(_zero_or_positive)]


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    remedies: ClassVar[dict[str, str]] = {}
    """By field, where the usual advice in `errors.py` does not fit this request."""


def as_array(points: list[Pair]) -> Floats:
    return np.fromiter(chain.from_iterable(points), float, 2 * len(points)).reshape(-1, 2)


def _two_classes(labels: list[Any]) -> list[Label]:
    kinds = set(map(type, labels))
    if not (kinds <= {int, float} or kinds in ({bool}, {str})):
        raise ValueError("must be all numbers, all booleans or all strings")
    classes = set(labels)
    if kinds == {str}:
        if max(map(len, classes)) > MAX_LABEL_LENGTH:
            raise ValueError(f"must each have at most {MAX_LABEL_LENGTH} characters")
    elif not all(abs(label) < 2**63 for label in classes):
        raise ValueError("must be finite and below 2^63 in size")
    if len(classes) != 2:
        raise ValueError(f"must hold exactly two distinct values, not {len(classes)}")
    return labels


Labels = Annotated[
    list[Any],
    Field(max_length=MAX_POINTS),
    AfterValidator(_two_classes),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "array", "items": {"type": kind}, "minItems": 2, "maxItems": MAX_POINTS}
                for kind in ("number", "boolean", "string")
            ]
        }
    ),
]
