"""The problems that every benchmark uses, and a client that times them over HTTP."""

from collections.abc import Callable
from http.client import HTTPConnection
from statistics import median
from time import perf_counter
from typing import Any, TypeVar
from urllib.parse import urlsplit

import orjson
from sklearn.datasets import make_moons

from tests.support.proof import assert_proved

Json = dict[str, Any]
T = TypeVar("T")

KERNELS: dict[str, Json] = {
    "linear": {"kernel": "linear"},
    "cubic": {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1},
    "RBF": {"kernel": "rbf", "gamma": 1},
}
MODELS = {
    f"{name}, C = {cost}": kernel | {"C": cost} for name, kernel in KERNELS.items() for cost in (1, 1000)
}
IDLE_SECONDS = 2
"""The server drops a connection that idles while a peer is timed, so an older one is opened again."""
VIEW = {"x1": [-2, 3], "x2": [-2, 2.5]}


def moons(count: int) -> Json:
    points, labels = make_moons(count, noise=0.25, random_state=0)
    return {"points": points.tolist(), "labels": (2 * labels - 1).tolist()}


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = perf_counter()
    result = work()
    return perf_counter() - started, result


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    return median(timed(work)[0] for _ in range(repeats))


class Client:
    """One kept-alive connection, as a browser has."""

    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=180)
        self._last_used = perf_counter()

    def solve(self, request: Json) -> tuple[float, Json]:
        """The seconds from encoding the request to having decoded the reply."""
        return timed(lambda: orjson.loads(self._post(orjson.dumps(request))))

    def replay(self, body: bytes, route: str = "solve") -> tuple[float, bytes]:
        """The seconds until the last byte of the reply, and the reply."""
        return timed(lambda: self._post(body, route))

    def wait_for_helpers(self) -> None:
        """The rare ones start when they are first needed. Each of these goes to another one."""
        for route, size in (("evaluate", 20), ("solve", 2000), ("evaluate", 2000)):
            self._post(orjson.dumps(moons(size)), route)

    def get(self, path: str) -> tuple[float, bytes]:
        self._connection.request("GET", path)
        return timed(lambda: self._connection.getresponse().read())

    def certified_seconds(self, request: Json) -> float:
        seconds, reply = self.solve(request)
        assert_proved(request, reply)
        return seconds

    def _post(self, body: bytes, route: str = "solve") -> bytes:
        if perf_counter() - self._last_used > IDLE_SECONDS:
            self._connection.close()
        self._connection.request("POST", f"/api/v1/{route}", body)
        self._last_used = perf_counter()
        return self._connection.getresponse().read()
