"""An estimator and its data as the widget's inputs, with what there is to say of its fit."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.models.recent_fits import Identity, identity_of
from svm_playground.python.arguments import Inputs, as_points, column_names, to_builtin
from svm_playground.python.opening.distance import Distance, distance_of
from svm_playground.python.opening.fitted_svm import FittedSVM
from svm_playground.python.opening.pipelines import Parts, as_standardizing
from svm_playground.python.opening.same_data import refuse_other_fit, refuse_other_shapes
from svm_playground.python.operations import solve_inputs
from svm_playground.python.result import Result
from svm_playground.schema.replies import Json
from svm_playground.solver.scaling import Scaling

_OF_THE_DATA = ("sample_weight", "axis_names", "target_name")


@dataclass(frozen=True)
class Opened:
    inputs: Inputs
    problem: Identity
    caption: str
    distance: Distance | None
    decision: Callable[[Floats], Floats] | None
    """The fit that `distance` measures, on points in the picture's units"""

    def is_answered_by(self, result: Result) -> bool:
        return identity_of(result._fitted.prepared) == self.problem


def opened(estimator: Any, X: Any, y: Any, fields: Json, seconds: float) -> Opened:
    """Raises an `InputError` unless the page can pose the very problem that the estimator was given."""
    parts = Parts.of(estimator)
    svm = FittedSVM.of(parts.last)
    svm.refuse_other_problems()
    _refuse_other_arguments(svm, X, y, fields)
    X = parts.matched(X)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X (has|does not have valid) feature names")
        transformed = parts.transformed(X)
    own = {name: value for name, value in fields.items() if name != "axis_names"} | {"task": svm.task}
    seen = Inputs.of(transformed, None if svm.task == "outliers" else y, own)
    refuse_other_shapes(svm, seen)
    weights = seen.fields.get("sample_weight")
    model = svm.fields(seen.X, seen.y, weights)
    own |= model | {"target_name": seen.target_name}

    names = to_builtin(fields.get("axis_names")) or column_names(X) or parts.fitted_columns
    remarks = svm.remarks()
    points, scaling = _in_own_units(X, seen.X, svm)
    if points is None:
        points, names = seen.X, parts.names_after(names, seen.X.shape[1])
        remarks.append(f"The features are those that come out of {parts.step_names}, not your own.")
    elif scaling:
        remarks.append(
            f"The page standardizes in place of {parts.step_names}, so the points keep your units."
        )
    own |= {"standardize": bool(scaling) or None, "axis_names": names}
    inputs = Inputs.of(points, seen.y, own)

    result = _solved(inputs, seconds, model)
    fitted, is_proved = result._fitted, result.status == "optimal"
    unit = svm.unit(len(points) if weights is None else float(np.sum(weights)))
    refuse_other_fit(svm, seen, unit * fitted.training_decisions if is_proved else None, parts.step_names)
    told = Opened(inputs, identity_of(fitted.prepared), "", None, None)
    if not is_proved:
        headline = f"There is no proved optimum to set your {svm.name} against. {result.message}"
    elif svm.is_ours:
        headline = f"This is the problem that your {svm.name} was given, and its proved optimum."
    else:
        distance = distance_of(svm, seen.X, fitted, unit)
        headline = f"The picture is the proved optimum. For scikit-learn's {svm.name}, {distance}."
        apply = scaling.apply if scaling else np.asarray
        told = replace(told, distance=distance, decision=lambda places: svm.scores(apply(places)))
    return replace(told, caption=" ".join([headline, *remarks]))


def _solved(inputs: Inputs, seconds: float, model: Json) -> Result:
    """A fault in `model` is the estimator's, since the caller gave none of its fields."""
    try:
        return solve_inputs(inputs, seconds)
    except InputError as error:
        if error.field not in model:
            raise
        reason = (
            f"has {error.field}={model[error.field]!r}, which the page cannot pose. There, it {error.reason}"
        )
        raise InputError("estimator", reason, "unsupported") from None


def _refuse_other_arguments(svm: FittedSVM, X: Any, y: Any, fields: Json) -> None:
    if X is None or (y is None and svm.task != "outliers"):
        reason = f"is missing. Give the data that the {svm.name} was fitted to: Playground(estimator, X, y)."
        raise InputError("X" if X is None else "y", reason, "missing")
    for name in fields:
        if name not in _OF_THE_DATA:
            reason = "cannot be given with an estimator, which sets the model. Open it, and then use update."
            raise InputError(name, reason, "conflict")


def _in_own_units(X: Any, seen: Floats, svm: FittedSVM) -> tuple[Floats | None, Scaling | None]:
    """The caller's points, if the page can get from them to `seen`, and any scaling that it takes."""
    if getattr(X, "shape", seen.shape) == seen.shape:
        with suppress(InputError):  # Earlier steps may take text, or fill gaps.
            if np.array_equal(given := as_points(X), seen):
                return given, None
            if scaling := as_standardizing(given, seen, may_shift=svm.ignores_a_shift):
                return given, scaling
    return None, None
