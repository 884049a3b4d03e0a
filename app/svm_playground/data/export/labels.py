"""Where the figure's words go, so that none is cut off or overprinted. Lengths are in pixels."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.data.export.axes import Axes

_LEGEND_WIDTH, _LEGEND_HEIGHT, _ROW, _ICON_AND_GAP = 1170, 66, 26, 52
_MAX_COVER, _MAX_TRIED = 0.03, 250
"""The share of a plot that the labels of stacks may cover, and how many stacks are tried"""


def text_width(text: str, size: float) -> float:
    """On the generous side, since the reader's fonts are not known."""
    widths = (
        1
        if each > "\u2e7f" or each in "MWmw%@"
        else 0.72
        if each.isupper()
        else 0.3
        if each in " .,il"
        else 0.58
        for each in text
    )
    return size * sum(widths)


def size_to_fit(text: str, size: float, room: float) -> float:
    return round(min(size, room / max(text_width(text, 1), 1)), 1)


def legend_layout(texts: list[str]) -> tuple[list[tuple[float, float]], float]:
    """Each key's position, in rows, and the scale at which they all fit."""
    widths = [_ICON_AND_GAP + round(text_width(text, 18)) for text in texts]
    scale = min(1, _LEGEND_WIDTH / max(widths))
    while True:
        places: list[tuple[float, float]] = []
        x = y = 0
        for width in widths:
            if x and (x + width) * scale > _LEGEND_WIDTH:
                x, y = 0, y + _ROW
            places.append((x, y))
            x += width
        if (y + _ROW) * scale <= _LEGEND_HEIGHT:
            return places, round(scale, 3)
        scale *= 0.95


@dataclass(frozen=True)
class StackLabel:
    left: float
    baseline: float
    counts: list[tuple[float, int]]
    """Each class's code, and how many of its points are there"""


def stack_labels(axes: Axes, positions: Floats, codes: Floats, radius: float) -> list[StackLabel]:
    """For the stacks that have room beside them. Those that hide a class come first, and then the tallest."""
    distinct, which = np.unique(positions, axis=0, return_inverse=True)
    tallies: list[Counter[float]] = [Counter() for _ in distinct]
    for index, code in zip(which.ravel().tolist(), codes.tolist(), strict=True):
        tallies[index][code] += 1
    marks, size, gap = axes.to_pixels(distinct), 9 + radius, 1.5 * radius
    stacks = [(at, tally) for at, tally in zip(marks.tolist(), tallies, strict=True) if tally.total() > 1]
    stacks.sort(key=lambda stack: (-len(stack[1]), -stack[1].total()))
    corner = np.array([axes.left, axes.top])
    taken = np.hstack([marks - radius / 2, marks + radius / 2])
    labels, room = [], _MAX_COVER * axes.width * axes.height
    for (x, y), tally in stacks[:_MAX_TRIED]:
        glyphs = size * (2 * len(tally) - 1) / 1.5 if len(tally) > 1 else 0
        width = glyphs + text_width("".join(f"×{count}" for count in tally.values()), size)
        for low in [
            (left, top) for top in (y - gap / 2 - size, y + gap / 2) for left in (x + gap, x - gap - width)
        ]:
            high = np.add(low, (width, size))
            is_inside = (low >= corner).all() and (high <= np.add(corner, (axes.width, axes.height))).all()
            if (
                is_inside
                and room > 0
                and not ((taken[:, :2] < high) & (taken[:, 2:] > low)).all(axis=1).any()
            ):
                taken = np.vstack([taken, [*low, *high]])
                counts = sorted(tally.items(), reverse=True)
                labels.append(StackLabel(round(low[0], 2), round(low[1] + 0.85 * size, 2), counts))
                room -= width * size
                break
    return labels
