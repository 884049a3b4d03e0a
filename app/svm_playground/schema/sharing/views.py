"""The view of a scene that has none of its own."""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.picture.boundary import View

USUAL = View((-2.4, 2.4), (-2.2, 2.2))
_LEAST_SHARE = 0.25
"""Of the usual view. Points that span less would be lost in it."""
_LOPSIDED = 4
"""The ratio of the columns' spans beyond which equal scales leave the points a thin strip."""


def usual_holds(points: Floats) -> bool:
    return bool((np.abs(points) <= USUAL.spans / 2).all())


def fitted(points: Floats) -> tuple[View, bool]:
    """The usual view if it suits the points, or else one around them; and whether to stretch it."""
    spans = np.ptp(points, axis=0) if len(points) else np.zeros(2)
    if usual_holds(points) and not 0 < spans.max() < _LEAST_SHARE * USUAL.spans.min():
        return USUAL, False
    return View.around(points), bool(0 < _LOPSIDED * spans.min() < spans.max())
