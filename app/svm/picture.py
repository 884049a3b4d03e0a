"""The decision function as plain geometry: contour lines, filled regions and a coarse surface."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, log10, sqrt

import numpy as np
from contourpy import contour_generator

from app.svm.arrays import Floats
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


@dataclass(frozen=True)
class View:
    x1: tuple[float, float]
    x2: tuple[float, float]

    @classmethod
    def around(cls, points: Floats) -> "View":
        low, high = points.min(axis=0), points.max(axis=0)
        room = np.where(high > low, 0.1 * (high - low), 1.0) + 1e-9 * np.abs(high) + 1e-90
        (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
        return cls((left, right), (bottom, top))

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

    x1, x2 = view.axes(_resolution(classifier, view.spans / scaling.scale, resolution))
    generator = contour_generator(
        x1, x2, _field(classifier, scaling, x1, x2), fill_type="ChunkCombinedOffset"
    )
    decimals = min(_DIGITS - ceil(log10(view.spans.min())), 300)
    picture = Picture({}, {})
    for name, level in LEVELS.items():
        # Tracing is most of the cost, so the lines are read off the regions' outlines.
        rings = _rings(generator.filled(level, np.inf), decimals)
        picture.regions[name] = rings
        picture.lines[name] = [line for ring in rings for line in _off_the_frame(ring, view, decimals)]
    return picture


def surface(classifier: Classifier, scaling: Scaling, view: View) -> Floats:
    """f on a coarse, even grid over the view: one row for each x₂, from the lowest."""
    return _field(classifier, scaling, *view.axes(_SURFACE_RESOLUTION))


def _field(classifier: Classifier, scaling: Scaling, x1: Floats, x2: Floats) -> Floats:
    with np.errstate(all="ignore"):
        field = classifier.on_grid(*scaling.apply(np.column_stack([x1, x2])).T)
    if not np.abs(field).max() < 1e300:
        raise InputError("view", "f overflows this far from the points. Choose a view closer to them.")
    return field


def _resolution(classifier: Classifier, spans: Floats, asked: int) -> int:
    if not isinstance(classifier, RbfClassifier):
        # Interpolating a linear f is exact, so its corners give the same picture as any grid.
        return 2 if classifier.space.degree == 1 else asked
    wanted = _CELLS_PER_BUMP * float(spans.max()) * sqrt(classifier.space.gamma)
    return max(asked, int(min(wanted, MAX_RESOLUTION, sqrt(_GRID_WORK / max(1, len(classifier.weights))))))


def _rings(filled: object, decimals: int) -> list[Floats]:
    """Split contourpy's single chunk into rings, without the vertices inside a run along an axis."""
    assert isinstance(filled, tuple)
    (vertices,), (offsets,) = filled
    if vertices is None:
        return []
    vertices = vertices.round(decimals)
    is_level = vertices[1:] == vertices[:-1]
    is_inner = is_level[1:] & is_level[:-1]
    # A contour through a grid node repeats that vertex, which could be a corner.
    moves = ~(is_level[:, 0] & is_level[:, 1])
    keep = np.ones(len(vertices), bool)
    keep[1:-1] = ~((is_inner[:, 0] | is_inner[:, 1]) & moves[1:] & moves[:-1])
    keep[offsets[:-1]] = keep[offsets[1:] - 1] = True
    kept, bounds = vertices[keep], np.searchsorted(np.flatnonzero(keep), offsets).tolist()
    # Where f only touches the level at a grid node, the ring is that one point.
    rings = (kept[start:end] for start, end in pairwise(bounds))
    return [ring for ring in rings if len(ring) > 5 or (ring != ring[0]).any()]


def _off_the_frame(ring: Floats, view: View, decimals: int) -> list[Floats]:
    """The stretches of a ring that do not run along the edge of the view."""
    on_side = ring[:, [0, 0, 1, 1]] == np.array([*view.x1, *view.x2]).round(decimals)
    cuts = np.flatnonzero((on_side[1:] & on_side[:-1]).any(axis=1)).tolist()
    if not cuts:
        return [ring]
    stretches = [ring[start + 1 : end + 1] for start, end in pairwise(cuts)]
    stretches.append(np.concatenate([ring[cuts[-1] + 1 : -1], ring[: cuts[0] + 1]]))
    return [stretch for stretch in stretches if len(stretch) > 1]
