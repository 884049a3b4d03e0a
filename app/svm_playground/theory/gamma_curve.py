"""Training and test error at each of many values of γ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import NoAnswerError, Sample, error_rate, run_trials

_SEARCH_SHARE = 0.9
_SHARE_A_GAMMA = 0.5
"""Of the time that is left, so that one hopeless γ does not cost all the others."""


def errors_over_gamma(
    model: Model, parts: Sequence[tuple[Sample, Sample]], gammas: Sequence[float], deadline: Deadline
) -> Iterator[tuple[float, float, float]]:
    """γ with its training and test error, by rising γ. One is left out unless all its fits were proved."""
    deadline = deadline.share(_SEARCH_SHARE)
    for gamma in sorted(set(gammas)):
        varied = replace(model, space=replace(model.space, gamma=gamma))
        try:
            trials = run_trials(varied, parts, deadline.share(_SHARE_A_GAMMA))
        except NoAnswerError:
            continue
        if all(trial.is_proved for trial in trials):
            training, test = (
                [trial.training_confusion for trial in trials],
                [trial.test_confusion for trial in trials],
            )
            yield gamma, error_rate(training), error_rate(test)
