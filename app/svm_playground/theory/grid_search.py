"""Cross-validated error over C and γ."""

from dataclasses import replace

from svm_playground.arrays import Mask
from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import NoAnswerError, Sample, error_rate, run_trials


def grid_errors(
    model: Model,
    sample: Sample,
    folds: list[Mask],
    costs: list[float],
    gammas: list[float],
    deadline: Deadline,
) -> list[list[float | None]]:
    """A row for each γ and a column for each C. None where a fold was not proved optimal in time."""
    parts = [(sample[~fold], sample[fold]) for fold in folds]
    return [
        [
            _error(replace(model, cost=cost, space=replace(model.space, gamma=gamma)), parts, deadline)
            for cost in costs
        ]
        for gamma in gammas
    ]


def _error(model: Model, parts: list[tuple[Sample, Sample]], deadline: Deadline) -> float | None:
    try:
        trials = run_trials(model, parts, deadline)
    except NoAnswerError:
        return None
    is_proved = all(trial.is_proved for trial in trials)
    return error_rate([trial.test_confusion for trial in trials]) if is_proved else None
