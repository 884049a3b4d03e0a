"""ROC curves, folds of one's own, and the search."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, precision_recall_curve, roc_auc_score, roc_curve
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.svm import SVC, SVR, NuSVC

from tests.support.scenes import clumps, drawn_scene, moons
from tests.support.solving import ask, outcome_of

SCENE = moons(90, kernel="rbf", gamma=2, C=3)
X, Y = np.array(SCENE["points"]), np.array(SCENE["labels"])
TEST = moons(200, seed=1)
OWN = {"test_points": TEST["points"], "test_labels": TEST["labels"]}
FOLD_OF = (np.arange(90) // 2 % 5).tolist()


@pytest.mark.parametrize("model", [{}, {"gamma": 60}, {"C": 1e-9}], ids=str)
def test_the_curves_and_their_areas_are_scikit_learns(model):
    test = ask("evaluate", SCENE | model | OWN)["test"]
    f = ask("solve", SCENE | model | {"predict": TEST["points"]})["predictions"]["decision"]
    assert test["auc"] == pytest.approx(roc_auc_score(TEST["labels"], f), abs=1e-3 if model else 1e-12)
    if not model:
        fpr, tpr, thresholds = roc_curve(TEST["labels"], f, drop_intermediate=False)
        np.testing.assert_allclose([test["roc"]["fpr"], test["roc"]["tpr"]], [fpr, tpr])
        np.testing.assert_allclose(test["roc"]["thresholds"][1:], thresholds[1:], atol=1e-9)
        np.testing.assert_allclose(
            test["roc"]["precision"], precision_recall_curve(TEST["labels"], f)[0][::-1]
        )
        assert test["average_precision"] == pytest.approx(average_precision_score(TEST["labels"], f))


def test_free_support_vectors_share_one_vertex():
    solved, roc = ask("solve", SCENE), ask("evaluate", SCENE | OWN)["training"]["roc"]
    assert len(roc["fpr"]) == 1 + 2 + len(X) - len(solved["standings"]["free"])


@pytest.mark.parametrize("seed", range(36))
def test_the_order_of_the_rows_changes_no_curve(seed):
    scene = drawn_scene(seed)
    grid = np.random.default_rng(seed).integers(-2, 3, (40, 2))
    scene |= {"test_points": grid.tolist(), "test_labels": [1, -1] * 20}
    turned = scene | {name: scene[name][::-1] for name in ("points", "labels", "test_points", "test_labels")}
    first, second = ask("evaluate", scene), ask("evaluate", turned)
    for part in ("training", "test"):
        for rate in ("fpr", "tpr"):
            assert first[part]["roc"][rate] == second[part]["roc"][rate]


def test_scores_that_all_tie_give_the_diagonal():
    xor = {"points": [[0, 0], [1, 1], [0, 1], [1, 0]], "labels": [1, 1, 0, 0]}
    reply = ask("evaluate", xor | {"test_points": [[0, 0], [5, 3], [1, 2]], "test_labels": [0, 1, 1]})
    assert [(reply[part]["roc"]["fpr"], reply[part]["auc"]) for part in ("training", "test")] == [
        ([0, 1], 0.5)
    ] * 2


def test_only_two_classes_that_both_occur_have_a_curve():
    reply = ask("evaluate", SCENE | {"test_points": [[0, 1], [1, 1]], "test_labels": [1, 1]})
    assert (reply["test"]["roc"], reply["test"]["auc"], reply["training"]["auc"] > 0.9) == (None, None, True)
    assert ask("evaluate", clumps(30))["test"]["roc"] is None


@pytest.mark.parametrize(
    "fold_of", [FOLD_OF, [7 * fold + 1 for fold in FOLD_OF], [0, 1] * 2 + [0] + [2] * 40 + [3] * 45]
)
def test_folds_of_ones_own_are_pooled_as_cross_val_predict_pools_them(fold_of):
    reply = ask("evaluate", SCENE | {"fold_of": fold_of})
    f = cross_val_predict(
        SVC(C=3, gamma=2, tol=1e-9), X, Y, cv=PredefinedSplit(fold_of), method="decision_function"
    )
    np.testing.assert_allclose(reply["tested"]["decision"], f[reply["tested"]["indices"]], atol=1e-5)
    assert reply["test"]["auc"] == pytest.approx(roc_auc_score(Y, f))
    errors = [np.mean(((f > 0) != (Y > 0))[np.equal(fold_of, fold)]) for fold in sorted(set(fold_of))]
    assert reply["test"]["fold_errors"] == pytest.approx(errors)


@pytest.mark.parametrize("route", ["evaluate", "grid-search", "gamma-curve"])
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"fold_of": [0, 1]}, "fold_of: has 2 entries for 90 points"),
        ({"fold_of": [3] * 90}, "fold_of: must name 2 to 20 folds, not 1"),
        ({"fold_of": list(range(90))}, "not 90"),
        ({"fold_of": [-1, *FOLD_OF[1:]]}, "fold_of[0]"),
        ({"fold_of": [0.5] * 90}, "fold_of[0]"),
        ({"fold_of": [0, 1] * 45}, 'puts all of class "1" in fold 0'),
        ({"fold_of": FOLD_OF, "folds": 3}, "folds: is 3, but fold_of has 5"),
        ({"fold_of": [0] * 89 + [1], "sample_weight": [1] * 89 + [0]}, "not 1"),
    ],
)
def test_wrong_folds_are_refused_by_name(route, change, words):
    assert words in outcome_of(route, SCENE | change)["detail"]


@pytest.mark.parametrize(
    ("fields", "peer", "grid"),
    [
        ({"costs": [0.001, 0.1, 5]}, SVC(kernel="linear"), {"C": [0.001, 0.1, 5]}),
        ({"kernel": "rbf", "costs": [0.1, 5], "parameters": ["C"]}, SVC(), {"C": [0.1, 5]}),
        (
            {"kernel": "poly", "coef0": 1, "C": 4, "degrees": [1, 3]},
            SVC(kernel="poly", coef0=1, C=4),
            {"degree": [1, 3]},
        ),
        (
            {"kernel": "poly", "coef0": 1, "gammas": [0.3, 2], "degrees": [2, 3]},
            SVC(kernel="poly", coef0=1),
            {"gamma": [0.3, 2], "degree": [2, 3]},
        ),
        (
            {"kernel": "rbf", "nus": [0.4, 0.8], "gammas": [1, 5]},
            NuSVC(),
            {"nu": [0.4, 0.8], "gamma": [1, 5]},
        ),
    ],
)
def test_the_search_agrees_with_grid_search_cv_on_the_same_folds(fields, peer, grid):
    reply = ask("grid-search", moons(90) | fields | {"fold_of": FOLD_OF})
    assert reply["parameters"] == list(grid)
    theirs = GridSearchCV(peer.set_params(tol=1e-9), grid, cv=PredefinedSplit(FOLD_OF)).fit(X, Y).cv_results_
    for cell, score, spread in zip(
        theirs["params"], theirs["mean_test_score"], theirs["std_test_score"], strict=True
    ):
        column, row, *_ = [values.index(cell[name]) for name, values in grid.items()] + [0]
        assert (reply["errors"][row][column], reply["spreads"][row][column]) == pytest.approx(
            (1 - score, spread)
        )


def test_a_regression_takes_folds_of_ones_own_and_a_search_over_the_tube_alone():
    body = {"points": X[:, :1].tolist(), "targets": X[:, 1].tolist(), "kernel": "rbf", "fold_of": FOLD_OF}
    reply = ask("grid-search", body | {"epsilons": [0.3]})
    theirs = GridSearchCV(
        SVR(tol=1e-9), {"epsilon": [0.3]}, scoring="neg_root_mean_squared_error", cv=PredefinedSplit(FOLD_OF)
    )
    scores = theirs.fit(X[:, :1], X[:, 1]).cv_results_
    assert reply["fold_errors"] == [
        [pytest.approx([-scores[f"split{fold}_test_score"][0] for fold in range(5)], rel=1e-4)]
    ]


def test_a_side_of_the_grid_has_at_most_20_values():
    costs = np.geomspace(0.1, 10, 21).tolist()
    assert len(ask("grid-search", moons(20) | {"costs": costs[:20]})["errors"][0]) == 20
    assert outcome_of("grid-search", moons(20) | {"costs": costs})["field"] == "costs"


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"degrees": [2]}, "kernel"),
        ({"parameters": ["epsilon"]}, "parameters"),
        ({"parameters": ["gamma"], "costs": [1]}, "costs"),
    ],
)
def test_a_parameter_that_is_not_searched_is_refused(fields, field):
    assert outcome_of("grid-search", SCENE | fields)["field"] == field
