"""The direction of greatest variance, by Lanczos' method. It needs only products with the matrix."""

from collections.abc import Callable

import numpy as np

from svm_playground.arrays import Floats

_MOST_STEPS = 160
_STEPS_A_CHECK = 4
_ACCURACY = 1e-9
"""For the residual, relative to the eigenvalue."""
_TIE = 1e-6
"""Entries so near in size count as equal, or rounding would choose the sign for symmetric points."""


def top_eigenvector(times: Callable[[Floats], Floats], size: int, without: Floats) -> tuple[float, Floats]:
    """Of a semidefinite matrix, among the unit vectors orthogonal to the orthonormal rows of `without`.

    The first of the vector's largest entries is positive. It is 0 if those rows leave no direction.
    """
    known = len(without)
    most = min(_MOST_STEPS, size - known)
    if most < 1:
        return 0.0, np.zeros(size)
    basis, tridiagonal = np.empty((known + most, size)), np.zeros((most + 1, most + 1))
    basis[:known] = without
    # No pattern in data is likely to be orthogonal to this start. Each axis needs its own: at a repeated
    # eigenvalue, the axis before took all of its start that lay in that eigenspace.
    vector = _orthogonal(np.sin((np.arange(1.0, size + 1) + known * size) ** 2), without)
    length = np.sqrt(vector @ vector)
    for count in range(1, most + 1):
        basis[known + count - 1] = vector = vector / length
        product = times(vector)
        tridiagonal[count - 1, count - 1] = vector @ product
        vector = _orthogonal(product, basis[: known + count])
        tridiagonal[count, count - 1] = length = np.sqrt(vector @ vector)
        is_last = count == most or not length > _ACCURACY * np.sqrt(product @ product)
        if is_last or count % _STEPS_A_CHECK == 0:
            values, vectors = np.linalg.eigh(tridiagonal[:count, :count])
            if is_last or length * abs(vectors[-1, -1]) <= _ACCURACY * values[-1]:
                break
    top = vectors[:, -1] @ basis[known : known + count]
    leading = (np.abs(top) >= (1 - _TIE) * np.abs(top).max()).argmax()
    return max(float(values[-1]), 0.0), top * np.sign(top[leading])


def principal_axis(centred: Floats, without: Floats) -> tuple[float, Floats]:
    """The same for the covariance of these rows. Its eigenvalue comes as a share of their whole variance."""
    centred = centred / (np.abs(centred).max() or 1.0)  # Fourth powers of the entries must fit in float64.
    rest = centred - (centred @ without.T) @ without if len(without) else centred
    variance, axis = top_eigenvector(lambda vector: (rest @ vector) @ rest, rest.shape[1], without)
    return min(variance / (float(np.vdot(centred, centred)) or 1.0), 1.0), axis


def _orthogonal(vector: Floats, rows: Floats) -> Floats:
    for _ in range(2):  # Once leaves rounding along the rows.
        vector = vector - (rows @ vector) @ rows
    return vector
