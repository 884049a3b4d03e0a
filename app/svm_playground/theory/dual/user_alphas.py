"""The primal and dual values of α that the user set, which bracket the optimum."""

from dataclasses import dataclass, replace

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.problem import Problem
from svm_playground.solver.noise import without_noise
from svm_playground.theory.objective_values import Expansion, ObjectiveValues


@dataclass(frozen=True)
class UserAlphas(ObjectiveValues):
    alphas: Floats
    """After clipping and balancing"""
    imbalance: float
    """Σαᵢyᵢ before the classes were balanced"""


def evaluate_alphas(problem: Problem, given: Floats) -> UserAlphas:
    """Only a feasible α bounds the optimum. So each is cut to its limit, and a heavier class scaled down."""
    alphas, imbalance = np.minimum(given, problem.bounds), 0.0
    lighter, heavier = sorted((problem.signs < 0, problem.signs > 0), key=lambda side: alphas[side].sum())
    if problem.bias and alphas[heavier].sum() > (1 + 1e-12) * alphas[lighter].sum():
        imbalance = float(alphas @ problem.signs)
        alphas[heavier] *= alphas[lighter].sum() / alphas[heavier].sum()
    expansion, betas = Expansion(problem.without_absent()), (alphas * problem.signs)[problem.bounds > 0]
    values = expansion.objective_values(betas, expansion.scores(betas))
    w, b = without_noise(problem, values.w, values.b, values.decision)
    decision = np.zeros(len(alphas))
    decision[problem.bounds > 0] = values.decision
    return UserAlphas(
        **vars(replace(values, w=w, b=b, decision=decision)), alphas=alphas, imbalance=imbalance
    )
