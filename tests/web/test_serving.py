import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import fields
from itertools import product
from time import perf_counter

import pytest
from fastapi.testclient import TestClient

from svm_playground.api.operation import Job, Queue
from svm_playground.errors import InputError
from svm_playground.pages.assets import fingerprint
from svm_playground.settings import Settings, flag_for
from svm_playground.web.application import create_app
from svm_playground.web.errors import refusal_for
from svm_playground.web.queues import Queues
from svm_playground.web.solve_shortcut import SolveShortcut
from tests.support.jobs import crash, hang, where
from tests.support.scenes import moons
from tests.support.server import ROOT, serving
from tests.support.threads import run_apart

KILLED_SERVER = """
import asyncio, os, signal
from svm_playground.api.operation import Job, Queue
from svm_playground.settings import Settings
from svm_playground.web.queues import Queues
from tests.support.jobs import where
queues = Queues(Settings(deadline=120))
asyncio.run(queues.perform(Job(Queue.LIGHT, where)))
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_by_default_any_site_may_embed_and_call(client):
    page = client.get("/embed", headers={"origin": "null"})
    policy = page.headers["content-security-policy"]
    assert re.match(r"default-src 'none'; script-src \* 'sha256-[^ ]+';", policy)
    # Only a page can narrow its policy, so nothing else starts with a wide one.
    for path in ("/docs", "/snapshot.svg", "/static/favicon.svg", "/missing"):
        other = client.get(path).headers["content-security-policy"]
        assert other.startswith("default-src 'none'; script-src 'self';")
    assert not re.search("frame-ancestors|unsafe", policy)
    assert "x-frame-options" not in page.headers
    assert page.headers["access-control-allow-origin"] == "*"


def test_settings_restrict_origins_and_sizes_and_name_the_public_address():
    lms = "https://lms.example.edu"
    limits = {"max_points": 5, "max_body": 2000}
    settings = Settings(
        frame_ancestors=(lms,), cors_origins=(lms,), public_url="https://example.edu/svm", **limits
    )
    client = TestClient(create_app(settings))
    assert client.get("/embed").headers["content-security-policy"].endswith(f"frame-ancestors 'self' {lms}")
    allowed = [
        client.get("/healthz", headers={"origin": origin}).headers.get("access-control-allow-origin")
        for origin in (lms, "https://other.test")
    ]
    assert allowed == [lms, None]
    assert (
        client.post("/api/v1/links", json={"scene": moons(2)})
        .json()["link"]
        .startswith("https://example.edu/svm/?s=1.")
    )
    assert "limit of 5 points" in client.post("/api/v1/solve", json=moons(6)).json()["detail"]
    assert client.post("/api/v1/solve", json=moons(100)).status_code == 413


@pytest.mark.parametrize("origins", [("*",), ("https://lms.example.edu",)], ids=str)
def test_the_solve_shortcut_answers_as_the_app_does(origins):
    app = create_app(Settings(cors_origins=origins, root_path="/svm", max_body=3000, deadline=120))
    bodies = [json.dumps(moons(4)), json.dumps(moons(4, C=-1)), "{", " " * 4000]
    senders = [{}, {"origin": "https://lms.example.edu"}, {"origin": "null"}]

    def seen(server, path, body, headers):
        reply = TestClient(server).post(path, content=body, headers=headers)
        assert int(reply.headers.pop("content-length")) == len(reply.content)
        # Older versions of Starlette leave it out of some replies.
        assert reply.headers.pop("vary", "Origin" if server is app else None) == "Origin"
        return reply.status_code, dict(reply.headers), reply.json() | {"solver": None}

    for asked in product(("/svm/api/v1/solve", "/api/v1/solve"), bodies, senders):
        assert seen(SolveShortcut(app), *asked) == seen(app, *asked)


def test_static_files_are_compressed_and_cached_only_under_their_own_fingerprint(client, tmp_path):
    page = client.get("/")
    script = client.get(re.search(r'type="module" src="([^"]+)"', page.text)[1])
    assert page.headers["cache-control"] == "no-cache"
    assert (script.headers["content-encoding"], script.headers["cache-control"][-9:]) == ("gzip", "immutable")
    for address in ("/assets/0123456789ab/js/main.js", "/static/element.js"):
        assert client.get(address).headers["cache-control"] == "no-cache"
    versions = set()
    for text in ("one", "two"):
        (tmp_path / "main.js").write_text(text)
        versions.add(fingerprint(tmp_path))
    assert len(versions) == 2


def test_a_full_queue_refuses_at_once_and_then_takes_work_again():
    async def scenario():
        queues, job = Queues(Settings(queue=3, deadline=120)), Job(Queue.INLINE, lambda _: {"is": "done"})
        outcomes = await asyncio.gather(*(queues.perform(job) for _ in range(5)), return_exceptions=True)
        return outcomes, await queues.perform(job)

    outcomes, later = run_apart(scenario)
    assert [*outcomes[:3], later] == [{"is": "done"}] * 4
    refusals = map(refusal_for, outcomes[3:])
    assert [(each.status_code, each.headers["Retry-After"]) for each in refusals] == [(503, "1")] * 2


@pytest.mark.slow
def test_each_queue_has_a_process_that_is_replaced_if_it_dies():
    async def scenario():
        queues = Queues(Settings(deadline=120))
        async with queues.running():
            replies = await asyncio.gather(*(queues.perform(Job(queue, where)) for queue in Queue))
            second_try = await queues.perform(Job(Queue.INLINE, where, is_settled=lambda _: False))
            with pytest.raises(InputError, match="server: is busy"):
                await queues.perform(Job(Queue.LARGE, crash))
            replaced = await queues.perform(Job(Queue.LARGE, where))
        return [reply["process"] for reply in (*replies, second_try, replaced)]

    instant, inline, light, large, background, second_try, replaced = run_apart(scenario)
    assert (instant, inline, second_try) == (os.getpid(), os.getpid(), light)
    assert len({inline, light, large, background, replaced}) == 5


@pytest.mark.slow
def test_a_helper_that_overruns_or_dies_between_jobs_is_replaced(monkeypatch):
    async def scenario():
        queues = Queues(Settings(deadline=120))
        helper = queues.helpers[Queue.LIGHT]

        async def process():
            return (await queues.perform(Job(Queue.LIGHT, where)))["process"]

        try:
            first = await process()
            with monkeypatch.context() as patch:
                patch.setattr("svm_playground.web.helpers._PATIENCE_SECONDS", 0.1)
                patch.setattr("svm_playground.web.helpers._GRACE_SECONDS", 0.1)
                with pytest.raises(InputError, match="server: is busy"):
                    await helper.run(hang, 0.1, perf_counter())
            second = await process()
            os.kill(second, signal.SIGKILL)
            with suppress(InputError):  # The request that finds it dead may be told to try again.
                await process()
            return first, second, await process()
        finally:
            helper.stop()

    assert len(set(run_apart(scenario))) == 3


@pytest.mark.slow
def test_a_helper_ends_when_its_server_is_killed():
    killed = subprocess.run([sys.executable, "-c", KILLED_SERVER], cwd=ROOT, capture_output=True, timeout=120)
    # The helper inherited stdout, so `run` has waited for it to end as well.
    assert killed.returncode == -signal.SIGKILL, killed.stderr


def test_an_input_error_crosses_from_the_helper(client):
    reply = client.post("/api/v1/solve", json=moons(2000, kernel="rbf", feature_map="squares"))
    assert (reply.status_code, reply.json()["field"], reply.json()["code"]) == (
        422,
        "feature_map",
        "conflict",
    )


@pytest.mark.slow
def test_generated_requests_find_no_server_error(tmp_path):
    options = [
        "--checks",
        "not_a_server_error",
        "--seed",
        "1",
        "--max-examples",
        "15",
        "--phases",
        "examples,fuzzing",
    ]
    with serving() as url:
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json", *options]
        result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert result.returncode == 0, result.stdout[-3000:]
    assert re.search(r"\d{3,} generated", result.stdout)


def test_every_setting_and_route_is_documented(client):
    deployment, api = (
        (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("deployment.md", "api.md")
    )
    assert [
        setting.name for setting in fields(Settings) if f"`{flag_for(setting.name)}`" not in deployment
    ] == []
    assert [path for path in client.get("/openapi.json").json()["paths"] if path not in api] == []
