import asyncio
import os
import re
import subprocess
import sys
from dataclasses import fields

import pytest
from fastapi import HTTPException
from fastapi.testclient import TestClient

from app.settings import Settings, flag_for
from app.web.application import create_app
from app.web.assets import fingerprint
from app.web.runner import Runner, always
from tests.support.scenes import moons
from tests.support.server import ROOT, serving


def test_by_default_any_site_may_embed_and_call(client):
    page = client.get("/embed", headers={"origin": "null"})
    policy = page.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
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
        runner = Runner(Settings(queue=3, deadline=120))
        calls = (runner.run(lambda _: "done", is_heavy=False, is_final=always) for _ in range(5))
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
        return outcomes, await runner.run(lambda _: "again", is_heavy=False, is_final=always)

    outcomes, later = asyncio.run(scenario())
    assert (outcomes[:3], later) == (["done"] * 3, "again")
    assert [(error.status_code, error.headers["Retry-After"]) for error in outcomes[3:]] == [(503, "1")] * 2


def process_id(_):
    return os.getpid()


def crash(_):
    os._exit(1)


def test_heavy_work_runs_in_a_helper_that_is_replaced_if_it_dies():
    async def scenario():
        runner = Runner(Settings(deadline=120))
        async with runner.running(None):
            first = await runner.run(process_id, is_heavy=True)
            with pytest.raises(HTTPException, match="503"):
                await runner.run(crash, is_heavy=True)
            light = await runner.run(process_id, is_heavy=False, is_final=always)
            return first, await runner.run(process_id, is_heavy=True), light

    first, second, light = asyncio.run(scenario())
    assert light == os.getpid()
    assert len({first, second, light}) == 3


def test_a_large_solve_never_waits_behind_a_panel():
    async def scenario():
        runner = Runner(Settings(deadline=120))
        async with runner.running(None):
            lanes = (runner.run(process_id, points=5000, is_final=final) for final in (always, None))
            return await asyncio.gather(*lanes)

    assert len({*asyncio.run(scenario()), os.getpid()}) == 3


def test_an_input_error_crosses_from_the_helper(client):
    reply = client.post("/api/v1/solve", json=moons(2000, kernel="rbf", feature_map="squares"))
    assert (reply.status_code, reply.json()["detail"][:12]) == (422, "feature_map:")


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
