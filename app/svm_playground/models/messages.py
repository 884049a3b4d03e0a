"""One plain sentence for each kind of answer."""

from collections.abc import Iterator

from svm_playground.models.convexity import Concavity
from svm_playground.models.problem import Problem
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution


def explain(problem: Problem, answer: Solution | Witness | Concavity) -> str:
    if isinstance(answer, Concavity):
        count = len(answer.support_status["witness"])
        marked = "one point" if count == 1 else f"a combination of {count:,} points"
        return (
            f"This formula is no kernel here: it gives {marked} the squared length {answer.curvature:.3g}, "
            "so the problem is not convex; change it, or its gamma."
        )
    if isinstance(answer, Witness):
        return _not_separable(problem, answer)
    if not answer.certificate.holds:
        cause = "Time ran out before this answer could be proved optimal"
        if not answer.timed_out:
            cause = "Floating-point numbers are too coarse to prove this answer optimal"
        *remedies, last = _remedies(answer)
        return f"{cause}; try {', '.join(remedies)}{' or ' if remedies else ''}{last}."
    if answer.margin is None:
        return "Proved optimal, but w = 0: no boundary in this space does better than a constant guess."
    return "Proved optimal."


def _remedies(answer: Solution) -> Iterator[str]:
    problem = answer.problem
    if answer.timed_out:
        yield "fewer points"
    if not problem.unscaled:
        yield "standardizing the points"
    yield from problem.space.remedies(answer.timed_out)
    yield "a soft margin" if problem.is_hard else "a smaller C"


def _not_separable(problem: Problem, witness: Witness) -> str:
    if witness.is_contradiction:
        return (
            "One place carries both labels, so nothing can separate them; use a soft margin or move a point."
        )
    shape, where = ("line", "") if problem.space.is_affine else ("hyperplane", " in this feature space")
    if not (problem.bias or (not problem.kernel and problem.features.has_constant)):
        return (
            f"No {shape} through the origin separates the classes{where}; "
            "try a soft margin, or a bias with a rich enough space."
        )
    return (
        f"No {shape} separates the classes{where}, because their convex hulls meet; "
        "try a soft margin or a richer space."
    )
