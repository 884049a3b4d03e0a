"""Features whose inner products are nearly a smooth kernel's matrix."""

from collections.abc import Callable

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline

_HOPELESS = 0.5
"""The share of the diagonal that is left after a third of the features, if the rest will not do either."""


def pivoted_cholesky(
    rows: Callable[[Indices], Floats],
    diagonal: Floats,
    tolerance: Floats | float,
    most: int,
    deadline: Deadline,
    *,
    gives_up: bool = False,
) -> tuple[Floats, Floats]:
    """The features, as (problems, rank, n), and what they leave of each diagonal.

    It adds features until no entry of that exceeds `tolerance`. In the plane, a few dozen are often enough.
    `rows` gives one row of each problem's K, and `diagonal` is (problems, n). If it `gives_up`, it stops as
    soon as `most` features look too few.
    """
    remainder, (problems, count) = diagonal.copy(), diagonal.shape
    features, each = np.empty((problems, min(most, count), count), diagonal.dtype), np.arange(problems)
    rank = 0
    while rank < features.shape[1] and not (rank and deadline.passed):
        pivots = remainder.argmax(axis=1)
        if not ((errors := remainder[each, pivots]) > tolerance).any():
            break
        if gives_up and rank == most // 3 and (errors > _HOPELESS * diagonal.max(axis=1)).all():
            break
        row = rows(pivots) - np.vecmat(features[each, :rank, pivots], features[:, :rank])
        row /= np.sqrt(np.maximum(errors, tolerance))[:, None]
        features[:, rank] = row
        remainder -= row * row
        remainder[each, pivots] = 0
        rank += 1
    return features[:, :rank], np.maximum(remainder, 0)
