"""A feature map from typed formulas."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf, lcm

import numpy as np

from svm_playground.arrays import BigInts, Floats, LongDouble
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.evaluation import Variables, values
from svm_playground.kernels.formulas.expansion import Terms, expanded, has_rational_coefficients
from svm_playground.kernels.formulas.rounding import values_with_errors
from svm_playground.kernels.formulas.spelling import as_position, as_text
from svm_playground.kernels.formulas.symbolic import Expression, at_point
from svm_playground.kernels.formulas.tree import Tree, may_jump, variables_in
from svm_playground.solver.mapped_points import LARGEST_FEATURE
from svm_playground.solver.protocols import Features


@dataclass(frozen=True)
class TypedFeatures(Features):
    trees: tuple[Tree, ...]

    @cached_property
    def _polynomials(self) -> list[Terms]:
        """Empty unless every feature is one. Then a drag update needs few Chebyshev nodes."""
        found = [terms for terms in map(expanded, self.trees) if terms is not None]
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

    def rounding_errors(self, points: Floats, is_scaled: bool) -> Floats:
        variables, errors = Variables(points), np.empty((len(self.trees), len(points)))
        for row, tree in zip(errors, self.trees, strict=True):
            row[:] = values_with_errors(tree, variables, is_scaled)[1]
        return errors.T

    def symbolic_lift(self, x1: Fraction, x2: Fraction) -> dict[object, Expression]:
        """φ of one point, exactly, by each feature's index."""
        return {index: at_point(tree, x1, x2) for index, tree in enumerate(self.trees)}

    def nodes_for(self, span: float, share: float) -> float:
        degrees = (max(powers) for terms in self._polynomials for powers in terms)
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
        if not (self._polynomials and all(map(has_rational_coefficients, self.trees))):
            return None
        lifted, (x1, x2) = np.zeros((len(self.trees), len(numerators)), object), numerators.T
        for row, terms in zip(lifted, self._polynomials, strict=True):
            degree, common = (
                max(map(sum, terms), default=0),
                lcm(*(each.denominator for each in terms.values())),
            )
            for (i, j, *_), coefficient in terms.items():
                row += int(coefficient * common) * denominator ** (degree - i - j) * x1**i * x2**j
        return lifted.T


def typed_features(trees: tuple[Tree, ...], points: Floats) -> TypedFeatures:
    """Refuses a point at which one of them has no value."""
    lifted = TypedFeatures(trees).float_lift(points)
    if not (is_usable := np.abs(lifted) <= LARGEST_FEATURE).all():
        index, feature = np.argwhere(~is_usable.T)[0].tolist()
        fault = "is too large" if np.isfinite(lifted[feature, index]) else "has no finite value"
        where = f"the feature {as_text(trees[feature])} {fault} at {as_position(points[index])}"
        raise InputError(f"points[{index}]", f"{where}. Move the point, or change the formula.", "undefined")
    return TypedFeatures(trees)
