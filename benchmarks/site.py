"""The static site in Chromium: loading, dragging beside the server, and how far its solver reaches."""

import json
import os
import signal
import subprocess
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from time import sleep

import numpy as np

from benchmarks import page
from benchmarks.devtools import Tab, new_browser
from benchmarks.release import RELEASED_COMMAND, released_source
from benchmarks.report import print_table
from benchmarks.workload import KERNELS, VIEW, Json, moons, timed
from tests.support.browser import chromium, post
from tests.support.proof import assert_proved
from tests.support.scenes import drawn_scene
from tests.support.server import serving
from tests.support.site import ask_in_page, build, file_server, goes_live

ROUNDS = 3
EXTREME_SCENES = 600
_BOUNDARIES = page.HEADINGS.index("new boundaries a second")
_LOADING = {
    "first picture, s": 2,
    "first live solve, s": 2,
    "the worker's CPU time, s": 2,
    "fetched by then, MB": 1,
    "requests": 0,
    "memory, MB": 0,
}
"""Each column, with its decimals"""
_LIVE = "new Promise((resolve) => setInterval(() => window.probe?.firstLive && resolve(probe), 50))"


def run() -> None:
    with TemporaryDirectory() as folder, file_server(folder) as space, serving() as server:
        build(folder).check_returncode()
        _dragging(space.url, server)
        _reach(space.url, server)


def run_tasks() -> None:
    """Only the drags of each task and of wide data, with a server and on the site."""
    with TemporaryDirectory() as folder, file_server(folder) as space, serving() as server:
        build(folder).check_returncode()
        for host, url in {"with a server": server, "on the static site": space.url}.items():
            rows = []
            for count, name in [*page.TASK_CASES, *page.WIDE_CASES]:
                with new_browser() as tab:
                    rows.append(page.measure(tab, url, count, name, 0))
            print_table(f"Dragging in each task, {host}", page.HEADINGS, rows)


def run_loading() -> None:
    """A first visit and a return, beside the last release. They take turns."""
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs, released_source() as source:
        build(ours).check_returncode()
        build(theirs, command=RELEASED_COMMAND, cwd=source).check_returncode()
        compare_loading([ours, theirs])


def compare_loading(folders: list[str], slowdowns: tuple[int, ...] = (1, 4), rounds: int = 5) -> None:
    rows = []
    for slowdown in slowdowns:
        turns = [[_two_visits(folder, slowdown) for folder in folders] for _ in range(rounds)]
        for name, ours, theirs in zip(("first", "return"), *np.median(turns, 0), strict=True):
            cells = [
                f"{one:.{digits}f} / {other:.{digits}f}"
                for one, other, digits in zip(ours, theirs, _LOADING.values(), strict=True)
            ]
            case = name + f", CPU slowed {slowdown}×" * (slowdown > 1)
            rows.append([case, f"{theirs[1] / ours[1]:.1f}×", *cells])
    print_table("Loading the static site, as ours / the release's", ["visit", "gain", *_LOADING], rows)


def _two_visits(folder: str, slowdown: int) -> list[list[float]]:
    visits = []
    with file_server(folder) as space, new_browser() as tab:
        page.add_probe(tab, "")
        blank = _usage(tab)[1]
        for _ in range(2):
            space.sent.clear()
            before = _usage(tab)[0]
            with _slowed(tab, slowdown):
                tab.send("Page.navigate", url=f"{space.url}/")
                probe = tab.evaluate(_LIVE)
            sizes = [size for when, size in space.sent if 1000 * when < probe["origin"] + probe["firstLive"]]
            cpu, memory = _usage(tab)
            seconds = [probe["firstPicture"] / 1000, probe["firstLive"] / 1000, cpu - before]
            visits.append([*seconds, sum(sizes) / 1e6, len(sizes), memory - blank])
            tab.evaluate("navigator.serviceWorker.ready.then(() => null)")
            tab.send("Page.navigate", url="about:blank")
            sleep(1)
    return visits


