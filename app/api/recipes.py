"""A generated data set, as requests and scenes name it, and as a source of test points."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.api.fields import Label, Number, OneOf, Seed, StrictModel
from app.api.limits import MAX_POINTS
from app.data.generators import BOUND, GENERATORS, Recipe
from app.svm.errors import InputError
from app.theory.evaluation import Sample
from app.theory.testing import Source, Tester


class RecipeRequest(StrictModel):
    name: Annotated[str, OneOf(GENERATORS)]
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

    def source(self, classes: tuple[Label, Label]) -> Source:
        """For points with these labels. Names could sort either way, and so invert every test point."""
        if classes not in ((-1, 1), (0, 1)):
            raise InputError(
                "labels", "must be the generator's own when a dataset is given. Use -1 and 1.", "conflict"
            )
        recipe = self.recipe()
        return Source(
            BOUND,
            training=lambda size: Sample(*replace(recipe, size=size).draw()),
            test=lambda size: Sample(*replace(recipe, size=size).draw(for_testing=True)),
            is_random=GENERATORS[self.name].outlier is None,
        )


class TestFields(StrictModel):
    dataset: RecipeRequest | None = Field(
        None,
        description="The generator that the points came from. It gives 2,000 fresh test points. "
        "Without it, test error is that of a fit to 70% of the points, on the rest.",
    )
    seed: Seed = Field(0, description="Of the split, and of any random signs.")

    def tester(self, sample: Sample, classes: tuple[Label, Label]) -> Tester:
        return Tester(sample, self.dataset.source(classes) if self.dataset else None, self.seed)
