import re

import pytest
from playwright.sync_api import expect

from svm_playground.schema.sharing.scene import opening_scene
from tests.support.browser import DESKTOP, PHONE, scene_document
from tests.support.scenes import disc_in_a_ring
from tests.support.server import ROOT

RING = disc_in_a_ring()
SEARCH = {"panel": "test", "panel_settings": {"chart": "search"}}
BY_HAND = scene_document([[-1, 0], [1, 0]], [-1, 1]) | {"panel": "dual", "panel_settings": {"chart": "own"}}
STATES = {
    "line": (None, "optimal", ["Points", "Select point 3"]),
    "squares": (scene_document(*RING, space="map"), "optimal", ["The maths"]),
    "kernel": (
        scene_document(*RING, space="kernel", kernel="poly", standardize=True),
        "optimal",
        ["The maths"],
    ),
    "not separable": (scene_document(*RING, mode="hard"), "not_separable", ["The maths"]),
    "empty": (scene_document([], []), "empty", ["Points"]),
    "test error": (
        scene_document(*RING, space="kernel"),
        "optimal",
        ["Moons", "Test error"],
    ),
    "search": (scene_document(*RING, space="kernel") | SEARCH, "optimal", ["Search"]),
    "regression": (opening_scene("regress").document(), "optimal", ["Pin this model"]),
    "outliers": (opening_scene("outliers").document(), "optimal", []),
    "menu": (None, "optimal", ["Explore"]),
    "tools": (None, "optimal", ["Probe a place", "More tools"]),
    "present": (
        scene_document(*RING, space="map") | {"lesson": "slack-and-c"},
        "optimal",
        ["Present", "Text"],
    ),
    "earlier": (scene_document(*RING, space="map"), "optimal", ["Circle", "Earlier points…"]),
    "import": (None, "optimal", ["Penguins", "Columns and classes…"]),
    **{
        title: (None, "optimal", [title])
        for title in ("Beat the SVM", "Losses", "Path over C", "Generalization", "Shattering", "Lessons")
    },
    "typed features": (
        scene_document(*RING, space="map", features=["x1^2", "x2^2", "x1", "x2"]),
        "optimal",
        [],
    ),
    "not a kernel": (
        scene_document(*RING, space="kernel", kernel_formula="dist"),
        "not_a_kernel",
        ["Kernel matrix"],
    ),
    "pinned": (scene_document(*RING, space="kernel"), "optimal", ["Pin this model", "Side by side"]),
    "forces": (None, "optimal", ["The dual"]),
    "by hand": (BY_HAND, "optimal", []),
    "steps": (None, "optimal", ["Step by step", "Step forward"]),
    "capacity": (None, "optimal", ["Capacity"]),
    "lesson": (scene_document(*RING, space="map") | {"lesson": "kernel-trick"}, "optimal", []),
    "export": (None, "optimal", ["Export"]),
    "share": (None, "optimal", ["Share"]),
    "help": (None, "optimal", ["Help and keys"]),
}


def assert_accessible(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    options = {"iframes": False, "preload": False, "rules": {"target-size": {"enabled": True}}}
    # Describing every element that passes would take longer than the checks.
    violations = page.evaluate(
        "options => axe.run(options).then((report) => report.violations)",
        options | {"resultTypes": ["violations"]},
    )
    assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(("device", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
@pytest.mark.parametrize("name", STATES)
def test_no_axe_violations_and_nothing_scrolls_sideways(visit, name, device, theme):
    scene, state, buttons = STATES[name]
    app = visit(scene, device, color_scheme=theme).settles_on(state)
    for button in buttons:
        app.press(re.compile("^Share") if button == "Share" else button)
    assert_accessible(app.settles_on(state).panel_settles().page)


@pytest.mark.parametrize("query", ["dataset=moons&kernel=rbf", "lesson=why-the-hinge"])
def test_the_embedded_frame_has_no_axe_violations(visit, query):
    app = visit(device=PHONE, path=f"/embed?{query}")
    assert_accessible(app.settles_on().panel_settles().page)


def test_on_a_phone_the_whole_plot_is_on_the_first_screen(visit):
    box = visit(device=PHONE).settles_on().input.surface.bounding_box()
    assert box["y"] + box["height"] < 600
    assert box["width"] > 290


def test_the_result_is_announced(visit):
    app = visit(scene_document([[-1, 0], [1, 0]], [-1, 1]))
    expect(app.page.get_by_role("status")).to_have_text(
        "Proved optimal. Margin 1. Support vectors: 2 of 2. Misclassified: 0."
    )


def test_the_theme_and_presenting_reach_the_canvas_and_outlast_a_reload(visit):
    app = visit(scene_document([[-1, 0], [1, 0]], [-1, 1])).settles_on()

    def mark_reaches(pixels):
        x, y = app.input.pixel(1, 0)
        return app.input.has_colour("positive", [(x + pixels, y)], 0.5) == [True]

    assert not mark_reaches(7)
    app.press("Dark theme")
    app.press("Present")
    app.page.reload()
    app.settles_on()
    assert mark_reaches(7)
    expect(app.page.locator("html")).to_have_css("color-scheme", "dark")
    assert app.input.shows("positive-region", (2.3, 1.3)) == [True]
    assert_accessible(app.page)
