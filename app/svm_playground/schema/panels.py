"""The table of panels, and the settings that a scene stores for them.

A panel is one entry in the table, `templates/panels/NAME.html` and `static/js/panels/NAME.js`.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from svm_playground.kernels.formulas.parser import MAX_FEATURES, MAX_LENGTH
from svm_playground.parameters import MAX_PARAMETER, TASKS, Task
from svm_playground.schema.fields import (
    Algorithm,
    Coordinate,
    Flag,
    LossName,
    Number,
    Pair,
    Positive,
    RegressionLossName,
    Searched,
    Seed,
    StrictModel,
)
from svm_playground.schema.limits import MAX_FOLDS, MAX_GRID_SIDE
from svm_playground.theory.dual.worked_example import MAX_POINTS as MAX_WORKED_EXAMPLE_POINTS
from svm_playground.theory.model_comparison import Varied

FOUND = "What did the SVM find?"
WHY = "Why this boundary?"
WHAT_IF = "What if the model changes?"
NEW_POINTS = "Will it work on new points?"

Formulation = Literal["hinge", "nu", "squared_hinge"]
"""Of a classifier. The hard margin counts as the hinge."""
_HINGE: tuple[Formulation, ...] = ("hinge",)
_ALL_TASKS = tuple(TASKS)
_WITH_TRUTH: tuple[Task, ...] = ("classify", "regress")


@dataclass(frozen=True)
class Panel:
    title: str
    is_docked: bool = True
    """Whether the embedded page offers it too"""
    question: str = FOUND
    """The question that it answers, which is its heading in the menu"""
    needs_pair: bool = True
    """With several classes, it needs one two-class machine to be chosen"""
    needs_plane: bool = False
    """It draws where the boundary is a line, so a flat feature space replaces the input space.

    Points with other than two features have no such plane, and the panel offers to keep two.
    """
    tasks: tuple[Task, ...] = ("classify",)
    """It is offered only for these"""
    formulations: tuple[Formulation, ...] = get_args(Formulation)
    """To classify, it is offered only for these"""


PANELS = {
    "points": Panel("Points", is_docked=False, needs_pair=False, tasks=_ALL_TASKS),
    "weights": Panel("What it looks at", needs_pair=False, tasks=_ALL_TASKS),
    "maths": Panel("The maths", is_docked=False, tasks=_ALL_TASKS),
    "matrix": Panel("Kernel matrix", needs_pair=False, tasks=_ALL_TASKS),
    "beat": Panel("Beat the SVM", question=WHY, needs_plane=True),
    "dual": Panel("The dual", question=WHY, needs_plane=True),
    "steps": Panel("Step by step", question=WHY, formulations=_HINGE),
    "compare": Panel("Side by side", question=WHAT_IF, needs_pair=False),
    "path": Panel("Path over C", question=WHAT_IF, formulations=_HINGE),
    "losses": Panel("Losses", question=WHAT_IF, tasks=_WITH_TRUTH),
    "test": Panel("Test error", question=NEW_POINTS, needs_pair=False, tasks=_WITH_TRUTH),
    "bounds": Panel("Generalization", question=NEW_POINTS),
    "capacity": Panel("Capacity", question=NEW_POINTS),
    "shatter": Panel("Shattering", question=NEW_POINTS, needs_pair=False),
}


_OnPad = Annotated[int, Field(strict=True, ge=0, le=100)]
_Stroke = Annotated[list[tuple[_OnPad, _OnPad]], Field(min_length=1, max_length=200)]
_Values = Annotated[list[Annotated[Number, Field(ge=0, le=MAX_PARAMETER)]], Field(max_length=MAX_GRID_SIDE)]

SINCE_VERSION_2: dict[str, str] = {
    **dict.fromkeys(("drawing", "regression_loss", "delta", "boundary"), ""),
    **dict.fromkeys(("folds", "threshold", "show_bayes", "search", "show_search"), ""),
    "method": "pegasos",
}
"""The settings that version 1 of a scene lacks, each with a pattern for how its new values begin."""


class PanelSettings(StrictModel):
    angle: Number = Field(
        default=90, ge=0, le=360, description="Of the normal of the user's own line, in degrees."
    )
    through: Pair | None = Field(
        default=None, description="A point on the user's own line; by default the points' middle."
    )
    show_svm: Flag = Field(default=True, description="Whether the SVM is shown beside the user's own line.")
    show_fan: Flag = Field(default=False, description="Whether a fan of other separating lines is drawn.")
    loss: LossName = Field(
        default="logistic", description="The classification loss that the panel `losses` fits."
    )
    regression_loss: RegressionLossName | None = Field(
        default=None, description="The loss that it fits in regression; by default `squared`."
    )
    delta: Positive | None = Field(default=None, description="Of Huber's loss; by default the tube's ε.")
    penalty: Literal["l2", "l1", "none"] = Field(
        default="l2", description="The penalty on w in the panel `losses`."
    )
    strength: Positive = Field(
        default=1.0, alias="lambda", description="λ, the weight of the penalty in the panel `losses`."
    )
    all_losses: Flag = Field(
        default=False, description="Whether the panel `losses` draws the fit of every loss."
    )
    theta: Number = Field(
        default=0.9, ge=0.05, le=2, description="The margin θ of the bounds, in units of y·f."
    )
    shatter_points: int = Field(
        default=4, strict=True, ge=1, le=8, description="How many points of a larger scene are shattered."
    )
    test_method: Literal["fresh", "split", "k_fold", "own"] | None = Field(
        default=None, description="By default the user's own points, or a generator's, or else `split`."
    )
    test_seed: Seed | None = Field(default=None, description="Of the shuffle; 0 by default.")
    show_tested: Flag | None = Field(default=None, description="Whether the test points are drawn.")
    folds: int | None = Field(
        default=None,
        strict=True,
        ge=2,
        le=MAX_FOLDS,
        description="The number of folds in cross-validation; 5 by default.",
    )
    threshold: Coordinate | None = Field(
        default=None, description="The f above which a point is called positive."
    )
    show_bayes: Flag | None = Field(default=None, description="Whether a generator's best boundary is drawn.")
    search: dict[Searched, _Values] | None = Field(
        default=None,
        min_length=1,
        max_length=2,
        description="What is searched, each with its values or [] for the usual.",
    )
    show_search: Flag | None = Field(default=None, description="Whether the search has been started.")
    boundary: str | None = Field(
        default=None, max_length=MAX_LENGTH, description="The user's own, as a formula."
    )
    show_doubts: Flag | None = Field(
        default=None, description="Whether the places where several classes' machines disagree are hatched."
    )
    vary: Varied | None = Field(
        default=None, description="Among the models side by side; by default the kernel."
    )
    shown_features: list[Annotated[int, Field(strict=True, ge=0, lt=MAX_FEATURES)]] | None = Field(
        default=None,
        max_length=3,
        description="Of more than three, those to view; by default the first three.",
    )
    w_length: Positive | None = Field(default=None, description="‖w‖ of the user's own line; 1 by default.")
    own_alphas: list[Annotated[Number, Field(ge=0, le=MAX_PARAMETER)]] | None = Field(
        default=None,
        max_length=MAX_WORKED_EXAMPLE_POINTS,
        description="Set by hand, for the points that take part.",
    )
    method: Algorithm | None = Field(
        default=None, description="The algorithm that is shown step by step; by default `smo`."
    )
    step: int | None = Field(
        default=None, strict=True, ge=0, le=1000, description="The step shown; 0 by default."
    )
    step_size: Positive | None = Field(default=None, description="Of subgradient descent; 1 by default.")
    draws: int | None = Field(
        default=None, strict=True, ge=1, le=500, description="Of random signs; 1 by default."
    )
    dimension: int | None = Field(
        default=None,
        strict=True,
        ge=1,
        le=10_000,
        description="The number of features at which the norm bounds are compared; 10 by default.",
    )
    least_margin: Number | None = Field(
        default=None, ge=0, le=MAX_PARAMETER, description="ρ for shattering; 0 by default."
    )
    drawing: list[_Stroke] | None = Field(
        default=None, max_length=20, description="The pen's strokes, from the pad's top left corner."
    )
    chart: str | None = Field(
        default=None, pattern=r"^[a-z-]{1,40}$", description="Of the open panel; by default its first."
    )
    hide_space: Flag | None = Field(default=None, description="Whether the second plot has been closed.")
