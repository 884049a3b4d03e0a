import tracemalloc

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svm_playground.api import Host, call
from svm_playground.theory.evaluation import folds_of, held_out
from tests.support.scenes import clumps, moons
from tests.support.solving import ask, outcome_of

SCENE = moons(90, kernel="rbf", gamma=2, C=3)
POINTS, LABELS = np.array(SCENE["points"]), np.array(SCENE["labels"])


@pytest.fixture
def post(client):
    return lambda route, body: client.post(f"/api/v1/{route}", json=body).json()


def test_parts_are_stratified_seeded_and_cover_every_point_once():
    labels = np.repeat([1.0, -1.0], [10, 40])
    test = held_out(labels, 0.3, seed=1)
    assert (test[:10].sum(), test[10:].sum()) == (3, 12)
    assert (test == held_out(labels, 0.3, seed=1)).all()
    assert (test != held_out(labels, 0.3, seed=2)).any()
    folds = np.array(folds_of(labels, 5, seed=1))
    assert (folds.sum(axis=0) == 1).all()
    assert folds[:, :10].sum(axis=1).tolist() == [2] * 5


def test_standardizing_is_fitted_on_the_training_part_alone(post):
    points, test = POINTS.copy(), held_out(LABELS, 0.3, seed=0)
    points[np.flatnonzero(test)[0], 0] = 1e4  # would flatten the first column if it leaked
    reply = post("evaluate", SCENE | {"points": points.tolist(), "standardize": True})
    peer = make_pipeline(StandardScaler(), SVC(gamma=2, C=3)).fit(points[~test], LABELS[~test])
    for name, part in {"training": ~test, "test": test}.items():
        assert reply[name]["confusion"] == confusion_matrix(LABELS[part], peer.predict(points[part])).tolist()
    assert reply["tested"]["indices"] == np.flatnonzero(test).tolist()


def test_k_fold_and_the_grid_agree_with_scikit_learn(post):
    splits = [(np.flatnonzero(~fold), np.flatnonzero(fold)) for fold in folds_of(LABELS, 5, seed=0)]

    def peer_error(cost, gamma):
        return np.mean(
            cross_val_predict(SVC(C=cost, gamma=gamma, tol=1e-8), POINTS, LABELS, cv=splits) != LABELS
        )

    assert post("evaluate", SCENE | {"test_method": "k_fold"})["test"]["error"] == pytest.approx(
        peer_error(3, 2)
    )
    grid = post("grid-search", SCENE | {"costs": [0.5, 20], "gammas": [0.1, 3, 40]})
    expected = [[peer_error(cost, gamma) for cost in (0.5, 20)] for gamma in (0.1, 3, 40)]
    np.testing.assert_allclose(grid["errors"], expected)
    assert grid["best"]["error"] == pytest.approx(np.min(expected))


def test_fresh_points_show_overfitting(post):
    drawn = post("generate", {"name": "overlap"})
    scene = {"points": drawn["points"], "labels": drawn["labels"], "kernel": "rbf", "gamma": 300, "C": 1000}
    reply = post("evaluate", scene | {"test_method": "fresh", "dataset": {"name": "overlap"}})
    assert reply["training"]["error"] == 0
    assert reply["test"]["error"] > 0.2
    assert (
        reply["tested"]["points"]
        == post("generate", {"name": "overlap", "size": 1000, "test": True})["points"]
    )


def test_no_hard_margin_gives_no_scores(post):
    reply = post("evaluate", moons(90, mode="hard"))
    assert (reply["status"], reply["test"]) == ("not_separable", None)


@pytest.mark.parametrize(
    ("route", "change", "start"),
    [
        ("evaluate", {"labels": [1] + [-1] * 89}, "labels: need two points of each class"),
        ("evaluate", {"test_method": "fresh"}, "dataset: goes with"),
        ("evaluate", moons(4, test_method="k_fold"), "folds: is more than the 4 points"),
        ("grid-search", {"kernel": "linear", "gammas": [1]}, "kernel: has no gamma"),
    ],
)
def test_what_cannot_be_measured_is_refused(post, route, change, start):
    assert post(route, SCENE | change)["detail"].startswith(start)


def test_ones_own_test_points_are_never_fitted_and_are_scaled_as_the_training_points():
    scene, test = moons(30, kernel="rbf", standardize=True), moons(50, seed=1)
    far = (np.array(test["points"]) * 1.5 + 0.4).tolist()
    predicted = ask("solve", scene | {"predict": far})["predictions"]["labels"]
    reply = ask("evaluate", scene | {"test_points": far, "test_labels": test["labels"]})
    assert reply["tested"]["predicted"] == predicted
    precision, recall, *_ = precision_recall_fscore_support(test["labels"], predicted)
    assert reply["test"]["precision"] + reply["test"]["recall"] == pytest.approx([*precision, *recall])


def test_a_class_that_is_never_predicted_has_no_precision():
    scene = moons(20, class_weight={"1": 1e-6}, test_points=[[0, 0]], test_labels=[1])
    score = ask("evaluate", scene)["test"]
    assert (score["precision"], score["recall"]) == ([0, None], [None, 0])


@pytest.mark.parametrize(
    ("test", "excerpt"),
    [
        ({"test_points": [[0, 0]], "test_labels": [5]}, 'class "5", which no training point has'),
        ({"test_points": [[0, 0]]}, "test_labels: is missing"),
        ({"test_points": [[0, 0]], "test_labels": [1, 1]}, "2 entries for 1 points"),
        ({"test_method": "own"}, "needs them"),
    ],
)
def test_a_faulty_test_set_is_refused(test, excerpt):
    assert excerpt in outcome_of("evaluate", moons(10) | test)["detail"]


def test_many_large_machines_are_never_in_memory_at_once():
    scene = clumps(10_000, range(10), kernel="poly", degree=10, coef0=1, test_method="k_fold", folds=20)
    scene["labels"][100:] = [0] * 9900
    tracemalloc.start()
    try:
        call("evaluate", scene, Host(seconds=0.3))
        assert tracemalloc.get_traced_memory()[1] < 500e6  # All at once, they take over 4 GB.
    finally:
        tracemalloc.stop()
