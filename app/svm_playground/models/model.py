"""All choices but the data, and the problems that they pose on given points."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import floor, isinf, log10
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask, greatest
from svm_playground.errors import InputError
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.class_codes import class_indices
from svm_playground.models.formulations import HINGE, Formulation, NuHinge, SquaredHinge, greatest_nu
from svm_playground.models.machines import Machines, Pair, Strategy, code_matrix, members_of_pairs, pairs_of
from svm_playground.models.outliers import Outliers, Shape, outliers_problem
from svm_playground.models.problem import Problem
from svm_playground.models.reduced_hulls import NU_ROUNDING
from svm_playground.models.regression import Regression, Targets, regression_problem
from svm_playground.models.solution import Solution
from svm_playground.parameters import DEFAULT_EPSILON, DEFAULT_OUTLIER_SHARE, Task
from svm_playground.solver.mapped_points import MappedPoints, Unscaled
from svm_playground.solver.scaling import Scaling

ClassWeight = Mapping[float, float] | Literal["balanced"]
Loss = Literal["hinge", "squared_hinge"]

_as_given = lru_cache(16)(Scaling.identity)


@dataclass(frozen=True)
class Model:
    space: SpaceChoice = field(default_factory=SpaceChoice)
    cost: float = 1.0
    """C, or infinity for a hard margin"""
    bias: bool = True
    standardize: bool = False
    class_weight: ClassWeight | None = None
    """By label; 1 for a class that is left out"""
    strategy: Strategy = "ovo"
    """For more than two classes: one against one, or one against the rest"""

    task: Task = "classify"
    nu: float | None = None
    """In place of `cost` to classify, and of `epsilon` to regress. Outliers always have one."""
    loss: Loss = "hinge"
    epsilon: float = DEFAULT_EPSILON
    shape: Shape = "plane"
    standardize_target: bool = False

    def prepare(self, points: Floats, y: Floats | None = None, weights: Floats | None = None) -> "Prepared":
        """`y` holds the first few of `CODES` to classify, or the targets to regress. Outliers have none.

        The scalings, an automatic γ and a balance are fitted on these points alone, whatever they weigh.
        """
        scaling = Scaling.fit(points) if self.standardize else _as_given(points.shape[1])
        is_ball = self.task == "outliers" and self.shape == "ball"
        if is_centred := is_ball and self.space.is_input_plane and not self.standardize:
            # It is the same ball wherever the origin is, and far from there ‖x‖² would lose its digits.
            scaling = Scaling.shift(np.median(points, axis=0))
        unscaled = Unscaled(points, scaling, points) if self.standardize or is_centred else None
        points = scaling.apply(points) if unscaled else points
        gamma = self.space.gamma_for(points) if "gamma" in self.space.parameters else None
        choice = replace(self.space, gamma=gamma) if gamma and gamma != self.space.gamma else self.space
        try:
            space = choice.build(points, self.standardize)
        except InputError as error:
            if not unscaled or error.code != "undefined":
                raise
            note = "That is its place once standardized, so turning that off may help."
            raise InputError(error.field, f"{error.reason} {note}", error.code) from None
        labels = np.ones(len(points)) if y is None else y
        strategy = self.strategy if self.task == "classify" and greatest(labels) > 1 else "ovo"
        mapped = MappedPoints(points, space, unscaled=unscaled)
        return _PREPARED[self.task](self, mapped, labels, weights, scaling, gamma, strategy)

    @property
    def classification(self) -> tuple[float, Formulation]:
        """The cost and the formulation of each machine."""
        if self.nu is not None:
            return 1.0, NuHinge(self.nu)
        return self.cost, SquaredHinge() if self.loss == "squared_hinge" and not isinf(self.cost) else HINGE

    def with_class_weights(self, labels: Floats, weights: Floats | None) -> Floats | None:
        if not self.class_weight:
            return weights
        classes, inverse, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        if self.class_weight == "balanced":
            factors = len(labels) / (len(classes) * sizes)
        else:
            factors = np.array([self.class_weight.get(label, 1.0) for label in classes.tolist()])
        combined: Floats = factors[inverse] * (1.0 if weights is None else weights)
        return combined


@dataclass(frozen=True)
class Prepared:
    """A model on given points. All its machines share one space and one scaling."""

    model: Model
    mapped: MappedPoints
    labels: Floats
    """The class codes, the targets, or all 1 for outliers"""
    sample_weights: Floats | None
    """The points' own, without their classes'"""
    scaling: Scaling
    """From the caller's units to those of `mapped`"""
    gamma: float | None
    """As a number, where the kernel has one"""
    strategy: Strategy
    """Two classes need only one machine, so theirs is `ovo`"""

    @cached_property
    def class_indices(self) -> Indices:
        return class_indices(self.labels)

    @cached_property
    def class_count(self) -> int:
        return int(self.class_indices.max()) + 1

    @property
    def is_present(self) -> Mask:
        return np.ones(len(self.labels), bool) if self.sample_weights is None else self.sample_weights > 0

    @property
    def pairs(self) -> list[Pair]:
        return pairs_of(self.class_count, self.strategy)

    @cached_property
    def problem(self) -> Problem:
        """Of two classes, whose labels are their signs."""
        problem = self._problem(self.labels, self._weights(None))
        if self.model.nu is not None:
            self._refuse_large_nu(problem.signs, problem.sample_weights)
        return problem

    def problem_of(self, pair: Pair) -> Problem:
        """One machine's, among all the points. Those of other classes are absent."""
        negative, positive = pair
        signs = np.where(self.class_indices == positive, 1.0, -1.0)
        weights = self._weights(signs if negative is None else None)
        if negative is not None:
            weights = np.isin(self.class_indices, (negative, positive)) * (
                1.0 if weights is None else weights
            )
        problem = self._problem(signs, weights)
        if self.model.nu is not None:
            self._refuse_large_nu(signs, problem.sample_weights)
        return problem

    def _problem(self, signs: Floats, weights: Floats | None) -> Problem:
        mapped, (cost, formulation) = self.mapped, self.model.classification
        return Problem(
            mapped.points,
            mapped.space,
            signs,
            cost,
            self.model.bias,
            weights,
            unscaled=mapped.unscaled,
            formulation=formulation,
        )

    def machines(self) -> Machines:
        if self.class_count == 2 and self.strategy == "ovo":
            return Machines.single(self.problem)
        if self.strategy == "ovo":
            indices, is_used = members_of_pairs(self.class_indices)
            classes, weights = self.class_indices[indices], is_used.astype(float)
            signs = np.where(classes == classes.max(axis=1, keepdims=True), 1.0, -1.0)
        else:
            signs = code_matrix(self.class_count, "ovr")[:, self.class_indices]
            indices, weights = np.indices(signs.shape)[1], np.ones(signs.shape)
        sizes = np.count_nonzero(weights, axis=1).tolist()
        if self.strategy == "ovr" and self.model.class_weight:
            weights *= np.array([self._weights(own) for own in signs])
        elif (shared := self._weights(None)) is not None:
            weights *= shared[indices]
        if self.model.nu is not None:
            self._refuse_large_nu(signs, weights)
        cost, formulation = self.model.classification
        return Machines(self.mapped, cost, self.model.bias, indices, signs, weights, sizes, formulation)

    def _refuse_large_nu(self, signs: Floats, weights: Floats) -> None:
        limit = float(np.min(greatest_nu(signs, weights, self.model.bias)))
        if (self.model.nu or 0) <= limit * (1 + NU_ROUNDING):
            return
        unit = 10.0 ** (floor(log10(limit)) - 3)
        whose = "the smaller class" if signs.ndim == 1 else "the smaller side of the most unequal machine"
        reason = (
            f"must be at most {floor(limit / unit + 1e-9) * unit:.4g} for these points, which is twice "
            f"the share of {whose}. Give a smaller nu, or balance the classes."
        )
        error = InputError("nu", reason, "nu_too_large")
        error.extras["limit"] = limit
        raise error

    def _weights(self, against_the_rest: Floats | None) -> Floats | None:
        """A machine against the rest, given by its signs, balances its own two sides."""
        if against_the_rest is not None and self.model.class_weight == "balanced":
            return self.model.with_class_weights(against_the_rest, self.sample_weights)
        return self.model.with_class_weights(self.labels, self.sample_weights)


