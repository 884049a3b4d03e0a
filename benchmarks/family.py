"""Regression, ν, one class and the squared hinge beside scikit-learn: cold fits and drags, in CPU time."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import cos, sin
from typing import Any

import numpy as np
import orjson
from sklearn.datasets import make_classification
from sklearn.preprocessing import scale
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC, NuSVR, OneClassSVM

import svm_playground as svm
from benchmarks import workload
from benchmarks.drag import FRAMES, PEER_STRIDE, STEP
from benchmarks.everyday import KERNELS, SEED, cpu_timed, interleaved, posted, print_ratios, proved, scene
from benchmarks.peers import GRID
from benchmarks.report import Comparison, milliseconds, print_comparison, print_table
from benchmarks.workload import VIEW, Client, Json, moons
from tests.support.proof import assert_proved
from tests.support.server import serving

SHAPES = (180, 2), (2400, 2), (150, 1000), (1500, 20)
SECONDS_A_CASE, LARGE_BODY = 0.1, 100_000
DRAGGED_POINTS, CURVE_STEPS = 200, 256
DRAG_ROUNDS = 3
OFF_CENTRE = 2.0
"""A plane has no margin against an origin in the middle of the cloud."""


@dataclass(frozen=True)
class Member:
    route: str
    fields: Json
    peer: Callable[..., Any]
    kernels: tuple[str, ...] = tuple(KERNELS)


def _linear_svc(kernel: str) -> LinearSVC:
    return LinearSVC()


FAMILY = {
    "ε-regression": Member("regress", {}, SVR),
    "ν-regression": Member("regress", {"nu": 0.5}, partial(NuSVR, nu=0.5)),
    "ν-SVM": Member("solve", {"nu": 0.7}, partial(NuSVC, nu=0.7)),
    "one class, ν = 0.1": Member("one-class", {"nu": 0.1}, partial(OneClassSVM, nu=0.1)),
    "one class, ν = 0.5": Member("one-class", {"nu": 0.5}, partial(OneClassSVM, nu=0.5)),
    "squared hinge": Member("solve", {"loss": "squared_hinge"}, _linear_svc, ("linear",)),
}


def _data(size: int, width: int, route: str, kernel: str) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Standardized points, and their labels or targets if the route has any."""
    if width == 2:
        X, labels = scene(size, 2, SEED)
    else:
        X, labels = make_classification(size, width, n_informative=10, random_state=SEED)
        X = scale(X)
    if route == "one-class":
        return X + OFF_CENTRE * (kernel == "linear"), {}
    noise = np.random.default_rng(SEED).normal(0, 0.3, size)
    targets = scale(np.sin(2 * X[:, 0]) + 0.4 * X[:, :10].sum(axis=1) + noise)
    return X, {"targets": targets} if route == "regress" else {"labels": labels}


def _in_python(route: str, X: np.ndarray, *y: np.ndarray, **fields: Any) -> str:
    (result := getattr(svm, route.replace("-", "_"))(X, *y, **fields)).predict(X)
    return str(result.status)


def _by_peer(peer: Callable[[], Any], X: np.ndarray, *y: np.ndarray) -> None:
    peer().fit(X, *y).predict(X)


def run() -> None:
    ratios: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    rows = []
    with serving("--deadline", "120") as url:
        Client(url).wait_for_helpers()
        for (size, width), (title, member) in product(SHAPES, FAMILY.items()):
            for kernel in member.kernels:
                X, y = _data(size, width, member.route, kernel)
                fields = KERNELS[kernel] | member.fields
                body = {name: each.tolist() for name, each in (y | {"points": X}).items()} | fields
                works: list[Callable[[], object]] = [
                    partial(_by_peer, partial(member.peer, **KERNELS[kernel]), X, *y.values()),
                    partial(proved, partial(_in_python, member.route, X, *y.values(), **fields)),
                    partial(proved, partial(posted, Client(url), member.route, body)),
                ]
                if X.size > LARGE_BODY:
                    works[-1]()  # It goes to a helper process, whose first answer includes its imports.
                theirs, python, http = interleaved(works, cpu_timed, SECONDS_A_CASE)
                name = f"{size:,} × {width:,}, {kernel}"
                ratios[title, "Python"].append((theirs / python, name))
                ratios[title, "HTTP"].append((theirs / http, name))
                rows.append([f"{title}, {name}", *map(milliseconds, (python, http, theirs))])
    print_table("The family's cold fits, in ms", ["case", "Python", "HTTP", "scikit-learn"], rows)
    print_ratios("The family's cold fits", ratios)


