"""An interior-point method for quadratic programs: Mehrotra's predictor and corrector."""

from contextlib import suppress

import numpy as np

from svm_playground.backends import Array
from svm_playground.backends.box_program import MOST_ITERATIONS, Accuracy, BoxProgram

_TO_THE_EDGE = 0.99


def minimise(program: BoxProgram, accuracy: Accuracy) -> tuple[Array, Array] | None:
    sides, limits, total = program.sides, program.limits, program.total
    found = None
    with suppress(ArithmeticError):
        x, y, z = program.newton(np.ones(sides.shape))(-program.linear, total or 0.0, limits)
        slacks, z = _inside(-z), _inside(z)
        for _ in range(MOST_ITERATIONS):
            found, bent = (x, z), program.times(x)
            unbalanced = bent + program.linear + (sides * z).sum(axis=0) + y
            excess, overlap = 0.0 if total is None else x.sum() - total, sides * x + slacks - limits
            gap, value = (slacks * z).sum(), x @ (bent / 2 + program.linear)
            errors = [_share(unbalanced, program.linear), _share(overlap, limits), abs(excess)]
            if not (gap > accuracy.gap * abs(value) or max(errors) > accuracy.feasibility):
                break

            weights = np.sqrt(z / slacks)
            newton, pull, centring = program.newton(weights), slacks, 0.0
            for is_corrector in (False, True):
                kept = 1 - centring
                step, shift, scaled = newton(-kept * unbalanced, -kept * excess, pull - kept * overlap)
                z_step = scaled * weights
                slack_step = -pull - scaled / weights
                steepest = max((-slack_step / slacks).max(), (-z_step / z).max())
                if not is_corrector:
                    share = 1 / max(steepest, 1)
                    centring = min(((slacks + share * slack_step) * (z + share * z_step)).sum() / gap, 1) ** 3
                    pull = slacks + (slack_step * z_step - centring * gap / z.size) / z
            share = _TO_THE_EDGE / max(steepest, _TO_THE_EDGE)
            x, y, z, slacks = (
                x + share * step,
                y + share * shift,
                z + share * z_step,
                slacks + share * slack_step,
            )
    return found


def _inside(values: Array) -> Array:
    lowest = values.min()
    return values if lowest > 1e-8 * max(float(np.linalg.norm(values)), 1) else values + 1 - lowest


def _share(error: Array, size: Array) -> float:
    return float(np.linalg.norm(error)) / max(float(np.linalg.norm(size)), 1)
