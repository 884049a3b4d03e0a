import numpy as np
import pytest

from tests.support.scenes import disc_in_a_ring, drawn_scene

TWO = {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}


def compared(client, body):
    return client.post("/api/v1/separators", json=body).json()


def test_an_upright_line_between_two_points_by_hand(client):
    reply = compared(client, TWO | {"line": {"angle": 0, "through": [1.2, 7]}})
    assert reply["line"]["distances"] == pytest.approx([-0.2, 0.8])
    assert [reply["line"][name] for name in ("margin", "widest", "misclassified")] == pytest.approx(
        [0.2, 0.5, 0]
    )
    assert reply["svm"]["margin"] == pytest.approx(5**0.5 / 2)
    again = compared(client, TWO | {"line": {name: reply["svm"][name] for name in ("angle", "offset")}})
    assert again["line"]["margin"] == pytest.approx(5**0.5 / 2)
    assert reply["svm"]["angle"] == pytest.approx(np.degrees(np.arctan(2)))


@pytest.mark.parametrize(("angle", "points"), [(90, [[-1, 0.1], [1, 0.1]]), (135, [[0.1, 0.1], [0.7, 0.7]])])
def test_a_line_through_the_points_separates_nothing(client, angle, points):
    line = compared(client, TWO | {"points": points, "line": {"angle": angle, "through": points[0]}})["line"]
    assert (line["margin"], line["misclassified"]) == (0, 2)


@pytest.mark.parametrize("seed", range(30))
def test_the_curve_peaks_at_the_svm_and_every_line_of_the_fan_separates(client, seed):
    scene = drawn_scene(seed, feature_map=["identity", "squares"][seed % 2])
    del scene["C"]
    reply, svm = compared(client, scene), client.post("/api/v1/solve", json=scene | {"mode": "hard"}).json()
    assert reply["status"] == svm["status"]
    if svm["status"] == "not_separable":
        assert (reply["svm"], reply["fan"]) == (None, [])
        assert max(reply["widest_margins"]) <= 1e-12
        return
    assert max(reply["widest_margins"]) == pytest.approx(svm["margin"])
    assert reply["widest_margins"][reply["angles"].index(reply["svm"]["angle"])] == pytest.approx(
        svm["margin"]
    )
    features = np.array(scene["points"]) ** (1 + seed % 2)
    assert len({line["angle"] for line in reply["fan"]}) == 16
    for line in reply["fan"]:
        radians = np.radians(line["angle"])
        assert (scene["labels"] * (features @ [np.cos(radians), np.sin(radians)] + line["offset"])).min() > 0
        assert scene["bias"] or line["offset"] == 0


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"kernel": "rbf"}, "kernel"),
        ({"feature_map": "product"}, "feature_map"),
        ({"bias": False, "line": {"angle": 0, "through": [1, 0]}}, "line"),
    ],
)
def test_a_line_needs_a_plane(client, change, field):
    points, labels = disc_in_a_ring()
    assert compared(client, {"points": points, "labels": labels} | change)["detail"].startswith(f"{field}: ")
