"""A thumbnail of each data set that a plane holds, for its button."""

from functools import cache
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.data.class_styles import CLASS_STYLES
from svm_playground.data.generators import BOUND, GENERATORS, Recipe
from svm_playground.data.real_sets import REAL_SETS

_SIDE = 100


@cache
def thumbnails() -> dict[str, dict[str, str]]:
    """For each set and class's letter, an SVG path of dots in a square of side 100."""
    drawn = {}
    for name in GENERATORS:
        recipe = Recipe.usual(name)
        if recipe.width + (recipe.task == "regress") == 2:
            points, labels = _plotted(recipe.sample())
            drawn[name] = _dots((points + BOUND) / (2 * BOUND), labels)
    for name, real in REAL_SETS.items():
        if real.columns:
            points, labels = _plotted(real.sample())
            drawn[name] = _dots((points - points.min(axis=0)) / np.ptp(points, axis=0), labels)
    return drawn


def _plotted(sample: dict[str, Any]) -> tuple[Floats, Floats]:
    points = np.column_stack([sample[part] for part in ("points", "targets") if part in sample])
    return points, np.array(sample.get("labels", [1] * len(points)))


def _dots(unit_points: Floats, labels: Floats) -> dict[str, str]:
    pixels = np.rint(_SIDE * np.column_stack([unit_points[:, 0], 1 - unit_points[:, 1]])).astype(int)
    return {
        CLASS_STYLES[sign].letter: "".join(f"M{x} {y}h0" for x, y in pixels[labels == sign].tolist())
        for sign in np.unique(labels).astype(int)[::-1]
    }
