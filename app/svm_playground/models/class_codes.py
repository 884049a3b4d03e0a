"""How scenes and samples number their classes. Two are −1 and +1, and any more go on from 2."""

import numpy as np

from svm_playground.arrays import Floats, Indices

CODES = (-1, 1, 2, 3, 4, 5, 6, 7, 8, 9)
MOST_CLASSES = len(CODES)


def class_indices(codes: Floats) -> Indices:
    """Each one's position in `CODES`."""
    return np.maximum(codes, 0).astype(np.intp)


def class_codes(indices: Indices) -> Floats:
    """The inverse, for any number of classes."""
    return np.where(indices > 0, indices, -1.0)
