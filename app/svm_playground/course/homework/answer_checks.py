"""Checks each part of a student's answer. A hint names the mistake, and never a number of the solution."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from svm_playground.arrays import Floats, Mask
from svm_playground.course.homework.number_parser import FIGURES, half_unit, rounding_of
from svm_playground.course.homework.optimal_set import SOLVER_TOLERANCE, OptimalSet
from svm_playground.models.solution import Role

Mistake = tuple[str, str]
"""A code for programs, and a hint for people"""

NEARLY = ("rounded", "This is close. Give a fraction, or at least three figures, all of them right.")
_MOST_CROSSINGS = 100
_SHOWN_COORDINATES = 6
_SCALE_RULE = "Scale w and b together, so that y·f = 1 on the margin."


@dataclass(frozen=True)
class Attempt:
    optimum: OptimalSet
    answer: Mapping[str, Any]
    """Each part that could be read"""
    factor: float
    """The ratio of the course's α and objective to ours"""
    removable: Callable[[], Mask]

    def point(self, index: int) -> str:
        point = self.optimum.position(index)
        shown = [f"{each:g}" for each in point[:_SHOWN_COORDINATES]]
        more = ", …" if len(point) > len(shown) else ""
        return f"point at ({', '.join(shown)}{more})".replace("-", "−")


def agree(given: Any, truth: Any, noise: float = 0.0, figures: int = FIGURES) -> bool:
    """Equal up to the student's rounding. `noise` is an extra absolute tolerance."""
    given, truth = np.atleast_1d(given), np.atleast_1d(truth)
    allowed = np.array([rounding_of(each, figures) for each in given.tolist()])
    return bool((np.abs(given - truth) <= allowed + noise + SOLVER_TOLERANCE * np.abs(truth).max()).all())


def _ratio(given: Floats, truth: Floats) -> float | None:
    """given / truth, or None if they are not parallel."""
    if not (truth.any() and given.any()):
        return None
    ratio = float(given @ truth / (truth @ truth))
    return ratio if np.abs(given - ratio * truth).max() <= 0.006 * np.abs(given).max() else None


def _true_w(attempt: Attempt) -> Floats:
    solution = attempt.optimum.solution
    assert solution.w is not None
    return solution.w if solution.margin else np.zeros_like(solution.w)


def _w(attempt: Attempt) -> Mistake | None:
    given, truth = attempt.answer["w"], _true_w(attempt)
    if agree(given, truth):
        return None
    if agree(-given, truth):
        return "sign", "The sign is reversed. w points towards the class +1."
    if agree(given, truth, figures=2) and np.allclose(given, truth, 0.02):
        return NEARLY
    if ratio := _ratio(given, truth):
        b, (low, high) = attempt.answer.get("b"), attempt.optimum.b_range
        is_the_line = (
            b is not None
            and low - 0.01 * abs(low) - SOLVER_TOLERANCE
            <= b / ratio
            <= high + 0.01 * abs(high) + SOLVER_TOLERANCE
        )
        what = "line" if is_the_line else "direction"
        reverse = ", and with its sign reversed" if ratio < 0 else ""
        return "scale", f"This is the right {what} at the wrong scale{reverse}. {_SCALE_RULE}"
    if len(truth) == 2 and truth.any() and _ratio(given, truth[::-1] * [1, -1]):
        return "along", "This w runs along the boundary. It must stand at right angles to it."
    if broken := _broken_constraint(attempt):
        return broken
    if attempt.optimum.solution.problem.is_hard and "b" in attempt.answer:
        return "not_optimal", "Every constraint holds, but another boundary has a wider margin."
    return "not_optimal", "Another w has a lower objective. Look for the points that must have y·f = 1."


def _broken_constraint(attempt: Attempt) -> Mistake | None:
    problem, answer = attempt.optimum.solution.problem, attempt.answer
    if not (problem.is_hard and "w" in answer and ("b" in answer or not problem.bias)):
        return None
    lifted, w, b = problem.lifted.astype(float), answer["w"], answer.get("b", 0.0)
    rounding = np.abs(lifted) @ [rounding_of(each) for each in w.tolist()] + rounding_of(b) + SOLVER_TOLERANCE
    shortfalls = np.where(attempt.optimum.is_present, 1 - problem.signs * (lifted @ w + b) - rounding, 0)
    if not shortfalls.max() > 0:
        return None
    point = attempt.point(int(shortfalls.argmax()))
    return "constraint", f"With your w and b, the {point} breaks its constraint y·f ≥ 1."


