"""Proofs that linear equations in the true features have a solution near one that was found in floats.

Krawczyk's test gives one from bounds on the features' rounding, but only for independent equations. Ties and
redundant features make them dependent, and no bound can tell that from nearly dependent. So for typed
formulas, the equations that follow from the others are first removed in exact arithmetic.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any

import numpy as np

from svm_playground.arrays import LONG_DOUBLE_EPSILON, Floats, LongDouble
from svm_playground.deadline import Deadline
from svm_playground.kernels.formulas.features import TypedFeatures
from svm_playground.kernels.formulas.kernel import TypedKernel
from svm_playground.kernels.formulas.symbolic import (
    UNIT,
    ZERO,
    Expression,
    approximate,
    constant,
    expression_of,
)
from svm_playground.kernels.linear import LinearSpace
from svm_playground.models.problem import Problem
from svm_playground.solver import exact

_SATISFIED = 1e-7
"""For the residual of an equation that a solution seems to meet, relative to the size of its terms."""
_MOST_ENTRIES = 200_000
"""Of a system that is written out exactly."""

Equation = dict[int, Expression]
"""The coefficients of a sum that must be 0, by the index of their unknown"""
Vector = dict[Any, Fraction]
"""Sparse: it holds no 0"""


def distance_to_zero_sum(problem: Problem, start: Floats, room: Floats, deadline: Deadline) -> Floats | None:
    """For each point, how far from `start` some a with Σ aᵢyᵢφ(xᵢ) = 0, and Σ aᵢyᵢ = 0 with a bias, lies.

    None unless that is proved to be within `room`.
    """
    used = np.flatnonzero((start != 0) | (room > 0))
    moves, signed, room = np.zeros(len(start)), (start * problem.signs)[used], room[used]
    found = None if used.size else room
    if found is None and not problem.kernel:
        values, errors = _rounded_features(problem, skips_redundant=True)
        found = _krawczyk(values[used].T, errors[used].T, signed, room)
    if found is None:
        systems = (_transposed(points) for points in _symbolic_features(problem.among(used), deadline))
        found = _symbolic_distance(systems, signed, room, deadline)
    if found is None:
        return None
    moves[used] = found
    return moves


def distance_to_boundary_through(
    problem: Problem, start: Floats, room: Floats, deadline: Deadline
) -> Floats | None:
    """The same for w, followed by b with a bias, and an f that is 0 at every point."""
    found = _krawczyk(*_rounded_features(problem, skips_redundant=False), start, room)
    if found is not None:
        return found
    systems = (
        [dict(enumerate(features.values())) for features in points]
        for points in _symbolic_features(problem, deadline)
    )
    return _symbolic_distance(systems, start, room, deadline)


def _rounded_features(problem: Problem, *, skips_redundant: bool) -> tuple[Floats, Floats]:
    """φ of each point, followed by 1 with a bias, and bounds on their errors."""
    values = problem.lifted
    errors = 3 * problem.lift_precision * np.abs(values) + problem.lift_errors
    if skips_redundant and isinstance(problem.space, TypedFeatures):
        needed = _needed_features(problem.space, problem.bias)
        values, errors = values[:, needed], errors[:, needed]
    elif skips_redundant and problem.bias and problem.features.has_constant:
        varies = np.ptp(values, axis=0) > 0
        # If several columns look constant, rounding may have flattened one that is not.
        if np.count_nonzero(~varies) == 1:
            values, errors = values[:, varies], errors[:, varies]
    elif skips_redundant and isinstance(problem.space, LinearSpace):
        # A constant column says no more than the bias does, and a column of zeros says nothing.
        points = problem.given_points
        is_needed = np.ptp(points, axis=0) > 0 if problem.bias else points.any(axis=0)
        if problem.unscaled and not problem.bias:
            is_needed = np.ptp(problem.unscaled.sample, axis=0) > 0
        values, errors = values[:, is_needed], errors[:, is_needed]
    ones = np.ones((len(values), int(problem.bias)))
    return np.hstack([values, ones]), np.hstack([errors, 0 * ones])


@lru_cache(maxsize=64)
def _needed_features(space: TypedFeatures, bias: bool) -> list[int]:
    """Those that are no rational combination of the others everywhere. It saves exact work on each point."""
    basis, trees = _Echelon(Deadline(inf)), space.trees
    basis.add(dict(constant(bias)))
    try:
        return [
            index for index, tree in enumerate(trees) if basis.add(dict(expression_of(tree, {}, space.axes)))
        ]
    except exact.TooHardError:
        return list(range(len(trees)))


def _symbolic_features(problem: Problem, deadline: Deadline) -> Iterator[list[dict[object, Expression]]]:
    """φ of each point exactly, for each reading. Polynomials have a quicker way, in `exact`."""
    space = problem.space
    if not isinstance(space, TypedFeatures | TypedKernel) or exact.is_available(problem):
        return
    for numerators, denominator in exact.readings(problem):
        points = []
        for row in numerators:
            _check(deadline)
            points.append(space.symbolic_lift(tuple(Fraction(each, denominator) for each in row)))
            if problem.bias:
                # This replaces a kernel's term without z, which drops out of f because Σβ = 0.
                points[-1][UNIT] = constant(1)
        yield points


def _transposed(points: list[dict[object, Expression]]) -> list[Equation]:
    equations: dict[object, Equation] = {}
    for index, features in enumerate(points):
        for name, value in features.items():
            equations.setdefault(name, {})[index] = value
    return list(equations.values())


def _symbolic_distance(
    systems: Iterator[list[Equation]], start: Floats, room: Floats, deadline: Deadline
) -> Floats | None:
    with suppress(exact.TooHardError):
        for equations in systems:
            kept = _independent(equations, start, np.maximum(np.abs(start), room), deadline)
            if len(kept) * len(start) > _MOST_ENTRIES:
                return None
            values, errors = np.zeros((2, len(kept), len(start)), LongDouble)
            for row, equation in enumerate(kept):
                for column, value in equation.items():
                    _check(deadline)
                    values[row, column], errors[row, column] = approximate(value)
            if (found := _krawczyk(values, errors, start, room)) is not None:
                return found
    return None


def _independent(
    equations: list[Equation], start: Floats, sizes: Floats, deadline: Deadline
) -> list[Equation]:
    """Equations that imply all of these, and that `start` nearly solves, with the known dependence removed.

    An equation is Σ monomial·(a sum with rational coefficients) = 0. Where `start` makes such a sum 0 on its
    own, as with a tie, that becomes an equation in its own right. An original equation is kept only if it is
    no rational combination of those and of the others.
    """
    split: list[dict[object, Vector]] = [{} for _ in equations]
    for sums, equation in zip(split, equations, strict=True):
        for column, value in equation.items():
            for monomial, coefficient in value:
                sums.setdefault(monomial, {})[column] = coefficient
    rational, others = _Echelon(deadline), _Echelon(deadline)
    for vector in (vector for sums in split for vector in sums.values()):
        largest = max(map(abs, vector.values()))
        columns, row = list(vector), np.array([float(each / largest) for each in vector.values()])
        if abs(row @ start[columns]) <= _SATISFIED * (np.abs(row) @ sizes[columns]):
            rational.add(vector)
    kept = [{column: constant(each) for column, each in row.items()} for row in rational.rows.values()]
    for sums, equation in zip(split, equations, strict=True):
        remainder = {
            (monomial, column): each
            for monomial, vector in sums.items()
            for column, each in rational.reduced(vector).items()
        }
        if others.add(remainder):
            kept.append({column: value for column, value in equation.items() if value != ZERO})
    return kept


class _Echelon:
    """A basis of the vectors that were added, by Gaussian elimination."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self.rows: dict[Any, Vector] = {}
        """By pivot. Each is 1 at its own, and 0 at those before it."""

    def reduced(self, vector: Vector) -> Vector:
        _check(self._deadline)
        vector = dict(vector)
        for pivot, row in self.rows.items():
            if factor := vector.get(pivot):
                _check(self._deadline)
                for key, each in row.items():
                    vector[key] = vector.get(key, 0) - factor * each
        return {key: each for key, each in vector.items() if each}

    def add(self, vector: Vector) -> bool:
        """Whether it was independent."""
        if vector := self.reduced(vector):
            pivot = max(vector, key=lambda key: abs(vector[key]))
            self.rows[pivot] = {key: each / vector[pivot] for key, each in vector.items()}
        return bool(vector)


