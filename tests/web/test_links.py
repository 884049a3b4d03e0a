import base64
import json
import re
import zlib
from html import unescape
from urllib.parse import urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest

from svm_playground.api.operations.links import LinkReply
from tests.support.scenes import moons
from tests.support.server import ROOT

# Never edit these: each is a link that someone may have stored.
STORED = json.loads((ROOT / "tests/released/links.json").read_bytes())


def packed(content):
    return "s=1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.fixture
def open_link(client):
    return lambda query: client.post("/api/v1/links/open", json={"query": query}).json()


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["about"])
def test_a_stored_link_opens_whole(open_link, stored):
    assert open_link(stored["query"]) == stored["scene"]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["about"])
def test_a_scene_survives_its_link(client, open_link, stored):
    reply = client.post("/api/v1/links", json={"scene": stored["scene"], "qr": True})
    link = LinkReply.model_validate_json(reply.content).link
    assert open_link(urlsplit(link).query) == stored["scene"]
    assert reply.json()["qr"].startswith("data:image/svg+xml")


def test_a_large_scene_goes_in_the_fragment_and_an_untouched_set_stays_short(client, open_link):
    scene = moons(10_000)
    reply = client.post("/api/v1/links", json={"scene": scene, "frame": {"edit": False}, "qr": True}).json()
    assert (urlsplit(reply["embed"]).query, reply["qr"], reply["snapshot"]) == ("edit=0", None, None)
    assert open_link(urlsplit(reply["link"]).fragment)["points"] == scene["points"]
    assert (
        len(client.post("/api/v1/links", json={"scene": open_link("dataset=moons&size=5000")}).json()["link"])
        < 400
    )


def test_the_largest_scene_opens_from_its_link(client, open_link):
    rng = np.random.default_rng(0)
    training, test = (
        {
            "points": (rng.normal(size=(10_000, 2)) * 10.0 ** rng.integers(-99, 99, (10_000, 2))).tolist(),
            "labels": rng.choice([-1, *range(1, 10)], 10_000).tolist(),
        }
        for _ in range(2)
    )
    scene = training | {"test": test, "weights": rng.uniform(0.001, 1, 10_000).tolist()}
    link = client.post("/api/v1/links", json={"scene": scene}).json()["link"]
    assert open_link(urlsplit(link).fragment).items() >= scene.items()


def test_a_scene_without_a_view_shows_its_test_points(open_link):
    scene = moons(4) | {"test": {"points": [[9, 0]], "labels": [1]}}
    assert open_link(packed(json.dumps(scene).encode()))["view"]["x1"][1] > 9


