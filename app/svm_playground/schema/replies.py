"""The reply to a solve, and the parts that others share. Replies are written straight from arrays."""

from typing import Annotated, Any, Literal, TypeVar

import numpy as np
from pydantic import Field, GetJsonSchemaHandler

from svm_playground.arrays import Floats
from svm_playground.errors import Code
from svm_playground.models.solution import Role
from svm_playground.schema.fields import Label, StrictModel
from svm_playground.solver.search import Stop

Json = dict[str, Any]
Polyline = list[tuple[float, float]]
Status = Literal["optimal", "not_separable", "no_margin", "not_a_kernel", "inexact"]
TrialStatus = Literal[
    "optimal", "inexact", "not_separable", "no_margin", "nu_too_large", "not_a_kernel", "out_of_time"
]
PROBABILITIES = "With `probability`: a row for each point, and a column for each of `classes`."
OPTIMAL = "`optimal` promises a gap and a KKT violation of at most 1e-6."
MESSAGE = "One sentence; unless optimal, the cause and what to try."
TEST_METHOD = (
    "Where the test points come from: the `dataset`, a split of the points, or `test_points`. "
    "Null if there are none, as when a class has only one point."
)
TEST_ERROR = (
    "The share of the test points that are misclassified. Null without them, or without a proved fit."
)
DEFAULT_REMEDY = "try fewer points, or standardizing"
DIRECTION = "The proof of `not_a_kernel`: one number v a point, with vᵀKv < 0, and Σv = 0 with a bias."
UNDEFINED = (
    "With `view`: rings around where a typed formula gives f no value, or a jump. Fill by the even-odd rule."
)


class OnlyWith:
    """Tells typed clients that a field has a value with these statuses, and is null with any other."""

    KEYWORD = "x-only-with"

    def __init__(self, *statuses: str) -> None:
        self.statuses = statuses

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        return handler(schema) | {self.KEYWORD: list(self.statuses)}


Value = TypeVar("Value")
Proved = Annotated[Value | None, OnlyWith("optimal")]
Answered = Annotated[Value | None, OnlyWith("optimal", "inexact")]
Overlapping = Annotated[Value | None, OnlyWith("not_separable", "no_margin")]
NotConvex = Annotated[Value | None, OnlyWith("not_a_kernel")]


def null_reply(model: type[StrictModel]) -> Json:
    """A reply with every field null."""
    return dict.fromkeys(field.alias or name for name, field in model.model_fields.items())


def as_grid(field: Floats) -> Any:
    """Single precision is plenty for drawing, and half the digits. Where there is no value, it has null."""
    largest = float(np.finfo(np.float32).max)
    compact = np.clip(field, -largest, largest).astype(np.float32)
    if np.isfinite(field).all():
        return compact
    listed = compact.astype(object)
    listed[~np.isfinite(field)] = None
    return listed.tolist()


def batch_status(missing: int, things: str, remedy: str = DEFAULT_REMEDY, *, is_typed: bool = False) -> Json:
    """The status and the message of a reply that is made of many solves."""
    if not missing:
        return {"status": "optimal", "message": "Every answer was proved optimal."}
    cause = f"Time or precision ran out on {missing} of the {things}"
    if is_typed:
        cause = f"On {missing} of the {things}, the formula is no kernel, or time or precision ran out"
    return {"status": "partial", "message": f"{cause}; {remedy}."}


def trials_status(*, is_proved: bool) -> Json:
    """The same for one that is made of fits which all have an answer."""
    if is_proved:
        return {"status": "optimal", "message": "Every fit was proved optimal."}
    return {"status": "inexact", "message": "A fit was not proved optimal; try standardizing or a smaller C."}


class Level(StrictModel):
    level: float = Field(description="The value that is traced.")
    lines: list[Polyline] = Field(description="Where it is taken.")
    rings: list[Polyline] = Field(description="Around where it is exceeded. Fill by the even-odd rule.")


class Boundary(StrictModel):
    boundary: list[Polyline] = Field(description="The curves of the level f = 0.")


class Levels(Boundary):
    positive_margin: list[Polyline] = Field(description="The curves of the level f = +1.")
    negative_margin: list[Polyline] = Field(description="The curves of the level f = −1.")


