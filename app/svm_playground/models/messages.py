"""One plain sentence for each kind of answer."""

from collections.abc import Iterator

from svm_playground.models.convexity import Concavity
from svm_playground.models.formulations import greatest_nu
from svm_playground.models.local_optimum import LocalOptimum
from svm_playground.models.outliers import Outliers
from svm_playground.models.problem import Problem
from svm_playground.models.reduced_hulls import NoMargin
from svm_playground.models.regression import Regression
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution
from svm_playground.solver.certificate import TOLERANCE


def explain(problem: Problem, answer: Solution | Regression | Outliers | Witness | Concavity) -> str:
    """`problem` is as it was posed."""
    if isinstance(answer, Concavity):
        if problem.kernel and problem.kernel.allows_local_optimum:
            return f"The {_indefinite(answer)}"
        count = len(answer.support_status["witness"])
        marked = "one point" if count == 1 else f"a combination of {count:,} points"
        # One class has a fixed Σα, so its dual may be convex all the same.
        effect = "there is no feature space" if problem.dual.total else "the problem is not convex"
        return (
            f"This formula is no kernel here: it gives {marked} the squared length {answer.curvature:.3g}, "
            f"so {effect}; change it, or its gamma."
        )
    if isinstance(answer, NoMargin):
        return _no_margin(problem, answer)
    if isinstance(answer, Witness):
        return _not_separable(problem, answer)
    if not answer.certificate.holds:
        return _unproved(problem, answer)
    if isinstance(answer, Regression) and not len(answer.support_vectors):
        if not answer.epsilon or problem.formulation is not answer.solution.problem.formulation:
            return "Proved optimal: a constant meets every target, so there are no support vectors."
        return "Proved optimal, but the tube holds every point, so f is a constant; try a smaller epsilon."
    if isinstance(answer, Solution) and answer.margin is None:
        return "Proved optimal, but w = 0: no boundary in this space does better than a constant guess."
    return "Proved optimal."


def _indefinite(concavity: Concavity) -> str:
    return (
        "kernel is not positive semidefinite on these points, since it gives a combination of them the "
        f"squared length {concavity.curvature:.3g}; try another kernel or a smaller gamma, or work the "
        "matrix out in float64 if you gave it in float32."
    )


def _unproved(problem: Problem, answer: Solution | Regression | Outliers) -> str:
    solution = answer if isinstance(answer, Solution) else answer.solution
    if isinstance(solution, LocalOptimum):
        claim = "This is only a local optimum, and a better one may exist"
        if not solution.certificate.kkt <= TOLERANCE:
            claim = "The search stopped short of even a local optimum"
        return f"{claim}: the {_indefinite(solution.concavity)}"
    if isinstance(answer, Regression) and problem.is_hard:
        return "No function was found that surely holds every point in this tube; try a finite C."
    cause = "Time ran out before this answer could be proved optimal"
    if not solution.timed_out:
        cause = "Floating-point numbers are too coarse to prove this answer optimal"
    if isinstance(answer, Regression) and solution.certificate.holds:
        return f"{cause}; try subtracting a constant from the targets."
    *remedies, last = _remedies(problem, solution.timed_out)
    return f"{cause}; try {', '.join(remedies)}{' or ' if remedies else ''}{last}."


def _remedies(problem: Problem, timed_out: bool) -> Iterator[str]:
    if timed_out:
        yield "fewer points"
    if not problem.unscaled:
        yield "standardizing the points"
    yield from problem.space.remedies(timed_out)
    if problem.dual.is_relative or problem.dual.total:
        yield "a larger nu"
    else:
        yield "a soft margin" if problem.is_hard else "a smaller C"


def _no_margin(problem: Problem, witness: NoMargin) -> str:
    is_one_class, least = bool((problem.signs > 0).all()), witness.least
    cause = "The classes' hulls still meet when they are reduced for this nu"
    if is_one_class or not problem.bias:
        cause = "The origin lies in the points' hull even when that is reduced for this nu"
    other = "the smallest ball or the RBF kernel" if is_one_class else "a richer space"
    greatest = (
        1.0 if is_one_class else float(greatest_nu(problem.signs, problem.sample_weights, problem.bias))
    )
    if least is not None and least > greatest * (1 - 1e-3):
        return f"{cause}, so there is no margin; try {other}."
    larger = "a larger nu" if least is None else f"a nu above {least:.3g}"
    return f"{cause}, so there is no margin; try {larger}, or {other}."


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
