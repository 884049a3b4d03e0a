"""An answer to a problem that is not convex, such as one with the sigmoid kernel. It is never proved."""

from dataclasses import dataclass, field, replace
from math import inf, sqrt

import numpy as np

from svm_playground.models.convexity import Concavity
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution
from svm_playground.solver.certificate import certify
from svm_playground.solver.classifier import classifier_of
from svm_playground.solver.kernel_rows import QuickRows
from svm_playground.solver.mass import settled
from svm_playground.solver.smo import improve

_FALL = 1e-9
"""The violations end at this share of the first ones."""
_MOST_STEPS = 100
"""For each variable."""


@dataclass(frozen=True)
class LocalOptimum(Solution):
    concavity: Concavity = field(kw_only=True)


def local_optimum(problem: Problem, concavity: Concavity) -> tuple[LocalOptimum | Concavity, int]:
    """Where SMO ends, as in libsvm, and its steps. The verdict stands if that gives no answer."""
    kernel, dual = problem.kernel, problem.dual
    if not (kernel and kernel.allows_local_optimum and dual.is_bounded):
        return concavity, 0
    rows, beta = QuickRows(problem), dual.balanced(np.zeros(len(problem.signs)))
    residuals, diagonal = dual.targets - rows.times(beta), kernel.diagonal(problem.points)
    steps = improve(rows.row, diagonal, dual, beta, residuals, _FALL, _MOST_STEPS * len(beta))
    if dual.mass is not None:
        scores = rows.times(beta)
        if dual.is_relative and not dual.best_multipliers(beta, scores).sum() < 0:
            return concavity, steps  # The margin has no height.
        found = settled(dual, beta, scores)
        problem, dual, beta = problem.equivalent(float(found.setting)), found.dual, found.beta
    beta = dual.netted(beta)
    evaluation = rows.evaluate(beta)
    b = float(dual.best_bias(beta, evaluation.scores))
    answer = LocalOptimum(
        problem,
        classifier_of(problem, beta, b, None),
        alphas=np.abs(beta),
        decision=evaluation.scores + b,
        w=None,
        margin=1 / sqrt(evaluation.squared_norm) if evaluation.squared_norm else None,
        certificate=replace(certify(dual, beta, b, evaluation), worst=inf),
        timed_out=False,
        concavity=concavity,
    )
    return answer, steps
