"""Sample weights and class weights, as requests and scenes give them."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from svm_playground.data.files.table import quoted
from svm_playground.errors import InputError
from svm_playground.models.class_codes import CODES, MOST_CLASSES
from svm_playground.models.model import ClassWeight
from svm_playground.parameters import MAX_WEIGHT, weight_fault
from svm_playground.schema.fields import Label, Number
from svm_playground.schema.limits import MAX_POINTS


def _checked(weight: Any) -> float:
    if type(weight) not in (int, float):
        raise ValueError("must be a number")
    if fault := weight_fault(weight):
        raise ValueError(fault)
    return float(weight)


def _by_class(given: Any) -> Any:
    if given == "balanced":
        return given
    if not (isinstance(given, dict) and len(given) <= MOST_CLASSES):
        raise ValueError(f'must be "balanced", or an object with up to {MOST_CLASSES} labels')
    checked = {}
    for name, weight in given.items():
        try:
            checked[as_text(name)] = _checked(weight)
        except ValueError as error:
            raise ValueError(f"has a weight for {quoted(str(name))} that {error}") from None
        if not weight:
            raise ValueError(
                f"gives {quoted(str(name))} the weight 0, which would leave that class no points"
            )
    return checked


_WEIGHT = {"type": "number", "minimum": 0, "maximum": MAX_WEIGHT}
Weight = Annotated[Number, AfterValidator(_checked), WithJsonSchema(_WEIGHT)]
Weights = Annotated[list[Weight], Field(max_length=MAX_POINTS, fail_fast=True)]
ClassWeights = Annotated[
    dict[str, float] | Literal["balanced"],
    PlainValidator(_by_class),
    WithJsonSchema({"anyOf": [{"const": "balanced"}, {"type": "object", "additionalProperties": _WEIGHT}]}),
]


def as_text(label: Label) -> str:
    return str(label).lower() if isinstance(label, bool) else str(label)


def by_code(given: dict[str, float] | Literal["balanced"], classes: Sequence[Label]) -> ClassWeight:
    if given == "balanced":
        return given
    weights: dict[float, float] = {}
    for name, weight in given.items():
        code = next(
            (code for code, label in zip(CODES, classes, strict=False) if _is_named(label, name)), None
        )
        if code is None or code in weights:
            fault = "twice" if code else "which is not a class of these labels"
            known = ", ".join(quoted(as_text(label)) for label in classes)
            raise InputError(
                "class_weight", f"names {quoted(name)}, {fault}. The classes are {known}.", "conflict"
            )
        weights[code] = weight
    return weights


def _is_named(label: Label, name: str) -> bool:
    """The number 1 may be written as "1", "1.0" or "+1"."""
    if isinstance(label, bool | str):
        return as_text(label) == (name.lower() if isinstance(label, bool) else name)
    try:
        return name == str(label) or float(name) == label
    except ValueError:
        return False
