"""Tracing the levels of a field on a grid. It runs for every drag frame, so the levels share each pass."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp, contour_generator

from svm_playground.arrays import Floats

Paths = list[Floats]


def trace(
    x1: Floats, x2: Floats, field: Floats, levels: Iterable[float], decimals: int
) -> tuple[list[Paths], list[Paths]]:
    """For each level: the polylines where the field equals it, and the rings around where it is higher.

    Neither enters a cell that has NaN at a corner.
    """
    if np.isnan(field).any():
        return _trace_between_gaps(x1, x2, field, list(levels), decimals)
    generator = _generator(x1, x2, field)
    parts, bounds, owners = [np.zeros((0, 2))], [0], []
    lines: list[Paths] = []
    regions: list[Paths] = []
    for level in levels:
        (vertices,), (offsets,) = generator.filled(level, np.inf)  # type: ignore[misc]
        if vertices is not None and offsets is not None:
            parts.append(vertices)
            bounds += (offsets[1:] + bounds[-1]).tolist()
            owners += [len(lines)] * (len(offsets) - 1)
        lines.append([])
        regions.append([])
    if not owners:
        return lines, regions

    vertices, bounds = _thinned(np.concatenate(parts).round(decimals), bounds)
    # Tracing is most of the cost, so the lines are read off the rings: all that is not on the frame.
    left, right, bottom, top = np.array([x1[0], x1[-1], x2[0], x2[-1]]).round(decimals)
    (across, up), is_still = vertices[1:].T, vertices[1:] == vertices[:-1]
    on_frame = (is_still[:, 0] & ((across == left) | (across == right))) | (
        is_still[:, 1] & ((up == bottom) | (up == top))
    )
    frame_edges = np.flatnonzero(on_frame).tolist()
    for owner, (start, end) in zip(owners, pairwise(bounds), strict=True):
        ring = vertices[start:end]
        # Where the field only touches the level at a grid node, the ring is that one point.
        if len(ring) > 5 or (ring != ring[0]).any():
            regions[owner].append(ring)
            cuts = frame_edges[bisect_left(frame_edges, start) : bisect_left(frame_edges, end - 1)]
            lines[owner] += _between_cuts(ring, [cut - start for cut in cuts])
    return lines, regions


def _trace_between_gaps(
    x1: Floats, x2: Floats, field: Floats, levels: list[float], decimals: int
) -> tuple[list[Paths], list[Paths]]:
    generator: Any = contour_generator(x1, x2, field, corner_mask=False, fill_type="ChunkCombinedOffset")

    def rings(level: float) -> Paths:
        (vertices,), (offsets,) = generator.filled(level, np.inf)
        if vertices is None:
            return []
        vertices, bounds = _thinned(vertices.round(decimals), offsets.tolist())
        return np.split(vertices, bounds[1:-1])

    return [[line.round(decimals) for line in generator.lines(level)] for level in levels], list(
        map(rings, levels)
    )


def gaps_in(x1: Floats, x2: Floats, field: Floats, decimals: int) -> Paths:
    """Rings around the cells that `trace` leaves out."""
    if not np.isnan(field).any():
        return []
    (whole,), (traced,) = (
        trace(x1, x2, each, [-1.0], decimals)[1] for each in (np.zeros(field.shape), 0 * field)
    )
    return whole + traced


def _generator(x1: Floats, x2: Floats, field: Floats) -> SerialContourGenerator:
    """contourpy's factory would spend longer on masked arrays than the tracing takes."""
    across, up = np.empty((2, *field.shape))
    across[:], up[:] = x1, x2[:, None]
    return SerialContourGenerator(
        across,
        up,
        field.astype(float, copy=False),
        None,  # type: ignore[arg-type]  # no mask, as the factory passes it
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


def _thinned(vertices: Floats, bounds: list[int]) -> tuple[Floats, list[int]]:
    """Without the vertices inside a run along an axis, such as the frame."""
    is_still = vertices[1:] == vertices[:-1]
    is_inner = is_still[1:] & is_still[:-1]
    # A contour through a grid node repeats that vertex, which could be a corner.
    moves = ~(is_still[:, 0] & is_still[:, 1])
    keep = np.ones(len(vertices), bool)
    keep[1:-1] = ~((is_inner[:, 0] | is_inner[:, 1]) & moves[1:] & moves[:-1])
    keep[[index for bound in bounds[1:-1] for index in (bound - 1, bound)]] = True
    kept = np.flatnonzero(keep)
    return vertices.take(kept, axis=0), kept.searchsorted(bounds).tolist()


def _between_cuts(ring: Floats, cuts: list[int]) -> Paths:
    if not cuts:
        return [ring]
    stretches = [ring[start + 1 : end + 1] for start, end in pairwise(cuts) if end - start > 1]
    around_the_start = np.concatenate([ring[cuts[-1] + 1 : -1], ring[: cuts[0] + 1]])
    return [*stretches, around_the_start] if len(around_the_start) > 1 else stretches
