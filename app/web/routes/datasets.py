"""The generated and the real data sets."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Body, Response
from pydantic import Field

from app.data.generators import BOUND, GENERATORS
from app.data.real_sets import REAL_SETS
from app.svm.deadline import Deadline
from app.web.examples import GENERATE_EXAMPLES
from app.web.fields import Flag, StrictModel
from app.web.json_route import JsonResponse
from app.web.recipes import RecipeRequest
from app.web.requests import Rectangle
from app.web.routes.common import new_router
from app.web.runner import Runner, always

if TYPE_CHECKING:
    RealSetName = str
else:
    RealSetName = Literal[tuple(REAL_SETS)]


class GenerateRequest(RecipeRequest):
    test: Flag = Field(
        False, description="Draw fresh test points: the same distribution, another random stream."
    )


class GenerateReply(StrictModel):
    points: list[tuple[float, float]]
    labels: list[Literal[-1, 1]]
    domain: Rectangle = Field(description="No point of this set ever lies outside it.")


class DatasetEntry(StrictModel):
    name: str
    title: str
    kind: Literal["generated", "real"]
    size: int | None = Field(default=None, description="A generator's default.")
    noise: float | None = Field(default=None, description="A generator's default.")
    credit: str | None = Field(default=None, description="A real set's source and licence.")
    choice: dict[str, str] | None = Field(
        default=None, description="For a real set, a good query for `/import`."
    )


def catalogue() -> list[DatasetEntry]:
    generated = [
        DatasetEntry(name=name, title=entry.title, kind="generated", size=entry.size, noise=entry.noise)
        for name, entry in GENERATORS.items()
    ]
    real = [
        DatasetEntry(
            name=name,
            title=entry.title,
            kind="real",
            credit=entry.credit,
            choice={field: value for field, value in vars(entry.choice).items() if value},
        )
        for name, entry in REAL_SETS.items()
    ]
    return generated + real


def router(runner: Runner) -> APIRouter:
    routes = new_router("Data")

    @routes.get("/datasets", summary="List the data sets")
    async def datasets() -> list[DatasetEntry]:
        return catalogue()

    @routes.get(
        "/datasets/{name}.csv", summary="A real data set, to post to /import", response_class=Response
    )
    async def real_set(name: RealSetName) -> Response:
        return Response(REAL_SETS[name].read_bytes(), media_type="text/csv")

    @routes.post("/generate", response_model=GenerateReply, summary="Draw a generated data set")
    async def generate(
        request: Annotated[GenerateRequest, Body(openapi_examples=GENERATE_EXAMPLES)],
    ) -> Response:
        """The same request always gives the same points."""
        runner.refuse_too_many(request.recipe().size, "size")
        return JsonResponse(await runner.run(partial(_generated, request), is_final=always))

    return routes


def _generated(request: GenerateRequest, _: Deadline) -> dict[str, Any]:
    points, signs = request.recipe().draw(for_testing=request.test)
    domain = dict.fromkeys(("x1", "x2"), (-BOUND, BOUND))
    return {"points": points, "labels": signs.astype(int), "domain": domain}
