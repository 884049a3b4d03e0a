"""Every route against its own schema: with the examples of /docs, and with every kind of scene and model."""

from itertools import product

import pytest

from tests.support.api_calls import SPEC, assert_fits_schema, json_part
from tests.support.scenes import SPACES, disc_in_a_ring
from tests.support.solving import outcome_of

VIEW = {"view": {"x1": [-2, 2], "x2": [-2, 2]}}
SCENES = {
    "two points": ([[1, 1], [2, 3]], [-1, 1]),
    "ring": disc_in_a_ring(),
    "one position": ([[1, 1]] * 4, [-1, 1, -1, 1]),
    "at the origin": ([[0, 0], [0, 0]], [-1, 1]),
    "a row": ([[-1, 0], [0, 0], [1, 0], [2, 0]], [1, -1, 1, -1]),
}
EXTRAS = {
    "solve": VIEW,
    "evaluate": {},
    "separators": {"line": {"angle": 30}},
    "fit": VIEW | {"loss": "logistic", "landscape": True},
    "path": {"costs": [0.1, 100]},
    "bounds": {},
    "learning-curve": {"sizes": [4, 8]},
    "shatter": VIEW,
}


def examples():
    for path, methods in SPEC["paths"].items():
        body = json_part(methods.get("post", {}).get("requestBody", {}))
        named = [example["value"] for example in body.get("examples", {}).values()]
        for index, example in enumerate(named):
            yield pytest.param(path, example, id=f"{path} {index}")


@pytest.mark.parametrize(("path", "example"), list(examples()))
def test_each_example_works(client, path, example):
    reply = client.post(path.replace("{form}", "svg"), json=example)
    assert reply.status_code == 200
    if json_part(SPEC["paths"][path]["post"]["responses"]["200"]):
        assert_fits_schema(SPEC["paths"][path]["post"], 200, reply.json())


def test_each_json_route_has_an_example():
    taking_json = {
        path
        for path, methods in SPEC["paths"].items()
        if json_part(methods.get("post", {}).get("requestBody", {}))
    }
    assert taking_json == {each.values[0] for each in examples()}


def field_at_fault(route, labels, space):
    if route == "separators" and space not in ({}, {"feature_map": "squares"}):
        return "kernel" if "kernel" in space else "feature_map"
    return "labels" if route == "evaluate" and len(labels) == 2 else None


@pytest.mark.parametrize(
    "scene", [pytest.param(name, marks=[pytest.mark.slow] * (name != "a row")) for name in SCENES]
)
@pytest.mark.parametrize("route", EXTRAS)
def test_every_model_is_answered_within_the_schema_unless_the_route_cannot_take_it(route, scene):
    points, labels = SCENES[scene]
    sample = {"points": points[:4]} if route == "shatter" else {"points": points, "labels": labels}
    modes = [{"mode": "hard"}, {}] if route in ("solve", "evaluate", "bounds", "learning-curve") else [{}]
    for space, mode, bias in product(SPACES[:-1], modes, (True, False)):
        body = sample | space | mode | {"bias": bias, "standardize": bias == bool(mode)} | EXTRAS[route]
        reply, field = outcome_of(route, body), field_at_fault(route, labels, space)
        assert reply.get("field") == field, body
        assert reply.get("status") != "inexact", body
        assert_fits_schema(SPEC["paths"][f"/api/v1/{route}"]["post"], 422 if field else 200, reply)


@pytest.mark.parametrize(
    ("method", "path", "ending"),
    [
        ("GET", "/api/v1/solve", "Use POST."),
        ("POST", "/api/v1/slove", "Did you mean /api/v1/solve?"),
        ("POST", "/api/shatter", "Did you mean /api/v1/shatter?"),
    ],
)
def test_a_wrong_address_gets_the_right_one(client, method, path, ending):
    assert client.request(method, path).json()["detail"].endswith(ending)


TWO = dict(zip(("points", "labels"), SCENES["two points"], strict=True))
NAMED = TWO | {"labels": ["dog", "cat"], "dataset": {"name": "gap"}}
SPECK = {"points": [[0, 1e-40], [-1e-40, 1e-40], [-1e-40, 0]], "labels": [-1, 1, -1], "standardize": True}


@pytest.mark.parametrize(
    ("route", "body", "remedy"),
    [
        ("fit", TWO | {"C": 1}, "Give lambda, which is 1/C."),
        ("fit", TWO | {"penalty": "none"}, "set lambda to 0."),
        ("path", TWO | {"C": 1}, "as costs"),
        ("shatter", TWO, "every labelling is tried."),
        ("bounds", TWO | {"dataset": "moons"}, '{"name": "moons"}'),
        ("bounds", NAMED, "Use -1 and 1."),
        ("evaluate", NAMED | {"test_method": "fresh"}, "Use -1 and 1."),
        ("evaluate", TWO | {"test_size": 0.3}, "as test_share"),
        ("evaluate", TWO | {"folds": 2}, 'test_method "k_fold"'),
        ("generate", [], "with name."),
        ("bounds", SPECK | {"kernel": "poly", "degree": 10, "dataset": {"name": "gap"}}, "overflow"),
    ],
)
def test_the_usual_mistakes_get_their_remedy(client, route, body, remedy):
    assert remedy in client.post(f"/api/v1/{route}", json=body).json()["detail"]
