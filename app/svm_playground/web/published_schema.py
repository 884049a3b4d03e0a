"""Serving /openapi.json. Making it takes a second and 40 MB, so a process does that once, and ends."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache

from fastapi import FastAPI, Request, Response
from pebble import ProcessExpired, concurrent

from svm_playground.backends import json
from svm_playground.errors import busy
from svm_playground.web.helpers import SPAWN


def publish_schema(app: FastAPI, create: Callable[[], FastAPI]) -> None:
    """`create` makes the same app in another process."""

    @cache
    def document(root_path: str) -> Future[bytes]:
        made: Future[bytes] = _written(create, root_path)
        return made

    async def schema(request: Request) -> Response:
        made = document(request.scope.get("root_path", "").rstrip("/"))
        try:
            # Shielded, so that a client which gives up finds it done the next time.
            return Response(await asyncio.shield(asyncio.wrap_future(made)), media_type="application/json")
        except ProcessExpired:
            document.cache_clear()
            raise busy() from None

    path = str(app.openapi_url)
    app.router.routes[:] = [route for route in app.routes if getattr(route, "path", None) != path]
    app.add_route(path, schema, include_in_schema=False)


# pebble's type hints misname `context`.
@concurrent.process(context=SPAWN)  # type: ignore[call-overload, untyped-decorator]
def _written(create: Callable[[], FastAPI], root_path: str) -> bytes:
    return json.dumps(create().openapi() | ({"servers": [{"url": root_path}]} if root_path else {}))