def _drags() -> Iterator[tuple[str, str, Json, Callable[[], Any]]]:
    """Each one's title, route, first request and peer."""
    classes = moons(DRAGGED_POINTS) | {"view": VIEW}
    cloud = {"points": (np.array(classes["points"]) + 1.5).tolist(), "view": VIEW, "nu": 0.1}
    rng = np.random.default_rng(SEED)
    x = rng.uniform(-2, 2, DRAGGED_POINTS)
    wave = {"points": x[:, None].tolist(), "targets": (np.sin(2 * x) + rng.normal(0, 0.2, len(x))).tolist()}
    wave["view"] = {"x1": [-2, 2], "resolution": CURVE_STEPS}
    for name, kernel in workload.KERNELS.items():
        for cost in (1, 1000):
            yield (
                f"ε-regression, {name}, C = {cost}",
                "regress",
                wave | kernel | {"C": cost},
                partial(SVR, C=cost, **kernel),
            )
        yield f"ν-regression, {name}", "regress", wave | kernel | {"nu": 0.5}, partial(NuSVR, **kernel)
        yield f"ν-SVM, {name}", "solve", classes | kernel | {"nu": 0.5}, partial(NuSVC, **kernel)
        yield f"one class, {name}", "one-class", cloud | kernel, partial(OneClassSVM, nu=0.1, **kernel)
    # scikit-learn has neither of these, so each stands beside its nearest relative.
    for name in ("linear", "RBF"):
        kernel = workload.KERNELS[name]
        ball, squared = cloud | kernel | {"shape": "ball"}, classes | kernel | {"loss": "squared_hinge"}
        yield f"smallest ball, {name}", "one-class", ball, partial(OneClassSVM, nu=0.1, **kernel)
        yield f"squared hinge, {name}", "solve", squared, partial(SVC, **kernel)


def _frames(client: Client, route: str, request: Json) -> list[Json]:
    """A free support vector moves, and the frames that the peer also fits get the tests' proof."""
    key = "coefficients" if route == "regress" else "alphas"
    reply = orjson.loads(client.replay(orjson.dumps(request), route)[1])
    index, frames = (reply["standings"]["free"] or reply["support_vectors"])[0], []
    for frame in range(FRAMES):
        moved = {name: request[name].copy() for name in ("points", "targets") if name in request}
        across, up = STEP * cos(frame / 5), STEP * sin(frame / 5)
        moved["points"][index] = np.add(
            moved["points"][index], [across, up][: 2 - ("targets" in moved)]
        ).tolist()
        if "targets" in moved:
            moved["targets"][index] += up
        frames.append(request := request | moved | {"warm_start": reply[key], "brief": True})
        reply = orjson.loads(client.replay(orjson.dumps(request), route)[1])
        assert reply["status"] == "optimal"
        if frame % PEER_STRIDE == 0:
            assert_proved(request, reply)
    return frames


def _compare(url: str, title: str, route: str, request: Json, peer: Callable[[], Any]) -> Comparison:
    client = Client(url)
    frames = _frames(client, route, request)
    scenes = [
        [np.array(each[name]) for name in ("points", "labels", "targets") if name in each]
        for each in frames[::PEER_STRIDE]
    ]
    is_curve = route == "regress"
    grid = np.linspace(-2, 2, CURVE_STEPS)[:, None] if is_curve else GRID

    def ours() -> None:
        for frame in frames:
            posted(client, route, frame)

    def theirs() -> None:
        for arrays in scenes:
            getattr(peer().fit(*arrays), "predict" if is_curve else "decision_function")(grid)

    own, peers = interleaved([ours, theirs], cpu_timed, DRAG_ROUNDS * SECONDS_A_CASE)
    return title, own / len(frames), peers / len(scenes)


def run_drags() -> None:
    with serving() as url:
        Client(url).wait_for_helpers()
        cases = [_compare(url, *each) for each in _drags()]
    print_comparison("The family's drag frames over HTTP", "scikit-learn's fit and picture", cases)
