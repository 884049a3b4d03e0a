"""f as a sum of one term for each point, in plain float64, with a bound on its rounding."""

from typing import Protocol

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.solver.certificate import Evaluation
from svm_playground.solver.classifier import Classifier, FeatureClassifier, KernelClassifier
from svm_playground.solver.kernel_engine import kernel_evaluation
from svm_playground.solver.kernel_rows import KernelRows
from svm_playground.solver.problem import Problem
from svm_playground.solver.protocols import KernelFunction


class Terms(Protocol):
    largest: float
    """At least the largest entry of K"""

    def rows(self, indices: Indices) -> Floats:
        """Of K"""

    def scores(self, beta: Floats) -> Floats:
        """K · β"""

    def evaluate(self, beta: Floats) -> Evaluation: ...

    def classifier(self, beta: Floats, b: float, evaluation: Evaluation) -> Classifier: ...


class FeatureTerms:
    def __init__(self, problem: Problem) -> None:
        self._space = problem.features
        self._features = self._space.float_lift(problem.points)
        self._sizes = np.abs(self._features).max(axis=1)
        self.largest = float(self._sizes.dot(self._sizes))

    def rows(self, indices: Indices) -> Floats:
        rows: Floats = self._features.take(indices, 1).T.dot(self._features)
        return rows

    def scores(self, beta: Floats) -> Floats:
        scores: Floats = self._features.dot(beta).dot(self._features)
        return scores

    def evaluate(self, beta: Floats) -> Evaluation:
        w, total = self._features.dot(beta), float(np.abs(beta).sum())
        precision = (4 + 2 * self._space.roundings) * EPSILON
        w_rounding = precision * total * self._sizes
        w[np.abs(w) <= w_rounding] = 0  # so that a boundary along an axis is exact
        norm, stated = float(w.dot(w)), float(np.abs(w).dot(self._sizes))
        # Setting a component to 0 may have doubled its error.
        norm_rounding = 4 * precision * total * (stated + precision * total * self.largest)
        lost = 0.0
        if isinstance(cancelled := self._space.cancelled(EPSILON), np.ndarray):
            lost = float(cancelled.dot(np.abs(w)))
            norm_rounding += total * (2 * lost + total * float(cancelled.dot(cancelled)))
        magnitude = 2 * total * self.largest if self._space.is_kernel else stated
        return Evaluation(
            w.dot(self._features), precision * magnitude + lost, magnitude, norm, norm, norm_rounding, w
        )

    def classifier(self, beta: Floats, b: float, evaluation: Evaluation) -> Classifier:
        assert evaluation.w is not None
        return FeatureClassifier(self._space, evaluation.w, b)


class KernelTerms:
    def __init__(self, problem: Problem, space: KernelFunction) -> None:
        self._points = problem.points
        gram, roundings = space.quick_gram(problem.points)
        self._rows = KernelRows(space, problem.points, gram)
        self._precision = (
            (4 + roundings) * EPSILON + space.precision(EPSILON) + problem.scaling_error * space.sharpness
        )
        self.largest = self._rows.largest

    def rows(self, indices: Indices) -> Floats:
        return self._rows.rows(indices)

    def scores(self, beta: Floats) -> Floats:
        return self._rows.combine(beta)

    def evaluate(self, beta: Floats) -> Evaluation:
        magnitude = self.largest * float(np.abs(beta).sum())
        return kernel_evaluation(self.scores(beta), self._precision * magnitude, magnitude, beta, beta)

    def classifier(self, beta: Floats, b: float, evaluation: Evaluation) -> Classifier:
        support = beta.nonzero()[0]
        return KernelClassifier(self._rows.space, self._points.take(support, 0), beta[support], b)
