"""Two coordinates for points with any number of features: along w, on principal axes, or in a slice."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices, evenly_chosen
from svm_playground.models.model import Prepared
from svm_playground.models.solution import Solution
from svm_playground.picture.plane import Plane
from svm_playground.picture.principal import principal_axis, top_eigenvector
from svm_playground.solver.classifier import FeatureClassifier, KernelClassifier
from svm_playground.solver.scaling import Scaling

_MOST_LANDMARKS = 2000
"""A kernel's second coordinate takes its direction from up to so many points, whose matrix has 32 MB."""
_NEGLIGIBLE_VARIANCE = 1e-12
"""Relative to K's largest entry."""
_MOST_CANDIDATES = 128
"""Features, whose pairs are all compared."""
_LEAST_VARIANCE = 0.05
"""Added to each standardized feature's, so that being constant in one class does not make it telling."""
_POOLED_POINTS = 10
"""A class's covariance is drawn towards that of all classes, as if that came from so many more points."""


@dataclass(frozen=True, eq=False)
class Projection:
    coordinates: Floats
    """(n, 2), of the points that it was made for"""
    of: Callable[[Floats], Floats]
    """The coordinates of other points, which are given in the caller's units"""
    plane: Plane | None = None
    """Where the view is a plane of the input space"""
    components: Floats | None = None
    """With a plane, (2, d): coordinates = components·(x − origin)"""
    explained: tuple[float, float] | None = None
    """Of principal axes: each one's share of the variance"""


def principal_axes(points: Floats, scaling: Scaling) -> Projection:
    """Of the points after this scaling."""
    scaled = scaling.apply(points)
    mean = scaled.mean(axis=0)
    scaled -= mean
    share, first = principal_axis(scaled, np.zeros((0, len(mean))))
    second_share, second = principal_axis(scaled, first[None])
    return _on_plane(points, scaling, mean, np.array([first, second]), (share, second_share))


def slice_through(points: Floats, features: tuple[int, int], through: Floats) -> Projection:
    plane = Plane.of_features(features, through)
    return Projection(points @ plane.axes.T, lambda rows: rows @ plane.axes.T, plane, plane.axes)


def along_w(prepared: Prepared, solution: Solution) -> Projection:
    """f/‖w‖ across, and upward the first principal component of φ(x) without its part along w ≠ 0.

    That is an orthogonal projection of the feature space, so every distance to the boundary is true.
    """
    classifier, margin, scaling = solution.classifier, solution.margin, prepared.scaling
    assert margin
    points, across = prepared.mapped.points, solution.decision * margin
    if isinstance(classifier, KernelClassifier):
        upward = _kernel_component(classifier, points, across)
    else:
        lifted = classifier.space.float_lift(points).T
        mean, normal = lifted.mean(axis=0), _unit_normal(classifier)
        axis = principal_axis(lifted - mean, normal[None])[1]
        if prepared.model.space.is_input_plane:
            origin = mean - across.mean() * normal
            return _on_plane(prepared.mapped.given_points, scaling, origin, np.array([normal, axis]))

        def upward(rows: Floats, _: Floats) -> Floats:
            heights: Floats = (classifier.space.float_lift(rows).T - mean) @ axis
            return heights

    heights = upward(points, across)
    middle = heights.mean()

    def coordinates_of(rows: Floats) -> Floats:
        distances = classifier.decision(scaled := scaling.apply(rows)) * margin
        return np.column_stack([distances, upward(scaled, distances) - middle])

    return Projection(np.column_stack([across, heights - middle]), coordinates_of)


def seconds_along_w(prepared: Prepared) -> float:
    """A cautious estimate."""
    points, kernel = prepared.mapped.points, prepared.mapped.kernel
    if not kernel:
        return 1e-7 * points.size
    entry_seconds = max(kernel.entry_seconds, 3e-8 + 2e-10 * points.shape[1])
    return 2 * len(points) * min(len(points), _MOST_LANDMARKS) * entry_seconds


