"""The operations, with no server."""

import json
import pickle
import subprocess
import sys

import pytest

from svm_playground.api import call
from svm_playground.api.operation import Host, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.errors import InputError
from tests.support.scenes import moons
from tests.support.server import ROOT
from tests.support.solving import ask, outcome_of

TWO = {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}
EXAMPLES = [
    pytest.param(name.replace("{form}", "curl"), example["value"], id=f"{name} {title}")
    for name, operation in OPERATIONS.items()
    for title, example in operation.examples.items()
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
