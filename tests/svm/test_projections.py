"""The three views of many features, and pictures on a plane."""

from itertools import product

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import pairwise_kernels

from svm_playground import InputError
from svm_playground.api import call


def cloud(count, width, seed=0):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(count, width)) * np.linspace(1, 3, width) + 1
    return points, np.where(points[:, 0] + rng.normal(size=count) > 1, 1, -1)


def body(points, labels, **fields):
    return {"points": points.tolist(), "labels": labels.tolist(), **fields}


def assert_equal_up_to_sign(found, expected):
    np.testing.assert_allclose(
        found * np.sign(found @ expected), expected, atol=1e-6 * np.abs(expected).max()
    )


@pytest.mark.parametrize("width", [2, 3, 90])
@pytest.mark.parametrize(
    "space", [{"kernel": "linear"}, {"kernel": "rbf"}, {"kernel": "poly", "coef0": 1}], ids=str
)
def test_along_w_is_an_orthogonal_projection_of_the_feature_space(width, space):
    points, labels = cloud(50, width)
    reply = call("project", body(points, labels, predict=points[:3].tolist(), **space))
    across, upward = np.transpose(reply["coordinates"])
    np.testing.assert_allclose(across, np.multiply(reply["decision"], reply["margin"]), atol=1e-9)
    gram = pairwise_kernels(points, None, space["kernel"], filter_params=True, gamma=reply["gamma"], coef0=1)
    centring = np.eye(50) - 1 / 50
    values, vectors = np.linalg.eigh(centring @ (gram - np.outer(across, across)) @ centring)
    assert_equal_up_to_sign(upward, vectors[:, -1] * values[-1] ** 0.5)
    np.testing.assert_allclose(reply["predict_coordinates"], reply["coordinates"][:3], atol=1e-8)
    assert (reply["plane"] is None) == (space["kernel"] != "linear")


def test_rounding_does_not_turn_symmetric_points_upside_down():
    points, labels = np.array([[0, 0], [1, 1], [0, 1], [1, 0.0]]), np.array([1, 1, -1, -1])
    points[:2] *= 2
    heights = [
        np.transpose(call("project", body(points + shift, labels, kernel="rbf", gamma=1))["coordinates"])[1]
        for shift in np.random.default_rng(0).normal(size=(20, 4, 2)) * 1e-12
    ]
    np.testing.assert_allclose(heights, [heights[0]] * 20, atol=1e-8)


def test_beyond_the_landmarks_it_stays_a_projection_with_nearly_all_the_variance():
    points, labels = cloud(2400, 3)
    reply = call("project", body(points, labels, kernel="rbf", gamma=0.02))
    across, upward = np.transpose(reply["coordinates"])
    gram = pairwise_kernels(points, None, "rbf", gamma=0.02) - np.outer(across, across)
    product = gram @ upward
    assert np.corrcoef(product, upward)[0, 1] > 0.999
    assert upward @ product / (upward @ upward) ** 2 == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("method", ["margin", "pca", "slice"])
@pytest.mark.parametrize("width", [1, 2, 7])
def test_a_plane_leads_to_the_coordinates_and_back(method, width):
    points, labels = cloud(40, width)
    reply = call("project", body(points, labels, method=method, standardize=True))
    origin, axes, components = (np.array(reply["plane"][name]) for name in ("origin", "axes", "components"))
    np.testing.assert_allclose((points - origin) @ components.T, reply["coordinates"], atol=1e-12)
    np.testing.assert_allclose(components @ axes.T, np.diag([1, width > 1]), atol=1e-12)


@pytest.mark.parametrize("shape", [(60, 8), (12, 200)])
def test_principal_axes_are_scikit_learns(shape):
    points, _ = cloud(*shape)
    reply = call("project", body(points, np.arange(len(points)) % 3, method="pca"))
    reference = PCA(2, svd_solver="full")
    for found, expected in zip(
        np.transpose(reply["coordinates"]), reference.fit_transform(points).T, strict=True
    ):
        assert_equal_up_to_sign(found, expected)
    assert reply["explained"] == pytest.approx(reference.explained_variance_ratio_)


