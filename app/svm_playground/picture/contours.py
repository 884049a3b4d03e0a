"""Contours of values on a grid. This runs for every drag update, so the levels share each pass."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp, contour_generator

from svm_playground.arrays import Floats

Paths = list[Floats]


def trace(
    x1: Floats, x2: Floats, values: Floats, levels: Iterable[float], decimals: int
) -> tuple[list[Paths], list[Paths]]:
    """For each level: the polylines where the values equal it, and the rings around where they exceed it.

    Neither enters a cell that has NaN at a corner.
    """
    if np.isnan(values).any():
        return _trace_between_gaps(x1, x2, values, list(levels), decimals)
    generator = _generator(x1, x2, values)
    parts, bounds, ring_levels = [np.zeros((0, 2))], [0], []
    lines: list[Paths] = []
    regions: list[Paths] = []
    for level in levels:
        (vertices,), (offsets,) = generator.filled(level, np.inf)  # type: ignore[misc]
        if vertices is not None and offsets is not None:
            parts.append(vertices)
            bounds += (offsets[1:] + bounds[-1]).tolist()
            ring_levels += [len(lines)] * (len(offsets) - 1)
        lines.append([])
        regions.append([])
    if not ring_levels:
        return lines, regions

    vertices, bounds = _drop_collinear(np.concatenate(parts).round(decimals), bounds)
    # Tracing is most of the cost, so the lines are taken from the rings, less the grid's border.
    left, right, bottom, top = np.array([x1[0], x1[-1], x2[0], x2[-1]]).round(decimals)
    (xs, ys), is_unchanged = vertices[1:].T, vertices[1:] == vertices[:-1]
    on_border = (is_unchanged[:, 0] & ((xs == left) | (xs == right))) | (
        is_unchanged[:, 1] & ((ys == bottom) | (ys == top))
    )
    border_edges = np.flatnonzero(on_border).tolist()
    for level_index, (start, end) in zip(ring_levels, pairwise(bounds), strict=True):
        ring = vertices[start:end]
        # Where the values only touch the level at a grid node, the ring is that one point.
        if len(ring) > 5 or (ring != ring[0]).any():
            regions[level_index].append(ring)
            cuts = border_edges[bisect_left(border_edges, start) : bisect_left(border_edges, end - 1)]
            lines[level_index] += _split_ring(ring, [cut - start for cut in cuts])
    return lines, regions


@dataclass(frozen=True)
class Level:
    level: float
    lines: Paths
    rings: Paths


def traced_levels(
    x1: Floats, x2: Floats, values: Floats, levels: Sequence[float], decimals: int
) -> list[Level]:
    return list(map(Level, levels, *trace(x1, x2, values, levels, decimals)))


def _trace_between_gaps(
    x1: Floats, x2: Floats, values: Floats, levels: list[float], decimals: int
) -> tuple[list[Paths], list[Paths]]:
    generator: Any = contour_generator(x1, x2, values, corner_mask=False, fill_type="ChunkCombinedOffset")

    def rings(level: float) -> Paths:
        (vertices,), (offsets,) = generator.filled(level, np.inf)
        if vertices is None:
            return []
        vertices, bounds = _drop_collinear(vertices.round(decimals), offsets.tolist())
        return np.split(vertices, bounds[1:-1])

    return [[line.round(decimals) for line in generator.lines(level)] for level in levels], list(
        map(rings, levels)
    )


def undefined_regions(x1: Floats, x2: Floats, values: Floats, decimals: int) -> Paths:
    """Rings around the cells that `trace` leaves out."""
    if not np.isnan(values).any():
        return []
    (whole,), (traced,) = (
        trace(x1, x2, each, [-1.0], decimals)[1] for each in (np.zeros(values.shape), 0 * values)
    )
    return whole + traced


def _generator(x1: Floats, x2: Floats, values: Floats) -> SerialContourGenerator:
    """contourpy's factory would spend longer on masked arrays than the tracing takes."""
    xs, ys = np.empty((2, *values.shape))
    xs[:], ys[:] = x1, x2[:, None]
    return SerialContourGenerator(
        xs,
        ys,
        values.astype(float, copy=False),
        None,  # type: ignore[arg-type]  # no mask, as the factory passes it
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


def _drop_collinear(vertices: Floats, bounds: list[int]) -> tuple[Floats, list[int]]:
    """Drops the inner vertices of runs parallel to an axis, as on the grid's border."""
    is_unchanged = vertices[1:] == vertices[:-1]
    is_inner = is_unchanged[1:] & is_unchanged[:-1]
    # A contour through a grid node repeats that vertex, which could be a corner.
    moves = ~(is_unchanged[:, 0] & is_unchanged[:, 1])
    keep = np.ones(len(vertices), bool)
    keep[1:-1] = ~((is_inner[:, 0] | is_inner[:, 1]) & moves[1:] & moves[:-1])
    keep[[index for bound in bounds[1:-1] for index in (bound - 1, bound)]] = True
    kept = np.flatnonzero(keep)
    return vertices.take(kept, axis=0), kept.searchsorted(bounds).tolist()


def _split_ring(ring: Floats, cuts: list[int]) -> Paths:
    if not cuts:
        return [ring]
    stretches = [ring[start + 1 : end + 1] for start, end in pairwise(cuts) if end - start > 1]
    around_the_start = np.concatenate([ring[cuts[-1] + 1 : -1], ring[: cuts[0] + 1]])
    return [*stretches, around_the_start] if len(around_the_start) > 1 else stretches
