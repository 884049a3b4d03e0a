"""Solving, and every other operation of the API."""

import warnings
from functools import partial
from math import inf
from typing import Any

from numpy.typing import ArrayLike

from svm_playground import api
from svm_playground.api.operation import Host
from svm_playground.api.operations import multiclass
from svm_playground.api.operations import solve as binary
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.python.arguments import Inputs, errors_with_argument_names, to_builtin, with_api_names
from svm_playground.python.result import Fields, Result, with_attributes
from svm_playground.schema.requests import SolveRequest

SECONDS = 30.0


class InexactWarning(UserWarning):
    """Time or precision ran out before the answer was proved."""


def solve(X: ArrayLike, y: ArrayLike, *, seconds: float = SECONDS, **fields: Any) -> Result:
    """Fits an SVM to the rows of X, with a column for each feature. y holds 2 to 10 classes, of any kind.

    The fields are those of the REST API, such as `mode="hard"`, `C=10`, `kernel="rbf"`, `gamma=2`,
    `feature_map="squares"`, `standardize=True`, `sample_weight` and `class_weight`. Write λ as `lambda_`.
    `axis_names` names the columns in figures; a data frame brings its own.
    """
    result = solve_inputs(Inputs.of(X, y, fields), checked_seconds(seconds))
    if result.status == "inexact":
        warnings.warn(result.message, InexactWarning, stacklevel=2)
    return result


def solve_inputs(inputs: Inputs, seconds: float) -> Result:
    deadline = Deadline.after(seconds)
    with errors_with_argument_names():
        operation: Any = multiclass if len(inputs.classes) > 2 else binary
        if operation is binary and "strategy" in inputs.fields:
            inputs.request()  # Two classes need no strategy, but it is still validated.
        request = inputs.validated(
            multiclass.MulticlassRequest if operation is multiclass else SolveRequest,
            without=["strategy"] * (operation is binary),
        )
        fitted = operation.fit_for(request, deadline)
        return Result(
            inputs, request, fitted, partial(operation.reply_for, fitted=fitted, deadline=Deadline(inf))
        )


def call(
    name: str,
    /,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    seconds: float = SECONDS,
    **fields: Any,
) -> Any:
    """Any operation of the REST API, by its name: `call("evaluate", X, y, kernel="rbf")`.

    The reply's fields are both keys and attributes. A reply that is a file comes as text.
    """
    if X is None and y is None:
        body = to_builtin(with_api_names(fields))
    else:
        inputs = Inputs.of(X, y, fields)  # type: ignore[arg-type]
        body = ({"names": inputs.named_axes()} if name.startswith("export/") else {}) | inputs.body()
    with errors_with_argument_names(fields):
        reply = with_attributes(api.call(name, body, Host(seconds=checked_seconds(seconds))))
    if isinstance(reply, Fields) and reply.get("status") in ("inexact", "partial"):
        warnings.warn(reply.get("message", "The answer was not proved."), InexactWarning, stacklevel=2)
    return reply


def checked_seconds(seconds: Any) -> float:
    if not (isinstance(limit := to_builtin(seconds), int | float) and limit > 0):
        raise InputError("seconds", "must be a positive number.")
    return limit
