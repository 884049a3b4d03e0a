"""The decision function as plain geometry: contour lines, filled regions and a coarse surface."""

from dataclasses import dataclass, field
from functools import cache
from math import ceil, floor, log10, sqrt
from typing import Protocol

import numpy as np

from svm_playground.arrays import Floats, greatest
from svm_playground.errors import InputError
from svm_playground.picture.contours import trace, undefined_regions
from svm_playground.picture.discontinuities import with_gaps
from svm_playground.picture.plane import Drawable, Plane, entry_seconds, restricted
from svm_playground.solver.scaling import Scaling

LEVELS = {"negative_margin": -1.0, "boundary": 0.0, "positive_margin": 1.0}
BOUNDARY = {"boundary": 0.0}
MIN_RESOLUTION = 128
MAX_RESOLUTION = 512
MAX_CURVE_RESOLUTION = 2048
_STEPS_PER_BUMP = 8
_SURFACE_RESOLUTION = 33
_CELLS_PER_BUMP = 5
_MAX_GRID_WORK = 400_000_000
"""The most cells × support vectors up to which the grid is refined for a narrow kernel."""
_MAX_GRID_SECONDS, _COARSEST_RESOLUTION = 0.4, 33
"""A typed kernel's grid shrinks to fit this time."""
_DIGITS = 6
"""Coordinates are rounded to this many digits of the view's size, which halves the reply."""
_SKETCH_ACCURACY = 1e-3
"""For f, relative to the distance between two levels, or to all that f varies by if that is less."""
_MAX_SKETCH_NODES = 4000
"""More would make a longer reply than the curves themselves."""


@dataclass(frozen=True)
class View:
    x1: tuple[float, float]
    x2: tuple[float, float]
    plane: Plane | None = None
    """None for the plane of two features themselves"""

    @classmethod
    def around(cls, points: Floats) -> "View":
        low, high = points.min(axis=0), points.max(axis=0)
        padding = np.where(high > low, 0.1 * (high - low), 1.0) + 1e-9 * np.abs(high) + 1e-90
        (left, bottom), (right, top) = (low - padding).tolist(), (high + padding).tolist()
        return cls((left, right), (bottom, top))

    def axes(self, resolution: int) -> tuple[Floats, Floats]:
        fractions = np.arange(resolution) / (resolution - 1)
        x1, x2 = (low * (1 - fractions) + high * fractions for low, high in (self.x1, self.x2))
        return x1, x2

    @property
    def spans(self) -> Floats:
        return np.array([self.x1[1] - self.x1[0], self.x2[1] - self.x2[0]])

    @property
    def decimals(self) -> int:
        return min(_DIGITS - ceil(log10(self.spans.min())), 300)


class Drawn(Protocol):
    """An answer, as far as its picture goes. A `Solution` is one."""

    @property
    def classifier(self) -> Drawable: ...

    @property
    def margin(self) -> float | None:
        """None where f is a constant"""

    @property
    def decision(self) -> Floats: ...

    @property
    def alphas(self) -> Floats: ...


@dataclass(frozen=True)
class Picture:
    lines: dict[str, list[Floats]]
    """For each of `LEVELS`, the polylines where f equals it"""
    regions: dict[str, list[Floats]]
    """For each of `LEVELS`, closed rings around where f exceeds it, to fill by the even-odd rule"""
    gaps: list[Floats] = field(default_factory=list)
    """Such rings around where f has no value, or jumps"""


def draw(
    solution: Drawn,
    scaling: Scaling,
    view: View,
    resolution: int = MIN_RESOLUTION,
    levels: dict[str, float] = LEVELS,
) -> Picture:
    classifier, scaling = restricted(solution.classifier, scaling, view.plane)
    if solution.margin is None:
        # w = 0 leaves f constant, often exactly on a level, where contours would only trace rounding.
        (left, right), (bottom, top) = view.x1, view.x2
        corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
        filled = {
            name: [corners] if round(solution.classifier.b, 6) > level else []
            for name, level in levels.items()
        }
        return Picture({name: [] for name in levels}, filled)

    x1, x2 = view.axes(resolution_for(classifier, view.spans / scaling.scale, resolution))
    values = decision_grid(classifier, scaling, x1, x2)
    lines, regions = (
        dict(zip(levels, each, strict=True)) for each in trace(x1, x2, values, levels.values(), view.decimals)
    )
    return Picture(lines, regions, undefined_regions(x1, x2, values, view.decimals))


def drawing_seconds(classifier: Drawable, scaling: Scaling, view: View, resolution: int) -> float:
    """A cautious estimate. Without a bias, the sign of f far from the points takes most of it."""
    classifier, scaling = restricted(classifier, scaling, view.plane)
    cells = resolution_for(classifier, view.spans / scaling.scale, resolution) ** 2
    return cells * classifier.term_count * (entry_seconds(classifier) or (4e-10 if classifier.b else 3e-9))


