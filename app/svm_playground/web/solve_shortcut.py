"""A plain ASGI handler for the routes of a drag, whose cost FastAPI's middleware would double."""

from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from svm_playground.backends import json
from svm_playground.errors import InputError
from svm_playground.settings import Settings
from svm_playground.web.bodies import received_body
from svm_playground.web.endpoints import DRAG_OPERATIONS, job_for
from svm_playground.web.errors import refusal_for
from svm_playground.web.headers import standard_headers
from svm_playground.web.queues import Queues


class SolveShortcut:
    """Answers them exactly as the app would, and passes every other request on to the app."""

    def __init__(self, app: FastAPI) -> None:
        self._app, self._host = app, app.state.host
        self._settings: Settings = app.state.settings
        self._queues: Queues = app.state.queues
        prefixes = ("", self._settings.root_path)
        self._names = {f"{prefix}/api/v1/{name}": name for prefix in prefixes for name in DRAG_OPERATIONS}
        self._headers = [(b"content-type", b"application/json"), *standard_headers(self._settings)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not (name := self._names.get(scope["path"])):
            return await self._app(scope, receive, send)
        request_headers, status = dict(scope["headers"]), 200
        try:
            body = await received_body(
                receive, request_headers.get(b"content-length", b""), self._settings.max_body
            )
            self._queues.refuse_if_full()  # Before parsing, which is much of a drag update's cost.
            content = json.dumps(
                await self._queues.perform(await job_for(name, body, {}, self._host, self._queues))
            )
            reply_headers = [(b"content-length", b"%d" % len(content))]
        except InputError as error:
            refusal = refusal_for(error)
            content, status = bytes(refusal.body), refusal.status_code
            reply_headers = [header for header in refusal.raw_headers if header[0] != b"content-type"]
        headers = [*reply_headers, *self._headers, *self._cors_headers(request_headers.get(b"origin"))]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": content})

    def _cors_headers(self, origin: bytes | None) -> list[tuple[bytes, bytes]]:
        allowed, headers = self._settings.cors_origins, [(b"vary", b"Origin")]
        if origin is None:
            return headers
        headers.append((b"access-control-expose-headers", b"Retry-After"))
        if "*" in allowed or origin.decode("latin-1") in allowed:
            headers.append((b"access-control-allow-origin", b"*" if "*" in allowed else origin))
        return headers
