from itertools import product
from math import log, sqrt

import numpy as np
import pytest

from svm_playground.data.generators import BOUND, GENERATORS, Recipe
from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import Sample, solved
from svm_playground.theory.generalization.bounds import all_bounds, margin_bound, vc_bound
from svm_playground.theory.generalization.capacity import capacity
from svm_playground.theory.testing import error_on
from tests.support.scenes import SPACES, moons

TWO = {"points": [[-1, 0], [1, 0]], "labels": [-1, 1], "mode": "hard", "bias": False}


def bounded(client, body, route="bounds"):
    reply = client.post(f"/api/v1/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def generated(client, **recipe):
    drawn = client.post("/api/v1/generate", json=recipe).json()
    return {"points": drawn["points"], "labels": drawn["labels"], "dataset": recipe}


def test_the_vc_bound_has_its_textbook_value_and_needs_enough_points():
    assert vc_bound(0, 3, 100, 0.05).value == pytest.approx(0.447, abs=5e-4)
    assert vc_bound(0, 3, 3, 0.05) is vc_bound(0, None, 100, 0.05) is None


@pytest.mark.parametrize(("ratio", "level"), [(0, 1), (2, 1), (2.01, 2), (8, 3), (9, 4)])
def test_the_margin_bound_pays_for_the_level_of_the_fitted_w(ratio, level):
    bound = margin_bound(0.1, ratio, 400, 0.05)
    assert bound.level == level
    assert bound.value == pytest.approx(
        0.1 + 2 ** (level + 1) / 20 + sqrt(log(level * (level + 1) * 20) / 800)
    )


def test_two_points_by_hand(client):
    reply = bounded(client, TWO | {"thetas": [0.5, 1, 2]})
    bounds = reply["bounds"]
    assert [(each["margin_error"], each["ramp_loss"]) for each in bounds["by_theta"]] == [
        (0, 0),
        (1, 0),
        (1, 0.5),
    ]
    assert list(bounds["capacity"].values()) == pytest.approx([1, 1, 1, 1, 2, 2])
    half = bounds["by_theta"][0]
    assert half["l1"]["complexity"] == pytest.approx(half["l2"]["complexity"] * sqrt(2 * log(4)))
    assert (half["l2"]["vacuous"], bounds["vc"], bounds["support_share"] > 0) == (True, None, True)
    assert bounds["margin_dimension"] == pytest.approx(1)
    assert (reply["test_method"], reply["test_error"]) == (None, None)


def test_a_bias_counts_as_a_coefficient_and_the_radius_covers_the_generators_domain(client):
    scene = generated(client, name="circle") | {"feature_map": "squares"}
    sizes = bounded(client, scene)["bounds"]["capacity"]
    svm = client.post("/api/v1/solve", json={key: scene[key] for key in scene if key != "dataset"}).json()
    assert sizes["w_l2"] == pytest.approx(np.linalg.norm([*svm["w"], svm["b"]]))
    assert sizes["w_l1"] == pytest.approx(np.abs([*svm["w"], svm["b"]]).sum())
    assert (sizes["radius_l2"], sizes["radius_max"], sizes["dimension"]) == pytest.approx((sqrt(33), 4, 3))
    rbf = bounded(client, scene | {"feature_map": "identity", "kernel": "rbf", "gamma": 1})["bounds"]
    assert (rbf["capacity"]["radius_l2"], rbf["vc"], rbf["by_theta"][0]["l1"]) == (sqrt(2), None, None)


@pytest.mark.parametrize("space", SPACES, ids=str)
def test_the_rademacher_estimate_is_near_the_exact_mean_and_under_both_bounds(client, space):
    scene = moons(10) | space
    reply = bounded(client, scene)
    found, points = reply["rademacher"], np.array(scene["points"])
    built = SpaceChoice(**space).build(points)
    gram = (
        built.gram(points, points)
        if space.get("kernel") == "rbf"
        else built.lift(points) @ built.lift(points).T
    )
    signs = np.array(list(product((-1, 1), repeat=10)))
    exact = (
        reply["bounds"]["capacity"]["w_l2"] / 10 * np.sqrt((signs @ (gram + 1) * signs).sum(axis=1)).mean()
    )
    assert found["estimate"] == pytest.approx(exact, abs=4 * found["standard_error"])
    assert exact <= found["trace_bound"] <= found["radius_bound"] * (1 + 1e-12)


def test_the_kernels_rademacher_draws_are_right_across_strips(client):
    scene = moons(600, kernel="rbf", gamma=1, bias=False)
    reply, points = bounded(client, scene), np.array(scene["points"])
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (200, 600))
    gram = np.exp(-((points[:, None] - points) ** 2).sum(axis=2))
    lengths = np.sqrt((signs @ gram * signs).sum(axis=1))
    assert reply["rademacher"]["draws"] == pytest.approx(reply["bounds"]["capacity"]["w_l2"] / 600 * lengths)


