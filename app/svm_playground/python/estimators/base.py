"""What the five estimators share: reading input, fitting, the proof, and f from the fitted attributes."""

import warnings
from collections.abc import Callable
from dataclasses import astuple, dataclass
from math import inf, nan
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Bunch, _safe_indexing, check_array, check_consistent_length, gen_batches
from sklearn.utils.validation import _num_samples, check_is_fitted, validate_data

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.kernels.gram_matrix import GivenSpace
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.fitted import Fitted, FittedAlone, fit
from svm_playground.models.messages import explain
from svm_playground.models.model import Model
from svm_playground.python.estimators.kernels import Kernel, dense, is_sparse
from svm_playground.python.estimators.memory import require_memory_to_fit
from svm_playground.solver.certificate import Certificate
from svm_playground.theory.evaluation import Sample

NO_DEADLINE = Deadline(inf)
_BLOCK_ENTRIES, _LEAST_BLOCK = 1 << 17, 64
"""Values of K or of f at a time, so that they stay in the processor's cache; and the fewest points."""


@dataclass(kw_only=True, repr=False, eq=False)
class ProvedSVM(BaseEstimator):
    """A subclass says what its model is, and lays out the dual coefficients as scikit-learn does."""

    kernel: str | Callable[[Any, Any], Any] = "rbf"
    degree: int = 3
    gamma: float | str = "scale"
    coef0: float = 0.0
    # These steer libsvm. Here every fit goes on until it is proved.
    tol: float = 1e-3
    shrinking: bool = True
    cache_size: float = 200
    verbose: bool | int = False
    max_iter: int = -1

    _parameter_constraints: ClassVar[dict[str, Any]]

    def _model(self, space: SpaceChoice) -> Model:
        raise NotImplementedError

    def _labelled(self, y: Any, weights: Floats) -> tuple[Floats, Floats]:
        """The labels as a `Sample` has them, and the weights that count."""
        raise NotImplementedError

    def _machine_sizes(self, labels: Floats) -> tuple[int, int]:
        """The number of machines, and of dual coefficients in the largest."""
        raise NotImplementedError

    def _lay_out(self, fitted: Fitted) -> tuple[Indices, Floats, float]:
        """The support vectors, `dual_coef_`, and the factor from our f to theirs. It sets `n_support_`."""
        raise NotImplementedError

    def _expand(self, gram: Floats) -> Floats:
        """Σ βᵢK(xᵢ, x) as (machines, points), from K as (support vectors, points)."""
        sums: Floats = self._dual_coef @ gram
        return sums

    def _after_fit(self, fitted: Fitted, sample: Sample) -> None:
        """For a subclass's own attributes."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A point of weight 0 is left out. It warns with a `ConvergenceWarning` if it finds no proof."""
        self._validate_params()
        # A fit that fails must not leave a mixture of two models.
        for name in [name for name in vars(self) if name.endswith("_") and not name.startswith("_")]:
            delattr(self, name)
        if callable(self.kernel):
            check_consistent_length(X, y)
        else:
            X, y = validate_data(self, X, y, **self._input_checks)
        self._fit(_without_repeated_entries(X), y, sample_weight)
        if self.certificate_.status != "optimal":
            warnings.warn(self.certificate_.message, ConvergenceWarning, stacklevel=2)
        return self

    def _fit(self, X: Any, y: Any, sample_weight: ArrayLike | None) -> None:
        self.shape_fit_ = X.shape if hasattr(X, "shape") else (len(X),)
        labels, weights = self._labelled(y, _checked_weights(sample_weight, self.shape_fit_[0]))
        kernel = self._kernel = Kernel.of(self, X)
        points, space = kernel.posed(X)
        sample, kept = Sample(points, labels, None if (weights == 1).all() else weights), weights.nonzero()[0]
        sample = sample if len(kept) == len(points) else sample[kept]
        prepared = sample.prepared(self._model(space))
        require_memory_to_fit(mapped := prepared.mapped, *self._machine_sizes(sample.labels))
        fitted = fit(prepared, NO_DEADLINE, any_alphas=True)
        if prepared.model.cost == inf and not fitted.can_predict:
            raise ValueError(self._message(fitted))

        support, self._dual_coef, factor = self._lay_out(fitted)
        summary = fitted.summary
        self._space = None if isinstance(space, GivenSpace) else mapped.space
        self._w = None if mapped.kernel else factor * summary.w
        self._fitted_X = X if callable(kernel.kind) else None
        self.support_ = kept[support].astype(np.int32)
        self.support_vectors_ = np.empty((0, 0)) if kernel.is_given else X[self.support_]
        self.dual_coef_ = self._like_input(self._dual_coef)
        self.intercept_ = factor * summary.b
        self.n_iter_: Any = np.maximum(summary.steps, 1).astype(np.int32)
        with np.errstate(divide="ignore"):
            margins = 1 / np.sqrt(summary.squared_norm)
        margins[fitted.without_answer] = 0
        self.margin_ = float(margins[0]) if len(margins) == 1 else margins
        self.fit_status_ = int(fitted.status != "optimal")
        self.certificate_ = _certificate(fitted, self._message(fitted), factor)
        try:
            self._after_fit(fitted, sample)
        except BaseException:
            del self.certificate_
            raise

    def _message(self, fitted: Fitted) -> str:
        outcome = fitted.solved.outcome(fitted.worst)
        reading = fitted.reading if isinstance(fitted, FittedAlone) else None
        message = explain(outcome.problem, reading or outcome.answer).replace("the smallest ball or ", "")
        is_flat = not (fitted.can_predict or outcome.problem.is_hard)
        return f"{message} Until then, f is 0 everywhere." if is_flat else message

    @property
    def coef_(self) -> Any:
        """w, with a row for each machine. Only the linear kernel has one."""
        # `set_params` may have changed the kernel since the fit.
        if (self._kernel.kind if self.__sklearn_is_fitted__() else self.kernel) != "linear":
            raise AttributeError("coef_ is only available when using a linear kernel")
        check_is_fitted(self)
        coef = self._like_input(self._expand(self.support_vectors_) if self._w is None else self._w.copy())
        (coef.data if is_sparse(coef) else coef).flags.writeable = False
        return coef

    def _values(self, X: ArrayLike, read: Callable[[Floats], Any]) -> Any:
        """`read` takes f as (machines, points), and gives a row for each point."""
        check_is_fitted(self)
        if not callable(self._kernel.kind):
            X = _without_repeated_entries(validate_data(self, X, reset=False, **self._input_checks))
        count = _num_samples(X)
        width = len(self.support_) if self._w is None else self._w.shape[1]
        size = max(_BLOCK_ENTRIES // max(width, len(self.intercept_)), _LEAST_BLOCK)
        centres = dense(self.support_vectors_) if self._space and self._w is None else self.support_vectors_
        parts = []
        for block in gen_batches(count, count if self._fitted_X is not None else size):
            with np.errstate(all="ignore"):
                sums = self._sums(
                    X if count == block.stop - block.start else _safe_indexing(X, block), centres
                )
            if not (is_finite := np.isfinite(sums).all(axis=0)).all():
                row = block.start + is_finite.argmin()
                raise InputError(f"X[{row}]", "lies so far out that f overflows. Leave it out.", "overflow")
            parts.append(read(sums + self.intercept_[:, None]))
        return np.concatenate(parts)

    def _sums(self, X: Any, centres: Any) -> Floats:
        space: Any = self._space
        if self._w is not None:
            sums: Floats = self._w @ space.float_lift(dense(X))
            return sums
        if not len(self.support_):
            return np.zeros((len(self.intercept_), _num_samples(X)))
        if space:
            return self._expand(space.gram(centres, dense(X)))
        if not self._kernel.is_given:
            return self._expand(self._kernel.between(centres, X))
        gram = self._kernel.between(X, self._fitted_X)
        if gram.shape[1] != self.shape_fit_[0]:
            reason = f"must give a column for each of the {self.shape_fit_[0]:,} training points."
            raise InputError("kernel", reason, "conflict")
        return self._expand(gram[:, self.support_].T)

    def _like_input(self, array: Floats) -> Any:
        container: Any = type(self.support_vectors_)
        return container(array) if is_sparse(self.support_vectors_) else array

    @property
    def _input_checks(self) -> dict[str, Any]:
        return {"dtype": np.float64, "order": "C", "accept_sparse": self.kernel != "precomputed" and "csr"}

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "certificate_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = self.kernel != "precomputed"
        return tags


def _certificate(fitted: Fitted, message: str, factor: float) -> Bunch:
    """Of several machines: the worst of each error, and the sums of the objectives."""
    reading = fitted.reading if isinstance(fitted, FittedAlone) else None
    each = Certificate(
        *np.transpose([astuple(reading.certificate)] if reading else fitted.summary.certificates)
    )
    if not fitted.can_predict:
        each = Certificate(*np.full((len(vars(each)), 1), nan))
    return Bunch(
        status=fitted.status,
        message=message,
        gap=float(each.gap.max()),
        kkt=float(each.kkt.max()),
        worst_case=float(each.worst.max()),
        objective=factor**2 * float(each.primal.sum()),
        dual_objective=factor**2 * float(each.dual.sum()),
    )


def _checked_weights(sample_weight: ArrayLike | None, count: int) -> Floats:
    if sample_weight is None or np.isscalar(sample_weight):
        sample_weight = np.full(count, 1.0 if sample_weight is None else sample_weight)
    weights: Floats = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weights.shape != (count,):
        raise InputError(
            "sample_weight", f"has the shape {weights.shape}. Give one for each of {count:,} points."
        )
    if not (weights > 0).any():
        raise InputError("sample_weight", "has every weight zero or negative. Give some a positive one.")
    if negatives := np.count_nonzero(weights < 0):
        warnings.warn(
            f"sample_weight is negative for {negatives:,} points, so they are left out.", stacklevel=4
        )
    return np.maximum(weights, 0)


def _without_repeated_entries(X: Any) -> Any:
    """A sparse matrix may state one entry as several terms, which norms and variances would count apart."""
    if is_sparse(X) and X.format == "csr" and not X.has_canonical_format:
        (X := X.copy()).sum_duplicates()
    return X
