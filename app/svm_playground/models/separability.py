"""Whether a hard margin exists, with a witness when it does not.

By Farkas' lemma, no hyperplane separates the classes exactly when some weights λ ≥ 0, not all 0,
give Σ λᵢyᵢφ(xᵢ) = 0 (and Σ λᵢyᵢ = 0 with a bias). Non-negative least squares looks for them.

It works on rounded features, where a thin margin looks like none. So its result is only a candidate, until
exact arithmetic or a bound on the rounding confirms it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import TypeVar

import numpy as np

from svm_playground.arrays import EPSILON, BigInts, Floats, Indices, Mask
from svm_playground.backends.programs import non_negative_fit
from svm_playground.deadline import Deadline
from svm_playground.kernels.linear import LinearSpace
from svm_playground.models.dependent_columns import with_independent_columns
from svm_playground.models.problem import Problem
from svm_playground.models.zero_sums import distance_to_zero_sum
from svm_playground.solver import exact
from svm_playground.solver.kernel_gram import finite_features

WITNESS_TOLERANCE = 1e-9
"""For the distance between the hulls, relative to the radius of the data in feature space."""
_TOUCHING = 1e-10
"""For the same distance after whitening, where no direction is small merely through its units."""
_NEGLIGIBLE_WEIGHT = 1e-13
_LEAST_SHARE = 1e-4
"""Of the weight, spread evenly, in a witness that uses every point."""
_MOST_COMPARED = 2000
"""Points, for the search through all pairs."""


@dataclass(frozen=True)
class Witness:
    weights: Floats
    """(n,): they sum to 1 in each class, or to 1 overall without a bias"""
    distance: float
    """‖Σ weightᵢ yᵢ φ(xᵢ)‖ as measured"""
    is_contradiction: bool = False
    """Whether it is just one position with both labels"""
    status = "not_separable"

    @property
    def support_status(self) -> dict[str, Indices]:
        return {"witness": np.flatnonzero(self.weights > 0)}


Kind = TypeVar("Kind", bound=Witness)


def signed_features(problem: Problem) -> Iterator[BigInts]:
    """Exactly, for each reading of the points: yᵢφ(xᵢ), and after it yᵢ with a bias."""
    for lifted in exact.features(problem):
        constants = np.ones((len(lifted), int(problem.bias)), object)
        yield np.hstack([lifted, constants]) * problem.signs.astype(int).astype(object)[:, None]


def find_witness(problem: Problem, deadline: Deadline | None = None) -> Witness | None:
    if (weights := _contradiction(problem)) is not None:
        return Witness(weights, 0.0, is_contradiction=True)
    deadline = deadline or Deadline(inf)
    for form, lifted, errors in feature_forms(problem):
        if witness := _from_features(form, lifted, errors, deadline):
            return measured_in(problem, form, witness)
    return _indistinguishable_pair(problem.written_out(), deadline)


def feature_forms(problem: Problem) -> Iterator[tuple[Problem, Floats, Floats]]:
    """Problems with the same witnesses, each with explicit features and a bound on their errors."""
    if plain := with_independent_columns(problem):
        yield plain, plain.lifted, plain.lift_errors
    if not (problem := problem.written_out()).kernel:
        yield problem, problem.lifted, problem.lift_errors
    elif (lifted := finite_features(problem.definite_kernel(problem.bias), problem.points)) is not None:
        yield problem, lifted, np.zeros(lifted.shape)


def measured_in(problem: Problem, form: Problem, witness: Kind) -> Kind:
    """With its distance in the problem's own space, if it was found among other columns."""
    if form.points is problem.points:
        return witness
    return replace(
        witness, distance=float(np.linalg.norm((witness.weights * problem.signs) @ problem.centred))
    )


def whitened(problem: Problem, lifted: Floats, errors: Floats) -> tuple[Problem, Floats]:
    """The problem in which to confirm a witness, and the features in which to look for one."""
    conditioned = problem.well_conditioned()
    if conditioned is problem:
        return problem, _whitened(problem, lifted, errors)
    return conditioned, _whitened(conditioned, conditioned.lifted, conditioned.lift_errors)


def _from_features(problem: Problem, lifted: Floats, errors: Floats, deadline: Deadline) -> Witness | None:
    conditioned, basis = whitened(problem, lifted, errors)
    if (weights := _hull_weights(problem, basis)) is None:
        return None
    if not _is_confirmed(plainest(conditioned, weights > 0), weights, deadline):
        if exact.is_available(problem):
            weights = _exact_weights(plainest(problem, slice(None)), np.flatnonzero(weights), deadline)
        else:
            # The first candidate may rest on a tie that only rounding made. One that uses every point won't.
            weights = _hull_weights(problem, basis, least=_LEAST_SHARE / len(weights))
            if weights is not None and not _is_confirmed(problem, weights, deadline):
                return None
    distance = None if weights is None else small_distance(problem, lifted, errors, weights)
    return None if weights is None or distance is None else Witness(weights, distance)


def small_distance(problem: Problem, lifted: Floats, errors: Floats, weights: Floats) -> float | None:
    """‖Σ weightᵢ yᵢ φ(xᵢ)‖, if it is small enough for a witness."""
    residual, error = (weights * problem.signs) @ lifted, float((weights @ errors).sum())
    # One far-off point makes the radius huge, so the witness must also hold at the size of its own points.
    if (
        np.abs(residual).max(initial=0)
        > WITNESS_TOLERANCE * (weights @ np.abs(lifted)).max(initial=0) + error
    ):
        return None
    centred = lifted - lifted.mean(axis=0) if problem.bias else lifted
    distance = float(np.sqrt((((weights * problem.signs) @ centred) ** 2).sum()))
    radius = float(np.sqrt((centred**2).sum(axis=1).max()))
    return distance if distance <= WITNESS_TOLERANCE * radius + error else None


