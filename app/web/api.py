"""The routes under /api/v1."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response
from starlette.concurrency import run_in_threadpool

from app.settings import Settings
from app.svm.deadline import Deadline
from app.web.examples import SOLVE_EXAMPLES
from app.web.json_route import JsonResponse, JsonRoute
from app.web.replies import ErrorReply, SolveReply
from app.web.requests import SolveRequest
from app.web.solving import answer

_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": ErrorReply, "description": "The body is not JSON."},
    413: {"model": ErrorReply, "description": "The body is too large."},
    422: {"model": ErrorReply, "description": "A field is wrong."},
}


def api_router(settings: Settings) -> APIRouter:
    router = APIRouter(prefix="/api/v1", route_class=JsonRoute, responses=_REFUSALS, tags=["SVM"])

    @router.post("/solve", response_model=SolveReply, summary="Fit an SVM, with a proof")
    async def solve(request: Annotated[SolveRequest, Body(openapi_examples=SOLVE_EXAMPLES)]) -> Response:
        """Minimises ½‖w‖² + CΣξᵢ subject to yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0. A hard margin has no ξ.

        `optimal` comes with a certificate and `not_separable` with a witness. If time or floating-point
        precision runs out first, the status is `inexact`, with the best answer found.
        """
        return JsonResponse(await run_in_threadpool(answer, request, Deadline.after(settings.deadline)))

    return router