def test_words_of_others_are_ignored_and_ours_apply_on_top(open_link):
    scene = open_link(STORED[0]["query"] + "&utm_source=mail&lambda=4&kernel=linear")
    assert (scene["model"]["C"], scene["model"]["space"]) == (0.25, "linear")
    assert scene["points"] == STORED[0]["scene"]["points"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (STORED[0]["query"][:-9], "is damaged"),
        ("s=1.é", "is damaged"),
        ("s=", "is damaged"),
        (packed(b"[]"), "is damaged"),
        (packed(b'{"points": [[0, 0]], "labels": []}'), "as many labels as points"),
        (packed(b'{"points": [], "labels": [], "model": 3}'), "must be an object"),
        (packed(b" " * 50_000_000), "holds more than a scene can"),
        ("s=1." + "A" * 1_000_000, "is too long"),
        ("s=3.abc", "newer version"),
        ("dataset=donut", 'no known data set: "donut". Use one of gap'),
        ("mode=firm", "mode: must be 'hard' or 'soft'"),
        ("C=nan", "C: must be finite"),
        ("dataset=xor&size=1", "size: must be at least 2"),
        ("kernel=rbf&feature_map=squares", "Keep one"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_says_what_is_wrong(open_link, query, reason):
    assert reason in open_link(query)["detail"]


def test_oembed_is_discovered_from_the_page_and_honours_its_limits(client):
    page = client.get("/?dataset=xor&mode=hard").text
    endpoint = unescape(re.search(r'type="application/json\+oembed" href="([^"]+)"', page)[1])
    reply = client.get(f"{endpoint}&maxwidth=400&maxheight=300").json()
    assert (reply["type"], reply["version"], reply["width"], reply["height"]) == ("rich", "1.0", 400, 300)
    assert ElementTree.fromstring(reply["html"]).get("src") == "http://testserver/embed?dataset=xor&mode=hard"
    assert client.get(f"{endpoint}&format=xml").status_code == 501


@pytest.mark.parametrize(
    "url", ["http://other.test/", "http://testserver.other.test/", "javascript://testserver/", ""]
)
def test_oembed_refuses_a_foreign_url(client, url):
    assert client.get("/oembed", params={"url": url}).status_code == 404


def test_markup_in_an_oembed_url_stays_in_its_attribute(client):
    html = client.get("/oembed", params={"url": 'http://testserver/?x="><script>'}).json()["html"]
    assert ElementTree.fromstring(html).get("src").endswith('"><script>')


def test_the_snapshot_is_the_exported_figure(client, open_link):
    query = "dataset=circle&feature_map=squares&mode=hard"
    scene = open_link(query)
    request = {key: scene[key] for key in ("points", "labels")} | {"feature_map": "squares", "mode": "hard"}
    view = {axis: scene["view"][axis] for axis in ("x1", "x2")}
    snapshot = client.get(f"/snapshot.svg?{query}")
    assert snapshot.headers["content-type"].startswith("image/svg+xml")
    assert snapshot.text == client.post("/api/v1/export/svg", json=request | {"view": view}).text


@pytest.mark.parametrize(
    ("model", "space"), [({"kernel": "poly"}, "kernel"), ({"feature_map": "product"}, "map")]
)
def test_naming_a_kernel_or_a_map_chooses_it(client, open_link, model, space):
    link = client.post("/api/v1/links", json={"scene": moons(4) | {"model": model}}).json()["link"]
    assert open_link(urlsplit(link).query)["model"]["space"] == space


def test_a_relabelled_point_of_a_generated_set_survives_its_link(client, open_link):
    scene = open_link("dataset=moons")
    scene["labels"][0] *= -1
    link = client.post("/api/v1/links", json={"scene": scene}).json()["link"]
    assert open_link(urlsplit(link).query) == scene


def test_a_link_that_has_lost_only_its_checksum_is_refused(open_link):
    whole = zlib.compress(b'{"points": [], "labels": []}')
    assert open_link("s=1." + base64.urlsafe_b64encode(whole[:-4]).decode())["code"] == "unreadable"


@pytest.mark.parametrize(
    ("query", "model"),
    [
        ("features=x1^2+x2^2,x1", {"space": "map", "features": ["x1^2+x2^2", "x1"]}),
        ("features=x1%5E2+x2%5E2", {"features": ["x1^2+x2^2"]}),
        ("features=%28x1%20+%20x2%29", {"features": ["(x1 + x2)"]}),
        ("features=2+x1+%2B+x2", {"features": ["2 x1 + x2"]}),
        ("features=x1+*+x2", {"features": ["x1 * x2"]}),
        ("kernel_formula=(1+dot)^2", {"space": "kernel", "kernel_formula": "(1+dot)^2"}),
    ],
)
def test_a_short_link_takes_formulas_as_people_and_programs_write_them(client, query, model):
    assert client.post("/api/v1/links/open", json={"query": query}).json()["model"].items() >= model.items()


def test_a_link_with_a_faulty_formula_says_where(client):
    reply = client.post("/api/v1/links/open", json={"query": "features=x1*y"}).json()
    assert 'features[0] has a fault at character 4, "y"' in reply["detail"]