@pytest.mark.parametrize("rule", [np.add, np.multiply, lambda a, b: a**2 + b**2 - 1.4])
def test_the_telling_pair_is_found_among_noise(rule):
    points = np.random.default_rng(1).normal(size=(200, 40))
    points[:, 0] = 5
    reply = call("project", body(points, rule(points[:, 7], points[:, 31]) > 0, method="slice"))
    assert reply["features"] == [7, 31]
    assert reply["through"] == np.median(points, axis=0).tolist()


@pytest.mark.parametrize(("mode", "status"), [("hard", "not_separable"), ("soft", "optimal")])
def test_without_a_w_the_principal_axes_stand_in(mode, status):
    points = np.array([[-2, -1, 0], [2, 1, 0], [-2, 1, 0], [2, -1, 0]])
    reply = call("project", body(points, np.array([1, 1, -1, -1]), mode=mode))
    assert (reply["status"], reply["margin"], reply["method"]) == (status, None, "pca")
    np.testing.assert_allclose(reply["coordinates"], points[:, :2], atol=1e-12)


@pytest.mark.parametrize("width", [1, 2, 3, 30])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("fields", [{}, {"bias": False, "standardize": True}], ids=str)
def test_a_picture_is_of_f_on_its_plane(width, kernel, fields):
    points, labels = cloud(40, width)
    nodes = np.stack(np.meshgrid(*[np.linspace(-1, 1, 33)] * 2), axis=-1).reshape(-1, 2)
    for axes in (np.eye(2, width), points[1:3] / 3):
        plane = {"origin": points[0].tolist(), "axes": axes.tolist()}
        view = {"x1": [-1, 1], "x2": [-1, 1], "surface": True, "plane": plane}
        at = (points[0] + nodes @ axes).tolist()
        reply = call("solve", body(points, labels, kernel=kernel, view=view, predict=at, **fields))
        np.testing.assert_allclose(np.ravel(reply["surface"]), reply["predictions"]["decision"], 1e-6, 1e-6)


@pytest.mark.parametrize(
    ("route", "fields", "field", "code"),
    [
        ("solve", {"view": {"x1": [0, 1], "x2": [0, 1]}}, "view", "needs_plane"),
        ("multiclass", {"view": {"x1": [0, 1], "x2": [0, 1]}}, "view", "needs_plane"),
        ("solve", {"feature_map": "squares"}, "feature_map", "needs_plane"),
        ("solve", {"predict": [[1, 2]]}, "predict[0]", "conflict"),
        ("project", {"labels": [0, 1, 2] * 2}, "labels", "conflict"),
        (
            "solve",
            {"view": {"x1": [0, 1], "x2": [0, 1], "plane": {"origin": [0], "axes": [[1], [0]]}}},
            "view.plane.origin",
            "conflict",
        ),
    ],
)
def test_what_does_not_fit_three_features_is_refused(route, fields, field, code):
    with pytest.raises(InputError) as refused:
        call(route, body(*cloud(6, 3)) | fields)
    assert (refused.value.field, refused.value.code) == (field, code)


@pytest.mark.parametrize("sides", [[2, 2, 1], [3, 1, 3, 2, 1], [1, 1, 1]])
def test_both_principal_axes_are_found_where_their_variances_are_equal(sides):
    corners = np.array([*product([-1, 1], repeat=len(sides))]) * sides
    reply = call("project", body(corners, corners[:, 0] > 0, method="pca"))
    np.testing.assert_allclose(np.var(reply["coordinates"], axis=0), max(sides) ** 2)
    np.testing.assert_allclose(reply["explained"], PCA(2).fit(corners).explained_variance_ratio_)


@pytest.mark.parametrize("width", range(1, 12))
def test_points_at_one_place_are_projected_to_the_origin(width):
    reply = call("project", body(np.ones((4, width)), np.array([-1, 1, -1, 1])))
    assert reply["coordinates"] == [[0, 0]] * 4
