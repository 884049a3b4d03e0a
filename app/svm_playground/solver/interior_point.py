"""The cold start: an interior-point method on the dual (see `dual.py`).

It works in x = β / unit, so that the numbers it sees do not
depend on the size of the bounds or on the data's units:

    min ½ unit · xᵀKx − targetsᵀx   subject to   0 ≤ sides∘x ≤ bounds / the largest,   and its equalities

The Newton systems are solved by the Gram matrix itself.
"""

from math import isinf

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.box_program import Accuracy, BoxProgram
from svm_playground.backends.lapack import Solver
from svm_playground.backends.quadratic import minimise
from svm_playground.solver.budget import Budget
from svm_playground.solver.dual import Dual
from svm_playground.solver.gram import BandedGram, Gram

# Loose on purpose: the start only has to show which coefficients end on a bound.
_ROUGH = Accuracy(1e-6, 1e-4)
# With few points, the last iterations here would cost more than the pivots that they save.
_ROUGHER, _FEW_POINTS = Accuracy(1e-3, 1e-3), 1500
# A narrow kernel can have more free coefficients than the active set takes at once, so leave it little to do.
_FINE = Accuracy(1e-12, 1e-10)
_LARGEST_BOUND = 1e11
"""For a bound times the squared radius. Beyond it the Newton systems are all rounding."""
_RIDGE = 1e-13
"""Added to K's diagonal, relative to its largest entry, to keep the systems positive definite."""


def interior_point(dual: Dual, gram: Gram, targets: Floats, budget: Budget) -> Floats | None:
    """A feasible β near the optimum, with coefficients that head for a bound put on it; None on failure.

    `targets` are the dual's own, less the scores that come from any points left out of `dual`.
    """
    if not (squared_radius := gram.squared_radius) > 0:
        return None
    largest, count = float(dual.bounds.max()), len(targets)
    is_hard = isinf(largest)
    usual = dual.scale / squared_radius
    unit = usual if is_hard else min(largest, _LARGEST_BOUND * usual)
    sides = np.array([-dual.sides] if is_hard else [-dual.sides, dual.sides])
    limits = np.array([np.zeros(count)] if is_hard else [np.zeros(count), dual.bounds / largest])
    totals = dual.totals / (unit if is_hard else largest)
    ridge = _RIDGE * squared_radius + (0.0 if dual.ridge is None else dual.ridge)
    factor = unit / dual.scale

    def solver(diagonal: Floats) -> Solver:
        budget.spent += 1
        if budget.exhausted:
            raise ArithmeticError
        solve = gram.solver(diagonal / factor + ridge)
        return lambda right: solve(right) / factor

    program = BoxProgram(
        lambda x: factor * (gram.times(x) + ridge * x),
        solver,
        -targets / dual.scale,
        sides,
        limits,
        dual.equalities,
        totals,
    )
    accuracy = _FINE if isinstance(gram, BandedGram) else _ROUGHER if count < _FEW_POINTS else _ROUGH
    found = minimise(program, accuracy)
    if found is None or not np.isfinite(fractions := found[0] * dual.sides).all():
        return None

    # Of a bound's slack and its multiplier, one tends to 0: the smaller one tells which.
    beta = unit * found[0]
    multipliers = found[1] * (dual.scale / dual.scale_at(beta @ gram.times(beta)) if dual.is_relative else 1)
    alphas = np.where(fractions < multipliers[0] * fractions.max(), 0.0, np.maximum(fractions, 0) * unit)
    ceilings = limits[-1]
    if (
        not is_hard
        and (at_bound := (ceilings - fractions < multipliers[1]) & (fractions > ceilings / 2)).any()
    ):
        alphas = np.where(at_bound, dual.bounds, alphas * (largest / unit))
    return dual.balanced(np.minimum(alphas, dual.bounds) * dual.sides)
