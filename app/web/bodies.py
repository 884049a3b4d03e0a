"""Reading a request's body within the limits, and writing a reply's."""

import asyncio
from typing import Any

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from app.backends import json
from app.svm.errors import InputError

BODY_SECONDS = 60


class JsonResponse(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return json.dumps(content)


async def read_body(request: Request) -> bytes:
    """Stops reading at the limit, whether or not the length was declared."""
    limit = request.app.state.settings.max_body
    declared, body = request.headers.get("content-length", ""), bytearray()
    if declared.isdecimal() and int(declared) > limit:
        raise _too_large(limit)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise _too_large(limit)
    except (TimeoutError, ClientDisconnect):
        reason = f"did not arrive within {BODY_SECONDS} s. Send it again."
        raise InputError("body", reason, "too_slow") from None
    return bytes(body)


def _too_large(limit: int) -> InputError:
    reason = f"is over {limit / 1e6:g} MB. Send fewer points, or a smaller file."
    return InputError("body", reason, "too_large")
