"""The OpenAPI document, calls of every route in it, and real replies of every status."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any

from jsonschema import Draft202012Validator

from svm_playground.api import Host, call
from svm_playground.errors import InputError
from svm_playground.settings import Settings
from svm_playground.web.application import create_app

SPEC = create_app(Settings()).openapi()
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: operation | {"path": path, "method": method}
    for path, methods in SPEC["paths"].items()
    for method, operation in methods.items()
}


def json_part(described):
    return described.get("content", {}).get("application/json", {})


def assert_fits_schema(operation, status, reply):
    schema = json_part(operation["responses"][str(status)])["schema"]
    Draft202012Validator(schema | {"components": SPEC["components"]}).validate(reply)


@dataclass(frozen=True)
class Call:
    name: str
    body: Any = None
    """JSON values, or the text of a file"""
    path: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    status: int = 200


def of_every_route(url):
    """Each example of /docs, the routes that have none, and some refusals."""
    two = {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}
    weighed = {"class_weight": {"1": 4}}
    calls = [
        Call(name, example["value"], {"form": "svg"} if name == "export" else {})
        for name, operation in OPERATIONS.items()
        for example in json_part(operation.get("requestBody", {})).get("examples", {}).values()
    ]
    calls += [
        *map(Call, ("datasets", "lessons", "assignments")),
        Call("dataset", path={"name": "iris"}),
        Call("lesson", path={"name": "widest-margin"}),
        Call("assignment", path={"name": "practice"}),
        Call("import", "a,b,kind\n1,2,no\n3,4,yes\n", query={"label": "kind"}),
        Call("oembed", query={"url": f"{url}/?dataset=gap"}),
        Call("snapshot", query={"words": {"dataset": "gap"}}),
        Call("scenes_open", {"scene": two | {"model": weighed}}),
        Call("solve", two | {"C": -1}, status=422),
        Call("solve", two | {"features": ["x1 +* 2"]}, status=422),
        Call("solve", two | {"kernel_formula": "x1"}, status=422),
        Call("solve", {"points": [[0], [1], [2]], "labels": [-1, 1, 1], "nu": 1}, status=422),
        Call("import", "a,b,kind\n1,2,x\n3,4,y\n5,6,z\n", status=422),
        Call("lesson", path={"name": "none"}, status=404),
        Call("oembed", query={"url": f"{url}/", "format": "xml"}, status=501),
    ]
    assert {each.name for each in calls} == OPERATIONS.keys()
    return calls


_XOR = [[x + index / 100, y] for index, (x, y) in enumerate([[0, 0], [1, 1], [0, 1], [1, 0]] * 3)]
_CLASSES = {"points": _XOR, "labels": [1, 1, -1, -1] * 3}
_TARGETS = {"points": _XOR, "targets": _CLASSES["labels"]}
_ROW = {"points": [[x] for x in (0, 1, 2, 3, 4, 9, 5, 6, 7, 8, 10, 11)], "labels": [-1] * 6 + [1] * 6}
_FOR_CLASSES = "solve multiclass project evaluate fit bounds dual trace separators compare path"
_SAMPLES = [
    *((name, _CLASSES) for name in _FOR_CLASSES.split()),
    *((name, _TARGETS) for name in ("regress", "evaluate", "fit")),
    *((name, _CLASSES | {"probability": True}) for name in ("solve", "multiclass")),
    *((name, _CLASSES | {"brief": True}) for name in ("solve", "multiclass", "project")),
    ("solve", _CLASSES | {"probability": True, "kernel": "rbf"}),
    # All the points have an answer, but those of some fold have none. A fold has a γ of its own.
    ("solve", _ROW | {"probability": True, "nu": 0.5}),
    ("solve", _ROW | {"probability": True, "kernel_formula": "exp(-dist^2)*(0.0845-gamma)"}),
    ("solve", _ROW | {"probability": True, "kernel_formula": "exp(-dist^2)*max(0,0.0845-gamma)"}),
    ("compare", _ROW | {"kernel_formula": "dot*sqrt(1-gamma)", "gamma": 0.5, "vary": "gamma"}),
    ("compare", _CLASSES | {"labels": [1] * 9 + [-1] * 3, "nu": 0.4, "vary": "C"}),
    ("trace", _CLASSES | {"allow_indefinite": True}),
    ("regress", _TARGETS | {"brief": True}),
    ("evaluate", _CLASSES | {"test_method": "k_fold"}),
    ("evaluate", {"points": [*_XOR, [2, 2]], "labels": [1, 2, 3] * 4 + [1]}),
    ("grid_search", _CLASSES | {"gammas": [1], "kernel": "rbf"}),
    ("check", _CLASSES | {"answer": {"b": 1}}),
    ("one_class", {"points": _XOR}),
    ("one_class", {"points": _XOR, "kernel": "linear", "standardize": True, "brief": True}),
    ("random_signs", _CLASSES | {"kernel": "rbf"}),
    ("separators", {"points": [[0, 0], [1, 2]], "labels": [-1, 1]}),
    ("fit", {"points": [[0, 0], [1, 2]], "labels": [-1, 1], "loss": "logistic", "lambda": 0}),
]
_TROUBLES = [
    ({}, 120),
    ({}, 1e-9),
    ({"C": 1e30}, 120),
    ({"mode": "hard"}, 120),
    ({"nu": 0.1}, 120),
    ({"nu": 1}, 120),
    ({"kernel_formula": "dist"}, 120),
]


@cache
def in_every_status():
    """The operation, the HTTP status and the reply. They come in process, where time can run out at will."""
    found = []
    for (name, sample), (model, seconds) in product(_SAMPLES, _TROUBLES):
        try:
            found.append((name, 200, call(name.replace("_", "-"), sample | model, Host(seconds=seconds))))
        except InputError as error:
            found.append((name, 422, error.as_reply()))
    return found
