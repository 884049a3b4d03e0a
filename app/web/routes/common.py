"""What every group of routes shares."""

from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute

from app.web.json_route import Json, JsonRoute
from app.web.replies import ErrorReply

_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": ErrorReply, "description": "The body is not JSON."},
    413: {"model": ErrorReply, "description": "The body is too large."},
    422: {"model": ErrorReply, "description": "A field is wrong."},
    503: {"model": ErrorReply, "description": "The server is busy. See `Retry-After`."},
}


def is_proved(reply: Json) -> bool:
    """Whether a quick try is good enough to send."""
    return bool(reply["status"] != "inexact")


def new_router(tag: str, route_class: type[APIRoute] = JsonRoute) -> APIRouter:
    return APIRouter(route_class=route_class, responses=_REFUSALS, tags=[tag])