def outline(
    classifier: Drawable, scaling: Scaling, view: View, resolution: int = MIN_RESOLUTION, side: int = 1
) -> tuple[list[Floats], list[Floats]]:
    """The boundary alone: its polylines, and the rings around where f has the sign of `side`."""
    classifier, scaling = restricted(classifier, scaling, view.plane)
    x1, x2 = view.axes(
        min(resolution_for(classifier, view.spans / scaling.scale, resolution), 2 * resolution)
    )
    (lines,), (rings,) = trace(
        x1, x2, side * decision_grid(classifier, scaling, x1, x2), [0.0], view.decimals
    )
    return lines, rings


def curve(
    classifier: Drawable, scaling: Scaling, ends: tuple[float, float], line: Plane, resolution: int
) -> tuple[Floats, Floats]:
    """Even steps along the first axis of `line`, and f there. It is NaN where f has no value."""
    classifier, scaling = restricted(classifier, scaling, line)
    wanted = _STEPS_PER_BUMP * (ends[1] - ends[0]) / float(scaling.scale[0]) * classifier.space.sharpness
    x = View(ends, ends).axes(int(max(resolution, min(wanted, MAX_CURVE_RESOLUTION))))[0]
    return x, decision_grid(classifier, scaling, x, np.zeros(1))[0]


def curve_seconds(classifier: Drawable, resolution: int) -> float:
    """A cautious estimate."""
    return resolution * classifier.term_count * max(entry_seconds(classifier), 2e-8)


def surface(classifier: Drawable, scaling: Scaling, view: View) -> Floats:
    """f on a coarse, even grid over the view: one row for each x₂, from the lowest."""
    return decision_grid(*restricted(classifier, scaling, view.plane), *view.axes(_SURFACE_RESOLUTION))


def sketch(solution: Drawn, scaling: Scaling, view: View, levels: dict[str, float] = LEVELS) -> Floats | None:
    """f at a few Chebyshev nodes, from which it can be interpolated all over the view to well under a pixel.

    Tracing is most of a drag update's work, so this leaves it to the page. None if f has too much detail.
    """
    (classifier, scaling), decision = restricted(solution.classifier, scaling, view.plane), solution.decision
    if solution.margin is None:
        return None
    # Away from its bumps f levels out at b, where a small error would move a contour far.
    plateau = [abs(classifier.b - level) for level in levels.values()] if classifier.space.sharpness else []
    accuracy = _SKETCH_ACCURACY * min(1.0, greatest(decision) + greatest(-decision), *plateau)
    if not accuracy > 0:
        return None
    spans, share = (view.spans / scaling.scale).tolist(), accuracy / float(solution.alphas.sum())
    columns, rows = (classifier.space.nodes_for(span, share) for span in spans)
    if not columns * rows <= _MAX_SKETCH_NODES:
        return None
    x1, x2 = (
        low + (high - low) * _chebyshev(int(count))
        for (low, high), count in [(view.x1, columns), (view.x2, rows)]
    )
    nodes = decision_grid(classifier, scaling, x1, x2)
    return (
        nodes.round(1 - floor(log10(accuracy))) if greatest(np.abs(nodes).ravel()) < 1e12 * accuracy else None
    )


@cache
def _chebyshev(count: int) -> Floats:
    """From 0 to 1"""
    return np.sin(np.linspace(0, np.pi / 2, count)) ** 2


def decision_grid(classifier: Drawable, scaling: Scaling, x1: Floats, x2: Floats) -> Floats:
    """Of a classifier and a scaling that `restricted` gave."""
    (mean1, mean2), (scale1, scale2) = scaling.mean.tolist(), scaling.scale.tolist()
    x1, x2 = (x1 - mean1) / scale1, (x2 - mean2) / scale2
    with np.errstate(all="ignore"):
        values = classifier.on_grid(x1, x2)
        if classifier.space.may_be_undefined:
            return with_gaps(classifier, x1, x2, values)
    if not greatest(np.abs(values).ravel()) < 1e300:
        reason = "f overflows this far from the points. Choose a view closer to them."
        raise InputError("view", reason, "overflow")
    return values


def affordable_resolution(classifiers: list[Drawable], requested: int) -> int:
    seconds = sum(each.term_count * entry_seconds(each) for each in classifiers)
    return (
        min(requested, max(int(sqrt(_MAX_GRID_SECONDS / seconds)), _COARSEST_RESOLUTION))
        if seconds
        else requested
    )


def resolution_for(classifier: Drawable, spans: Floats, requested: int) -> int:
    if classifier.space.is_affine:
        return 2  # Interpolating a linear f is exact, so its corners give the same picture as any grid.
    wanted = _CELLS_PER_BUMP * float(spans.max()) * classifier.space.sharpness
    refined = int(min(wanted, MAX_RESOLUTION, sqrt(_MAX_GRID_WORK / max(1, classifier.term_count))))
    return affordable_resolution([classifier], max(requested, refined))
