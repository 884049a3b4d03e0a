"""Solving in an explicit feature space: the feature maps and the polynomial kernel."""

from collections.abc import Iterator
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, LONG_DOUBLE_EPSILON, Floats, LongDouble, Mask
from svm_playground.deadline import Deadline
from svm_playground.solver import exact
from svm_playground.solver.active_set import descend
from svm_playground.solver.budget import Budget
from svm_playground.solver.certificate import TOLERANCE, Evaluation
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Iterate
from svm_playground.solver.feature_basis import FeatureBasis
from svm_playground.solver.gram import DenseGram, LowRankGram
from svm_playground.solver.interior_point import interior_point
from svm_playground.solver.mapped_points import MappedPoints

_FEW_FEATURES = 70
_INVISIBLE = 1e-9
"""A component of w that moves f by less than this may be rounding of an exact 0."""


class FeatureEngine:
    def __init__(self, mapped: MappedPoints, dual: Dual) -> None:
        self._mapped, self._space, self._dual = mapped, mapped.features, dual
        self._features = mapped.shifted(dual.is_shift_invariant)
        self._sizes = np.abs(mapped.lifted.astype(float))
        self._largest = self._sizes.max(axis=0)

    def cold_start(self, budget: Budget) -> Floats | None:
        features = self._features.astype(float)
        is_wide = features.shape[1] > max(len(features), _FEW_FEATURES)
        gram = DenseGram(features @ features.T) if is_wide else LowRankGram(features, np.zeros(len(features)))
        return interior_point(self._dual, gram, self._dual.targets, budget)

    def search(self, start: Floats, budget: Budget) -> Iterator[Iterate]:
        beta = start.copy()
        basis = FeatureBasis(self._dual, self._features, beta)
        converged = descend(self._dual, basis, beta, budget)
        if self._space.is_kernel:
            yield Iterate(beta, converged, basis, basis.members)
        # Σ βᵢφ(xᵢ) can cancel to nothing, while the basis has w to full precision.
        yield Iterate(beta, converged, basis, basis.members, self._without_noise(basis.w, beta))

    def evaluate(self, beta: Floats, w: Floats | None, deadline: Deadline) -> Evaluation:
        mapped, used = self._mapped, np.flatnonzero(beta)
        coefs = beta[used].astype(LongDouble)
        dual_w = coefs @ self._features[used]
        dual_norm = float(dual_w @ dual_w)
        if w is not None:
            magnitudes = self._sizes @ np.abs(w)
            errors, total = mapped.lift_errors, float(np.abs(beta).sum())
            rounding = (3 * LONG_DOUBLE_EPSILON + mapped.lift_precision) * magnitudes + errors @ np.abs(w)
            # Far from the origin, rounding the features changes the problem.
            drift = np.abs(beta) @ errors + exact.sum_error(
                mapped,
                self._dual.is_shift_invariant,
                beta,
                dual_w,
                TOLERANCE / 100 * total * self._dual.scale,
            )
            dual_rounding = float(drift @ (2 * np.abs(dual_w) + drift))
            scores, norm = mapped.lifted @ w, float(w @ w)
            if self._space.is_kernel:
                rounding += self._restating_error(beta, w, magnitudes)
            return Evaluation(scores, rounding, magnitudes, norm, dual_norm, 0.0, w, dual_rounding)

        w = coefs @ mapped.lifted[used]
        terms = np.abs(beta[used]) @ self._sizes[used]
        precision = LONG_DOUBLE_EPSILON / 2 + mapped.lift_precision
        w_rounding, magnitudes = precision * terms, self._sizes @ terms
        norm_rounding = float(w_rounding @ (2 * np.abs(dual_w).astype(float) + w_rounding))
        scores = mapped.lifted @ w
        if self._is_noise(dual_w.astype(float), beta).all():
            norm_rounding = max(norm_rounding, dual_norm)
        return Evaluation(scores, precision * magnitudes, magnitudes, dual_norm, dual_norm, norm_rounding, w)

    def _restating_error(self, beta: Floats, w: Floats, magnitudes: Floats) -> Floats:
        """A kernel's reply has no w. This is what f loses in the form that it has instead."""
        if self._space.is_stated_by_polynomial:
            return EPSILON / 2 * magnitudes
        from_beta = self.evaluate(beta, None, Deadline(inf))
        distance = np.abs(from_beta.scores - self._mapped.lifted @ w).astype(float)
        error: Floats = distance + from_beta.score_rounding
        return error

    def _without_noise(self, w: Floats, beta: Floats) -> Floats:
        """Make w = 0 and boundaries along an axis exact."""
        return np.where(self._is_noise(w, beta), 0.0, w)

    def _is_noise(self, w: Floats, beta: Floats) -> Mask:
        """The components that are no larger than the rounding of Σ βᵢφ(xᵢ), and leave f as it is."""
        cancelled: Mask = np.abs(w) <= 16 * EPSILON * np.abs(beta).sum() * self._largest
        if not cancelled.any():
            return cancelled
        spreads = np.abs(self._features.astype(float))
        invisible: Mask = np.abs(w) * spreads.max(axis=0) <= _INVISIBLE * self._dual.scale
        return invisible & cancelled
