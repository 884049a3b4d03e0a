"""A scene's answer by scikit-learn and scipy, from the documented rules. It shares no code with the app."""

from itertools import combinations

import numpy as np
from scipy.optimize import linprog, minimize
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from tests.support import proof

SCENE_DEFAULTS = {"space": "linear", "feature_map": "squares", "kernel": "rbf", "mode": "soft", "bias": True}
SCENE_DEFAULTS |= {"C": 1.0, "gamma": 1.0, "degree": 3, "coef0": 1.0}
HARD_COST = 1e6
ACCURACY = 1e-4
"""Of the values here. libsvm keeps its kernel matrix in single precision."""


class Reference:
    """`machines` has one for two classes or a chosen pair, several for more classes, and none for fewer."""

    def __init__(self, scene, **changes):
        self.scene, self.model = scene, SCENE_DEFAULTS | scene["model"] | changes
        self.points, self.labels = np.array(scene["points"]), np.array(scene["labels"])
        self.classes = sorted(set(scene["labels"]))
        by_class = self.model.get("class_weight") or {}
        self.weights = np.array([by_class.get(str(label), 1.0) for label in self.labels])
        self.weights *= scene.get("weights", 1)
        self.is_kernel = self.model["space"] == "kernel"
        if self.model.get("pair"):
            pairs = [self.model["pair"]]
        elif self.model.get("strategy") == "ovr":
            pairs = [(None, label) for label in self.classes]
        else:
            pairs = combinations(self.classes, 2)
        self.machines = [Machine(self, *pair) for pair in pairs]
        self.has_answer = bool(self.machines) and all(each.alphas is not None for each in self.machines)

    def _scaled(self, at):
        if not self.model.get("standardize"):
            return np.array(at)
        return (at - self.points.mean(axis=0)) / self.points.std(axis=0)

    def _lifted(self, at):
        return proof.lift(self.model if self.model["space"] == "map" else {}, at).astype(float)

    @property
    def has_two_features(self):
        return not self.is_kernel and self._lifted([[1, 1]]).size == 2

    def features(self, at):
        return self._lifted(self._scaled(at))

    def kernel(self, left, right):
        if not self.is_kernel:
            return self.features(left) @ self.features(right).T
        return proof.kernel(self.model, self.model, self._scaled(left), self._scaled(right)).astype(float)

    def decision(self, at):
        """One column for each machine."""
        return np.column_stack([machine.decision(at) for machine in self.machines])

    def predict(self, at):
        """By votes, and at a tie by the sum of signed f."""
        scores = {label: np.zeros(len(at)) for label in (None, *self.classes)}
        for machine, values in zip(self.machines, self.decision(at).T, strict=True):
            for label, signed in [(machine.negative, -values), (machine.positive, values)]:
                scores[label] += (signed > 0) + 1e-6 * signed
        return np.take(self.classes, np.argmax([scores[label] for label in self.classes], axis=0))

    @property
    def margin(self):
        return min(machine.margin for machine in self.machines)

    @property
    def rows(self):
        """The points that some machine is fitted to."""
        return np.unique(np.concatenate([machine.rows for machine in self.machines]))

    @property
    def support_counts(self):
        """Just one count, unless α is not unique: the app then spreads it over more points of the margin."""
        used = [machine.rows[machine.alphas > ACCURACY] for machine in self.machines]
        usable = [machine.rows[machine.signed_margins < 1 + ACCURACY] for machine in self.machines]
        least, most = (len(np.unique(np.concatenate(rows))) for rows in (used, usable))
        return range(least, most + 1)

    @property
    def errors(self):
        if len(self.machines) == 1:
            return np.count_nonzero(self.machines[0].signed_margins < 0)
        return np.count_nonzero((self.predict(self.points) != self.labels)[self.weights > 0])


class Machine:
    """`negative` is None for all the other classes. Without a hard margin that exists, `alphas` is None."""

    def __init__(self, whole, negative, positive):
        self.whole, self.negative, self.positive = whole, negative, positive
        is_in = np.isin(whole.labels, whole.classes if negative is None else [negative, positive])
        self.rows = np.flatnonzero(is_in & (whole.weights > 0))
        self.points, self.signs = (
            whole.points[self.rows],
            np.where(whole.labels[self.rows] == positive, 1, -1),
        )
        is_hard, self.has_bias = whole.model["mode"] == "hard", whole.model["bias"]
        self.costs = (
            np.full(len(self.rows), HARD_COST) if is_hard else whole.model["C"] * whole.weights[self.rows]
        )
        self.alphas, self.b = None, 0.0
        if is_hard and not self._is_separable():
            return
        self.alphas = self._by_libsvm() if self.has_bias else self._by_scipy()
        self.signed_margins = self.signs * self.decision(self.points)
        squared_norm = self.alphas @ (self.signed_margins - self.signs * self.b)
        self.margin = squared_norm**-0.5 if squared_norm > 0 else np.inf
        self.objective = self.alphas.sum() - squared_norm / 2

    def _inputs(self):
        whole = self.whole
        return whole.kernel(self.points, self.points) if whole.is_kernel else whole.features(self.points)

    def _is_separable(self):
        rows = self.signs[:, None] * np.column_stack([self._inputs(), np.full(len(self.rows), self.has_bias)])
        return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success

    def _by_libsvm(self):
        fitted = SVC(kernel="precomputed" if self.whole.is_kernel else "linear", tol=1e-6)
        fitted.fit(self._inputs(), self.signs, sample_weight=self.costs)
        alphas, self.b = np.zeros(len(self.rows)), fitted.intercept_[0]
        alphas[fitted.support_] = np.abs(fitted.dual_coef_[0])
        return alphas

    def _by_scipy(self):
        """libsvm always has a bias."""
        hessian = np.outer(self.signs, self.signs) * self.whole.kernel(self.points, self.points)
        return minimize(
            lambda alphas: (alphas @ hessian @ alphas / 2 - alphas.sum(), hessian @ alphas - 1),
            np.zeros(len(hessian)),
            jac=True,
            bounds=[(0, cost) for cost in self.costs],
            options={"ftol": 0, "gtol": 1e-10},
        ).x

    @property
    def w(self):
        return (self.alphas * self.signs) @ self.whole.features(self.points)

    def decision(self, at):
        if self.whole.is_kernel:
            return self.whole.kernel(at, self.points) @ (self.alphas * self.signs) + self.b
        return self.whole.features(at) @ self.w + self.b

    def logistic_regression(self):
        """Its w and b, with λ = 1."""
        fitted = LogisticRegression(fit_intercept=self.has_bias, tol=1e-10, max_iter=1000)
        fitted.fit(self.whole.features(self.points), self.signs, self.whole.weights[self.rows])
        return [*fitted.coef_[0], np.ravel(fitted.intercept_)[0]]
