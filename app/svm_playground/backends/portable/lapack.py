"""The factorisations of `backends/lapack.py`, built from numpy's."""

from collections.abc import Callable
from math import hypot

import numpy as np

from svm_playground.backends import Array

Solver = Callable[[Array], Array]

_BLOCK = 32
"""numpy solves a triangle as it would any matrix, in cubic time, so it gets small blocks."""


def solve_triangle(triangle: Array, right: Array, *, transposed: bool = False) -> Array:
    if transposed:  # Read backwards, a lower triangle is an upper one.
        return solve_triangle(triangle.T[::-1, ::-1], right[::-1])[::-1].copy()
    solution = np.array(right, float)
    for end in range(len(right), 0, -_BLOCK):
        block = slice(max(end - _BLOCK, 0), end)
        rest = solution[block] - triangle[block, end:] @ solution[end:]
        solution[block] = solve_square(np.triu(triangle[block, block]), rest)
    return solution


def solve_square(system: Array, right: Array) -> Array:
    try:
        return np.linalg.solve(system, right)
    except np.linalg.LinAlgError:
        return right


def full_qr(columns: Array) -> tuple[Array, Array]:
    axes, triangle = np.linalg.qr(columns, "complete")
    return axes, triangle[: columns.shape[1]]


def independent_columns(columns: Array, tolerance: float) -> Array:
    remainders = np.array(columns, float)
    floor, chosen = tolerance * np.linalg.norm(remainders, axis=0).max(), []
    for _ in range(min(columns.shape)):
        distances = np.linalg.norm(remainders, axis=0)
        if not distances[farthest := distances.argmax()] > floor:
            break
        chosen.append(farthest)
        axis = remainders[:, farthest] / distances[farthest]
        remainders -= np.outer(axis, axis @ remainders)
        remainders[:, farthest] = 0
    return np.array(chosen, np.intp)


def independent_cholesky(symmetric: Array, tolerance: float) -> tuple[Array, Array]:
    rows, remainder, chosen = np.zeros(symmetric.shape), symmetric.diagonal().copy(), []
    for rank in range(len(symmetric)):
        if not remainder[pivot := remainder.argmax()] > tolerance:
            break
        chosen.append(pivot)
        rows[rank] = (symmetric[pivot] - rows[:rank, pivot] @ rows[:rank]) / np.sqrt(remainder[pivot])
        rows[rank, pivot] = np.sqrt(remainder[pivot])
        remainder -= rows[rank] ** 2
        remainder[pivot] = -np.inf
    return np.array(chosen, np.intp), np.triu(rows[: len(chosen), chosen])


def without_first_column(triangle: Array) -> Array:
    rest = np.ascontiguousarray(np.triu(triangle)[:, 1:])
    for row in range(len(rest) - 1):
        pair = rest[row : row + 2, row:]
        top, below = pair[:, 0].tolist()
        if length := hypot(top, below):
            pair[:] = np.array([[top, below], [-below, top]]) / length @ pair
    return np.triu(rest[:-1])


def cholesky_solver(symmetric: Array) -> Solver:
    upper = _cholesky(symmetric)
    return lambda right: solve_triangle(upper, solve_triangle(upper, right, transposed=True))


def band_solver(band: Array) -> Solver:
    """In blocks at least as wide as the band, the matrix is block tridiagonal."""
    size, count = max(len(band), _BLOCK), band.shape[1]
    blocks = [np.arange(start, min(start + size, count)) for start in range(0, count, size)]
    triangles, couplings = [], [np.zeros((0, len(blocks[0])))]
    for block, following in zip(blocks, [*blocks[1:], np.arange(0)], strict=True):
        triangles.append(_cholesky(_from_band(band, block, block) - couplings[-1].T @ couplings[-1]))
        couplings.append(solve_triangle(triangles[-1], _from_band(band, block, following), transposed=True))

    def solve(right: Array) -> Array:
        solution, part = np.array(right, float), np.zeros(0)
        for block, triangle, coupling in zip(blocks, triangles, couplings, strict=False):
            solution[block] = part = solve_triangle(triangle, right[block] - part @ coupling, transposed=True)
        part = np.zeros(0)
        for block, triangle, coupling in zip(blocks[::-1], triangles[::-1], couplings[::-1], strict=False):
            solution[block] = part = solve_triangle(triangle, solution[block] - coupling @ part)
        return solution

    return solve


def band_times(band: Array, vector: Array) -> Array:
    product: Array = band[0] * vector
    for offset in range(1, len(band)):
        product[offset:] += band[offset, :-offset] * vector[:-offset]
        product[:-offset] += band[offset, :-offset] * vector[offset:]
    return product


def _from_band(band: Array, rows: Array, columns: Array) -> Array:
    offsets = np.abs(rows[:, None] - columns)
    entries = band[np.minimum(offsets, len(band) - 1), np.minimum(rows[:, None], columns)]
    return np.where(offsets < len(band), entries, 0)


def _cholesky(symmetric: Array) -> Array:
    try:
        upper = np.linalg.cholesky(symmetric, upper=True)
    except np.linalg.LinAlgError:
        upper = np.full((1, 1), np.nan)
    if not np.isfinite(upper.diagonal()).all():
        raise ArithmeticError("the matrix is not positive definite")
    return upper
