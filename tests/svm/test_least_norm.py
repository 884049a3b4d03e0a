import numpy as np
import pytest
from scipy.optimize import linprog

from tests.support.proof import lift, signs_of
from tests.support.scenes import SPACES, drawn_scene, moons
from tests.support.solving import proved

TEXTBOOK = {
    "points": [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]],
    "labels": [1, 1, 1, 1, -1, -1, -1],
    "mode": "hard",
}


@pytest.mark.parametrize("a", [None, 1, 2, 4])
def test_of_a_segment_of_optimal_alphas_the_shortest_is_given(a):
    reply = proved(TEXTBOOK | {"warm_start": a and [0, a, 4 - a, 0, a - 1, 5 - a, 0]})
    assert reply["alphas"] == pytest.approx([0, 2.5, 1.5, 0, 1.5, 2.5, 0], abs=1e-12)
    assert (reply["support_vectors"], reply["alphas_unique"]) == ([1, 2, 4, 5], False)


def test_a_spare_point_on_the_margin_whose_alpha_must_be_zero_leaves_alpha_unique():
    reply = proved({"points": [[0, 0], [0, 2], [1, 2], [2, 2]], "labels": [-1, 1, 1, 1], "mode": "hard"})
    assert (reply["roles"], reply["support_vectors"]) == (["on_margin"] * 4, [0, 1])
    assert reply["alphas_unique"] is True


def test_repeated_points_share_their_alpha_under_a_kernel():
    scene = {"points": [[0, 0], [0, 0], [0, 0], [1, 1]], "labels": [1, 1, 1, -1], "kernel": "rbf", "C": 100}
    reply = proved(scene | {"warm_start": [1, 0, 0, 1]})
    assert reply["alphas"] == pytest.approx(reply["alphas"][3] * np.array([1 / 3, 1 / 3, 1 / 3, 1]))
    assert reply["alphas_unique"] is False


@pytest.mark.parametrize("space", SPACES, ids=str)
def test_points_in_general_position_have_one_alpha(space):
    assert proved(moons(60, C=3, **space))["alphas_unique"] is True


@pytest.mark.parametrize("seed", range(108))
def test_no_hint_changes_alpha(seed):
    scene, rng = drawn_scene(seed), np.random.default_rng(seed)
    cold = proved(scene)
    for _ in range(3):
        hint = scene["C"] * rng.choice([0, 0, 0.3, 1], len(scene["labels"]))
        warm = proved(scene | {"warm_start": hint.tolist()})
        assert (warm["support_vectors"], warm["alphas_unique"]) == (
            cold["support_vectors"],
            cold["alphas_unique"],
        )
        assert warm["alphas"] == pytest.approx(cold["alphas"], abs=1e-6 * max(cold["alphas"]))


@pytest.mark.parametrize("seed", range(1, 160, 4))
def test_linear_programs_agree_on_uniqueness_and_find_no_shorter_alpha(seed):
    scene = drawn_scene(seed, feature_map=["identity", "squares", "product"][seed % 3])
    reply = proved(scene)
    alphas, on_margin = np.array(reply["alphas"]), np.array(reply["roles"]) == "on_margin"
    features = np.column_stack(
        [lift(scene, scene["points"]).astype(float), np.full(len(alphas), scene["bias"])]
    )
    rows = features.T * signs_of(scene)
    limits = [
        (0, scene["C"]) if is_tied else (alpha, alpha)
        for alpha, is_tied in zip(alphas, on_margin, strict=True)
    ]

    def least(costs):
        return linprog(costs, A_eq=rows, b_eq=rows @ alphas, bounds=limits).fun

    direction = np.random.default_rng(seed).normal(size=len(alphas))
    assert reply["alphas_unique"] == (-least(-direction) - least(direction) < 1e-7 * alphas.max())
    assert least(alphas) == pytest.approx(alphas @ alphas, rel=1e-7)


def test_a_whole_class_on_the_margin_shares_its_alpha():
    points = np.random.default_rng(0).normal(size=(1200, 2))
    points[:3] *= 0.01
    scene = {"points": points.tolist(), "labels": [1] * 3 + [-1] * 1197}
    reply = proved(scene)
    assert (reply["margin"], reply["alphas_unique"], len(reply["support_vectors"])) == (None, False, 1200)
