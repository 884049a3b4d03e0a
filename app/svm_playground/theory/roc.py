"""What two classes' scores give at every threshold: the ROC curve, and precision against recall."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Mask


@dataclass(frozen=True)
class Roc:
    """A vertex for each distinct score from the highest, after one that calls no point positive."""

    thresholds: Floats
    """A point is called positive if its score is at least this"""
    fpr: Floats
    tpr: Floats
    precision: Floats

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.tpr, self.fpr))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.tpr) @ self.precision[1:])


def roc(scores: Floats, is_positive: Mask) -> Roc | None:
    """None unless both classes occur."""
    if is_positive.all() or not is_positive.any():
        return None
    order = np.argsort(-scores)
    falling = scores[order]
    called = np.append(np.flatnonzero(falling[:-1] != falling[1:]) + 1, len(scores))
    hits = np.cumsum(is_positive[order])[called - 1]
    return Roc(
        np.append(falling[0] + max(1, abs(falling[0])), falling[called - 1]),
        np.append(0, (called - hits) / (len(scores) - hits[-1])),
        np.append(0, hits / hits[-1]),
        np.append(1, hits / called),
    )


def with_ties(scores: Floats, errors: Floats) -> Floats:
    """Scores that differ by no more than their errors become equal, so that rounding cannot rank them."""
    order = np.argsort(scores)
    rising, room = scores[order], errors[order]
    is_new = np.append(True, np.diff(rising) > np.maximum(room[:-1], room[1:]))
    tied = np.empty(len(scores))
    tied[order] = rising[is_new][np.cumsum(is_new) - 1]
    return tied
