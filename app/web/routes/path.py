"""POST /path"""

from functools import partial
from typing import Annotated, ClassVar, Literal

from fastapi import APIRouter, Body, Response
from pydantic import Field

from app.svm.deadline import Deadline
from app.theory.path import path
from app.web.examples import PATH_EXAMPLES
from app.web.fields import Positive, StrictModel
from app.web.json_route import Json, JsonResponse
from app.web.limits import MAX_STEPS
from app.web.recipes import TestFields
from app.web.requests import SampleFields, SpaceFields
from app.web.routes.common import completeness, new_router
from app.web.runner import Runner

_COSTS = [float(f"{stop}e{decade}") for decade in range(-3, 4) for stop in (1, 1.5, 2.5, 4, 6)] + [1e4]
_LIGHT_POINTS = 300


class PathRequest(TestFields, SpaceFields, SampleFields):
    remedies: ClassVar[dict[str, str]] = dict.fromkeys(
        ("C", "lambda", "mode"),
        "The margin is soft here; give the values of C as costs, such as [0.1, 1, 10].",
    )

    costs: list[Positive] = Field(
        _COSTS, min_length=1, max_length=MAX_STEPS, description="The values of C; by default 0.001 to 10,000."
    )


class StepReply(StrictModel):
    cost: float = Field(alias="C")
    margin: float | None = Field(description="Null when w = 0.")
    support_vector_count: int
    norm_term: float = Field(description="½‖w‖²")
    slack_term: float = Field(description="CΣξ")
    training_error: float
    test_error: float | None
    warm: bool = Field(description="Whether the step before led to this one with no cold start.")


class PathReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some values of C are left out.")
    message: str
    test_method: Literal["fresh", "split"] | None = Field(description="Null if a class has only one point.")
    steps: list[StepReply] = Field(description="By rising C. Each is proved optimal.")


def router(runner: Runner) -> APIRouter:
    routes = new_router("Theory")

    @routes.post("/path", response_model=PathReply, summary="The soft-margin SVM at many values of C")
    async def path_over_cost(
        request: Annotated[PathRequest, Body(openapi_examples=PATH_EXAMPLES)],
    ) -> Response:
        """Each solve starts from the one before, and all share one deadline."""
        count = len(request.points)
        return JsonResponse(
            await runner.run(partial(_walked, request), points=count, is_heavy=count > _LIGHT_POINTS)
        )

    return routes


def _walked(request: PathRequest, deadline: Deadline) -> Json:
    sample = request.sample()
    tester = request.tester(sample, request.classes)
    steps = [
        dict(vars(step)) for step in path(request.model_at(1.0), sample, request.costs, tester, deadline)
    ]
    return completeness(len(set(request.costs)) - len(steps), "values of C") | {
        "test_method": tester.method,
        "steps": [{"C": step.pop("cost")} | step for step in steps],
    }
