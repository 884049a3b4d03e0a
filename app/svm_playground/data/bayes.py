"""The best that any model can do on a generated set, from the generator's own distribution.

The densities come from each generator's shape by quadrature, so a new generator needs no formula for them.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.data.generators import BOUND, GENERATORS, Recipe, reflected

_CELLS = 256
_CELL = 2 * BOUND / _CELLS
_CENTRES = (np.arange(_CELLS) + 0.5) * _CELL - BOUND
_NODES = 512
_TAIL = np.linspace(2.5, 7.5, 201)
"""In standard deviations. A shape may turn u near 1 into a normal number's tail, which needs nodes too."""
_IRRATIONALS = np.sqrt([2.0, 3.0, 5.0]) % 1
_WIDE_BLUR, _WIDE_SHARE = 0.16, 1e-60
"""Where no class ever has a point, a trace of a wide blur gives the place to the nearest class."""
_LARGE_SAMPLE = 1_000_000
_NORMAL = np.linspace(-6, 6, 121)
_REGRESSION_NODES = 4096


@dataclass(frozen=True)
class BayesClassifier:
    """It answers with the class that is likeliest at a place."""

    masses: Floats
    """(classes, cells along x₁, cells along x₂): the probability of a class and a cell together"""

    @classmethod
    def of(cls, recipe: Recipe) -> "BayesClassifier":
        sizes = replace(recipe, size=_LARGE_SAMPLE).class_sizes()
        shapes = np.array([sizes[sign] * _noiseless(recipe.name, sign) for sign in sorted(sizes)])
        shapes /= shapes.sum()
        narrow, wide = _blur(max(recipe.noise, _CELL)), _blur(_WIDE_BLUR)
        return cls(narrow @ shapes @ narrow.T + _WIDE_SHARE * (wide @ shapes @ wide.T))

    @property
    def error(self) -> float:
        return float((self.masses.sum(axis=0) - self.masses.max(axis=0)).sum())

    def log_masses(self, points: Floats) -> Floats:
        """As (classes, points), up to a constant. Only the first two features tell."""
        positions = np.clip((points[:, :2].T - _CENTRES[0]) / _CELL, 0, _CELLS - 1)
        (left, low), logs = np.minimum(positions.astype(int), _CELLS - 2), np.log(self.masses + 1e-308)
        across, up = positions - [left, low]
        lower, upper = (
            (1 - across) * logs[:, left, row] + across * logs[:, left + 1, row] for row in (low, low + 1)
        )
        found: Floats = (1 - up) * lower + up * upper
        return found


@lru_cache(maxsize=16)
def _noiseless(name: str, sign: int) -> Floats:
    """A class's share in each cell. The nodes are staggered, so that no lattice shows through."""
    edges = np.union1d(np.linspace(0, 1, _NODES + 1), -np.expm1(-(_TAIL**2) / 2))
    widths, rows, columns = np.diff(edges)[:, None], np.arange(len(edges) - 1)[:, None], np.arange(_NODES)
    u = edges[:-1, None] + widths * ((columns * _IRRATIONALS[0] + 0.5 / _NODES) % 1)
    v = (columns + rows * _IRRATIONALS[1] % 1) / _NODES
    pick = (rows * _IRRATIONALS[0] + columns * _IRRATIONALS[2]) % 1
    places = reflected(np.array(GENERATORS[name].shape(sign, u.ravel(), v.ravel(), pick.ravel())))
    first, second = np.minimum(((places + BOUND) / _CELL).astype(int), _CELLS - 1)
    masses = np.bincount(first * _CELLS + second, widths.repeat(_NODES) / _NODES, _CELLS**2)
    return masses.reshape(_CELLS, _CELLS).astype(float)


def _blur(deviation: float) -> Floats:
    """(to, from): where the noise takes a cell's mass along one axis, with its reflections at the edges."""
    distances = np.arange(2 * _CELLS) * _CELL + 4 * BOUND * np.arange(-3, 3)[:, None]
    periodic = np.exp(-((distances / deviation) ** 2) / 2).sum(axis=0)
    to, start = np.arange(_CELLS)[:, None], np.arange(_CELLS)
    shares: Floats = (periodic[np.abs(to - start)] + periodic[to + start + 1]) / periodic.sum()
    return shares


def best_prediction(recipe: Recipe, points: Floats) -> tuple[Floats, Floats]:
    """Of a regression: the mean and the variance of the target at each point."""
    generator, weights = GENERATORS[recipe.name], np.exp(-(_NORMAL**2) / 2)
    uniform = np.zeros((3, len(points)))
    uniform[: generator.width] = (np.clip(points[:, : generator.width].T / BOUND, -1, 1) + 1) / 2
    targets = reflected(generator.shape(1, *uniform)[-1][:, None] + recipe.noise * _NORMAL)
    means = np.average(targets, axis=1, weights=weights)
    return means, np.average((targets - means[:, None]) ** 2, axis=1, weights=weights)


def least_rmse(recipe: Recipe) -> float:
    uniform = np.arange(1, _REGRESSION_NODES + 1)[:, None] * _IRRATIONALS % 1
    return float(np.sqrt(best_prediction(recipe, BOUND * (2 * uniform - 1))[1].mean()))


def gaps_beyond(recipe: Recipe, points: Floats) -> Floats:
    """0 where the generator can put a point, and NaN beyond its square."""
    telling = points[:, : GENERATORS[recipe.name].width]
    return np.where((np.abs(telling) <= BOUND).all(axis=1), 0.0, np.nan)
