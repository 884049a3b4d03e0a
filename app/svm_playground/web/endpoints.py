"""A route for each operation. FastAPI documents it, and the operation reads its own request.

So a body counts as JSON whatever its content type, and a bare `curl -d` works. The API has no
credentials, so a cross-site form post gains nothing by that.
"""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import Parameter, Signature, cleandoc
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.routing import APIRoute

from svm_playground.api.operation import File, Host, Job, Operation, Queue
from svm_playground.api.operations.importing import UnsettledReply
from svm_playground.api.table import OPERATIONS
from svm_playground.deadline import Deadline
from svm_playground.schema.replies import ErrorReply
from svm_playground.web.address import host_of
from svm_playground.web.bodies import JsonResponse, read_body
from svm_playground.web.queues import Queues

REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": ErrorReply, "description": "The body is not JSON."},
    403: {"model": ErrorReply, "description": "The assignment keeps its solutions secret."},
    404: {"model": ErrorReply, "description": "There is no such thing here."},
    408: {"model": ErrorReply, "description": "The body arrived too slowly."},
    413: {"model": ErrorReply, "description": "The body is too large."},
    422: {"model": ErrorReply, "description": "A field is wrong."},
    503: {"model": ErrorReply, "description": "The server is busy. See `Retry-After`."},
}
DRAG_OPERATIONS = ("solve", "multiclass", "regress", "one-class", "project")
_MAX_INLINE_BODY_BYTES = 1_000_000
"""A longer body is parsed in a helper process, since that could hold up the event loop."""
_MAX_LIGHT_BODY_BYTES = 5_000_000
_WITHOUT_COURSE = {"request", "params", "seconds", "max_points"}
"""An operation that needs no more than these is spared the look at the course's folder."""
_UNSETTLED = {"model": UnsettledReply, "description": "The file cannot be read, or needs a choice."}
_FILE_CONTENT = {
    "text/csv": {"schema": {"type": "string"}, "example": "age,salary,bought\n22,31000,no\n48,72000,yes\n"},
    "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
}


class _DirectRoute(APIRoute):
    """Skips FastAPI's parsing and validation. The endpoint's signature serves only the OpenAPI schema."""

    def get_route_handler(self) -> Callable[..., Any]:
        return self.endpoint


def api_router(queues: Queues) -> APIRouter:
    router = APIRouter(prefix="/api/v1", route_class=_DirectRoute, responses=REFUSALS)
    for name, operation in OPERATIONS.items():
        router.add_api_route(f"/{name}", endpoint_for(name, queues), **_route_options(name, operation))
    return router


def endpoint_for(name: str, queues: Queues) -> Callable[..., Any]:
    operation = OPERATIONS[name]

    async def endpoint(http: Request) -> Response:
        body = await read_body(http)
        url_fields = (http.path_params or dict(http.query_params)) if operation.params else {}
        host = http.app.state.host if operation.needs <= _WITHOUT_COURSE else host_of(http)
        reply = await queues.perform(await job_for(name, body, url_fields, host, queues))
        if isinstance(reply, File):
            return Response(reply.text, media_type=reply.media_type)
        return JsonResponse(reply)

    documented = []
    if operation.request not in (None, bytes):
        kinds: Any = operation.request | operation.regression if operation.regression else operation.request
        body = Annotated[kinds, Body(openapi_examples=operation.examples)]
        documented = [Parameter("request", Parameter.KEYWORD_ONLY, annotation=body)]
    endpoint.__signature__ = Signature(documented)  # type: ignore[attr-defined]
    return endpoint


async def job_for(name: str, body: bytes, url_fields: dict[str, str], host: Host, queues: Queues) -> Job:
    if len(body) <= _MAX_INLINE_BODY_BYTES:
        return OPERATIONS[name].job(body, url_fields, host)
    if OPERATIONS[name].request is bytes:
        return replace(OPERATIONS[name].job(body, url_fields, host), size=len(body))
    if name in DRAG_OPERATIONS:
        # Whatever it holds is large, so one helper both reads and answers it.
        return Job(Queue.LARGE, partial(_answer_in_helper, name, body, host), size=len(body))
    queue = Queue.LIGHT if len(body) <= _MAX_LIGHT_BODY_BYTES else Queue.LARGE
    parse = partial(_parse_in_helper, name, body, url_fields, host)
    job: Job = await queues.perform(Job(queue, parse, size=len(body)))
    return job


def _answer_in_helper(name: str, body: bytes, host: Host, deadline: Deadline) -> Any:
    return OPERATIONS[name].job(body, {}, host).work(deadline)


def _parse_in_helper(name: str, body: bytes, url_fields: dict[str, str], host: Host, _: Deadline) -> Job:
    """The work comes back as bytes, which the event loop passes on without building a million numbers."""
    job = OPERATIONS[name].job(body, url_fields, host)
    packed = pickle.dumps(job.work)
    return replace(job, work=partial(_run_packed, packed), size=len(packed))


def _run_packed(work: bytes, deadline: Deadline) -> Any:
    return pickle.loads(work)(deadline)


def _route_options(name: str, operation: Operation) -> dict[str, Any]:
    summary, _, description = cleandoc(operation.run.__doc__ or "").partition("\n\n")
    extra: dict[str, Any] = {}
    options: dict[str, Any] = {
        "name": operation.run.__name__,
        "methods": ["POST" if operation.request else "GET"],
        "tags": [operation.group],
        "summary": summary,
        "description": description,
        "openapi_extra": extra,
    }
    if operation.params:
        location = {"in": "path", "required": True} if "{" in name else {"in": "query", "required": False}
        fields = operation.params.model_json_schema()["properties"]
        extra["parameters"] = [
            location | {"name": field, "schema": schema} for field, schema in fields.items()
        ]
    if operation.request is bytes:
        extra["requestBody"], options["responses"] = (
            {"required": True, "content": _FILE_CONTENT},
            {422: _UNSETTLED},
        )
    if isinstance(operation.reply, set):
        content: dict[str, Any] = {media_type: {} for media_type in sorted(operation.reply)}
        return options | {"response_class": Response, "responses": {200: {"content": content}}}
    return options | {"response_model": operation.reply}
