"""The tables of losses. The API's schema and the page's choices follow from them.

To classify, each is a function of the signed margin z = y·f; with y = ±1, (f − y)² is (1 − z)².
To regress, each is a function of the residual z = f − y.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.special import entr, expit

Curve = Callable[[Floats], Floats]
_CURVE_STEPS = 40


@dataclass(frozen=True)
class Loss:
    title: str
    formula: str
    value: Curve
    dual: Curve
    """For a dual coefficient a within `dual_range`: the least of loss(z) + a·z over all z"""
    dual_range: tuple[float, float]
    dual_coef: Curve | None = None
    """−loss′(z), a point's dual coefficient. None for the hinge and the tube, which have corners."""
    curvature: Curve | None = None
    reaches_zero: bool = True
    """If not, pushing separated points further out always pays, and λ = 0 may have no minimum."""
    width: float = 0.0
    """In regression: the residual at which it changes its form"""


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


def _tube(epsilon: float) -> Loss:
    return Loss(
        "Tube",
        "max(0, |y − f| − ε)",
        value=lambda z: np.maximum(np.abs(z) - epsilon, 0),
        dual=lambda a: -epsilon * np.abs(a),
        dual_range=(-1, 1),
        width=epsilon,
    )


def _squared(_: float) -> Loss:
    return Loss(
        "Squared",
        "(y − f)²",
        value=np.square,
        dual=lambda a: -(a**2) / 4,
        dual_range=(-np.inf, np.inf),
        dual_coef=lambda z: -2 * z,
        curvature=lambda z: np.full_like(z, 2),
    )


def _huber(delta: float) -> Loss:
    def value(z: Floats) -> Floats:
        inner = np.minimum(np.abs(z), delta)
        return np.asarray(inner * (2 * np.abs(z) - inner))

    return Loss(
        "Huber",
        "(y − f)² up to |y − f| = δ, and 2δ|y − f| − δ² beyond",
        value=value,
        dual=lambda a: -(a**2) / 4,
        dual_range=(-2 * delta, 2 * delta),
        dual_coef=lambda z: -2 * np.clip(z, -delta, delta),
        curvature=lambda z: 2.0 * (np.abs(z) <= delta),
        width=delta,
    )


TUBE = "epsilon_insensitive"
REGRESSION_LOSSES: dict[str, Callable[[float], Loss]] = {TUBE: _tube, "squared": _squared, "huber": _huber}
"""Each from its width"""


def over_errors(losses: dict[str, Loss], errors: Floats) -> dict[str, Floats]:
    """Each as a polyline that has its corners, on one range that holds these errors and every width."""
    widths = np.array([loss.width for loss in losses.values()])
    reach = 1.1 * max(float(np.abs(errors).max()), 2 * float(widths.max())) or 1.0
    right = np.union1d(np.linspace(0, reach, _CURVE_STEPS + 1), widths)
    places = np.concatenate([-right[:0:-1], right])
    return {name: np.column_stack([places, loss.value(places)]) for name, loss in losses.items()}


def ramp(margins: Floats, theta: float = 1.0) -> Floats:
    """It lies between the 0-1 loss and the margin error at θ."""
    return np.clip(1 - margins / theta, 0, 1)