@dataclass(frozen=True)
class OneMachine(Prepared):
    """For a task with no classes. It says what its problem is, and how the answer is read."""

    @cached_property
    def class_indices(self) -> Indices:
        return np.zeros(len(self.labels), np.intp)

    def machines(self) -> Machines:
        return Machines.single(self.problem, self.mapped)

    def read(self, solution: Solution) -> Regression | Outliers:
        raise NotImplementedError


@dataclass(frozen=True)
class _ToRegress(OneMachine):
    @cached_property
    def targets(self) -> Targets:
        model, kept = self.model, slice(None) if self.sample_weights is None else self.is_present
        return Targets.of(self.labels, kept, bias=model.bias, standardize=model.standardize_target)

    @cached_property
    def problem(self) -> Problem:
        model = self.model
        return regression_problem(
            self.mapped,
            self.targets,
            self.sample_weights,
            cost=model.cost,
            bias=model.bias,
            epsilon=model.epsilon,
            nu=model.nu,
        )

    def read(self, solution: Solution) -> Regression:
        return Regression(solution, self.targets)


@dataclass(frozen=True)
class _ToFindOutliers(OneMachine):
    @cached_property
    def problem(self) -> Problem:
        model = self.model
        return outliers_problem(
            self.mapped, self.sample_weights, model.nu or DEFAULT_OUTLIER_SHARE, model.shape
        )

    def read(self, solution: Solution) -> Outliers:
        return Outliers(solution)


_PREPARED: dict[Task, type[Prepared]] = {
    "classify": Prepared,
    "regress": _ToRegress,
    "outliers": _ToFindOutliers,
}
