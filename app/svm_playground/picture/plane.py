"""A plane of the input space, and a classifier restricted to it. Every picture is drawn through this."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import needs_plane, unequal_widths
from svm_playground.kernels.rbf import RbfSpace
from svm_playground.kernels.spaces import FEATURE_MAPS
from svm_playground.models.outliers import BallFunction
from svm_playground.solver.classifier import Classifier, FeatureClassifier, KernelClassifier
from svm_playground.solver.protocols import Space, grid_nodes
from svm_playground.solver.scaling import Scaling

_NUMBERS_AT_ONCE = 1 << 20
_ORTHOGONAL = 1e-12
"""For the cosine between the two axes."""
_ENTRY_SECONDS = 8e-9


@dataclass(frozen=True, eq=False)
class Plane:
    """The points origin + x₁·axes[0] + x₂·axes[1]. With one feature, the second axis is 0."""

    origin: Floats
    axes: Floats
    """(2, d)"""

    @classmethod
    def of_features(cls, features: tuple[int, int], through: Floats) -> "Plane":
        """The slice whose coordinates are these two features, with the others held at `through`."""
        origin, axes = through.copy(), np.zeros((2, len(through)))
        for row, feature in enumerate(dict.fromkeys(features)):
            origin[feature], axes[row, feature] = 0, 1
        return cls(origin, axes)

    def at(self, positions: Floats) -> Floats:
        """From (n, 2) positions in the plane to (n, d) points."""
        return self.origin + positions @ self.axes


@dataclass(frozen=True)
class PlaneClassifier:
    """f at positions in a plane, for a space that has no simpler form there."""

    whole: Classifier | BallFunction
    plane: Plane

    @property
    def space(self) -> Space:
        return self.whole.space

    @property
    def b(self) -> float:
        return self.whole.b

    @property
    def term_count(self) -> int:
        return self.whole.term_count

    def decision(self, points: Floats) -> Floats:
        step = max(_NUMBERS_AT_ONCE // len(self.plane.origin), 1)
        parts = (self.plane.at(points[start : start + step]) for start in range(0, len(points), step))
        return np.concatenate([np.zeros(0), *map(self.whole.decision, parts)])

    def on_grid(self, x1: Floats, x2: Floats) -> Floats:
        return self.decision(grid_nodes(x1, x2)).reshape(len(x2), len(x1))


Drawable = Classifier | BallFunction | PlaneClassifier
"""A classifier of two coordinates"""


def restricted(classifier: Drawable, scaling: Scaling, plane: Plane | None) -> tuple[Drawable, Scaling]:
    """f on the plane, as a classifier of two coordinates with the scaling that leads to them.

    `plane` is in the caller's units, and `scaling` leads from those to the classifier's. Two features need no
    plane, and come back as they are.
    """
    require_plane(plane, len(scaling.mean))
    if plane is None:
        return classifier, scaling
    assert not isinstance(classifier, PlaneClassifier)
    with np.errstate(all="ignore"):
        origin, axes = scaling.apply(plane.origin), plane.axes / scaling.scale
        # With axes of length 1, a distance in the picture is one that the kernel sees.
        lengths = np.sqrt(np.vecdot(axes, axes))
        unit = Plane(origin, axes / np.where(lengths > 0, lengths, 1)[:, None])
        return _on_plane(classifier, unit), Scaling(np.zeros(2), 1 / lengths)


def require_plane(plane: Plane | None, width: int) -> None:
    if plane is None and width != 2:
        raise needs_plane("view", width, "Give it a plane, such as the one that /project returns.")
    if plane is not None and len(plane.origin) != width:
        raise unequal_widths("view.plane.origin", len(plane.origin), width)


def entry_seconds(classifier: Drawable) -> float:
    """`Space.entry_seconds`, which on a plane may be long enough to count even for a built-in kernel."""
    own = classifier.space.entry_seconds
    return max(own, _ENTRY_SECONDS) if isinstance(classifier, PlaneClassifier) else own


def _on_plane(classifier: Classifier | BallFunction, plane: Plane) -> Drawable:
    if isinstance(classifier, BallFunction):
        return PlaneClassifier(classifier, plane)
    if isinstance(classifier, FeatureClassifier):
        if not classifier.space.is_affine:
            return PlaneClassifier(classifier, plane)
        lifted = classifier.space.lift(np.vstack([plane.axes, np.zeros(len(plane.origin))]))
        slopes = (lifted[:2] - lifted[2]) @ classifier.w
        at_origin = float(classifier.decision(plane.origin[None])[0])
        return FeatureClassifier(FEATURE_MAPS["identity"], slopes, at_origin)

    space, beta, b = classifier.space, classifier.beta, classifier.b
    is_orthogonal = abs(plane.axes[0] @ plane.axes[1]) <= _ORTHOGONAL
    # Without a bias, the sign of a tiny f counts, and the factors below could underflow.
    if isinstance(space, RbfSpace) and space.is_gaussian and is_orthogonal and b:
        # A slice of a Gaussian is a lower Gaussian, and those are quick to draw.
        offsets = classifier.support_vectors - plane.origin
        feet = offsets @ plane.axes.T
        offsets -= feet @ plane.axes
        heights = np.exp(np.maximum(-space.gamma * np.vecdot(offsets, offsets), -100.0))
        return KernelClassifier(space, feet, beta * heights, b)
    centres, origin, axes = space.beside_plane(classifier.support_vectors, plane.origin, plane.axes)
    return PlaneClassifier(KernelClassifier(space, centres, beta, b), Plane(origin, axes))
