"""SVR, NuSVR and OneClassSVM."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn import svm
from sklearn.base import OutlierMixin, RegressorMixin
from sklearn.utils import assert_all_finite, column_or_1d
from sklearn.utils.validation import _num_samples

from svm_playground.arrays import Floats, Indices
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.model import Model
from svm_playground.python.estimators.base import ProvedSVM
from svm_playground.theory.evaluation import Sample


class _OneMachine(ProvedSVM):
    def _machine_sizes(self, labels: Floats) -> tuple[int, int]:
        return 1, 2 * len(labels)

    def _lay_out(self, fitted: Any) -> tuple[Indices, Floats, float]:
        coefficients = fitted.reading.coefficients if fitted.reading else np.zeros(0)
        support, factor = coefficients.nonzero()[0], self._factor(fitted)
        self.n_support_ = np.array([len(support)], np.int32)
        return support, factor * coefficients[None, support], factor

    def _factor(self, fitted: Any) -> float:
        return 1.0

    def _after_fit(self, fitted: Any, sample: Sample) -> None:
        self.n_iter_ = self.n_iter_.item()


@dataclass(kw_only=True, repr=False, eq=False)
class _Regressor(RegressorMixin, _OneMachine):
    C: float = 1.0

    def predict(self, X: ArrayLike) -> Floats:
        """f at each row."""
        values: Floats = self._values(X, lambda f: f[0])
        return values

    def _labelled(self, y: Any, weights: Floats) -> tuple[Floats, Floats]:
        assert_all_finite(targets := column_or_1d(y, dtype=np.float64, warn=True), input_name="y")
        return targets, weights

    def _after_fit(self, fitted: Any, sample: Sample) -> None:
        super()._after_fit(fitted, sample)
        self.intercept_, self.epsilon_ = np.array([fitted.reading.classifier.b]), fitted.reading.epsilon


@dataclass(kw_only=True, repr=False, eq=False)
class SVR(_Regressor):
    """`sklearn.svm.SVR`, with a proof in `certificate_`, and `margin_`, which is 1/‖w‖."""

    epsilon: float = 0.1
    _parameter_constraints: ClassVar[dict[str, Any]] = svm.SVR._parameter_constraints

    def _model(self, space: SpaceChoice) -> Model:
        return Model(space, float(self.C), task="regress", epsilon=float(self.epsilon))


@dataclass(kw_only=True, repr=False, eq=False)
class NuSVR(_Regressor):
    """`sklearn.svm.NuSVR`, with a proof in `certificate_`, `margin_`, and the tube's `epsilon_`."""

    nu: float = 0.5
    _parameter_constraints: ClassVar[dict[str, Any]] = svm.NuSVR._parameter_constraints

    def _model(self, space: SpaceChoice) -> Model:
        return Model(space, float(self.C), task="regress", nu=float(self.nu))


@dataclass(kw_only=True, repr=False, eq=False)
class OneClassSVM(OutlierMixin, _OneMachine):
    """`sklearn.svm.OneClassSVM`, with a proof in `certificate_`, and `margin_`, which is ρ/‖w‖."""

    nu: float = 0.5
    _parameter_constraints: ClassVar[dict[str, Any]] = svm.OneClassSVM._parameter_constraints

    def fit(self, X: ArrayLike, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """`y` is not used."""
        return super().fit(X, np.ones(_num_samples(X)), sample_weight)

    def decision_function(self, X: ArrayLike) -> Floats:
        """f: negative for an outlier, and exactly 0 on the boundary."""
        values: Floats = self._values(X, lambda f: np.where(np.abs(f[0]) <= self._reach, 0.0, f[0]))
        return values

    def score_samples(self, X: ArrayLike) -> Floats:
        """f without its offset."""
        scores: Floats = self.decision_function(X) + self.offset_
        return scores

    def predict(self, X: ArrayLike) -> Indices:
        """−1 for an outlier, and +1 for a point inside the boundary or on it."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def _model(self, space: SpaceChoice) -> Model:
        return Model(space, task="outliers", nu=float(self.nu))

    def _labelled(self, y: Any, weights: Floats) -> tuple[Floats, Floats]:
        return y, weights

    def _factor(self, fitted: Any) -> float:
        """Our α sum to 1, and theirs are at most 1."""
        return float(1 / fitted.prepared.problem.cost)

    def _after_fit(self, fitted: Any, sample: Sample) -> None:
        super()._after_fit(fitted, sample)
        self.offset_, self._reach = -self.intercept_, 0.0
        if reading := fitted.reading:
            self._reach, self.margin_ = self._factor(fitted) * reading.reach, reading.rho * self.margin_
