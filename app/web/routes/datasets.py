"""The generated and the real data sets."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Body, Response
from pydantic import Field

from app.data.generators import BOUND, GENERATORS, Recipe
from app.data.real_sets import REAL_SETS
from app.web.fields import Flag, Number, Seed, StrictModel
from app.web.json_route import JsonResponse
from app.web.limits import MAX_POINTS
from app.web.requests import Rectangle
from app.web.routes.common import new_router
from app.web.runner import Runner

if TYPE_CHECKING:
    GeneratorName = str
    RealSetName = str
else:
    GeneratorName = Literal[tuple(GENERATORS)]
    RealSetName = Literal[tuple(REAL_SETS)]


class RecipeRequest(StrictModel):
    name: GeneratorName
    size: int | None = Field(
        None, strict=True, ge=2, le=MAX_POINTS, description="Each set has its own default."
    )
    noise: Number | None = Field(
        None, ge=0, le=2, description="The deviation of the jitter. Each set has its own default."
    )
    balance: Number = Field(
        0.5, ge=0, le=1, description="The share of the positive class. Each class keeps a point."
    )
    seed: Seed = 0

    def recipe(self) -> Recipe:
        return replace(
            Recipe.usual(self.name),
            **self.model_dump(include=set(RecipeRequest.model_fields), exclude_none=True),
        )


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


def router(_: Runner) -> APIRouter:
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
        request: Annotated[GenerateRequest, Body(examples=[{"name": "moons", "size": 10, "seed": 1}])],
    ) -> Response:
        """The same request always gives the same points."""
        points, signs = request.recipe().draw(for_testing=request.test)
        domain = dict.fromkeys(("x1", "x2"), (-BOUND, BOUND))
        return JsonResponse({"points": points, "labels": signs.astype(int), "domain": domain})

    return routes
