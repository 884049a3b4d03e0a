"""From where the active set stopped to float64 numbers that pass the certificate."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svm_playground.arrays import EPSILON, Floats, LongDouble
from svm_playground.deadline import Deadline
from svm_playground.solver.certificate import TOLERANCE, Certificate, Evaluation, certify
from svm_playground.solver.dual import Dual
from svm_playground.solver.engine import Engine, Iterate
from svm_playground.solver.mass import Settled

_REFINEMENTS = 3


@dataclass(frozen=True)
class Candidate:
    beta: Floats
    b: float
    evaluation: Evaluation
    certificate: Certificate
    stated_w: Floats | None = None
    """None if w is Σ βᵢφ(xᵢ)"""
    settled: Settled | None = None
    """For a ν form: the ordinary problem that this is an answer to"""


@dataclass(frozen=True)
class Polisher:
    dual: Dual
    engine: Engine
    deadline: Deadline
    settled: Settled | None = None

    def candidates(self, iterate: Iterate) -> Iterator[Candidate]:
        """Roundings and refinements of the iterate, the cheapest first. The first that is proved wins."""
        beta = np.clip(iterate.beta, self.dual.lower, self.dual.upper)
        untied = self.dual.snapped(beta)
        yield (candidate := self.measure(untied, iterate.w))
        if not iterate.converged:
            return
        yield from self._cleared(candidate, iterate)
        if untied is not beta:
            yield (candidate := self.measure(beta, iterate.w))
            yield from self._cleared(candidate, iterate)
        if iterate.w is None:
            for _ in range(_REFINEMENTS):
                yield (candidate := self.measure(self._refined(candidate, iterate), None))
                yield from self._cleared(candidate, iterate)

    def measure(self, beta: Floats, w: Floats | None) -> Candidate:
        evaluation = self.engine.evaluate(beta, w, self.deadline)
        b = float(self.dual.best_bias(beta, evaluation.scores))
        return Candidate(beta, b, evaluation, certify(self.dual, beta, b, evaluation), w, self.settled)

    def _refined(self, candidate: Candidate, iterate: Iterate, clearance: float = 0.0) -> Floats:
        """One step of iterative refinement, on residuals from long double. It aims so far past the margin."""
        beta, members = candidate.beta.copy(), iterate.members
        if iterate.basis is not None and members is not None:
            residuals = (self.dual.residuals(beta, candidate.evaluation.scores) - candidate.b)[members]
            residuals += clearance * self.dual.sides[members]
            excess = self.dual.excess(beta.astype(LongDouble)).astype(float)
            beta[members] += iterate.basis.correction(residuals.astype(float), excess)
        return np.clip(beta, self.dual.lower, self.dual.upper)

    def _cleared(self, candidate: Candidate, iterate: Iterate) -> Iterator[Candidate]:
        """Moves f slightly clear of the margin, since a huge C multiplies even a rounding error of slack."""
        dual = self.dual
        if (
            (dual.is_bounded or dual.ridge is not None)
            and not dual.total
            and candidate.certificate.kkt < TOLERANCE
        ):
            yield from (self._inside_tube if dual.is_paired else self._stretched)(candidate, iterate)

    def _inside_tube(self, candidate: Candidate, iterate: Iterate) -> Iterator[Candidate]:
        dual, beta, evaluation = self.dual, candidate.beta, candidate.evaluation
        rounding = EPSILON * (float(np.max(evaluation.magnitudes)) + abs(candidate.b) + dual.scale)
        clearance = min(4 * (candidate.certificate.kkt * dual.scale + rounding), TOLERANCE / 4 * dual.scale)
        if not clearance < (dual.targets[1] - dual.targets[0]) / 2:
            return
        if self.settled:  # ν leaves ε to us, so the tube can widen instead.
            wider = replace(dual, targets=dual.targets - clearance * dual.sides)
            settled = replace(self.settled, dual=wider, setting=self.settled.setting + clearance)
            yield replace(self, dual=wider, settled=settled).measure(beta, iterate.w)
            return
        moved, w = self._refined(candidate, iterate, clearance), iterate.w
        if w is not None:
            w = (w + self.engine.evaluate(moved - beta, None, self.deadline).w).astype(float)  # type: ignore[operator]
        yield self.measure(moved, w)

    def _stretched(self, candidate: Candidate, iterate: Iterate) -> Iterator[Candidate]:
        dual, beta, evaluation, w = self.dual, candidate.beta, candidate.evaluation, iterate.w
        rounding = EPSILON * (float(np.max(evaluation.magnitudes)) + abs(candidate.b) + 4)
        base = candidate.certificate.kkt + rounding
        for excess in (base, 4 * base):
            stretch = 1 + min(excess, TOLERANCE / 4)
            if w is not None:
                yield self.measure(beta, w * stretch)
            elif (np.abs(beta) * stretch < dual.bounds).all():
                yield self.measure(beta * stretch, None)
        # Where one side's bounds dwarf the other's, w is tiny, and only b can clear that side.
        if dual.bias and dual.is_bounded:
            b = candidate.b + min(4 * base, TOLERANCE / 4) * np.sign(dual.bounds @ dual.sides)
            yield replace(candidate, b=float(b), certificate=certify(dual, beta, b, evaluation))
