"""POST /solve"""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Response

from app.web.examples import SOLVE_EXAMPLES
from app.web.json_route import FrameRoute, JsonResponse
from app.web.replies import SolveReply
from app.web.requests import SolveRequest
from app.web.routes.common import is_proved, new_router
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
        predictions = len(request.predict or [])
        runner.refuse_too_many(predictions, "predict")
        points = max(len(request.points), predictions)
        return JsonResponse(await runner.run(partial(answer, request), points=points, is_final=is_proved))

    return routes
