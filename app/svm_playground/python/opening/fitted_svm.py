"""A fitted SVM, ours or scikit-learn's: the problem that it was given, and the functions that it found."""

from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from itertools import combinations
from math import inf
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.parameters import MAX_DEGREE, Task
from svm_playground.schema.replies import Json

_KINDS: dict[str, tuple[Task, tuple[str, ...]]] = {
    "SVC": ("classify", ("C",)),
    "NuSVC": ("classify", ("nu",)),
    "SVR": ("regress", ("C", "epsilon")),
    "NuSVR": ("regress", ("C", "nu")),
    "OneClassSVM": ("outliers", ("nu",)),
    "LinearSVC": ("classify", ("C",)),
    "LinearSVR": ("regress", ("C", "epsilon")),
}
"""Each class's task, and its parameters that are fields of the same name and meaning"""
_NOT_OF_THE_FIT = ("probability", "verbose")


def _unsupported(reason: str) -> InputError:
    return InputError("estimator", reason, "unsupported")


def dense(values: Any) -> Floats:
    return np.asarray(values.toarray() if hasattr(values, "toarray") else values, float)


@dataclass(frozen=True)
class FittedSVM:
    """One that keeps its support vectors, as libsvm does."""

    estimator: Any
    """A copy, which a later fit of the caller's leaves alone"""
    kind: type
    """The class that we know, of which the estimator's may be a subclass"""

    @staticmethod
    def of(estimator: Any) -> "FittedSVM":
        name = type(estimator).__name__
        for kind in type(estimator).__mro__:
            if kind.__name__ in _KINDS and kind.__module__.startswith(("sklearn.", "svm_playground.")):
                if not hasattr(estimator, "intercept_"):
                    raise InputError("estimator", f"is not fitted. Call the {name}'s fit first.", "missing")
                reader = _FittedLinear if kind.__name__.startswith("Linear") else FittedSVM
                return reader(deepcopy(estimator), kind)
        raise _unsupported(
            f"is a {name}, which the page cannot show. Give one of {', '.join(_KINDS)}, "
            "or a pipeline or a search that ends in one."
        )

    @property
    def name(self) -> str:
        return self.kind.__name__

    @property
    def is_ours(self) -> bool:
        return self.kind.__module__.startswith("svm_playground.")

    @property
    def task(self) -> Task:
        return _KINDS[self.name][0]

    @property
    def classes(self) -> list[Any]:
        return list(getattr(self.estimator, "classes_", np.empty(0)).tolist())

    @property
    def support_vectors(self) -> Floats | None:
        return dense(self.estimator.support_vectors_)

    @property
    def ignores_a_shift(self) -> bool:
        """Whether moving all the points alike moves f with them."""
        kernel = self.estimator.kernel
        return bool(kernel == "rbf" or (kernel == "linear" and self.task != "outliers"))

    def refuse_other_problems(self) -> None:
        """Those that the page cannot pose, whatever the data."""
        if (kernel := self.estimator.kernel) == "precomputed" or callable(kernel):
            raise _unsupported(
                f"has a {'callable' if callable(kernel) else kernel} kernel, which the page cannot evaluate. "
                "Give it a kernel by name, or write yours as Playground(X, y, kernel_formula=...)."
            )

    def fields(self, points: Floats, labels: Any, weights: Any) -> Json:
        """The problem as `solve` takes it. `points` are those that the SVM saw."""
        fields: Json = {name: float(getattr(self.estimator, name)) for name in _KINDS[self.name][1]}
        if fields.get("C") == inf and self.task == "classify":
            fields = {"mode": "hard"}
        if self.task == "classify":
            fields["class_weight"] = self._class_weight(labels, weights)
        return fields | self._space(points)

    def remarks(self) -> list[str]:
        """Where the picture is not what the estimator's parameters would lead one to expect."""
        remarks = []
        if self._ignores_class_weight and self.estimator.class_weight:
            remarks.append("Its class_weight has no effect on the fit, so the picture has none.")
        if len(self.classes) > 2 and not self.estimator.break_ties:
            remarks.append("A tied vote goes to its first class, but here to the greatest sum of f.")
        return remarks

    @property
    def _ignores_class_weight(self) -> bool:
        return self.name == "NuSVC" and not self.is_ours

    def _class_weight(self, labels: Any, weights: Any) -> Any:
        if not self.estimator.class_weight or self._ignores_class_weight:
            return None
        factors, sizes = self.estimator.class_weight_, np.unique(labels, return_counts=True)[1]
        if np.array_equal(factors, len(labels) / (len(sizes) * sizes)):
            return "balanced"
        return dict(zip(self.classes, factors.tolist(), strict=True))

    def _space(self, points: Floats) -> Json:
        estimator, (kernel, gamma) = self.estimator, (self.estimator.kernel, self.estimator.gamma)
        if kernel == "linear":
            return {"kernel": kernel}
        if isinstance(gamma, str):
            variance = points.var() if gamma == "scale" else 1.0
            gamma = 1 / (points.shape[1] * variance) if variance else 1.0
        gamma, degree, coef0 = float(gamma), int(estimator.degree), float(estimator.coef0)
        if kernel == "rbf":
            return {"kernel": kernel, "gamma": gamma}
        if kernel == "poly" and coef0 >= 0 and 1 <= degree <= MAX_DEGREE:
            return {"kernel": kernel, "gamma": gamma, "degree": degree, "coef0": coef0}
        inner = f"(gamma*dot {'-' if coef0 < 0 else '+'} {abs(coef0)!r})" if coef0 else "(gamma*dot)"
        return {"kernel_formula": f"{inner}^{degree}" if kernel == "poly" else f"tanh{inner}", "gamma": gamma}

    def unit(self, total_weight: float) -> float:
        """Its f over the page's. The α of one class sum to νm here, and to 1 there."""
        return float(self.estimator.nu) * total_weight if self.task == "outliers" else 1.0

    def decisions(self, points: Floats) -> Floats:
        """f as (machines, points), with the page's signs."""
        if len(self.classes) > 2:
            return -self._scores(points, "ovo").T
        return self.scores(points)[None]

    def scores(self, points: Floats) -> Floats:
        """f, or with several classes a score for each."""
        return self._scores(points, "ovr")

    def _scores(self, points: Floats, shape: str) -> Floats:
        estimator = self._unnamed()
        estimator.decision_function_shape = shape
        return dense((estimator.predict if self.task == "regress" else estimator.decision_function)(points))

    def predict(self, points: Floats) -> Any:
        return self._unnamed().predict(points)

    def _unnamed(self) -> Any:
        """A shallow copy that takes arrays with no warning."""
        estimator = object.__new__(type(self.estimator))
        vars(estimator).update(vars(self.estimator))
        vars(estimator).pop("feature_names_in_", None)
        return estimator

    def intercepts(self) -> Floats:
        """Of `decisions`, where they are not a part of w."""
        return dense(self.estimator.intercept_) * (-1 if len(self.classes) > 2 else 1)

    def squared_norms(self) -> Floats:
        """‖w‖² of each machine, which is Σ βᵢ(f(xᵢ) − b) over its support vectors."""
        vectors, coefficients = dense(self.estimator.support_vectors_), dense(self.estimator.dual_coef_)
        if not len(vectors):
            return np.zeros(len(self.intercepts()))
        if (count := len(self.classes)) > 2:
            # A vector has a row for each class but its own.
            owners = np.arange(count).repeat(self.estimator.n_support_)
            coefficients = -np.array(
                [
                    coefficients[second - 1] * (owners == first) + coefficients[first] * (owners == second)
                    for first, second in combinations(range(count), 2)
                ]
            )
        norms: Floats = np.vecdot(coefficients, self.decisions(vectors) - self.intercepts()[:, None])
        return norms

    def refitted(self, points: Floats, y: Any, weights: Any) -> "FittedSVM":
        names = signature(self.kind).parameters.keys() - _NOT_OF_THE_FIT
        again = self.kind(**{name: getattr(self.estimator, name) for name in names})
        if again.max_iter == -1 and not self.is_ours:  # On other data, it might run for hours.
            again.max_iter = int(np.max(self.estimator.n_iter_)) + 1
        vectors: Any = getattr(self.estimator, "support_vectors_", None)
        again.fit(type(vectors)(points) if hasattr(vectors, "toarray") else points, y, sample_weight=weights)
        return type(self)(again, self.kind)


