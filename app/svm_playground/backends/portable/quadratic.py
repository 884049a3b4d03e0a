"""An interior-point method for quadratic programs: Mehrotra's predictor and corrector."""

from contextlib import suppress

import numpy as np

from svm_playground.backends import Array
from svm_playground.backends.box_program import MAX_ITERATIONS, Accuracy, BoxProgram

_STEP_FRACTION = 0.99
"""A step goes this fraction of the longest one that keeps the slacks and the multipliers positive."""


def minimise(program: BoxProgram, accuracy: Accuracy) -> tuple[Array, Array] | None:
    sides, limits, equalities, totals = program.sides, program.limits, program.equalities, program.totals
    iterate = None
    with suppress(ArithmeticError):
        x, y, z = program.newton(np.ones(sides.shape))(-program.linear, totals, limits)
        slacks, z = _shift_positive(-z), _shift_positive(z)
        for _ in range(MAX_ITERATIONS):
            iterate, p_x = (x, z), program.times(x)
            dual_residual = p_x + program.linear + (sides * z).sum(axis=0) + y @ equalities
            total_residual, limit_residual = equalities @ x - totals, sides * x + slacks - limits
            gap, value = (slacks * z).sum(), x @ (p_x / 2 + program.linear)
            errors = [
                _relative_norm(dual_residual, program.linear),
                _relative_norm(limit_residual, limits),
                np.abs(total_residual).max(initial=0),
            ]
            if not (gap > accuracy.gap * abs(value) or max(errors) > accuracy.feasibility):
                break

            weights = np.sqrt(z / slacks)
            newton, rhs_slacks, centring = program.newton(weights), slacks, 0.0
            for is_corrector in (False, True):
                damping = 1 - centring
                step, shift, scaled = newton(
                    -damping * dual_residual, -damping * total_residual, rhs_slacks - damping * limit_residual
                )
                z_step = scaled * weights
                slack_step = -rhs_slacks - scaled / weights
                inverse_max_step = max((-slack_step / slacks).max(), (-z_step / z).max())
                if not is_corrector:
                    length = 1 / max(inverse_max_step, 1)
                    centring = (
                        min(((slacks + length * slack_step) * (z + length * z_step)).sum() / gap, 1) ** 3
                    )
                    rhs_slacks = slacks + (slack_step * z_step - centring * gap / z.size) / z
            length = _STEP_FRACTION / max(inverse_max_step, _STEP_FRACTION)
            x, y, z, slacks = (
                x + length * step,
                y + length * shift,
                z + length * z_step,
                slacks + length * slack_step,
            )
    return iterate


def _shift_positive(values: Array) -> Array:
    lowest = values.min()
    return values if lowest > 1e-8 * max(float(np.linalg.norm(values)), 1) else values + 1 - lowest


def _relative_norm(error: Array, size: Array) -> float:
    return float(np.linalg.norm(error)) / max(float(np.linalg.norm(size)), 1)
