"""One problem in mid-drag: go on from the last answer's free set, in plain float64.

Where that fails, the other solvers take over.
"""

from dataclasses import replace

import numpy as np

from svm_playground.arrays import EPSILON, Floats, greatest
from svm_playground.solver.batch.matrices import FeatureMatrices
from svm_playground.solver.batch.pivoting import TIE
from svm_playground.solver.batch.solve import MOST_FREE_WHEN_WARM
from svm_playground.solver.batch.starts import STORED_ENTRIES
from svm_playground.solver.certificate import TOLERANCE, certify
from svm_playground.solver.classifier import classifier_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_rows import PairedQuickRows, QuickRows
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.mass import has_mass_left, settled
from svm_playground.solver.polish import Candidate
from svm_playground.solver.search import Found, Stop
from svm_playground.solver.swaps import swap
from svm_playground.solver.warm_start import with_mass


def resume(mapped: MappedPoints, dual: Dual, hint: Floats) -> Found | None:
    """A proved answer, if one lies within a few steps of `hint`, which is the α before the move."""
    sides, bounds, kernel = dual.sides, dual.bounds, mapped.kernel
    alphas = np.minimum(with_mass(dual, np.maximum(hint, 0)), bounds)
    free = ((alphas > 0) & (alphas < bounds)).nonzero()[0]
    support = np.count_nonzero(alphas)
    if len(free) > MOST_FREE_WHEN_WARM or (kernel and support * len(sides) > STORED_ENTRIES):
        return None
    if not (support or dual.is_paired):
        return None
    quick_rows = PairedQuickRows if dual.is_paired else QuickRows
    matrix = quick_rows(mapped) if kernel else FeatureMatrices.of_one(mapped)
    dual = own = dual.sized(largest := float(matrix.largest))
    noise = 4 * EPSILON * largest * float((beta := alphas * sides).dot(sides))
    if not noise < TOLERANCE * dual.scale:
        return None
    if dual.is_paired and dual.mass is not None and has_mass_left(dual, beta):
        own = replace(dual, mass=None)
    residuals = dual.residuals(beta, matrix.times(beta))
    if (ended := swap(own, matrix.rows, largest, alphas, residuals, free, max(dual.pricing, noise))) is None:
        return None

    beta, (steps, free), ordinary = alphas * sides, ended, None
    room = [
        min(pair[0], pair[1] - pair[0])
        for pair in zip(alphas[free].tolist(), bounds[free].tolist(), strict=True)
    ]
    is_clear = min(room, default=0.0) > TIE * greatest(alphas)
    if not is_clear:
        beta = dual.snapped(np.clip(beta, dual.lower, dual.upper))
    if dual.mass is not None:
        ordinary = settled(dual, beta, dual.targets - residuals)
        dual, beta = ordinary.dual, ordinary.beta
    evaluation = matrix.evaluate(beta)
    if dual.bias and is_clear and dual.ridge is None:
        b = float(dual.targets[free[0]] - evaluation.scores[free[0]])
    else:
        b = float(dual.best_bias(beta, evaluation.scores))
    certificate = certify(dual, beta, b, evaluation)
    if not (certificate.holds and (evaluation.norm_is_resolved or not dual.has_margin)):
        return None
    candidate = Candidate(beta, b, evaluation, certificate, None, ordinary)
    is_unique = None if dual.ridge is None else True
    return Found(candidate, classifier_of(mapped, beta, b, evaluation.w), is_unique, steps, True, Stop.PROVED)
