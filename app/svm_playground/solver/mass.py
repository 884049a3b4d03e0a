"""From a dual with Σ|β| fixed, which is a ν form, to the ordinary one that has the same answer.

Let t be the multiplier of that equality. In regression it is the tube's ε. In classification −t is the
margin's height ρ, and dividing by that gives the C-SVM with C = 1/ρ. The certificate then judges the ordinary
problem, and checks Σ|β|.
"""

from dataclasses import dataclass, replace

import numpy as np

from svm_playground.arrays import EPSILON, Floats, PerProblem, as_column, larger
from svm_playground.solver.dual import Dual

_USED_UP, _ROUGHLY_USED_UP = 1e-7, 1e-3
"""The share of the mass that may be left over while ε > 0: in an answer, and in a start."""


@dataclass(frozen=True)
class Settled:
    dual: Dual
    beta: Floats
    setting: PerProblem = 0.0
    """The C or the ε that ν amounts to"""
    stretch: PerProblem = 1.0
    """What β and f were multiplied by"""


def settled(dual: Dual, beta: Floats, scores: Floats) -> Settled:
    """For a dual with a mass. It also takes a batch."""
    multipliers = dual.best_multipliers(beta, scores)
    multiplier = multipliers.sum(axis=-1) / multipliers.shape[-1]
    if dual.is_relative:
        cost = 1 / larger(-multiplier, EPSILON * dual.scale)
        ordinary = Dual(
            dual.sides, dual.sides, dual.bounds * as_column(cost), dual.bias, mass=dual.mass * cost
        )
        return Settled(ordinary, beta * as_column(cost), cost, cost)
    epsilon = larger(multiplier, 0.0) * ~has_mass_left(dual, beta) + 0.0
    ordinary = replace(dual, targets=dual.targets - as_column(epsilon) * dual.sides)
    return Settled(ordinary, dual.netted(beta), epsilon)


def has_mass_left(dual: Dual, beta: Floats, *, is_rough: bool = False) -> PerProblem:
    """In regression the mass is only a limit: a tube of width 0 may need less."""
    assert dual.mass is not None
    share = _ROUGHLY_USED_UP if is_rough else _USED_UP
    return np.abs(beta[..., ::2] + beta[..., 1::2]).sum(axis=-1) < (1 - share) * dual.mass


def mass_error(dual: Dual, beta: Floats) -> PerProblem:
    """Of a dual that is `settled`, relative to its mass."""
    excess = np.vecdot(beta, dual.sides) / dual.mass - 1
    if not dual.is_paired:
        return abs(excess)
    return larger(excess, -excess * (dual.targets[..., 0] != dual.targets[..., 1]))
