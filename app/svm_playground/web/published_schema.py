"""Serving /openapi.json. Making it takes a second and 40 MB, so a process does that once, and ends."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pebble import concurrent

from svm_playground.backends import json
from svm_playground.web.helpers import SPAWN


def publish_schema(app: FastAPI, create: Callable[[], FastAPI]) -> None:
    """`create` makes the same app in another process."""

    documents: dict[str, Future[bytes]] = {}

    async def schema(request: Request) -> Response:
        root_path = request.scope.get("root_path", "").rstrip("/")
        made = documents.get(root_path)
        if made is None or (made.done() and made.exception()):
            made = documents[root_path] = _written(create, root_path)
        elif made.done():
            return Response(made.result(), media_type="application/json")
        # Not compressed, which would hold back the spaces.
        return StreamingResponse(_padded(made), 200, {"Content-Encoding": "identity"}, "application/json")

    path = str(app.openapi_url)
    app.router.routes[:] = [route for route in app.routes if getattr(route, "path", None) != path]
    app.add_route(path, schema, include_in_schema=False)


async def _padded(made: Future[bytes]) -> AsyncIterator[bytes]:
    """JSON may start with spaces. They keep a client waiting that gives up after 5 s of silence."""
    waited = asyncio.wrap_future(made)
    while not (await asyncio.wait([waited], timeout=1))[0]:
        yield b" "
    yield waited.result()


# pebble's type hints misname `context`.
@concurrent.process(context=SPAWN)  # type: ignore[call-overload, untyped-decorator]
def _written(create: Callable[[], FastAPI], root_path: str) -> bytes:
    return json.dumps(create().openapi() | ({"servers": [{"url": root_path}]} if root_path else {}))
