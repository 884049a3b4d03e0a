"""cvxopt's interior-point method. It gets the matrices as functions, so none is ever built."""

from collections.abc import Callable
from typing import Any

import numpy as np
from cvxopt import matrix, solvers

from svm_playground.backends import Array
from svm_playground.backends.box_program import MAX_ITERATIONS, Accuracy, BoxProgram

_OPTIONS = {"show_progress": False, "maxiters": MAX_ITERATIONS, "abstol": 1e-30}


def minimise(program: BoxProgram, accuracy: Accuracy) -> tuple[Array, Array] | None:
    """The last x and the limits' multipliers; None if the method broke down at the start."""
    operators, count = _Operators(program), len(program.linear)
    equality = (matrix(program.equalities), matrix(program.totals)) if len(program.totals) else (None, None)
    try:
        result = solvers.coneqp(
            operators.quadratic,
            matrix(program.linear),
            operators.bounds,
            matrix(program.limits.ravel()),
            {"l": program.limits.size, "q": [], "s": []},
            *equality,
            kktsolver=operators.newton,
            options=_OPTIONS | {"reltol": accuracy.gap, "feastol": accuracy.feasibility},
        )
    except (ArithmeticError, ValueError):
        return None
    return _view(result["x"]), _view(result["z"]).reshape(-1, count)


class _Operators:
    """P, G and the Newton solver as cvxopt calls them."""

    def __init__(self, program: BoxProgram) -> None:
        self._program, self._sides = program, program.sides

    def quadratic(self, x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0) -> None:
        _update(y, self._program.times(_view(x)), alpha, beta)

    def bounds(self, x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        if trans == "N":
            _update(y, (self._sides * _view(x)).ravel(), alpha, beta)
        else:
            _update(y, (self._sides * _view(x).reshape(self._sides.shape)).sum(axis=0), alpha, beta)

    def newton(self, scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        shape = self._sides.shape
        newton = self._program.newton(_view(scaling["di"]).reshape(shape).copy())

        def solve(x: Any, y: Any, z: Any) -> None:
            step, shift, scaled = newton(_view(x), np.array(list(y)), _view(z).reshape(shape))
            _view(x)[:], y[:], _view(z)[:] = step, shift.tolist(), scaled.ravel()

        return solve


def _view(vector: Any) -> Array:
    """A cvxopt vector as an array that shares its memory."""
    return np.asarray(vector)[:, 0]


def _update(target: Any, value: Array, alpha: float, beta: float) -> None:
    view = _view(target)
    view[:] = alpha * value + beta * view if beta else alpha * value
