"""What a fit says of some points, beside the truth. Every score is derived from that."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.models.regression import regression_scores


@dataclass(frozen=True)
class Classified:
    truth: Indices
    predicted: Indices
    decisions: Floats
    """f as (machines, points)"""
    class_count: int

    @property
    def error(self) -> float:
        """The share misclassified"""
        return float(np.count_nonzero(self.truth != self.predicted) / len(self.truth))

    @property
    def confusion(self) -> Indices:
        """A row for each true class"""
        count = self.class_count
        return np.bincount(count * self.truth + self.predicted, minlength=count**2).reshape(count, count)

    def hit_rates(self, axis: int) -> list[float | None]:
        """For each class: along axis 0 its precision, and along axis 1 its recall. None where it is 0 / 0."""
        confusion = self.confusion
        pairs = zip(confusion.diagonal().tolist(), confusion.sum(axis=axis).tolist(), strict=True)
        return [hits / count if count else None for hits, count in pairs]


@dataclass(frozen=True)
class Regressed:
    truth: Floats
    predicted: Floats
    """f, in the targets' own units"""

    @property
    def error(self) -> float:
        """The root mean squared error"""
        return regression_scores(self.truth, self.predicted)[0]

    @property
    def r2(self) -> float | None:
        """None if the targets are all equal, which leaves no variance to explain."""
        return regression_scores(self.truth, self.predicted)[1]


Predictions = Classified | Regressed


def pooled(parts: Iterable[Predictions]) -> Predictions:
    """Several folds as one set of points, so that a fold counts by its size."""
    first, *_ = every = list(parts)

    def joined(name: str) -> np.ndarray:
        return np.concatenate([getattr(part, name) for part in every], axis=-1)

    if isinstance(first, Regressed):
        return Regressed(joined("truth"), joined("predicted"))
    return Classified(joined("truth"), joined("predicted"), joined("decisions"), first.class_count)
