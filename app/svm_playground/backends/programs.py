"""Two standard optimisation problems. Their callers check each answer, so a failure is just None."""

from typing import Any

from scipy.optimize import linprog, nnls

from svm_playground.backends import Array


def non_negative_fit(system: Array, target: Array) -> Array | None:
    """The x ≥ 0 that brings system·x nearest to the target."""
    try:
        return nnls(system, target, maxiter=50 * len(system) + 200)[0]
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
    result: Any = linprog(costs, method="highs-ds", options=options, **constraints)
    return (result.x, result.ineqlin.marginals, result.eqlin.marginals) if result.success else None
