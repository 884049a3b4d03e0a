"""Every panel, on awkward scenes and in each kind of model, against an independent answer."""

import json
import re

import pytest

from svm_playground.schema.panels import PANELS
from tests.support.browser import SCENE_KEY, post, scene_document, until
from tests.support.panels import assert_panel, assert_readout
from tests.support.reference import Reference
from tests.support.scenes import disc_in_a_ring, moons

POINTS, LABELS = disc_in_a_ring()
SCENES = {
    "empty": {"points": [], "labels": []},
    "one class": {"points": POINTS[:3], "labels": LABELS[:3]},
    "inseparable": {"points": [*POINTS, POINTS[0]], "labels": [*LABELS, -1]},
    "ring": {"points": POINTS, "labels": LABELS},
}
# Between them, each space meets both margins, and each margin meets both switches on and off.
MODELS = [
    {"mode": "hard", "standardize": True},
    {"bias": False},
    {"space": "map", "mode": "hard"},
    {"space": "map", "feature_map": "paraboloid", "standardize": True},
    {"space": "kernel", "mode": "hard", "bias": False},
    {"space": "kernel", "kernel": "poly"},
]


def assert_every_number(app, document):
    reference = Reference(document)
    without_answer = ["empty", "one_class", "not_separable"][len(reference.classes)]
    assert_readout(app.settles_on("optimal" if reference.has_answer else without_answer), reference)
    for name, panel in PANELS.items():
        # Going through the menus would double the time. test_layout.py and test_pairs.py do go through them.
        app.page.locator(f"#tabs [data-panel={name}]").dispatch_event("click")
        assert app.panel_settles().page.locator(f"#{name}-panel").is_visible()
        assert_panel(app, name, reference)
        # Where each chart is measured by itself, the one on show speaks for the panel.
        shown = app.page.locator(f"#{name}-panel")
        part = shown if shown.locator("> .result").count() else shown.locator("> .turn:visible")
        assert not panel.is_docked or part.locator("> .status:not(:empty), > .result:visible").count() == 1
    app.press("Close the panel")


def open_by_link(app, document):
    """Through a link, which must also give the scene back as it was."""
    query = re.split("[?#]", post(app.url, "links", {"scene": document})["link"])[1]
    model = json.dumps(post(app.url, "links/open", {"query": query})["model"])
    app.page.evaluate("query => { location.hash = query }", query)
    saved = f"dispatchEvent(new Event('pagehide')) && JSON.parse(sessionStorage[{SCENE_KEY!r}]).model"
    until(app.page, f"Object.entries({model}).every(([name, value]) => ({saved})[name] === value)")
    opened = app.scene
    assert (opened["points"], opened["labels"]) == (document["points"], document["labels"])
    assert document["model"].items() <= opened["model"].items()


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
def test_every_panel_with_every_kind_of_model(visit, scene):
    app = visit(scene_document([], [])).settles_on("empty")
    for model in MODELS:
        open_by_link(app, document := scene_document(**SCENES[scene], **model))
        assert_every_number(app, document)


@pytest.mark.slow
def test_every_panel_with_ten_thousand_points(visit):
    app = visit(scene_document([], [])).settles_on("empty")
    open_by_link(app, document := scene_document(**moons(10_000), C=0.5))
    assert_every_number(app, document)
