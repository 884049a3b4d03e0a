import numpy as np
import pytest
from scipy.special import logsumexp

from svm_playground.kernels.rbf import RbfSpace
from svm_playground.solver.classifier import KernelClassifier
from svm_playground.solver.protocols import grid_nodes
from tests.support.proof import decision
from tests.support.scenes import SPACES, moons
from tests.support.solving import proved, solved

VIEW = {"x1": [-2.5, 2.5], "x2": [-2, 2]}
LEVELS = {"negative_margin": -1, "boundary": 0, "positive_margin": 1}


def encloses(rings, point):
    crossings = 0
    for ring in map(np.array, rings):
        start, end = ring[:-1] - point, ring[1:] - point
        straddles = (start[:, 1] > 0) != (end[:, 1] > 0)
        turn = start[:, 0] * end[:, 1] - start[:, 1] * end[:, 0]
        crossings += np.count_nonzero(straddles & ((turn > 0) == (end[:, 1] > 0)))
    return crossings % 2 == 1


@pytest.mark.parametrize("space", SPACES, ids=str)
def test_lines_follow_their_levels_and_regions_lie_above_them(space):
    scene = moons(60, C=5, view=VIEW, **space)
    reply = proved(scene)
    probes = np.random.default_rng(0).uniform(-1.9, 1.9, (60, 2))
    values = decision(scene, reply, probes)
    assert reply["contours"]["boundary"]
    for name, level in LEVELS.items():
        for line in reply["contours"][name]:
            assert np.abs(decision(scene, reply, line) - level).max() < 0.02
        for probe, value in zip(probes, values, strict=True):
            assert abs(value - level) < 0.02 or encloses(reply["regions"][name], probe) == (value > level)


def test_a_vertical_boundary_is_one_straight_segment():
    reply = proved({"points": [[0, 0], [1, 0]], "labels": [0, 1], "mode": "hard", "view": VIEW})
    for name, x1 in {"negative_margin": 0, "boundary": 0.5, "positive_margin": 1}.items():
        (line,) = reply["contours"][name]
        assert sorted(line) == [[x1, -2], [x1, 2]]


def test_a_constant_f_has_no_lines():
    reply = proved({"points": [[-1, 0], [1, 0], [0, 0]], "labels": [1, 1, 0], "view": VIEW})
    assert reply["margin"] is None
    assert reply["contours"] == {name: [] for name in LEVELS}
    assert [len(reply["regions"][name]) for name in LEVELS] == [1, 1, 0]


def test_a_narrow_kernel_gets_a_finer_grid():
    scene = {"points": [[0, 0], [1, 0], [0, 1]], "labels": [1, 0, 0], "kernel": "rbf", "gamma": 400}
    (ring,) = proved(scene | {"mode": "hard", "view": VIEW})["contours"]["boundary"]
    # f = 4/3 · exp(−γr²) − 1/3 near the positive point.
    np.testing.assert_allclose(np.hypot(*np.transpose(ring)), np.sqrt(np.log(4) / 400), rtol=0.01)


def test_standardized_contours_and_predictions_stay_in_the_callers_units():
    points = [[20, 30_000], [30, 90_000], [50, 30_000], [60, 90_000]]
    scene = {"points": points, "labels": [0, 0, 1, 1], "mode": "hard", "standardize": True}
    reply = solved(scene | {"view": {"x1": [0, 100], "x2": [0, 120_000]}, "predict": points})
    assert reply["scaling"] == {"mean": [40, 60_000], "scale": [pytest.approx(250**0.5), 30_000]}
    assert reply["predictions"]["decision"] == pytest.approx(reply["decision"])
    (line,) = reply["contours"]["boundary"]
    assert solved(scene | {"predict": line})["predictions"]["decision"] == pytest.approx([0, 0], abs=1e-4)


@pytest.mark.parametrize("space", SPACES[5:], ids=str)
def test_the_terms_and_the_bias_add_up_to_the_surface(space):
    scene = moons(8, **space)
    reply = proved(scene | {"view": VIEW | {"surface": True}})
    terms = [solved(scene | {"view": VIEW | {"term": index}})["term"] for index in reply["support_vectors"]]
    np.testing.assert_allclose(np.sum(terms, axis=0) + reply["b"], reply["surface"], atol=1e-4)
    assert reply["surface"][0][-1] == pytest.approx(float(decision(scene, reply, [[2.5, -2]])[0]), abs=1e-4)


def test_the_witness_comes_with_both_hulls_and_their_common_point():
    points = [[0, 0], [4, 0], [0, 4], [1, 0.5], [1, 1]]
    witness = proved({"points": points, "labels": [0, 0, 0, 0, 1], "mode": "hard"})["witness"]
    assert witness["point"] == pytest.approx([1, 1])
    assert (sorted(witness["hulls"]["negative"]), witness["hulls"]["positive"]) == ([0, 1, 2], [4])


@pytest.mark.parametrize("gamma", [10, 30, 100])
def test_without_a_bias_the_nearest_point_decides_even_where_the_kernel_underflows(gamma):
    scene = {"points": [[0, 1], [0, -1]], "labels": [1, -1], "bias": False, "kernel": "rbf", "gamma": gamma}
    reply = proved(
        scene | {"view": {"x1": [-5, 5], "x2": [-5, 5]}, "predict": [[3, 1], [40, 0.5], [40, -0.5]]}
    )
    assert reply["predictions"]["labels"] == [1, 1, -1]
    (line,) = reply["contours"]["boundary"]
    assert np.abs(np.array(line)[:, 1]).max() < 0.05


def test_a_level_that_is_only_touched_leaves_no_empty_rings():
    scene = {"points": [[0, 0], [1, 1]], "labels": [-1, 1], "mode": "hard", "feature_map": "quadratic"}
    lines = proved(scene | {"view": {"x1": [-3, 3], "x2": [-3, 3]}})["contours"]["negative_margin"]
    assert [line for line in lines if not np.ptp(line, axis=0).any()] == []


@pytest.mark.parametrize("gamma", [100, 1e5])
def test_far_from_every_point_the_nearest_terms_decide_the_class(gamma):
    scene, axis = moons(60, kernel="rbf", gamma=gamma, bias=False), np.linspace(-20, 20, 150)
    points, signs = np.array(scene["points"]), np.array(scene["labels"], float)
    dual_coefs = signs * np.random.default_rng(0).uniform(0.1, 1, 60)
    field = KernelClassifier(RbfSpace(gamma), points, dual_coefs, 0.0).on_grid(axis, axis)
    exponents = -gamma * ((grid_nodes(axis, axis)[:, None] - points) ** 2).sum(axis=2)
    assert (np.sign(field).ravel() == logsumexp(exponents, 1, dual_coefs, return_sign=True)[1]).all()
