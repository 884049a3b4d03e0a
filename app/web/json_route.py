"""Reading and writing JSON quickly, within the size limit."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

import orjson
from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from app.web.limits import BODY_SECONDS

Json = dict[str, Any]


class JsonResponse(Response):
    """Writes numpy arrays without turning them into lists first."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return orjson.dumps(content, default=_as_list, option=orjson.OPT_SERIALIZE_NUMPY)


def _as_list(array: Any) -> Any:
    """For the arrays that orjson cannot write by itself: slices, and extended precision."""
    return array.astype(float).tolist()


async def read_body(request: Request) -> bytes:
    """Stops reading at the limit, whether or not the length was declared."""
    limit = request.app.state.settings.max_body
    too_large = HTTPException(413, f"body: is over {limit / 1e6:g} MB. Send fewer points, or a smaller file.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"body: did not arrive within {BODY_SECONDS} s. Send it again.") from None
    return bytes(body)


class _JsonRequest(Request):
    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            self._body = await read_body(self)
        return self._body

    async def json(self) -> Any:
        return _parsed(await self.body())


def _parsed(body: bytes) -> Any:
    try:
        # NaN and Infinity are let through so that validation can name their field.
        return from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=True)
    except ValueError as error:
        raise HTTPException(400, f"body: is not valid JSON ({error}). Send one JSON object.") from None


class JsonRoute(APIRoute):
    """Reads the body as JSON whatever its content type, so a bare `curl -d` works.

    The API has no credentials, so a cross-site form post gains nothing by this.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_as_json(request: Request) -> Response:
            others = [header for header in request.scope["headers"] if header[0] != b"content-type"]
            request.scope["headers"] = [*others, (b"content-type", b"application/json")]
            return await handle(_JsonRequest(request.scope, request.receive))

        return handle_as_json


class FrameRoute(JsonRoute):
    """For an endpoint that takes only a `request` body and returns a Response.

    It skips FastAPI's general machinery, a tenth of a drag frame, and refuses before parsing when busy.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        model = get_type_hints(self.endpoint)["request"]

        async def handle(request: Request) -> Response:
            body = await read_body(request)
            request.app.state.runner.refuse_if_full()
            if not body:
                raise RequestValidationError([{"type": "missing", "loc": ("body",)}])
            try:
                validated = model.model_validate(_parsed(body))
            except ValidationError as error:
                errors = error.errors(include_input=False, include_url=False)
                raise RequestValidationError(
                    [each | {"loc": ("body", *each["loc"])} for each in errors]
                ) from None
            response: Response = await self.endpoint(validated)
            return response

        return handle
