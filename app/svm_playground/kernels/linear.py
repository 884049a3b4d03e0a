"""The linear kernel for any number of features: φ(x) = x."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import BigInts, Floats, LongDouble
from svm_playground.solver.protocols import Features


@dataclass(frozen=True)
class LinearSpace(Features):
    """Two features use `FEATURE_MAPS["identity"]` instead, which also gives f as a polynomial."""

    width: int
    is_affine = is_shiftable = True
    roundings = 1

    @property
    def layout(self) -> object:
        return self.width

    def nodes_for(self, span: float, share: float) -> float:
        return 2

    def extremes(self, low: Floats, high: Floats) -> Floats:
        return np.maximum(-low, high)[None]

    def lift(self, points: Floats) -> Floats:
        return points.astype(LongDouble)

    def float_lift(self, points: Floats) -> Floats:
        return points.T.astype(float, order="C")

    def exact_lift(self, numerators: BigInts, denominator: int) -> BigInts | None:
        return numerators
