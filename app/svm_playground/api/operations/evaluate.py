"""Training and test error."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from svm_playground.api.convexity import not_a_kernel
from svm_playground.api.operations.regress import RegressionRequest
from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.schema.fields import Flag, Label, Number, StrictModel
from svm_playground.schema.folds import FoldFields
from svm_playground.schema.limits import MAX_POINTS
from svm_playground.schema.recipes import OwnTargetFields, OwnTestFields, RecipeRequest
from svm_playground.schema.replies import MESSAGE, Answered, Json, TrialStatus, null_reply, trials_status
from svm_playground.schema.requests import ClassesRequest, FormulationFields
from svm_playground.theory.calibration import (
    Calibration,
    calibrate,
    log_loss,
    reliability,
    require_enough_points,
)
from svm_playground.theory.evaluation import NoAnswerError, Sample, Trial, run_trials
from svm_playground.theory.roc import roc, with_ties
from svm_playground.theory.scores import Regressed, pooled
from svm_playground.theory.testing import MAX_FRESH_NUMBERS, Source

_STATUS = "`optimal` if every fit was proved so. Only that and `inexact` come with scores."
_METHOD_OF = {"folds": "k_fold", "fold_of": "k_fold", "test_share": "split", "test_count": "fresh"}


class TestMethodFields(FoldFields):
    remedies: ClassVar[dict[str, str]] = {
        "test_size": "Give a share as test_share, or a number of fresh points as test_count."
    }

    test_method: Literal["split", "k_fold", "fresh", "own"] = Field(
        "split",
        description="How points are tested. By default `own` with `test_points`, `k_fold` with `fold_of`,"
        " and else `split`.",
    )
    test_share: Number = Field(
        0.3, ge=0.05, le=0.95, description="Only for `split`: the share of the points that is held out."
    )
    dataset: RecipeRequest | None = Field(
        None, description="For `fresh`: the generator to draw test points from."
    )
    test_count: int = Field(
        1000,
        strict=True,
        ge=2,
        le=MAX_POINTS,
        description=f"Only for `fresh`: how many points to draw. Wide points stop at {MAX_FRESH_NUMBERS:,}"
        " numbers in all.",
    )


class TestedClasses(TestMethodFields, ClassesRequest, OwnTestFields, FormulationFields):
    def source(self, dataset: RecipeRequest) -> Source:
        return dataset.source(self.classes)


class EvaluateRequest(TestedClasses):
    probability: Flag = Field(
        False, description="Also judge Platt's probabilities, which each training part fits for itself."
    )


class EvaluateRegressionRequest(TestMethodFields, RegressionRequest, OwnTargetFields):
    remedies: ClassVar[dict[str, str]] = (
        RegressionRequest.remedies | TestMethodFields.remedies | {"test_labels": "Give test_targets."}
    )

    def source(self, dataset: RecipeRequest) -> Source:
        return dataset.source(task="regress")


class RocReply(StrictModel):
    """A vertex for each distinct f from the highest, after one at which no point is called positive."""

    thresholds: list[float] = Field(description="A point is called positive if its f is at least this.")
    fpr: list[float] = Field(description="The false positive rate: the share of the negatives so called.")
    tpr: list[float] = Field(description="The true positive rate, or recall: the share of the positives.")
    precision: list[float] = Field(description="The share of those so called that are positive; 1 at first.")


class ReliabilityBin(StrictModel):
    probability: float = Field(
        description="The mean for the positive class, or of several for the likeliest."
    )
    observed: float = Field(description="The share of these points that are of that class.")
    count: int = Field(description="The number of points in the bin.")


class Score(StrictModel):
    error: float = Field(description="The share of these points that are misclassified.")
    confusion: list[list[int]] = Field(
        description="True class by predicted class, in the order of `classes`. Summed over folds."
    )
    precision: list[float | None] = Field(
        [], description="For each class: the share of its predictions that are right. Null if there are none."
    )
    recall: list[float | None] = Field(
        [], description="For each class: the share of its points that are found."
    )
    roc: RocReply | None = Field(
        description="The ROC curve. It needs two classes, which both occur among these points."
    )
    auc: float | None = Field(description="The area under `roc`.")
    average_precision: float | None = Field(description="The area under precision against recall.")


class TestScore(Score):
    fold_errors: list[float] | None = Field(description="With `k_fold`: the error on each fold.")
    log_loss: float | None = Field(description="With `probability`: the mean of −ln p(true class).")
    reliability: list[ReliabilityBin] | None = Field(
        description="With `probability`: the points in bins, by the probability that they were given."
    )


class TestedPoints(StrictModel):
    points: list[list[float]] = Field(description="The test points, fold after fold.")
    labels: list[Label] = Field(description="The true label of each.")
    predicted: list[Label] = Field(description="The label that each was given.")
    decision: list[float] | None = Field(description="Of two classes: f, from which `roc` is drawn.")
    probabilities: list[list[float]] | None = Field(
        description="With `probability`: a row for each point, and a column for each class."
    )
    indices: list[int] | None = Field(
        description="Of each among the request's points. Null for `fresh` and `own`."
    )


class EvaluateReply(StrictModel):
    status: TrialStatus = Field(description=_STATUS)
    message: str = Field(description=MESSAGE)
    classes: tuple[Label, ...] = Field(description="The labels, in rising order.")
    training: Answered[Score] = Field(description="The score on the points that were fitted.")
    test: Answered[TestScore] = Field(description="The score on the points that were not.")
    tested: Answered[TestedPoints] = Field(description="The test points, each with its prediction.")


class RegressionScore(StrictModel):
    """Of all the folds' points together."""

    rmse: float = Field(description="The root mean squared error, in the targets' own units.")
    r2: float | None = Field(
        description="R², the share of the targets' variance that is explained. Null if they are all equal."
    )


