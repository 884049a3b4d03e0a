"""An active-set method for the dual (see `dual.py`).

The basis is a set of points held on the margin, whose features are kept affinely independent, so its system
is never singular. Each iteration takes the worst violator outside it and moves that point's β, with the
basis compensating, until the point reaches the margin or some β reaches a bound. A β that stops on a bound
is set to it, so zeros are exact.

A β outside the basis may lie between its bounds. That lets the method start from any feasible point, and
hold more points on the margin than the dimension has room for.
"""

from math import inf
from typing import Protocol

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual import Dual

HOPELESS_ROUNDING = 0.01
"""With this much rounding error in f, relative to `Dual.scale`, further steps are guesses."""


class Basis(Protocol):
    """The linear algebra of the points held on the margin. Each equality always has one among them."""

    members: Indices

    def add(self, index: int) -> None: ...

    def remove(self, position: int) -> None: ...

    def minimiser(self, beta: Floats) -> Floats:
        """The members' coefficients that put them all on the margin, ignoring their bounds."""

    def residuals(self, beta: Floats) -> tuple[Floats, float]:
        """The residual at every point once the members are at their minimiser, and the rounding in it."""

    def response(self, index: int) -> tuple[Floats, float]:
        """Per unit of an outside coefficient: the change in the members' coefficients, and in its own f."""

    def correction(self, residuals: Floats, excess: Floats) -> Floats:
        """The change in the members' coefficients that removes their residuals and a `Dual.excess`."""


def descend(dual: Dual, basis: Basis, beta: Floats, budget: Budget) -> bool:
    """Improve β in place. Returns whether it stopped by itself, within the budget."""
    tried: set[tuple[int, int]] = set()
    while _minimise_in_basis(dual, basis, beta, budget):
        residuals, rounding = basis.residuals(beta)
        if not rounding < HOPELESS_ROUNDING * dual.scale:
            return True
        violations = dual.violations(beta, residuals)
        violations[basis.members] = 0
        tolerance = max(dual.pricing, rounding)

        # Ties and rounding can lead back to an earlier state: never leave it the same way twice.
        state = hash(
            (np.sort(basis.members).tobytes(), (beta > dual.lower).tobytes(), (beta < dual.upper).tobytes())
        )
        while violations[index := int(violations.argmax())] > tolerance and (state, index) in tried:
            violations[index] = 0
        if not violations[index] > tolerance:
            return True
        if budget.exhausted:
            return False
        tried.add((state, index))
        if not _enter(dual, basis, beta, index, float(residuals[index]), budget):
            return True
    return False


def _minimise_in_basis(dual: Dual, basis: Basis, beta: Floats, budget: Budget) -> bool:
    """Move the members to their minimiser, dropping each one that meets a bound on the way."""
    while True:
        members = basis.members
        target = basis.minimiser(beta)
        change = target - beta[members]
        # Only rounding would move an equality's last member, perhaps past its bound.
        change[_last_members(dual, members).any(axis=0)] = 0
        step, blocker = _longest_step(dual, members, beta, change)
        if not step < 1:
            beta[members] = np.clip(target, dual.lower[members], dual.upper[members])
            return True
        _advance(dual, members, beta, change, step, blocker)
        basis.remove(blocker)
        budget.spent += 1
        if budget.exhausted:
            return False


def _enter(dual: Dual, basis: Basis, beta: Floats, index: int, residual: float, budget: Budget) -> bool:
    """Move one outside coefficient until its point joins the basis or it meets its bound.

    Returns False if nothing stops it: a hard margin too thin for the arithmetic.
    """
    direction, remaining = (1.0 if residual > 0 else -1.0), abs(residual)
    limit = float(dual.upper[index] if residual > 0 else dual.lower[index])
    while True:
        budget.spent += 1
        members = basis.members
        is_own = dual.equalities[:, index] != 0
        if is_own.any() and not dual.equalities[is_own.argmax()].take(members).any():
            basis.add(index)
            return True
        response, curvature = basis.response(index)
        change = direction * response
        if len(is_own) > 1:
            change[_last_members(dual, members)[is_own.argmin()]] = 0
        to_margin = remaining / curvature if curvature > 0 else inf
        to_limit = abs(limit - float(beta[index]))
        to_blocker, blocker = _longest_step(dual, members, beta, change)
        step = min(to_margin, to_limit, to_blocker)
        if not step < inf:
            return False
        _advance(dual, members, beta, change, step, blocker if step == to_blocker else None)
        if step == to_limit:
            beta[index] = limit
            return True
        beta[index] += direction * step
        if step == to_margin:
            basis.add(index)
            return True
        basis.remove(blocker)
        remaining = max(remaining - step * curvature, 0.0)


def _last_members(dual: Dual, members: Indices) -> Mask:
    """(equalities, members): true where an equality has just this one."""
    is_in = dual.equalities.take(members, axis=1) != 0
    is_last: Mask = is_in & (is_in.sum(axis=1, keepdims=True) == 1)
    return is_last


def _longest_step(dual: Dual, members: Indices, beta: Floats, change: Floats) -> tuple[float, int]:
    """How far the members can move along `change`, and the position of the one that stops them."""
    if not len(members):
        return inf, -1
    room = np.where(change > 0, dual.upper[members], dual.lower[members]) - beta[members]
    steps = np.where(change == 0, inf, room / change)
    position = int(steps.argmin())
    return max(float(steps[position]), 0.0), position


def _advance(
    dual: Dual, members: Indices, beta: Floats, change: Floats, step: float, blocker: int | None
) -> None:
    beta[members] += step * change
    if blocker is not None:
        index = members[blocker]
        beta[index] = dual.upper[index] if change[blocker] > 0 else dual.lower[index]
