"""The search over one or two parameters, and training and test error over γ."""

from math import isinf
from typing import Annotated, Literal

from pydantic import Field

from svm_playground.api.operations.evaluate import (
    EvaluateRegressionRequest,
    EvaluateRequest,
    FoldFields,
    Status,
    train_test_splits,
)
from svm_playground.api.operations.regress import RegressionRequest
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.model import Model
from svm_playground.parameters import MIN_NU
from svm_playground.schema.fields import Number, Positive, Strength, StrictModel
from svm_playground.schema.limits import MAX_GRID_SIDE, MAX_STEPS
from svm_playground.schema.replies import DEFAULT_REMEDY, Json, batch_status
from svm_playground.schema.requests import ClassesRequest, FormulationFields
from svm_playground.theory.evaluation import NoMarginError, NuTooLargeError
from svm_playground.theory.grid_search import Cell, search, validation_curve

AXES = {"C": "costs", "nu": "nus", "epsilon": "epsilons", "gamma": "gammas"}
"""The field that holds each parameter's values. Of two, the earlier runs across the grid."""
_SIDE = Field(min_length=1, max_length=MAX_GRID_SIDE)


class Best(StrictModel):
    """It has the parameters that are searched."""

    cost: Number | None = Field(None, alias="C")
    nu: Number | None = None
    epsilon: Number | None = None
    gamma: Number | None = None
    error: Number


class GridFields(FoldFields):
    costs: Annotated[list[Positive], _SIDE] = Field(
        [0.01, 0.1, 1, 10, 100, 1000], description="The values of C. They replace `C` and `mode`."
    )
    nus: Annotated[list[Annotated[Number, Field(ge=MIN_NU, le=1)]], _SIDE] = Field(
        [0.1, 0.2, 0.3, 0.5, 0.7, 0.9], description="The values of ν. They replace what ν stands in for."
    )
    gammas: Annotated[list[Positive], _SIDE] = Field(
        [0.01, 0.1, 1, 10, 100], description="The values of γ. They replace `gamma`."
    )
    best: Best | None = Field(None, description="From an earlier part of the search. It competes too.")

    def axes(self) -> dict[str, list[float]]:
        """Those that are given, and the model's usual ones to make two. The first runs across."""
        model: Model = self.model()  # type: ignore[attr-defined]
        given = [name for name, field in AXES.items() if field in self.model_fields_set]
        if len(given) > 2:
            reason = "cannot be a third list, since a search has at most two. Leave one of them out."
            raise InputError(AXES[given[-1]], reason, "conflict")
        if "gamma" in given:
            require_gamma(model)
        is_regression, has_nu = model.task == "regress", model.nu is not None or "nu" in given
        replaced = "epsilon" if is_regression else "C"
        if has_nu and replaced in given:
            reason = (
                f"cannot be searched along with nu, which stands in for {replaced}. Leave one of them out."
            )
            raise InputError(AXES[replaced], reason, "conflict")
        if has_nu and model.loss != "hinge":
            raise InputError("nus", "cannot be searched with the squared hinge. Give costs.", "conflict")
        gamma, own = ["gamma"] * ("gamma" in model.space.parameters), "nu" if has_nu else replaced
        usual = ["C", *gamma, own] if is_regression else [own, *gamma]
        chosen = list(dict.fromkeys(given + usual))[:2]
        return {name: getattr(self, field) for name, field in AXES.items() if name in chosen}

    @property
    def is_one_cell(self) -> bool:
        return [len(getattr(self, field)) for field in self.model_fields_set & {*AXES.values()}] == [1, 1]


class GridRequest(GridFields, ClassesRequest, FormulationFields):
    pass


class RegressionGridRequest(GridFields, RegressionRequest):
    epsilons: Annotated[list[Strength], _SIDE] = Field(
        [0.01, 0.03, 0.1, 0.3, 1], description="The values of ε. They replace `epsilon`."
    )


class GridReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some cells are null.")
    message: str
    parameters: list[str] = Field(description="The one that runs across, and then any that runs down.")
    costs: list[float] | None = Field(description="Null unless it is searched, like the next three.")
    nus: list[float] | None
    epsilons: list[float] | None
    gammas: list[float] | None
    errors: list[list[float | None]] = Field(
        description="The share misclassified, or the RMSE. Null unless every fold was proved optimal in time."
    )
    statuses: list[list[Status]] = Field(description="Of each cell, as from `/evaluate`.")
    best: Best | None = Field(
        description="Of equal errors, the smallest γ, then the smallest C, then the widest margin or tube."
    )