class RegressionTestScore(RegressionScore):
    fold_errors: list[float] | None = Field(description="With `k_fold`: the RMSE on each fold.")


class TestedTargets(StrictModel):
    points: list[list[float]] = Field(description="The test points, fold after fold.")
    targets: list[float] = Field(description="The true target of each.")
    predicted: list[float] = Field(description="f at each.")
    indices: list[int] | None = Field(
        description="Of each among the request's points. Null for `fresh` and `own`."
    )


class EvaluateRegressionReply(StrictModel):
    status: Literal["optimal", "inexact", "not_a_kernel", "out_of_time"] = Field(description=_STATUS)
    message: str = Field(description=MESSAGE)
    training: Answered[RegressionScore] = Field(description="The score on the points that were fitted.")
    test: Answered[RegressionTestScore] = Field(description="The score on the points that were not.")
    tested: Answered[TestedTargets] = Field(description="The test points, each with its prediction.")


def train_test_splits(
    request: TestedClasses | EvaluateRegressionRequest, sample: Sample
) -> tuple[list[tuple[Sample, Sample]], Indices | None]:
    """Each (training, test) pair, and the indices of the tested points."""
    own_test = request.own_test()
    implied = "own" if own_test else "split" if request.fold_of is None else "k_fold"
    test_method = request.test_method if "test_method" in request.model_fields_set else implied
    if (test_method == "own") != bool(own_test):
        raise InputError("test_points", 'go with the test_method "own", which needs them.', "conflict")
    if (test_method == "fresh") != (request.dataset is not None):
        reason = 'goes with the test_method "fresh", and only with it. Give both or neither.'
        raise InputError("dataset", reason, "conflict")
    for field, method in _METHOD_OF.items():
        if (
            field in request.model_fields_set
            and getattr(request, field) is not None
            and test_method != method
        ):
            reason = f'goes with the test_method "{method}". Set that, or leave it out.'
            raise InputError(field, reason, "conflict")
    if own_test:
        return [(sample, own_test)], None
    if request.dataset:
        return [(sample, request.source(request.dataset).test_for(sample, request.test_count))], None
    if test_method == "split":
        masks = [sample.held_out(request.test_share, request.seed)]
    else:
        masks = request.test_parts(sample)
    indices = np.concatenate([np.flatnonzero(mask) for mask in masks])
    return [(sample[~mask], sample[mask]) for mask in masks], indices