@contextmanager
def _slowed(tab: Tab, factor: int) -> Iterator[None]:
    """DevTools slows only the main thread, so this pauses the whole browser, workers included."""
    done = threading.Event()

    def stutter() -> None:
        while factor > 1 and not done.wait(0.005):
            os.killpg(tab.group, signal.SIGSTOP)
            sleep(0.005 * (factor - 1))
            os.killpg(tab.group, signal.SIGCONT)

    (thread := threading.Thread(target=stutter)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _usage(tab: Tab) -> tuple[float, float]:
    """The workers' CPU seconds, and the megabytes of all the processes, with shared pages counted once."""
    nanoseconds, kilobytes = 0, 0
    for pid in subprocess.check_output(["pgrep", "-g", str(tab.group)], text=True).split():
        with suppress(OSError, IndexError):  # It has just ended.
            kilobytes += int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()[0])
        for thread in Path(f"/proc/{pid}").glob("task/*"):
            with suppress(OSError):
                if (thread / "comm").read_text().startswith("DedicatedWorker"):
                    nanoseconds += int((thread / "schedstat").read_text().split()[0])
    return nanoseconds / 1e9, kilobytes / 1000


def _dragging(site: str, server: str) -> None:
    def boundaries(url: str, count: int, space: str) -> float:
        with new_browser() as tab:
            return float(page.measure(tab, url, count, space, 0)[_BOUNDARIES])

    rows, ratios = [], []
    for count, space in [
        *((200, space) for space in page.SPACES),
        *page.WIDE_CASES,
        (1000, "RBF"),
        (3000, "RBF"),
        (10_000, "linear"),
    ]:
        turns = [
            [boundaries(url, count, space) for url in (site, server)]
            for _ in range(ROUNDS if count == 200 else 1)
        ]
        ours, theirs = map(median, zip(*turns, strict=True))
        rows.append([f"{count:,} points, {space}", f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.2f}×"])
        ratios += [ours / theirs] * (count == 200)
    rows.append(["**200 points, geometric mean**", "", "", f"**{geometric_mean(ratios):.2f}×**"])
    print_table("New boundaries a second", ["case", "static site", "loopback server", "ratio"], rows)


def _reach(site: str, server: str) -> None:
    with chromium() as browser:
        tab = browser.new_page()
        tab.goto(f"{site}/")
        goes_live(tab)

        def in_browser(request: Json) -> Json:
            reply: Json = json.loads(ask_in_page(tab, "solve", request))
            if reply["status"] != "inexact":
                assert_proved(request, reply)
            return reply

        def cold(request: Json) -> str:
            seconds, text = timed(lambda: ask_in_page(tab, "solve", request | {"view": VIEW}))
            return f"{seconds:.1f}" + ", inexact" * (json.loads(text)["status"] != "optimal")

        counts = (1000, 3000, 10_000)
        rows = [[name, *(cold(moons(count) | model) for count in counts)] for name, model in KERNELS.items()]
        print_table("A cold solve in the browser, s", ["kernel", *(f"{count:,}" for count in counts)], rows)

        scenes = list(map(_extreme_scene, range(EXTREME_SCENES)))
        for name, solve in {
            "static site": in_browser,
            "server": lambda each: post(server, "solve", each),
        }.items():
            print(f"\nExtreme scenes, {name}: {dict(Counter(solve(scene)['status'] for scene in scenes))}")


def _extreme_scene(seed: int) -> Json:
    rng = np.random.default_rng(seed)
    scene = drawn_scene(seed, C=10 ** rng.uniform(-6, 9), mode=str(rng.choice(["soft", "hard"])))
    points = 10 ** rng.uniform(-3, 3) * (np.array(scene["points"]) + 10 ** rng.uniform(-1, 3))
    return scene | {"points": points.tolist()}
