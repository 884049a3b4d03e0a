"""A thumbnail of each data set with two features, for its button."""

from functools import cache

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
    for name, generator in GENERATORS.items():
        if not generator.noisy_features:
            points, labels = Recipe.usual(name).draw()
            drawn[name] = _dots((points + BOUND) / (2 * BOUND), labels)
    for name, real in REAL_SETS.items():
        if real.pair:
            points, labels = (np.array(real.sample()[part]) for part in ("points", "labels"))
            drawn[name] = _dots((points - points.min(axis=0)) / np.ptp(points, axis=0), labels)
    return drawn


def _dots(unit_points: Floats, labels: Floats) -> dict[str, str]:
    pixels = np.rint(_SIDE * np.column_stack([unit_points[:, 0], 1 - unit_points[:, 1]])).astype(int)
    return {
        CLASS_STYLES[sign].letter: "".join(f"M{x} {y}h0" for x, y in pixels[labels == sign].tolist())
        for sign in np.unique(labels).astype(int)[::-1]
    }
