"""Distances, neighbours and hulls of points. Hulls need two features."""

import numpy as np
import scipy

from svm_playground.backends import Array
from svm_playground.backends.portable import spatial as portable


def squared_distances(left: Array, right: Array) -> Array:
    """In the precision of `right`. They come from differences, so they stay accurate far from the origin."""
    if right.dtype == np.float64:
        return scipy.spatial.distance.cdist(left, right, "sqeuclidean")
    return portable.squared_distances(left, right)


def nearest(points: Array, at: Array, count: int) -> tuple[Array, Array]:
    """For each of `at`: the distances and the indices of the `count` nearest points."""
    distances, indices = scipy.spatial.KDTree(points).query(at, [*range(1, count + 1)])
    return np.asarray(distances), np.asarray(indices)


def hull(points: Array) -> Array:
    """The indices of the convex hull's corners, in order around it. Points on a line give its two ends."""
    spans = np.ptp(points, axis=0)
    scaled = (points - points.min(axis=0)) / np.where(spans > 0, spans, 1)
    try:
        return scipy.spatial.ConvexHull(scaled).vertices.astype(np.intp)
    except scipy.spatial.QhullError:
        along = scaled[:, spans.argmax()]
        return np.unique([along.argmin(), along.argmax()])
