"""How f depends on the unknowns θ, whose last entry is b if there is a bias, and Newton's step in them."""

from itertools import product
from typing import Protocol

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.deadline import Deadline
from svm_playground.models.problem import Problem
from svm_playground.solver.classifier import Classifier, KernelClassifier
from svm_playground.solver.protocols import KernelFunction
from svm_playground.theory.fitting.feature_span import Span, uncentred, with_constant
from svm_playground.theory.fitting.normal_equations import MOST_CAREFUL_COLUMNS, NormalEquations
from svm_playground.theory.fitting.objective import Objective

_FEW_FEATURES = 3
_GROWTH = 4
"""One more coefficient may enter at a time for each this many that are not 0."""


class Design(Protocol):
    columns: Floats
    """f at the points is `columns` @ θ"""

    def slope(self, theta: Floats, step: Floats) -> float:
        """The derivative of λR along the step, on arriving at θ."""

    def step(self, theta: Floats, betas: Floats, curvatures: Floats) -> Floats:
        """To the minimum of λR plus the parabolas with slope −βᵢ and these curvatures at each fᵢ."""

    def classifier(self, theta: Floats) -> Classifier: ...


class FeatureDesign:
    """θ is w, or its coordinates in a basis: with λ = 0, and with ℓ2 where the points are the fewer."""

    def __init__(self, problem: Problem, objective: Objective, deadline: Deadline) -> None:
        self._problem, self._is_l1 = problem, objective.penalty == "l1" and objective.strength > 0
        self._deadline, features = deadline, problem.centred.astype(float)
        self._to_w: Floats | None = None
        if not objective.strength:
            span = Span.of(problem)
            features, self._to_w = span.basis, span.to_w
        elif not self._is_l1 and features.shape[1] > max(len(features), MOST_CAREFUL_COLUMNS):
            # w is a combination of the points, and an orthonormal basis of those keeps its length.
            self._to_w, coordinates = np.linalg.qr(features.T)
            features = coordinates.T
        self._count = features.shape[1]
        self.columns = with_constant(features, problem)
        self._strengths = objective.strength * (np.arange(self.columns.shape[1]) < self._count)

    def slope(self, theta: Floats, step: Floats) -> float:
        gradient = np.where(theta, np.sign(theta), -np.sign(step)) if self._is_l1 else theta
        return float(self._strengths * gradient @ step)

    def step(self, theta: Floats, betas: Floats, curvatures: Floats) -> Floats:
        downhill, rows = betas @ self.columns, np.sqrt(curvatures)[:, None] * self.columns
        if self._is_l1:
            return self._best_orthant(theta, downhill, NormalEquations(rows))
        system = NormalEquations(np.vstack([rows, np.diag(np.sqrt(self._strengths))]))
        return system.solve(downhill - self._strengths * theta, np.ones(len(theta), bool))

    def classifier(self, theta: Floats) -> Classifier:
        w = theta[: self._count] if self._to_w is None else self._to_w @ theta[: self._count]
        return uncentred(self._problem, w, theta[-1] if self._problem.bias else 0.0)

    def _best_orthant(self, theta: Floats, downhill: Floats, system: NormalEquations) -> Floats:
        """‖w‖₁ is linear once the signs are fixed. With a few features, try all the signs."""
        if self._count > _FEW_FEATURES:
            return self._searched_orthant(theta, downhill, system)
        steps = []
        for pattern in product((0.0, 1.0, -1.0), repeat=self._count):
            signs = np.pad(pattern, (0, len(theta) - self._count))
            step = self._within(signs, theta, downhill, system)
            if (signs * (theta + step) >= 0).all():
                growth = np.where(signs * theta > 0, signs * step, np.abs(theta + step) - np.abs(theta))
                change = self._strengths @ growth - downhill @ step + np.sum((system.root @ step) ** 2) / 2
                steps.append((change, step))
        return min(steps, key=lambda entry: entry[0])[1]

    def _searched_orthant(self, theta: Floats, downhill: Floats, system: NormalEquations) -> Floats:
        """An active-set search: a coefficient leaves at 0, and enters when its gradient exceeds λ."""
        is_penalised = self._strengths > 0
        signs, step = np.sign(theta) * is_penalised, np.zeros_like(theta)
        for _ in range(10 * self._count):
            if self._deadline.passed:
                break
            target = self._within(signs, theta, downhill, system)
            fractions = np.where(signs * (theta + target) < 0, (theta + step) / (step - target), np.inf)
            if fractions[leaving := fractions.argmin()] <= 1:
                step += fractions[leaving] * (target - step)
                gone = fractions <= fractions[leaving]
                signs[gone], step[gone] = 0, -theta[gone]
                continue
            step, descent = target, downhill - system.times(target)
            excess = np.where(is_penalised & (signs == 0), np.abs(descent) - self._strengths * (1 + 1e-10), 0)
            # More free coefficients than rows would make the system singular.
            active = int(np.count_nonzero(signs))
            entering = np.argsort(-excess)[: 1 + max(min(active, len(system.root) - active), 0) // _GROWTH]
            if not len(entering := entering[excess[entering] > 0]):
                break
            signs[entering] = np.sign(descent[entering])
        return step

    def _within(self, signs: Floats, theta: Floats, downhill: Floats, system: NormalEquations) -> Floats:
        """The best step if the coefficients kept these signs."""
        is_free = (signs != 0) | (self._strengths == 0)
        step = np.where(is_free, 0.0, -theta)
        target = downhill - self._strengths * signs - system.times(step)
        step[is_free] = system.solve(target, is_free)
        return step


class KernelDesign:
    """With ℓ2, w = Σ θᵢφ(xᵢ), and θ sums to 0 if there is a bias."""

    def __init__(self, problem: Problem, space: KernelFunction, objective: Objective) -> None:
        self._problem, self._space, self._strength = problem, space, objective.strength
        self._count = len(problem.points)
        self.columns = with_constant(space.gram(problem.points, problem.points), problem)

    def slope(self, theta: Floats, step: Floats) -> float:
        count = self._count
        return float(self._strength * theta[:count] @ (self.columns[:, :count] @ step[:count]))

    def step(self, theta: Floats, betas: Floats, curvatures: Floats) -> Floats:
        count = self._count
        system, target = np.zeros((len(theta), len(theta))), np.zeros(len(theta))
        system[:count] = curvatures[:, None] * self.columns
        system[np.diag_indices(count)] += self._strength
        target[:count] = betas - self._strength * theta[:count]
        system[count:, :count], target[count:] = 1, -theta[:count].sum()
        return np.linalg.solve(system, target)

    def classifier(self, theta: Floats) -> Classifier:
        b = float(theta[-1]) if self._problem.bias else 0.0
        return KernelClassifier(self._space, self._problem.points, theta[: self._count], b)