class _FittedLinear(FittedSVM):
    """liblinear's. Its intercept is the weight of a constant feature s, so its kernel is x·z + s²."""

    @property
    def support_vectors(self) -> None:
        return None

    @property
    def ignores_a_shift(self) -> bool:
        return False

    def refuse_other_problems(self) -> None:
        estimator = self.estimator
        lacking = {
            'penalty="l1"': getattr(estimator, "penalty", None) == "l1",
            'multi_class="crammer_singer"': getattr(estimator, "multi_class", None) == "crammer_singer",
            f'loss="{estimator.loss}"': estimator.loss == "squared_epsilon_insensitive",
            "class weights that count only in a class's own machine": len(self.classes) > 2
            and estimator.class_weight,
        }
        if cause := next(filter(lacking.get, lacking), None):
            other = self.name.removeprefix("Linear")
            raise _unsupported(f'has {cause}, which the page cannot pose. Fit {other}(kernel="linear").')

    def remarks(self) -> list[str]:
        remark = "It penalises its intercept, which is the same as a kernel of degree 1 with no bias."
        return [remark] if self.estimator.fit_intercept else []

    def _class_weight(self, labels: Any, weights: Any) -> Any:
        given = self.estimator.class_weight
        if given == "balanced" and weights is not None:
            raise _unsupported(
                "balances its classes along with sample weights, which scikit-learn's versions do in "
                "different ways. Give class_weight as a dict."
            )
        if isinstance(given, dict):
            return {label: given.get(label, 1.0) for label in self.classes}
        return given

    def _space(self, points: Floats) -> Json:
        estimator = self.estimator
        fields: Json = {"bias": False}
        if estimator.fit_intercept:
            coef0 = float(estimator.intercept_scaling) ** 2
            fields |= {"kernel": "poly", "gamma": 1.0, "degree": 1, "coef0": coef0}
        if estimator.loss == "squared_hinge":
            fields["loss"] = estimator.loss
        return fields | ({"strategy": "ovr"} if len(self.classes) > 2 else {})

    def decisions(self, points: Floats) -> Floats:
        return np.atleast_2d(self.scores(points).T)

    def intercepts(self) -> Floats:
        return np.zeros(len(self.squared_norms()))

    def squared_norms(self) -> Floats:
        estimator = self.estimator
        w = np.atleast_2d(dense(estimator.coef_))
        constant = estimator.intercept_ / estimator.intercept_scaling if estimator.fit_intercept else 0.0
        norms: Floats = np.vecdot(w, w) + constant**2
        return norms
