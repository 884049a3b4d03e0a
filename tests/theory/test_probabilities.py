"""Platt's probabilities."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import svm_playground as svm
from svm_playground.models.probabilities import coupled, fit_sigmoids
from tests.support.scenes import clumps, moons, noise
from tests.support.solving import ask, outcome_of

MODEL = {"kernel": "rbf", "gamma": 2, "C": 3}
SCENE, TEST = moons(90, **MODEL, probability=True), moons(300, seed=1)


def calibrated_like(reply, scene, peer):
    held_out = reply["calibration"]["held_out"]
    folds = PredefinedSplit(np.array(held_out["folds"])[np.argsort(held_out["indices"])])
    calibrated = CalibratedClassifierCV(peer, cv=folds, ensemble=False)
    return calibrated.fit(scene["points"], scene["labels"], scene.get("sample_weight"))


def test_two_classes_get_the_probabilities_and_the_log_loss_of_calibrated_classifier_cv():
    reply = ask("solve", SCENE | {"predict": TEST["points"]})
    theirs = calibrated_like(reply, SCENE, SVC(**MODEL, tol=1e-9)).predict_proba(TEST["points"])
    np.testing.assert_allclose(reply["predictions"]["probabilities"], theirs, atol=1e-4)
    judged = ask("evaluate", SCENE | {"test_points": TEST["points"], "test_labels": TEST["labels"]})
    assert judged["test"]["log_loss"] == pytest.approx(log_loss(TEST["labels"], theirs), rel=1e-4)
    np.testing.assert_allclose(judged["tested"]["probabilities"], theirs, atol=1e-4)
    bins = [[each["observed"], each["probability"]] for each in judged["test"]["reliability"]]
    np.testing.assert_allclose(
        bins, np.transpose(calibration_curve(TEST["labels"], theirs[:, 1], n_bins=10)), atol=1e-4
    )


def test_the_sigmoid_counts_a_points_weight_but_no_class_weight():
    weights = np.random.default_rng(0).uniform(0.5, 2, 90) * np.resize([4, 1], 90)
    scene = SCENE | {"labels": [1, 0] * 45, "sample_weight": weights.tolist(), "class_weight": {"0": 2}}
    reply = ask("solve", scene | {"predict": TEST["points"]})
    peer = calibrated_like(reply, scene, SVC(**MODEL, class_weight={0: 2}, tol=1e-9))
    np.testing.assert_allclose(
        reply["predictions"]["probabilities"], peer.predict_proba(TEST["points"]), atol=1e-4
    )


@pytest.mark.parametrize(("positive", "negative"), [(3, 1), (1e16, 1e16), (1e16, 1e-6), (1e-6, 1e-6)])
def test_two_scores_get_their_softened_targets_whatever_they_weigh(positive, negative):
    (slope,), (offset,) = fit_sigmoids(np.array([[1.0, -1.0]]), np.array([[positive, -negative]]))
    logits = (-slope - offset, slope - offset)
    assert logits == pytest.approx((np.log1p(positive), -np.log1p(negative)), abs=1e-6)


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_several_classes_do_as_well_as_calibrated_classifier_cv(strategy):
    scene, test = clumps(160, "abcd", **MODEL, strategy=strategy), clumps(800, "abcd", seed=1)
    reply = ask("multiclass", scene | {"probability": True, "predict": test["points"]})
    ours = np.array(reply["predictions"]["probabilities"])
    theirs = calibrated_like(reply, scene, OneVsRestClassifier(SVC(**MODEL, tol=1e-9))).predict_proba(
        test["points"]
    )
    np.testing.assert_allclose(ours.sum(axis=1), 1)
    assert log_loss(test["labels"], ours) < log_loss(test["labels"], theirs) + 1e-3
    if strategy == "ovr":
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


def test_coupling_minimises_the_objective_of_wu_lin_and_weng():
    firsts, seconds = np.triu_indices(4, 1)
    pairwise = np.random.default_rng(0).uniform(0.05, 0.95, 6)
    best = minimize(
        lambda p: np.sum((pairwise * p[firsts] - (1 - pairwise) * p[seconds]) ** 2),
        np.full(4, 0.25),
        constraints={"type": "eq", "fun": lambda p: p.sum() - 1},
        tol=1e-14,
    )
    np.testing.assert_allclose(coupled(pairwise[None], 4)[0], best.x, atol=1e-5)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_a_sigmoid_does_not_depend_on_the_scale_of_f_or_on_points_that_are_left_out(scale):
    rng = np.random.default_rng(0)
    signs = rng.choice([-1.0, 1.0], 50)
    f = signs + rng.normal(size=50)
    slopes, offsets = fit_sigmoids(np.array([[*f, 0], [*(scale * f), 1e30]]), np.array([[*signs, 0]] * 2))
    assert (slopes[1] * scale, offsets[1]) == pytest.approx((slopes[0], offsets[0]))


def test_a_probability_never_falls_as_f_rises():
    slopes = [
        ask("solve", noise(30, seed, probability=True))["calibration"]["sigmoids"][0]["A"]
        for seed in range(12)
    ]
    assert (max(slopes), min(slopes) < 0) == (0, True)


def test_they_are_seeded_and_the_same_through_every_route():
    places = {"predict": [[0, 0], [1, -1]]}
    first = ask("solve", SCENE | places)["predictions"]["probabilities"]
    assert ask("solve", SCENE | places | {"seed": 1})["predictions"]["probabilities"] != first
    for route, fields in [("multiclass", {}), ("multiclass", {"strategy": "ovr"}), ("project", {})]:
        np.testing.assert_allclose(ask(route, SCENE | places | fields)["predictions"]["probabilities"], first)
    result = svm.solve(SCENE["points"], SCENE["labels"], **MODEL)
    np.testing.assert_allclose(result.predict_proba(places["predict"]), first)


def test_a_point_of_weight_0_takes_no_part():
    more = {
        "points": [*SCENE["points"], [9, 9]],
        "labels": [*SCENE["labels"], 1],
        "sample_weight": [1] * 90 + [0],
    }
    (with_it,), (without,) = (ask("solve", each)["calibration"]["sigmoids"] for each in (SCENE | more, SCENE))
    assert with_it == pytest.approx(without)


def test_too_few_points_and_folds_with_no_answer_are_named():
    refusal = outcome_of("solve", moons(9, probability=True))
    assert (refusal["field"], refusal["code"], "a class has 4" in refusal["reason"]) == (
        "probability",
        "too_few",
        True,
    )
    assert "among the training points" in outcome_of("evaluate", moons(12, probability=True))["reason"]
    rare = {"points": [[at] for at in range(30)], "labels": [1] * 6 + [-1] * 24, "nu": 0.39}
    reply = ask("solve", rare | {"probability": True, "predict": [[0]]})
    assert (reply["status"], reply["calibration"]["status"]) == ("optimal", "nu_too_large")
    assert reply["predictions"].get("probabilities") is None
    with pytest.raises(ValueError, match="lower ν"):
        svm.solve(rare["points"], rare["labels"], nu=0.39).predict_proba([[0]])


def test_the_contours_of_several_classes_lie_at_their_probabilities():
    scene = clumps(90, **MODEL, probability=True)
    levels = ask("multiclass", scene | {"view": {"x1": [-2, 2], "x2": [-2, 2]}})["probability_levels"]
    for column, own in enumerate(levels):
        for level in own[:2]:
            reply = ask("multiclass", scene | {"predict": level["lines"][0]})
            np.testing.assert_allclose(
                np.array(reply["predictions"]["probabilities"])[:, column], level["level"], atol=0.01
            )


def test_weights_that_sum_to_1_give_the_same_classifier_the_same_probabilities():
    plain = SCENE | {"predict": TEST["points"]}
    shares = plain | {"sample_weight": [1 / 90] * 90, "C": 90 * MODEL["C"]}
    found, expected = (ask("solve", each)["predictions"]["probabilities"] for each in (shares, plain))
    np.testing.assert_allclose(found, expected, atol=1e-6)
