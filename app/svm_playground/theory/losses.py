"""The table of losses. The API's schema and the page's choices follow from it.

Each is a function of the signed margin z = y·f; with y = ±1, (f − y)² is (1 − z)².
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.special import entr, expit

Curve = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Loss:
    title: str
    formula: str
    value: Curve
    dual: Curve
    """For a dual coefficient a within `dual_range`: the least of loss(z) + a·z over all z"""
    dual_range: tuple[float, float]
    dual_coef: Curve | None = None
    """−loss′(z), a point's dual coefficient. None for the hinge, which has a corner."""
    curvature: Curve | None = None
    reaches_zero: bool = True
    """If not, pushing separated points further out always pays, and λ = 0 may have no minimum."""


LOSSES: dict[str, Loss] = {
    "hinge": Loss("Hinge", "max(0, 1 − yf)", lambda z: np.maximum(1 - z, 0), lambda a: a, (0, 1)),
    "squared_hinge": Loss(
        "Squared hinge",
        "max(0, 1 − yf)²",
        value=lambda z: np.maximum(1 - z, 0) ** 2,
        dual=lambda a: a - a**2 / 4,
        dual_range=(0, np.inf),
        dual_coef=lambda z: 2 * np.maximum(1 - z, 0),
        curvature=lambda z: 2.0 * (z < 1),
    ),
    "logistic": Loss(
        "Logistic",
        "ln(1 + exp(−yf))",
        value=lambda z: np.logaddexp(0, -z),
        # log1p keeps a tiny a, which 1 − a would lose.
        dual=lambda a: entr(a) - (1 - a) * np.log1p(-np.where(a < 1, a, 0)),
        dual_range=(0, 1),
        dual_coef=lambda z: expit(-z),
        curvature=lambda z: expit(z) * expit(-z),
        reaches_zero=False,
    ),
    "squared": Loss(
        "Squared",
        "(f − y)²",
        value=lambda z: (1 - z) ** 2,
        dual=lambda a: a - a**2 / 4,
        dual_range=(-np.inf, np.inf),
        dual_coef=lambda z: 2 * (1 - z),
        curvature=lambda z: np.full_like(z, 2),
    ),
}


def ramp(margins: Floats, theta: float = 1.0) -> Floats:
    """It lies between the 0-1 loss and the margin error at θ."""
    return np.clip(1 - margins / theta, 0, 1)
