"""The total loss over two coefficients. At the minimum, a level curve touches the penalty's ball."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.problem import Problem
from svm_playground.picture.boundary import View
from svm_playground.picture.contours import trace
from svm_playground.solver.classifier import FeatureClassifier
from svm_playground.theory.fitting.objective import Objective

_WORK = 3_000_000
"""The most grid nodes × points."""
_MOST_NODES = 81
_REACH = 2.6
"""The plane's half width, in radii of the ball."""
_MULTIPLES = (1.5, 2.5, 4.5, 9.0)


@dataclass(frozen=True)
class Landscape:
    axes: tuple[int, int]
    """The two coefficients that vary. The others, and f at the features' mean, stay as fitted."""
    half_width: float
    radius: float
    """Of the penalty's ball through w, within the plane"""
    touching: list[Floats]
    """The level curve through w"""
    others: list[Floats]


def landscape(problem: Problem, objective: Objective, classifier: FeatureClassifier) -> Landscape | None:
    """None with one coefficient, which spans no plane."""
    if len(w := classifier.w.astype(float)) < 2:
        return None
    # The largest and the smallest, so that a coefficient that ℓ1 has set to 0 is always in the picture.
    order = np.argsort(np.abs(w), kind="stable").tolist()
    axes = [min(order[0], order[-1]), max(order[0], order[-1])]
    features = problem.signs[:, None] * problem.centred[:, axes].astype(float)
    radius = float(np.linalg.norm(w[axes], 1 if objective.penalty == "l1" else 2))
    half_width = float(np.clip(_REACH * radius or 1 / (float(np.abs(features).max()) or 1), 1e-100, 1e100))

    view = View((-half_width, half_width), (-half_width, half_width))
    across, up = view.axes(min(isqrt(_WORK // len(features)), _MOST_NODES))
    # With a node on w itself, the curve passes through it even at a corner.
    across, up = np.union1d(across, w[axes[0]]), np.union1d(up, w[axes[1]])
    margins = objective.arguments(problem, classifier.decision(problem.points))
    sample_weight = problem.sample_weights
    rows = margins + np.outer(across - w[axes[0]], features[:, 0])
    field = np.array(
        [objective.loss.value(rows + (at - w[axes[1]]) * features[:, 1]) @ sample_weight for at in up]
    )

    fitted, least = float(objective.loss.value(margins) @ sample_weight), float(field.min())
    rise = max(fitted - least, float(np.median(field) - least) / 6)
    levels = [fitted, least + (fitted - least) / 4, *(least + rise * multiple for multiple in _MULTIPLES)]
    (touching, *others), _ = trace(across, up, field, levels, view.decimals)
    return Landscape(
        (axes[0], axes[1]), half_width, radius, touching, [line for each in others for line in each]
    )
