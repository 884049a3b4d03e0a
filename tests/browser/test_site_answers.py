"""The static site's Python, in Chromium, gives the answers that the server gives."""

import json

import numpy as np
import pytest

from svm_playground.api.table import OPERATIONS
from svm_playground.data.generators import GENERATORS
from tests.support import files
from tests.support.proof import assert_proved
from tests.support.scenes import drawn_scene, moons, noise
from tests.support.server import ROOT
from tests.support.site import ask_in_page, goes_live
from tests.support.solving import ask, outcome_of

CASES = [
    case for path in sorted(ROOT.glob("tests/svm/*_cases.json")) for case in json.loads(path.read_bytes())
]
EXAMPLES = [
    (route.replace("{form}", "python"), example["value"])
    for route, operation in OPERATIONS.items()
    for example in operation.examples.values()
    if route not in ("links", "lesson-file")
]
FREE = {
    "solver",
    "certificate",
    "residual",
    "message",
    "witness",
    "direction",
    "contours",
    "regions",
    "polynomial",
}
"""Times, roundings, and what has more than one right value."""


@pytest.fixture(scope="module")
def engine(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}/")
        goes_live(page)

        def call(route, body):
            text = ask_in_page(page, route, body)
            return text if route.startswith("export") else json.loads(text)

        yield call


def assert_alike(ours, theirs, place=""):
    if isinstance(theirs, dict):
        for key in theirs.keys() - FREE:
            assert_alike(ours[key], theirs[key], f"{place}.{key}")
    elif isinstance(theirs, list):
        for one, other in zip(ours, theirs, strict=True):
            assert_alike(one, other, place)
    else:
        assert ours == (pytest.approx(theirs, rel=1e-5, abs=1e-6) if isinstance(theirs, float) else theirs), (
            place
        )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_worked_cases(engine, case):
    reply = engine("solve", case["request"])
    assert_proved(case["request"], reply)
    assert_alike(reply, case["expected"])


@pytest.mark.parametrize("mode", ["soft", "hard"])
def test_drawable_scenes_are_all_proved(engine, mode):
    for seed in range(150):
        scene = drawn_scene(seed, mode=mode)
        if mode == "hard" and scene.get("kernel") == "rbf":
            scene["gamma"] = 30  # A wide kernel on mixed classes can need more than float64.
        reply = engine("solve", scene)
        assert_proved(scene, reply)
        assert_alike(reply, {name: ask("solve", scene)[name] for name in ("status", "decision")}, seed)


@pytest.mark.parametrize(
    "scene",
    [
        moons(2000, C=10),
        moons(1000, kernel="rbf", gamma=1),
        noise(600, kernel="rbf", gamma=2000, mode="hard"),
    ],
    ids=["features", "low rank", "banded"],
)
def test_large_scenes_are_proved(engine, scene):
    assert_proved(scene, engine("solve", scene))


def test_a_kernel_is_not_taken_for_more_exact_than_it_is(engine):
    """With weights this large, an exp that has only float64's digits would prove wrong answers."""
    statuses = set()
    for seed in range(30):
        scene = noise(12, seed, kernel="rbf", gamma=1e-4 * 1.2**seed, mode="hard")
        statuses.add((reply := engine("solve", scene))["status"])
        if reply["status"] != "inexact":
            assert_proved(scene, reply)
    assert statuses == {"optimal", "inexact"}


@pytest.mark.parametrize(("route", "body"), EXAMPLES, ids=[route for route, _ in EXAMPLES])
def test_every_example_of_every_operation(engine, route, body):
    assert_alike(engine(route, body), ask(route, body))


@pytest.mark.parametrize(
    "choice",
    [{"loss": "hinge", "penalty": "l1", "lambda": 0.1}, {"loss": "hinge", "lambda": 0}, {"lambda": 0}],
)
def test_the_fits_that_are_linear_programs(engine, choice):
    for seed in range(30):
        scene = drawn_scene(seed, feature_map="product")
        request = {name: scene[name] for name in ("points", "labels", "bias", "feature_map")}
        request |= {"loss": "logistic"} | choice
        expected = ask("fit", request)
        names = ["status", *["objective"] * (expected["status"] == "optimal")]
        assert_alike(engine("fit", request), {name: expected[name] for name in names}, seed)


@pytest.mark.parametrize("name", GENERATORS)
def test_a_generated_set_has_the_very_same_points(engine, name):
    recipe = {"name": name, "seed": 2**31 - 1, "size": 500}
    np.testing.assert_array_equal(engine("generate", recipe)["points"], ask("generate", recipe)["points"])


@pytest.mark.parametrize(
    "content",
    [
        files.CSV.encode("utf-16"),
        files.CSV.replace("cat", "кошка домашняя").replace("dog", "собака").encode("cp1251"),
        files.ARFF.encode(),
        files.workbook(),
        files.workbook()[:900],
        files.workbook(far_cell="C1048576"),
    ],
    ids=["utf-16", "cp1251", "arff", "xlsx", "damaged", "far cell"],
)
def test_files_read_alike(engine, content):
    assert_alike(engine("import", content), outcome_of("import", content))


def test_a_matlab_file_is_told_what_to_be_saved_as(engine):
    assert "Save it as CSV" in engine("import", files.matlab())["reason"]


def test_links_move_between_the_hosts(engine, site):
    scene = ask("links/open", {"query": "dataset=moons&kernel=rbf&panel=path"})
    ours, theirs = engine("links", {"scene": scene, "qr": True}), ask("links", {"scene": scene})
    assert engine("links/open", {"query": theirs["link"].partition("?")[2]}) == scene
    assert ask("links/open", {"query": ours["link"].removeprefix(f"{site}/index.html?")}) == scene
    assert ours["embed"].startswith(f"{site}/embed.html?s=")
    assert (ours["snapshot"], ours["qr"][:14]) == (None, "data:image/svg")
    assert 'src="svm.svg"' in ours["snippets"]["image"]["code"]
