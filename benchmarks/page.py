"""Dragging a point in real Chromium."""

import json
from pathlib import Path
from statistics import median
from time import sleep

import numpy as np

from benchmarks.devtools import Tab, new_browser
from benchmarks.report import print_table
from benchmarks.workload import VIEW, Json, moons
from svm_playground.api import call
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.models.class_codes import CODES
from svm_playground.schema.panels import PANELS
from svm_playground.schema.sharing.scene import read_scene
from tests.support.browser import DESKTOP, SCENE_KEY, scene_document
from tests.support.scenes import clumps
from tests.support.server import serving

SECONDS = 3
PIXELS_A_SECOND = 70
SPACES: dict[str, Json] = {
    "linear": {},
    "(x₁², x₂²)": {"space": "map"},
    "paraboloid": {"space": "map", "feature_map": "paraboloid"},
    "RBF": {"space": "kernel"},
}
CLASS_COUNTS = {"RBF, 3 classes": 3, "RBF, 10 classes": 10}
WIDE: dict[str, tuple[str, Json]] = {
    "30 features, along w": ("margin", {}),
    "30 features, principal axes": ("pca", {}),
    "30 features, RBF, principal axes": ("pca", {"space": "kernel"}),
}
"""Views and models of the breast-cancer data."""
WIDE_CASES = [(569, name) for name in WIDE]
TASKS: dict[str, Json] = {
    "regression, linear": {"recipe": "line", "space": "linear", "epsilon": 0.2},
    "regression, RBF": {"recipe": "wave", "space": "kernel", "epsilon": 0.2},
    "ν-regression, RBF": {"recipe": "wave", "space": "kernel", "nu": 0.3},
    "one class, RBF": {"recipe": "cloud", "space": "kernel", "gamma": 0.5},
    "smallest ball, linear": {"recipe": "cloud", "space": "linear", "shape": "ball"},
    "ν, RBF": {"recipe": "moons", "space": "kernel", "nu": 0.3},
    "squared hinge, RBF": {"recipe": "moons", "space": "kernel", "loss": "squared_hinge"},
}
"""Each model, with the generator of its points."""
TASK_CASES = [(200, name) for name in TASKS]
CASES = [
    *((count, name, 0) for count in (200, 1000) for name in SPACES),
    (10_000, "linear", 0),
    (10_000, "RBF", 0),
    *((200, name, 0) for name in CLASS_COUNTS),
    *((count, name, 0) for count, name in [*TASK_CASES, *WIDE_CASES]),
    (200, "RBF", 200),
    *((200, "linear", 0, panel) for panel in ("beat", "losses", "bounds", "shatter")),
]
HEADINGS = [
    "case",
    "script and layout, ms a frame",
    "whole main thread, ms a frame",
    "frames a second",
    "new boundaries a second",
    "pointer to canvas, ms",
]


def run() -> None:
    rows = []
    with serving() as url:
        for case in CASES:
            with new_browser() as tab:
                rows.append(measure(tab, url, *case))
    print_table("Dragging in the page", HEADINGS, rows)


def add_probe(tab: Tab, more: str = "") -> None:
    script = Path(__file__).with_name("page-probe.js").read_text(encoding="utf-8")
    tab.send("Page.enable")
    tab.send("Page.addScriptToEvaluateOnNewDocument", source=f"{script}; {more}")
    tab.send("Emulation.setDeviceMetricsOverride", **DESKTOP["viewport"], deviceScaleFactor=1, mobile=False)


def _breast_cancer(method: str, model: Json) -> Json:
    """The point that is dragged comes last. It is the one nearest to the boundary, so every move matters."""
    real = REAL_SETS["breast_cancer"]
    sample = real.sample()
    points, labels = sample["points"], sample["labels"]
    request = {"points": points, "labels": labels, "mode": "soft", "standardize": True}
    order = np.argsort(-np.abs(call("solve", request)["decision"]))
    ordered = [np.asarray(each)[order].tolist() for each in (points, labels)]
    document: Json = scene_document(*ordered, **dict(real.model) | model)
    return document | {"version": 2, "projection": {"method": method}}