def evaluate(request: EvaluateRequest | EvaluateRegressionRequest, deadline: Deadline) -> Json:
    """Training and test error

    Two classes also get their ROC curves. With `targets` in place of `labels`, it gives
    a regression's RMSE and R².

    Standardizing and an automatic γ are fitted on each training part alone. Weights change the fit,
    while an error counts each point once, unless its weight is 0.
    """
    sample, model = request.sample(), request.model()
    splits, indices = train_test_splits(request, sample)
    prepared, reply = sample.prepared(model), null_reply(EvaluateRegressionReply)
    if isinstance(request, EvaluateRequest):
        reply = null_reply(EvaluateReply) | {"classes": request.classes}
        if len(request.classes) == 2 and (verdict := not_a_kernel(prepared.problem)):
            return verdict
        if model.nu is not None:
            prepared.machines()  # Refuses a ν that is too large for the whole sample.
    try:
        calibrations = _calibrations(request, splits, deadline)
        trials = run_trials(model, splits, deadline)
    except NoAnswerError as error:
        return reply | {"status": error.status, "message": error.message}
    (training, _), (test, tested) = _judged(trials, of_test=False), _judged(trials, of_test=True)
    test["fold_errors"] = [trial.on_test.error for trial in trials] if len(trials) > 1 else None
    tested |= {"points": np.concatenate([part.points for _, part in splits]), "indices": indices}
    if isinstance(request, EvaluateRequest):
        test, tested = null_reply(TestScore) | test, null_reply(TestedPoints) | tested
        if calibrations:
            pairs = zip(calibrations, trials, strict=True)
            found = [each.sigmoids.probabilities(trial.test_decisions) for each, trial in pairs]
            tested["probabilities"] = np.concatenate(found)
            test |= _probability_scores(tested["probabilities"], tested["labels"])
        tested |= {name: request.classes_at(tested[name]) for name in ("labels", "predicted")}
    reply |= trials_status(
        is_proved=all([each.is_proved for each in trials] + [each.is_proved for each in calibrations])
    )
    return reply | {"training": training, "test": test, "tested": tested}


def _probability_scores(probabilities: Floats, truth: Indices) -> Json:
    bins = zip(*(column.tolist() for column in reliability(probabilities, truth)), strict=True)
    return {
        "log_loss": log_loss(probabilities, truth),
        "reliability": [dict(zip(ReliabilityBin.model_fields, each, strict=True)) for each in bins],
    }


def _calibrations(
    request: EvaluateRequest | EvaluateRegressionRequest,
    splits: list[tuple[Sample, Sample]],
    deadline: Deadline,
) -> list[Calibration]:
    if not (isinstance(request, EvaluateRequest) and request.probability):
        return []
    for training, _ in splits:
        require_enough_points(training, " among the training points")
    return calibrate(request.model(), [training for training, _ in splits], request.seed, deadline)


def _judged(trials: list[Trial], *, of_test: bool) -> tuple[Json, Json]:
    """The score of all the trials together, and what they say of each point."""
    found = pooled(trial.on_test if of_test else trial.on_training for trial in trials)
    if isinstance(found, Regressed):
        return {"rmse": found.error, "r2": found.r2}, {"targets": found.truth, "predicted": found.predicted}
    score = null_reply(Score) | {"error": found.error, "confusion": found.confusion}
    score |= {"precision": found.hit_rates(0), "recall": found.hit_rates(1)}
    by_point: Json = {"labels": found.truth, "predicted": found.predicted}
    if found.class_count == 2:
        errors = np.concatenate([trial.score_errors(of_test=of_test) for trial in trials])
        by_point["decision"] = with_ties(found.decisions[0], errors)
        if curve := roc(by_point["decision"], found.truth == 1):
            score |= {"roc": vars(curve), "auc": curve.area, "average_precision": curve.average_precision}
    return score, by_point
