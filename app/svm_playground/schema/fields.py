"""Field types shared by the requests. They are strict: "1" and true are not numbers."""

import struct
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, starmap
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    WithJsonSchema,
    create_model,
)
from pydantic_core import PydanticCustomError, core_schema

from svm_playground.arrays import Floats, greatest
from svm_playground.kernels.formulas.kernel import MAX_POINTS as TYPED_KERNEL_POINTS
from svm_playground.kernels.formulas.parser import MAX_FEATURES, MAX_LENGTH
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.class_codes import MOST_CLASSES
from svm_playground.parameters import FAMILY_PARAMETERS, MAX_PARAMETER, MIN_PARAMETER, PARAMETERS, Parameter
from svm_playground.schema.limits import MAX_COORDINATE, MAX_LABEL_LENGTH, MAX_NUMBERS, MAX_POINTS, MAX_WIDTH
from svm_playground.theory.losses import LOSSES, REGRESSION_LOSSES

Label = bool | int | float | str
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Coordinate = Annotated[Number, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Positive = Annotated[Number, Field(ge=MIN_PARAMETER, le=MAX_PARAMETER)]
Flag = Annotated[bool, Field(strict=True)]
Seed = Annotated[int, Field(strict=True, ge=0, le=2**32 - 1)]
Name = Annotated[str, Field(max_length=MAX_LABEL_LENGTH + 10)]
Algorithm = Literal["smo", "subgradient", "pegasos", "perceptron"]
Searched = Literal["C", "nu", "epsilon", "gamma", "degree"]
Pair = tuple[Coordinate, Coordinate]
Row = Annotated[tuple[Coordinate, ...], Field(min_length=1, max_length=MAX_WIDTH, fail_fast=True)]
"""One number for each feature"""


def check_rows(rows: Sequence[Sized]) -> Sequence[Sized]:
    """They must have one length, and not too many numbers in all. `refusals.py` words the errors."""
    if len(set(map(len, rows))) > 1:
        # The odd one out may be the first.
        ((width, _),) = Counter(map(len, rows)).most_common(1)
        index = next(index for index, row in enumerate(rows) if len(row) != width)
        sizes = {"index": index, "length": len(rows[index]), "width": width}
        raise PydanticCustomError("unequal_rows", "has rows of unequal length", sizes)
    if len(rows) * (width := width_of(rows)) > MAX_NUMBERS:
        sizes = {"count": len(rows), "width": width, "most": MAX_NUMBERS}
        raise PydanticCustomError("too_many_numbers", "has too many numbers", sizes)
    return rows


def width_of(points: Sequence[Sized] | Floats) -> int:
    """The number of features. With no points, it is two."""
    return len(points[0]) if len(points) else 2


Points = Annotated[list[Row], Field(max_length=MAX_POINTS, fail_fast=True), AfterValidator(check_rows)]


def plain_array(rows: Any) -> Floats | None:
    """The rows, checked as a whole, or None unless they are plainly `Points`."""
    if not (type(rows) is list and 0 < len(rows) <= MAX_POINTS and set(map(type, rows)) == {list}):
        return None
    if not 0 < (width := len(rows[0])) <= min(MAX_WIDTH, MAX_NUMBERS // len(rows)):
        return None
    try:
        # Unlike numpy, `struct` refuses text and null. It is also twice as fast.
        packed = bytearray().join(starmap(struct.Struct(f"{width}d").pack, rows))
    except struct.error:
        return None
    points = np.frombuffer(packed).reshape(-1, width)
    if (may_be_flag := (points == 0) | (points == 1)).any():
        suspects = chain.from_iterable(compress(rows, may_be_flag.any(axis=1).tolist()))
        if not set(map(type, suspects)) <= {int, float}:
            return None
    return points if greatest(np.abs(points).ravel()) <= MAX_COORDINATE else None


@dataclass(frozen=True)
class CheckedRows:
    """Two or more, which were found to be `Points` as they were read."""

    points: Floats


def _validated_array(rows: Any, validate: Callable[[Any], list[Row]]) -> Floats:
    if isinstance(rows, CheckedRows):
        return rows.points
    # One row is left to pydantic, since a field may need two.
    return as_array(validate(rows)) if (points := plain_array(rows)) is None or len(points) < 2 else points


PointArray = Annotated[
    Floats,
    GetPydanticSchema(
        lambda _, schema_of: core_schema.no_info_wrap_validator_function(_validated_array, schema_of(Points))
    ),
]
"""`Points` as one array, which is quicker to check, to fit and to send to another process"""


def count_of(points: Sized | None) -> int:
    return 0 if points is None else len(points)


@dataclass(frozen=True, eq=False)
class OneOf:
    """A string that must be a key of `table`. Entries that are added later count too."""

    table: Collection[str]

    def __get_pydantic_core_schema__(self, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self._checked)

    def __get_pydantic_json_schema__(self, *_: Any) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.table)}

    def _checked(self, name: object) -> str:
        if not (isinstance(name, str) and name in self.table):
            *others, last = map(repr, self.table)
            raise ValueError(f"must be {', '.join(others)} or {last}")
        return name


LossName = Annotated[str, OneOf(LOSSES)]
RegressionLossName = Annotated[str, OneOf(REGRESSION_LOSSES)]


