"""Whether a hard margin exists, with a witness when it does not.

By Farkas' lemma, no hyperplane separates the classes exactly when some weights λ ≥ 0, not all 0,
give Σ λᵢyᵢφ(xᵢ) = 0 (and Σ λᵢyᵢ = 0 with a bias). Non-negative least squares looks for them.

It works on rounded features, where a thin margin looks like none. So its find is only a candidate, until a
bound on the rounding or exact arithmetic confirms it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, BigInts, Floats, Indices
from svm_playground.backends.programs import non_negative_fit
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.solver import exact
from svm_playground.solver.kernel_gram import finite_features

WITNESS_TOLERANCE = 1e-9
"""For the distance between the hulls, relative to the radius of the data in feature space."""
_TOUCHING = 1e-10
"""For the same distance after whitening, where no direction is small merely through its units."""
_NEGLIGIBLE_WEIGHT = 1e-13
_BARELY = 1e-6
_MOST_COMPARED = 2000


@dataclass(frozen=True)
class Witness:
    weights: Floats
    """(n,): they sum to 1 in each class, or to 1 overall without a bias"""
    distance: float
    """‖Σ weightᵢ yᵢ φ(xᵢ)‖ as measured"""
    is_contradiction: bool = False
    """Whether it is just one place with both labels"""
    status = "not_separable"

    @property
    def support_status(self) -> dict[str, Indices]:
        return {"witness": np.flatnonzero(self.weights > 0)}


def signed_features(problem: Problem) -> Iterator[BigInts]:
    """Exactly, for each reading of the points: yᵢφ(xᵢ), and after it yᵢ with a bias."""
    for lifted in exact.features(problem):
        constants = np.ones((len(lifted), int(problem.bias)), object)
        yield np.hstack([lifted, constants]) * problem.signs.astype(int).astype(object)[:, None]


def find_witness(problem: Problem, deadline: Deadline | None = None) -> Witness | None:
    if (weights := _contradiction(problem)) is not None:
        return Witness(weights, 0.0, is_contradiction=True)
    lifted = (
        finite_features(problem.definite_kernel(problem.bias), problem.points)
        if problem.kernel
        else problem.lifted
    )
    if lifted is None:
        return _twins(problem)
    placed = problem.well_conditioned()
    weights = _hull_weights(placed, lifted if placed is problem else placed.lifted)
    # A space that has no exact features is taken at its rounded ones.
    if weights is not None and exact.is_available(problem) and not _survives_rounding(placed, weights):
        weights = _exact_weights(problem, np.flatnonzero(weights), deadline or Deadline(inf))
    if weights is None:
        return None
    residual = (weights * problem.signs) @ lifted
    # One far-off point makes the radius huge, so the witness must also hold at the size of its own points.
    if np.abs(residual).max(initial=0) > WITNESS_TOLERANCE * (weights @ np.abs(lifted)).max(initial=0):
        return None
    centred = lifted - lifted.mean(axis=0) if problem.bias else lifted
    distance = float(np.sqrt((((weights * problem.signs) @ centred) ** 2).sum()))
    radius = float(np.sqrt((centred**2).sum(axis=1).max()))
    # A kernel that barely varies over the points has lost to rounding what might tell them apart.
    if problem.kernel and problem.bias and radius**2 < _BARELY * problem.kernel.largest_entry(problem.points):
        return None
    return Witness(weights, distance) if distance <= WITNESS_TOLERANCE * radius else None


def _twins(problem: Problem) -> Witness | None:
    """Two points of opposite classes that a kernel cannot tell apart, such as one that ignores x₂."""
    kernel, points = problem.kernel, problem.points
    if not kernel or kernel.has_full_rank or len(points) > _MOST_COMPARED:
        return None
    positives, negatives = (np.flatnonzero(problem.signs == sign) for sign in (1, -1))
    own, largest = kernel.diagonal(points), kernel.largest_entry(points)
    distances = own[positives, None] + own[negatives] - 2 * kernel.gram(points[positives], points[negatives])
    row, column = np.unravel_index(distances.argmin(), distances.shape)
    pair = [positives[row], negatives[column]]
    first, second = kernel.gram(problem.long_double_points[pair], problem.long_double_points)
    if (first != second).any() or np.ptp(first) < _BARELY * largest:
        return None
    return Witness(np.isin(np.arange(len(points)), pair) * (1.0 if problem.bias else 0.5), 0.0)


def _contradiction(problem: Problem) -> Floats | None:
    """The simplest witness: one place that carries both labels."""
    order = np.lexsort(problem.given_points.T)
    points, signs = problem.given_points[order], problem.signs[order]
    clashes = np.flatnonzero((points[1:] == points[:-1]).all(axis=1) & (signs[1:] != signs[:-1]))
    if not clashes.size:
        return None
    weights = np.zeros(len(points))
    weights[order[clashes[0] : clashes[0] + 2]] = 1.0 if problem.bias else 0.5
    return weights


def _hull_weights(problem: Problem, lifted: Floats) -> Floats | None:
    system, target = _equations(problem, _whitened(problem, lifted))
    sums = system[target > 0]
    if (weights := non_negative_fit(system, target)) is None:
        return None
    weights[weights < _NEGLIGIBLE_WEIGHT] = 0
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


def _survives_rounding(problem: Problem, weights: Floats) -> bool:
    """Krawczyk's test: the true equations have a solution that is nearer to these weights than 0 is.

    It needs as many weights as equations, which points in general position have.
    """
    used, features = np.flatnonzero(weights), problem.lifted
    if problem.bias and problem.features.has_constant:
        features = features[:, np.ptp(features, axis=0) > 0]
    system, target = _equations(problem, features)
    if len(used) != len(system) or len(system) < problem.lifted.shape[1] + 1:
        return False
    system, weights = system[:, used], weights[used]
    try:
        inverse = np.linalg.inv(system.astype(float))
    except np.linalg.LinAlgError:
        return False
    precision = problem.lift_precision + len(used) * LONG_DOUBLE_EPSILON
    doubt = np.abs(system @ weights - target) + 3 * precision * (np.abs(system) @ weights)
    doubt += 2 * np.max(problem.features.cancelled(LONG_DOUBLE_EPSILON))
    reach = np.abs(inverse) @ doubt + np.abs(np.eye(len(used)) - inverse @ system) @ weights
    return bool((reach < weights / 2).all())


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


def _whitened(problem: Problem, lifted: Floats) -> Floats:
    """An orthogonal basis of the features, (n, rank): separability depends only on their span."""
    centred = lifted - lifted.mean(axis=0) if problem.bias else lifted
    spread, size = np.abs(centred).max(axis=0), np.abs(lifted).max(axis=0)
    varies = spread > 4 * EPSILON * size
    if not varies.any():
        return np.zeros((len(lifted), 0))
    basis, singular, _ = np.linalg.svd((centred[:, varies] / spread[varies]).astype(float), False)

    # Points typed on a line leave it by their rounding to binary, which is no real direction.
    offset = float((size[varies] / spread[varies]).max())
    if problem.unscaled:
        offset = max(
            offset,
            float(np.abs(problem.unscaled.scaling.mean / problem.given_points.std(axis=0).max()).max()),
        )
    floor = min(8 * problem.space.roundings * EPSILON * max(offset, 4.0), WITNESS_TOLERANCE)
    kept: Floats = basis[:, singular > floor * singular[0]]
    return kept / float(np.abs(kept).max())