def require_gamma(model: Model) -> None:
    if "gamma" not in model.space.parameters:
        reason = 'has no gamma to search over. Choose "rbf", "poly" or a formula with one.'
        raise InputError("kernel", reason, "unsupported")


def grid(request: GridRequest | RegressionGridRequest, deadline: Deadline) -> Json:
    """Cross-validated error over one or two parameters

    Give up to two of `costs`, `nus`, `epsilons` and `gammas`. If you give fewer, it adds C (or a classifier's
    ν), then γ if the space has one, then a regression's ε or ν.

    The whole grid shares one deadline. For a large scene, ask for a few cells at a time, and pass on `best`.
    """
    axes, model, sample = request.axes(), request.model(), request.sample()
    earlier = _earlier_best(request.best, axes)
    parts = [(sample[~fold], sample[fold]) for fold in sample.folds(request.folds, request.seed)]
    cells = search(model, parts, dict(reversed(axes.items())), deadline)
    width = len(next(iter(axes.values())))
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    measured = [cell for cell in cells + earlier if cell.error is not None]
    best = min(measured, key=lambda cell: cell.rank(model.task), default=None)
    return _outcome(cells, "cells", model) | {
        "parameters": list(axes),
        **{field: axes.get(name) for name, field in AXES.items()},
        "errors": [[cell.error for cell in row] for row in rows],
        "statuses": [[cell.status for cell in row] for row in rows],
        "best": best and best.values | {"error": best.error},
    }


def _earlier_best(best: Best | None, axes: dict[str, list[float]]) -> list[Cell]:
    if not best:
        return []
    values = best.model_dump(by_alias=True, exclude_none=True, exclude={"error"})
    if values.keys() != axes.keys():
        reason = (
            f"must have {' and '.join(axes)}, which are searched. Give an earlier reply's, or leave it out."
        )
        raise InputError("best", reason, "conflict")
    return [Cell(values, error=best.error)]


def _outcome(cells: list[Cell], things: str, model: Model, remedy: str = DEFAULT_REMEDY) -> Json:
    """The status and the message."""
    statuses = [cell.status for cell in cells if cell.error is None]
    of_nu = [kind for kind in (NoMarginError, NuTooLargeError) if kind.status in statuses]
    others = len(statuses) - sum(statuses.count(kind.status) for kind in of_nu)
    outcome = batch_status(others, things, remedy, is_typed=model.space.kernel_formula is not None)
    if not of_nu:
        return outcome
    causes = {NoMarginError: "leaves no margin", NuTooLargeError: "is too large for the smaller class"}
    sentences = [f"On {statuses.count(kind.status)} of the {things}, ν {causes[kind]}." for kind in of_nu]
    return {"status": "partial", "message": " ".join(sentences + [outcome["message"]] * bool(others))}


class GammaFields(StrictModel):
    gammas: list[Positive] = Field(
        [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
        min_length=1,
        max_length=MAX_STEPS,
        description="The values of γ. They replace `gamma`.",
    )


class GammaCurveRequest(GammaFields, EvaluateRequest):
    pass


class RegressionCurveRequest(GammaFields, EvaluateRegressionRequest):
    pass


class GammaStep(StrictModel):
    gamma: float
    training_error: float = Field(description="The share misclassified, or the RMSE.")
    test_error: float


class GammaCurveReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some values of γ are left out.")
    message: str
    steps: list[GammaStep] = Field(description="By rising γ. Each fit is proved optimal.")


def gamma_curve(request: GammaCurveRequest | RegressionCurveRequest, deadline: Deadline) -> Json:
    """Training and test error at many values of γ

    Each is what `/evaluate` gives for that γ. All share one deadline.
    """
    require_gamma(model := request.model())
    splits, _ = train_test_splits(request, request.sample())
    cells = validation_curve(model, splits, "gamma", request.gammas, deadline)
    steps = [
        cell.values | {"training_error": cell.training_error, "test_error": cell.error}
        for cell in cells
        if cell.error is not None
    ]
    remedy = "try a soft margin" if isinf(model.cost) else DEFAULT_REMEDY
    return _outcome(cells, "values of γ", model, remedy) | {"steps": steps}
