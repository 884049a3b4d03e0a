"""How far a fit is from the proved optimum."""

from dataclasses import dataclass
from math import inf

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.fitted import Fitted, FittedAlone
from svm_playground.models.problem import Problem
from svm_playground.models.regression import Regression
from svm_playground.python.opening.fitted_svm import FittedSVM
from svm_playground.solver.certificate import TOLERANCE, Evaluation, certify


@dataclass(frozen=True)
class Distance:
    """From an estimator's fit to the proved optimum of its problem, on the points that it was fitted to."""

    objective_excess: float
    """Its primal objective less the optimum's, as a share of that. Of several machines, the worst."""
    largest_difference: float
    """In f, in the units of its `decision_function`, or of y"""
    predicted_differently: tuple[int, ...] | None
    """The rows to which its `predict` gives another class. None in regression."""
    undecided: tuple[int, ...] = ()
    """Those of them that lie on the optimum's boundary, or where its vote is tied"""

    def __str__(self) -> str:
        if self.objective_excess == inf:
            objective = "the objective is infinitely far above the optimum"
        elif self.objective_excess < TOLERANCE:
            objective = f"the objective is optimal to within {_percent(TOLERANCE)}"
        else:
            objective = f"the objective is {_percent(self.objective_excess)} above the optimum"
        facts = [objective, f"f differs by at most {self.largest_difference:.2g} on these points"]
        if (rows := self.predicted_differently) is not None:
            ties = f" ({len(self.undecided):,} on the boundary or tied)" if self.undecided else ""
            count = f"{len(rows):,} of them {'are' if len(rows) > 1 else 'is'}" if rows else "none is"
            facts.append(f"{count} predicted differently{ties}")
        return f"{', '.join(facts[:-1])}, and {facts[-1]}"


def _percent(share: float) -> str:
    return np.format_float_positional(100 * share, 2, fractional=False, trim="-") + "%"


def distance_of(svm: FittedSVM, points: Floats, fitted: Fitted, unit: float) -> Distance:
    """`points` are those that the SVM saw, and `unit` is its f over that of `fitted`."""
    found, proved = svm.decisions(points) / unit, fitted.training_decisions
    norms, intercepts = svm.squared_norms() / unit**2, svm.intercepts() / unit
    reading = fitted.reading if isinstance(fitted, FittedAlone) else None
    offset = reading.targets.offset if isinstance(reading, Regression) else 0.0
    excess = 0.0
    for number, solution in enumerate(fitted.solutions):
        problem, values = solution.problem, found[number, fitted.indices_of(number)] - offset
        least = _objective(problem, solution.decision, solution.classifier.b, solution.norm**2)
        if (above := _objective(problem, values, intercepts[number] - offset, norms[number]) - least) > 0:
            excess = max(excess, above / abs(least) if least else inf)
    difference = unit * float(np.abs(found - proved).max())
    if svm.task == "regress":
        return Distance(excess, difference, None)
    predicted = svm.predict(points)
    if svm.task == "classify":
        predicted = np.searchsorted(svm.estimator.classes_, predicted)
    differs = predicted != fitted.training_predictions
    doubts = fitted.voting.tally(proved).doubts if len(proved) > 1 else {}
    is_undecided = doubts["tied"] >= 0 if "tied" in doubts else (proved == 0).all(axis=0)
    rows, undecided = (tuple(np.flatnonzero(mask).tolist()) for mask in (differs, differs & is_undecided))
    return Distance(excess, difference, rows, undecided)


def _objective(problem: Problem, values: Floats, b: float, squared_norm: float) -> float:
    """The primal's, given f at each variable. A ν form's problem has the C or the ε that it amounts to."""
    if problem.is_hard:
        # It allows no slack, so f is stretched until it has none.
        least = float((problem.signs * values)[problem.bounds > 0].min())
        return float(squared_norm) / 2 / least**2 if least > 0 else inf
    evaluation = Evaluation(values - b, 0.0, 0.0, squared_norm, squared_norm, 0.0)
    with np.errstate(all="ignore"):
        return float(certify(problem.dual, np.zeros(len(values)), b, evaluation).primal)
