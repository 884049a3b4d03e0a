"""Training and test error over any one or two of a model's parameters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from svm_playground.deadline import Deadline
from svm_playground.models.model import Model
from svm_playground.solver.batch.high_rank import has_high_rank
from svm_playground.solver.block_pivoting import suits_block_pivoting
from svm_playground.theory.evaluation import NoAnswerError, Sample, Trial, run_trials
from svm_playground.theory.scores import pooled

SIMPLER = {"degree": -1, "gamma": -1, "C": -1, "nu": 1, "epsilon": 1}
"""The parameters that can be searched, in the order that breaks ties, and which way each makes f simpler"""
_OF_SPACE = ("gamma", "degree")
_SEARCH_SHARE = 0.9
_SHARE_A_STEP = 0.5
"""Of the time that is left, so that one hopeless value does not cost all the others."""

Parts = Sequence[tuple[Sample, Sample]]
"""Training points and test points"""


@dataclass(frozen=True)
class Cell:
    values: dict[str, float]
    status: str = "optimal"
    error: float | None = None
    """On the test points. None unless every fit was proved optimal in time."""
    training_error: float | None = None
    fold_errors: list[float] | None = None

    def rank(self, task: str) -> tuple[float | None, ...]:
        """The lowest error first, and of equal ones the simplest model."""
        # In regression a larger ν narrows the tube, while in classification it widens the margin.
        ways = SIMPLER | ({"nu": -1} if task == "regress" else {})
        return self.error, *(-way * self.values[name] for name, way in ways.items() if name in self.values)


def with_values(model: Model, values: Mapping[str, float]) -> Model:
    """By the parameters' names in a request."""
    own = {"cost" if name == "C" else name: value for name, value in values.items() if name not in _OF_SPACE}
    space = replace(model.space, **of_space) if (of_space := _of_space(values)) else model.space
    return replace(model, space=space, **own)  # type: ignore[arg-type]


def _of_space(values: Mapping[str, float]) -> dict[str, Any]:
    return {name: values[name] for name in _OF_SPACE if name in values}


def search(model: Model, parts: Parts, axes: Mapping[str, Sequence[float]], deadline: Deadline) -> list[Cell]:
    """A cell for each combination of values. The last axis varies fastest."""
    cells = [dict(zip(axes, combination, strict=True)) for combination in product(*axes.values())]
    return list(_measured(model, cells, parts, lambda: deadline))


def validation_curve(
    model: Model, parts: Parts, name: str, values: Sequence[float], deadline: Deadline
) -> list[Cell]:
    """With the training error too, by rising value."""
    deadline = deadline.share(_SEARCH_SHARE)
    cells = [{name: value} for value in sorted(set(values))]
    return list(_measured(model, cells, parts, lambda: deadline.share(_SHARE_A_STEP), with_training=True))


def _measured(
    model: Model,
    cells: Sequence[dict[str, float]],
    parts: Parts,
    deadline: Callable[[], Deadline],
    *,
    with_training: bool = False,
) -> Iterator[Cell]:
    trials: list[Trial] = []
    space = None
    for values in cells:
        earlier = trials if trials and _of_space(values) == space and _is_good_start(trials[0]) else []
        space = _of_space(values)
        try:
            trials = run_trials(with_values(model, values), parts, deadline(), earlier)
        except NoAnswerError as error:
            yield Cell(values, error.status)
            continue
        if not all(trial.is_proved for trial in trials):
            yield Cell(values, "inexact")
            continue
        training = pooled(trial.on_training for trial in trials).error if with_training else None
        tested = [trial.on_test for trial in trials]
        yield Cell(values, "optimal", pooled(tested).error, training, [fold.error for fold in tested])


def _is_good_start(trial: Trial) -> bool:
    """For another C. Only block pivoting gains from a start that far off."""
    machines = trial.fitted.solved.machines
    sample = machines.sample
    return has_high_rank(sample, max(machines.sizes), sample.points.shape[1]) and suits_block_pivoting(
        machines.dual
    )
