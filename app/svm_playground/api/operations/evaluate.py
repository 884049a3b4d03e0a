"""Test error, and the search over C and γ."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.arrays import Indices
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.schema.fields import Label, Number, Positive, Seed, StrictModel
from svm_playground.schema.limits import MAX_FOLDS, MAX_GRID_SIDE, MAX_POINTS
from svm_playground.schema.recipes import OwnTestFields, RecipeRequest
from svm_playground.schema.replies import Json, batch_status, null_reply
from svm_playground.schema.requests import ClassesRequest, ModelRequest
from svm_playground.theory.evaluation import NoAnswerError, Sample, error_rate, hit_rates, run_trials
from svm_playground.theory.grid_search import grid_errors
from svm_playground.theory.testing import MAX_FRESH_NUMBERS

Axis = Annotated[list[Positive], Field(min_length=1, max_length=MAX_GRID_SIDE)]


class CrossValidationRequest(ClassesRequest):
    folds: int = Field(5, strict=True, ge=2, le=MAX_FOLDS, description="For k-fold cross-validation.")
    seed: Seed = Field(0, description="Of the stratified shuffle.")


class EvaluateRequest(CrossValidationRequest, OwnTestFields):
    remedies: ClassVar[dict[str, str]] = {
        "test_size": "Give a share as test_share, or a number of fresh points as test_count."
    }

    test_method: Literal["split", "k_fold", "fresh", "own"] = Field(
        "split", description="With `test_points`, it is `own`."
    )
    test_share: Number = Field(0.3, ge=0.05, le=0.95, description="For `split`.")
    dataset: RecipeRequest | None = Field(
        None, description="For `fresh`: the generator to draw test points from."
    )
    test_count: int = Field(
        1000,
        strict=True,
        ge=2,
        le=MAX_POINTS,
        description=f"For `fresh`. Wide points stop at {MAX_FRESH_NUMBERS:,} numbers in all.",
    )


class Score(StrictModel):
    error: float
    confusion: list[list[int]] = Field(
        description="True class by predicted class, in the order of `classes`. Summed over folds."
    )
    precision: list[float | None] = Field(
        [], description="For each class: the share of its predictions that are right. Null if there are none."
    )
    recall: list[float | None] = Field(
        [], description="For each class: the share of its points that are found."
    )


class TestedPoints(StrictModel):
    points: list[list[float]]
    labels: list[Label]
    predicted: list[Label]
    indices: list[int] | None = Field(description="Among the request's points. Null for `fresh` and `own`.")


class EvaluateReply(StrictModel):
    status: Literal["optimal", "inexact", "not_separable", "not_a_kernel", "out_of_time"] = Field(
        description="`optimal` if every fit was proved so. The last three come with no scores."
    )
    message: str
    classes: tuple[Label, ...]
    training: Score | None = None
    test: Score | None = None
    tested: TestedPoints | None = None


class Cell(StrictModel):
    cost: Number = Field(alias="C")
    gamma: Number
    error: Number


class GridRequest(CrossValidationRequest):
    costs: Axis = Field(
        [0.01, 0.1, 1, 10, 100, 1000], description="The values of C. They replace `C` and `mode`."
    )
    gammas: Axis = Field([0.01, 0.1, 1, 10, 100], description="The values of γ. They replace `gamma`.")
    best: Cell | None = Field(None, description="From an earlier part of the search. It competes too.")


class GridReply(StrictModel):
    status: Literal["optimal", "partial"] = Field(description="`partial` if some cells are null.")
    message: str
    costs: list[float]
    gammas: list[float]
    errors: list[list[float | None]] = Field(
        description="A row for each γ. Null where a fold was not proved optimal before the deadline."
    )
    best: Cell | None = Field(description="Of equal errors, the smallest γ and then the smallest C.")


def train_test_splits(
    request: EvaluateRequest, sample: Sample
) -> tuple[list[tuple[Sample, Sample]], Indices | None]:
    """Each (training, test) pair, and the indices of the tested points."""
    own_test = request.own_test()
    test_method = "own" if own_test and "test_method" not in request.model_fields_set else request.test_method
    if (test_method == "own") != bool(own_test):
        raise InputError("test_points", 'go with the test_method "own", which needs them.', "conflict")
    if (test_method == "fresh") != (request.dataset is not None):
        reason = 'goes with the test_method "fresh", and only with it. Give both or neither.'
        raise InputError("dataset", reason, "conflict")
    for field, method in {"folds": "k_fold", "test_share": "split", "test_count": "fresh"}.items():
        if field in request.model_fields_set and test_method != method:
            reason = f'goes with the test_method "{method}". Set that, or leave it out.'
            raise InputError(field, reason, "conflict")
    if own_test:
        return [(sample, own_test)], None
    if request.dataset:
        return [(sample, request.dataset.source(request.classes).test_for(sample, request.test_count))], None
    if request.test_method == "split":
        masks = [sample.held_out(request.test_share, request.seed)]
    else:
        masks = sample.folds(request.folds, request.seed)
    indices = np.concatenate([np.flatnonzero(mask) for mask in masks])
    return [(sample[~mask], sample[mask]) for mask in masks], indices


def evaluate(request: EvaluateRequest, deadline: Deadline) -> Json:
    """Training and test error

    Standardizing and an automatic γ are fitted on each training part alone. Weights change the fit,
    while an error counts each point once, unless its weight is 0.
    """
    sample, classes = request.sample(), request.classes
    splits, indices = train_test_splits(request, sample)
    prepared = sample.prepared(request.model())
    if len(classes) == 2 and (verdict := not_a_kernel(prepared.problem)):
        return verdict
    reply = null_reply(EvaluateReply) | {"classes": classes}
    try:
        trials = run_trials(request.model(), splits, deadline)
    except NoAnswerError as error:
        return reply | {"status": error.status, "message": error.message}

    def score(confusions: list[Indices]) -> Json:
        total = np.sum(confusions, axis=0)
        rates = {"precision": hit_rates(total, 0), "recall": hit_rates(total, 1)}
        return {"error": error_rate(confusions), "confusion": total} | rates

    is_proved = all(trial.is_proved for trial in trials)
    return reply | {
        "status": "optimal" if is_proved else "inexact",
        "message": "Every fit was proved optimal."
        if is_proved
        else "A fit was not proved optimal; try standardizing or a smaller C.",
        "training": score([trial.training_confusion for trial in trials]),
        "test": score([trial.test_confusion for trial in trials]),
        "tested": {
            "points": np.concatenate([test.points for _, test in splits]),
            "labels": request.labels_of(np.concatenate([test.labels for _, test in splits])),
            "predicted": request.classes_at(np.concatenate([trial.predicted for trial in trials])),
            "indices": indices,
        },
    }


def require_gamma(request: ModelRequest) -> None:
    if "gamma" not in request.model().space.parameters:
        raise InputError(
            "kernel",
            'has no gamma to search over. Choose "rbf", "poly" or a formula with one.',
            "unsupported",
        )


def grid(request: GridRequest, deadline: Deadline) -> Json:
    """Cross-validated error over C and γ

    The whole grid shares one deadline. For a large scene, ask for a few cells at a time, and pass on `best`.
    """
    require_gamma(request)
    sample, costs, gammas = request.sample(), request.costs, request.gammas
    errors = grid_errors(
        request.model(), sample, sample.folds(request.folds, request.seed), costs, gammas, deadline
    )
    cells = [
        (error, gamma, cost)
        for gamma, row in zip(gammas, errors, strict=True)
        for cost, error in zip(costs, row, strict=True)
        if error is not None
    ]
    missing = len(costs) * len(gammas) - len(cells)
    if earlier := request.best:
        cells.append((earlier.error, earlier.gamma, earlier.cost))
    best = dict(zip(("error", "gamma", "C"), min(cells), strict=True)) if cells else None
    return batch_status(missing, "cells", is_typed=request.kernel_formula is not None) | {
        "costs": costs,
        "gammas": gammas,
        "errors": errors,
        "best": best,
    }
