"""SVC and NuSVC."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import comb
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn import svm
from sklearn.base import ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import check_random_state, column_or_1d, compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from svm_playground.arrays import Floats, Indices
from svm_playground.errors import InputError
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.class_codes import class_codes, class_indices
from svm_playground.models.fitted import Fitted
from svm_playground.models.model import Model
from svm_playground.python.estimators.base import NO_DEADLINE, ProvedSVM
from svm_playground.python.estimators.memory import require_memory
from svm_playground.theory.calibration import calibrate
from svm_playground.theory.evaluation import NoAnswerError, Sample

_NO_PROBABILITY = getattr(svm.SVC(), "probability", False)
"""Their default, which is a word from 1.9 on."""
_COPIES_TO_CALIBRATE = 12
"""Of an array with each machine's f at every point."""


@dataclass(kw_only=True, repr=False, eq=False)
class _Classifier(ClassifierMixin, ProvedSVM):
    probability: bool | str = _NO_PROBABILITY
    class_weight: dict[Any, float] | str | None = None
    decision_function_shape: str = "ovr"
    break_ties: bool = False
    random_state: Any = None

    def decision_function(self, X: ArrayLike) -> Floats:
        """Of two classes, f: it is positive for the second.

        Of more, a column for each class: its votes, and less than a third of a vote for how sure they are.
        With `decision_function_shape="ovo"`, a column for each pair, positive for its first class.
        """
        check_is_fitted(self)
        is_by_class = self.decision_function_shape == "ovr"
        read = (lambda f: f[0]) if len(self.classes_) == 2 else self._scores if is_by_class else np.transpose
        values: Floats = self._values(X, read)
        return values

    def predict(self, X: ArrayLike) -> Any:
        """The class with the most votes. A tie goes to the first, or with `break_ties` to the surest."""
        check_is_fitted(self)
        if self.break_ties and self.decision_function_shape == "ovo":
            raise ValueError("break_ties must be False when decision_function_shape is 'ovo'")
        if len(self.classes_) == 2:
            return self.classes_.take(self._values(X, lambda f: f[0] > 0))
        tally = self._scores if self.break_ties else self._votes
        return self.classes_.take(self._values(X, lambda f: tally(f).argmax(axis=1)))

    def _wants_probabilities(self) -> bool:
        return self.probability not in (False, _NO_PROBABILITY)

    @available_if(_wants_probabilities)
    def predict_proba(self, X: ArrayLike) -> Floats:
        """Platt's probabilities, with a column for each class. It needs `probability=True`."""
        check_is_fitted(self)
        if not (sigmoids := self._sigmoids):
            raise NotFittedError("predict_proba is not available when fitted with probability=False")
        probabilities: Floats = self._values(X, lambda f: sigmoids.probabilities(self._sign * f))
        return probabilities

    @available_if(_wants_probabilities)
    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The logarithm of `predict_proba`."""
        with np.errstate(divide="ignore"):
            logs: Floats = np.log(self.predict_proba(X))
        return logs

    @property
    def _sign(self) -> float:
        """From our f to theirs. With more than two classes, theirs is positive for a pair's first."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def _votes(self, f: Floats) -> Floats:
        machines, signs = _machines_of(len(self.classes_))
        wins = (f >= 0)[machines] == (signs > 0)[..., None]
        votes: Floats = wins.sum(axis=1).T
        return votes

    def _scores(self, f: Floats) -> Floats:
        machines, signs = _machines_of(len(self.classes_))
        sums: Floats = np.vecmat(signs, f[machines]).T
        scores: Floats = self._votes(f) + sums / (3 * (np.abs(sums) + 1))
        return scores

    def _labelled(self, y: Any, weights: Floats) -> tuple[Floats, Floats]:
        check_classification_targets(y := column_or_1d(y, warn=True))
        classes, indices = np.unique(y, return_inverse=True)
        by_class = np.ones(len(classes))
        if self.class_weight is not None:
            by_class = compute_class_weight(self.class_weight, classes=classes, y=y)
        if not (np.isfinite(by_class) & (by_class >= 0)).all():
            raise InputError("class_weight", "must hold finite numbers of at least 0.")
        weights = weights * (by_class > 0)[indices]
        is_kept = np.bincount(indices, weights) > 0
        if (count := int(is_kept.sum())) < 2:
            whose = "" if is_kept.all() else " with a positive weight"
            raise InputError("y", f"needs two classes or more, but has {count} class{whose}.")
        self.classes_, self.class_weight_ = classes[is_kept], by_class[is_kept]
        return class_codes(np.cumsum(is_kept)[indices] - 1), weights

    @property
    def _class_weight(self) -> dict[float, float] | None:
        """By code. They stay apart from the points' own, which alone say how often a class occurs."""
        codes = class_codes(np.arange(len(self.classes_))).tolist()
        return None if self.class_weight is None else dict(zip(codes, self.class_weight_, strict=True))

    def _machine_sizes(self, labels: Floats) -> tuple[int, int]:
        sizes = np.sort(np.bincount(class_indices(labels)))
        return comb(len(sizes), 2), int(sizes[-2:].sum())

    def _lay_out(self, fitted: Fitted) -> tuple[Indices, Floats, float]:
        machines, classes, count = fitted.solved.machines, fitted.prepared.class_indices, len(self.classes_)
        support = fitted.support_vectors[classes[fitted.support_vectors].argsort(kind="stable")]
        self.n_support_ = np.bincount(classes[support], minlength=count).astype(np.int32)
        columns = np.empty(len(classes), np.intp)
        columns[support] = np.arange(len(support))
        # A point's coefficient stands in the row of the other class, among those that are not its own.
        is_support = fitted.alphas > 0
        numbers, signs = is_support.nonzero()[0], machines.signs[is_support]
        firsts, seconds = np.triu_indices(count, 1)
        rows = np.where(signs > 0, firsts[numbers], seconds[numbers] - 1)
        dual_coef = np.zeros((count - 1, len(support)))
        dual_coef[rows, columns[machines.indices[is_support]]] = (
            self._sign * signs * fitted.alphas[is_support]
        )
        return support, dual_coef, self._sign

    def _expand(self, gram: Floats) -> Floats:
        if len(self.classes_) == 2:
            return super()._expand(gram)
        sums, ends = np.zeros((len(self.intercept_), gram.shape[1])), self.n_support_.cumsum().tolist()
        for own, start, end in zip(_machines_of(len(ends))[0], [0, *ends], ends, strict=False):
            sums[own] += self._dual_coef[:, start:end] @ gram[start:end]
        return sums

    def _message(self, fitted: Fitted) -> str:
        if fitted.status == "optimal" or len(self.classes_) == 2:
            return super()._message(fitted)
        first, second = self.classes_[np.array(fitted.prepared.pairs[fitted.worst])].tolist()
        return f"For the classes {first!r} and {second!r}: {super()._message(fitted)}"

    def _after_fit(self, fitted: Fitted, sample: Sample) -> None:
        self._sigmoids = None
        self.probA_: Floats = np.empty(0)
        self.probB_: Floats = np.empty(0)
        if not self._wants_probabilities():
            return
        # A class's only point cannot be held out, so it counts as two halves.
        classes = fitted.prepared.class_indices
        copies = 1 + (np.bincount(classes) == 1)[classes]
        rows, weights = (
            np.arange(len(classes)).repeat(copies),
            1 if sample.weights is None else sample.weights,
        )
        sample = replace(sample, weights=weights / copies)[rows]
        numbers = _COPIES_TO_CALIBRATE * len(self.intercept_) * len(sample.labels)
        require_memory(numbers, "Fitting the probabilities", "Use fewer points or fewer classes.")
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        try:
            (calibration,) = calibrate(fitted.prepared.model, [sample], seed, NO_DEADLINE)
        except NoAnswerError as error:
            raise InputError("probability", f"needs fits to parts of the points. {error.message}") from None
        self._sigmoids = calibration.sigmoids
        # Theirs give the probability of a pair's first class, from an f that is positive for that class.
        self.probA_, self.probB_ = self._sigmoids.slopes, -self._sigmoids.offsets
        if not calibration.is_proved and self.certificate_.status == "optimal":
            message = "The fit is proved optimal, but one of those that gave the probabilities is not."
            self.certificate_.update(status="inexact", message=message)
            self.fit_status_ = 1


