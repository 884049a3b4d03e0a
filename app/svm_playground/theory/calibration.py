"""Fitting a model's probabilities to held-out values of f, and judging them on test points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.class_codes import class_indices
from svm_playground.models.machines import code_matrix
from svm_playground.models.model import Model
from svm_playground.models.probabilities import Sigmoids, fit_sigmoids
from svm_playground.solver.batch.rows import packed
from svm_playground.theory.evaluation import Sample, Trial, run_trials

FOLDS = 5
"""Each class needs a point in each."""
_MOST_BINS, _LEAST_BINS, _POINTS_A_BIN = 10, 3, 10
_LEAST_PROBABILITY = 1e-15


@dataclass(frozen=True)
class Calibration:
    sigmoids: Sigmoids
    indices: Indices
    """Of the points that are present, fold after fold"""
    folds: Indices
    """The fold of each of those"""
    decisions: Floats
    """(machines, `indices`): f from a fit that left the point out"""
    is_proved: bool


def require_enough_points(sample: Sample, whose: str = "") -> None:
    if (least := np.bincount(class_indices(sample.labels[sample.is_present])).min()) < FOLDS:
        reason = (
            f"needs {FOLDS} points of each class, since it is fitted to {FOLDS} held-out folds, "
            f"but a class has {least}{whose}. Add points."
        )
        raise InputError("probability", reason, "too_few")


def calibrate(model: Model, samples: Sequence[Sample], seed: int, deadline: Deadline) -> list[Calibration]:
    """The model's sigmoids for each sample, from seeded folds. It may raise `NoAnswerError`."""
    count = min(FOLDS, *(int(sample.is_present.sum()) for sample in samples))
    folds = [sample.folds(count, seed) for sample in samples]
    parts = [
        (sample[~fold], sample[fold]) for sample, own in zip(samples, folds, strict=True) for fold in own
    ]
    trials = run_trials(model, parts, deadline)
    return [
        _calibration(sample, np.nonzero(own), trials[count * number : count * (number + 1)])
        for number, (sample, own) in enumerate(zip(samples, folds, strict=True))
    ]


def _calibration(sample: Sample, held_out: tuple[Indices, ...], trials: Sequence[Trial]) -> Calibration:
    (folds, indices), prepared = held_out, trials[0].fitted.prepared
    decisions = np.hstack([trial.test_decisions for trial in trials])
    signs = code_matrix(prepared.class_count, prepared.strategy)[:, class_indices(sample.labels[indices])]
    columns, is_used = packed(signs != 0)
    # A class's weight only tilts the fit, while a point's own says how often it occurs.
    weights = signs
    if sample.weights is not None:
        # Weights that sum to 1 are shares, and must not count as the evidence of a single point.
        weights = signs * (sample.weights[indices] / min(sample.weights[indices].mean(), 1.0))
    own_decisions, own_weights = (np.take_along_axis(each, columns, axis=1) for each in (decisions, weights))
    sigmoids = Sigmoids(
        *fit_sigmoids(own_decisions, own_weights * is_used), prepared.class_count, prepared.strategy
    )
    return Calibration(sigmoids, indices, folds, decisions, all(trial.is_proved for trial in trials))


def log_loss(probabilities: Floats, truth: Indices) -> float:
    """The mean of −ln of the probability that was given to the true class."""
    return float(-np.log(np.maximum(probabilities[np.arange(len(truth)), truth], _LEAST_PROBABILITY)).mean())


def reliability(probabilities: Floats, truth: Indices) -> tuple[Floats, Floats, Indices]:
    """For even bins of probability that hold a point: its mean, the share that came true, and their number.

    It is the probability of the positive class, or of several classes that of the likeliest.
    """
    claimed = np.ones(len(truth), int) if probabilities.shape[1] == 2 else probabilities.argmax(axis=1)
    stated = probabilities[np.arange(len(truth)), claimed]
    count = min(max(len(truth) // _POINTS_A_BIN, _LEAST_BINS), _MOST_BINS)
    bins = np.minimum((stated * count).astype(int), count - 1)
    sizes = np.bincount(bins)
    means, hits = (
        np.bincount(bins, each)[sizes > 0] / sizes[sizes > 0] for each in (stated, claimed == truth)
    )
    return means, hits, sizes[sizes > 0]
