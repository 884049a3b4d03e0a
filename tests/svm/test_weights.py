"""Sample weights and class weights, on every route that takes a model."""

import numpy as np
import pytest
from sklearn.svm import SVC

from tests.support.scenes import drawn_scene, moons
from tests.support.solving import ask, outcome_of, proved

TEST = {f"test_{name}": values for name, values in moons(40, seed=1).items()}
REPEATS = [2, 1, 0, 3, 1, 1, 0, 2, 1, 1, 4, 1]
ROUTES = {
    "solve": {},
    "multiclass": {},
    "evaluate": {},
    "grid-search": {"costs": [1], "gammas": [1], "kernel": "rbf", "folds": 2},
    "gamma-curve": {"gammas": [1], "kernel": "rbf"},
    "separators": {},
    "fit": {},
    "path": {},
    "bounds": {},
    "learning-curve": {},
    "export/csv": {},
}


def repeated(scene, counts):
    return scene | {name: np.repeat(scene[name], counts, axis=0).tolist() for name in ("points", "labels")}


@pytest.mark.parametrize("seed", range(36))
def test_a_weighted_answer_is_proved(seed):
    scene, rng = drawn_scene(seed, mode="hard" if seed % 5 == 0 else "soft"), np.random.default_rng(seed)
    weights = 10 ** rng.uniform(-2, 2, len(scene["labels"])) * (rng.random(len(scene["labels"])) < 0.8)
    weights[[scene["labels"].index(label) for label in (-1, 1)]] = 1
    by_class = [None, "balanced", {"1": 7.5}][seed % 3]
    assert (
        proved(scene | {"sample_weight": weights.tolist(), "class_weight": by_class})["status"] != "inexact"
    )


def test_a_class_weight_reaches_the_class_that_it_names():
    scene = {"points": [[x, 0] for x in (0, 1, 3, 2, 4, 5)], "labels": [-1, -1, -1, 1, 1, 1]}
    assert proved(scene | {"class_weight": {"1": 4}})["alphas"] == pytest.approx([0.5, 1, 1, 2.5, 0, 0])
    for labels, name in [([0.0, 1.0], "1"), ([False, True], "true"), (["no", "yes"], "yes"), ([-1, 1], "+1")]:
        named = scene | {
            "labels": [labels[label > 0] for label in scene["labels"]],
            "class_weight": {name: 4},
        }
        assert ask("solve", named)["b"] == pytest.approx(-1)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_balanced_means_what_it_does_in_scikit_learn(kernel):
    scene = repeated(moons(30, kernel=kernel, class_weight="balanced"), [1, 3] * 15)
    peer = SVC(kernel=kernel, class_weight="balanced", tol=1e-9).fit(scene["points"], scene["labels"])
    assert proved(scene)["decision"] == pytest.approx(peer.decision_function(scene["points"]), abs=1e-4)


@pytest.mark.parametrize(
    ("route", "model"),
    [("solve", {})]
    + [
        ("fit", {"loss": loss, "penalty": penalty, "lambda": strength})
        for loss in ("hinge", "squared_hinge", "logistic", "squared")
        for penalty, strength in (("l2", 1), ("l1", 0.3), ("l2", 0))
    ],
    ids=str,
)
def test_integer_weights_equal_repeated_points(route, model):
    scene = moons(12, **model)
    scene["labels"][0] *= -1
    weighted, plain = ask(route, scene | {"sample_weight": REPEATS}), ask(route, repeated(scene, REPEATS))
    assert weighted["status"] == plain["status"] == "optimal"
    assert weighted["objective"] == pytest.approx(plain["objective"], rel=1e-5)
    assert len(weighted["decision"]) == len(REPEATS)


def test_the_path_and_the_errors_follow_the_weights():
    scene = moons(12, class_weight={"1": 0.05}, sample_weight=REPEATS)
    svm = proved(scene | {"predict": TEST["test_points"]})
    error = np.mean(np.not_equal(svm["predictions"]["labels"], TEST["test_labels"]))
    assert error > ask("evaluate", moons(12) | TEST)["test"]["error"]
    (step,) = ask("path", scene | TEST | {"costs": [1]})["steps"]
    assert (step["margin"], step["test_error"]) == pytest.approx((svm["margin"], error))
    assert ask("evaluate", scene | TEST)["test"]["error"] == pytest.approx(error)
    assert ask("bounds", scene | TEST)["test_error"] == pytest.approx(error)


def test_a_point_of_weight_0_is_absent_even_from_a_hard_margin():
    scene = {"points": [[3, 0], [0, 0], [2, 0]], "labels": [-1, -1, 1], "sample_weight": [0, 1, 1]}
    reply = proved(scene | {"mode": "hard"})
    assert (reply["margin"], reply["support_vectors"], reply["standings"]["wrong"]) == (1, [1, 2], [])
    line = ask("separators", scene | {"line": {"angle": 0, "through": [1, 0]}})["line"]
    assert (line["margin"], line["misclassified"]) == pytest.approx((1, 0))


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("weights", "detail"),
    [
        ({"sample_weight": [1, -2] * 6}, "sample_weight[1]: is negative"),
        ({"sample_weight": [1, 0] * 6}, 'sample_weight: is 0 for every point of class "-1"'),
        ({"sample_weight": [1]}, "sample_weight: has 1 entries for 12 points"),
        ({"class_weight": {"1": -1}}, 'class_weight: has a weight for "1" that is negative'),
        ({"class_weight": {"1": 0}}, 'class_weight: gives "1" the weight 0'),
        ({"class_weight": {"2": 3}}, 'class_weight: names "2", which is not a class'),
    ],
    ids=str,
)
def test_every_route_refuses_a_wrong_weight(route, weights, detail):
    assert outcome_of(route, moons(12) | ROUTES[route] | weights)["detail"].startswith(detail)


@pytest.mark.parametrize("weight", [1e-12, 1e-8, 1e8, 1e12])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_class_weight_at_the_end_of_its_range_is_proved(weight, kernel):
    drawn = ask("generate", {"name": "overlap"})
    scene = {"points": drawn["points"], "labels": drawn["labels"], "kernel": kernel}
    assert proved(scene | {"class_weight": {"1": weight}})["status"] == "optimal"
