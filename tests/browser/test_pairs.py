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

NONSENSE = re.compile(r"NaN|undefined|Infinity|\bnull\b|\[object|Measuring…")


def link_to(scene):
    return re.split("[?#]", call("links", {"scene": scene})["link"])[1]


def assert_works_or_says_why(app, name):
    shown = app.panel_settles().page.locator(f"#{name}-panel")
    expect(shown).not_to_contain_text(NONSENSE, use_inner_text=True)
    assert "NaN" not in shown.inner_html(), name
    if PANELS[name].is_docked:
        expect(shown.locator(":is(.status:not(:empty), .result, .chart):visible").first, name).to_be_visible()


def assert_every_chart_and_trace(app, name):
    assert_works_or_says_why(app, name)
    for choice in app.page.locator(f"#{name}-panel").locator('[name$="-chart"], [name$="method"]').all():
        if choice.is_visible() and choice.is_enabled() and not choice.is_checked():
            choice.check()
            assert_works_or_says_why(app, name)


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS, ids=" ".join)
def test_each_pair_works_or_says_why(visit, request, row):
    scene = scene_for(row)
    checked = read_scene(scene)
    url = request.getfixturevalue("site" if "site" in row else "server")
    app = visit(url=url, path=f"/{'embed' if 'frame' in row else 'index'}.html?{link_to(scene)}").settles_on()
    shown = app.readout.inner_text()
    if checked.model.pair is None:
        support = call(checked.route, checked.solve_fields())["support_vectors"]
        expect(app.figure("support")).to_contain_text(f"{len(support)} of")

    app.input.click(1.9, 1.9)
    expect(app.readout).not_to_have_text(shown, use_inner_text=True)
    app.page.keyboard.press("Control+z")
    expect(app.settles_on().readout).to_have_text(shown, use_inner_text=True)

    if "frame" in row:
        for name in (name for name, panel in PANELS.items() if panel.is_docked):
            app.page.evaluate("link => { location.hash = link }", link_to(scene | {"panel": name}))
            expect(app.page.locator(f"#{name}-panel")).to_be_visible()
            assert_every_chart_and_trace(app, name)
        return
    for name, panel in PANELS.items():
        app.press(panel.title)
        assert_every_chart_and_trace(app, name)
    app.press("Export")
    assert not NONSENSE.search(saved(app, "SVG").decode())
    assert len(list(csv.DictReader(io.StringIO(download(app, "Points as CSV").decode())))) == 18
    kept = read_scene(json.loads(download(app, "Scene as JSON"))).document()
    assert kept | {"view": None} == checked.document() | {"view": None}
