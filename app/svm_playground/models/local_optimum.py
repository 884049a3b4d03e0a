"""An answer to a problem that is not convex, such as one with the sigmoid kernel. It is never proved."""

from dataclasses import dataclass, field, replace
from math import inf, sqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.convexity import Concavity
from svm_playground.models.problem import Problem
from svm_playground.models.solution import Solution
from svm_playground.solver.certificate import certify
from svm_playground.solver.classifier import classifier_of
from svm_playground.solver.dual import Dual
from svm_playground.solver.kernel_rows import QuickRows
from svm_playground.solver.mass import settled
from svm_playground.solver.smo import improve, violation

_FALL, _RELATIVE_FALL = 1e-9, 1e-12
"""The violations end at this share of the first ones. With ν, f is then divided by a height that is small."""
_FIRST_STEPS, _LATER_STEPS = 30, 2
"""Of SMO, for each variable: alone, and then in each round with Newton's steps."""
_MOST_ROUNDS = 100
_FLATTEST = 1e-12
"""A curvature, relative to the greatest."""


@dataclass(frozen=True)
class LocalOptimum(Solution):
    concavity: Concavity = field(kw_only=True)


def local_optimum(problem: Problem, concavity: Concavity) -> tuple[LocalOptimum | Concavity, int]:
    """Where SMO ends, as in libsvm, and its steps. The verdict stands if that gives no answer."""
    kernel, dual = problem.kernel, problem.dual
    if not (kernel and kernel.allows_local_optimum and dual.is_bounded):
        return concavity, 0
    rows, beta = QuickRows(problem), dual.balanced(np.zeros(len(problem.signs)))
    steps = _climb(rows, kernel.diagonal(problem.points), dual, beta)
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


def _climb(rows: QuickRows, diagonal: Floats, dual: Dual, beta: Floats) -> int:
    """SMO alone would take millions of steps where K is badly conditioned, as on unscaled data."""
    residuals = dual.targets - rows.times(beta)
    fall = _RELATIVE_FALL if dual.is_relative else _FALL
    goal = fall * violation(dual, beta, residuals)
    steps = improve(rows.row, diagonal, dual, beta, residuals, fall, _FIRST_STEPS * len(beta))
    for _ in range(_MOST_ROUNDS):
        if violation(dual, beta, residuals) <= goal:
            break
        steps += _move_the_free(rows, dual, beta, residuals)
        residuals = dual.targets - rows.times(beta)
        if (left := violation(dual, beta, residuals)) > goal:
            steps += improve(rows.row, diagonal, dual, beta, residuals, goal / left, _LATER_STEPS * len(beta))
    return steps


def _move_the_free(rows: QuickRows, dual: Dual, beta: Floats, residuals: Floats) -> int:
    """Newton's steps on the β between their bounds, with |K| for K so that each one climbs."""
    if len(free := np.flatnonzero((dual.lower < beta) & (beta < dual.upper))) < 2:
        return 0
    gram = np.array([rows.row(index)[free] for index in free.tolist()])
    lower, upper, slopes = dual.lower[free], dual.upper[free], residuals[free]
    curvatures, axes = np.linalg.eigh(gram)
    sizes = np.abs(curvatures) / (np.abs(curvatures).max() or 1.0)
    basis = axes / np.sqrt(sizes + _FLATTEST)
    groups = [group for group in dual.equalities[:, free] != 0 if group.any()]
    for group in groups:
        _hold(basis, group @ basis)
    for step in range(len(free)):
        direction = basis @ (slopes @ basis)
        for group in filter(np.any, groups):
            direction[group] -= direction[group].mean()  # Rounding must not break an equality.
        if not (slope := slopes @ direction) > 0:
            return step
        change, ends = gram @ direction, np.where(direction > 0, upper, lower)
        room = np.divide(ends - beta[free], direction, out=np.full(len(free), inf), where=direction != 0)
        curvature, first = direction @ change, room.argmin()
        length = min(room[first], slope / curvature if curvature > 0 else inf)
        beta[free] = np.clip(beta[free] + length * direction, lower, upper)
        slopes -= length * change
        if length == room[first]:
            beta[free[first]] = ends[first]
            _hold(basis, basis[first].copy())
            basis[first] = 0
            for group in groups:
                group[first] = False
    return len(free)


def _hold(basis: Floats, normal: Floats) -> None:
    """Leaves only the directions `basis @ v` with v at right angles to `normal`."""
    if size := normal @ normal:
        basis -= np.outer(basis @ normal, normal / size)
