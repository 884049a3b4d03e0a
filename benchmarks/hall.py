"""A lecture hall on two workers, with everyone dragging at once."""

import asyncio
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep

import numpy as np
import orjson
import psutil

from benchmarks.load import Call, crowd
from benchmarks.recording import SPACES, record_drag
from benchmarks.report import milliseconds, print_table
from benchmarks.workload import moons
from tests.support.browser import chromium
from tests.support.server import free_port, serving, wait_until_healthy

SECONDS = 8
FRAME_SECONDS = 1 / 50
"""A real drag asks for about 50 frames a second."""
HEADINGS = [
    "who drags",
    "boundaries a second, median client",
    "slowest client",
    "fastest client",
    "longest wait, ms",
    "refused or failed",
]


def run() -> None:
    large = [orjson.dumps(moons(10_000) | SPACES["RBF"])]
    with serving("--workers", "2") as url:
        with chromium() as browser:
            frames = record_drag(browser, url, 60, "RBF")

        async def beside_a_heavy_client() -> list[list[Call]]:
            dragging = crowd(url, frames, 60, SECONDS, FRAME_SECONDS)
            return (await asyncio.gather(dragging, crowd(url, large, 1, SECONDS)))[0]

        rows = [_row(f"{count:,}", _dragging(url, frames, count)) for count in (30, 60, 300, 900)]
        rows.append(
            _row("60, beside a client that solves 10,000 points", asyncio.run(beside_a_heavy_client()))
        )
        memory = _resident_megabytes()
    with serving("--workers", "2") as url:
        rows.append(_row("60, as soon as the server is healthy", _dragging(url, frames, 60)))
    with _baseline() as url:
        rows.append(_row("60, on the baseline server", _dragging(url, frames, 60)))
    print_table("A hall", HEADINGS, rows)
    print(f"\nAfterwards, all the server's processes together held {memory:.0f} MB.")


def _dragging(url: str, frames: list[bytes], count: int) -> list[list[Call]]:
    return asyncio.run(crowd(url, frames, count, SECONDS, FRAME_SECONDS))


def _row(name: str, clients: list[list[Call]]) -> list[object]:
    rates = [sum(call.is_optimal for call in calls) / SECONDS for calls in clients]
    calls = [call for each in clients for call in each]
    return [
        name,
        *(f"{rate:.1f}" for rate in np.percentile(rates, [50, 0, 100])),
        milliseconds(max(call.seconds for call in calls)),
        sum(not call.is_optimal for call in calls),
    ]


def _resident_megabytes() -> float:
    (server,) = (child for child in psutil.Process().children() if "--workers" in child.cmdline())
    return float(sum(each.memory_info().rss for each in (server, *server.children(recursive=True))) / 1e6)


@contextmanager
def _baseline() -> Iterator[str]:
    port = free_port()
    flags = ["--port", str(port), "--workers", "2", "--log-level", "warning"]
    with subprocess.Popen([sys.executable, "-m", "uvicorn", "benchmarks.baseline:app", *flags]) as process:
        try:
            wait_until_healthy(f"http://127.0.0.1:{port}", process)
            sleep(3)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