def _zero_or_positive(strength: float) -> float:
    if 0 < strength < MIN_PARAMETER:
        raise ValueError(f"must be 0 or at least {MIN_PARAMETER:g}")
    return strength


Strength = Annotated[Number, Field(ge=0, le=MAX_PARAMETER), AfterValidator(_zero_or_positive)]


class StrictModel(BaseModel):
    # Building every model's validator at once would take longer than all the other imports.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    remedies: ClassVar[dict[str, str]] = {}
    """Advice for error messages, by field, where that in `refusals.py` does not fit."""

    def point_counts(self) -> dict[str, int]:
        """The number of points in each field, for a host's limit and for choosing a queue."""
        return {"points": len(self.points)} if hasattr(self, "points") else {}


_Formulas = Annotated[list[str], Field(min_length=1, max_length=MAX_FEATURES, fail_fast=True)]


class TypedFields(StrictModel):
    features: _Formulas | None = Field(
        default=None,
        description="Formulas in `x1` to `xd`, in place of `feature_map`. Each may have numbers, `pi`, "
        "`norm(x)`, `+ - * / ^`, brackets and `exp log sqrt abs sin cos tanh min max`, "
        f"in up to {MAX_LENGTH} characters.",
    )
    kernel_formula: str | None = Field(
        default=None,
        description="Such a formula in `x1`, `x2`, `z1`, `z2`, `dot` (x·z), `dist` (‖x − z‖) and `gamma`, "
        f"in place of `kernel`. Unless it is a known form, it takes up to {TYPED_KERNEL_POINTS:,} points.",
    )

    def typed_space(self, **parameters: Any) -> SpaceChoice:
        features = tuple(self.features) if self.features else None
        return SpaceChoice(features=features, kernel_formula=self.kernel_formula, **parameters)


def parameter_fields(names: Iterable[str], *, in_scene: bool = False) -> Any:
    """A base class with these entries of the table of parameters."""
    fields: dict[str, Any] = {}
    for name in names:
        parameter = (PARAMETERS | FAMILY_PARAMETERS)[name]
        default = parameter.in_scene if in_scene else parameter.default
        field = Field(default, alias=name, description=described(parameter, in_scene=in_scene))
        fields["cost" if name == "C" else name] = (_type_of(parameter, default), field)
    return create_model("Parameters", __base__=StrictModel, **fields)


def described(parameter: Parameter, *, in_scene: bool = False) -> str:
    formulas = [f"`{name}` {each.text}" for name, each in parameter.choices.items() if hasattr(each, "text")]
    heading = ", ".join(formulas) or parameter.symbol
    meaning = (in_scene and parameter.meaning_in_scene) or parameter.meaning
    return f"{heading}. {meaning}" if heading else meaning


def _type_of(parameter: Parameter, default: Any) -> Any:
    if not parameter.range:
        return Flag if parameter.is_flag else Annotated[str, OneOf(parameter.choices)]
    limits = Field(strict=True, ge=parameter.range[0], le=parameter.range[1])
    number: Any = Annotated[int, limits] if parameter.is_whole else Annotated[Number, limits]
    return number if isinstance(default, int | float) else number | (default and Literal[default])


def as_array(points: Sequence[Sequence[float]] | Floats, width: int = 2) -> Floats:
    """`width` is for a list with no points."""
    if not len(points):
        return np.empty((0, width))
    if isinstance(points, np.ndarray):
        return points
    width = len(points[0])
    return np.fromiter(chain.from_iterable(points), float, width * len(points)).reshape(-1, width)


def _check_classes(labels: list[Any], min_classes: int, max_classes: int) -> list[Label]:
    kinds = set(map(type, labels))
    if not (kinds <= {int, float} or kinds in ({bool}, {str})):
        raise ValueError("must be all numbers, all booleans or all strings")
    classes = set(labels)
    if kinds == {str}:
        if max(map(len, classes)) > MAX_LABEL_LENGTH:
            raise ValueError(f"must each have at most {MAX_LABEL_LENGTH} characters")
    elif not all(abs(label) < 2**63 for label in classes):
        raise ValueError("must be finite and below 2^63 in size")
    if not min_classes <= len(classes) <= max_classes:
        count = "exactly two" if max_classes == 2 else f"{min_classes} to {max_classes}"
        raise ValueError(f"must hold {count} distinct values, not {len(classes)}")
    return labels


def _label_schema(min_classes: int) -> WithJsonSchema:
    array = {"type": "array", "minItems": min_classes, "maxItems": MAX_POINTS}
    return WithJsonSchema(
        {"anyOf": [array | {"items": {"type": kind}} for kind in ("number", "boolean", "string")]}
    )


_AnyLabels = Annotated[list[Any], Field(max_length=MAX_POINTS)]
Labels = Annotated[
    _AnyLabels, AfterValidator(partial(_check_classes, min_classes=2, max_classes=2)), _label_schema(2)
]
ManyLabels = Annotated[
    _AnyLabels,
    AfterValidator(partial(_check_classes, min_classes=2, max_classes=MOST_CLASSES)),
    _label_schema(2),
]
TestLabels = Annotated[
    _AnyLabels,
    AfterValidator(partial(_check_classes, min_classes=1, max_classes=MAX_POINTS)),
    _label_schema(1),
]
