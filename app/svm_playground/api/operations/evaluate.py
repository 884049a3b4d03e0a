"""Training and test error."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.api.operations.regress import RegressionRequest
from svm_playground.arrays import Indices
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.schema.fields import Label, Number, Seed, StrictModel
from svm_playground.schema.limits import MAX_FOLDS, MAX_POINTS
from svm_playground.schema.recipes import OwnTargetFields, OwnTestFields, RecipeRequest
from svm_playground.schema.replies import Json, null_reply
from svm_playground.schema.requests import ClassesRequest, FormulationFields
from svm_playground.theory.evaluation import NoAnswerError, Sample, run_trials
from svm_playground.theory.scores import Predictions, Regressed, pooled
from svm_playground.theory.testing import MAX_FRESH_NUMBERS, Source

Status = Literal[
    "optimal", "inexact", "not_separable", "no_margin", "nu_too_large", "not_a_kernel", "out_of_time"
]
_STATUS = "`optimal` if every fit was proved so. Only that and `inexact` come with scores."


class FoldFields(StrictModel):
    folds: int = Field(5, strict=True, ge=2, le=MAX_FOLDS, description="For k-fold cross-validation.")
    seed: Seed = Field(0, description="Of the shuffle, which is stratified by class.")


class TestMethodFields(FoldFields):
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


class EvaluateRequest(TestMethodFields, ClassesRequest, OwnTestFields, FormulationFields):
    def source(self, dataset: RecipeRequest) -> Source:
        return dataset.source(self.classes)


class EvaluateRegressionRequest(TestMethodFields, RegressionRequest, OwnTargetFields):
    remedies: ClassVar[dict[str, str]] = (
        RegressionRequest.remedies | TestMethodFields.remedies | {"test_labels": "Give test_targets."}
    )

    def source(self, dataset: RecipeRequest) -> Source:
        return dataset.source(task="regress")


AnyEvaluation = EvaluateRequest | EvaluateRegressionRequest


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
    status: Status = Field(description=_STATUS)
    message: str
    classes: tuple[Label, ...]
    training: Score | None = None
    test: Score | None = None
    tested: TestedPoints | None = None


class RegressionScore(StrictModel):
    """Of all the folds' points together."""

    rmse: float = Field(description="The root mean squared error, in the targets' own units.")
    r2: float | None = Field(description="Null if these points' targets are all equal.")


class TestedTargets(StrictModel):
    points: list[list[float]]
    targets: list[float]
    predicted: list[float]
    indices: list[int] | None = Field(description="Among the request's points. Null for `fresh` and `own`.")


class RegressionReply(StrictModel):
    status: Status = Field(description=_STATUS)
    message: str
    training: RegressionScore | None
    test: RegressionScore | None
    tested: TestedTargets | None


def train_test_splits(
    request: AnyEvaluation, sample: Sample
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
        return [(sample, request.source(request.dataset).test_for(sample, request.test_count))], None
    if request.test_method == "split":
        masks = [sample.held_out(request.test_share, request.seed)]
    else:
        masks = sample.folds(request.folds, request.seed)
    indices = np.concatenate([np.flatnonzero(mask) for mask in masks])
    return [(sample[~mask], sample[mask]) for mask in masks], indices


def evaluate(request: AnyEvaluation, deadline: Deadline) -> Json:
    """Training and test error

    With `targets` in place of `labels`, it gives a regression's RMSE and R².

    Standardizing and an automatic γ are fitted on each training part alone. Weights change the fit,
    while an error counts each point once, unless its weight is 0.
    """
    sample, model = request.sample(), request.model()
    splits, indices = train_test_splits(request, sample)
    prepared, reply = sample.prepared(model), null_reply(RegressionReply)
    if isinstance(request, EvaluateRequest):
        reply = null_reply(EvaluateReply) | {"classes": request.classes}
        if len(request.classes) == 2 and (verdict := not_a_kernel(prepared.problem)):
            return verdict
        if model.nu is not None:
            prepared.machines()  # Refuses a ν that is too large for the whole sample.
    try:
        trials = run_trials(model, splits, deadline)
    except NoAnswerError as error:
        return reply | {"status": error.status, "message": error.message}
    is_proved, tested = all(trial.is_proved for trial in trials), pooled(trial.on_test for trial in trials)
    answers: Json = {"targets": tested.truth, "predicted": tested.predicted}
    if isinstance(request, EvaluateRequest):
        answers = dict(zip(("labels", "predicted"), map(request.classes_at, answers.values()), strict=True))
    return reply | {
        "status": "optimal" if is_proved else "inexact",
        "message": "Every fit was proved optimal."
        if is_proved
        else "A fit was not proved optimal; try standardizing or a smaller C.",
        "training": _score(pooled(trial.on_training for trial in trials)),
        "test": _score(tested),
        "tested": {
            "points": np.concatenate([test.points for _, test in splits]),
            **answers,
            "indices": indices,
        },
    }


def _score(found: Predictions) -> Json:
    if isinstance(found, Regressed):
        return {"rmse": found.error, "r2": found.r2}
    rates = {"precision": found.hit_rates(0), "recall": found.hit_rates(1)}
    return {"error": found.error, "confusion": found.confusion} | rates
