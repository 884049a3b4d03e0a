"""The polynomial kernel on the built-in sets, over all that the page's sliders reach."""

import numpy as np
import pytest

import svm_playground as svm
from tests.support.proof import assert_proved
from tests.support.solving import proved, solved

OF_TWO_CLASSES = [entry for entry in svm.call("datasets") if entry.class_count == 2]
SETS = {entry.name: svm.dataset(entry.name) for entry in OF_TWO_CLASSES if entry.feature_count == 2}


def scene_of(name, **model):
    X, y = SETS[name]
    return {"points": X.tolist(), "labels": y.tolist(), "kernel": "poly"} | model


@pytest.mark.parametrize("name", SETS)
def test_every_degree_is_proved_at_the_pages_defaults(name):
    for degree in range(1, 11):
        assert proved(scene_of(name, degree=degree, gamma=1, coef0=1))["status"] == "optimal"


@pytest.mark.parametrize("name", [entry.name for entry in OF_TWO_CLASSES if entry.feature_count > 2])
def test_many_features_are_proved_up_to_degree_seven(name):
    X, y = svm.dataset(name)
    for degree in range(1, 8):
        result = svm.solve(X, y, kernel="poly", degree=degree, coef0=1, standardize=True, seconds=120)
        assert result.status == "optimal"


@pytest.mark.slow
def test_at_most_three_in_a_hundred_slider_settings_are_inexact():
    rng, statuses = np.random.default_rng(7), []
    for name in list(SETS) * 20:
        gamma, cost = 10 ** rng.uniform([-2, -3], [3, 4])
        scene = scene_of(name, degree=int(rng.integers(1, 11)), gamma=gamma, C=cost, coef0=rng.uniform(0, 5))
        statuses.append((reply := solved(scene))["status"])
        if reply["status"] != "inexact":
            assert_proved(scene, reply)
    assert statuses.count("inexact") <= 0.03 * len(statuses)


def test_an_answer_without_a_proof_is_still_a_good_classifier():
    scene = scene_of("iris", degree=8, gamma=110, C=0.21, coef0=1)
    reply = solved(scene | {"predict": scene["points"]})
    assert np.mean(np.array(reply["predictions"]["labels"]) == scene["labels"]) >= 0.97
