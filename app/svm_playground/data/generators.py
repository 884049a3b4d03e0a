"""Seeded data sets in the square [−2, 2]², with any number of noisy features after the telling ones.

A point depends only on the seed, its class and its index in that class, so a larger set extends a
smaller one and more noise moves the same points further. Only uniform numbers are drawn, since
numpy keeps that stream the same from version to version.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.class_codes import CODES
from svm_playground.parameters import Task

BOUND = 2.0
_DECIMALS = 4
_NOISY_BOUND = 1.5
"""A noisy feature is uniform within this, which spreads it about as much as a telling one."""
_NOISY_BLOCK = 64

Shape = Callable[[int, Floats, Floats, Floats], tuple[Floats, ...]]
"""From a class's sign and three uniform numbers a point, to its features, and then any target."""


def _polar(radius: Floats, turns: Floats) -> tuple[Floats, Floats]:
    return radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)


def _normal_pair(u: Floats, v: Floats) -> tuple[Floats, Floats]:
    """Two standard normal numbers, by Box and Muller."""
    return _polar(np.sqrt(-2 * np.log1p(-u)), v)


def _gap(sign: int, u: Floats, v: Floats, _: Floats) -> tuple[Floats, Floats]:
    across, along = _polar(np.sqrt(u), v)
    across, along = sign * 1.1 + 0.65 * across, 1.25 * along
    return 0.8 * across - 0.6 * along, 0.6 * across + 0.8 * along


def _overlap(sign: int, u: Floats, v: Floats, _: Floats) -> tuple[Floats, Floats]:
    x1, x2 = _normal_pair(u, v)
    return 0.55 * (x1 + sign), 0.55 * (x2 + 0.7 * sign)


def _circle(sign: int, u: Floats, v: Floats, _: Floats) -> tuple[Floats, Floats]:
    return _polar(0.9 * np.sqrt(u) if sign > 0 else 1.35 + 0.55 * u, v)


def _off_centre(sign: int, u: Floats, v: Floats, _: Floats) -> tuple[Floats, Floats]:
    x1, x2 = _polar(0.55 * np.sqrt(u) if sign > 0 else 0.9 + 0.35 * u, v)
    return x1 + 0.7, x2 + 0.6


def _board(cells: int) -> Shape:
    def shape(sign: int, u: Floats, v: Floats, pick: Floats) -> tuple[Floats, Floats]:
        squares = np.array([(i, j) for i in range(cells) for j in range(cells) if (-1) ** (i + j) == sign])
        column, row = squares[(pick * len(squares)).astype(int)].T
        side = 2 * BOUND / cells
        return side * (column + 0.1 + 0.8 * u) - BOUND, side * (row + 0.1 + 0.8 * v) - BOUND

    return shape


def _moons(sign: int, u: Floats, _: Floats, __: Floats) -> tuple[Floats, Floats]:
    x1, x2 = _polar(np.full_like(u, 1.15), u / 2)
    return sign * (x1 - 0.575), sign * (x2 - 0.25)


def _spirals(sign: int, u: Floats, _: Floats, __: Floats) -> tuple[Floats, Floats]:
    along = np.sqrt(0.02 + 0.98 * u)
    return _polar(sign * 1.85 * along, 1.5 * along)


def _blobs(sign: int, u: Floats, v: Floats, _: Floats) -> tuple[Floats, Floats]:
    (x1, x2), (across, up) = _normal_pair(u, v), {-1: (-1.0, -0.7), 1: (1.1, -0.5), 2: (0.0, 1.0)}[sign]
    return across + 0.35 * x1, up + 0.35 * x2


def _bands(sign: int, u: Floats, v: Floats, _: Floats) -> tuple[Floats, Floats]:
    across, along = _polar(np.sqrt(u), v)
    return {-1: -1.3, 1: 0.0, 2: 1.3}[sign] + 0.4 * across + 0.2 * along, 1.4 * along


def _rings(sign: int, u: Floats, v: Floats, _: Floats) -> tuple[Floats, Floats]:
    return _polar({-1: 0.45 * np.sqrt(u), 1: 0.85 + 0.3 * u, 2: 1.55 + 0.3 * u}[sign], v)


def _curve(height: Callable[..., Floats], width: int = 1) -> Shape:
    def shape(_: int, *uniform: Floats) -> tuple[Floats, ...]:
        features = [BOUND * (2 * each - 1) for each in uniform[:width]]
        return *features, height(*features)

    return shape


_line = _curve(lambda x: 0.6 * x + 0.2)
_wave = _curve(lambda x: 1.1 * np.sin(2 * x))
_step = _curve(lambda x: np.where(x < 0, -0.9, 0.9))
_hills = _curve(lambda x1, x2, x3: 0.9 * np.sin(1.5 * x1) + 0.25 * x2**2 - 0.15 * x3 - 0.4, 3)


def _cloud(_: int, u: Floats, v: Floats, __: Floats) -> tuple[Floats, Floats]:
    along, across = _normal_pair(u, v)
    return 0.62 * along - 0.2 * across, 0.34 * along + 0.37 * across


def _two_clouds(_: int, u: Floats, v: Floats, pick: Floats) -> tuple[Floats, Floats]:
    (x1, x2), side = _normal_pair(u, v), np.where(pick < 0.5, -1, 1)
    return side + 0.3 * x1, 0.7 * side + 0.3 * x2


def _ring(_: int, u: Floats, v: Floats, __: Floats) -> tuple[Floats, Floats]:
    return _polar(1.2 + 0.3 * u, v)


@dataclass(frozen=True)
class Generator:
    title: str
    shape: Shape
    size: int
    noise: float
    outlier: tuple[float, float] | None = None
    """Where the first point goes, in the plot. Test points have no outlier."""
    class_count: int = 2
    noisy_features: int = 0
    task: Task = "classify"
    width: int = 2
    """The number of telling features"""


