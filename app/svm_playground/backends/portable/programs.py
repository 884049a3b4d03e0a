"""Two standard optimisation problems, for a few rows and many columns. A failure is None."""

from time import perf_counter
from typing import Any

import numpy as np

from svm_playground.backends import Array

_FEASIBLE = 1e-10
_SMALLEST_PIVOT = 1e-9
_COST_ROUNDING = 1e-13


def non_negative_fit(system: Array, target: Array) -> Array | None:
    """Lawson and Hanson's method."""
    x, used = np.zeros(system.shape[1]), np.zeros(0, np.intp)
    lengths, spurned = np.linalg.norm(system, axis=0), list[int]()
    for _ in range(50 * len(system) + 200):
        residual = target - system[:, used] @ x[used]
        # Rounding leaves a little of the residual along the used columns, which would drown a small gain.
        axes = np.linalg.qr(system[:, used])[0]
        residual -= axes @ (residual @ axes)
        gains = residual @ system
        gains[used], gains[spurned] = 0, 0
        best, left = int(gains.argmax()), np.linalg.norm(residual)
        if not (left > 1e-15 * np.linalg.norm(target) and gains[best] > 1e-14 * left * lengths[best]):
            return x
        fitted = np.linalg.lstsq(system[:, np.append(used, best)], target)[0]
        if not fitted[-1] > 0:
            spurned.append(best)
            continue
        used, spurned = np.append(used, best), []
        while (blocking := np.flatnonzero(fitted <= 0)).size:
            shares = x[used[blocking]] / (x[used] - fitted)[blocking]
            x[used] = np.maximum(x[used] + shares.min() * (fitted - x[used]), 0)
            x[used[blocking[shares.argmin()]]] = 0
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
    # Each row gets a slack, and an equation's has no room.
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
    """x and the multipliers, for system·x = target and 0 ≤ x ≤ upper. It starts at the last columns."""
    basis, is_high = np.arange(len(costs) - len(system), len(costs)), costs < 0
    chance = np.random.default_rng(0)
    while perf_counter() < ends_at:
        try:
            inverse = np.linalg.inv(square := system[:, basis])
        except np.linalg.LinAlgError:
            return None
        x, multipliers = np.where(is_high, upper, 0.0), np.linalg.solve(square.T, costs[basis])
        x[basis] = np.linalg.solve(square, target - system @ x)
        excess = np.maximum(-x[basis], x[basis] - upper[basis])
        if excess.max() <= _FEASIBLE:
            return np.clip(x, 0, upper), multipliers
        # Many costs tie, and a fixed rule could go round in circles.
        urgency = (excess > _FEASIBLE) * excess / np.linalg.norm(inverse, axis=1)
        row = (urgency * chance.uniform(0.5, 1, len(basis))).argmax()
        leaves_high = x[basis[row]] > 0

        inward = np.where(is_high, -1.0, 1.0) * (upper > 0)
        inward[basis] = 0
        relief = inward * (inverse[row] @ system) * (1 if leaves_high else -1)
        able = np.flatnonzero(relief > _SMALLEST_PIVOT)
        prices = np.maximum(inward * (costs - multipliers @ system), _COST_ROUNDING)[able] / relief[able]
        able = able[prices.argsort()]
        # The cheapest cross to their other bounds, until one can take up the rest of the excess.
        crossing = np.searchsorted(np.cumsum(relief[able] * upper[able]), excess[row] - _FEASIBLE)
        if crossing == len(able):
            return None
        is_high[able[:crossing]] ^= True
        is_high[basis[row]], is_high[able[crossing]] = leaves_high, False
        basis[row] = able[crossing]
    return None
