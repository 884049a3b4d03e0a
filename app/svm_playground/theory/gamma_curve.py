"""Training and test error at each of many values of γ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import NoAnswerError, Sample, error_rate, run_trial

_SEARCH_SHARE = 0.9
_SHARE_A_FIT = 0.3
"""Of the time that is left, so that one hopeless γ does not cost all the others."""


def errors_over_gamma(
    model: Model, parts: Sequence[tuple[Sample, Sample]], gammas: Sequence[float], deadline: Deadline
) -> Iterator[tuple[float, float, float]]:
    """γ with its training and test error, by rising γ. One is left out unless all its fits were proved."""
    hints: list[object] = [None] * len(parts)
    deadline = deadline.share(_SEARCH_SHARE)
    for gamma in sorted(set(gammas)):
        varied = replace(model, space=replace(model.space, gamma=gamma))
        try:
            trials = [
                run_trial(varied, *part, deadline.share(_SHARE_A_FIT), hint)
                for part, hint in zip(parts, hints, strict=True)
            ]
        except NoAnswerError:
            continue
        hints = [trial.solution.alphas for trial in trials]
        if all(trial.is_proved for trial in trials):
            training, test = [trial.training for trial in trials], [trial.test for trial in trials]
            yield gamma, error_rate(training), error_rate(test)