def plainest(problem: Problem, used: Mask | slice) -> Problem:
    """A problem with the same witnesses among these points, and fewer equations that follow from the others.

    For a hyperplane with a bias, neither the scaling counts nor a column that is constant or repeated there.
    """
    if not (type(problem.space) is LinearSpace and problem.bias):
        return problem
    points = problem.given_points
    distinct = {column.tobytes(): index for index, column in enumerate(points[used].T) if np.ptp(column)}
    kept = sorted(distinct.values()) or [0]
    return replace(problem, points=points[:, kept], space=LinearSpace(len(kept)), unscaled=None)


def _is_confirmed(problem: Problem, weights: Floats, deadline: Deadline) -> bool:
    """Whether the true features have a witness so near to these weights that it is positive too."""
    return distance_to_zero_sum(problem, weights, weights / 2, deadline) is not None


def _indistinguishable_pair(problem: Problem, deadline: Deadline) -> Witness | None:
    """Two points of opposite classes that a kernel cannot tell apart, such as one that ignores x₂."""
    kernel, points = problem.kernel, problem.points
    if not kernel or kernel.has_full_rank or len(points) > _MOST_COMPARED:
        return None
    positives, negatives = (np.flatnonzero(problem.signs == sign) for sign in (1, -1))
    own = kernel.diagonal(points)
    distances = own[positives, None] + own[negatives] - 2 * kernel.gram(points[positives], points[negatives])
    if not distances.size or distances.min() > kernel.noise(points):
        return None
    row, column = np.unravel_index(distances.argmin(), distances.shape)
    weights = np.zeros(len(points))
    weights[[positives[row], negatives[column]]] = 1.0 if problem.bias else 0.5
    return Witness(weights, 0.0) if _is_confirmed(problem, weights, deadline) else None


def _contradiction(problem: Problem) -> Floats | None:
    """The simplest witness: one position that carries both labels."""
    order = np.lexsort(problem.given_points.T)
    points, signs = problem.given_points[order], problem.signs[order]
    clashes = np.flatnonzero((points[1:] == points[:-1]).all(axis=1) & (signs[1:] != signs[:-1]))
    if not clashes.size:
        return None
    weights = np.zeros(len(points))
    weights[order[clashes[0] : clashes[0] + 2]] = 1.0 if problem.bias else 0.5
    return weights


def _hull_weights(problem: Problem, basis: Floats, least: float = 0.0) -> Floats | None:
    """A candidate witness, with no weight below `least`."""
    system, target = _equations(problem, basis)
    sums = system[target > 0]
    if (weights := non_negative_fit(system, target - least * system.sum(axis=1))) is None:
        return None
    weights = np.where(weights < _NEGLIGIBLE_WEIGHT, 0.0, weights) + least
    if not np.linalg.norm(system @ weights - target) <= _TOUCHING:
        return None
    normalised: Floats = weights / (sums.T @ (sums @ weights))
    return normalised


def _equations(problem: Problem, features: Floats) -> tuple[Floats, Floats]:
    """What a witness must solve: the features cancel, and the weights have their sums."""
    signs = problem.signs
    sums = np.array([signs > 0, signs < 0] if problem.bias else [np.ones(len(signs))], float)
    system = np.vstack([features.T * signs, sums])
    return system, np.repeat([0.0, 1.0], [features.shape[1], len(sums)])


def _exact_weights(problem: Problem, likely: Indices, deadline: Deadline) -> Floats | None:
    """From among the likely points if they have a witness, and else from all."""
    weights = np.zeros(len(problem.signs))
    with suppress(exact.TooHardError):
        for used in (likely, np.arange(len(weights))):
            for rows in signed_features(problem.among(used)):
                rows = np.column_stack([rows, np.ones(len(rows), object)])
                target = np.array([0] * (rows.shape[1] - 1) + [1 + problem.bias], object)
                if found := exact.non_negative_solution(rows, target, deadline):
                    weights[used] = found[0] / found[1]
                    return weights
    return None


def _whitened(problem: Problem, lifted: Floats, errors: Floats) -> Floats:
    """An orthogonal basis of the features, (n, rank): separability depends only on their span."""
    centred = lifted - lifted.mean(axis=0) if problem.bias else lifted
    spread, size = np.abs(centred).max(axis=0), np.abs(lifted).max(axis=0)
    varies = spread > 4 * EPSILON * size + 2 * errors.max(axis=0)
    if not varies.any():
        return np.zeros((len(lifted), 0))
    basis, singular, _ = np.linalg.svd((centred[:, varies] / spread[varies]).astype(float), False)

    # Rounding to binary moves collinear points off their line. That must not count as a direction.
    offset = float((size[varies] / spread[varies]).max())
    if problem.unscaled:
        offset = max(
            offset,
            float(np.abs(problem.unscaled.scaling.mean / problem.given_points.std(axis=0).max()).max()),
        )
    floor = min(8 * problem.space.roundings * EPSILON * max(offset, 4.0), WITNESS_TOLERANCE)
    kept: Floats = basis[:, singular > floor * singular[0]]
    return kept / float(np.abs(kept).max())
