"""The SVM family, each member as an instance of the solver's one dual. docs/solver.md has the table.

Each takes an array with an entry for each variable, or a row of those for each of several machines: the side
of 0 that its β lies on, its cost Cᵢ, and its target where the formulation has some.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from svm_playground.arrays import Floats, PerProblem
from svm_playground.solver.dual import Dual


@dataclass(frozen=True)
class Formulation:
    """The C-SVM: min ½‖w‖² + Σ Cᵢξᵢ. An infinite C is a hard margin."""

    bounds_alphas: ClassVar[bool] = True
    """Whether Cᵢ is the bound on αᵢ"""

    def dual(self, sides: Floats, costs: Floats, targets: Floats | None, bias: bool) -> Dual:
        return Dual(sides, sides, costs, bias)

    def equivalent(self, cost: float, setting: float) -> tuple[float, "Formulation"]:
        """For a ν form: the C and the formulation that have its answer, from what the solver settled on."""
        return cost, self

    def alphas(self, hint: Floats) -> Floats:
        """|β| of each variable, from the coefficients of an earlier answer."""
        return hint

    @property
    def hull_share(self) -> float | None:
        """The ν by which its hulls are reduced, if it has no margin where those meet."""
        return None


HINGE = Formulation()


@dataclass(frozen=True)
class SquaredHinge(Formulation):
    """min ½‖w‖² + Σ Cᵢξᵢ²"""

    bounds_alphas = False

    def dual(self, sides: Floats, costs: Floats, targets: Floats | None, bias: bool) -> Dual:
        ridge = 1 / (2 * np.where(costs > 0, costs, 1.0))
        return Dual(sides, sides, np.where(costs > 0, np.inf, 0.0), bias, ridge=ridge)


@dataclass(frozen=True)
class NuHinge(Formulation):
    """min ½‖w‖² − νρ + Σξᵢ / m, with y·f ≥ ρ − ξ. The costs are the sample weights."""

    nu: float

    def dual(self, sides: Floats, costs: Floats, targets: Floats | None, bias: bool) -> Dual:
        mass = np.minimum(self.nu, greatest_nu(sides, costs, bias)) * costs.sum(axis=-1)
        return Dual(np.zeros(sides.shape), sides, costs, bias, mass=mass, is_relative=True)

    def equivalent(self, cost: float, setting: float) -> tuple[float, Formulation]:
        return setting, HINGE

    @property
    def hull_share(self) -> float:
        return self.nu


def greatest_nu(signs: Floats, weights: Floats, bias: bool) -> PerProblem:
    """With a bias each class carries half of Σα, and the lighter one fills up first."""
    if not bias:
        return np.ones(signs.shape[:-1])
    positive, negative = np.vecdot(signs > 0, weights), np.vecdot(signs < 0, weights)
    return 2 * np.minimum(positive, negative) / (positive + negative)


@dataclass(frozen=True)
class Tube(Formulation):
    """min ½‖w‖² + Σ Cᵢ max(0, |yᵢ − f(xᵢ)| − ε). Each point has a variable for each edge of the tube.

    With a ν, the objective gains νεΣCᵢ, and ε is found too.
    """

    scale: float
    epsilon: float = 0.0
    nu: float | None = None

    def dual(self, sides: Floats, costs: Floats, targets: Floats | None, bias: bool) -> Dual:
        assert targets is not None
        mass = None if self.nu is None else self.nu * costs.sum(axis=-1) / 2
        return Dual(
            targets - self.epsilon * sides, sides, costs, bias, scale=self.scale, mass=mass, is_paired=True
        )

    def equivalent(self, cost: float, setting: float) -> tuple[float, Formulation]:
        return cost, Tube(self.scale, setting)

    def alphas(self, hint: Floats) -> Floats:
        return np.ravel(np.maximum(hint[:, None] * EDGES, 0))


EDGES = np.array([1.0, -1.0])
"""The sides of a point's two variables: above the tube, and below it."""


@dataclass(frozen=True)
class OnePlane(Formulation):
    """One class: min ½‖w‖² − ρ + Σ Cᵢξᵢ, with C = 1/(νm) and b = −ρ."""

    nu: float

    def dual(self, sides: Floats, costs: Floats, targets: Floats | None, bias: bool) -> Dual:
        return Dual(np.zeros(sides.shape), sides, costs, total=1.0, is_relative=True)

    @property
    def hull_share(self) -> float:
        return self.nu


@dataclass(frozen=True)
class SmallestBall(Formulation):
    """min R² + Σ Cᵢξᵢ, with C = 1/(νm) and the centre w. The targets are K(xᵢ, xᵢ) / 2."""

    scale: float

    def dual(self, sides: Floats, costs: Floats, targets: Floats | None, bias: bool) -> Dual:
        assert targets is not None
        return Dual(targets, sides, costs, total=1.0, scale=self.scale)
