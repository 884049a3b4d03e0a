"""The table of the model's parameters. Schemas, links, sliders, titles and the docs follow from it."""

from dataclasses import dataclass, field
from typing import Any, Literal

# Within these, squares and sums stay far from float64's own limits.
MIN_PARAMETER, MAX_PARAMETER = 1e-30, 1e30
MAX_DEGREE = 10

Task = Literal["classify", "regress", "outliers"]
TASKS: dict[Task, str] = {"classify": "Classify", "regress": "Regress", "outliers": "Find outliers"}
Y_FIELDS: dict[Task, str | None] = {"classify": "labels", "regress": "targets", "outliers": None}
"""What each task has beside its points"""


def route_for(task: Task, class_count: int) -> str:
    return {"regress": "regress", "outliers": "one-class"}.get(
        task, "multiclass" if class_count > 2 else "solve"
    )


@dataclass(frozen=True)
class Slider:
    caption: str
    low: float
    high: float
    step: float | None = None
    """None for a logarithmic one"""
    ends: tuple[str, str] | None = None
    """Captions for the low and the high end"""


@dataclass(frozen=True)
class Parameter:
    """A flag, a number with a range, or one of some choices."""

    meaning: str
    default: Any
    """The default in a request. If a number has a string here, such as "scale", a request may give it too."""
    in_scene: Any
    """The default in a scene, which keeps a choice ready for each space"""
    symbol: str = ""
    range: tuple[float, float] | None = None
    is_whole: bool = False
    choices: dict[str, Any] = field(default_factory=dict)
    slider: Slider | None = None
    remedy: str = ""
    meaning_in_scene: str = ""
    """Where `meaning` holds only for a request"""

    @property
    def is_flag(self) -> bool:
        return isinstance(self.default, bool)


PARAMETERS = {
    # spaces.py fills in the choices of these two, so keep references to the dictionaries, not copies.
    "feature_map": Parameter(
        "Only with the linear kernel.",
        "identity",
        "squares",
        meaning_in_scene="For the space `map`, which cannot be `identity`.",
    ),
    "kernel": Parameter(
        "It takes `gamma`, `degree` and `coef0` as scikit-learn does. Without a kernel, they are refused.",
        "linear",
        "rbf",
        meaning_in_scene="For the space `kernel`, which cannot be `linear`.",
    ),
    "gamma": Parameter(
        "`scale` is 1 / (the number of features · the variance of all the numbers).",
        default="scale",
        in_scene=1.0,
        meaning_in_scene="The kernel's scale.",
        symbol="γ",
        range=(MIN_PARAMETER, MAX_PARAMETER),
        slider=Slider("scale", 0.01, 1000, ends=("smoother", "more wiggly")),
        remedy='Give a positive number or "scale".',
    ),
    "degree": Parameter(
        "The polynomial kernel's degree.",
        default=3,
        in_scene=3,
        symbol="d",
        range=(1, MAX_DEGREE),
        is_whole=True,
        slider=Slider("degree", 1, MAX_DEGREE, step=1),
        remedy=f"Give a whole number from 1 to {MAX_DEGREE}.",
    ),
    "coef0": Parameter(
        "The polynomial kernel's constant term.",
        default=0.0,
        in_scene=1.0,
        symbol="r",
        range=(0, MAX_PARAMETER),
        slider=Slider("constant term", 0, 5, step=0.1),
        remedy="Give a number that is 0 or more.",
    ),
    "mode": Parameter(
        "A hard margin allows no point inside it, and ignores `C` and `lambda`.",
        default="soft",
        in_scene="soft",
        choices={"hard": "Hard", "soft": "Soft"},
    ),
    "C": Parameter(
        "The cost of slack in ½‖w‖² + CΣξ: 1 unless it or `lambda`, which is 1/C, is given.",
        default=None,
        in_scene=1.0,
        meaning_in_scene="The cost of slack in ½‖w‖² + CΣξ.",
        symbol="C",
        range=(MIN_PARAMETER, MAX_PARAMETER),
        slider=Slider("cost of slack", 0.001, 10_000, ends=("wider margin", "fewer violations")),
        remedy='Give a positive number, or set mode to "hard" for an infinite C.',
    ),
    "bias": Parameter("`false` fixes b = 0. The bias is never penalised.", True, True),
    "standardize": Parameter("First give each column mean 0 and variance 1.", False, False),
}

DEFAULT_EPSILON, DEFAULT_OUTLIER_SHARE = 0.1, 0.5
MIN_NU = 1e-9

FAMILY_PARAMETERS = {
    "nu": Parameter(
        "At most this share of the points violate the margin, and at least this share are support vectors.",
        default=None,
        in_scene=None,
        symbol="ν",
        range=(MIN_NU, 1),
        slider=Slider("share of violators", 0.01, 1, step=0.01),
        remedy="Give a share above 0 and at most 1.",
    ),
    "loss": Parameter(
        "`squared_hinge` is ½‖w‖² + CΣξ², as in `LinearSVC`. A hard margin has no slack, and ignores it.",
        default="hinge",
        in_scene="hinge",
        choices={"hinge": "Hinge", "squared_hinge": "Squared hinge"},
        remedy="Give one of those, or leave it out.",
    ),
    "epsilon": Parameter(
        f"The half-width of the tube, within which an error costs nothing: {DEFAULT_EPSILON} unless it "
        "or `nu` is given.",
        default=None,
        in_scene=DEFAULT_EPSILON,
        symbol="ε",
        range=(0, MAX_PARAMETER),
        slider=Slider("half-width of the tube", 0, 1, step=0.01),
        remedy="Give a number that is 0 or more.",
    ),
    "shape": Parameter(
        "In feature space: a plane that parts the points from the origin, or the smallest ball round them.",
        default="plane",
        in_scene="plane",
        choices={"plane": "One class", "ball": "Smallest ball"},
        remedy="Give one of those, or leave it out.",
    ),
    "standardize_target": Parameter(
        "First give the targets mean 0 and variance 1. ε and C are then in their standard deviations.",
        False,
        False,
    ),
}
"""Those that only some tasks or formulations have."""

KERNEL_PARAMETERS = {"gamma": "rbf", "degree": "poly", "coef0": "poly"}
"""Each with the kernel that is most likely meant by it."""

MAX_WEIGHT = 1e12


def weight_fault(weight: float) -> str | None:
    """What is wrong with a sample weight or a class weight, if anything."""
    if weight < 0:
        return "is negative"
    return (
        f"must be 0, or from {1 / MAX_WEIGHT:g} to {MAX_WEIGHT:g}"
        if weight and not 1 / MAX_WEIGHT <= weight <= MAX_WEIGHT
        else None
    )
