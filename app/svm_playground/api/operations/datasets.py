"""The generated and the real data sets."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from svm_playground.api.operation import File
from svm_playground.data.generators import BOUND, GENERATORS
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.parameters import Task
from svm_playground.schema.fields import Flag, OneOf, StrictModel
from svm_playground.schema.recipes import RecipeRequest
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import Rectangle


class RealSetParams(StrictModel):
    name: Annotated[str, OneOf(REAL_SETS)] = Field(description="A real set. `/datasets` lists them.")


class GenerateRequest(RecipeRequest):
    test: Flag = Field(
        False, description="Draw fresh test points: the same distribution, another random stream."
    )

    def point_counts(self) -> dict[str, int]:
        return {"size": self.recipe().size}

    def number_count(self) -> int:
        recipe = self.recipe()
        return recipe.size * recipe.width


class GenerateReply(StrictModel):
    points: list[list[float]] = Field(description="A row for each point, with a number for each feature.")
    labels: list[int] | None = Field(None, description="To classify: −1 and 1; a third class is 2.")
    targets: list[float] | None = Field(None, description="To regress. A set for outliers has neither.")
    domain: Rectangle = Field(description="No point of this set ever lies outside it.")


class DatasetEntry(StrictModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    name: str = Field(description="For `/generate` or `/datasets/{name}.csv`, and for links.")
    title: str = Field(description="The name that the page shows.")
    kind: Literal["generated", "real"] = Field(
        description="Whether a generator draws it, or it is a file of measurements."
    )
    task: Task = Field(description="What the set is for.")
    size: int | None = Field(default=None, description="A generator's default number of points.")
    noise: float | None = Field(default=None, description="A generator's default deviation of the jitter.")
    class_count: int = Field(
        default=2, description="The number of classes; 0 unless the task is to classify."
    )
    feature_count: int = Field(default=2, description="The number of features; for a generator, by default.")
    noisy_features: int = Field(default=0, description="How many of the features are only noise.")
    model: Json | None = Field(default=None, description="The settings that a real set opens with, if any.")
    credit: str | None = Field(default=None, description="A real set's source and licence.")
    choice: dict[str, str] | None = Field(
        default=None, description="For a real set, a good query for `/import`."
    )


def catalogue() -> list[DatasetEntry]:
    generated = [
        DatasetEntry(
            name=name,
            title=entry.title,
            kind="generated",
            task=entry.task,
            size=entry.size,
            noise=entry.noise,
            class_count=entry.class_count,
            feature_count=entry.width + entry.noisy_features,
            noisy_features=entry.noisy_features,
        )
        for name, entry in GENERATORS.items()
    ]
    real = [
        DatasetEntry(
            name=name,
            title=entry.title,
            kind="real",
            task=entry.task,
            credit=entry.file.credit,
            class_count=len(entry.classes),
            feature_count=entry.width,
            model=dict(entry.model) or None,
            choice=entry.import_query,
        )
        for name, entry in REAL_SETS.items()
    ]
    return generated + real


def datasets() -> list[Json]:
    """List the data sets"""
    return [entry.model_dump() for entry in catalogue()]


def real_set(params: RealSetParams) -> File:
    """A real data set, to post to /import"""
    return File(REAL_SETS[params.name].file.read_text(), "text/csv")


def generate(request: GenerateRequest) -> Json:
    """Draw a generated data set

    The same request always gives the same points.
    """
    domain = dict.fromkeys(("x1", "x2"), (-BOUND, BOUND))
    return request.recipe().sample(for_testing=request.test) | {"domain": domain}