_regression = partial(Generator, task="regress", class_count=0, width=1)
_unlabelled = partial(Generator, task="outliers", class_count=0)

GENERATORS: dict[str, Generator] = {
    "gap": Generator("Gap", _gap, 40, 0.0),
    "overlap": Generator("Overlap", _overlap, 60, 0.1),
    "circle": Generator("Circle", _circle, 60, 0.04),
    "xor": Generator("XOR", _board(2), 60, 0.0),
    "moons": Generator("Moons", _moons, 80, 0.15),
    "spirals": Generator("Spirals", _spirals, 160, 0.05),
    "outlier": Generator("Outlier", _gap, 40, 0.0, outlier=(-0.45, 0.1)),
    "off_centre": Generator("Off-centre", _off_centre, 60, 0.03),
    "checkerboard": Generator("Checkers", _board(4), 240, 0.0),
    "blobs": Generator("3 blobs", _blobs, 60, 0.05, class_count=3),
    "bands": Generator("3 bands", _bands, 60, 0.03, class_count=3),
    "rings": Generator("3 rings", _rings, 120, 0.04, class_count=3),
    "needles": Generator("Needles", _gap, 60, 0.25, noisy_features=20),
    "wave": _regression("Wave", _wave, 40, 0.15),
    "line": _regression("Line", _line, 30, 0.2),
    "line_outlier": _regression("Outlier", _line, 20, 0.12, outlier=(1.7, -1.8)),
    "step": _regression("Step", _step, 60, 0.1),
    "hills": _regression("Hills", _hills, 150, 0.1, width=3),
    "cloud": _unlabelled("Cloud", _cloud, 60, 0.05),
    "two_clouds": _unlabelled("2 clouds", _two_clouds, 80, 0.05),
    "ring": _unlabelled("Ring", _ring, 100, 0.08),
}
USUAL_SETS: dict[Task, str] = {"classify": "gap", "regress": "wave", "outliers": "cloud"}


@dataclass(frozen=True)
class Recipe:
    name: str
    size: int
    noise: float
    """The standard deviation of the jitter on each coordinate, or in regression on the target"""
    balance: float = 0.5
    """The share of the positive class, where there are two"""
    seed: int = 0
    noisy_features: int = 0
    """How many features follow the telling ones, and say nothing of the class or the target"""

    @classmethod
    def usual(cls, name: str) -> "Recipe":
        generator = GENERATORS[name]
        return cls(name, generator.size, generator.noise, noisy_features=generator.noisy_features)

    @property
    def width(self) -> int:
        return GENERATORS[self.name].width + self.noisy_features

    @property
    def task(self) -> Task:
        return GENERATORS[self.name].task

    def document(self) -> dict[str, object]:
        """As a scene has it. Older releases refuse `noisy_features`, so it is there only where it matters."""
        matters = self.noisy_features or GENERATORS[self.name].noisy_features
        return {name: value for name, value in vars(self).items() if matters or name != "noisy_features"}

    def draw(self, *, for_testing: bool = False) -> tuple[Floats, Floats]:
        """Points (n, d), and their labels or targets (n,). Test points come from a stream of their own.

        Unlabelled points are all of class 1.
        """
        generator = GENERATORS[self.name]
        counts, parts, noisy = self.class_sizes(), [], []
        for sign, count in counts.items():
            stream = [self.seed, int(for_testing), sign + 1]
            uniform = np.random.default_rng(stream).random((count, 5)).T
            columns = np.column_stack(generator.shape(sign, *uniform[:3]))
            jittered = 1 if self.task == "regress" else 2
            columns[:, -jittered:] += self.noise * np.column_stack(_normal_pair(*uniform[3:])[:jittered])
            parts.append(reflected(columns))
            noisy.append(np.hstack([np.empty((count, 0)), *self._noisy_blocks(stream, count)]))
        telling = np.concatenate(parts)
        if generator.outlier and not for_testing:
            telling[0] = generator.outlier
        points = np.hstack([telling[:, : generator.width], np.concatenate(noisy)[:, : self.noisy_features]])
        labels = np.repeat(np.array(list(counts), float), list(counts.values()))
        return points.round(_DECIMALS), telling[:, -1].round(_DECIMALS) if self.task == "regress" else labels

    def sample(self, *, for_testing: bool = False) -> dict[str, Any]:
        """Arrays of its `points`, and of the `labels` or `targets` that its task has."""
        points, y = self.draw(for_testing=for_testing)
        by_task = {"classify": {"labels": y.astype(int)}, "regress": {"targets": y}, "outliers": {}}
        return {"points": points} | by_task[self.task]

    def _noisy_blocks(self, stream: list[int], count: int) -> list[Floats]:
        """Each block of columns has its own stream, so more points or features change no others."""
        return [
            _NOISY_BOUND * (2 * np.random.default_rng([*stream, first + 1]).random((count, _NOISY_BLOCK)) - 1)
            for first in range(0, self.noisy_features, _NOISY_BLOCK)
        ]

    def class_sizes(self) -> dict[int, int]:
        if not (classes := GENERATORS[self.name].class_count):
            return {1: self.size}
        if classes > 2:
            return {
                sign: max((self.size + index) // classes, 1) for index, sign in enumerate(CODES[:classes])
            }
        positives = min(max(round(self.size * self.balance), 1), self.size - 1)
        return {1: positives, -1: self.size - positives}


def reflected(points: Floats) -> Floats:
    """Reflect outlying points back into the square: clipping would pile them up on its edge."""
    inside: Floats = np.abs((points - BOUND) % (4 * BOUND) - 2 * BOUND) - BOUND
    return inside
