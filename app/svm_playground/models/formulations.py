"""The SVM family, each member as an instance of the solver's one dual. docs/solver.md has the table."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.solver.dual import Dual


@dataclass(frozen=True)
class Formulation:
    dual: Dual
    rows: Indices | None = None
    """The point that each variable belongs to; None if each point has one, in order"""


def classification(signs: Floats, costs: Floats, bias: bool = True) -> Formulation:
    """min ½‖w‖² + Σ Cᵢξᵢ. An infinite C is a hard margin."""
    return Formulation(Dual(signs, signs, costs, bias))


def squared_hinge(signs: Floats, costs: Floats, bias: bool = True) -> Formulation:
    """min ½‖w‖² + Σ Cᵢξᵢ²"""
    return Formulation(Dual(signs, signs, np.full_like(costs, np.inf), bias, ridge=1 / (2 * costs)))


def regression(targets: Floats, epsilon: float, costs: Floats, bias: bool = True) -> Formulation:
    """min ½‖w‖² + Σ Cᵢ max(0, |yᵢ − f(xᵢ)| − ε). Each point has a variable for each edge of the tube."""
    rows, sides = np.tile(np.arange(len(targets)), 2), np.repeat([1.0, -1.0], len(targets))
    scale = float(np.ptp(targets) or np.abs(targets).max() or 1.0)
    return Formulation(Dual(targets[rows] - epsilon * sides, sides, costs[rows], bias, scale=scale), rows)


def one_class(nu: float, sample_weights: Floats) -> Formulation:
    """min ½‖w‖² − ρ + Σξᵢ / (νm), where b = −ρ."""
    return _with_unit_sum(np.zeros(len(sample_weights)), nu, sample_weights)


def smallest_ball(diagonal: Floats, nu: float, sample_weights: Floats) -> Formulation:
    """min R² + Σξᵢ / (νm), whose centre is w. `diagonal` holds each K(xᵢ, xᵢ)."""
    return _with_unit_sum(diagonal / 2, nu, sample_weights)


def _with_unit_sum(targets: Floats, nu: float, sample_weights: Floats) -> Formulation:
    bounds = sample_weights / (nu * sample_weights.sum())
    return Formulation(Dual(targets, np.ones(len(targets)), bounds, total=1.0))
