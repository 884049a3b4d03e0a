"""A Gram matrix in the forms that the interior-point method can work with."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.backends.lapack import Solver, band_solver, band_times, cholesky_solver


@dataclass(frozen=True)
class LowRankGram:
    """K ≈ ZZᵀ + diag(remainder), with Z as (n, r). A system costs O(nr²) and no n × n matrix."""

    features: Floats
    remainder: Floats

    @property
    def squared_radius(self) -> float:
        return float(((self.features**2).sum(axis=1) + self.remainder).max())

    def times(self, vector: Floats) -> Floats:
        return self.features @ (vector @ self.features) + self.remainder * vector

    def solver(self, diagonal: Floats) -> Solver:
        """For K + diag(diagonal), by the Woodbury identity."""
        weights = 1 / (diagonal + self.remainder)
        weighted = self.features * np.sqrt(weights)[:, None]
        inner = _cholesky_solver(weighted.T @ weighted, 1.0)
        return lambda right: weights * (right - self.features @ inner((weights * right) @ self.features))


@dataclass(frozen=True)
class DenseGram:
    matrix: Floats

    @property
    def squared_radius(self) -> float:
        return float(self.matrix.diagonal().max())

    def times(self, vector: Floats) -> Floats:
        return self.matrix @ vector

    def solver(self, diagonal: Floats) -> Solver:
        return _cholesky_solver(self.matrix.copy(), diagonal)


@dataclass(frozen=True)
class BandedGram:
    """A narrow kernel's K with the points sorted along an axis. A system costs O(n · width²)."""

    band: Floats
    """(width + 1, n): row k holds the k-th diagonal below the main one"""
    order: Indices

    @property
    def squared_radius(self) -> float:
        return float(self.band[0].max())

    def times(self, vector: Floats) -> Floats:
        return self._unsorted(band_times(self.band, vector[self.order]))

    def solver(self, diagonal: Floats) -> Solver:
        band = self.band.copy(order="F")
        band[0] += diagonal[self.order]
        solve = band_solver(band)
        return lambda right: self._unsorted(solve(right[self.order]))

    def _unsorted(self, values: Floats) -> Floats:
        result = np.empty_like(values)
        result[self.order] = values
        return result


Gram = LowRankGram | DenseGram | BandedGram


def _cholesky_solver(symmetric: Floats, diagonal: Floats | float) -> Solver:
    """Overwrites `symmetric`."""
    symmetric.flat[:: len(symmetric) + 1] += diagonal
    return cholesky_solver(symmetric)
