"""Where in a box a formula may be largest. A search can only come close to that."""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.solver.protocols import grid_nodes

_LEVELS = 65
_MOST_NUMBERS = 1_000_000


def probes_in(low: Floats, high: Floats, named: tuple[int, ...]) -> Floats:
    """A grid for two features.

    Otherwise the named coordinates are drawn from a grid's levels, and in half the probes from its ends.
    The others count only through their length, so they go from the origin to the far corner.
    """
    if len(low) == 2:
        return grid_nodes(*np.linspace(low, high, _LEVELS).T)
    rng, columns = np.random.default_rng(0), [number - 1 for number in named]
    count = min(_LEVELS**2, _MOST_NUMBERS // len(low))

    def shares(width: int) -> Floats:
        levels = rng.integers(_LEVELS, size=(count, width)) / (_LEVELS - 1)
        return np.where(np.arange(count)[:, None] % 2, levels, levels.round())

    nearest, farthest = np.clip(0, low, high), np.where(-low > high, low, high)
    probes: Floats = nearest + shares(1) * (farthest - nearest)
    probes[:, columns] = low[columns] + shares(len(columns)) * (high - low)[columns]
    probes[0] = farthest
    return probes
