"""Validates input, and turns the errors into one short message: the field, the cause and the remedy."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from svm_playground.errors import Code, InputError
from svm_playground.parameters import FAMILY_PARAMETERS, PARAMETERS
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.limits import MAX_POINTS, MAX_WIDTH

Model = TypeVar("Model", bound=StrictModel)

_ROWS = f"1 to {MAX_WIDTH:,} finite numbers, all of one length"
_PARAMETERS = PARAMETERS | FAMILY_PARAMETERS
_REMEDIES = {name: parameter.remedy for name, parameter in _PARAMETERS.items()} | {
    "targets": "Give one finite number a point. For classes, use /solve or /multiclass.",
    "body": 'Send one JSON object, such as {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}.',
    "points": f"Give 2 to {MAX_POINTS:,} rows of {_ROWS}, such as [[1, 1], [2, 3]].",
    "labels": "Give one label a point, from two classes, such as [-1, 1]. /multiclass takes more.",
    "sample_weight": "Give one number a point, each 0 or more.",
    "class_weight": 'Give "balanced", or an object such as {"-1": 1, "1": 4}.',
    "features": 'Give 1 to 12 formulas, such as ["x1*x2", "x1^2"].',
    "kernel_formula": 'Give a formula, such as "(1 + dot)^2".',
    "lambda": 'Give a positive number, or set mode to "hard" for a lambda of 0.',
    "warm_start": "Give the alphas of an earlier reply, or leave it out.",
    **dict.fromkeys(
        ("view", "view.x1", "view.x2"), 'Give a rectangle such as {"x1": [-2, 2], "x2": [-2, 2]}.'
    ),
    **dict.fromkeys(
        ("view.plane", "view.plane.origin", "view.plane.axes"),
        "Give an origin and two axes, each with one number for each feature.",
    ),
    "dataset": 'Name a generator, as in {"name": "moons"}.',
    "predict": f"Give up to {MAX_POINTS:,} rows of finite numbers, as long as the points, such as [[0, 1]].",
}
_ELSEWHERE = {
    "nu": "This is only for the C-SVM, so give C. A reply of /solve has the C that a nu equals.",
    "loss": "This is only for the hinge loss. Leave it out.",
    **dict.fromkeys(("targets", "epsilon", "standardize_target"), "It is for regression, as in /regress."),
    "test_targets": "It is for regression, along with targets.",
    "shape": "It is for outliers, as in /one-class.",
}
"""For a field that other routes have."""
_CAUSES = {
    "missing": "is missing",
    "float_type": "must be a number",
    "float_parsing": "must be a number",
    "int_parsing": "must be a whole number",
    "string_type": "must be text",
    "string_too_short": "is empty",
    "string_too_long": "has more than {max_length} characters",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false, without quotes",
    "list_type": "must be a list",
    "tuple_type": "must be a list of numbers",
    **dict.fromkeys(("model_attributes_type", "model_type", "dict_type"), "must be an object"),
    "finite_number": "must be finite",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:g}",
    "too_short": "needs at least {min_length} entries",
    "too_long": "has more than {max_length:,} entries",
    "unequal_rows": "has length {length:,}, but other rows have length {width:,}",
    "too_many_numbers": "has {count:,} rows of {width:,} numbers, which is over the limit of {most:,} in all",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}
_CODES: dict[str, Code] = {
    "missing": "missing",
    "extra_forbidden": "unknown_field",
    "too_long": "over_limit",
    "too_many_numbers": "over_limit",
}
_MAX_NAME_LENGTH = 40
_MAX_KEYS = 100
"""More than any request has."""


class FieldError(InputError):
    """A field that failed schema validation."""

    cause = ""
    """The reason without the remedy, for callers that give their own"""


def validated(model: type[Model], content: Any, advice: str = "") -> Model:
    """`advice` replaces the remedies, which are written for the API."""
    if content is None:
        raise refusal([{"type": "missing", "loc": ()}], model)
    try:
        return model.model_validate(_limit_keys(model, content))
    except ValidationError as error:
        raise refusal(error.errors(include_input=False, include_url=False), model, advice) from None


def _limit_keys(model: type[BaseModel], content: Any) -> Any:
    """Only the first unknown field is reported, and pydantic would take seconds to describe a million."""
    if not isinstance(content, dict):
        return content
    parts = _nested_models(model)
    return {
        name: _limit_keys(parts[name], value) if name in parts else value
        for name, value in islice(content.items(), _MAX_KEYS)
    }


@cache
def _nested_models(model: type[BaseModel]) -> dict[str, type[BaseModel]]:
    fields = model.model_fields.items()
    return {field.alias or name: part for name, field in fields if (part := _model_in(field.annotation))}


def refusal(errors: Sequence[Mapping[str, Any]], model: type[StrictModel], advice: str = "") -> FieldError:
    # A misspelt field also shows up as a missing one, and the spelling is the better clue.
    error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
    location = error["loc"] or ("body",)
    if error["type"] == "extra_forbidden":
        cause, remedy = _unknown_field(location, model)
    else:
        if location[0] in _PARAMETERS:
            location = location[:1]  # The rest names a branch of its union.
        if error["type"] == "unequal_rows":
            location = (*location, error["ctx"]["index"])
        template = _CAUSES.get(error["type"])
        cause = template.format(**error.get("ctx", {})) if template else error["msg"]
        default_remedy = (_REMEDIES | _model_remedies(model)).get(
            ".".join(part for part in location if isinstance(part, str))
        )
        if error["type"] == "too_many_numbers":
            default_remedy = "Send fewer rows, or fewer features."
        remedy = advice or default_remedy or "Correct it; /docs describes each field."
    field_error = FieldError(_path(location), f"{cause}. {remedy}", _CODES.get(error["type"], "invalid"))
    field_error.cause = cause
    return field_error


def suggestion(name: str, names: Collection[str], plural: str) -> str:
    known = {each.lower(): each for each in names}
    if close := get_close_matches(name[:_MAX_NAME_LENGTH].lower(), known, 1):
        return f'Did you mean "{known[close[0]]}"?'
    return f"The {plural} are {', '.join(names)}." if names else "Leave it out."


def _model_remedies(model: type[StrictModel]) -> dict[str, str]:
    names = [field.alias or name for name, field in model.model_fields.items() if field.is_required()]
    body = (
        {}
        if "labels" in names or not names
        else {"body": f"Send one JSON object, with {' and '.join(names)}."}
    )
    return body | model.remedies


def _unknown_field(location: Sequence[str | int], model: type[StrictModel]) -> tuple[str, str]:
    if remedy := (_ELSEWHERE | _model_remedies(model)).get(_path(location)):
        return "is not a field here", remedy
    owner: type[BaseModel] | None = model
    for name in location[:-1]:
        if isinstance(name, str):  # An index stays within the model of its list.
            owner = owner and _model_in(owner.model_fields[name].annotation)
    fields = sorted(owner.model_fields.items(), key=lambda each: not each[1].is_required()) if owner else []
    names = [field.alias or name for name, field in fields]
    return "is not a known field", suggestion(str(location[-1]), names, "fields")


def _model_in(annotation: object) -> type[BaseModel] | None:
    """The model in `Model`, `Model | None` or `list[Model]`."""
    options = get_args(annotation) or (annotation,)
    return next(
        (option for option in options if isinstance(option, type) and issubclass(option, BaseModel)), None
    )


def _path(location: Sequence[str | int]) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part[:_MAX_NAME_LENGTH]}" for part in location)
    return "".join(parts).removeprefix(".")