class CertificateReply(StrictModel):
    gap: float = Field(description="|primal − dual| / primal")
    kkt: float = Field(description="The largest KKT violation, relative to the size of f: 1 for classes.")
    dual_objective: float = Field(description="A lower bound on the optimum.")
    worst_case: float = Field(
        description="The larger of the two if all rounding fell against us. It decides the status."
    )


class Hulls(StrictModel):
    negative: list[int] = Field(description="The corners of the negative class's hull, as indices of points.")
    positive: list[int] = Field(description="The corners of the positive class's hull, as indices of points.")


class WitnessWeights(StrictModel):
    weights: list[float] = Field(
        description="One a point, ≥ 0, with Σ weightᵢ yᵢ φ(xᵢ) = 0. "
        "They sum to 1 in each class, or to 1 overall without a bias. With `nu`, the hulls are reduced."
    )


class WitnessReply(WitnessWeights):
    distance: float = Field(description="‖Σ weightᵢ yᵢ φ(xᵢ)‖ as measured.")
    contradiction: bool = Field(False, description="Whether it is just one position that has both labels.")
    point: list[float] | None = Field(description="With a feature map and a bias: the point in both hulls.")
    hulls: Hulls | None = Field(
        description="Where that point is 2D: the indices of each hull's corners, in order."
    )


class Monomial(StrictModel):
    powers: tuple[int, int] = Field(description="The exponents of x₁ and x₂.")
    coefficient: float = Field(description="What multiplies this product of powers in f.")


class ScalingReply(StrictModel):
    mean: list[float] = Field(description="What is subtracted from each feature.")
    scale: list[float] = Field(description="What each feature is then divided by.")


class Predictions(StrictModel):
    decision: list[float] = Field(description="f at each point of `predict`.")
    labels: list[Label] = Field(description="The positive class where f > 0.")
    probabilities: list[list[float]] | None = Field(None, description=PROBABILITIES)


class SigmoidReply(StrictModel):
    """1 / (1 + exp(A·f + B)) is the probability of the machine's positive side."""

    slope: float = Field(
        alias="A", description="At most 0. It is 0 if held-out f does not rise with the class."
    )
    offset: float = Field(alias="B", description="The probability is ½ at f = −B/A.")


class HeldOut(StrictModel):
    indices: list[int] = Field(description="Of the points whose weight is not 0.")
    folds: list[int] = Field(description="The fold of each of those.")
    decision: list[list[float]] = Field(
        description="For each sigmoid, f from the fit that left the point out."
    )


class CalibrationReply(StrictModel):
    status: TrialStatus = Field(description="Of the folds' fits. Only `optimal` and `inexact` have the rest.")
    message: str = Field(description="Unless optimal, the cause and what to try.")
    sigmoids: Answered[list[SigmoidReply]] = Field(description="For each machine. Two classes have one.")
    held_out: Answered[HeldOut] = Field(description="The values of f that the sigmoids were fitted to.")


class SolverReport(StrictModel):
    iterations: int = Field(description="Interior-point and active-set steps together.")
    seconds: float = Field(description="How long the solver took.")
    warm: bool = Field(description="Whether `warm_start` led to the answer without a cold start.")
    stop: Stop = Field(
        Stop.PROVED, description="Why it stopped: it had a proof, or time or precision ran out."
    )


class NuShares(StrictModel):
    violating: float = Field(description="The weight's share on points with slack. It is at most ν.")
    support: float = Field(description="The share on support vectors. It is at least ν.")


class NuRange(StrictModel):
    least: float | None = Field(
        description="Up to this ν there is no margin. It is 0 for separable points, and may be null in a "
        "`brief` reply or where it would take long to find."
    )
    greatest: float = Field(description="A greater ν is refused.")


class AnswerReply(StrictModel):
    """What every task's reply has."""

    message: str = Field(description=MESSAGE)
    objective: Answered[float] = Field(description="The primal value.")
    certificate: Answered[CertificateReply] = Field(
        description="How near the answer is proved to be to the optimum."
    )
    polynomial: list[Monomial] | None = Field(
        description="f multiplied out. It needs two features, and is null for `rbf` and most formulas."
    )
    direction: NotConvex[list[float]] = Field(description=DIRECTION)
    alphas_unique: bool | None = Field(
        description="If false, other coefficients are equally right, and the reply has those of least norm. "
        "Null in a `brief` reply, and where it could not be settled."
    )
    nu_shares: NuShares | None = Field(description="With `nu`: the two shares that it lies between.")
    gamma: float | None = Field(description="The γ that was used, if any.")
    definiteness: Literal["always", "on_points", "indefinite", "unknown"] | None = Field(
        description="Whether `kernel_formula` is a kernel: on any points, on these, or not, since their "
        "matrix has a negative eigenvalue. Rounding may leave it `unknown`. Null without such a formula."
    )
    scaling: ScalingReply | None = Field(
        description="With `standardize`: whatever states f, such as w and b, refers to (x − mean) / scale."
    )
    solver: SolverReport = Field(description="The work that the answer took.")


