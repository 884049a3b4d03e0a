"""The OpenAPI document. None of it is made until it is asked for."""

import re
import warnings
from inspect import Parameter, Signature, cleandoc
from typing import Annotated, Any

from fastapi import APIRouter, Body, FastAPI, Response
from fastapi.openapi.utils import get_openapi

from svm_playground.api.operation import Operation
from svm_playground.api.operations.importing import UnsettledReply
from svm_playground.api.table import OPERATIONS
from svm_playground.schema.replies import Json
from svm_playground.web.client_schemas import for_clients
from svm_playground.web.endpoints import PREFIX, method_of
from svm_playground.web.errors import REFUSALS

_UNSETTLED = {"model": UnsettledReply, "description": "The file cannot be read, or needs a choice."}
_TEXT = {"schema": {"type": "string"}}
_FILE_CONTENT = {
    "text/csv": _TEXT | {"example": "age,salary,bought\n22,31000,no\n48,72000,yes\n"},
    "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
}


def document_of(app: FastAPI) -> Json:
    """The operations, and then the app's other routes."""
    if app.openapi_schema is None:
        described = APIRouter(prefix=PREFIX, responses=REFUSALS)
        for name, operation in OPERATIONS.items():
            described.add_api_route(f"/{name}", _signature_of(operation), **_route_options(name, operation))
        with warnings.catch_warnings():
            # FastAPI silences this itself, but not for a model that is built only now.
            warnings.filterwarnings("ignore", r"The '\w+' attribute with value")
            document = get_openapi(
                title=app.title,
                summary=app.summary,
                description=app.description,
                version=app.version,
                routes=[*described.routes, *app.routes],
            )
        app.openapi_schema = for_clients(document)
    return app.openapi_schema


def text_reply(*media_types: str) -> dict[int | str, Json]:
    return {200: {"content": dict.fromkeys(media_types, _TEXT)}}


def _operation_id(name: str) -> str:
    """`grid-search` is `grid_search`, and `lessons/{name}` is `lesson`. Clients name their methods so."""
    return re.sub(r"\W", "_", re.sub(r"s?/{.*", "", name))


def _signature_of(operation: Operation) -> Any:
    """FastAPI reads a body's type from a function's signature."""

    def described() -> None: ...

    if operation.request not in (None, bytes):
        kinds: Any = operation.request | operation.regression if operation.regression else operation.request
        body = Annotated[kinds, Body(openapi_examples=operation.examples)]
        described.__signature__ = Signature([Parameter("request", Parameter.KEYWORD_ONLY, annotation=body)])  # type: ignore[attr-defined]
    return described


def _route_options(name: str, operation: Operation) -> Json:
    summary, _, description = cleandoc(operation.run.__doc__ or "").partition("\n\n")
    extra: Json = {}
    options: Json = {
        "operation_id": _operation_id(name),
        "methods": [method_of(operation)],
        "tags": [operation.group],
        "summary": summary,
        "description": description,
        "openapi_extra": extra,
    }
    if operation.params:
        location = {"in": "path", "required": True} if "{" in name else {"in": "query", "required": False}
        extra["parameters"] = [
            location | {"name": field, "description": schema.pop("description", ""), "schema": schema}
            for field, schema in operation.params.model_json_schema()["properties"].items()
        ]
    if operation.request is bytes:
        extra["requestBody"] = {"required": True, "content": _FILE_CONTENT}
        options["responses"] = {422: _UNSETTLED}
    if isinstance(operation.reply, set):
        return options | {"response_class": Response, "responses": text_reply(*sorted(operation.reply))}
    return options | {"response_model": operation.reply}
