"""The search over one or two parameters, and training and test error over γ."""

from collections import Counter
from statistics import pstdev
from typing import Annotated, Literal

from pydantic import Field

from svm_playground.api.operations.evaluate import (
    EvaluateRegressionRequest,
    TestedClasses,
    train_test_splits,
)
from svm_playground.api.operations.regress import RegressionRequest
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.model import Model
from svm_playground.parameters import MAX_DEGREE, MIN_NU
from svm_playground.schema.fields import Number, Positive, Searched, Strength, StrictModel
from svm_playground.schema.folds import FoldFields
from svm_playground.schema.limits import MAX_GRID_SIDE, MAX_STEPS
from svm_playground.schema.replies import MESSAGE, Json, TrialStatus, batch_status
from svm_playground.schema.requests import ClassesRequest, FormulationFields
from svm_playground.theory.evaluation import NoMarginError, NotSeparableError, NuTooLargeError
from svm_playground.theory.grid_search import Cell, search, validation_curve

AXES = {"C": "costs", "nu": "nus", "epsilon": "epsilons", "gamma": "gammas", "degree": "degrees"}
"""The field that holds each parameter's values. Of two, the earlier runs across the grid."""
_SIDE = Field(min_length=1, max_length=MAX_GRID_SIDE)
_Degree = Annotated[int, Field(strict=True, ge=1, le=MAX_DEGREE)]
_CAUSES = {
    NoMarginError.status: "ν leaves no margin",
    NuTooLargeError.status: "ν is too large for the smaller class",
    NotSeparableError.status: "there is no hard margin; try a soft margin",
}


class Best(StrictModel):
    """It has the parameters that are searched."""

    cost: Number | None = Field(None, alias="C", description="The value of C, if it is searched.")
    nu: Number | None = Field(None, description="The value of ν, if it is searched.")
    epsilon: Number | None = Field(None, description="The value of ε, if it is searched.")
    gamma: Number | None = Field(None, description="The value of γ, if it is searched.")
    degree: _Degree | None = Field(None, description="The degree, if it is searched.")
    error: Number = Field(description="The cross-validated share misclassified, or RMSE, at these values.")


class GridFields(FoldFields):
    costs: Annotated[list[Positive], _SIDE] = Field(
        [0.01, 0.1, 1, 10, 100, 1000], description="The values of C to search. They replace `C` and `mode`."
    )
    nus: Annotated[list[Annotated[Number, Field(ge=MIN_NU, le=1)]], _SIDE] = Field(
        [0.1, 0.2, 0.3, 0.5, 0.7, 0.9],
        description="The values of ν to search. They replace what ν stands in for.",
    )
    gammas: Annotated[list[Positive], _SIDE] = Field(
        [0.01, 0.1, 1, 10, 100], description="The values of γ to search. They replace `gamma`."
    )
    degrees: Annotated[list[_Degree], _SIDE] = Field(
        [1, 2, 3, 4, 5], description="The polynomial kernel's degrees to search. They replace `degree`."
    )
    parameters: list[Searched] | None = Field(
        None,
        min_length=1,
        max_length=2,
        description="Exactly what to search: the one that runs across, and any that runs down.",
    )
    best: Best | None = Field(None, description="From an earlier part of the search. It competes too.")

    def axes(self) -> dict[str, list[float]]:
        """The values of each parameter that is searched. The first runs across."""
        model: Model = self.model()  # type: ignore[attr-defined]
        chosen = self._chosen(model)
        for name in {"gamma", "degree"}.intersection(chosen):
            require_parameter(model, name)
        if "epsilon" in chosen and model.task != "regress":
            raise InputError(
                "parameters", "name epsilon, which only a regression has. Give targets.", "conflict"
            )
        has_nu, replaced = (
            model.nu is not None or "nu" in chosen,
            "epsilon" if model.task == "regress" else "C",
        )
        if has_nu and replaced in chosen:
            reason = (
                f"cannot be searched along with nu, which stands in for {replaced}. Leave one of them out."
            )
            raise InputError(AXES[replaced], reason, "conflict")
        if has_nu and model.loss != "hinge":
            raise InputError("nus", "cannot be searched with the squared hinge. Give costs.", "conflict")
        return {name: getattr(self, AXES[name]) for name in chosen}

    def _chosen(self, model: Model) -> list[str]:
        given = [name for name, field in AXES.items() if field in self.model_fields_set]
        if len(given) > 2:
            reason = "cannot be a third list, since a search has at most two. Leave one of them out."
            raise InputError(AXES[given[-1]], reason, "conflict")
        if self.parameters:
            if unused := [name for name in given if name not in self.parameters]:
                reason = f"is given, but parameters lacks {unused[0]}. Add it there, or leave this out."
                raise InputError(AXES[unused[0]], reason, "conflict")
            return list(dict.fromkeys(self.parameters))
        if set(given) - {"C", "gamma"}:
            return given
        gamma = ["gamma"] * ("gamma" in model.space.parameters)
        if model.task == "regress":
            usual = ["C", *gamma, "epsilon" if model.nu is None else "nu"]
        else:
            usual = ["C" if model.nu is None else "nu", *gamma]
        return sorted(list(dict.fromkeys(given + usual))[:2], key=list(AXES).index)

    @property
    def is_one_cell(self) -> bool:
        sizes = [len(getattr(self, field)) for field in self.model_fields_set & {*AXES.values()}]
        return sizes == [1] * (len(self.parameters) if self.parameters else 2)


