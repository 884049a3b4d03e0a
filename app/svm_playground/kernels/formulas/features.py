"""A feature map from typed formulas."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf, lcm, prod

import numpy as np

from svm_playground.arrays import BigInts, Floats, LongDouble
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.axes import Axes
from svm_playground.kernels.formulas.evaluation import Variables, values
from svm_playground.kernels.formulas.expansion import Terms, expanded, has_rational_coefficients
from svm_playground.kernels.formulas.extremes import probes_in
from svm_playground.kernels.formulas.rounding import values_with_errors
from svm_playground.kernels.formulas.spelling import as_position, as_text
from svm_playground.kernels.formulas.symbolic import Expression, at_point
from svm_playground.kernels.formulas.tree import Tree, may_jump, named_coordinates, variables_in
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.protocols import Features


@dataclass(frozen=True)
class TypedFeatures(Features):
    trees: tuple[Tree, ...]
    width: int
    """The points' number of features"""

    @cached_property
    def axes(self) -> Axes:
        return Axes.of(self.trees, self.width)

    @cached_property
    def _polynomials(self) -> list[Terms]:
        """Empty unless every feature is one. Then a drag update needs few Chebyshev nodes."""
        found = [terms for tree in self.trees if (terms := expanded(tree, 1.0, self.axes)) is not None]
        return found if len(found) == len(self.trees) else []

    @property
    def has_constant(self) -> bool:
        return any(not variables_in(tree) and expanded(tree) for tree in self.trees)

    @property
    def may_be_undefined(self) -> bool:
        return not self._polynomials

    @property
    def may_jump(self) -> bool:
        return any(map(may_jump, self.trees))

    def extremes(self, low: Floats, high: Floats) -> Floats:
        return probes_in(low, high, named_coordinates(self.trees))

    def rounding_errors(self, points: Floats, is_scaled: bool) -> Floats:
        variables, errors = Variables(points), np.empty((len(self.trees), len(points)))
        for row, tree in zip(errors, self.trees, strict=True):
            row[:] = values_with_errors(tree, variables, is_scaled)[1]
        return errors.T

    def symbolic_lift(self, point: tuple[Fraction, ...]) -> dict[object, Expression]:
        """φ of one point, exactly, by each feature's index."""
        return {index: at_point(tree, point) for index, tree in enumerate(self.trees)}

    def nodes_for(self, span: float, share: float) -> float:
        degrees = (powers.degree for terms in self._polynomials for powers in terms)
        return max([1, *degrees]) + 1 if self._polynomials else inf

    def lift(self, points: Floats) -> Floats:
        return self._columns(points.astype(LongDouble)).T

    def float_lift(self, points: Floats) -> Floats:
        return self._columns(points)

    def _columns(self, points: Floats) -> Floats:
        variables, lifted = Variables(points), np.empty((len(self.trees), len(points)), points.dtype)
        for row, tree in zip(lifted, self.trees, strict=True):
            row[:] = values(tree, variables)
        return lifted

    def exact_lift(self, numerators: BigInts, denominator: int) -> BigInts | None:
        axes = self.axes
        if not (self._polynomials and all(has_rational_coefficients(tree, axes) for tree in self.trees)):
            return None
        named = numerators.T[[number - 1 for number in axes.numbers]]
        has_rest = any(powers.rest_x for terms in self._polynomials for powers in terms)
        rest = (numerators**2).sum(axis=1) - (named**2).sum(axis=0) if has_rest else 0
        lifted = np.zeros((len(self.trees), len(numerators)), object)
        for row, terms in zip(lifted, self._polynomials, strict=True):
            degree = max((powers.degree for powers in terms), default=0)
            common = lcm(*(each.denominator for each in terms.values()))
            for powers, coefficient in terms.items():
                monomial = prod(map(pow, named, powers.x)) * rest**powers.rest_x
                row += int(coefficient * common) * denominator ** (degree - powers.degree) * monomial
        return lifted.T


def typed_features(trees: tuple[Tree, ...], points: Floats) -> TypedFeatures:
    """Refuses a point at which one of them has no value."""
    space = TypedFeatures(trees, points.shape[1])
    lifted = space.float_lift(points)
    if not (is_usable := np.abs(lifted) <= LARGEST_FEATURE).all():
        index, feature = np.argwhere(~is_usable.T)[0].tolist()
        fault = "is too large" if np.isfinite(lifted[feature, index]) else "has no finite value"
        position = as_position(points[index], named_coordinates([trees[feature]]))
        where = f"the feature {as_text(trees[feature])} {fault} at {position}"
        raise InputError(f"points[{index}]", f"{where}. Move the point, or change the formula.", "undefined")
    return space
