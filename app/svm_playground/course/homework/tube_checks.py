"""Checks each part of an answer about a regression. As in answer_checks.py, no hint gives a number away."""

from dataclasses import replace

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.course.homework.answer_checks import NEARLY, PARTS, Attempt, Mistake, Part, agree
from svm_playground.course.homework.number_parser import FIGURES, half_unit, rounding_of
from svm_playground.course.homework.optimal_set import OptimalTubes
from svm_playground.models.regression import ROLES


def _tubes(attempt: Attempt) -> OptimalTubes:
    assert isinstance(attempt.optimum, OptimalTubes)
    return attempt.optimum


def _slacks(attempt: Attempt) -> Mistake | None:
    tubes = _tubes(attempt)
    is_present, (low, high) = tubes.is_present[::2], tubes.b_range
    given = attempt.answer["slacks"] * is_present
    # Where several b are optimal, the least slack tells which the student took, up to its rounding.
    at = int(np.where(given > 0, given, np.inf).argmin())
    error = tubes.errors_at(low)[at]
    b = np.clip(low + error - np.sign(error) * (given[at] + tubes.epsilon), low, high)
    noise = tubes.noise + min(high - low, half_unit(given.max()))
    sizes = np.abs(tubes.errors_at(b)) * is_present
    truth = np.maximum(sizes - tubes.epsilon, 0)
    if agree(given, truth, noise):
        return None
    if given.min() < 0:
        return "negative", "No slack is negative, even below the tube. A point inside it has ξ = 0."
    if agree(given, sizes, noise) or agree(given, sizes * (truth > noise), noise):
        return "from_the_line", "These are measured from the line. Slack begins at the edge of the tube."
    if agree(given, np.maximum(sizes - tubes.epsilon / 2, 0), noise):
        return "width", "ε is half the tube’s width: the tube reaches ε above the line, and ε below it."
    w = tubes.solution.w
    if w is not None and agree(given, truth / np.sqrt(1 + w @ w), noise):
        return "distance", "These are measured at right angles to the tube. Slack is measured along y."
    point = attempt.point(int(np.abs(given - truth).argmax()))
    return "not_optimal", f"Look again at the {point}: ξ = max(0, |y − f| − ε)."


def _roles(attempt: Attempt) -> Mistake | None:
    tubes = _tubes(attempt)
    low, high = tubes.b_range
    # A point reaches an edge only at an end of the interval.
    excesses = [np.abs(tubes.errors_at(b)) - tubes.epsilon for b in (low, (low + high) / 2, high)]
    mismatches = [
        (np.array(ROLES)[np.searchsorted([-tubes.noise, tubes.noise], excess)] != attempt.answer["roles"])
        & tubes.is_present[::2]
        for excess in excesses
    ]
    if not (fewest := min(mismatches, key=np.count_nonzero)).any():
        return None
    return "not_optimal", f"Look again at the {attempt.point(int(fewest.argmax()))}: compare |y − f| with ε."


def _are_optimal(tubes: OptimalTubes, betas: Floats, factor: float, figures: int = FIGURES) -> bool:
    rounding = np.array([rounding_of(each, figures) for each in betas.tolist()])
    return tubes.has_coefficients_between((betas - rounding) / factor, (betas + rounding) / factor)


def _coefficients(attempt: Attempt) -> Mistake | None:
    given, factor, tubes = attempt.answer["coefficients"], attempt.factor, _tubes(attempt)
    if _are_optimal(tubes, given, factor):
        return None
    problem, errors = tubes.solution.problem, tubes.errors_at(sum(tubes.b_range) / 2)
    if _are_optimal(tubes, np.abs(given) * np.sign(errors), factor):
        return "sign", "The sizes are right. β is positive above the line, and negative below it."
    if given.any() and _are_optimal(tubes, given, factor, figures=2):
        return NEARLY
    total = tubes.solution.alphas.sum()
    if total and given.any() and _are_optimal(tubes, given, np.abs(given).sum() / total):
        return "scale", "These have the right proportions at the wrong scale. Check the objective’s factors."
    rounding = np.array([rounding_of(each) for each in given.tolist()])
    excess, beyond_limit = np.abs(errors) - tubes.epsilon, np.abs(given) - factor * problem.bounds[::2]
    if given[excess < -tubes.noise].any():
        return "slackness", "A point inside the tube must have β = 0, and one of yours does not."
    if (is_over := beyond_limit > rounding).any():
        return "limit", f"The β of the {attempt.point(int(is_over.argmax()))} is beyond its limit."
    if (beyond_limit < -rounding)[excess > tubes.noise].any():
        return "bounded", "A point outside the tube has |β| at its limit, however far out it lies."
    if problem.bias and abs(given.sum()) > rounding.sum():
        return "balance", "Σβᵢ ≠ 0: the pulls upward and downward must cancel."
    return "not_optimal", "These β do not give w. The points on the edge must make up the difference."


TUBE_PARTS = {
    "slacks": replace(PARTS["slacks"], judge=_slacks),
    "roles": replace(PARTS["roles"], judge=_roles),
    "coefficients": Part("β", "numbers", _coefficients),
    "objective": PARTS["objective"],
}
