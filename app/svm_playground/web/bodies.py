"""Reading a request's body within the limits, and writing a reply's."""

import asyncio
from contextlib import suppress
from io import BytesIO
from typing import Any

from fastapi import Request, Response
from starlette.types import Receive

from svm_playground.backends import json
from svm_playground.errors import InputError

BODY_SECONDS = 60


class JsonResponse(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return json.dumps(content)


async def read_body(request: Request) -> bytes:
    declared = request.headers.get("content-length", "").encode("latin-1")
    return await received_body(request.receive, declared, request.app.state.settings.max_body)


async def received_body(receive: Receive, declared_length: bytes, limit: int) -> bytes:
    """Stops reading at the limit, whether or not the length was declared."""
    if declared_length.isdigit() and int(declared_length) > limit:
        raise _too_large(limit)
    body = BytesIO()  # It gives up its bytes without a copy.
    with suppress(TimeoutError):
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body.write(message.get("body", b""))
                if body.tell() > limit:
                    raise _too_large(limit)
                if not message.get("more_body"):
                    return body.getvalue()
    raise InputError("body", f"did not arrive within {BODY_SECONDS} s. Send it again.", "too_slow")


def _too_large(limit: int) -> InputError:
    reason = f"is over {limit / 1e6:g} MB. Send fewer points, or a smaller file."
    return InputError("body", reason, "too_large")
