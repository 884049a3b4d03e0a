"""Multiclass decision regions: where each class wins, and where the vote is ambiguous."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from svm_playground.arrays import Floats, Mask
from svm_playground.models.fitted import Fitted
from svm_playground.models.probabilities import Sigmoids
from svm_playground.picture.boundary import (
    MAX_RESOLUTION,
    MIN_RESOLUTION,
    View,
    affordable_resolution,
    decision_grid,
    drawing_seconds,
    resolution_for,
)
from svm_playground.picture.contours import Level, Paths, trace, traced_levels, undefined_regions
from svm_playground.picture.plane import restricted

_MAX_GRID_VALUES = 1_500_000
"""Grid cells × machines"""
_MIN_LEAD = 1e-300
_PROBABILITY_RESOLUTION = 96
PROBABILITY_LEVELS = (0.25, 0.5, 0.625, 0.75, 0.875, 0.95)


@dataclass(frozen=True)
class ClassRegions:
    regions: list[Paths]
    """For each class, closed rings around where it wins"""
    borders: Paths
    doubts: dict[str, Paths]
    undefined: Paths


def seconds_to_draw(fitted: Fitted, view: View, resolution: int) -> float:
    scaling = fitted.prepared.scaling
    return sum(drawing_seconds(each.classifier, scaling, view, resolution) for each in fitted.solutions)


def _on_grid(fitted: Fitted, view: View, resolution: int, max_resolution: int) -> tuple[Floats, ...]:
    """The axes, f as (machines, nodes), and a grid that is NaN where f has no value and otherwise 0."""
    on_plane = [restricted(each.classifier, fitted.prepared.scaling, view.plane) for each in fitted.solutions]
    scaling, classifiers = on_plane[0][1], [classifier for classifier, _ in on_plane]
    costliest = max(classifiers, key=lambda each: each.term_count)
    wanted = resolution_for(costliest, view.spans / scaling.scale, resolution)
    size = min(max(wanted, resolution), max_resolution, isqrt(_MAX_GRID_VALUES // len(classifiers)))
    x1, x2 = view.axes(affordable_resolution(classifiers, size))
    decisions = np.empty((len(classifiers), len(x2), len(x1)))
    for values, classifier in zip(decisions, classifiers, strict=True):
        values[:] = decision_grid(classifier, scaling, x1, x2)
    gaps = np.zeros(decisions.shape[1:])
    if costliest.space.may_be_undefined:
        decisions, gaps = np.nan_to_num(decisions), (0 * decisions).sum(axis=0)
    return x1, x2, decisions.reshape(len(decisions), -1), gaps


def probability_levels(fitted: Fitted, sigmoids: Sigmoids, view: View) -> list[list[Level]]:
    """For each class"""
    x1, x2, decisions, gaps = _on_grid(fitted, view, _PROBABILITY_RESOLUTION, MIN_RESOLUTION)
    grids = sigmoids.probabilities(decisions).T.reshape(-1, *gaps.shape) + gaps
    return [traced_levels(x1, x2, grid, PROBABILITY_LEVELS, view.decimals) for grid in grids]


def class_regions(
    fitted: Fitted, view: View, resolution: int = MIN_RESOLUTION, max_resolution: int = MAX_RESOLUTION
) -> ClassRegions:
    x1, x2, decisions, gaps = _on_grid(fitted, view, resolution, max_resolution)
    tally = fitted.voting.tally(decisions)

    def traced(values: Floats) -> tuple[Paths, Paths]:
        is_inside = (grid := values.reshape(gaps.shape)) > 0
        if not is_inside.any():
            return [], []
        # A region is mostly a small part of the view, so only the cells around it are traced.
        rows, columns = box = _around(is_inside, 0), _around(is_inside, 1)
        (lines,), (rings,) = trace(x1[columns], x2[rows], grid[box] + gaps[box], [0.0], view.decimals)
        return lines, rings

    lead, count = np.maximum(tally.lead, _MIN_LEAD), fitted.prepared.class_count
    outlines = [traced(np.where(tally.winners == index, lead, -lead)) for index in range(count)]
    return ClassRegions(
        [rings for _, rings in outlines],
        [line for lines, _ in outlines[1:] for line in lines],  # Class 0 only borders on the others.
        {name: traced(values)[1] for name, values in tally.doubts.items()},
        undefined_regions(x1, x2, gaps, view.decimals),
    )


def _around(is_inside: Mask, axis: int) -> slice:
    """With two nodes to spare, so that no border runs along the edge of what is traced."""
    inside = np.flatnonzero(is_inside.any(axis=1 - axis))
    return slice(max(inside[0] - 2, 0), inside[-1] + 3)
