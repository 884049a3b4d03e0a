"""Turning errors into HTTP responses."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from svm_playground.errors import InputError
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.refusals import refusal
from svm_playground.schema.replies import ErrorReply
from svm_playground.web.bodies import JsonResponse

REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": ErrorReply, "description": "The body is not JSON."},
    403: {"model": ErrorReply, "description": "The assignment keeps its solutions secret."},
    404: {"model": ErrorReply, "description": "There is no such thing here."},
    408: {"model": ErrorReply, "description": "The body arrived too slowly."},
    413: {"model": ErrorReply, "description": "The body is too large."},
    422: {"model": ErrorReply, "description": "A field is wrong."},
    503: {"model": ErrorReply, "description": "The server is busy. See `Retry-After`."},
}
_STATUSES = {
    "not_json": 400,
    "withheld": 403,
    "not_found": 404,
    "too_slow": 408,
    "too_large": 413,
    "not_offered": 501,
    "busy": 503,
}


def refusal_for(error: InputError) -> Response:
    headers = {"Retry-After": "1"} if error.code == "busy" else None
    return JsonResponse(error.as_reply(), _STATUSES.get(error.code, 422), headers)


def install_error_handlers(app: FastAPI, paths: Sequence[str]) -> None:
    """`paths` are suggested in place of an unknown one."""

    @app.exception_handler(InputError)
    async def refuse_input(_: Request, error: InputError) -> Response:
        return refusal_for(error)

    @app.exception_handler(RequestValidationError)
    async def refuse_query(_: Request, error: RequestValidationError) -> Response:
        errors = [each | {"loc": each["loc"][1:]} for each in error.errors()]
        return JsonResponse(refusal(errors, StrictModel).as_reply(), 422)

    @app.exception_handler(HTTPException)
    async def refuse_request(request: Request, error: HTTPException) -> Response:
        headers = error.headers or {}
        if error.status_code == 405:
            reason = f"{request.method} is not taken here. Use {headers.get('Allow', 'another method')}."
            refused = InputError("method", reason, "wrong_method")
        elif error.status_code == 404:
            close = get_close_matches(request.url.path[-40:], paths, 1, 0.5)
            remedy = f"Did you mean {close[0]}?" if close else "/docs lists the routes."
            refused = InputError("path", f"is not a route of this server. {remedy}", "not_found")
        else:
            refused = InputError("request", error.detail)
        return JsonResponse(refused.as_reply(), error.status_code, headers)