def telling_pair(points: Floats, class_indices: Indices) -> tuple[int, int]:
    """The two features that say most about the class, if each class is taken for a Gaussian.

    Means, spreads and correlations all count, so it also finds a ring or an XOR.
    """
    if (width := points.shape[1]) <= 2:
        return 0, width - 1
    scaled, sizes = Scaling.fit(points).apply(points), np.bincount(class_indices)
    groups = [scaled[class_indices == index] for index in range(len(sizes))]
    shares, trust = sizes / len(points), sizes / (sizes + _POOLED_POINTS)

    def information(moments: Callable[[Floats], Floats], volume: Callable[[Floats], Floats]) -> Floats:
        own = np.array([moments(group - group.mean(axis=0)) / len(group) for group in groups])
        pooled = np.tensordot(shares, own, 1)
        within = sum(
            share * np.log(volume(pooled + weight * (each - pooled)))
            for share, weight, each in zip(shares, trust, own, strict=True)
        )
        gain: Floats = np.log(volume(moments(scaled) / len(scaled))) - within
        return gain

    def determinants(covariances: Floats) -> Floats:
        variances = covariances.diagonal() + _LEAST_VARIANCE
        return np.outer(variances, variances) - covariances**2

    alone = information(lambda rows: (rows**2).sum(axis=0), lambda variances: variances + _LEAST_VARIANCE)
    candidates = np.sort(np.argsort(-alone, kind="stable")[:_MOST_CANDIDATES])
    together = information(lambda rows: (own := rows[:, candidates]).T @ own, determinants)
    firsts, seconds = np.triu_indices(len(candidates), 1)
    best = together[firsts, seconds].argmax()
    return int(candidates[firsts[best]]), int(candidates[seconds[best]])


def telling_feature(points: Floats, targets: Floats) -> int:
    """The one whose bins explain most of the targets' variance, so that a curved relation counts too."""
    count, bins = len(points), max(round(len(points) ** (1 / 3)), 2)
    deviations, order = targets - targets.mean(), points.argsort(axis=0, kind="stable")
    ordered = np.take_along_axis(points, order, axis=0)
    # Equal values share the bin of the first of them.
    is_new = np.diff(ordered, axis=0, prepend=-np.inf) > 0
    ranks = np.maximum.accumulate(is_new * np.arange(count)[:, None])
    cells = (ranks * bins // count + bins * np.arange(points.shape[1])).ravel()
    sums = np.bincount(
        cells, (deviations / (np.abs(deviations).max() or 1.0))[order].ravel(), bins * points.shape[1]
    )
    explained = sums**2 / np.maximum(np.bincount(cells, minlength=len(sums)), 1)
    return int(explained.reshape(-1, bins).sum(axis=1).argmax())


def widest_pair(points: Floats) -> tuple[int, int]:
    """The two features with the greatest variance."""
    widest = np.argsort(-points.var(axis=0), kind="stable")[:2]
    return int(widest.min()), int(widest.max())


def _on_plane(
    points: Floats,
    scaling: Scaling,
    origin: Floats,
    axes: Floats,
    explained: tuple[float, float] | None = None,
) -> Projection:
    """From an origin and orthonormal axes in scaled units."""
    plane, components = (
        Plane(scaling.mean + origin * scaling.scale, axes * scaling.scale),
        axes / scaling.scale,
    )

    def coordinates_of(rows: Floats) -> Floats:
        return (rows - plane.origin) @ components.T

    return Projection(coordinates_of(points), coordinates_of, plane, components, explained)


def _unit_normal(classifier: FeatureClassifier) -> Floats:
    w = classifier.w / np.abs(classifier.w).max()
    normal: Floats = (w / np.sqrt(w @ w)).astype(float)
    return normal


def _kernel_component(
    classifier: KernelClassifier, points: Floats, across: Floats
) -> Callable[[Floats, Floats], Floats]:
    """The second coordinate up to a constant, as a function of points and of their first coordinates.

    Its direction is Σ aᵢφ(xᵢ) less the part along w, where a is the top eigenvector of K − uuᵀ among those
    that sum to 0, and u is the first coordinate.
    """
    if len(points) > _MOST_LANDMARKS:
        chosen = evenly_chosen(len(points), _MOST_LANDMARKS)
        points, across = points[chosen], across[chosen]
    kernel, count = classifier.space, len(points)
    gram, largest = kernel.gram(points, points), kernel.largest_entry(points)
    gram /= largest
    along = (across - across.mean()) / np.sqrt(largest)
    variance, weights = top_eigenvector(
        lambda vector: gram @ vector - along * (along @ vector), count, np.full((1, count), count**-0.5)
    )
    weights *= (variance * largest) ** -0.5 if variance > _NEGLIGIBLE_VARIANCE * count else 0.0
    overlap = weights @ across
    return lambda rows, distances: kernel.combine(points, weights, rows) - overlap * distances
