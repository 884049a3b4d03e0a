"""Requests that once held the event loop for seconds, or might. Each is a route and a body."""

import base64
import json
import zlib

from tests.support.scenes import moons, noise

TWO = '"points": [[0, 0], [1, 1]], "labels": [0, 1]'
WIDE = {"x1": [-20, 20], "x2": [-20, 20]}


def keys(count):
    return ",".join(f'"{index:x}":0' for index in range(count))


def many(entry, count):
    return f"[{','.join([entry] * count)}]"


def packed(document):
    return json.dumps({"query": "s=1." + base64.urlsafe_b64encode(zlib.compress(document.encode())).decode()})


def refused():
    """With the field and the code that the refusal must have."""
    for size, share in (("many", 1), ("nearly a megabyte of", 5)):
        pairs, unknown = many("[]", 1_200_000 // share), keys(400_000 // share)
        yield f"{size} unknown keys", "solve", f"{{{TWO}, {unknown}}}", "0", "unknown_field"
        yield (
            f"{size} keys in a view",
            "solve",
            f'{{{TWO}, "view": {{{unknown}}}}}',
            "view.0",
            "unknown_field",
        )
        yield (
            f"{size} empty pairs",
            "solve",
            f'{{"points": {pairs}, "labels": []}}',
            "points[0]",
            "invalid",
        )
        places = many("[1,2]", 600_000 // share)
        yield f"{size} points", "solve", f'{{"points": {places}, "labels": []}}', "points", "over_limit"
        yield f"{size} pairs to shatter", "shatter", f'{{"points": {places}}}', "points", "over_limit"
        yield f"{size} pairs, cut short", "fit", f'{{"points": {pairs}', "body", "not_json"
        yield f"{size} costs", "path", f'{{{TWO}, "costs": {pairs}}}', "costs", "over_limit"
        yield (
            f"{size} pairs in a scene",
            "links",
            f'{{"scene": {{"points": {pairs}}}}}',
            "scene.points[0]",
            "invalid",
        )
    yield (
        "a packed flood of pairs",
        "links/open",
        packed(f'{{"points": {many("[]", 300_000)}}}'),
        "link",
        "invalid",
    )


def answered():
    narrow = {"kernel": "rbf", "gamma": 100, "bias": False}
    finest = {"x1": [-2, 2], "x2": [-2, 2], "resolution": 512}
    for name, route, body in [
        ("a narrow kernel from afar", "solve", moons(60, **narrow, view=WIDE)),
        ("the same with 1,500 points", "solve", noise(1500, **narrow, view=WIDE)),
        ("1,500 spikes", "solve", noise(1500, **narrow | {"gamma": 1e7}, view=finest)),
        (
            "1,500 bumps",
            "solve",
            noise(1500, **narrow | {"gamma": 3000}, view=finest, predict=[[90, 9]] * 1500),
        ),
        ("a typed kernel, finely drawn", "solve", noise(200, kernel_formula="exp(-dist)", view=finest)),
        ("a hard margin of degree 10", "solve", noise(1500, kernel="poly", degree=10, coef0=1, mode="hard")),
        ("a hard margin for lines", "separators", noise(1500)),
        ("10,000 generated points", "generate", {"name": "spirals", "size": 10_000}),
        ("a link to 10,000 points", "links/open", {"query": "dataset=spirals&size=10000"}),
        ("a link with its QR code", "links", {"scene": moons(40), "qr": True}),
        ("a link of 1,500 points", "links", {"scene": moons(1500)}),
    ]:
        yield name, route, json.dumps(body)
