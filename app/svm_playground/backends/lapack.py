"""The factorisations that numpy lacks. Triangles are upper ones, and only that half of them is read."""

from collections.abc import Callable

import numpy as np
import scipy

from svm_playground.backends import Array

Solver = Callable[[Array], Array]


def solve_triangle(triangle: Array, right: Array, *, transposed: bool = False) -> Array:
    return scipy.linalg.lapack.dtrtrs(triangle, right, trans=int(transposed))[0] if len(right) else right


def solve_square(system: Array, right: Array) -> Array:
    """A singular system gives numbers that mean nothing. Overwrites its arguments."""
    return (
        scipy.linalg.lapack.dgesv(system, right, overwrite_a=True, overwrite_b=True)[2]
        if len(right)
        else right
    )


def full_qr(columns: Array) -> tuple[Array, Array]:
    """A square Q, and the rows of R that are not all 0."""
    dimension, rank = columns.shape
    if not rank:
        return np.eye(dimension), np.zeros((0, 0))
    factored, scales, *_ = scipy.linalg.lapack.dgeqrf(columns)
    reflectors = np.zeros((dimension, dimension), order="F")
    reflectors[:, :rank] = factored
    return scipy.linalg.lapack.dorgqr(reflectors, scales)[0], factored[:rank]


def independent_columns(columns: Array, tolerance: float) -> Array:
    """The columns whose distance from the span of the earlier ones exceeds `tolerance` times the longest."""
    factored, pivots, *_ = scipy.linalg.lapack.dgeqp3(columns)
    distances = np.abs(factored.diagonal())
    return np.asarray(pivots[: np.count_nonzero(distances > tolerance * distances[0])] - 1)


def independent_cholesky(symmetric: Array, tolerance: float) -> tuple[Array, Array]:
    """The rows whose pivots exceed `tolerance`, and the Cholesky triangle of their block."""
    factored, pivots, rank, _ = scipy.linalg.lapack.dpstrf(symmetric, tol=tolerance)
    return pivots[:rank] - 1, np.triu(factored[:rank, :rank])


def without_first_column(triangle: Array) -> Array:
    """Drops the first column, and rotates the rest back into a triangle. Overwrites its argument."""
    return scipy.linalg.qr_delete(np.eye(len(triangle), order="F"), triangle, 0, 1, "col", True, False)[1][
        :-1
    ]


def cholesky_solver(symmetric: Array) -> Solver:
    """Overwrites its argument."""
    lower, failed = scipy.linalg.lapack.dpotrf(symmetric.T, lower=1, clean=0, overwrite_a=1)
    if failed or not np.isfinite(lower.diagonal()).all():
        raise ArithmeticError("the matrix is not positive definite")
    if not len(lower):
        return lambda right: right
    return lambda right: scipy.linalg.lapack.dtrtrs(
        lower, scipy.linalg.lapack.dtrtrs(lower, right, lower=1)[0], lower=1, trans=1
    )[0]


def band_solver(band: Array) -> Solver:
    """Row k of `band` holds the k-th diagonal below the main one. Overwrites it."""
    lower, failed = scipy.linalg.lapack.dpbtrf(band, lower=1, overwrite_ab=1)
    if failed:
        raise ArithmeticError("the matrix is not positive definite")
    return lambda right: scipy.linalg.lapack.dpbtrs(lower, right, lower=1)[0]


def band_times(band: Array, vector: Array) -> Array:
    return scipy.linalg.blas.dsbmv(len(band) - 1, 1.0, band, vector, lower=1)
