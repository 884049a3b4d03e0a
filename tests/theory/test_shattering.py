from math import comb

import numpy as np
import pytest

TRIANGLE = [[0, 0], [1, 0], [0, 1]]
SQUARE = [[1, 1], [-1, 1], [-1, -1], [1, -1]]


def shattered(client, points, **space):
    return client.post("/api/v1/shatter", json={"points": points} | space).json()


@pytest.mark.parametrize(
    ("points", "space", "separable"),
    [
        ([[3, 4]], {}, 2),
        ([[3, 4]], {"bias": False}, 2),
        ([[0, 0]], {"bias": False}, 0),
        (TRIANGLE, {}, 8),
        ([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], {}, 6),
        (SQUARE, {}, 14),
        ([[0, 0], [3, 0], [0, 3], [1, 1]], {}, 14),
        ([[1, 0], [0, 1]], {"bias": False}, 4),
        (SQUARE, {"feature_map": "product"}, 16),
        (SQUARE, {"feature_map": "squares"}, 2),
        (SQUARE, {"kernel": "rbf", "bias": False}, 16),
        ([*TRIANGLE, [0, 0]], {"kernel": "rbf"}, 8),
    ],
)
def test_known_counts(client, points, space, separable):
    reply = shattered(client, points, **space)
    assert (reply["status"], reply["separable"]) == ("proved", separable)
    assert reply["shattered"] == (separable == 2 ** len(points))
    assert len({tuple(each["labels"]) for each in reply["labellings"]}) == 2 ** len(points)


@pytest.mark.parametrize(
    ("space", "dimension"),
    [
        ({}, 3),
        ({"bias": False}, 2),
        ({"feature_map": "paraboloid"}, 4),
        ({"kernel": "poly", "degree": 2, "coef0": 1}, 6),
        ({"kernel": "rbf", "gamma": 1}, None),
    ],
)
@pytest.mark.slow
def test_eight_points_in_general_position_follow_covers_count(client, space, dimension):
    reply = shattered(client, np.random.default_rng(0).normal(size=(8, 2)).tolist(), **space)
    assert reply["vc_dimension"] == dimension
    assert reply["separable"] == 2 * sum(comb(7, k) for k in range(dimension or 8))


def test_each_picture_holds_its_positive_points_and_each_witness_cancels(client):
    points = np.array([[0, 0], [3, 0.2], [0.1, 3], [1, 1]])
    reply = shattered(client, points.tolist(), view={"x1": [-1, 4], "x2": [-1, 4]})
    for each in reply["labellings"]:
        if not each["separable"]:
            assert np.multiply(each["witness"]["weights"], each["labels"]) @ points == pytest.approx(
                0, abs=1e-12
            )
            continue
        assert [1 if is_inside(point, each["regions"]["boundary"]) else -1 for point in points] == each[
            "labels"
        ]


def is_inside(point, rings):
    """For one convex ring, or none."""
    for ring in map(np.array, rings):
        edges, arms = np.diff(ring, axis=0), point - ring[:-1]
        turns = edges[:, 0] * arms[:, 1] - edges[:, 1] * arms[:, 0]
        return (turns >= 0).all() or (turns <= 0).all()
    return False


def test_nine_points_are_refused_with_the_limit(client):
    assert "Give 1 to 8 rows" in shattered(client, [[k, k * k] for k in range(9)])["detail"]
