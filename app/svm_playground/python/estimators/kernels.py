"""From scikit-learn's kernel parameters and kinds of input to the points and the space of the solver."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array
from sklearn.utils.extmath import row_norms, safe_sparse_dot
from sklearn.utils.validation import _num_samples

from svm_playground.arrays import EPSILON, Floats
from svm_playground.errors import InputError
from svm_playground.kernels.gram_matrix import GivenSpace, GramMatrix
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.parameters import MAX_DEGREE
from svm_playground.python.estimators.memory import require_memory
from svm_playground.solver.mapped_points import LARGEST_FEATURE

_FEW_NUMBERS, _POINTS_A_COLUMN = 100_000, 8
"""Sparse input is made dense up to the first, or with so many points for each column."""
_ASYMMETRY = 1e-5
"""Relative to the largest entry. It allows for a matrix that was worked out in float32."""
_STRIP = 32
_COPIES_TO_CHECK, _COPIES_TO_BUILD = 6, 4
"""Of a whole kernel matrix, with and without the proof that it is semidefinite."""


@dataclass(frozen=True)
class Kernel:
    kind: str | Callable[[Any, Any], Any]
    gamma: float
    degree: int
    coef0: float

    @classmethod
    def of(cls, estimator: Any, X: Any) -> "Kernel":
        kind, gamma = estimator.kernel, estimator.gamma
        if kind not in ("rbf", "poly", "sigmoid"):
            gamma = 0.0
        elif gamma == "auto":
            gamma = 1 / X.shape[1]
        elif gamma == "scale":
            gamma = _scale_of_sparse(X) if is_sparse(X) else SpaceChoice().gamma_for(X)
        return cls(kind, float(gamma), int(estimator.degree), float(estimator.coef0))

    @property
    def is_given(self) -> bool:
        """Whether its values come from the caller, who needs no support vectors for them."""
        return self.kind == "precomputed" or callable(self.kind)

    def posed(self, X: Any) -> tuple[Floats, SpaceChoice]:
        if not self.is_given:
            self._refuse_overflow(X)
        if self._is_built_in and (not is_sparse(X) or _is_narrow(*X.shape)):
            choice = SpaceChoice(
                kernel=str(self.kind), gamma=self.gamma, degree=self.degree, coef0=self.coef0
            )
            return dense(X), choice
        count = _num_samples(X)
        require_memory(
            (_COPIES_TO_BUILD if self._is_definite else _COPIES_TO_CHECK) * count**2,
            f"The kernel matrix of {count:,} points",
            'Use fewer points, or dense input with a "linear", "poly" or "rbf" kernel.',
        )
        matrix = self.between(X, X)
        if matrix.shape != (count, count):
            reason = f"must give a square matrix for the {count:,} points, not one of shape {matrix.shape}."
            raise InputError("kernel", reason, "conflict")
        space = GramMatrix(_symmetric(matrix), self._is_definite, self._entry_error(X))
        return space.points(), GivenSpace(space=space)

    def between(self, left: Any, right: Any) -> Floats:
        """K, with a row for each of `left`. A precomputed `left` is that already."""
        matrix: Floats
        if callable(self.kind):
            matrix = check_array(
                dense(self.kind(left, right)), dtype=np.float64, input_name="the kernel's values"
            )
            return matrix
        if self.kind == "precomputed":
            return dense(left)
        with np.errstate(all="ignore"):
            matrix = safe_sparse_dot(left, right.T, dense_output=True)
            if self.kind == "linear":
                return matrix
            if self.kind == "rbf":
                matrix = row_norms(left, True)[:, None] - 2 * matrix + row_norms(right, True)
                return np.exp(-self.gamma * np.maximum(matrix, 0, out=matrix), out=matrix)
            matrix = self.gamma * matrix + self.coef0
            return np.tanh(matrix, out=matrix) if self.kind == "sigmoid" else matrix**self.degree

    @property
    def _is_definite(self) -> bool:
        return self.kind in ("linear", "rbf") or (self.kind == "poly" and self.coef0 >= 0)

    @property
    def _is_built_in(self) -> bool:
        if self.kind == "poly" and not 1 <= self.degree <= MAX_DEGREE:
            return False
        return self._is_definite and (self.kind == "linear" or self.gamma > 0)

    def _refuse_overflow(self, X: Any) -> None:
        with np.errstate(all="ignore"):
            largest = row_norms(X, True).max()
            if self.kind == "poly":
                largest = max(largest, (self.gamma * largest + abs(self.coef0)) ** self.degree)
        if not largest <= LARGEST_FEATURE**2:
            reason = "has values so large that the kernel overflows. Scale it, or lower gamma or the degree."
            raise InputError("X", reason, "overflow")

    def _entry_error(self, X: Any) -> float:
        if self.is_given:
            return 0.0
        terms = np.diff(X.indptr).max() if is_sparse(X) else X.shape[1]
        growth = self.degree if self.kind == "poly" else 4 * self.gamma * row_norms(X, True).max()
        return float((3 + sqrt(terms)) * max(growth, 1) * EPSILON)


def is_sparse(X: Any) -> bool:
    """Without scipy's narrowing, to a type that has no members."""
    return sparse.issparse(X)


def dense(X: Any) -> Floats:
    if is_sparse(X):
        require_memory(X.shape[0] * X.shape[1], "Making the sparse input dense", "Use fewer points.")
    array: Floats = X.toarray() if is_sparse(X) else X
    return array


def _is_narrow(count: int, width: int) -> bool:
    return count * width <= _FEW_NUMBERS or _POINTS_A_COLUMN * width <= count


def _scale_of_sparse(X: Any) -> float:
    size = X.shape[0] * X.shape[1]
    mean = X.data.sum() / size
    variance = (np.square(X.data - mean).sum() + (size - X.nnz) * mean**2) / size
    return float(1 / (X.shape[1] * variance)) if variance > (2 * EPSILON * mean) ** 2 else 1.0


def _symmetric(matrix: Floats) -> Floats:
    if not (largest := max(matrix.max(), -matrix.min())) <= LARGEST_FEATURE**2:
        raise InputError("kernel", f"has values beyond {LARGEST_FEATURE**2:g}. Scale it.", "overflow")
    mean = np.empty(matrix.shape)
    for start in range(0, len(matrix), _STRIP):
        # In strips, since a whole transpose does not fit the processor's cache.
        own = slice(start, start + _STRIP)
        upper, lower = matrix[own, start:], matrix[start:, own].T.copy()
        if (differences := np.abs(upper - lower)).max() > _ASYMMETRY * largest:
            row, column = np.add(start, np.unravel_index(differences.argmax(), differences.shape))
            reason = (
                f"is not symmetric: K[{row}, {column}] is {matrix[row, column]:.6g}, but K[{column}, {row}] "
                f"is {matrix[column, row]:.6g}. Give the kernel between the training points and themselves."
            )
            raise InputError("kernel", reason)
        mean[own, start:] = strip = (upper + lower) / 2
        mean[start:, own] = strip.T
    return mean
