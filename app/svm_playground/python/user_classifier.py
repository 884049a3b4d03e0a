"""A student's own model, and the boundary or curve to draw for it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from svm_playground.arrays import Floats
from svm_playground.data.export.task_pictures import finite_pieces
from svm_playground.errors import InputError
from svm_playground.picture.boundary import View
from svm_playground.python.arguments import Inputs, errors_with_argument_names
from svm_playground.solver.protocols import Features

Decision = Callable[[Floats], ArrayLike]
_RESOLUTION = 120


def from_coefficients(w: Any, b: Any, inputs: Inputs) -> Decision:
    """w and b are as in a `Result`: f(x) = w·φ(x) + b, in the present space and scaling."""
    with errors_with_argument_names():
        request = inputs.request()
        prepared = request.sample().prepared(request.model())
    space: Features = prepared.mapped.space
    if space.is_kernel:
        raise InputError("w", "has no meaning with a kernel. Give your decision function instead.")
    coefficients, bias = (
        _numbers("w", w, space.lift(prepared.mapped.points[:1]).shape[1]),
        _numbers("b", b, 1),
    )
    targets = getattr(prepared, "targets", None)
    mean, scale = (targets.mean, targets.scale) if targets else (0.0, 1.0)
    return lambda points: mean + scale * (space.lift(prepared.scaling.apply(points)) @ coefficients + bias)


def _numbers(name: str, values: Any, count: int) -> Floats:
    try:
        numbers = np.array(values, float).reshape(count)
    except (TypeError, ValueError):
        numbers = np.array([np.nan])
    if not np.isfinite(numbers).all():
        expected_w = f"{count} finite numbers, one for each feature. For a model, give its decision_function"
        raise InputError(name, f"must be {expected_w if name == 'w' else 'one finite number'}.")
    return numbers


def curve(predict: Decision, view: View) -> list[Floats]:
    x = view.axes(2 * _RESOLUTION)[0]
    with np.errstate(all="ignore"):
        values = np.asarray(predict(x[:, None]))
    if values.dtype.kind not in "fiu" or values.size != len(x):
        raise InputError("function", "must give a number for each row of points.")
    return finite_pieces(x, values.astype(float).ravel())


def boundary(decision: Decision, view: View) -> list[Floats]:
    """Where f = 0 or, with a score for each class, where the greatest changes."""
    x1, x2 = np.meshgrid(*view.axes(_RESOLUTION))
    with np.errstate(all="ignore"):
        scores = np.asarray(decision(np.column_stack([x1.ravel(), x2.ravel()])))
    if scores.dtype.kind not in "fiu" or scores.shape[:1] != (x1.size,) or scores.ndim > 2:
        reason = "must give a number for each row of points: f itself, and not the class."
        raise InputError("decision function", reason)
    scores = scores.astype(float).reshape(x1.size, -1)
    leads = list(scores.T)
    if len(leads) > 1:
        leads = [
            score - np.delete(scores, index, axis=1).max(axis=1) for index, score in enumerate(leads[:-1])
        ]
    generators = (contour_generator(x1, x2, lead.reshape(x1.shape), line_type="Separate") for lead in leads)
    return [np.array(line) for generator in generators for line in generator.lines(0)]
