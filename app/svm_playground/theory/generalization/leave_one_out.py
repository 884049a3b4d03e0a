"""The leave-one-out error. Only leaving out a support vector can change the answer."""

import numpy as np

from svm_playground.deadline import Deadline
from svm_playground.models.solution import Solution
from svm_playground.theory.evaluation import NoAnswerError, solved

MOST_SOLVES = 300


def leave_one_out_error(solution: Solution, deadline: Deadline) -> float | None:
    """In the same space: scaling and γ are not fitted again. None if it takes too many solves or too long."""
    problem, is_wrong = solution.problem, solution.is_misclassified
    # Leaving a point out never moves f in its favour, so one that is already wrong stays wrong.
    doubtful = [index for index in solution.support_vectors if not is_wrong[index]]
    errors = len(solution.support_vectors) - len(doubtful)
    if len(doubtful) > MOST_SOLVES:
        return None
    for index in doubtful:
        others = np.arange(len(is_wrong)) != index
        if problem.bias and (problem.signs[others] != problem.signs[index]).all():
            errors += 1
            continue
        try:
            without = solved(problem.among(others), solution.alphas[others], deadline)
        except NoAnswerError:
            return None
        errors += bool(problem.signs[index] * without.classifier.decision(problem.points[[index]])[0] <= 0)
    return errors / len(is_wrong)
