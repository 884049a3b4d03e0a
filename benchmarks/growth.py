"""How time and memory grow with the number of points, and what the hardest scenes cost."""

import resource
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import process_time

import numpy as np
from sklearn.datasets import make_classification
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

import svm_playground as svm
from benchmarks.cold import in_process
from benchmarks.report import milliseconds, print_table
from benchmarks.workload import MODELS, Json, moons, timed
from svm_playground.settings import Settings
from tests.support.scenes import noise
from tests.support.solving import solved

COUNTS = (100, 300, 1000, 3000, 10_000)
SHAPES = (200, 500), (200, 5000), (1000, 1000), (3000, 300), (2500, 100), (10_000, 100)
WIDE_MODELS: dict[str, Json] = {
    "linear": {},
    "linear, hard": {"mode": "hard"},
    "cubic": {"kernel": "poly", "coef0": 1},
    "RBF": {"kernel": "rbf"},
}
HARDEST: list[Json] = [
    *({"gamma": gamma, "C": 1} for gamma in (1, 30, 1000, 100_000)),
    {"gamma": 1000, "C": 1000},
    {"gamma": 1000, "mode": "hard"},
]


def run() -> None:
    rows = [[name, *(_cost(moons(count) | model) for count in COUNTS)] for name, model in MODELS.items()]
    print_table(
        "A cold solve as the scene grows, ms / MB allocated", ["case", *(f"{n:,}" for n in COUNTS)], rows
    )
    # A fresh process each, since the peak of resident memory never falls.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        hardest = list(pool.map(_hardest, HARDEST))
    print_table(
        "10,000 random labels with the RBF kernel",
        ["case", "status", "gap", "ms", "process peak, MB"],
        hardest,
    )


def run_wide() -> None:
    rows = []
    for count, width in SHAPES:
        X, y = make_classification(count, width, n_informative=10, random_state=0)
        rows.append(
            [f"{count:,} × {width:,}", *(_wide_cost(scale(X), y, each) for each in WIDE_MODELS.values())]
        )
    print_table(
        "A cold solve of many features, CPU ms / MB allocated", ["points × features", *WIDE_MODELS], rows
    )


def _wide_cost(X: np.ndarray, y: np.ndarray, model: Json) -> str:
    started = process_time()
    status = svm.solve(X, y, seconds=120, **model).status
    seconds = process_time() - started
    tracemalloc.start()  # It slows a solve, so this is another one.
    svm.solve(X, y, seconds=120, **model)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{milliseconds(seconds)} / {peak / 1e6:.0f}" + ("" if status == "optimal" else f", `{status}`")


def _cost(request: Json) -> str:
    seconds = in_process(request, repeats=3)
    tracemalloc.start()
    solved(request)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{milliseconds(seconds)} / {peak / 1e6:.1f}"


def _hardest(model: Json) -> list[str]:
    threadpool_limits(1, "blas")
    request = noise(10_000, kernel="rbf", **model) | {"view": {"x1": [-2, 2], "x2": [-2, 2]}}
    seconds, reply = timed(lambda: solved(request, Settings().deadline))
    name = f"γ = {model['gamma']:,}, " + (f"C = {model['C']}" if "C" in model else "hard")
    return [
        name,
        reply["status"],
        f"{reply['certificate']['gap']:.0e}",
        milliseconds(seconds),
        f"{_peak_bytes() / 1e6:.0f}",
    ]


def _peak_bytes() -> int:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # On Linux, ru_maxrss would carry over the parent's peak.
    with Path("/proc/self/status").open(encoding="ascii") as status:
        return next(1024 * int(line.split()[1]) for line in status if line.startswith("VmHWM"))
