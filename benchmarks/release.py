"""A drag frame against the last release's. The two servers take turns, so both meet the same machine."""

import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.drag import dragged
from benchmarks.report import Comparison, print_comparison
from benchmarks.workload import MODELS, VIEW, Json, moons
from tests.support.proof import assert_proved
from tests.support.server import ROOT, serving

RELEASE = "620bd5c"
ROUNDS = 6


def run() -> None:
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x"], cwd=folder, check=True, input=archive.stdout)
        with serving() as ours, serving(cwd=Path(folder)) as released:
            cases = [
                _compare(f"{count:,} points, {name}", moons(count) | model | {"view": VIEW}, [ours, released])
                for count in (200, 1000)
                for name, model in MODELS.items()
            ]
    print_comparison("A drag frame beside the last release", "the release", cases, decimals=2)


def _compare(name: str, request: Json, urls: list[str]) -> Comparison:
    seconds: dict[str, list[float]] = {url: [] for url in urls}
    for turn in range(ROUNDS):
        order = urls[:: (-1) ** turn]
        for frames in list(zip(*(dragged(url, request) for url in order), strict=True)):
            for url, (taken, asked, reply) in zip(order, frames, strict=True):
                seconds[url].append(taken)
                if turn == 0:
                    assert_proved(asked, reply)
    ours, released = map(median, seconds.values())
    return name, ours, released
