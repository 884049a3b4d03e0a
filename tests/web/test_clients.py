"""Clients that are generated as docs/api.md says, with the generators' own defaults, call every route."""

import json
import os
import re
import shlex
import subprocess
import sys
from enum import Enum
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import get_args, get_type_hints

import attrs
import httpx
import pytest

from svm_playground.course.lessons.library import Library
from tests.support.api_calls import OPERATIONS, SCHEMAS, in_every_status, of_every_route
from tests.support.server import ROOT

pytestmark = pytest.mark.slow
GUIDE = (ROOT / "docs/api.md").read_text(encoding="utf-8").partition("## Typed clients")[2]
EXTRA = "additional_properties"
RENAMED = {"format": "format_", "url": "url_query"}
NODE_TOOLS = ROOT / "node_modules/.bin"


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), str(NODE_TOOLS), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "NO_PROXY": "127.0.0.1"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def from_guide(pattern, server):
    return re.search(pattern, GUIDE, re.DOTALL)[1].replace("http://127.0.0.1:8000", server)


@pytest.fixture(scope="module")
def python_client(server, tmp_path_factory):
    """The folder that holds the package, and what the generator said."""
    folder = tmp_path_factory.mktemp("python-client")
    done = run(shlex.split(from_guide(r"\n(openapi-python-client .*?)\n", server)), folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder, done.stdout + done.stderr


def generated(module):
    return import_module(f"svm_playground_client.{module}")


def method_for(name):
    return generated(f"api.{OPERATIONS[name]['tags'][0].lower()}.{name}{'_' * (name == 'import')}")


def request_for(method, body):
    """Built from only the fields that the body has, so that any default of the client's own would show."""
    if isinstance(body, str):
        return generated("types").File(BytesIO(body.encode()))
    declared = get_type_hints(method.sync_detailed)["body"]
    kinds = get_args(declared) or [declared]
    kind = min(kinds, key=lambda kind: ("targets" in attrs.fields_dict(kind)) != ("targets" in body))
    fields = attrs.asdict(kind.from_dict(body), recurse=False, filter=lambda field, _: field.init)
    request = kind(**{name: value for name, value in fields.items() if value is not generated("types").UNSET})
    assert request.to_dict() == body
    return request


def classes_in(parsed):
    """The generator falls back to a plain dictionary where a value fits none of its types."""
    assert not isinstance(parsed, dict), parsed
    if attrs.has(type(parsed)):
        yield type(parsed).__name__
        parsed = [value for name, value in attrs.asdict(parsed, recurse=False).items() if name != EXTRA]
    for each in parsed if isinstance(parsed, list) else []:
        if not isinstance(each, int | float | str | Enum):
            yield from classes_in(each)


def assert_parsed_whole(response):
    parsed = response.parsed
    again = [each.to_dict() for each in parsed] if isinstance(parsed, list) else parsed.to_dict()
    assert again == json.loads(response.content)
    return set(classes_in(parsed))


def test_the_python_generator_leaves_out_only_two_media_types(python_client):
    assert re.findall(r"WARNING parsing (\w+ \S+)", python_client[1]) == [
        "POST /api/v1/import",
        "GET /snapshot.svg",
    ]
    assert re.findall(r"Unsupported content.type ([\w/+]+)", python_client[1]) == [
        "text/csv",
        "image/svg+xml",
    ]


def test_the_python_example_runs(python_client, server):
    code = from_guide(r"```python\n(.*?)```", server)
    assert float(run([sys.executable, "-c", code], python_client[0]).stdout) == pytest.approx(-2.2)


def test_the_python_client_calls_every_route(python_client, server):
    lessons = [{"name": name} for name in Library().lessons]
    with generated("client").Client(server, httpx_args={"trust_env": False}) as client:
        for call in of_every_route(server):
            method, arguments = method_for(call.name), call.path | call.query
            if call.body is not None:
                arguments["body"] = request_for(method, call.body)
            if "words" in arguments:
                arguments["words"] = generated("models").SnapshotWords.from_dict(arguments["words"])
            arguments = {RENAMED.get(name, name): value for name, value in arguments.items()}
            response = method.sync_detailed(client=client, **arguments)
            assert response.status_code == call.status, (call, response.content)
            if response.headers["content-type"] == "application/json":
                assert_parsed_whole(response)
            elif call.name == "snapshot":
                assert b"<svg" in response.content
            else:
                assert response.parsed == response.content.decode()
        for lesson in lessons:
            assert "LessonReply" in assert_parsed_whole(
                method_for("lesson").sync_detailed(client=client, **lesson)
            )


def test_the_python_client_parses_the_replies_of_every_status(python_client):
    seen, replies = set(), []
    transport = httpx.MockTransport(lambda _: replies.pop())
    client = generated("client").Client("http://127.0.0.1", httpx_args={"transport": transport})
    bodies = {call.name: call.body for call in reversed(of_every_route(""))}
    for name, status, reply in in_every_status():
        replies.append(httpx.Response(status, json=reply))
        method = method_for(name)
        response = method.sync_detailed(client=client, body=request_for(method, bodies[name]))
        seen |= assert_parsed_whole(response)
    variants = {
        each["$ref"].split("/")[-1] for schema in SCHEMAS.values() for each in schema.get("oneOf", [])
    }
    assert sorted(variants - seen) == []


def as_typescript(call):
    operation = OPERATIONS[call.name]
    options = {"params": {name: given for name in ("path", "query") if (given := getattr(call, name))}}
    if call.body is not None:
        options["body"] = call.body
    if "application/json" not in operation["responses"]["200"]["content"]:
        options["parseAs"] = "text"
    written = json.dumps(options)
    if isinstance(call.body, str):
        written = f"{written[:-1]}, bodySerializer: (file) => file }}"
    asked = f'await client.{operation["method"].upper()}("{operation["path"]}", {written})'
    return f"console.log(({asked}).response.status);"


NARROWING = """
if (data?.status === "optimal") [data.b, data.certificate.gap, ...data.alphas] satisfies number[];
if (data?.status === "not_separable") data.witness.weights satisfies number[];
if (data?.status === "not_a_kernel") data.direction satisfies number[];
// @ts-expect-error: there is no b until the status says so.
data!.b satisfies number;
const empty = { body: { points: [], labels: [] } };
const { data: tested, error: refusal } = await client.POST("/api/v1/evaluate", empty);
if (tested?.status === "optimal" && "classes" in tested) tested.test.error satisfies number;
console.log(refusal?.code satisfies string | undefined);
"""


def test_the_typescript_client_compiles_and_calls_every_route(server, tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    run(shlex.split(from_guide(r"\nnpx (openapi-typescript .*?)\n", server)), tmp_path)
    calls = of_every_route(server)
    program = [from_guide(r"```ts\n(.*?)```", server), NARROWING, *map(as_typescript, calls)]
    (tmp_path / "main.mts").write_text("\n".join(program), encoding="utf-8")
    run(["tsc", "--strict", "--module", "nodenext", "--target", "es2023", "main.mts"], tmp_path)
    b, code, *statuses = run(["node", "main.mjs"], tmp_path).stdout.split()
    assert (float(b), code) == (pytest.approx(-2.2), "invalid")
    assert list(map(int, statuses)) == [call.status for call in calls]
