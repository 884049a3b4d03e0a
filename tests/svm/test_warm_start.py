import numpy as np
import pytest

from tests.support.scenes import SPACES, drawn_scene, moons
from tests.support.solving import proved


def move(scene, alphas, index):
    scene["points"][index] = [coordinate + 0.05 for coordinate in scene["points"][index]]


def add(scene, alphas, index):
    scene["points"].append([0.1, 0.2])
    scene["labels"].append(1)
    alphas.append(0)


def delete(scene, alphas, index):
    del scene["points"][index], scene["labels"][index], alphas[index]


def relabel(scene, alphas, index):
    scene["labels"][index] *= -1


def raise_cost(scene, alphas, index):
    scene["C"] *= 1.5


def lower_cost(scene, alphas, index):
    scene["C"] /= 1.5


def narrow_kernel(scene, alphas, index):
    scene.setdefault("kernel", "linear")  # Without a kernel, gamma is refused.
    scene["gamma"] = 1.2 * scene.get("gamma", 1)


@pytest.mark.parametrize("edit", [move, add, delete, relabel, raise_cost, lower_cost, narrow_kernel])
@pytest.mark.parametrize("space", SPACES, ids=str)
def test_every_kind_of_edit_is_solved_from_the_last_answer(space, edit):
    scene = moons(60, C=3, **space)
    before = proved(scene)
    edit(scene, before["alphas"], before["support_vectors"][0])
    warm = proved(scene | {"warm_start": before["alphas"]})
    assert warm["solver"]["warm"]
    np.testing.assert_allclose(warm["decision"], proved(scene)["decision"], atol=1e-6)


def test_an_unchanged_scene_needs_no_iteration():
    scene = moons(100, kernel="rbf", gamma=2)
    assert proved(scene | {"warm_start": proved(scene)["alphas"]})["solver"]["iterations"] == 0


@pytest.mark.parametrize("seed", range(72))
def test_a_nonsense_hint_never_changes_the_classifier(seed):
    scene, rng = drawn_scene(seed), np.random.default_rng(seed)
    if seed % 5 == 0 and scene.get("kernel") != "rbf":
        scene["mode"] = "hard"
    hint = rng.normal(size=len(scene["labels"])) * 10.0 ** rng.choice([-300, -9, 0, 9, 300])
    warm, cold = proved(scene | {"warm_start": hint.tolist()}), proved(scene)
    assert warm["status"] == cold["status"]
    np.testing.assert_allclose(warm["decision"] or 0, cold["decision"] or 0, rtol=1e-5, atol=1e-5)


def test_an_alpha_that_rounding_leaves_beside_its_bound_does_not_move_b():
    scene = {"points": [[1, -2], [-1, -1], [-3, 2], [0, -3], [-2, 0]], "labels": [1, -1, -1, 1, 1]}
    scene |= {"C": 0.001, "class_weight": "balanced", "kernel": "rbf"}
    for start in ({}, {"warm_start": [0.9, 0.5, 0.1, 0.1, 0.9]}):
        assert proved(scene | start)["b"] == pytest.approx(2.07e-5, abs=1e-7)
