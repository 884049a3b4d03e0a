"""What the choice of norm costs as the dimension grows, for points in the cube [−1, 1]^d."""

from dataclasses import dataclass
from math import log, sqrt


@dataclass(frozen=True)
class NormBounds:
    """Bounds on the Rademacher complexity of the least ball that holds a target w with ‖w‖₂ = 1."""

    dimension: int
    l2: float
    l1_sparse: float
    """One coefficient is 1, so ‖w‖₁ = 1"""
    l1_dense: float
    """All the coefficients are equal, so ‖w‖₁ = √d"""


def norm_bounds(dimension: int, count: int) -> NormBounds:
    """The cube has R₂ = √d and R∞ = 1."""
    by_l1 = sqrt(2 * log(2 * dimension) / count)
    return NormBounds(dimension, sqrt(dimension / count), by_l1, by_l1 * sqrt(dimension))
