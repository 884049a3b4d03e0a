"""A route for each operation. `openapi.py` documents it, and the operation reads its own request.

So a body counts as JSON whatever its content type, and a bare `curl -d` works. The API has no
credentials, so a cross-site form post gains nothing by that.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from svm_playground.api.operation import File, Host, Job, Operation, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.web import helper_work
from svm_playground.web.address import host_of
from svm_playground.web.bodies import JsonResponse, read_body
from svm_playground.web.queues import Queues

PREFIX = "/api/v1"
DRAG_OPERATIONS = ("solve", "multiclass", "regress", "one-class", "project")
_MAX_INLINE_BODY_BYTES = 1_000_000
"""A longer body is parsed in a helper process, since that could hold up the event loop."""
_MAX_LIGHT_BODY_BYTES = 5_000_000
_WITHOUT_COURSE = {"request", "params", "seconds", "max_points"}
"""An operation that needs no more than these is spared the look at the course's folder."""


class _DirectRoute(APIRoute):
    """Skips FastAPI's parsing and validation."""

    def get_route_handler(self) -> Callable[..., Any]:
        return self.endpoint


def api_router(queues: Queues) -> APIRouter:
    router = APIRouter(prefix=PREFIX, route_class=_DirectRoute, include_in_schema=False)
    for name, operation in OPERATIONS.items():
        router.add_api_route(f"/{name}", endpoint_for(name, queues), methods=[method_of(operation)])
    return router


def method_of(operation: Operation) -> str:
    return "POST" if operation.request else "GET"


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

    return endpoint


async def job_for(name: str, body: bytes, url_fields: dict[str, str], host: Host, queues: Queues) -> Job:
    if len(body) <= _MAX_INLINE_BODY_BYTES:
        return OPERATIONS[name].job(body, url_fields, host)
    if OPERATIONS[name].request is bytes:
        return replace(OPERATIONS[name].job(body, url_fields, host), size=len(body))
    if name in DRAG_OPERATIONS:
        # Whatever it holds is large, so one helper both reads and answers it.
        return Job(Queue.LARGE, partial(helper_work.answer, name, body, host), size=len(body))
    queue = Queue.LIGHT if len(body) <= _MAX_LIGHT_BODY_BYTES else Queue.LARGE
    parse = partial(helper_work.parse, name, body, url_fields, host)
    job: Job = await queues.perform(Job(queue, parse, size=len(body)))
    return job
