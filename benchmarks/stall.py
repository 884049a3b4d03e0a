"""How long each awkward request keeps a worker from answering anyone else."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import sleep
from typing import Any
from urllib.parse import urlencode

import numpy as np
import orjson

from benchmarks.report import milliseconds, print_table
from benchmarks.workload import Client
from svm_playground.api import call
from svm_playground.api.table import OPERATIONS
from svm_playground.data.real_sets import REAL_SETS
from tests.support import floods
from tests.support.server import serving

Case = tuple[str, str, bytes | None]
"""A name, and a route with its body or a path to get."""
SHAPES = (700, 2), (1500, 2), (1500, 30), (30, 1500), (10_000, 2), (10_000, 100)
"""Around the limits of what the event loop reads and solves, and the largest."""
NARROW = {"kernel": "rbf", "gamma": 1e4}
LISTED = 12


def run() -> None:
    rows = []
    with serving("--deadline", "1") as url, ThreadPoolExecutor(1) as sender:
        for name, route, body in (*_gets(), *_floods(), *_without_points(), *_enlarged(), *_files()):
            ask = partial(Client(url).replay, body, route) if body else partial(Client(url).get, route)
            sent, bystander = sender.submit(ask), Client(url)
            waits = [bystander.get("/healthz")[0]]
            while not sent.done():
                sleep(0.002)
                waits.append(bystander.get("/healthz")[0])
            rows.append((max(waits), sent.result()[0], name))
    print_table(
        f"The worst of {len(rows)} awkward requests",
        ["request", "its reply, ms", "a bystander's longest wait, ms"],
        [[name, milliseconds(took), milliseconds(wait)] for wait, took, name in sorted(rows)[::-1][:LISTED]],
    )


def _gets() -> Iterator[Case]:
    paths = ["/", "/embed", "/homework", "/docs", "/openapi.json", "/" + "unknown" * 5000]
    paths += ["/static-offline-docs/swagger-ui-bundle.js", "/oembed?url=" + "x" * 50_000]
    paths += [f"/api/v1/{name}" for name in ("datasets", "lessons", "assignments", "assignments/practice")]
    paths += [f"/api/v1/lessons/{lesson['name']}" for lesson in call("lessons")]
    paths += [f"/api/v1/datasets/{name}.csv" for name in REAL_SETS]
    for words in ({"dataset": "spirals", "size": 10_000}, {"dataset": "digits"}, {"lesson": "which-digits"}):
        paths.append(f"/snapshot.svg?{urlencode(words)}")
    paths.append("/snapshot.svg?dataset=needles&size=2000&noisy_features=498")
    flood = floods.packed(f'{{"points": {floods.many("[1,2]", 300_000)}}}')
    paths.append(f"/snapshot.svg?{orjson.loads(flood)['query']}")
    return ((f"GET {path[:70]}", path, None) for path in paths)


def _floods() -> Iterator[Case]:
    return ((name, route, body.encode()) for name, route, body, *_ in (*floods.refused(), *floods.answered()))


def _without_points() -> Iterator[Case]:
    terms = "+".join(f"x1^{power}*x2" for power in range(10))
    for name, route, body in [
        ("long formulas", "formulas", {"features": [terms] * 12, "kernel_formula": "(dot+1)^9*exp(-dist)"}),
        ("a megabyte of formula", "formulas", {"features": ["x1+" * 300_000]}),
        ("a formula of 5,000 features", "formulas", {"kernel_formula": "(dot+‖x‖*‖z‖)^9", "width": 5000}),
        ("a tower of powers", "number", {"text": "^".join("9" * 90)}),
        ("a megabyte of number", "number", {"text": "1+" * 450_000}),
        ("the largest norms", "norm-bounds", {"size": 10_000, "dimensions": [10_000] * 20}),
        ("a million generated numbers", "generate", {"name": "needles", "size": 2000, "noisy_features": 498}),
        ("a link to as many", "links/open", {"query": "dataset=needles&size=2000&noisy_features=498"}),
        ("a link of many words", "links/open", {"query": "a=1&" * 240_000}),
        ("a link to a real set", "links/open", {"query": "lesson=which-digits"}),
    ]:
        yield name, route, orjson.dumps(body)


def _enlarged() -> Iterator[Case]:
    """Each operation's first example, with classes that are mere noise."""
    for name, operation in OPERATIONS.items():
        if not operation.examples:
            continue
        route, example = name.format(form="svg"), next(iter(operation.examples.values()))["value"]
        sample = example.get("scene", example)
        yield f"{route}, its example", route, orjson.dumps(example)
        for shape in SHAPES if "points" in sample else ():
            body = {key: value for key, value in sample.items() if key not in ("predict", "alphas")}
            body |= _noise(sample, *shape)
            if shape[1] != 2:
                body.pop("view", None)
            bodies = {"": {"scene": body} if "scene" in example else body}
            if operation.group == "Solve" and shape[0] <= 1500:
                view = {"view": floods.WIDE} if "labels" in body else {}
                bodies[", narrow kernel"] = body | NARROW | view
            for kind, each in bodies.items():
                yield f"{route}, {shape[0]:,} × {shape[1]:,}{kind}", route, orjson.dumps(each)


def _noise(sample: dict[str, Any], count: int, width: int) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    outputs = {key: rng.choice(sample[key], count).tolist() for key in sample.keys() & {"labels", "targets"}}
    return {"points": rng.normal(size=(count, width)).tolist(), **outputs}


def _files() -> Iterator[Case]:
    for count, width in SHAPES[2:]:
        sample = _noise({"labels": [0, 1]}, count, width)
        rows = (",".join(map(str, [*row, label])) for row, label in zip(*sample.values(), strict=True))
        yield f"import, {count:,} × {width:,}", "import?columns=all", "\n".join(rows).encode()
