"""Several classes: each machine against the independent proof, and the votes against scikit-learn's."""

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import svm_playground as svm
from tests.support.proof import assert_each_machine_proved
from tests.support.scenes import SPACES, clumps, moons
from tests.support.solving import ask, outcome_of

PROBES = np.random.default_rng(1).uniform(-2.5, 2.5, (1500, 2)).tolist()
VIEW = {"x1": [-2.5, 2.5], "x2": [-2.5, 2.5]}
each_strategy = pytest.mark.parametrize("strategy", ["ovo", "ovr"])


def is_inside(rings, points):
    """By the even-odd rule."""
    x, y = np.array(points).T[:, :, None]
    crossings = np.zeros(len(points), int)
    for ring in map(np.array, rings):
        (x0, y0), (x1, y1) = ring.T, np.roll(ring, 1, axis=0).T
        is_left = ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) * (y1 - y0) < 0
        crossings += (((y0 > y) != (y1 > y)) & is_left).sum(axis=1)
    return crossings % 2 == 1


@each_strategy
@pytest.mark.parametrize("seed", range(len(SPACES)))
def test_every_machine_is_proved(strategy, seed):
    count = [3, 4, 10][seed % 3]
    scene = clumps(40, range(count), seed, strategy=strategy, **SPACES[seed])
    scene |= {
        "bias": seed % 4 > 0,
        "standardize": seed % 2 > 0,
        "class_weight": "balanced" if seed > 4 else None,
    }
    reply = ask("multiclass", scene)
    assert reply["status"] == "optimal"
    assert len(reply["machines"]) == (count if strategy == "ovr" else count * (count - 1) // 2)
    assert_each_machine_proved(scene, reply)


@each_strategy
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_predictions_are_those_of_scikit_learn(strategy, kernel):
    scene = clumps(60, "abcd", kernel=kernel, C=3, strategy=strategy)
    svc = SVC(kernel=kernel, C=3, break_ties=True, tol=1e-9)
    peer = (svc if strategy == "ovo" else OneVsRestClassifier(svc)).fit(scene["points"], scene["labels"])
    reply = ask("multiclass", scene | {"predict": PROBES})
    assert reply["predictions"]["labels"] == peer.predict(PROBES).tolist()
    assert reply["fitted"] == peer.predict(scene["points"]).tolist()


@each_strategy
@pytest.mark.parametrize(
    "scene",
    [
        clumps(30),
        {"points": [[0, 0]] * 3, "labels": list("abc")},
        {"points": [[-1, 0], [1, 0], [0, 1]], "labels": list("abc"), "mode": "hard"},
    ],
    ids=["clumps", "one position", "symmetric"],
)
def test_renaming_the_classes_changes_nothing_even_at_a_tie(strategy, scene):
    scene = scene | {
        "strategy": strategy,
        "predict": [[x / 2, y / 2] for x in range(-4, 5) for y in range(-4, 5)],
    }
    first = ask("multiclass", scene)["predictions"]["labels"]
    for names in ("zyx", "yzx", "xzy"):
        renamed = dict(zip("abc", names, strict=True))
        again = ask("multiclass", scene | {"labels": [renamed[label] for label in scene["labels"]]})
        assert again["predictions"]["labels"] == [renamed[label] for label in first]


def test_two_classes_give_the_machine_of_solve():
    (machine,), alone = ask("multiclass", moons(30))["machines"], ask("solve", moons(30))
    assert [machine[name] for name in ("w", "b", "alphas")] == [alone[name] for name in ("w", "b", "alphas")]


def test_one_inseparable_machine_is_named_and_leaves_no_classifier():
    scene = {"points": [[0, 0], [1, 0], [2, 0]], "labels": list("abc"), "mode": "hard", "strategy": "ovr"}
    reply = ask("multiclass", scene | {"predict": [[0, 0]], "view": VIEW})
    assert [machine["status"] for machine in reply["machines"]] == ["optimal", "not_separable", "optimal"]
    assert (reply["status"], reply["predictions"], reply["regions"]) == ("not_separable", None, None)
    assert reply["message"].startswith('For "b" against the rest')
    assert_each_machine_proved(scene, reply)


def test_one_inexact_machine_makes_the_whole_inexact():
    scene = clumps(30, kernel="rbf", gamma=1e-9, mode="hard")
    reply = ask("multiclass", scene)
    assert "inexact" in [machine["status"] for machine in reply["machines"]]
    assert reply["status"] == "inexact"


@pytest.mark.parametrize("is_honest", [True, False])
def test_a_drag_update_solves_only_the_machines_of_the_moved_point_and_proves_them_all(is_honest):
    scene = clumps(60, kernel="rbf", gamma=1)
    before = ask("multiclass", scene)
    scene["points"][0] = [-1, -1]
    scene |= {"brief": True, "warm_start": [machine["alphas"] for machine in before["machines"]]}
    reply = ask("multiclass", scene | {"moved": [0] if is_honest else []})
    assert_each_machine_proved(scene, reply)
    assert [machine["solver"]["iterations"] > 0 for machine in reply["machines"]] == [True, True, False]


@each_strategy
def test_the_regions_and_the_doubts_follow_the_machines(strategy):
    reply = ask("multiclass", clumps(24, "abcd", spread=1, strategy=strategy, view=VIEW, predict=PROBES))
    decisions, predicted = (np.array(reply["predictions"][name]) for name in ("decision", "labels"))
    for label, rings in zip(reply["classes"], reply["regions"], strict=True):
        assert np.mean(is_inside(rings, PROBES) == (predicted == label)) > 0.995
    if strategy == "ovo":
        pairs = np.array([machine["classes"] for machine in reply["machines"]])
        ballots = np.where(decisions > 0, pairs[:, 1], pairs[:, 0])
        votes = np.sort([(ballots == label).sum(axis=1) for label in "abcd"], axis=0)
        expected = {"tied": votes[-1] == votes[-2]}
    else:
        claims = (decisions > 0).sum(axis=1)
        expected = {"unclaimed": claims == 0, "contested": claims > 1}
    assert reply["doubts"].keys() == expected.keys()
    for name, truth in expected.items():
        assert (is_inside(reply["doubts"][name], PROBES) != truth).sum() < truth.sum() / 10


@each_strategy
def test_test_error_and_the_search_take_several_classes(strategy):
    scene, test = clumps(45, strategy=strategy, kernel="rbf"), clumps(30, seed=1)
    predicted = ask("multiclass", scene | {"predict": test["points"]})["predictions"]["labels"]
    reply = ask("evaluate", scene | {"test_points": test["points"], "test_labels": test["labels"]})
    pairs = list(zip(test["labels"], predicted, strict=True))
    assert reply["test"]["confusion"] == [
        [pairs.count((true, predicted_label)) for predicted_label in "abc"] for true in "abc"
    ]

    folded = ask("evaluate", scene | {"test_method": "k_fold", "C": 2, "gamma": 0.5})["test"]["error"]
    assert ask("grid-search", scene | {"costs": [2], "gammas": [0.5]})["errors"] == [[pytest.approx(folded)]]


@pytest.mark.parametrize(
    ("route", "change", "excerpt"),
    [
        ("solve", {}, "/multiclass takes more"),
        ("multiclass", clumps(22, range(11)), "2 to 10 distinct values, not 11"),
        ("multiclass", {"warm_start": [[0]]}, "1 lists for 3 machines"),
        ("multiclass", {"warm_start": [[0]] * 3}, "1 entries for 6 points"),
        ("multiclass", {"moved": [9]}, "beyond the 9"),
        ("evaluate", {"test_method": "fresh", "dataset": {"name": "blobs"}}, "Use -1, 1 and 2."),
    ],
)
def test_a_refusal_names_its_cause(route, change, excerpt):
    assert excerpt in outcome_of(route, clumps(9) | change)["detail"]


def test_against_the_rest_each_machine_balances_its_own_sides():
    X, y = svm.dataset("bands")
    result = svm.solve(X, y, strategy="ovr", class_weight="balanced")
    peer = OneVsRestClassifier(SVC(kernel="linear", class_weight="balanced", tol=1e-9)).fit(X, y)
    assert result.decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-4)
    assert np.mean(result.predict(X) == y) == pytest.approx(0.933, abs=1e-3)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_an_everyday_fit_of_ten_classes_never_needs_the_careful_solver(monkeypatch, kernel):
    monkeypatch.delattr("svm_playground.models.solve.search")
    scene = clumps(150, range(10), kernel=kernel, C=3)
    assert_each_machine_proved(scene, ask("multiclass", scene))
