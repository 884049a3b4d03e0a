"""One plain sentence for each kind of answer."""

from app.svm.polynomial import PolynomialSpace
from app.svm.problem import Problem
from app.svm.rbf import RbfSpace
from app.svm.separability import Witness
from app.svm.solution import Solution


def explain(problem: Problem, answer: Solution | Witness) -> str:
    if isinstance(answer, Witness):
        return _not_separable(problem, answer)
    if answer.timed_out:
        remedy = "a smaller gamma" if isinstance(problem.space, RbfSpace) else "standardizing"
        return (
            "Time ran out before this answer could be proved optimal; "
            f"try fewer points, {remedy} or {_softer(problem)}."
        )
    if not answer.certificate.holds:
        return (
            "Floating-point numbers are too coarse to prove this answer optimal; "
            f"try standardizing the points{_simpler_space(problem)} or {_softer(problem)}."
        )
    if answer.margin is None:
        return "Proved optimal, but w = 0: no boundary in this space does better than a constant guess."
    return "Proved optimal."


def _softer(problem: Problem) -> str:
    return "a soft margin" if problem.is_hard else "a smaller C"


def _simpler_space(problem: Problem) -> str:
    if isinstance(problem.space, RbfSpace):
        return ", a larger gamma"
    return ", a lower degree" if problem.space.is_kernel else ""


def _not_separable(problem: Problem, witness: Witness) -> str:
    if witness.is_contradiction:
        return (
            "One place carries both labels, so nothing can separate them; use a soft margin or move a point."
        )
    assert isinstance(problem.space, PolynomialSpace)
    is_plane = problem.space.degree == 1
    shape, where = ("line", "") if is_plane else ("hyperplane", " in this feature space")
    if not problem.bias:
        return (
            f"No {shape} through the origin separates the classes{where}; "
            "turn the bias on, or try a soft margin or a richer space."
        )
    return (
        f"No {shape} separates the classes{where}, because their convex hulls meet; "
        "try a soft margin or a richer space."
    )
