"""Fit any loss with any penalty: choose the method, and let the residual decide the status."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from svm_playground.arrays import EPSILON, Floats
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.formulations import EDGES
from svm_playground.models.problem import Problem
from svm_playground.models.regression import Targets, regression_problem
from svm_playground.models.solution import Solution
from svm_playground.models.solve import solve
from svm_playground.solver.certificate import TOLERANCE
from svm_playground.solver.classifier import FeatureClassifier, expansion
from svm_playground.theory.fitting.duality_gap import Checked, check
from svm_playground.theory.fitting.linear_programs import escape_direction, hinge_program, tube_program
from svm_playground.theory.fitting.newton import newton
from svm_playground.theory.fitting.objective import Objective, Proposal
from svm_playground.theory.fitting.unpenalised import MOST_QUICKLY_EXACT, lower_bound

MAX_KERNEL_POINTS = 1000
"""With a kernel, each Newton step solves an n × n system."""
_PATIENCE = 3
"""Stop after this many steps in a row without progress."""
_JUST_OUTSIDE = 1 + 1e-12


@dataclass(frozen=True)
class Fit:
    best: Checked
    timed_out: bool

    @property
    def is_proved(self) -> bool:
        return self.best.residual <= TOLERANCE

    @property
    def status(self) -> str:
        return "optimal" if self.is_proved else "inexact"


@dataclass(frozen=True)
class NoMinimum:
    direction: FeatureClassifier
    """Adding any multiple of it lowers the objective"""
    status = "no_minimum"


def fit(problem: Problem, objective: Objective, deadline: Deadline) -> Fit | NoMinimum:
    """`problem` gives the sample, with positive weights, the space and the bias. Its C is not used."""
    _refuse_unsupported(problem, objective)
    whole_time, deadline = deadline, deadline.share(0.8)  # The rest is for the check and the picture.
    with np.errstate(all="ignore"):
        may_escape = not (objective.strength or objective.loss.reaches_zero)
        # Wide points are often separable, and a margin is quicker to prove than a boundary that touches some.
        is_wide = may_escape and problem.lifted.shape[1] > MOST_QUICKLY_EXACT
        if is_wide and (direction := _separator(problem, deadline.share(0.5))):
            return NoMinimum(direction)
        if may_escape and (direction := escape_direction(problem, deadline)):
            return NoMinimum(direction)
        best = check(problem, objective, _zero_function(problem))
        lowest, stalled = inf, 0
        for candidate in _candidates(problem, objective, deadline):
            checked = check(problem, objective, candidate)
            is_gaining = checked.residual < lowest / 2 or (lowest > TOLERANCE and checked.value < best.value)
            lowest, stalled = min(lowest, checked.residual), 0 if is_gaining else stalled + 1
            if _is_better(checked, best):
                best = checked
            if not (best.value or best.residual) or stalled >= _PATIENCE or deadline.passed:
                break
        if not objective.strength and best.residual <= TOLERANCE:
            best = _confirmed(problem, objective, best, whole_time)
        if may_escape and best.residual > TOLERANCE and (direction := _separator(problem, deadline)):
            # Far from the origin, rounding spoils any direction but one with a wide margin.
            return NoMinimum(direction)
    return Fit(best, best.residual > TOLERANCE and deadline.passed)


def _separator(problem: Problem, deadline: Deadline) -> FeatureClassifier | None:
    if not (solution := _svm(problem, inf, deadline)) or solution.certificate.largest_slack >= 1:
        return None
    assert isinstance(solution.classifier, FeatureClassifier)
    return solution.classifier


def _confirmed(problem: Problem, objective: Objective, best: Checked, deadline: Deadline) -> Checked:
    if best.dual_coefs is None:
        return best
    gap = 1 - lower_bound(problem, objective, best.dual_coefs, deadline) / best.value
    return (
        best
        if abs(gap) + best.residual <= TOLERANCE
        else replace(best, residual=min(abs(gap) + best.residual, 1))
    )


def _is_better(new: Checked, old: Checked) -> bool:
    if min(new.residual, old.residual) > TOLERANCE:
        return new.value < old.value
    # Near the end the gap is all rounding, while w still gains digits.
    return new.residual < max(old.residual, 1e-13)


def _refuse_unsupported(problem: Problem, objective: Objective) -> None:
    if not problem.space.is_kernel:
        return
    if objective.penalty != "l2":
        reason = 'must be "l2" with a kernel, which hides w. Use that, or a feature map.'
        raise InputError("penalty", reason, "unsupported")
    if not objective.strength:
        reason = "must be above 0 with a kernel. Give a small one, or use a feature map."
        raise InputError("lambda", reason, "unsupported")
    if problem.kernel and objective.loss.dual_coef and len(problem.points) > MAX_KERNEL_POINTS:
        limit = f"are limited to {MAX_KERNEL_POINTS:,} for this loss with this kernel"
        raise InputError("points", f"{limit}. Use fewer, the SVM's own loss, or another space.", "over_limit")


def _candidates(problem: Problem, objective: Objective, deadline: Deadline) -> Iterator[Proposal]:
    loss, strength = objective.loss, objective.strength
    is_one_sided = loss.reaches_zero and loss.dual_range[0] == 0
    if is_one_sided and not strength and (separator := _svm(problem, inf, deadline.share(0.5))):
        # Every separator reaches 0 once it is scaled up. The widest is the natural one to name.
        found = separator.classifier
        assert found.w is not None
        least, terms = 1 - separator.certificate.largest_slack, np.abs(problem.lifted) @ np.abs(found.w)
        stretch = (_JUST_OUTSIDE + 4 * EPSILON * float(terms.max())) / least if 0 < least < 1 else 1
        scaled = replace(found, w=found.w * stretch, b=found.b * stretch)
        yield Proposal(scaled, np.zeros(len(problem.signs)))
    if loss.dual_coef:
        yield from newton(problem, objective, deadline)
    elif problem.targets is not None:
        yield from _tubes(problem, objective, problem.targets, deadline)
    elif strength and objective.penalty == "l2":
        if solution := _svm(problem, 1 / strength, deadline):
            yield Proposal(solution.classifier, solution.alphas / solution.problem.cost)
    elif candidate := hinge_program(problem, strength, deadline):
        yield candidate


def _tubes(problem: Problem, objective: Objective, targets: Floats, deadline: Deadline) -> Iterator[Proposal]:
    epsilon, strength = objective.loss.width, objective.strength
    if strength and objective.penalty == "l2":
        posed = regression_problem(
            problem,
            Targets(targets, float(np.ptp(targets) or np.abs(targets).max()) or 1.0),
            problem.given_weights,
            cost=1 / strength,
            bias=problem.bias,
            epsilon=epsilon,
            nu=None,
        )
        if solution := _svm(posed, posed.cost, deadline):
            yield Proposal(solution.classifier, strength * solution.alphas.reshape(-1, 2) @ EDGES)
    elif candidate := tube_program(problem, targets, epsilon, strength, deadline):
        yield candidate


def _svm(problem: Problem, cost: float, deadline: Deadline) -> Solution | None:
    answer = solve(replace(problem, cost=cost), None, deadline).answer
    return answer if isinstance(answer, Solution) else None


def _zero_function(problem: Problem) -> Proposal:
    """f = 0, the answer of last resort."""
    return Proposal(expansion(problem, np.zeros(1, np.intp), np.zeros(1)), np.zeros(len(problem.signs)))
