"""One worker on a tenth of a core, as a free hosting plan gives: its first replies, and its memory."""

import os
import signal
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import clock_gettime, perf_counter, sleep
from typing import Any

import orjson
import psutil

from benchmarks.report import print_table
from benchmarks.workload import VIEW, Client, Json, moons
from svm_playground.web.queues import IDLE_SECONDS
from tests.support.server import FROM_CHECKOUT, ROOT, free_port, wait_until_healthy

QUOTA_SECONDS, PERIOD_SECONDS = 0.01, 0.1
TRIES = 5
POINTS = {"points": [[0, 0], [1, 2], [0, 1], [2, 1], [3, 0], [3, 2]], "view": VIEW}
SIX = POINTS | {"labels": [-1, -1, -1, 1, 1, 1]}
CROSSED = POINTS | {"labels": [-1, 1, 1, -1, 1, -1]}
FIRSTS: list[tuple[str, str, Json | None]] = [
    ("solve of six points", "solve", SIX),
    ("page", "/", None),
    ("lesson", "/api/v1/lessons/widest-margin", None),
    ("hard margin", "solve", SIX | {"mode": "hard"}),
    ("hard margin that does not exist", "solve", CROSSED | {"mode": "hard"}),
    ("RBF kernel, on 60 points", "solve", moons(60) | {"kernel": "rbf", "view": VIEW}),
    ("three classes", "multiclass", POINTS | {"labels": [0, 0, 1, 1, 2, 2]}),
    ("regression", "regress", {"points": [[0], [1], [2], [3]], "targets": [0, 1, 1, 3]}),
    ("one class", "one-class", POINTS),
    ("panel (the first helper)", "evaluate", moons(60)),
    ("export", "export/svg", moons(60)),
    ("solve of 2,000 points (starts the second helper)", "solve", moons(2000) | {"kernel": "rbf"}),
    ("learning curve (starts the third)", "learning-curve", moons(60) | {"dataset": {"name": "moons"}}),
    ("OpenAPI document", "/openapi.json", None),
]


def run() -> None:
    url, started = f"http://127.0.0.1:{(port := free_port())}", perf_counter()
    with _rationed_server(port) as server:
        wait_until_healthy(url, server)
        times = [["`/healthz`, from the start", f"{perf_counter() - started:.1f}", "ok"]]
        memory = [_memory("at the start", server.pid)]
        times += [[name, *_first_reply(url, route, body)] for name, route, body in FIRSTS]
        print_table("A tenth of a core", ["the first", "seconds", "replies"], times)
        memory.append(_memory("after those requests", server.pid))
        sleep(2 * IDLE_SECONDS + 5)
        memory.append(_memory("idle again", server.pid))
    print_table("Its memory", ["when", "processes", "RSS, MB", "PSS, MB", "each file once, MB"], memory)


def _first_reply(url: str, route: str, body: Json | None) -> tuple[str, str]:
    """Like the page, it asks again when the server is busy."""
    started, outcomes = perf_counter(), []
    for _ in range(TRIES):
        _, content = Client(url).replay(orjson.dumps(body), route) if body else Client(url).get(route)
        reply: Any = orjson.loads(content) if content.startswith(b"{") else {}
        outcomes.append(reply.get("code") or reply.get("status") or "ok")
        if outcomes[-1] != "busy":
            break
        sleep(1)
    return f"{perf_counter() - started:.1f}", ", ".join(outcomes)


def _family(pid: int) -> list[psutil.Process]:
    return [server := psutil.Process(pid), *server.children(recursive=True)]


def _memory(when: str, pid: int) -> list[object]:
    """RSS counts a library once for each process. PSS shares it out, also to processes that are not ours."""
    family, own, files = _family(pid), 0, Counter[str]()
    for part in (part for process in family for part in process.memory_maps()):
        own += part.anonymous
        files[part.path] = max(files[part.path], part.rss - part.anonymous)
    sizes = [process.memory_full_info() for process in family]
    totals = sum(size.rss for size in sizes), sum(size.pss for size in sizes), own + files.total()
    return [when, len(family), *(round(total / 1e6) for total in totals)]


@contextmanager
def _rationed_server(port: int) -> Iterator[subprocess.Popen[bytes]]:
    command, done = [*FROM_CHECKOUT, "--port", str(port)], Event()
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, process_group=0) as server:
        rationing = Thread(target=_ration, args=(server.pid, done))
        rationing.start()
        try:
            yield server
        finally:
            done.set()
            rationing.join()
            server.terminate()


def _ration(pid: int, done: Event) -> None:
    """Like Linux's quota: the processes share it, and once it is spent all stop until the next period."""
    spent: dict[int, float] = {}
    allowed = 0.0

    def total() -> float:
        for member in members:
            with suppress(OSError):  # It has ended. The number is that of the process's CPU clock.
                spent[member] = clock_gettime(~member << 3 | 2)
        return sum(spent.values())

    while not done.is_set():
        period_end, members = perf_counter() + PERIOD_SECONDS, [each.pid for each in _family(pid)]
        allowed = min(allowed, total()) + QUOTA_SECONDS  # An overdraft is paid back, and savings are lost.
        while perf_counter() < period_end:
            is_spent = total() >= allowed
            os.killpg(pid, signal.SIGSTOP if is_spent else signal.SIGCONT)
            sleep(max(period_end - perf_counter(), 0) if is_spent else 0.002)
    os.killpg(pid, signal.SIGCONT)
