"""Solving, and every other operation of the API."""

import warnings
from functools import partial
from math import inf
from typing import Any

from numpy.typing import ArrayLike

from svm_playground import api
from svm_playground.api import operations
from svm_playground.api.operation import Host
from svm_playground.api.table import OPERATIONS
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.class_codes import MOST_CLASSES
from svm_playground.parameters import Task, route_for
from svm_playground.python.arguments import (
    Inputs,
    errors_with_argument_names,
    task_in,
    to_builtin,
    with_api_names,
)
from svm_playground.python.result import Fields, InexactWarning, Result, with_attributes

SECONDS = 30.0


def solve(X: ArrayLike, y: ArrayLike | None, *, seconds: float = SECONDS, **fields: Any) -> Result:
    """Fits an SVM to the rows of X, with a column for each feature. y holds 2 to 10 classes, of any kind.

    The fields are those of the REST API, such as `mode="hard"`, `C=10`, `nu=0.3`, `loss="squared_hinge"`,
    `kernel="rbf"`, `gamma=2`, `feature_map="squares"`, `standardize=True` and `sample_weight`.
    Write λ as `lambda_`. `axis_names` names the columns in figures; a data frame brings its own.
    With `task="regress"` or `task="outliers"`, it is `regress` or `one_class`.
    """
    return _solved(task_in(fields, "classify"), X, y, seconds, fields)


def regress(X: ArrayLike, y: ArrayLike, *, seconds: float = SECONDS, **fields: Any) -> Result:
    """Fits a function and its tube to the numbers y.

    The fields are those of `/regress`: `C`, `epsilon` or `nu`, `standardize_target`, and the space and the
    weights as in `solve`. `target_name` names y in figures; a series brings its own.
    """
    return _solved("regress", X, y, seconds, fields)


def one_class(X: ArrayLike, y: None = None, *, seconds: float = SECONDS, **fields: Any) -> Result:
    """Fits a boundary round the rows of X, which leaves out at most the share `nu` of them.

    The fields are those of `/one-class`: `nu` (0.5), `shape`, the space (RBF) and the weights.
    """
    return _solved("outliers", X, y, seconds, fields)


def _solved(task: Task, X: ArrayLike, y: ArrayLike | None, seconds: float, fields: dict[str, Any]) -> Result:
    if task_in(fields, task) != task:
        raise InputError("task", f'must be "{task}" here. Use solve, which takes any task.', "conflict")
    inputs = Inputs.of(X, y, fields | {"task": task})
    if (count := len(inputs.label_map)) > MOST_CLASSES and inputs.y.dtype.kind == "f":
        reason = (
            f"must hold 2 to {MOST_CLASSES} distinct values, not {count}. To predict a number, use regress."
        )
        raise InputError("y", reason)
    result = solve_inputs(inputs, checked_seconds(seconds))
    if result.status == "inexact":
        warnings.warn(result.message, InexactWarning, stacklevel=3)
    return result


def solve_inputs(inputs: Inputs, seconds: float) -> Result:
    deadline = Deadline.after(seconds)
    with errors_with_argument_names():
        route = route_for(inputs.task, len(inputs.classes))
        operation = getattr(operations, route.replace("-", "_"))
        request_type: Any = OPERATIONS[route].request
        if route == "solve" and "strategy" in inputs.fields:
            inputs.request()  # Two classes need no strategy, but it is still validated.
        request = inputs.validated(request_type, without=["strategy"] * (route == "solve"))
        fitted = operation.fit_for(request, deadline)
        return Result(
            inputs,
            request,
            fitted,
            partial(operation.reply_for, fitted=fitted, deadline=Deadline(inf)),
            seconds,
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
    With `task="regress"`, y holds targets. A route that needs no labels takes X alone.
    """
    if X is None and y is None:
        body = to_builtin(with_api_names(fields))
    else:
        implied = {"task": "regress"} if name == "regress" and y is not None else {}
        inputs = Inputs.of(X, y, implied | fields)  # type: ignore[arg-type]
        body = inputs.body()
        if name.startswith("export/"):
            is_stated = y is None and {"labels", "targets"} & body.keys()
            body = {
                "names": inputs.named_axes(),
                "task": fields.get("task") if is_stated else inputs.task,
            } | body
    with errors_with_argument_names(fields):
        reply = with_attributes(api.call(name, body, Host(seconds=checked_seconds(seconds))))
    if isinstance(reply, Fields) and reply.get("status") in ("inexact", "partial"):
        warnings.warn(reply.get("message", "The answer was not proved."), InexactWarning, stacklevel=2)
    return reply


def checked_seconds(seconds: Any) -> float:
    if not (isinstance(limit := to_builtin(seconds), int | float) and limit > 0):
        raise InputError("seconds", "must be a positive number.")
    return limit
