"""The operations, with no server."""

import json
import pickle
import subprocess
import sys
from math import inf, nan

import numpy as np
import pytest
from pydantic import TypeAdapter, ValidationError

from svm_playground.api import call, long_rows, operation
from svm_playground.api.operation import Host, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.errors import InputError
from svm_playground.schema.fields import PointArray, Points
from tests.support.scenes import moons
from tests.support.server import ROOT
from tests.support.solving import ask, outcome_of

TWO = {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}
WIDE = {"points": [[0.5] * 5] * 800, "labels": [-1, 1] * 400}
EXAMPLES = [
    pytest.param(name.replace("{form}", "curl"), example["value"], id=f"{name} {title}")
    for name, entry in OPERATIONS.items()
    for title, example in entry.examples.items()
]


def test_a_solve_imports_no_web_framework():
    program = (
        f"import sys, svm_playground.api; print(svm_playground.api.call('solve', {TWO})['status']);"
        "print(sorted({'fastapi', 'starlette', 'uvicorn', 'svm_playground.web'} & set(sys.modules)))"
    )
    printed = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert printed.stdout.split() == ["optimal", "[]"]


def untimed(reply):
    if isinstance(reply, dict):
        return {name: untimed(value) for name, value in reply.items() if name != "seconds"}
    return list(map(untimed, reply)) if isinstance(reply, list) else reply


@pytest.mark.parametrize(
    ("name", "body"),
    [
        *EXAMPLES,
        *((name, None) for name in ("datasets", "datasets/iris.csv", "lessons", "lessons/no-line")),
        ("import?positive=a", "1,2,a\n3,5,b\n"),
    ],
)
def test_the_reply_is_the_servers(client, name, body):
    content = body if body is None or isinstance(body, str) else json.dumps(body)
    served = client.request("POST" if body else "GET", f"/api/v1/{name}", content=content)
    reply = call(name, body, Host("http://testserver", seconds=120))
    expected = served.text if isinstance(reply, str) else served.json()
    assert untimed(reply) == untimed(expected)


@pytest.mark.parametrize(
    ("name", "body", "status", "field", "code"),
    [
        ("solve", TWO | {"C": 0}, 422, "C", "invalid"),
        ("solve", {"points": TWO["points"]}, 422, "labels", "missing"),
        ("solve", TWO | {"view": {"x1": [0, 1], "x2": [0, 1], "z": 1}}, 422, "view.z", "unknown_field"),
        ("solve", TWO | {"C": 1, "lambda": 1}, 422, "lambda", "conflict"),
        ("solve", TWO | {"predict": [[0, 0]] * 10_001}, 422, "predict", "over_limit"),
        ("solve", TWO | {"points": [[1e99, 0], [0, 0]], "feature_map": "squares"}, 422, "points", "overflow"),
        ("solve", "{", 400, "body", "not_json"),
        ("fit", TWO | {"kernel": "rbf", "penalty": "l1"}, 422, "penalty", "unsupported"),
        ("export/pdf", TWO, 422, "form", "invalid"),
        ("import", "words", 422, "file", "unreadable"),
        ("import", "1,2,a\n3,5,b\n4,4,c\n" * 4, 422, "positive", "needs_choice"),
        ("links/open", {"query": "s=3.abc"}, 422, "link", "newer_version"),
        ("links/open", {"query": "s=1.abc"}, 422, "link", "unreadable"),
        ("lessons/absent", None, 404, "name", "not_found"),
    ],
)
def test_a_refusal_has_its_field_and_code_in_process_and_over_http(client, name, body, status, field, code):
    content = body if body is None or isinstance(body, str) else json.dumps(body)
    served = client.request("POST" if body else "GET", f"/api/v1/{name}", content=content)
    assert (served.status_code, served.json()["field"], served.json()["code"]) == (status, field, code)
    assert outcome_of(name, body) == served.json()


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [("GET", "/api/v1/solve", "wrong_method"), ("GET", "/none", "not_found"), ("GET", "/oembed", "missing")],
)
def test_the_servers_own_refusals_have_codes_too(client, method, path, code):
    assert client.request(method, path).json()["code"] == code


def test_an_unknown_operation_is_refused_with_the_nearest():
    with pytest.raises(InputError, match='Did you mean "solve"'):
        call("slove", TWO)


@pytest.mark.parametrize(
    ("name", "body", "field"),
    [
        ("solve", moons(6), "points"),
        ("generate", {"name": "xor"}, "size"),
        ("links", {"scene": moons(6)}, "points"),
    ],
)
def test_a_hosts_limit_on_points_holds(name, body, field):
    with pytest.raises(InputError, match=f"{field}: is over this server's limit of 5"):
        call(name, body, Host(max_points=5))


