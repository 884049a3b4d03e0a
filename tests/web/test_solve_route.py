from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from svm_playground.api.examples import SOLVE_EXAMPLES
from svm_playground.schema.replies import SolveReply
from tests.support.proof import assert_proved
from tests.support.scenes import SPACES, drawn_scene, moons

URL = "/api/v1/solve"
TWO_POINTS = {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}


@pytest.mark.parametrize("name", SOLVE_EXAMPLES)
def test_each_example_works_and_matches_the_reply_model(client, name):
    request = SOLVE_EXAMPLES[name]["value"]
    response = client.post(URL, json=request)
    SolveReply.model_validate_json(response.content, strict=True)
    assert_proved(request, response.json())


@pytest.mark.parametrize("classes", [[0, 1], [-2.5, 7], [False, True], ["cat", "猫<b>"]])
def test_the_greater_label_is_the_positive_class(client, classes):
    reply = client.post(URL, json=TWO_POINTS | {"labels": classes[::-1], "predict": [[0, 0], [5, 5]]}).json()
    assert reply["classes"] == classes
    assert list(map(type, reply["classes"])) == list(map(type, classes))
    assert reply["predictions"]["labels"] == classes[::-1]


def test_lambda_is_the_reciprocal_of_the_cost(client):
    assert client.post(URL, json=TWO_POINTS | {"lambda": 8}).json()["alphas"] == [0.125, 0.125]


@pytest.mark.parametrize("cost", [{"C": 0.001}, {"lambda": 0}])
def test_a_hard_margin_ignores_the_cost(client, cost):
    reply = client.post(URL, json=TWO_POINTS | {"mode": "hard"} | cost).json()
    assert (reply["alphas"], reply["C"]) == (pytest.approx([0.4, 0.4]), None)


def test_an_empty_list_of_predictions_is_answered(client):
    reply = client.post(URL, json=TWO_POINTS | {"kernel": "rbf", "predict": []}).json()
    assert reply["predictions"] == {"decision": [], "labels": []}


def test_the_content_type_does_not_matter(client):
    body = b'\xef\xbb\xbf{"points": [[1, 1], [2, 3]], "labels": [-1, 1]}'
    response = client.post(URL, content=body, headers={"content-type": "application/x-www-form-urlencoded"})
    assert response.json()["status"] == "optimal"


@pytest.mark.parametrize(
    ("change", "start", "remedy"),
    [
        ({"points": [[1, 1]]}, "points: needs at least 2", "rows"),
        ({"points": [[1, 1], [2]]}, "points[1]: has length 1, but other rows have length 2", "rows"),
        ({"points": [[1, 1], [2, 3, 4]]}, "points[1]: has length 3", "rows"),
        ({"points": [[1, "1"], [2, 3]]}, "points[0][1]: must be a number", "rows"),
        ({"points": [[1, True], [2, 3]]}, "points[0][1]: must be a number", "rows"),
        ({"points": [[1, 1e300], [2, 3]]}, "points[0][1]: must be at most 1e+100", "rows"),
        ({"points": [[0, 0]] * 10_001}, "points: has more than 10,000", "10,000"),
        ({"points": [[1, 1e90], [2, 3]], "feature_map": "squares"}, "points: their features", "standardize"),
        ({"labels": [1, 1]}, "labels: must hold exactly two distinct values, not 1", "two classes"),
        ({"labels": [1, "a"]}, "labels: must be all numbers", "two classes"),
        ({"labels": [0, True]}, "labels: must be all numbers", "two classes"),
        ({"labels": [[0], [1]]}, "labels: must be all numbers", "two classes"),
        ({"labels": [0, 10**30]}, "labels: must be finite", "two classes"),
        ({"labels": ["a", "b" * 201]}, "labels: must each have at most 200", "two classes"),
        ({"labels": [0, 1, 1]}, "labels: has 3 entries for 2 points", "one label a point"),
        ({"C": 0}, "C: must be at least", "positive"),
        ({"C": 1, "lambda": 1}, "lambda: cannot be given along with C", "Leave one"),
        ({"mode": "firm"}, "mode: must be", "'hard' or 'soft'"),
        ({"bias": "no"}, "bias: must be true or false", "without quotes"),
        ({"gamma": "auto"}, "gamma: must be a number", '"scale"'),
        ({"degree": 11}, "degree: must be at most 10", "1 to 10"),
        ({"coef0": -1}, "coef0: must be at least 0", "0 or more"),
        ({"kernel": "rbf", "feature_map": "squares"}, "feature_map: works only", "linear"),
        ({"warm_start": [1]}, "warm_start: has 1 entries for 2 points", "0 for a new one"),
        ({"view": {"x1": [1, 0], "x2": [0, 1]}}, "view.x1: must have its low end first", "rectangle"),
        ({"view": {"x1": [0, 1], "x2": [0, 1], "term": 2}}, "view.term: is not one of", "0 to 1"),
        (
            {"kernel": "poly", "degree": 9, "view": {"x1": [0, 1e99], "x2": [0, 1]}},
            "view: f overflows",
            "closer",
        ),
        ({"kernel": "poly", "degree": 9, "predict": [[0, 0], [1e99, 0]]}, "predict[1]: f overflows", "Leave"),
        ({"view": {"x1": [0, 1], "x2": [0, 1], "surfce": True}}, "view.surfce: is not", 'mean "surface"?'),
        ({"c": 1}, "c: is not a known field", 'Did you mean "C"?'),
        ({"z" * 9999: 1}, "zzz", "The fields are points, labels"),
    ],
)
def test_bad_input_names_the_field_the_cause_and_the_remedy(client, change, start, remedy):
    response = client.post(URL, json=TWO_POINTS | change)
    detail = response.json()["detail"]
    assert response.status_code == 422
    assert detail.startswith(start)
    assert remedy in detail
    assert len(detail) < 300
    assert detail == "{field}: {reason}".format_map(response.json())


