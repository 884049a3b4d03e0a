"""The lessons."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Request, Response
from pydantic import Field

from app.web.fields import StrictModel
from app.web.json_route import JsonResponse
from app.web.replies import ErrorReply
from app.web.routes.common import new_router
from app.web.runner import Runner
from app.web.sharing.scene import Scene


class LessonEntry(StrictModel):
    name: str = Field(description="For links: `/?lesson=NAME` and `/embed?lesson=NAME`.")
    title: str


class ConditionReply(StrictModel):
    fact: str
    relation: Literal["==", "!=", "<", "<=", ">", ">="]
    value: float | str


class LessonReply(LessonEntry):
    text: str = Field(description="HTML with MathML, as are `task` and `done`.")
    task: str
    done_when: list[ConditionReply] = Field(description="The task is done when all of these hold.")
    done: str
    scene: Scene


def router(_: Runner) -> APIRouter:
    routes = new_router("Lessons")

    @routes.get("/lessons", summary="List the lessons, in order")
    async def lessons(http: Request) -> list[LessonEntry]:
        return [
            LessonEntry(name=name, title=each.title) for name, each in http.app.state.lessons.lessons.items()
        ]

    @routes.get(
        "/lessons/{name}",
        response_model=LessonReply,
        summary="One lesson, with its scene",
        responses={404: {"model": ErrorReply, "description": "There is no such lesson."}},
    )
    async def lesson(http: Request, name: Annotated[str, Path(examples=["widest-margin"])]) -> Response:
        if not (found := http.app.state.lessons.lessons.get(name)):
            raise HTTPException(404, "name: is not a lesson of this server. /api/v1/lessons lists them.")
        return JsonResponse(vars(found) | {"scene": found.scene.document()})

    return routes
