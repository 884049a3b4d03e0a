"""The decision function as plain geometry: contour lines, filled regions and a coarse surface."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, log10, sqrt

import numpy as np
from contourpy import contour_generator

from app.svm.arrays import Floats, Indices, Mask
from app.svm.classifier import Classifier, RbfClassifier
from app.svm.errors import InputError
from app.svm.scaling import Scaling
from app.svm.solution import Solution

LEVELS = {"negative_margin": -1.0, "boundary": 0.0, "positive_margin": 1.0}
MIN_RESOLUTION = 128
MAX_RESOLUTION = 512
_SURFACE_RESOLUTION = 33
_CELLS_PER_BUMP = 5
"""Grid cells across 1/√γ, the width of one Gaussian."""
_GRID_WORK = 400_000_000
"""The most cells × support vectors that a narrow kernel may ask for by itself."""
_DIGITS = 6
"""Coordinates are rounded to this many digits of the view's size, which halves the reply."""
_STRAIGHT = 1e-9
"""The sine of a turn so slight that its vertex can go."""


@dataclass(frozen=True)
class View:
    x1: tuple[float, float]
    x2: tuple[float, float]

    def axes(self, resolution: int) -> tuple[Floats, Floats]:
        return np.linspace(*self.x1, resolution), np.linspace(*self.x2, resolution)

    @property
    def spans(self) -> Floats:
        return np.array([self.x1[1] - self.x1[0], self.x2[1] - self.x2[0]])


@dataclass(frozen=True)
class Picture:
    lines: dict[str, list[Floats]]
    """For each of `LEVELS`, the polylines where f equals it"""
    regions: dict[str, list[Floats]]
    """For each of `LEVELS`, closed rings around where f exceeds it, to fill by the even-odd rule"""


def draw(solution: Solution, scaling: Scaling, view: View, resolution: int = MIN_RESOLUTION) -> Picture:
    classifier = solution.classifier
    if solution.margin is None:
        # w = 0 leaves f constant, often exactly on a level, where contours would only trace rounding.
        (left, right), (bottom, top) = view.x1, view.x2
        frame = np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
        regions = {name: [frame] if round(classifier.b, 6) > level else [] for name, level in LEVELS.items()}
        return Picture({name: [] for name in LEVELS}, regions)

    x1, x2 = view.axes(max(resolution, _needed_resolution(classifier, view.spans / scaling.scale)))
    field = _field(classifier, scaling, x1, x2)
    generator = contour_generator(
        x1, x2, field, line_type="ChunkCombinedOffset", fill_type="ChunkCombinedOffset"
    )
    decimals = min(_DIGITS - ceil(log10(view.spans.min())), 300)
    return Picture(
        {name: _paths(generator.lines(level), decimals) for name, level in LEVELS.items()},
        {name: _paths(generator.filled(level, np.inf), decimals) for name, level in LEVELS.items()},
    )


def surface(classifier: Classifier, scaling: Scaling, view: View) -> Floats:
    """f on a coarse, even grid over the view: one row for each x₂, from the lowest."""
    return _field(classifier, scaling, *view.axes(_SURFACE_RESOLUTION))


def _field(classifier: Classifier, scaling: Scaling, x1: Floats, x2: Floats) -> Floats:
    with np.errstate(all="ignore"):
        field = classifier.on_grid(*scaling.apply(np.column_stack([x1, x2])).T)
    if not np.abs(field).max() < 1e300:
        raise InputError("view", "f overflows this far from the points. Choose a view closer to them.")
    return field


def _needed_resolution(classifier: Classifier, spans: Floats) -> int:
    if not isinstance(classifier, RbfClassifier):
        return MIN_RESOLUTION
    wanted = _CELLS_PER_BUMP * float(spans.max()) * sqrt(classifier.space.gamma)
    return int(min(wanted, MAX_RESOLUTION, sqrt(_GRID_WORK / max(1, len(classifier.weights)))))


def _paths(contours: object, decimals: int) -> list[Floats]:
    """Split contourpy's single chunk into paths, without the vertices that lie on a straight run."""
    assert isinstance(contours, tuple)
    (vertices,), (offsets,) = contours
    if vertices is None:
        return []
    # A contour through a grid node repeats that vertex.
    rounded = vertices.round(decimals).view(complex)[:, 0]
    vertices, offsets = _thinned(vertices, offsets, rounded[1:-1] != rounded[:-2])
    steps = np.diff(vertices.view(complex)[:, 0])
    turns = steps[1:] * steps[:-1].conj()
    vertices, offsets = _thinned(vertices, offsets, np.abs(turns.imag) >= _STRAIGHT * turns.real)
    vertices = vertices.round(decimals)
    return [vertices[start:end] for start, end in pairwise(offsets.tolist())]


def _thinned(vertices: Floats, offsets: Indices, inner: Mask) -> tuple[Floats, Indices]:
    """Keep the inner vertices that are marked, and both ends of every path."""
    keep = np.ones(len(vertices), bool)
    keep[1:-1] = inner
    keep[offsets[:-1]] = keep[offsets[1:] - 1] = True
    return vertices[keep], np.searchsorted(np.flatnonzero(keep), offsets)