@dataclass(kw_only=True, repr=False, eq=False)
class SVC(_Classifier):
    """`sklearn.svm.SVC`, with a proof in `certificate_`, `margin_`, and a hard margin for `C=inf`."""

    C: float = 1.0
    _parameter_constraints: ClassVar[dict[str, Any]] = svm.SVC._parameter_constraints

    def _model(self, space: SpaceChoice) -> Model:
        return Model(space, float(self.C), class_weight=self._class_weight)


@dataclass(kw_only=True, repr=False, eq=False)
class NuSVC(_Classifier):
    """`sklearn.svm.NuSVC`, with a proof in `certificate_`, and `margin_`."""

    nu: float = 0.5
    _parameter_constraints: ClassVar[dict[str, Any]] = svm.NuSVC._parameter_constraints

    def _model(self, space: SpaceChoice) -> Model:
        return Model(space, nu=float(self.nu), class_weight=self._class_weight)


@lru_cache(8)
def _machines_of(count: int) -> tuple[Indices, Floats]:
    """(classes, the other classes): the machine of each two, and the sign of their f for the former."""
    table, pairs = np.zeros((count, count), np.intp), np.triu_indices(count, 1)
    table[pairs] = table[pairs[::-1]] = np.arange(comb(count, 2))
    is_first = np.arange(count - 1) >= np.arange(count)[:, None]
    return table[~np.eye(count, dtype=bool)].reshape(count, -1), np.where(is_first, 1.0, -1.0)
