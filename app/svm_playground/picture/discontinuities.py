"""Where a typed formula leaves f without a value, or makes it jump. No level is traced across either."""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.picture.plane import Drawable
from svm_playground.solver.protocols import grid_nodes

_BISECTIONS = 16
_JUMP_RATIO = 0.75
"""Halving a short step halves the change in a smooth f. Across a pole or a jump, the change stays."""


def with_gaps(classifier: Drawable, x1: Floats, x2: Floats, values: Floats) -> Floats:
    """The values, with NaN where f is not finite, and at the nodes on both sides of a jump across a level."""
    values = np.where(np.abs(values) < 1e290, values, np.nan)
    if not classifier.space.may_jump:
        return values
    nodes, bands = np.arange(values.size).reshape(values.shape), np.clip(np.ceil(values), -1, 2).ravel()
    ends = np.hstack([[nodes[:, :-1].ravel(), nodes[:, 1:].ravel()], [nodes[:-1].ravel(), nodes[1:].ravel()]])
    ends = ends[:, np.abs(bands[ends[0]] - bands[ends[1]]) > 0]
    positions, end_values = grid_nodes(x1, x2)[ends], values.ravel()[ends]
    for _ in range(_BISECTIONS):
        if not ends.size:
            break
        middles, change = positions.mean(axis=0), np.abs(end_values[0] - end_values[1])
        between = classifier.decision(middles)
        smoother_end = (
            (np.abs(between - end_values[0]) > np.abs(between - end_values[1])).astype(int),
            np.arange(len(change)),
        )
        positions[smoother_end], end_values[smoother_end] = middles, between
        is_jump = ~(np.abs(end_values[0] - end_values[1]) < _JUMP_RATIO * change)
        ends, positions, end_values = ends[:, is_jump], positions[:, is_jump], end_values[:, is_jump]
    values.flat[ends.ravel()] = np.nan
    return values
