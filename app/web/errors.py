"""Turning bad input into one short message: the field, the cause and the remedy."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, get_args, get_type_hints

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from app.svm.errors import InputError
from app.web.fields import StrictModel
from app.web.json_route import JsonResponse
from app.web.limits import MAX_DEGREE, MAX_POINTS

_REMEDIES = {
    "body": 'Send one JSON object, such as {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}.',
    "points": f"Give 2 to {MAX_POINTS:,} pairs of finite numbers, such as [[1, 1], [2, 3]].",
    "labels": "Give one label a point, from two classes, such as [-1, 1].",
    "C": 'Give a positive number, or set mode to "hard" for an infinite C.',
    "lambda": 'Give a positive number, or set mode to "hard" for a lambda of 0.',
    "gamma": 'Give a positive number or "scale".',
    "degree": f"Give a whole number from 1 to {MAX_DEGREE}.",
    "coef0": "Give a number that is 0 or more.",
    "warm_start": "Give the alphas of an earlier reply, or leave it out.",
    **dict.fromkeys(
        ("view", "view.x1", "view.x2"), 'Give a rectangle such as {"x1": [-2, 2], "x2": [-2, 2]}.'
    ),
    "dataset": 'Name a generator, as in {"name": "moons"}.',
    "predict": f"Give up to {MAX_POINTS:,} pairs of finite numbers, such as [[0, 1]].",
}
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
    "tuple_type": "must be a pair of numbers",
    "model_attributes_type": "must be an object",
    "model_type": "must be an object",
    "finite_number": "must be finite",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:g}",
    "too_short": "needs at least {min_length} entries",
    "too_long": "has more than {max_length:,} entries",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}
_LONGEST_NAME = 40


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def refuse_input(_: Request, error: InputError) -> Response:
        return JsonResponse({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    async def refuse_shape(request: Request, error: RequestValidationError) -> Response:
        return JsonResponse({"detail": describe(error.errors(), _request_model(request))}, 422)

    @app.exception_handler(HTTPException)
    async def refuse_address(request: Request, error: HTTPException) -> Response:
        detail, headers = error.detail, error.headers or {}
        if error.status_code == 405:
            allowed = headers.get("Allow", "another method")
            detail = f"method: {request.method} is not taken here. Use {allowed}."
        elif detail == "Not Found":
            close = get_close_matches(request.url.path[-_LONGEST_NAME:], app.openapi()["paths"], 1, 0.5)
            remedy = f"Did you mean {close[0]}?" if close else "/docs lists the routes."
            detail = f"path: is not a route of this server. {remedy}"
        return JsonResponse({"detail": detail}, error.status_code, headers)


def describe(errors: Sequence[Mapping[str, Any]], model: type[BaseModel] | None, advice: str = "") -> str:
    """`advice` replaces the remedies, which are written for the API."""
    # A misspelt field also shows up as a missing one, and the spelling is the better clue.
    error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
    location = error["loc"][1:] or ("body",)
    if error["type"] == "extra_forbidden":
        return _unknown_field(location, model)
    if location[0] == "gamma":
        location = location[:1]  # The rest names a branch of its union.
    template = _CAUSES.get(error["type"])
    cause = template.format(**error.get("ctx", {})) if template else error["msg"]
    field = ".".join(part for part in location if isinstance(part, str))
    remedy = (_REMEDIES | _own_remedies(model)).get(field)
    return f"{_path(location)}: {cause}. {advice or remedy or 'Correct it; /docs describes each field.'}"


def _own_remedies(model: type[BaseModel] | None) -> dict[str, str]:
    if not (model and issubclass(model, StrictModel)):
        return {}
    names = [field.alias or name for name, field in model.model_fields.items() if field.is_required()]
    body = {} if "labels" in names else {"body": f"Send one JSON object, with {' and '.join(names)}."}
    return body | model.remedies


def _unknown_field(location: Sequence[str | int], model: type[BaseModel] | None) -> str:
    if remedy := _own_remedies(model).get(_path(location)):
        return f"{_path(location)}: is not a field here. {remedy}"
    for name in location[:-1]:
        model = _model_in(model.model_fields[str(name)].annotation) if model else None
    names = [field.alias or name for name, field in model.model_fields.items()] if model else []
    known = {name.lower(): name for name in names}
    close = get_close_matches(str(location[-1])[:_LONGEST_NAME].lower(), known, 1)
    listing = f"The fields are {', '.join(names)}." if names else "Leave it out."
    remedy = f'Did you mean "{known[close[0]]}"?' if close else listing
    return f"{_path(location)}: is not a known field. {remedy}"


def _request_model(request: Request) -> type[BaseModel] | None:
    hints = get_type_hints(request.scope["endpoint"]).values()
    return next(filter(None, map(_model_in, hints)), None)


def _model_in(annotation: object) -> type[BaseModel] | None:
    """The model in `Model` or `Model | None`."""
    options = get_args(annotation) or (annotation,)
    return next(
        (option for option in options if isinstance(option, type) and issubclass(option, BaseModel)), None
    )


def _path(location: Sequence[str | int]) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part[:_LONGEST_NAME]}" for part in location)
    return "".join(parts).removeprefix(".")