def _is_optimal_b(attempt: Attempt, b: float, figures: int = FIGURES) -> bool:
    return agree(b, np.clip(b, *attempt.optimum.b_range), SOLVER_TOLERANCE, figures)


def _b(attempt: Attempt) -> Mistake | None:
    b = attempt.answer["b"]
    if _is_optimal_b(attempt, b):
        return None
    if _is_optimal_b(attempt, -b):
        return "sign", "The sign is reversed. Here f = w·x + b, and f is positive for the class +1."
    ratio = _ratio(attempt.answer["w"], _true_w(attempt)) if "w" in attempt.answer else None
    if ratio and _w(attempt) not in (None, NEARLY) and _is_optimal_b(attempt, b / ratio, figures=2):
        return "scale", f"This goes with your w, so it has the same slip. {_SCALE_RULE}"
    if _is_optimal_b(attempt, b, figures=2) and b != round(b):
        return NEARLY
    if not attempt.optimum.solution.problem.bias:
        return "not_optimal", "This problem has no bias term."
    usual = "not_optimal", "Take a support vector on the margin, and solve y·f = 1 for b."
    return _broken_constraint(attempt) or usual


def _margin(attempt: Attempt) -> Mistake | None:
    given, truth = attempt.answer["margin"], attempt.optimum.solution.margin
    if truth is None:
        return "not_optimal", "This problem’s margin is no finite number. Look at w first."
    if agree(given, truth):
        return None
    mistakes = {
        ("width", "This is the width of the whole band. The margin runs from the boundary to one edge."): 2
        * truth,
        ("norm", "This is ‖w‖. The margin is its reciprocal."): 1 / truth,
        ("squared", "This is the margin’s square. Take the root in ‖w‖."): truth**2,
    }
    if (w := attempt.answer.get("w")) is not None and w.any() and _w(attempt):
        mistakes["follows", "This follows from your w, so correct that first."] = 1 / float(
            np.hypot.reduce(np.abs(w))
        )
    usual = "not_optimal", "The margin is 1/‖w‖: the distance from the boundary to where y·f = 1."
    return next(
        (mistake for mistake, value in mistakes.items() if agree(given, value)),
        _or_nearly(given, truth, usual),
    )


def _or_nearly(given: float, truth: float, usual: Mistake) -> Mistake:
    return NEARLY if abs(given - truth) <= 0.02 * abs(truth) else usual


def _are_optimal_alphas(attempt: Attempt, alphas: Floats, factor: float, figures: int = FIGURES) -> bool:
    rounding = np.array([rounding_of(each, figures) for each in alphas.tolist()])
    return attempt.optimum.has_alphas_between((alphas - rounding) / factor, (alphas + rounding) / factor)


def _alphas(attempt: Attempt) -> Mistake | None:
    given, factor, optimum = attempt.answer["alphas"], attempt.factor, attempt.optimum
    problem = optimum.solution.problem
    if _are_optimal_alphas(attempt, given, factor):
        return None
    rounding = np.array([rounding_of(each) for each in given.tolist()])
    if given.min() < 0:
        return "negative", "No α may be negative. The sign of a point’s pull comes from its y."
    if problem.bias and abs(given @ problem.signs) > rounding.sum():
        return "balance", "Σαᵢyᵢ ≠ 0: the α of the two classes must have the same total."
    if given.any() and _are_optimal_alphas(attempt, given, factor, figures=2):
        return NEARLY
    scale = given.sum() / optimum.solution.alphas.sum()
    if scale and _are_optimal_alphas(attempt, given, scale):
        return "scale", "These have the right proportions at the wrong scale. Check the objective’s factors."
    if (excess := given - rounding - factor * problem.bounds).max() > 0:
        return "limit", f"The α of the {attempt.point(int(excess.argmax()))} is above its limit."
    if (given[optimum.margins > 1 + SOLVER_TOLERANCE] > 0).any():
        return "slackness", "A point that lies outside the margin must have α = 0, and one of yours does not."
    return (
        "not_optimal",
        "These α are allowed, but others give a higher dual. Each on the margin has y·f = 1.",
    )


def _support_vectors(attempt: Attempt) -> Mistake | None:
    """Courses count the points with α > 0, or all those with y·f ≤ 1. Either is right, or any set between."""
    is_picked, optimum = attempt.answer["support_vectors"], attempt.optimum
    if (is_picked & ((optimum.margins > 1 + SOLVER_TOLERANCE) | ~optimum.is_present)).any():
        return (
            "extra",
            "One of these lies outside the margin, or takes no part, so it does not hold the boundary.",
        )
    if not optimum.has_alphas_between(np.zeros(len(is_picked)), np.where(is_picked, np.inf, 0)):
        return "missing", "These alone do not hold the boundary. At least one more point does."
    return None


