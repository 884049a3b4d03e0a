"""A lecture hall on two workers."""

import asyncio
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import cos, sin
from time import sleep
from urllib.parse import urlsplit

import numpy as np
import orjson

from benchmarks.load import Call, crowd
from benchmarks.report import milliseconds, print_table
from benchmarks.workload import MODELS, VIEW, moons
from tests.support.server import serving, wait_until_healthy
from tests.support.solving import proved

SECONDS = 12
MODEL = MODELS["RBF, C = 1"]


def run() -> None:
    frames, large = _frames(), [orjson.dumps(moons(10_000) | MODEL)]
    with serving("--workers", "2") as url:
        port = urlsplit(url).port or 0
        sleep(4)  # for the second worker and the helpers to start

        async def with_heavy_client() -> list[list[Call]]:
            return list(
                await asyncio.gather(crowd(port, frames, 300, SECONDS, 1), crowd(port, large, 1, SECONDS))
            )

        rows = [_row("300 clients, a frame a second each", asyncio.run(crowd(port, frames, 300, SECONDS, 1)))]
        light, heavy = asyncio.run(with_heavy_client())
        rows += [
            _row("the same, beside a heavy client", light),
            _row("that client: 10,000 points, back to back", heavy),
        ]
        saturated = asyncio.run(crowd(port, frames, 32, SECONDS))
        rows.append(_row("saturation: 32 clients, back to back", saturated))

        memory = []
        for _ in range(3):
            overload = asyncio.run(crowd(port, frames, 900, SECONDS / 2))
            memory.append(f"{_resident_megabytes():.0f}")
        refused = [call for call in overload if call.status == 503]
        assert all(call.has_retry_after for call in refused)
        rows.append(_row("overload: 900 clients, back to back", overload, SECONDS / 2))
    with _baseline() as port:
        baseline = asyncio.run(crowd(port, frames, 32, SECONDS))
    rows.append(_row("baseline server at saturation", baseline))

    print_table(
        "A hall", ["load", "optimal a second", "503", "other failures", "median, ms", "p95, ms"], rows
    )
    print(f"\nAt saturation: {len(saturated) / len(baseline):.1f}× the baseline's frames a second.")
    if refused:
        print(f"A 503 took {milliseconds(float(np.median([call.seconds for call in refused])))} ms (median).")
    print(f"Resident memory after each of three overloads: {', '.join(memory)} MB.")


def _frames() -> list[bytes]:
    """A drag of one support vector in a circle, each frame with the last one's α."""
    request = moons(60) | MODEL | {"view": VIEW}
    reply, frames = proved(request), []
    dragged = next(index for index, alpha in enumerate(reply["alphas"]) if 0 < alpha < 1)
    for frame in range(30):
        x1, x2 = request["points"][dragged]
        request["points"][dragged] = [x1 + 0.02 * cos(frame / 5), x2 + 0.02 * sin(frame / 5)]
        request["warm_start"] = reply["alphas"]
        frames.append(orjson.dumps(request))
        reply = proved(request)
    return frames


def _row(name: str, calls: list[Call], seconds: float = SECONDS) -> list[object]:
    good = [call.seconds for call in calls if call.is_optimal]
    refused = sum(call.status == 503 for call in calls)
    times = map(milliseconds, np.percentile(good or [np.nan], [50, 95]))
    return [
        name,
        f"{len(good) / seconds:.{0 if len(good) > 99 else 1}f}",
        refused,
        len(calls) - len(good) - refused,
        *times,
    ]


def _resident_megabytes() -> float:
    listing = subprocess.check_output(["ps", "-eo", "pid=,ppid=,rss=,args="], text=True).splitlines()
    processes = [line.split(maxsplit=3) for line in listing]
    family = {pid for pid, _, _, command in processes if command.endswith("-m app --port 0 --workers 2")}
    for _ in range(2):
        family |= {pid for pid, parent, _, _ in processes if parent in family}
    return sum(int(size) for pid, _, size, _ in processes if pid in family) / 1000


@contextmanager
def _baseline() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--port", str(port), "--workers", "2", "--log-level", "warning"]
    with subprocess.Popen([sys.executable, "-m", "uvicorn", "benchmarks.baseline:app", *flags]) as process:
        try:
            wait_until_healthy(f"http://127.0.0.1:{port}", process)
            sleep(3)
            yield port
        finally:
            process.terminate()
