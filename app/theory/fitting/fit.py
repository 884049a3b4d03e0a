"""Fit any loss with any penalty: choose the method, and let the residual decide the status."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from app.svm.certificate import TOLERANCE
from app.svm.classifier import PolynomialClassifier, RbfClassifier
from app.svm.deadline import Deadline
from app.svm.errors import InputError
from app.svm.problem import Problem
from app.svm.rbf import RbfSpace
from app.svm.solution import Solution
from app.svm.solve import solve
from app.theory.fitting.linear_programs import escape_direction, hinge_program
from app.theory.fitting.newton import newton
from app.theory.fitting.objective import Candidate, Objective
from app.theory.fitting.residual import Checked, check

MAX_KERNEL_POINTS = 1000
"""With RBF, each Newton step solves an n × n system."""
_PATIENCE = 3
"""Steps in a row that gain nothing."""
_JUST_OUTSIDE = 1 + 1e-12


@dataclass(frozen=True)
class Fit:
    best: Checked
    timed_out: bool

    @property
    def is_proved(self) -> bool:
        return self.best.residual <= TOLERANCE


@dataclass(frozen=True)
class NoMinimum:
    direction: PolynomialClassifier
    """Adding any multiple of it lowers the objective"""


def fit(problem: Problem, objective: Objective, deadline: Deadline) -> Fit | NoMinimum:
    """`problem` gives the points, the space and the bias. Its C is not used."""
    _refuse_unsupported(problem, objective)
    deadline = deadline.share(0.8)  # The rest is for the check and the picture.
    with np.errstate(all="ignore"):
        may_escape = not (objective.strength or objective.loss.reaches_zero)
        if may_escape and (direction := escape_direction(problem, deadline)):
            return NoMinimum(direction)
        best = check(problem, objective, _nothing(problem))
        lowest, stalled = inf, 0
        for candidate in _candidates(problem, objective, deadline):
            checked = check(problem, objective, candidate)
            is_gaining = checked.residual < lowest / 2 or (lowest > TOLERANCE and checked.value < best.value)
            lowest, stalled = min(lowest, checked.residual), 0 if is_gaining else stalled + 1
            if _is_better(checked, best):
                best = checked
            if not (best.value or best.residual) or stalled >= _PATIENCE or deadline.passed:
                break
    return Fit(best, best.residual > TOLERANCE and deadline.passed)


def _is_better(new: Checked, old: Checked) -> bool:
    if min(new.residual, old.residual) > TOLERANCE:
        return new.value < old.value
    # Near the end the gap is all rounding, while w still gains digits.
    return new.residual < max(old.residual, 1e-13)


def _refuse_unsupported(problem: Problem, objective: Objective) -> None:
    if not problem.space.is_kernel:
        return
    if objective.penalty != "l2":
        raise InputError("penalty", 'must be "l2" with a kernel, which hides w. Use that, or a feature map.')
    if not objective.strength:
        raise InputError("lambda", "must be above 0 with a kernel. Give a small one, or use a feature map.")
    if (
        isinstance(problem.space, RbfSpace)
        and objective.loss.weight
        and len(problem.points) > MAX_KERNEL_POINTS
    ):
        raise InputError(
            "points",
            f"are limited to {MAX_KERNEL_POINTS:,} for this loss with the RBF kernel. "
            "Use fewer, the hinge, or another space.",
        )


def _candidates(problem: Problem, objective: Objective, deadline: Deadline) -> Iterator[Candidate]:
    loss, strength = objective.loss, objective.strength
    is_one_sided = loss.reaches_zero and loss.weight_range[0] == 0
    if is_one_sided and not strength and (separator := _svm(problem, inf, deadline.share(0.5))):
        # Every separator reaches 0 once it is scaled up. The widest is the natural one to name.
        found = separator.classifier
        assert isinstance(found, PolynomialClassifier)
        least = float((problem.signs * separator.decision).min())
        stretch = _JUST_OUTSIDE / least if 0 < least < 1 else 1
        scaled = replace(found, w=found.w * stretch, b=found.b * stretch)
        yield Candidate(scaled, np.zeros(len(problem.signs)))
    if loss.weight:
        yield from newton(problem, objective)
    elif strength and objective.penalty == "l2":
        if solution := _svm(problem, 1 / strength, deadline):
            yield Candidate(solution.classifier, solution.alphas / solution.problem.cost)
    elif candidate := hinge_program(problem, strength, deadline):
        yield candidate


def _svm(problem: Problem, cost: float, deadline: Deadline) -> Solution | None:
    answer = solve(replace(problem, cost=cost), None, deadline).answer
    return answer if isinstance(answer, Solution) else None


def _nothing(problem: Problem) -> Candidate:
    """f = 0, the answer of last resort."""
    space, weights = problem.space, np.zeros(len(problem.signs))
    if isinstance(space, RbfSpace):
        return Candidate(RbfClassifier(space, problem.points[:1], np.zeros(1), 0.0), weights)
    return Candidate(PolynomialClassifier(space, np.zeros(len(space.features)), 0.0), weights)