def _removable(attempt: Attempt) -> Mistake | None:
    is_picked, can_go = attempt.answer["removable"] & attempt.optimum.is_present, attempt.removable()
    if (is_picked & ~can_go).any():
        return "extra", "Without one of these, the classifier would change."
    return ("missing", "At least one more point could go.") if (can_go & ~is_picked).any() else None


def _biases(attempt: Attempt) -> list[float]:
    """The optimal values of b that the student may have used for the slacks and the roles."""
    optimum, answer = attempt.optimum, attempt.answer
    (low, high), own = optimum.b_range, optimum.solution.classifier.b
    if "b" in answer and _is_optimal_b(attempt, answer["b"]):
        return [float(np.clip(answer["b"], low, high))]
    # Within the interval, a role changes only where a point crosses the boundary.
    crossings = np.unique(np.clip([low, high, *(own - optimum.solution.decision)], low, high))[
        :_MOST_CROSSINGS
    ]
    candidates = [*crossings, *(crossings[1:] + crossings[:-1]) / 2]
    if "slacks" in answer:
        at = int(np.where(answer["slacks"] > 0, answer["slacks"], np.inf).argmin())
        candidates.insert(
            0, own + optimum.solution.problem.signs[at] * (1 - answer["slacks"][at] - optimum.margins[at])
        )
    return [float(np.clip(b, low, high)) for b in (*candidates, own) if np.isfinite(b)]


def _slacks(attempt: Attempt) -> Mistake | None:
    given, optimum = attempt.answer["slacks"] * attempt.optimum.is_present, attempt.optimum
    options = [np.maximum(1 - optimum.margins_at(b), 0) * optimum.is_present for b in _biases(attempt)]
    # Where b was inferred from a rounded number, the slacks inherit that rounding.
    noise = SOLVER_TOLERANCE + min(
        np.ptp(optimum.b_range), half_unit(max(given.max(), abs(attempt.answer.get("b", 0))))
    )
    if any(agree(given, truth, noise) for truth in options):
        return None
    if given.min() < 0:
        return "negative", "No slack is negative. A point outside the margin has ξ = 0."
    if agree(given, options[0] * (optimum.solution.margin or 1), noise):
        return "distance", "These are distances. Slack is measured in units of y·f."
    point = attempt.point(int(np.abs(given - options[0]).argmax()))
    return "not_optimal", f"Look again at the {point}: ξ = max(0, 1 − y·f)."


def _roles(attempt: Attempt) -> Mistake | None:
    optimum, roles = attempt.optimum, np.array(list(Role))
    mismatches = [
        (
            roles[
                np.searchsorted(
                    [-1 - SOLVER_TOLERANCE, -1 + SOLVER_TOLERANCE, -SOLVER_TOLERANCE],
                    -optimum.margins_at(b),
                    "right",
                )
            ]
            != attempt.answer["roles"]
        )
        & optimum.is_present
        for b in _biases(attempt)
    ]
    if not (fewest := min(mismatches, key=np.count_nonzero)).any():
        return None
    return (
        "not_optimal",
        f"Look again at the {attempt.point(int(fewest.argmax()))}: compare its y·f with 1 and 0.",
    )


def _objective(attempt: Attempt) -> Mistake | None:
    given, solution = attempt.answer["objective"], attempt.optimum.solution
    ours = solution.certificate.primal
    if agree(given, attempt.factor * ours):
        return None
    if any(agree(given, factor * ours) for factor in (1, 2, 1 / solution.problem.cost) if factor):
        return "convention", "This is the value of another course’s objective. Check the factors in yours."
    usual = "not_optimal", "Work out ‖w‖² and the slacks, and put them into the objective."
    return _or_nearly(given, attempt.factor * ours, usual)


@dataclass(frozen=True)
class Part:
    title: str
    shape: Literal["number", "vector", "numbers", "roles", "points"]
    """One number, one for each feature, one for each point, a role for each point, or a set of points"""
    judge: Callable[[Attempt], Mistake | None]


PARTS = {
    "w": Part("w", "vector", _w),
    "b": Part("b", "number", _b),
    "margin": Part("Margin", "number", _margin),
    "objective": Part("Objective", "number", _objective),
    "alphas": Part("α", "numbers", _alphas),
    "slacks": Part("Slack ξ", "numbers", _slacks),
    "roles": Part("Role", "roles", _roles),
    "support_vectors": Part("Support vector", "points", _support_vectors),
    "removable": Part("Could go", "points", _removable),
}
