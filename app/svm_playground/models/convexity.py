"""Whether a problem is convex, with a proof when it is not.

It is convex exactly when vᵀKv ≥ 0 for every v, or with a bias for every v that sums to 0. Otherwise the dual
can have several local maxima that all pass the certificate, so none may be called optimal.
"""

from dataclasses import dataclass
from itertools import count, takewhile

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.models.problem import Problem
from svm_playground.solver.semidefinite import is_semidefinite

_FIRST_LOOK = 200
"""Points to try first. Their eigenvectors take milliseconds, and usually give a direction."""


@dataclass(frozen=True)
class Concavity:
    weights: Floats
    """(n,): the direction v, of length 1, on as few points as were found to show it"""
    curvature: float
    """vᵀKv"""
    status = "not_a_kernel"

    @property
    def support_status(self) -> dict[str, Indices]:
        return {"witness": np.flatnonzero(self.weights)}


def find_concavity(problem: Problem) -> Concavity | None:
    if not (kernel := problem.kernel) or kernel.is_definite:
        return None
    points = problem.without_absent().points
    gram, noise = kernel.gram(points, points), kernel.noise(points)
    if is_semidefinite(_centred(gram, problem.bias), noise):
        return None

    entry_error = (4 * EPSILON + kernel.precision(EPSILON)) * kernel.largest_entry(points)

    def lowest(members: Indices) -> tuple[float, Floats]:
        """The direction of least vᵀKv among these points, after an upper bound on its true value."""
        eigenvalues, vectors = np.linalg.eigh(_centred(gram[np.ix_(members, members)], problem.bias))
        direction = vectors[:, 0] - problem.bias * vectors[:, 0].mean()
        return float(eigenvalues[0] + entry_error * np.abs(direction).sum() ** 2), direction

    for members in (np.arange(0, len(points), -(-len(points) // _FIRST_LOOK)), np.arange(len(points))):
        if (whole := lowest(members))[0] < -noise / 4:
            break
    else:
        return None
    # A few points are easier to look at, and to check by hand.
    ranked = members[np.argsort(-np.abs(whole[1]))]
    sizes = takewhile(
        lambda size: size < min(len(members), _FIRST_LOOK), (int(1.4**step) for step in count(2))
    )
    for few in (_worst_pair(gram, problem.bias), *(ranked[:size] for size in sizes)):
        if (part := lowest(few))[0] < min(-noise, whole[0] / 1000):
            members, whole = few, part
            break
    weights = np.zeros(len(points))
    weights[members] = whole[1]
    return Concavity(problem.spread(weights), float(weights @ gram @ weights))


def _centred(gram: Floats, bias: bool) -> Floats:
    """With a bias, projected onto the directions that sum to 0."""
    if not bias:
        return gram
    means = gram.mean(axis=0)
    centred: Floats = gram - means
    centred -= (means - means.mean())[:, None]
    return centred


def _worst_pair(gram: Floats, bias: bool) -> Indices:
    """The two whose squared distance in feature space is least."""
    own = gram.diagonal()
    distances = own + own[:, None] - 2 * (gram if bias else np.abs(gram))
    return np.unique(np.unravel_index(distances.argmin(), gram.shape))
