"""Standardizing the columns."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import EPSILON, Floats


@dataclass(frozen=True)
class Scaling:
    """x ↦ (x − mean) / scale, column by column."""

    mean: Floats
    scale: Floats

    @classmethod
    def identity(cls, width: int = 2) -> "Scaling":
        return cls(np.zeros(width), np.ones(width))

    @classmethod
    def fit(cls, points: Floats) -> "Scaling":
        """Mean 0 and variance 1. A constant column is only centred."""
        mean, deviation = points.mean(axis=0), points.std(axis=0)
        is_constant = (np.ptp(points, axis=0) <= 2 * EPSILON * np.abs(mean)) | (deviation == 0)
        return cls(mean, np.where(is_constant, 1.0, deviation))

    @classmethod
    def shift(cls, origin: Floats) -> "Scaling":
        return cls(origin, np.ones(len(origin)))

    def apply(self, points: Floats) -> Floats:
        return (points - self.mean) / self.scale
