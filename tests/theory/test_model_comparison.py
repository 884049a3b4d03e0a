"""The kernel matrix, and nine models side by side."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel, sigmoid_kernel

from tests.support.scenes import clumps, moons
from tests.support.solving import ask

SCENE = moons(10)
VIEW = {"x1": [-2, 2], "x2": [-1, 3]}


@pytest.mark.parametrize(
    ("space", "peer", "rank"),
    [
        ({}, lambda x, z: x @ z.T, 2),
        ({"features": ["x1*x2"]}, lambda x, z: np.outer(x.prod(axis=1), z.prod(axis=1)), 1),
        (
            {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
            lambda x, z: polynomial_kernel(x, z, 2, 1, 1),
            6,
        ),
        ({"kernel_formula": "(1 + x·z)²"}, lambda x, z: polynomial_kernel(x, z, 2, 1, 1), 6),
        ({"kernel": "rbf", "gamma": 2}, lambda x, z: rbf_kernel(x, z, 2), None),
        ({"kernel_formula": "tanh(dot - 1)"}, lambda x, z: sigmoid_kernel(x, z, 1, -1), None),
    ],
)
def test_the_matrix_is_the_kernel_sorted_by_class(space, peer, rank):
    reply, points = (
        ask("kernel-matrix", SCENE | space | {"similar_to": 3, "view": VIEW}),
        np.array(SCENE["points"]),
    )
    assert reply["indices"] == [1, 3, 5, 7, 9, 0, 2, 4, 6, 8]
    expected = peer(points[reply["indices"]], points[reply["indices"]])
    np.testing.assert_allclose(reply["matrix"], expected, atol=1e-12)
    np.testing.assert_allclose(reply["eigenvalues"], np.linalg.eigvalsh(expected)[::-1], atol=1e-10)
    assert reply["similarity"][0][-1] == pytest.approx(
        peer(points[[3]], np.array([[2.0, -1]]))[0, 0], abs=1e-5
    )
    if rank:
        np.testing.assert_allclose(np.inner(reply["features"], reply["features"]), expected, atol=1e-12)
        assert np.count_nonzero(reply["eigenvalues"]) == rank


def test_of_many_points_the_sample_holds_the_chosen_one_and_stays_sorted():
    scene = clumps(3000, kernel="rbf", similar_to=1502, view=VIEW)
    indices = ask("kernel-matrix", scene)["indices"]
    assert (len(set(indices)), 1502 in indices) == (120, True)
    assert sorted(labels := [scene["labels"][index] for index in indices]) == labels


@pytest.mark.parametrize("vary", ["kernel", "C", "gamma", "both"])
def test_each_cell_is_what_solving_its_model_gives_and_choosing_it_keeps_the_nine(vary):
    scene = moons(30)
    cells = ask("compare", scene | {"vary": vary})["cells"]
    assert len(cells) == 9
    for cell in cells:
        alone = ask("solve", scene | cell["model"])
        assert (cell["status"], cell["support_vectors"]) == (alone["status"], alone["support_vectors"])
        assert cell["misclassified"] == alone["standings"].get("wrong")
    assert ask("compare", scene | cells[7]["model"] | {"vary": vary})["cells"] == cells


def test_the_cells_take_several_classes_and_ones_own_space():
    cells = ask("compare", clumps(30, features=["sin(x1)", "x2"], view=VIEW))["cells"]
    assert (cells[-1]["title"], cells[-1]["model"]["features"]) == ("Your own", ["sin(x1)", "x2"])
    assert {len(cell["regions"]) for cell in cells} == {3}
