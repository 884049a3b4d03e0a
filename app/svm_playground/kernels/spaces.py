"""The tables of feature maps and kernels. The API's schema and the page's menus follow from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.errors import InputError, needs_plane
from svm_playground.kernels.dot_power import DotPower
from svm_playground.kernels.formulas.features import typed_features
from svm_playground.kernels.formulas.kernel import refuse_asymmetry, typed_kernel
from svm_playground.kernels.formulas.parser import read_built_in_kernel, read_features, read_kernel
from svm_playground.kernels.formulas.spelling import as_code, as_text
from svm_playground.kernels.formulas.tree import Tree, variables_in
from svm_playground.kernels.linear import LinearSpace
from svm_playground.kernels.monomials import Monomials, monomial_count
from svm_playground.kernels.polynomial import Feature, PolynomialSpace, polynomial_kernel
from svm_playground.kernels.rbf import RbfSpace
from svm_playground.parameters import PARAMETERS
from svm_playground.solver.protocols import Space

_FEW_MONOMIALS, _MOST_MONOMIALS = 70, 300
"""A polynomial kernel is written out up to the first, or the second if the points far outnumber them."""
_SPACE_FIELDS = ("features", "kernel_formula", "feature_map", "kernel")
_X1, _X2, _X1_SQUARED, _X2_SQUARED = (Feature((powers,)) for powers in [(1, 0), (0, 1), (2, 0), (0, 2)])

FEATURE_MAPS: dict[str, PolynomialSpace] = PARAMETERS["feature_map"].choices
FEATURE_MAPS |= {
    "identity": PolynomialSpace((_X1, _X2)),
    "squares": PolynomialSpace((_X1_SQUARED, _X2_SQUARED)),
    "paraboloid": PolynomialSpace((_X1, _X2, Feature(((2, 0), (0, 2))))),
    "product": PolynomialSpace((_X1, _X2, Feature(((1, 1),)))),
    "quadratic": PolynomialSpace((_X1_SQUARED, Feature(((1, 1),), 2.0), _X2_SQUARED)),
}

KERNEL_PRESETS = {
    "Sigmoid": "tanh(gamma*dot - 1)",
    "Laplacian": "exp(-gamma*dist)",
    "(1 + x·z)²": "(1 + dot)^2",
}
"""Formulas to start from."""


@dataclass(frozen=True)
class SpaceChoice:
    """The feature map or kernel that a request chooses, with its parameters."""

    feature_map: str = PARAMETERS["feature_map"].default
    kernel: str = PARAMETERS["kernel"].default
    gamma: float | Literal["scale"] = PARAMETERS["gamma"].default
    degree: int = PARAMETERS["degree"].default
    coef0: float = PARAMETERS["coef0"].default
    features: tuple[str, ...] | None = None
    kernel_formula: str | None = None

    @property
    def is_kernel(self) -> bool:
        return self.kernel != "linear" or self.kernel_formula is not None

    @property
    def is_input_plane(self) -> bool:
        return not (self.is_kernel or self.features or self.feature_map != "identity")

    @property
    def parameters(self) -> tuple[str, ...]:
        """The names of the parameters that the kernel uses."""
        if self.kernel_formula is not None:
            return tuple(variables_in(read_kernel(self.kernel_formula)) & {"gamma"})
        return KERNELS[self.kernel].parameters

    @property
    def feature_labels(self) -> list[str]:
        if self.features:
            return list(map(as_text, read_features(self.features)))
        return [feature.label for feature in FEATURE_MAPS[self.feature_map].features]

    @property
    def feature_code(self) -> list[str]:
        """Each feature as numpy code, in the columns x1, x2 and so on."""
        return list(map(as_code, self.feature_trees))

    @property
    def feature_trees(self) -> tuple[Tree, ...]:
        built_in = tuple(feature.formula for feature in FEATURE_MAPS[self.feature_map].features)
        return read_features(self.features or built_in)

    @property
    def kernel_tree(self) -> Tree:
        return KERNELS[self.kernel].tree if self.kernel_formula is None else read_kernel(self.kernel_formula)

    def checked_formulas(self, width: int | None = None) -> list[Tree]:
        """Parses the typed formulas, and raises any error that shows from the points' width alone."""
        kernels = [] if self.kernel_formula is None else [read_kernel(self.kernel_formula, width)]
        for tree in kernels:
            refuse_asymmetry(tree, width=width)
        return [*read_features(self.features or (), width), *kernels]

    def as_fields(self) -> dict[str, Any]:
        """The request fields that choose this space."""
        chosen = [name for name in _SPACE_FIELDS if self._is_given(name)]
        return {name: getattr(self, name) for name in (*chosen, *self.parameters)}

    def _is_given(self, name: str) -> bool:
        return bool(getattr(self, name) != getattr(SpaceChoice, name))

    def gamma_for(self, points: Floats) -> float:
        """γ as a number: "scale" is 1 / (the number of features · the variance of all the numbers)."""
        if self.gamma != "scale":
            return self.gamma
        with np.errstate(over="ignore", invalid="ignore"):
            variance, noise = float(np.var(points)), np.square(2 * EPSILON * np.abs(points).max())
        # The variance of equal numbers can come out as rounding noise.
        is_constant = variance <= max(noise, 1e-300)
        return 1.0 if is_constant else 1 / (points.shape[1] * variance)

    def values_for(self, points: Floats) -> dict[str, Any]:
        """The values of the parameters that the kernel uses."""
        return {
            name: self.gamma_for(points) if name == "gamma" else getattr(self, name)
            for name in self.parameters
        }

    def build(self, points: Floats, is_scaled: bool = False) -> Space:
        """`is_scaled` says that standardizing has rounded the points."""
        if self.kernel != "linear" and self.feature_map != "identity":
            reason = 'works only with the linear kernel. Leave it out, or set kernel to "linear".'
            raise InputError("feature_map", reason, "conflict")
        first, *others = [name for name in _SPACE_FIELDS if self._is_given(name)] or ["kernel"]
        if others:
            raise InputError(first, f"takes the place of {others[0]}. Leave one of them out.", "conflict")
        if self.features:
            return typed_features(read_features(self.features, points.shape[1]), points)
        if self.kernel_formula is not None:
            gamma = self.values_for(points).get("gamma", 1.0)
            space = typed_kernel(read_kernel(self.kernel_formula, points.shape[1]), gamma, points, is_scaled)
            if isinstance(space, DotPower):
                return polynomial_space(points.shape, space.gamma, space.degree, space.coef0)
            return space.suited_to(points) if isinstance(space, RbfSpace) else space
        return KERNELS[self.kernel].build(self, points)