def _check(deadline: Deadline) -> None:
    if deadline.passed:
        raise exact.TooHardError


def _krawczyk(values: Floats, errors: Floats, start: Floats, room: Floats) -> Floats | None:
    """How far from `start` a solution of Ax = 0 lies, for every A within `errors` of `values`.

    With D = diag(room) and the SVD AD = USVᵀ, let P = S⁻¹Uᵀ. Then x = start + DVu is a solution if
    (PADV)u = −PA·start. That matrix is nearly the identity, which bounds u.
    """
    if not len(values):
        return np.zeros(len(start))
    if len(values) > len(start):
        return None
    with np.errstate(all="ignore"):
        errors = errors + sum(values.shape) * LONG_DOUBLE_EPSILON * np.abs(values)
        scaled = values * room
        sizes = np.abs(scaled).max(axis=1)
        if not (sizes.all() and np.isfinite(sizes).all()):
            return None
        left, singular, right = np.linalg.svd((scaled / sizes[:, None]).astype(float), full_matrices=False)
        inverse = left.T / singular[:, None] / sizes
        defects = np.abs(np.eye(len(values)) - inverse @ (scaled @ right.T)).sum(axis=1)
        contraction = (defects + 2 * np.abs(inverse) @ (errors @ (room * np.abs(right).sum(axis=0)))).max()
        residual = np.abs(inverse @ (values @ start)) + 2 * np.abs(inverse) @ (errors @ np.abs(start))
        shares = np.abs(right).sum(axis=0) * float(residual.max() / (1 - contraction))
    return room * shares if contraction < 1 and shares.max() < 1 else None