def _two_features(count: int, space: str) -> Json:
    scene = clumps(count, CODES[: CLASS_COUNTS[space]], spread=0.3) if space in CLASS_COUNTS else moons(count)
    scene["points"][-1] = [1.5, 0.25]
    model = SPACES["RBF" if space in CLASS_COUNTS else space]
    document: Json = scene_document(scene["points"], scene["labels"], VIEW, **model)
    return document


def _of_task(count: int, recipe: str, **model: object) -> Json:
    document = read_scene({"recipe": {"name": recipe, "size": count}, "model": model}).document()
    # There it is a support vector, so every move matters.
    document["points"] = [*document["points"][:-1], [1.5, 0.25][: len(document["points"][0])]]
    if "targets" in document:
        document["targets"][-1] = -1.5
    return document


def _scene(count: int, space: str) -> Json:
    if space in TASKS:
        return _of_task(count, **TASKS[space])
    return _breast_cancer(*WIDE[space]) if space in WIDE else _two_features(count, space)


def _open(tab: Tab, url: str, count: int, space: str, panel: str | None) -> None:
    document = json.dumps(_scene(count, space) | {"panel": panel})
    add_probe(tab, f"sessionStorage[{SCENE_KEY!r}] = {document!r}")
    tab.send("Page.navigate", url=f"{url}/")
    sleep(2)
    tab.evaluate("probe.settled()")


def _drag(tab: Tab, seconds: float) -> None:
    """The browser makes the touch moves itself, one a frame."""
    x, y = tab.evaluate("probe.lastPoint()")
    distance = PIXELS_A_SECOND * seconds
    tab.send(
        "Input.synthesizeScrollGesture",
        x=x,
        y=y,
        xDistance=distance,
        speed=PIXELS_A_SECOND,
        gestureSourceType="touch",
    )
    assert abs(tab.evaluate("probe.lastPoint()")[0] - x - distance) < 20, "the point did not follow"


def measure(tab: Tab, url: str, count: int, space: str, delay: int, panel: str | None = None) -> list[str]:
    _open(tab, url, count, space, panel)
    if delay:
        tab.send("Network.enable")
        tab.send(
            "Network.emulateNetworkConditions",
            offline=False,
            latency=delay,
            downloadThroughput=-1,
            uploadThroughput=-1,
        )
    tab.send("Performance.enable", timeDomain="threadTicks")
    _drag(tab, 1)
    tab.evaluate(
        "probe.settled().then(() => Object.assign(probe, { frames: 0, updates: 0, lags: [], first: null }))"
    )
    busy = _busy_seconds(tab)
    _drag(tab, -SECONDS)
    busy, probe = _busy_seconds(tab) - busy, tab.evaluate("probe")
    elapsed = (probe["last"] - probe["first"]) / 1000
    tab.evaluate("probe.settled()")
    return [
        f"{count:,} points, {space}"
        + (f", {delay} ms of delay" if delay else "")
        + (f", {PANELS[panel].title} open" if panel else ""),
        *(f"{1000 * seconds / probe['frames']:.1f}" for seconds in busy),
        f"{(probe['frames'] - 1) / elapsed:.0f}",
        f"{probe['updates'] / elapsed:.0f}",
        f"{median(probe['lags']):.0f}",
    ]


def _busy_seconds(tab: Tab) -> np.ndarray:
    """CPU time so far: our own part, and all of the main thread, which with no GPU fills the pixels too."""
    metrics = {metric["name"]: metric["value"] for metric in tab.send("Performance.getMetrics")["metrics"]}
    ours = sum(metrics[f"{part}Duration"] for part in ("Script", "RecalcStyle", "Layout"))
    return np.array([ours, metrics["TaskDuration"]])
