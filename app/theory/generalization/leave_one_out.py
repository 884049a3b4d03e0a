"""The leave-one-out error. Only leaving out a support vector can change the answer."""

from dataclasses import replace

import numpy as np

from app.svm.deadline import Deadline
from app.svm.solution import Role, Solution
from app.theory.evaluation import NoAnswerError, solved

MOST_SOLVES = 300


def leave_one_out_error(solution: Solution, deadline: Deadline) -> float | None:
    """In the same space: scaling and γ are not fitted again. None if it takes too many solves or too long."""
    problem, roles = solution.problem, solution.roles
    # Leaving a point out never moves f in its favour, so one that is already wrong stays wrong.
    doubtful = [index for index in solution.support_vectors if roles[index] != Role.MISCLASSIFIED]
    errors = len(solution.support_vectors) - len(doubtful)
    if len(doubtful) > MOST_SOLVES:
        return None
    for index in doubtful:
        others = np.arange(len(roles)) != index
        if problem.bias and (problem.signs[others] != problem.signs[index]).all():
            errors += 1
            continue
        smaller = replace(problem, points=problem.points[others], signs=problem.signs[others])
        try:
            without = solved(smaller, solution.alphas[others], deadline)
        except NoAnswerError:
            return None
        errors += bool(problem.signs[index] * without.classifier.decision(problem.points[[index]])[0] <= 0)
    return errors / len(roles)
