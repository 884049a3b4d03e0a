"""Where a typed formula leaves f without a value, or makes it jump. No level is traced across either."""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.solver.classifier import Classifier
from svm_playground.solver.protocols import grid_nodes

_HALVINGS = 16
_STAYS = 0.75
"""Halving a short step halves the change in a smooth f. Across a pole or a jump, the change stays."""


def with_gaps(classifier: Classifier, x1: Floats, x2: Floats, field: Floats) -> Floats:
    """The field, with NaN where f is not finite, and at the nodes on both sides of a jump across a level."""
    field = np.where(np.abs(field) < 1e290, field, np.nan)
    if not classifier.space.may_jump:
        return field
    nodes, bands = np.arange(field.size).reshape(field.shape), np.clip(np.ceil(field), -1, 2).ravel()
    ends = np.hstack([[nodes[:, :-1].ravel(), nodes[:, 1:].ravel()], [nodes[:-1].ravel(), nodes[1:].ravel()]])
    ends = ends[:, np.abs(bands[ends[0]] - bands[ends[1]]) > 0]
    places, heights = grid_nodes(x1, x2)[ends], field.ravel()[ends]
    for _ in range(_HALVINGS):
        if not ends.size:
            break
        middles, change = places.mean(axis=0), np.abs(heights[0] - heights[1])
        between = classifier.decision(middles)
        calmer = (
            (np.abs(between - heights[0]) > np.abs(between - heights[1])).astype(int),
            np.arange(len(change)),
        )
        places[calmer], heights[calmer] = middles, between
        stays = ~(np.abs(heights[0] - heights[1]) < _STAYS * change)
        ends, places, heights = ends[:, stays], places[:, stays], heights[:, stays]
    field.flat[ends.ravel()] = np.nan
    return field
