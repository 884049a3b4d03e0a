"""Where the figure's words go, so that none is cut off or overprinted. Lengths are in pixels."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.data.export.axes import Axes

_LEGEND_WIDTH, _LEGEND_HEIGHT, _ROW, _ICON_AND_GAP = 1170, 66, 26, 52
_MAX_IN_A_CROWD = 8
"""Where some stacks have no room for a label, only this many get one"""
_MAX_TRIED = 250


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
    stacks = [index for index, tally in enumerate(tallies) if tally.total() > 1]
    stacks.sort(key=lambda index: (-len(tallies[index]), -tallies[index].total()))
    # A label as near to another mark as to its own would be read as that one's.
    taken, labels = np.hstack([marks - gap, marks + gap]), []
    for index in stacks[:_MAX_TRIED]:
        (x, y), tally = marks[index].tolist(), tallies[index]
        glyphs = size * (2 * len(tally) - 1) / 1.5 if len(tally) > 1 else 0
        width = glyphs + text_width("".join(f"×{count}" for count in tally.values()), size)
        others = np.delete(taken, index, axis=0)
        for top, left in product((y - gap / 2 - size, y + gap / 2), (x + gap, x - gap - width)):
            if _is_free(box := [left, top, left + width, top + size], axes, others):
                taken = np.vstack([taken, box])
                counts = sorted(tally.items(), reverse=True)
                labels.append(StackLabel(round(left, 2), round(top + 0.85 * size, 2), counts))
                break
    return labels if len(labels) == len(stacks) else labels[:_MAX_IN_A_CROWD]


def _is_free(box: list[float], axes: Axes, taken: Floats) -> bool:
    """Each box is its left, top, right and bottom."""
    left, top, right, bottom = box
    is_inside = (
        axes.left <= left < right <= axes.left + axes.width
        and axes.top <= top < bottom <= axes.top + axes.height
    )
    return is_inside and not ((taken[:, :2] < box[2:]) & (taken[:, 2:] > box[:2])).all(axis=1).any()
