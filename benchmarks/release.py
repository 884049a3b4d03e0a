"""This server beside the last release's. Each replays what its own page sent, and they take turns."""

import asyncio
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import geometric_mean, mean, median
from tempfile import TemporaryDirectory
from time import sleep

import orjson

from benchmarks.load import Call, crowd
from benchmarks.recording import CASES, SPACES, record_drag
from benchmarks.report import print_table
from benchmarks.workload import Client, moons
from tests.support.browser import chromium
from tests.support.proof import assert_proved
from tests.support.server import ROOT, serving

RELEASE = "8a39bfe"
RELEASED_COMMAND = (sys.executable, "-m", "app")
ROUNDS = 5
DRAGGERS, SECONDS = 60, 3


def run() -> None:
    with _servers("--workers", "2") as urls:
        with chromium() as browser:
            drags = {case: [record_drag(browser, url, *case) for url in urls] for case in CASES}
        rows = {}
        for (count, space), recorded in drags.items():
            rows[f"{count:,} points, {space}"] = [
                *_frames(urls, recorded),
                [
                    _frames_a_second(asyncio.run(crowd(*each, DRAGGERS, SECONDS)))
                    for each in zip(urls, recorded, strict=True)
                ],
                _cold_milliseconds(urls, moons(count) | SPACES[space]),
            ]
    gains = [
        geometric_mean(theirs / ours for ours, theirs in column)
        for column in zip(*rows.values(), strict=True)
    ]
    gains[2] = 1 / gains[2]
    print_table(
        "Beside the last release, as ours / the release's",
        [
            "case",
            "a frame, ms",
            "its reply, KB",
            f"frames a second for each of {DRAGGERS}",
            "a cold solve, ms",
        ],
        [
            *([name, *(f"{ours:.3g} / {theirs:.3g}" for ours, theirs in row)] for name, row in rows.items()),
            ["**gain, geometric mean**", *(f"**{gain:.2f}×**" for gain in gains)],
        ],
    )


@contextmanager
def released_source() -> Iterator[Path]:
    """A folder in which `RELEASED_COMMAND` runs the release."""
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x"], cwd=folder, check=True, input=archive.stdout)
        yield Path(folder)


@contextmanager
def _servers(*flags: str) -> Iterator[list[str]]:
    with (
        released_source() as folder,
        serving(*flags) as ours,
        serving(*flags, command=RELEASED_COMMAND, cwd=folder) as released,
    ):
        sleep(4)  # for the second workers and the helpers to start
        yield [ours, released]


def _frames(urls: list[str], recorded: list[list[bytes]]) -> tuple[list[float], list[float]]:
    """For each server, the mean frame's milliseconds in the median round, and its kilobytes."""
    rounds: list[list[float]] = [[] for _ in urls]
    sizes = [0.0 for _ in urls]
    for _ in range(ROUNDS):
        for index, (url, bodies) in enumerate(zip(urls, recorded, strict=True)):
            seconds, replies = zip(*map(Client(url).replay, bodies), strict=True)
            rounds[index].append(1000 * mean(seconds))
            sizes[index] = mean(map(len, replies)) / 1000
            for body, reply in zip(bodies, replies, strict=True) if len(rounds[index]) == 1 else ():
                assert_proved(orjson.loads(body), orjson.loads(reply))
    return list(map(median, rounds)), sizes


def _frames_a_second(clients: list[list[Call]]) -> float:
    return sum(call.is_optimal for calls in clients for call in calls) / len(clients) / SECONDS


def _cold_milliseconds(urls: list[str], request: dict[str, object]) -> list[float]:
    clients = list(map(Client, urls))
    turns = [[client.solve(request)[0] for client in clients] for _ in range(8 * ROUNDS)]
    return [1000 * median(seconds) for seconds in zip(*turns, strict=True)]