@pytest.mark.parametrize(
    ("name", "body", "queue"),
    [
        ("solve", moons(1500), Queue.INLINE),
        ("solve", moons(1501), Queue.LARGE),
        ("solve", WIDE, Queue.INLINE),
        ("solve", WIDE | {"kernel": "rbf"}, Queue.LIGHT),
        ("solve", WIDE | {"kernel": "rbf", "warm_start": [0] * 800}, Queue.INLINE),
        ("solve", TWO | {"predict": [[0, 0]] * 1501}, Queue.LARGE),
        ("evaluate", moons(1500), Queue.LIGHT),
        ("evaluate", moons(1501), Queue.BACKGROUND),
        ("grid-search", TWO | {"costs": [1], "gammas": [1]}, Queue.LIGHT),
        ("grid-search", TWO, Queue.BACKGROUND),
        ("import", b"PK\x03\x04", Queue.BACKGROUND),
        ("lessons", None, Queue.INSTANT),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_work_gets_its_queue_and_can_go_to_another_process(name, body, queue):
    job = OPERATIONS[name].job(body, {"x1": "a"} if name == "import" else {}, Host())
    assert pickle.loads(pickle.dumps(job)).queue is queue


def test_the_best_cell_of_an_earlier_request_competes():
    scene, best = moons(30, kernel="rbf"), None
    for gamma in (3, 0.1):
        for cost in (20, 0.5):
            best = ask("grid-search", scene | {"costs": [cost], "gammas": [gamma], "best": best})["best"]
    assert best == ask("grid-search", scene | {"costs": [0.5, 20], "gammas": [0.1, 3]})["best"]


ODD_NUMBERS = [0, 1, 1.0, -0.0, 2**70, 1e100, -1.1e100, 10**400, True, False, None, "1", [1], nan, inf, -inf]
ODD_ROWS = [[], [2], [2, 3, 4], (2, 3), "23", b"23", {2: 0, 3: 0}, 2, None]


@pytest.mark.parametrize(
    "rows",
    [
        *([[0.5, 1], [number, 2]] for number in ODD_NUMBERS),
        *([[0.5, 2], row][::order] for row in ODD_ROWS for order in (1, -1)),
        *([[2.0] * width] * count for count, width in [(0, 1), (10_001, 1), (1, 5001), (201, 5000)]),
    ],
    ids=lambda _: "",
)
def test_rows_read_as_one_array_are_judged_as_they_are_number_by_number(rows):
    def judged(kind):
        try:
            return list(map(list, TypeAdapter(kind).validate_python(rows)))
        except ValidationError as error:
            return [(each["type"], each["loc"], each["msg"]) for each in error.errors()]

    assert judged(PointArray) == judged(Points)


@pytest.mark.parametrize("indent", [None, 1])
def test_a_long_body_is_read_in_pieces(monkeypatch, indent):
    body = moons(40) | {"predict": [[0, 1], [2.5, -1e-7], [3, 4]]}
    monkeypatch.setattr(long_rows, "_PIECE_BYTES", 50)
    fields = long_rows.with_checked_rows(json.dumps(body, indent=indent).encode())
    assert fields | {name: fields[name].points.tolist() for name in ("points", "predict")} == body


@pytest.mark.parametrize("piece", [1, 12, 1000])
@pytest.mark.parametrize("route", ["solve", "export/csv"])
def test_a_body_means_the_same_in_pieces_whatever_is_done_to_it(monkeypatch, route, piece):
    text = '{"points": [[1,2], [3,4.5] ,[0,6]], "labels": [1,-1,1], "predict": [[7,8],[9,1]]}'
    text = text if route == "solve" else text.replace("predict", "test_points")
    marks = ["", ",", "[", "]", '"', "0", "{", "true,", "[5,5],", "[5,5]", '"points": [[5,5],[6,6],[7,7]],']
    bodies = {
        text[:at] + mark + text[at + cut :] for at in range(len(text)) for mark in marks for cut in (0, 1)
    } | {f'{{"view": {text}}}', f"[{text}]", '{"points": [[1,2]], "labels": [1,-1]}'}

    def read(body):
        try:
            request = OPERATIONS[route.replace("csv", "{form}")]._read(body, Host())
        except InputError as error:
            return str(error)
        return {
            name: np.asarray(value).tolist() for name, value in request if name in request.model_fields_set
        }

    whole = {body: read(body) for body in bodies}
    monkeypatch.setattr(operation, "_WHOLE_BODY_BYTES", 0)
    monkeypatch.setattr(long_rows, "_PIECE_BYTES", piece)
    assert {body: read(body) for body in bodies} == whole