class GridRequest(GridFields, ClassesRequest, FormulationFields):
    pass


class RegressionGridRequest(GridFields, RegressionRequest):
    epsilons: Annotated[list[Strength], _SIDE] = Field(
        [0.01, 0.03, 0.1, 0.3, 1], description="The values of ε. They replace `epsilon`."
    )


class GridReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some cells are null.")
    message: str = Field(description=MESSAGE)
    parameters: list[Searched] = Field(description="The one that runs across, and then any that runs down.")
    costs: list[float] | None = Field(description="The values of C. Null unless it is searched.")
    nus: list[float] | None = Field(description="The values of ν. Null unless it is searched.")
    epsilons: list[float] | None = Field(description="The values of ε. Null unless it is searched.")
    gammas: list[float] | None = Field(description="The values of γ. Null unless it is searched.")
    degrees: list[int] | None = Field(description="The degrees. Null unless they are searched.")
    errors: list[list[float | None]] = Field(
        description="For each cell, row by row: the share misclassified, or the RMSE. Null unless every "
        "fold was proved optimal in time."
    )
    spreads: list[list[float | None]] = Field(
        description="The standard deviation of each cell's `fold_errors`."
    )
    fold_errors: list[list[list[float] | None]] = Field(description="For each cell, the error on each fold.")
    statuses: list[list[TrialStatus]] = Field(description="Of each cell, as from `/evaluate`.")
    best: Best | None = Field(
        description="The cell with the least error. Of equal errors, the smallest degree, γ and C, and "
        "then the widest margin or tube."
    )


def require_parameter(model: Model, name: str) -> None:
    if name not in model.space.parameters:
        kernels = '"rbf", "poly" or a formula with one' if name == "gamma" else '"poly"'
        raise InputError("kernel", f"has no {name} to search over. Choose {kernels}.", "unsupported")


def grid(request: GridRequest | RegressionGridRequest, deadline: Deadline) -> Json:
    """Cross-validated error over one or two parameters

    Give one or two of `costs`, `nus`, `epsilons`, `gammas` and `degrees`. With no list, or only that of
    C or γ, it searches the model's usual pair, unless `parameters` says otherwise.

    The whole grid shares one deadline. For a large scene, ask for a few cells at a time, and pass on `best`.
    """
    axes, model, sample = request.axes(), request.model(), request.sample()
    earlier = _earlier_best(request.best, axes)
    parts = [(sample[~fold], sample[fold]) for fold in request.test_parts(sample)]
    cells = search(model, parts, dict(reversed(axes.items())), deadline)
    width = len(next(iter(axes.values())))
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    measured = [cell for cell in cells + earlier if cell.error is not None]
    best = min(measured, key=lambda cell: cell.rank(model.task), default=None)
    return _outcome(cells, "cells", model) | {
        "parameters": list(axes),
        **{field: axes.get(name) for name, field in AXES.items()},
        "errors": [[cell.error for cell in row] for row in rows],
        "spreads": [[cell.fold_errors and pstdev(cell.fold_errors) for cell in row] for row in rows],
        "fold_errors": [[cell.fold_errors for cell in row] for row in rows],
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


def _outcome(cells: list[Cell], things: str, model: Model) -> Json:
    """The status and the message."""
    counts = Counter(cell.status for cell in cells if cell.error is None)
    known = {status: counts.pop(status) for status in _CAUSES if status in counts}
    outcome = batch_status(counts.total(), things, is_typed=model.space.kernel_formula is not None)
    if not known:
        return outcome
    sentences = [f"On {count} of the {things}, {_CAUSES[status]}." for status, count in known.items()]
    return {"status": "partial", "message": " ".join(sentences + [outcome["message"]] * bool(counts))}


class GammaFields(StrictModel):
    gammas: list[Positive] = Field(
        [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
        min_length=1,
        max_length=MAX_STEPS,
        description="The values of γ. They replace `gamma`.",
    )


class GammaCurveRequest(GammaFields, TestedClasses):
    pass


class RegressionCurveRequest(GammaFields, EvaluateRegressionRequest):
    pass


class GammaStep(StrictModel):
    gamma: float = Field(description="The value of γ.")
    training_error: float = Field(
        description="On the points that were fitted: the share misclassified, or the RMSE."
    )
    test_error: float = Field(description="On the test points: the share misclassified, or the RMSE.")


class GammaCurveReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some values of γ are left out.")
    message: str = Field(description=MESSAGE)
    steps: list[GammaStep] = Field(description="By rising γ. Each fit is proved optimal.")


def gamma_curve(request: GammaCurveRequest | RegressionCurveRequest, deadline: Deadline) -> Json:
    """Training and test error at many values of γ

    Each is what `/evaluate` gives for that γ. All share one deadline.
    """
    require_parameter(model := request.model(), "gamma")
    splits, _ = train_test_splits(request, request.sample())
    cells = validation_curve(model, splits, "gamma", request.gammas, deadline)
    steps = [
        cell.values | {"training_error": cell.training_error, "test_error": cell.error}
        for cell in cells
        if cell.error is not None
    ]
    return _outcome(cells, "values of γ", model) | {"steps": steps}
