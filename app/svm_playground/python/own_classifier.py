"""A student's own classifier, and the boundary to draw for it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.picture.boundary import View
from svm_playground.python.arguments import Inputs, errors_with_argument_names
from svm_playground.solver.protocols import Features

Decision = Callable[[Floats], ArrayLike]
_NODES = 120


def from_weights(w: Any, b: Any, inputs: Inputs) -> Decision:
    """They mean what a result's do: f(x) = w·φ(x) + b, in the present space and scaling."""
    with errors_with_argument_names():
        request = inputs.request()
        prepared = request.sample().prepared(request.model())
    space: Features = prepared.mapped.space  # type: ignore[assignment]
    if space.is_kernel:
        raise InputError("w", "has no meaning with a kernel. Give your decision function instead.")
    weights, bias = _numbers("w", w, space.lift(prepared.mapped.points[:1]).shape[1]), _numbers("b", b, 1)
    return lambda points: space.lift(prepared.scaling.apply(points)) @ weights + bias


def _numbers(name: str, values: Any, count: int) -> Floats:
    try:
        numbers = np.array(values, float).reshape(count)
    except (TypeError, ValueError):
        numbers = np.array([np.nan])
    if not np.isfinite(numbers).all():
        of_w = f"{count} finite numbers, one for each feature. For a model, give its decision_function"
        raise InputError(name, f"must be {of_w if name == 'w' else 'one finite number'}.")
    return numbers


def boundary(decision: Decision, view: View) -> list[Floats]:
    """Where f = 0 or, with a score for each class, where the greatest changes."""
    across, up = np.meshgrid(*view.axes(_NODES))
    with np.errstate(all="ignore"):
        scores = np.asarray(decision(np.column_stack([across.ravel(), up.ravel()])))
    if scores.dtype.kind not in "fiu" or scores.shape[:1] != (across.size,) or scores.ndim > 2:
        reason = "must give a number for each row of points: f itself, and not the class."
        raise InputError("decision function", reason)
    scores = scores.astype(float).reshape(across.size, -1)
    leads = list(scores.T)
    if len(leads) > 1:
        leads = [own - np.delete(scores, index, axis=1).max(axis=1) for index, own in enumerate(leads[:-1])]
    fields = (
        contour_generator(across, up, lead.reshape(across.shape), line_type="Separate") for lead in leads
    )
    return [np.array(line) for field in fields for line in field.lines(0)]
