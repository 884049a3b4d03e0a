"""A generated data set, as requests and scenes name it, and as a source of test points."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from svm_playground.data.files.table import MAX_NUMBERS, MAX_WIDTH, quoted
from svm_playground.data.generators import BOUND, GENERATORS, Recipe
from svm_playground.errors import InputError
from svm_playground.models.class_codes import CODES
from svm_playground.parameters import Task
from svm_playground.schema.fields import (
    Label,
    Number,
    OneOf,
    PointArray,
    Seed,
    StrictModel,
    TestLabels,
    count_of,
)
from svm_playground.schema.limits import MAX_POINTS
from svm_playground.schema.requests import (
    PointFields,
    SampleFields,
    TargetFields,
    Targets,
    as_targets,
    require_one_per_point,
)
from svm_playground.schema.weights import as_text
from svm_playground.theory.evaluation import Sample
from svm_playground.theory.testing import ErrorEvaluator, Source


class RecipeRequest(StrictModel):
    name: Annotated[str, OneOf(GENERATORS)] = Field(description="The generator. `/datasets` lists them.")
    size: int | None = Field(
        None,
        strict=True,
        ge=2,
        le=MAX_POINTS,
        description="The number of points. Each set has its own default.",
    )
    noise: Number | None = Field(
        None, ge=0, le=2, description="The deviation of the jitter. Each set has its own default."
    )
    balance: Number = Field(
        0.5,
        ge=0,
        le=1,
        description="The share of the positive class. Each class keeps a point. Only two classes have one.",
    )
    seed: Seed = Field(default=0, description="Of the random draw. The same seed gives the same points.")
    noisy_features: int | None = Field(
        None,
        strict=True,
        ge=0,
        le=MAX_WIDTH - 2,
        description="More features, which say nothing of the class. `needles` has 20 by default.",
    )

    @model_validator(mode="after")
    def _is_within_the_limit(self) -> Self:
        recipe = self.recipe()
        if recipe.width > MAX_WIDTH:
            raise ValueError(f"asks for {recipe.width:,} features, and the limit is {MAX_WIDTH:,}")
        if recipe.size * recipe.width > MAX_NUMBERS:
            shape = f"{recipe.size:,} points of {recipe.width:,} features"
            raise ValueError(f"asks for {shape}, and the limit is {MAX_NUMBERS:,} numbers")
        return self

    def recipe(self) -> Recipe:
        return replace(
            Recipe.usual(self.name),
            **self.model_dump(include=set(RecipeRequest.model_fields), exclude_none=True),
        )

    def source(self, classes: tuple[Label, ...] = (), task: Task = "classify") -> Source:
        """The labels must be the generator's own: names could sort the other way, and swap the classes."""
        recipe, codes = self.recipe(), CODES[: GENERATORS[self.name].class_count]
        if recipe.task != task:
            reason = f'is a set for the task "{recipe.task}". Name one for "{task}", or leave it out.'
            raise InputError("dataset.name", reason, "conflict")
        if codes and classes not in (codes, tuple(range(len(codes)))):
            use = f"Use {', '.join(map(str, codes[:-1]))} and {codes[-1]}."
            raise InputError(
                "labels", f"must be the generator's own when a dataset is given. {use}", "conflict"
            )
        return Source(
            BOUND,
            training=lambda size: Sample(*replace(recipe, size=size).draw()),
            test=lambda size: Sample(*replace(recipe, size=size).draw(for_testing=True)),
            is_random=GENERATORS[self.name].outlier is None,
        )


class TestPointFields(PointFields):
    test_points: PointArray | None = Field(None, description="Your own test set. It is never fitted.")

    def point_counts(self) -> dict[str, int]:
        return super().point_counts() | {"test_points": count_of(self.test_points)}

    def require_together(self, name: str) -> None:
        """`name` is the field that says what is true of the test points."""
        if (self.test_points is None) != (getattr(self, name) is None):
            field = "test_points" if self.test_points is None else name
            raise InputError(field, f"is missing. Give test_points and {name} together.", "missing")


class OwnTargetFields(TestPointFields, TargetFields):
    test_targets: Targets | None = Field(None, description="The true target of each of `test_points`.")

    def own_test(self) -> Sample | None:
        self.require_together("test_targets")
        if self.test_points is None or self.test_targets is None:
            return None
        if not len(self.test_points):
            raise InputError("test_points", "is empty. Give a point, or leave it out.")
        targets = as_targets(self.test_targets, self.test_points, "test_targets")
        return Sample(self.test_points, targets, has_targets=True)


class OwnTestFields(TestPointFields, SampleFields):
    test_labels: TestLabels | None = Field(None, description="The true label of each of `test_points`.")

    def own_test(self) -> Sample | None:
        self.require_together("test_labels")
        if self.test_points is None or self.test_labels is None:
            return None
        require_one_per_point(
            "test_labels", self.test_labels, self.test_points, "Give one label a test point."
        )
        if unknown := sorted(set(self.test_labels) - set(self.classes)):
            reason = (
                f"hold the class {quoted(as_text(unknown[0]))}, which no training point has. Leave it out."
            )
            raise InputError("test_labels", reason, "conflict")
        return Sample(self.test_points, self.codes_for(self.test_labels))


class TestFields(OwnTestFields):
    dataset: RecipeRequest | None = Field(
        None,
        description="The generator that the points came from. It gives 2,000 fresh test points. "
        "Without it or `test_points`, test error is that of a fit to 70% of the points, on the rest.",
    )
    seed: Seed = Field(0, description="Of the split, and of any random signs.")

    def evaluator(self, sample: Sample, classes: tuple[Label, ...]) -> ErrorEvaluator:
        return ErrorEvaluator(
            sample, self.dataset.source(classes) if self.dataset else None, self.seed, self.own_test()
        )
