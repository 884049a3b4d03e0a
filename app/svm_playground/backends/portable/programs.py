"""Two standard optimisation problems, for a few rows and many columns. A failure is None."""

from time import perf_counter
from typing import Any

import numpy as np

from svm_playground.backends import Array

_FEASIBLE = 1e-10
_SMALLEST_PIVOT = 1e-9
_COST_ROUNDING = 1e-13


def non_negative_fit(system: Array, target: Array) -> Array | None:
    """Lawson and Hanson's non-negative least squares."""
    x, used = np.zeros(system.shape[1]), np.zeros(0, np.intp)
    lengths, rejected = np.linalg.norm(system, axis=0), list[int]()
    for _ in range(50 * len(system) + 200):
        residual = target - system[:, used] @ x[used]
        # Rounding leaves a little of the residual along the used columns, which would hide a small gradient.
        axes = np.linalg.qr(system[:, used])[0]
        residual -= axes @ (residual @ axes)
        gradient = residual @ system
        gradient[used], gradient[rejected] = 0, 0
        best, residual_norm = int(gradient.argmax()), np.linalg.norm(residual)
        if not (
            residual_norm > 1e-15 * np.linalg.norm(target)
            and gradient[best] > 1e-14 * residual_norm * lengths[best]
        ):
            return x
        fitted = np.linalg.lstsq(system[:, np.append(used, best)], target)[0]
        if not fitted[-1] > 0:
            rejected.append(best)
            continue
        used, rejected = np.append(used, best), []
        while (blocking := np.flatnonzero(fitted <= 0)).size:
            step_lengths = x[used[blocking]] / (x[used] - fitted)[blocking]
            x[used] = np.maximum(x[used] + step_lengths.min() * (fitted - x[used]), 0)
            x[used[blocking[step_lengths.argmin()]]] = 0
            used = used[x[used] > 0]
            fitted = np.linalg.lstsq(system[:, used], target)[0]
        x[used] = fitted
    return None


def linear_program(costs: Array, seconds: float, **constraints: Any) -> tuple[Array, Array, Array] | None:
    """Each x runs from 0 to the one upper bound, which must be finite if a cost is negative."""
    count = len(costs)
    below, equal = (
        np.zeros((0, count)) if constraints.get(name) is None else constraints[name]
        for name in ("A_ub", "A_eq")
    )
    limits = [constraints[name] for name in ("b_ub", "b_eq") if constraints.get(name) is not None]
    rows, highest = np.vstack([below, equal]), constraints.get("bounds", (0, np.inf))[1]
    # Each row gets a slack variable, which is fixed at 0 for an equation.
    found = _dual_simplex(
        np.append(costs, np.zeros(len(rows))),
        np.hstack([rows, np.eye(len(rows))]),
        np.concatenate(limits),
        np.repeat([highest, np.inf, 0.0], [count, len(below), len(equal)]),
        perf_counter() + seconds,
    )
    return found and (found[0][:count], found[1][: len(below)], found[1][len(below) :])


def _dual_simplex(
    costs: Array, system: Array, target: Array, upper: Array, ends_at: float
) -> tuple[Array, Array] | None:
    """x and the multipliers, for system·x = target and 0 ≤ x ≤ upper. The last columns start basic."""
    basis, at_upper = np.arange(len(costs) - len(system), len(costs)), costs < 0
    rng = np.random.default_rng(0)
    while perf_counter() < ends_at:
        try:
            inverse = np.linalg.inv(square := system[:, basis])
        except np.linalg.LinAlgError:
            return None
        x, multipliers = np.where(at_upper, upper, 0.0), np.linalg.solve(square.T, costs[basis])
        x[basis] = np.linalg.solve(square, target - system @ x)
        excess = np.maximum(-x[basis], x[basis] - upper[basis])
        if excess.max() <= _FEASIBLE:
            return np.clip(x, 0, upper), multipliers
        # Many costs tie, so the leaving row is chosen partly at random, to prevent cycling.
        scores = (excess > _FEASIBLE) * excess / np.linalg.norm(inverse, axis=1)
        row = (scores * rng.uniform(0.5, 1, len(basis))).argmax()
        leaves_at_upper = x[basis[row]] > 0

        direction = np.where(at_upper, -1.0, 1.0) * (upper > 0)
        direction[basis] = 0
        pivots = direction * (inverse[row] @ system) * (1 if leaves_at_upper else -1)
        eligible = np.flatnonzero(pivots > _SMALLEST_PIVOT)
        ratios = (
            np.maximum(direction * (costs - multipliers @ system), _COST_ROUNDING)[eligible]
            / pivots[eligible]
        )
        eligible = eligible[ratios.argsort()]
        # Bound-flipping ratio test: flip variables in order of ratio, until one can absorb the excess.
        flips = np.searchsorted(np.cumsum(pivots[eligible] * upper[eligible]), excess[row] - _FEASIBLE)
        if flips == len(eligible):
            return None
        at_upper[eligible[:flips]] ^= True
        at_upper[basis[row]], at_upper[eligible[flips]] = leaves_at_upper, False
        basis[row] = eligible[flips]
    return None
