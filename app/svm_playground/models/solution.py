"""An answer, with what it says about each point."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.errors import InputError
from svm_playground.models.problem import Problem
from svm_playground.solver.certificate import TOLERANCE, Certificate
from svm_playground.solver.classifier import Classifier, FeatureClassifier, expansion
from svm_playground.solver.noise import without_noise

_ON_BOUNDARY = 1e-12
"""A y·f this close to 0 is 0, so that rounding does not decide who is misclassified."""
_LEAST_ERROR = 1e-9


class Role(StrEnum):
    OUTSIDE = "outside"
    ON_MARGIN = "on_margin"
    INSIDE_MARGIN = "inside_margin"
    MISCLASSIFIED = "misclassified"


_ROLE_NAMES = np.array([role.value for role in Role], object)
_ROLE_ENDS = np.array([-1 - TOLERANCE, -1 + TOLERANCE, -_ON_BOUNDARY])
"""In −y·f"""


def shares_of(weights: Floats, is_violating: Mask, is_support: Mask) -> dict[str, float]:
    total = weights.sum()
    return {
        "violating": float(weights @ is_violating / total),
        "support": float(weights @ is_support / total),
    }


@dataclass(frozen=True)
class Solution:
    problem: Problem
    classifier: Classifier
    alphas: Floats
    decision: Floats
    """f at each training point"""
    w: Floats | None
    """None for a kernel"""
    margin: float | None
    """1/‖w‖, or None when w = 0"""
    certificate: Certificate
    timed_out: bool
    has_unique_alphas: bool | None = None
    """False if these are the least of many optimal α. None if that was not looked into."""

    @property
    def status(self) -> str:
        return "optimal" if self.certificate.holds else "inexact"

    @property
    def own_error(self) -> float:
        """Relative to the size of f. A point that near to a boundary, or to a tube's edge, lies on it."""
        return 2 * min(self.certificate.kkt, TOLERANCE) + _LEAST_ERROR

    @property
    def norm(self) -> float:
        """‖w‖"""
        return 1 / self.margin if self.margin else 0.0

    @property
    def support_vectors(self) -> Indices:
        return self.alphas.nonzero()[0]

    @cached_property
    def margins(self) -> Floats:
        """y·f"""
        return self.problem.signs * self.decision

    @property
    def slacks(self) -> Floats:
        shortfall = np.maximum(1 - self.margins, 0.0)
        if self.certificate.holds:
            shortfall[~self._may_have_slack | (shortfall < _ON_BOUNDARY)] = 0
        return np.where(self.problem.bounds > 0, shortfall, 0.0)

    @property
    def _may_have_slack(self) -> Mask:
        """At the optimum. Any other slack is rounding."""
        return (
            self.alphas >= self.problem.bounds if self.problem.formulation.bounds_alphas else self.alphas > 0
        )

    @property
    def nu_shares(self) -> dict[str, float]:
        """Of the weight: on points that have slack, and on support vectors. ν lies between the two."""
        return shares_of(self.problem.sample_weights, self.slacks > TOLERANCE, self.alphas > 0)

    @property
    def roles(self) -> list[str]:
        names: list[str] = _ROLE_NAMES[_ROLE_ENDS.searchsorted(-self.margins, side="right")].tolist()
        return names

    @property
    def is_misclassified(self) -> Mask:
        return (self.margins <= _ON_BOUNDARY) & (self.problem.bounds > 0)

    @property
    def support_status(self) -> dict[str, Indices]:
        """The free and the bounded support vectors, and apart from both the misclassified points."""
        support = self.alphas.nonzero()[0]
        is_wrong = self.is_misclassified
        right = support[~is_wrong[support]]
        is_bounded = self.alphas[right] == (
            self.problem.bounds[right] if self.problem.formulation.bounds_alphas else np.inf
        )
        return {"free": right[~is_bounded], "bounded": right[is_bounded], "wrong": is_wrong.nonzero()[0]}

    def without_noise(self) -> "Solution":
        """With 0 for what is only rounding in w and b, unless the proof depends on those digits."""
        classifier, problem, w = self.classifier, self.problem, self.w
        own = classifier.w if isinstance(classifier, FeatureClassifier) else None
        cleaned, b = without_noise(problem, own, classifier.b, self.decision, is_zero=self.margin is None)
        shift = abs(b - classifier.b)
        if isinstance(classifier, FeatureClassifier) and cleaned is not None and cleaned is not own:
            shift += float(np.abs(problem.lifted @ (cleaned - classifier.w)).max())
            classifier = replace(classifier, w=cleaned)
            w = None if w is None else cleaned.astype(float)
        if not shift:
            return self
        # At a large C, even this much slack can outweigh a small ‖w‖².
        cost = 0.0 if problem.is_hard else problem.bounds[self.margins < 1 + TOLERANCE].sum()
        primal, spare = self.certificate.primal, TOLERANCE - self.certificate.worst
        if shift * (primal + cost) > spare * primal / 100:
            return self
        return replace(self, classifier=replace(classifier, b=b), w=w)

    def without_absent(self) -> "Solution":
        if (kept := self.problem.is_present) is None:
            return self
        return replace(
            self, problem=self.problem.among(kept), alphas=self.alphas[kept], decision=self.decision[kept]
        )

    def with_absent(self, problem: Problem) -> "Solution":
        """As the answer to `problem`, which has points of weight 0 besides."""
        decision, is_absent = problem.spread(self.decision), problem.bounds == 0
        decision[is_absent] = self.classifier.decision(problem.points[is_absent])
        if not np.isfinite(decision).all():
            raise InputError("points", "hold one of weight 0 at which f overflows. Leave it out.", "overflow")
        return replace(self, problem=problem, alphas=problem.spread(self.alphas), decision=decision)

    def term(self, index: int) -> Classifier:
        """One point's term of f: αᵢyᵢK(xᵢ, x)."""
        return expansion(self.problem, np.array([index]), self.alphas[[index]] * self.problem.signs[[index]])
