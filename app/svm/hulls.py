"""Convex hulls, for showing why no line separates two classes."""

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from app.svm.arrays import Floats, Indices


def hull(points: Floats) -> Indices:
    """The corners of (n, 2) points, in order around them. Points on a line give its two ends."""
    spans = np.ptp(points, axis=0)
    scaled = (points - points.min(axis=0)) / np.where(spans > 0, spans, 1)
    try:
        return ConvexHull(scaled).vertices.astype(np.intp)
    except QhullError:
        along = scaled[:, spans.argmax()]
        return np.unique([along.argmin(), along.argmax()])