@dataclass(frozen=True)
class Kernel:
    title: str
    formula: str
    """As a user would type it, though it may also name `degree` and `coef0`"""
    build: Callable[[SpaceChoice, Floats], Space]

    @cached_property
    def tree(self) -> Tree:
        return read_built_in_kernel(self.formula)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The fields of `SpaceChoice` that it uses."""
        return tuple(name for name in PARAMETERS if name in variables_in(self.tree))

    @property
    def text(self) -> str:
        return as_text(self.tree)


def _feature_map(choice: SpaceChoice, points: Floats) -> Space:
    if (width := points.shape[1]) == 2:
        return FEATURE_MAPS[choice.feature_map]
    if choice.feature_map != "identity":
        raise needs_plane("feature_map", width, "Keep two columns, or use a kernel or typed features.")
    return LinearSpace(width)


_monomials = lru_cache(16)(Monomials)
"""A drag asks for the same ones in every frame, and they keep their tables."""


def polynomial_space(shape: tuple[int, ...], gamma: float, degree: int, coef0: float) -> Space:
    """(γ x·z + coef0)^degree, in the form that suits an array of points of this shape."""
    count, width = shape
    if width == 2:
        return polynomial_kernel(gamma, degree, coef0)
    has_few = monomial_count(width, degree, coef0) <= min(max(count // 8, _FEW_MONOMIALS), _MOST_MONOMIALS)
    return (_monomials if has_few else DotPower)(gamma, degree, coef0, width)


KERNELS: dict[str, Kernel] = PARAMETERS["kernel"].choices
KERNELS |= {
    "linear": Kernel("Linear", "dot", _feature_map),
    "rbf": Kernel(
        "RBF",
        "exp(-gamma*dist^2)",
        lambda choice, points: RbfSpace(choice.gamma_for(points)).suited_to(points),
    ),
    "poly": Kernel(
        "Polynomial",
        "(gamma*dot + coef0)^degree",
        lambda choice, points: polynomial_space(points.shape, **choice.values_for(points)),
    ),
}
