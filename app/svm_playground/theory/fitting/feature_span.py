"""The values that f can take on the points. Without a penalty, nothing else about the features matters."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.models.problem import Problem
from svm_playground.solver.classifier import FeatureClassifier

_ROUNDING = 32 * EPSILON
"""A direction weaker than this, relative to the features' size before centring, is only their rounding."""


@dataclass(frozen=True)
class Span:
    basis: Floats
    """(n, rank): orthonormal columns that span the centred features"""
    to_w: Floats
    """(d, rank): from coordinates in that basis to the shortest w that gives them"""

    @classmethod
    def of(cls, problem: Problem) -> "Span":
        sizes = np.abs(problem.lifted.astype(float)).max(axis=0)
        # A feature that is nothing but rounding error, such as sin(πx) at integers, adds no direction.
        sizes[sizes <= problem.lift_errors.max(axis=0)] = np.inf
        left, singular, right = np.linalg.svd((problem.centred / sizes).astype(float), full_matrices=False)
        kept = singular > _ROUNDING * np.sqrt(len(left))
        to_w = right[kept].T / singular[kept] / sizes[:, None]
        if 0 < kept.sum() < len(sizes):
            rows, _ = np.linalg.qr(right[kept].T * np.nan_to_num(sizes, posinf=0)[:, None])
            to_w = rows @ (rows.T @ to_w)
        return cls(left[:, kept], to_w)


def with_constant(columns: Floats, problem: Problem) -> Floats:
    """The columns, and after them one of ones if there is a bias."""
    return np.column_stack([columns, np.ones(len(columns))]) if problem.bias else columns


def uncentred(problem: Problem, w: Floats, centred_bias: float) -> FeatureClassifier:
    """The classifier whose f is w·`problem.centred` + `centred_bias`."""
    b = float(centred_bias - problem.lifted.mean(axis=0) @ w) if problem.bias else 0.0
    return FeatureClassifier(problem.features, w + 0.0, b)
