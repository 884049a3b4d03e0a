"""POST /solve"""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from app.web.examples import SOLVE_EXAMPLES
from app.web.json_route import FrameRoute, JsonResponse
from app.web.replies import SolveReply
from app.web.requests import SolveRequest
from app.web.routes.common import new_router
from app.web.runner import Runner
from app.web.solving import answer


def router(runner: Runner) -> APIRouter:
    routes = new_router("Solve", FrameRoute)

    @routes.post("/solve", response_model=SolveReply, summary="Fit an SVM, with a proof")
    async def solve(request: Annotated[SolveRequest, Body(openapi_examples=SOLVE_EXAMPLES)]) -> Response:
        """Minimises ½‖w‖² + CΣξᵢ subject to yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0. A hard margin has no ξ.

        `optimal` comes with a certificate and `not_separable` with a witness. If time or floating-point
        precision runs out first, the status is `inexact`, with the best answer found.
        """
        is_heavy = runner.is_heavy(len(request.points)) | runner.is_heavy(
            len(request.predict or []), "predict"
        )
        return JsonResponse(
            await runner.run(partial(answer, request), is_heavy=is_heavy, is_final=_is_proved)
        )

    return routes


def _is_proved(reply: dict[str, Any]) -> bool:
    return bool(reply["status"] != "inexact")