class PictureReply(StrictModel):
    undefined: list[Polyline] | None = Field(description=UNDEFINED)
    sketch: list[list[float]] | None = Field(
        description="With `view` and `brief`, this replaces `contours`, `regions` and `surface`, unless f "
        "has too much detail. It is f at the view's Chebyshev nodes, a row for each x₂ from the lowest. Of n "
        "nodes, number k lies (1 − cos(kπ/(n − 1)))/2 of the way across. f is the polynomial through them."
    )
    surface: list[list[float | None]] | None = Field(
        description="With `view.surface`: f on an even grid over the view, a row for each x₂ from the lowest."
    )
    term: list[list[float | None]] | None = Field(
        description="With `view.term`: that point's term on the same grid."
    )


class SolveReply(PictureReply, AnswerReply):
    """Unless the status is `optimal` or `inexact` there is no classifier, and its fields are null."""

    status: Status = Field(description=OPTIMAL)
    classes: tuple[Label, Label] = Field(description="The two labels, as [negative, positive].")
    w: list[float] | None = Field(description="In f(x) = w·φ(x) + b. Null for a kernel.")
    b: Answered[float] = Field(
        description="The bias in f(x) = w·φ(x) + b. Where an interval of b is optimal, its midpoint."
    )
    margin: float | None = Field(description="1/‖w‖ in feature space. Null when w = 0.")
    support_vectors: list[int] | None = Field(
        description="The indices, from 0, of the points with α > 0. Null in a `brief` reply."
    )
    alphas: Answered[list[float]] = Field(
        description="The dual variable α of each point. It is exactly 0, or exactly C times the weight, "
        "where it is at a bound."
    )
    decision: Answered[list[float]] = Field(description="f at each point.")
    slacks: list[float] | None = Field(description="ξ at each point. Null in a `brief` reply.")
    roles: list[Role] | None = Field(
        description="Of each point, by y·f: above 1, at 1, between 0 and 1, at most 0. Null in a `brief` "
        "reply."
    )
    standings: dict[Literal["free", "bounded", "wrong", "witness"], list[int]] = Field(
        {},
        description="The points to mark: support vectors within and at their bound, and apart from those the "
        "misclassified; or else those of the witness or the direction.",
    )
    witness: Overlapping[WitnessReply] = Field(description="The proof of `not_separable` or `no_margin`.")
    cost: float | None = Field(alias="C", description="The C that was used. Null for a hard margin.")
    equivalent_cost: float | None = Field(
        alias="equivalent_C", description="With `nu`: the reply is that of the C-SVM with this C."
    )
    nu_range: NuRange | None = Field(description="With `nu`: the values of ν that give a margin.")
    contours: Levels | None = Field(description="With `view`: polylines, in the caller's units.")
    regions: Levels | None = Field(
        description="With `view`: closed rings around where f exceeds each level. Fill by the even-odd rule."
    )
    predictions: Predictions | None = Field(
        description="With `predict`: f and the class at each of those points."
    )
    calibration: CalibrationReply | None = Field(
        description="With `probability`: Platt's sigmoid, and what it was fitted to."
    )


class ErrorReply(StrictModel):
    detail: str = Field(description="The field, the cause and the remedy.")
    field: str = Field(description="What is at fault, such as `C` or `points[3][0]`.")
    reason: str = Field(description="`detail` without the field.")
    code: Code = Field(description="The kind of fault. Programs should read this, not the message.")
    fault: str | None = Field(None, description="Of a formula: what is wrong, without where.")
    place: tuple[int, int] | None = Field(
        None, description="Where in the formula: from, and up to, counted from 0."
    )
    pair: Polyline | None = Field(None, description="Two points at which a kernel is not symmetric.")
    limit: float | None = Field(None, description="With `nu_too_large`: the greatest ν.")
