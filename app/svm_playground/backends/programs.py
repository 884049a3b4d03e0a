"""Two standard optimisation problems. Their callers check each answer, so a failure is just None."""

from typing import Any

import scipy

from svm_playground.backends import Array
from svm_playground.backends.portable import programs as portable

_FEW_EQUATIONS = 6
"""Then our own method takes a fraction of a millisecond, where loading scipy's takes a third of a second."""


def non_negative_fit(system: Array, target: Array) -> Array | None:
    """The x ≥ 0 that brings system·x nearest to the target."""
    if len(system) <= _FEW_EQUATIONS:
        return portable.non_negative_fit(system, target)
    try:
        return scipy.optimize.nnls(system, target, maxiter=50 * len(system) + 200)[0]
    except RuntimeError:
        return None


def linear_program(costs: Array, seconds: float, **constraints: Any) -> tuple[Array, Array, Array] | None:
    """The x with the least costs·x, and the multipliers of `A_ub`·x ≤ `b_ub` and of `A_eq`·x = `b_eq`."""
    options: Any = {
        "time_limit": max(seconds, 0.001),
        "presolve": False,  # It takes far longer than the solve, with thousands of columns on a few rows.
        "primal_feasibility_tolerance": 1e-10,
        "dual_feasibility_tolerance": 1e-10,
    }
    result: Any = scipy.optimize.linprog(costs, method="highs-ds", options=options, **constraints)
    return (result.x, result.ineqlin.marginals, result.eqlin.marginals) if result.success else None
