"""Classes, weights, typed spaces, a test file and standardizing, two by two, through the whole page."""

import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

from svm_playground.api import call
from svm_playground.schema.panels import PANELS
from svm_playground.schema.sharing.scene import read_scene
from tests.support.browser import download
from tests.support.figures import saved
from tests.support.pairwise import ROWS, scene_for
from tests.support.panels import NONSENSE, assert_no_nonsense, assert_panel, assert_readout
from tests.support.reference import Reference
from tests.support.tabs import ON_SITE

CASES = [pytest.param(row, marks=ON_SITE if "site" in row else []) for row in ROWS]


def link_to(scene):
    return re.split("[?#]", call("links", {"scene": scene})["link"])[1]


def assert_shows_a_result_or_a_reason(app, name):
    if PANELS[name].is_docked:
        shown = app.page.locator(f"#{name}-panel").locator(
            ":is(.status:not(:empty), .result, .chart):visible"
        )
        assert shown.count(), name


def assert_every_chart_and_trace(app, name, reference):
    assert_panel(app, name, reference)
    assert_shows_a_result_or_a_reason(app, name)
    for choice in app.page.locator(f"#{name}-panel").locator('[name$="-chart"], [name$="method"]').all():
        if choice.evaluate("radio => radio.checkVisibility() && radio.matches(':enabled:not(:checked)')"):
            choice.check()
            assert_no_nonsense(app.panel_settles(), name)
            assert_shows_a_result_or_a_reason(app, name)


@pytest.mark.slow
@pytest.mark.parametrize("row", CASES, ids=" ".join)
def test_each_pair_gives_the_independent_answer_or_says_why_not(visit, request, row):
    scene = scene_for(row)
    checked, reference = read_scene(scene), Reference(scene)
    url = request.getfixturevalue("site" if "site" in row else "server")
    app = visit(url=url, path=f"/{'embed' if 'frame' in row else 'index'}.html?{link_to(scene)}").settles_on()
    shown = app.readout.inner_text()
    assert_readout(app, reference)

    app.input.click(1.9, 1.9)
    expect(app.readout).not_to_have_text(shown, use_inner_text=True)
    app.page.keyboard.press("Control+z")
    expect(app.settles_on().readout).to_have_text(shown, use_inner_text=True)

    if "frame" in row:
        for name in (name for name, panel in PANELS.items() if panel.is_docked):
            app.page.evaluate("link => { location.hash = link }", link_to(scene | {"panel": name}))
            expect(app.page.locator(f"#{name}-panel")).to_be_visible()
            app.settles_on()
            assert_every_chart_and_trace(app, name, reference)
        return
    for name, panel in PANELS.items():
        app.press(panel.title)
        assert_every_chart_and_trace(app, name, reference)
    app.press("Export")
    assert not NONSENSE.search(saved(app, "SVG").decode())
    _, *rows = csv.reader(io.StringIO(download(app, "Points as CSV").decode()))
    assert [[float(x1), float(x2)] for x1, x2, *_ in rows] == scene["points"]
    kept = read_scene(json.loads(download(app, "Scene as JSON"))).document()
    on_screen = {name: read_scene(app.scene).document()[name] for name in ("panel", "panel_settings")}
    assert kept | {"view": None} == checked.document() | on_screen | {"view": None, "notation": "C"}