@pytest.mark.parametrize(
    "space", [{}, {"bias": False, "C": 0.1}, {"kernel": "rbf", "gamma": 3, "C": 30}], ids=str
)
def test_leaving_out_only_support_vectors_gives_the_whole_leave_one_out_error(client, space):
    scene, errors = moons(24), 0
    for index in range(24):
        rest = {key: values[:index] + values[index + 1 :] for key, values in scene.items()}
        reply = client.post("/api/v1/solve", json=rest | space | {"predict": [scene["points"][index]]}).json()
        errors += reply["predictions"]["labels"] != [scene["labels"][index]]
    reply = bounded(client, scene | space)
    assert reply["leave_one_out_error"] == errors / 24 <= reply["bounds"]["support_share"]


def test_each_broken_assumption_is_named(client):
    drawn = generated(client, name="gap", size=20)
    moved = drawn | {"points": [[1.9, 1.9], *drawn["points"][1:]]}
    assert bounded(client, drawn)["caveats"] == []
    for body, excerpt in [
        (moved, "placed"),
        (generated(client, name="outlier"), "placed"),
        (moons(20), "may not be a random sample"),
        (drawn | {"standardize": True}, "Standardizing"),
        (drawn | {"kernel": "rbf"}, "automatic γ"),
    ]:
        (caveat,) = bounded(client, body)["caveats"]
        assert excerpt in caveat


def test_with_no_hard_margin_nothing_is_measured(client):
    reply = bounded(client, moons(40, mode="hard"))
    assert (reply["status"], reply["bounds"]) == ("not_separable", None)


def test_the_learning_curve_meets_the_scene_at_its_own_size_and_falls(client):
    scene = generated(client, name="gap", size=100) | {"thetas": [0.9]}
    stages = bounded(client, scene, "learning-curve")["stages"]
    own = bounded(client, scene)
    assert [stage["size"] for stage in stages][::3] == [10, 100, 1000, 10_000]
    assert (stages[3]["bounds"], stages[3]["test_error"]) == (own["bounds"], own["test_error"])
    assert [stage["bounds"]["by_theta"][0]["l2"]["vacuous"] for stage in stages[::9]] == [True, False]


def test_the_curve_says_why_it_ends(client):
    reply = bounded(client, generated(client, name="overlap") | {"mode": "hard"}, "learning-curve")
    assert (reply["status"], "no hard margin" in reply["message"]) == ("partial", True)


def test_without_a_generator_the_curve_grows_within_the_training_part(client):
    reply = bounded(client, moons(100), "learning-curve")
    assert (reply["test_method"], [stage["size"] for stage in reply["stages"]]) == ("split", [10, 20, 50, 70])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "cost"), [("gap", 0.05), ("overlap", 0.002)])
def test_the_bounds_hold_on_many_samples_at_a_size_where_they_say_something(name, cost):
    noise = GENERATORS[name].noise
    test = Sample(*Recipe(name, 50_000, noise, seed=999).draw(for_testing=True))
    for seed in range(40):
        prepared = Model(cost=cost).prepare(*Recipe(name, 4000, noise, seed=seed).draw())
        solution = solved(prepared.problem, None, Deadline.after(60))
        bounds = all_bounds(solution, capacity(solution, prepared.scaling, BOUND), [0.75], 0.05)
        (margin,), error = bounds.by_theta, error_on(test, solution.classifier, prepared.scaling)
        assert bounds.training_error <= margin.ramp_loss <= margin.margin_error
        for bound in (margin.l2, margin.l1, bounds.vc):
            assert error <= bound.value < 1
        assert error <= bounds.support_share
