"""A boundary that is typed as a formula, in the points' own units."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.errors import InputError
from svm_playground.kernels.formulas.expansion import expanded
from svm_playground.kernels.formulas.features import typed_features
from svm_playground.kernels.formulas.tree import Tree
from svm_playground.solver.classifier import FeatureClassifier

_LEAST, _GREATEST = 1e-150, 1e150
"""Within these, f/‖w‖ is finite at any point."""


@dataclass(frozen=True)
class TypedBoundary:
    classifier: FeatureClassifier
    decision: Floats
    """f at each point"""
    line: tuple[Floats, float] | None
    """w and b, if f is linear and not constant"""

    @classmethod
    def of(cls, tree: Tree, points: Floats) -> "TypedBoundary":
        space = typed_features((tree,), points)
        classifier = FeatureClassifier(space, np.ones(1), 0.0)
        decision = classifier.decision(points)
        # A typed 0.1 is a tenth, and a point's is not quite. That must not move one off the boundary.
        nudged = (
            classifier.decision(points * (1 + EPSILON * np.eye(1, points.shape[1], number - 1)))
            for number in space.axes.numbers
        )
        rounding = space.rounding_errors(points, False)[:, 0] + sum(
            np.abs(each - decision) for each in nudged
        )
        decision[np.abs(decision) <= rounding] = 0
        terms = expanded(tree, 1.0, space.axes) or {}
        if max((powers.degree for powers in terms), default=0) != 1:
            return cls(classifier, decision, None)
        # Coefficients are exact fractions, which may lie beyond what a float can hold.
        if not all(_LEAST <= abs(coefficient) <= _GREATEST for coefficient in terms.values()):
            reason = f"has a coefficient whose size is not from {_LEAST:g} to {_GREATEST:g}. Rescale it."
            raise InputError("formula", reason, "overflow")
        w, b = np.zeros(points.shape[1]), 0.0
        for powers, coefficient in terms.items():
            if powers.degree:
                w[space.axes.numbers[powers.x.index(1)] - 1] = coefficient
            else:
                b = float(coefficient)
        return cls(classifier, decision, (w, b))
