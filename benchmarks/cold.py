"""Solves with no warm start."""

from functools import partial
from statistics import median

from benchmarks.peers import as_arrays, dense_dual, svc_fit
from benchmarks.report import print_comparison
from benchmarks.workload import MODELS, Client, Json, median_seconds, moons, timed
from tests.support.proof import assert_proved
from tests.support.server import serving
from tests.support.solving import solved

REPEATS = 5


def in_process(request: Json, repeats: int = REPEATS) -> float:
    """From the request's lists to the reply's, validation and JSON included."""
    runs = [timed(partial(solved, request)) for _ in range(repeats)]
    for _, reply in runs:
        assert_proved(request, reply)
    return median(seconds for seconds, _ in runs)


def run() -> None:
    scenes = {count: moons(count) for count in (1000, 10_000)}
    arrays = {count: as_arrays(scene) for count, scene in scenes.items()}
    print_comparison(
        "A cold solve in process, 1,000 points",
        "dense dual in cvxopt",
        [
            (
                name,
                in_process(scenes[1000] | model),
                median_seconds(partial(dense_dual, *arrays[1000], model), REPEATS),
            )
            for name, model in MODELS.items()
        ],
    )
    with serving() as url:
        client = Client(url)
        client.wait_for_helpers()
        cases = [
            (
                name,
                median(client.certified_seconds(scenes[10_000] | model) for _ in range(3)),
                median_seconds(partial(svc_fit, *arrays[10_000], model), 3),
            )
            for name, model in MODELS.items()
        ]
    print_comparison("A cold solve over HTTP, 10,000 points", "`SVC.fit`", cases)
