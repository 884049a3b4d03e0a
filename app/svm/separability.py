"""Whether a hard margin exists, with a witness when it does not.

By Farkas' lemma, no hyperplane separates the classes exactly when some weights λ ≥ 0, not all 0,
give Σ λᵢyᵢφ(xᵢ) = 0 (and Σ λᵢyᵢ = 0 with a bias). Non-negative least squares looks for them.
"""

from dataclasses import dataclass

import numpy as np

from app.backends.programs import non_negative_fit
from app.svm.arrays import EPSILON, Floats, Indices
from app.svm.problem import Problem
from app.svm.scaling import Scaling
from app.svm.solver.kernel_gram import finite_features

WITNESS_TOLERANCE = 1e-9
"""For the distance between the hulls, relative to the radius of the data in feature space."""
_TOUCHING = 1e-10
"""For the same distance after whitening, where no direction is small merely through its units."""
_NEGLIGIBLE_WEIGHT = 1e-13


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
    def standings(self) -> dict[str, Indices]:
        return {"witness": np.flatnonzero(self.weights > 0)}


def find_witness(problem: Problem) -> Witness | None:
    if (weights := _contradiction(problem)) is not None:
        return Witness(weights, 0.0, is_contradiction=True)
    lifted = finite_features(problem.kernel, problem.points) if problem.kernel else problem.lifted
    if lifted is None or (weights := _hull_weights(problem, lifted)) is None:
        return None
    residual = (weights * problem.signs) @ lifted
    # One far-off point makes the radius huge, so the witness must also hold at the size of its own points.
    if np.abs(residual).max(initial=0) > WITNESS_TOLERANCE * (weights @ np.abs(lifted)).max(initial=0):
        return None
    centred = lifted - lifted.mean(axis=0) if problem.bias else lifted
    distance = float(np.sqrt((((weights * problem.signs) @ centred) ** 2).sum()))
    radius = float(np.sqrt((centred**2).sum(axis=1).max()))
    return Witness(weights, distance) if distance <= WITNESS_TOLERANCE * radius else None


def _contradiction(problem: Problem) -> Floats | None:
    """The simplest witness: one place that carries both labels."""
    order = np.lexsort(problem.points.T)
    points, signs = problem.points[order], problem.signs[order]
    clashes = np.flatnonzero((points[1:] == points[:-1]).all(axis=1) & (signs[1:] != signs[:-1]))
    if not clashes.size:
        return None
    weights = np.zeros(len(points))
    weights[order[clashes[0] : clashes[0] + 2]] = 1.0 if problem.bias else 0.5
    return weights


def _hull_weights(problem: Problem, lifted: Floats) -> Floats | None:
    signs = problem.signs
    sums = np.array([signs > 0, signs < 0] if problem.bias else [np.ones(len(signs))], float)
    system = np.vstack([_whitened(problem, lifted).T * signs, sums])
    target = np.concatenate([np.zeros(len(system) - len(sums)), np.ones(len(sums))])
    if (weights := non_negative_fit(system, target)) is None:
        return None
    weights[weights < _NEGLIGIBLE_WEIGHT] = 0
    if not np.linalg.norm(system @ weights - target) <= _TOUCHING:
        return None
    normalised: Floats = weights / (sums.T @ (sums @ weights))
    return normalised


def _whitened(problem: Problem, lifted: Floats) -> Floats:
    """An orthogonal basis of the features, (n, rank): separability depends only on their span."""
    scaling = Scaling.identity()
    if not problem.kernel and (alike := problem.features.well_placed()):
        scaling = Scaling.fit(problem.points)
        lifted = alike.lift(scaling.apply(problem.points))
    centred = lifted - lifted.mean(axis=0) if problem.bias else lifted
    spread, size = np.abs(centred).max(axis=0), np.abs(lifted).max(axis=0)
    varies = spread > 4 * EPSILON * size
    if not varies.any():
        return np.zeros((len(lifted), 0))
    basis, singular, _ = np.linalg.svd((centred[:, varies] / spread[varies]).astype(float), False)

    # Points typed on a line leave it by their rounding to binary, which is no real direction.
    offset = max(
        float((size[varies] / spread[varies]).max()), float(np.abs(scaling.mean / scaling.scale).max())
    )
    floor = min(8 * problem.space.roundings * EPSILON * max(offset, 4.0), WITNESS_TOLERANCE)
    kept: Floats = basis[:, singular > floor * singular[0]]
    return kept / float(np.abs(kept).max())
