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


def completeness(missing: int, things: str) -> Json:
    """The status and the message of a reply that is made of many solves."""
    if not missing:
        return {"status": "optimal", "message": "Every answer was proved optimal."}
    remedy = "try fewer points, or standardizing"
    return {
        "status": "partial",
        "message": f"Time or precision ran out on {missing} of the {things}; {remedy}.",
    }


def new_router(tag: str, route_class: type[APIRoute] = JsonRoute) -> APIRouter:
    return APIRouter(route_class=route_class, responses=_REFUSALS, tags=[tag])
