"""The tables of feature maps and kernels. The API's schema and the page's menus follow from them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.svm.arrays import EPSILON, Floats
from app.svm.errors import InputError
from app.svm.polynomial import Feature, PolynomialSpace, polynomial_kernel
from app.svm.rbf import RbfSpace

Space = PolynomialSpace | RbfSpace

_X1 = Feature(((1, 0),), label="x₁")
_X2 = Feature(((0, 1),), label="x₂")
_X1_SQUARED = Feature(((2, 0),), label="x₁²")
_X2_SQUARED = Feature(((0, 2),), label="x₂²")

FEATURE_MAPS: dict[str, PolynomialSpace] = {
    "identity": PolynomialSpace((_X1, _X2)),
    "squares": PolynomialSpace((_X1_SQUARED, _X2_SQUARED)),
    "paraboloid": PolynomialSpace((_X1, _X2, Feature(((2, 0), (0, 2)), label="x₁² + x₂²"))),
    "product": PolynomialSpace((_X1, _X2, Feature(((1, 1),), label="x₁x₂"))),
    "quadratic": PolynomialSpace((_X1_SQUARED, Feature(((1, 1),), 2.0, "√2 x₁x₂"), _X2_SQUARED)),
}


@dataclass(frozen=True)
class SpaceChoice:
    """A space as a caller names it."""

    feature_map: str = "identity"
    kernel: str = "linear"
    gamma: float | Literal["scale"] = "scale"
    degree: int = 3
    coef0: float = 0.0

    def gamma_for(self, points: Floats) -> float:
        """γ as a number: "scale" is 1 / (2 · the variance of all coordinates)."""
        if self.gamma != "scale":
            return self.gamma
        variance = float(np.var(points))
        # The variance of equal numbers can come out as rounding noise.
        is_constant = variance <= max((2 * EPSILON * float(np.abs(points).max())) ** 2, 1e-300)
        return 1.0 if is_constant else 1 / (2 * variance)

    def build(self, points: Floats) -> Space:
        if self.kernel != "linear" and self.feature_map != "identity":
            raise InputError(
                "feature_map",
                'works only with the linear kernel. Leave it out, or set kernel to "linear".',
            )
        return KERNELS[self.kernel].build(self, points)


@dataclass(frozen=True)
class Kernel:
    title: str
    formula: str
    parameters: tuple[str, ...]
    """Which fields of `SpaceChoice` it uses"""
    build: Callable[[SpaceChoice, Floats], Space]
    numpy: str
    """The Gram matrix of the rows of X, for exported scripts. Braces hold parameters."""
    typeset: str = ""
    """K({x}, z) in the notation of static/js/text/mathml.js, with the same braces"""


KERNELS: dict[str, Kernel] = {
    "linear": Kernel(
        "Linear", "φ(x)·φ(z)", (), lambda choice, _: FEATURE_MAPS[choice.feature_map], "X @ X.T"
    ),
    "rbf": Kernel(
        "RBF",
        "exp(−γ‖x − z‖²)",
        ("gamma",),
        lambda choice, points: RbfSpace(choice.gamma_for(points)),
        numpy="np.exp(-{gamma} * ((X[:, None] - X) ** 2).sum(axis=2))",
        typeset='exp ( "−" {gamma} ‖ {x} − z ‖^2 )',
    ),
    "poly": Kernel(
        "Polynomial",
        "(γ x·z + r)ᵈ",
        ("gamma", "degree", "coef0"),
        lambda choice, points: polynomial_kernel(choice.gamma_for(points), choice.degree, choice.coef0),
        numpy="({gamma} * X @ X.T + {coef0}) ** {degree}",
        typeset="( {gamma} {x} · z + {coef0} )^{degree}",
    ),
}
