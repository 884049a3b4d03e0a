"""The view of a scene that has none of its own."""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.picture.boundary import View

DEFAULT_VIEW = View((-2.4, 2.4), (-2.2, 2.2))
_MIN_SPAN_FRACTION = 0.25
"""Points that span less of the default view would be too small to see in it."""
_MAX_ASPECT_RATIO = 4
"""The ratio of the columns' spans beyond which equal scales leave the points a thin strip."""


def fits_default_view(points: Floats) -> bool:
    return bool((np.abs(points) <= DEFAULT_VIEW.spans / 2).all())


def auto_fit(points: Floats) -> tuple[View, bool]:
    """The default view if it suits the points, or else one around them; and whether to stretch it."""
    spans = np.ptp(points, axis=0) if len(points) else np.zeros(2)
    if fits_default_view(points) and not 0 < spans.max() < _MIN_SPAN_FRACTION * DEFAULT_VIEW.spans.min():
        return DEFAULT_VIEW, False
    return View.around(points), bool(0 < _MAX_ASPECT_RATIO * spans.min() < spans.max())
