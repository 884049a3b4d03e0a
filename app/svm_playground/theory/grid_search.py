"""Cross-validated error over C and γ."""

from dataclasses import replace

from svm_playground.arrays import Mask
from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import NoAnswerError, Sample, error_rate, run_trial


def grid_errors(
    model: Model,
    sample: Sample,
    folds: list[Mask],
    costs: list[float],
    gammas: list[float],
    deadline: Deadline,
) -> list[list[float | None]]:
    """A row for each γ and a column for each C. None where a fold was not proved optimal in time."""
    rows = []
    for gamma in gammas:
        row: list[float | None] = []
        hints: list[object] = [None] * len(folds)
        for cost in costs:
            cell = replace(model, cost=cost, space=replace(model.space, gamma=gamma))
            try:
                trials = [
                    run_trial(cell, sample[~fold], sample[fold], deadline, hint)
                    for fold, hint in zip(folds, hints, strict=True)
                ]
            except NoAnswerError:
                row.append(None)
                continue
            hints = [trial.solution.alphas for trial in trials]
            is_proved = all(trial.is_proved for trial in trials)
            row.append(error_rate([trial.test for trial in trials]) if is_proved else None)
        rows.append(row)
    return rows