@pytest.mark.parametrize(
    ("body", "status", "start"),
    [
        (b"", 422, "body: is missing"),
        (b"[]", 422, "body: must be an object"),
        (b'{"points": ', 400, "body: is not valid JSON"),
        (b"\xff\xfe", 400, "body: is not valid JSON"),
        (b"[" * 100_000, 400, "body: is not valid JSON"),
        (b'{"points": [[NaN, 0], [1, 1]], "labels": [0, 1]}', 422, "points[0][0]: must be finite"),
        (b'{"points": [[0, 0], [1, 1]], "labels": [0, NaN]}', 422, "labels: must be finite"),
        (b" " * 30_000_001, 413, "body: is over 30 MB"),
        (iter([b" " * 1_000_000] * 31), 413, "body: is over 30 MB"),
    ],
    ids=["empty", "list", "cut", "binary", "deep", "NaN point", "NaN label", "large", "chunked"],
)
def test_a_bad_body_is_refused(client, body, status, start):
    response = client.post(URL, content=body)
    assert (response.status_code, response.json()["detail"][: len(start)]) == (status, start)


def log_size(scene, coordinate):
    """Of the largest feature at a position, in powers of ten. A Gaussian's are at most 1."""
    if scene.get("kernel") == "poly":
        return scene["degree"] * (np.log10(coordinate) + np.log10(scene["gamma"]) / 2)
    return np.log10(coordinate) * (2 if "feature_map" in scene else 0 if "kernel" in scene else 1)


@pytest.mark.parametrize("seed", range(150))
def test_numbers_at_the_limits_are_refused_only_where_they_overflow(client, seed):
    rng = np.random.default_rng(seed)

    def size(*exponents):
        return 10.0 ** int(rng.choice(exponents))

    scene = drawn_scene(seed, C=size(-29, -9, 0, 15, 29), gamma=size(-29, 0, 29), standardize=seed % 7 == 0)
    if "kernel" not in scene:
        del scene["gamma"]
    scale = size(-320, -170, -90, -30, 0, 30, 98)
    scene["points"] = (np.array(scene["points"]) * [scale, scale * size(0, 0, -20)]).tolist()
    scene |= {"mode": ["soft", "hard"][seed % 2], "predict": [[0, scale]]}
    scene["view"] = {"x1": [-size(-50, 0, 99), 0], "x2": [0, size(-50, 0, 99)], "surface": True, "term": 0}
    response = client.post(URL, json=scene)
    points = np.array(scene["points"])
    if seed == 85:  # One position has both labels, which settles a hard margin before anything is lifted.
        assert response.json()["witness"]["contradiction"]
    elif not scene["standardize"] and log_size(scene, np.abs(points).max() + 1e-300) > 100:
        assert (response.json()["field"], response.json()["code"]) == ("points", "overflow")
    elif seed in (21, 56, 140):
        assert log_size(scene, 1e99 / points.std(axis=0).min()) > 300
        assert (response.json()["field"], response.json()["code"]) == ("view", "overflow")
    else:
        reply = SolveReply.model_validate_json(response.content, strict=True)
        assert reply.status == "not_separable" or None not in (reply.b, reply.objective)


def test_solves_that_run_at_once_do_not_disturb_each_other(client):
    scenes = [moons(300, seed, **SPACES[seed % len(SPACES)]) for seed in range(18)]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda scene: client.post(URL, json=scene).json(), scenes))
    for scene, reply in zip(scenes, replies, strict=True):
        assert_proved(scene, reply)
