"""Regression, outliers, ν and the squared hinge, each from the first click to a shared result."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_playground.api import call
from svm_playground.schema.sharing.scene import opening_scene, read_scene
from tests.support.browser import Playground, download, pick, screen, visible_controls
from tests.support.clipped_text import clipped_text

LINE = {
    "format": "svm-playground-scene",
    "version": 2,
    "task": "regress",
    "points": [[-2], [-1], [0], [1], [2]],
    "targets": [-1, -0.5, 1.5, 0.5, 1],
    "model": {"space": "linear", "C": 10, "epsilon": 0.2},
}
"""On y = x/2, but for the middle point."""


def linked(query):
    return call("links/open", {"query": query})


def solved(app):
    """The API's own answer for the scene that the page has stored."""
    scene = read_scene(app.settles_on().scene)
    return call(scene.route, scene.solve_fields())


def number(app, name):
    return float(app.figure(name).inner_text().strip("±()").replace("−", "-"))


def test_each_task_keeps_its_drawing_through_undo_a_reload_a_lesson_and_a_new_tab(visit):
    app = visit(prepare=lambda page: None).settles_on()
    drawings = {}
    for task, count in {"Classify": 21, "Regress": 41, "Outliers": 61}.items():
        app.choose(task)
        app.settles_on().input.click(-0.3, 1.9)
        drawings[task] = app.settles_on().scene
        assert len(drawings[task]["points"]) == count
    assert drawings["Regress"]["targets"][-1] == pytest.approx(1.9, abs=0.02)
    assert not {"labels", "targets"} & set(drawings["Outliers"])
    assert not {"Hard", "C slider", "ε slider", "Add −1"} & set(visible_controls(app.page))

    def has_every_drawing(tab):
        for task, drawing in drawings.items():
            tab.choose(task)
            assert tab.settles_on().scene["points"] == drawing["points"]

    app.press("Undo")
    app.press("Undo")
    expect(app.page.get_by_role("radio", name="Regress")).to_be_checked()
    app.press("Redo")
    app.press("Redo")
    app.page.reload()
    has_every_drawing(app.settles_on())
    has_every_drawing(Playground(app.page.context.new_page(), app.url).settles_on())
    app.page.goto(f"{app.url}/?lesson=soft-margin")
    app.settles_on().choose("Regress")
    has_every_drawing(app)


@pytest.mark.both_hosts
def test_a_tube_follows_its_points_and_its_edge_sets_epsilon(visit):
    app = visit(LINE).settles_on()
    reply = solved(app)
    (w,), b = reply["w"], reply["b"]
    assert (number(app, "margin"), number(app, "w")) == pytest.approx((0.2, w), abs=1e-3)
    expect(app.figure("errors")).to_have_text("1")
    assert app.input.shows("ink", (1.5, 1.5 * w + b)) == [True]
    assert app.input.shows("positive-region", (1.5, 1.5 * w + b + 0.1), (1.5, 1.5 * w + b + 0.4)) == [
        True,
        False,
    ]
    assert app.input.shows("positive", (0, 1)) == [True], "the outlier's slack"

    app.input.drag((0, 1.5), (0, 0), release=False)
    expect(app.page.locator("#point-detail")).to_contain_text("weight β = ")
    expect(app.figure("errors")).to_have_text("0")
    expect(app.page.locator("#point-title")).to_have_text("Point 3, inside the tube")
    app.page.mouse.up()
    app.settles_on()
    assert number(app, "w") == pytest.approx(0.4, abs=1e-3), "the flattest tube that reaches (±2, ±1)"

    app.input.drag((0.5, 0.4), (0.5, 0.7))
    assert app.settles_on().scene["model"]["epsilon"] == pytest.approx(0.5, abs=0.02)
    assert number(app, "w") == pytest.approx((1 - number(app, "margin")) / 2, abs=1e-3)
    app.press("Undo")
    assert app.settles_on().scene["model"]["epsilon"] == 0.2

    app.type_into("epsilon", "1.5")
    expect(app.settles_on("flat").readout).to_contain_text("The tube holds every point")
    app.press("Narrow the tube")
    app.settles_on().press("Probe a place")
    app.input.click(1.5, -1)
    expect(app.page.locator(".tooltip:visible")).to_contain_text("Predicted: 0.6")


def test_a_finger_sets_the_tube_and_nu_keeps_it(visit):
    app = visit(device=screen(390, 720), scene=opening_scene("regress").document()).settles_on()
    scene = read_scene(app.scene)
    (height,) = call("regress", scene.solve_fields() | {"predict": [[2.3]]})["predictions"]["values"]
    app.touch((app.input.pixel(2.3, height + 0.2), app.input.pixel(2.3, height + 0.4)))
    before = solved(app)
    assert before["epsilon"] == pytest.approx(0.4, abs=0.03)
    app.choose("ν")
    assert solved(app)["fitted"] == pytest.approx(before["fitted"], abs=2e-3)
    expect(app.page.locator("#nu-note")).to_contain_text("It sets ε = 0.")


def test_many_features_are_predicted_against_true_or_sliced(visit):
    app = visit(linked("dataset=hills")).settles_on()
    reply, scene = solved(app), app.scene
    assert number(app, "rmse") == pytest.approx(reply["rmse"], rel=0.01)
    worst = int(np.argmax(reply["slacks"]))
    app.input.click(reply["fitted"][worst], scene["targets"][worst])
    expect(app.page.locator("#point-title")).to_have_text(f"Point {worst + 1}, outside the tube")
    app.page.keyboard.press("Escape")
    app.choose("One feature")
    sliced = read_scene(app.settles_on().scene)
    through = np.median(sliced.points, axis=0)
    across = through[sliced.projection.feature] = 2.1
    (value,) = call("regress", sliced.solve_fields() | {"predict": [through.tolist()]})["predictions"][
        "values"
    ]
    assert app.input.shows("ink", (across, value)) == [True]


def test_a_boundary_closes_round_a_cloud_and_its_figure_says_so(visit):
    app = visit(path="/?task=outliers").settles_on()
    app.input.click(-2, 1.8)
    reply = solved(app)
    assert 60 in reply["outliers"]
    expect(app.figure("errors")).to_contain_text(f"{len(reply['outliers'])} (")
    assert app.input.shows("negative", (-2, 1.8)) == [True]
    app.input.drag((-2, 1.8), (0.1, -0.6), release=False)
    expect(app.page.locator("#point-title")).to_have_text("Point 61, an inlier")
    app.page.mouse.up()

    app.choose("Linear")
    expect(app.settles_on("no_margin").readout).to_contain_text("origin")
    expect(app.page.locator("#nu-control")).to_contain_text("no boundary up to")
    app.press("Use the smallest ball")
    reply = solved(app)
    assert number(app, "radius") == pytest.approx(reply["radius"], rel=0.01)
    rim = [np.add(reply["centre"], (0, way * reply["radius"])) for way in (1, -1)]
    assert app.input.shows("ink", *rim) == [True, True]
    app.press("Export")
    figure = download(app, "Figure as SVG").decode()
    assert [word in figure for word in ("inlier", "outlier", "class +1", "margin")] == [
        True,
        True,
        False,
        False,
    ]


def test_nu_states_the_same_margin_and_each_limit_has_a_remedy(visit):
    app = visit(linked("dataset=overlap&balance=0.3")).settles_on()
    before = solved(app)
    app.choose("ν")
    reply = solved(app)
    assert reply["decision"] == pytest.approx(before["decision"], abs=0.01)
    expect(app.page.locator("#nu-note")).to_contain_text(f"It equals C = {reply['equivalent_C']:.3g}")
    expect(app.page.locator("#nu-control")).to_contain_text("at most 0.6")
    app.choose("C")
    assert {name: app.scene["model"].get(name) for name in ("C", "nu")} == {"C": 1, "nu": None}
    assert app.scene["version"] == 1

    app.choose("ν")
    app.type_into("nu", "0.9")
    app.settles_on("nu_too_large").press("Lower ν to 0.6")
    app.settles_on().type_into("nu", "0.01")
    expect(
        app.settles_on("no_margin").page.locator(".legend:visible").get_by_text("reduced hull")
    ).to_be_visible()
    app.page.get_by_role("button", name="Raise ν to").click()
    assert app.settles_on().scene["model"]["nu"] > reply["nu_range"]["least"] > 0.01

    app.reach("checkbox", "Squared hinge").check()
    reply = solved(app)
    expect(app.figure("support")).to_have_text(f"{len(reply['support_vectors'])} of 60")
    legend = app.page.locator(".legend:visible")
    expect(legend.get_by_text("crosses (slack)")).to_be_visible()
    expect(legend.get_by_text("may cross the margin")).to_be_hidden()

    app.page.goto(f"{app.url}/?dataset=penguins3&nu=0.9")
    # Chinstrap against Adelie: 2 × 68 / 219.
    expect(app.settles_on("nu_too_large").readout).to_contain_text("in each machine, which here makes 0.621")


def test_a_small_cloud_on_a_phone_is_offered_the_nu_that_leaves_its_far_point_out(visit):
    points = [[-0.2, 0.7], [0.5, 0.2], [-0.5, -0.4], [0.2, -0.5], [-0.7, 0.2], [0, 0], [1.9, 1.5]]
    app = visit(opening_scene("outliers").document() | {"points": points, "recipe": None}, screen(390, 720))
    assert solved(app)["outliers"] == []
    app.page.get_by_role("button", name="Raise ν to").click()
    assert solved(app)["outliers"] == [6]

    app.page.touchscreen.tap(*app.input.pixel(*points[6]))
    expect(app.page.locator("#point-title")).to_have_text("Point 7, an outlier")
    app.press("Key")
    expect(app.page.locator(".key-menu").get_by_text("outlier", exact=True)).to_be_visible()


def test_a_regressions_dialogs_speak_of_no_class_or_margin(visit):
    app = visit(LINE).settles_on()
    for button, word in {"Export": "Curve", "Share": "Tube", "Help and keys": "Set ε"}.items():
        app.press(button)
        text = app.page.locator("dialog[open]").inner_text()
        assert word in text
        assert re.findall(r"(?i)\bclass(?:es)?\b|margin|boundary", text) == []
        app.page.keyboard.press("Escape")

    name = "load on the beam (in kilonewtons as measured at its middle)"
    pick(
        app, f"row,{name},sag\n" + "".join(f"{i + 1},{i * i / 7:.2f},{i / 3 + 0.11:.2f}\n" for i in range(30))
    )
    expect(app.page.locator("#choose-features option:checked")).to_have_text(name)
    assert app.page.locator("#preview-head th").nth(1).inner_text().endswith(name)
    assert (
        app.page.locator("#preview-head span").nth(1).evaluate("span => span.scrollWidth > span.clientWidth")
    )


def test_a_wide_regression_shows_its_scores_whole_on_small_screens(visit):
    app = visit(linked("dataset=diabetes"), screen(1000, 560)).settles_on()
    assert app.readout.evaluate("readout => readout.scrollHeight <= readout.clientHeight")
    app.page.set_viewport_size({"width": 390, "height": 720})
    expect(app.settles_on().figure("r2")).to_be_visible()
    assert clipped_text(app.page, "#readout") == []


def test_a_frame_offers_each_tasks_data_sets(visit):
    app = visit(path="/embed?controls=task,data,numbers").settles_on()
    for task, (title, name) in {
        "Classify": ("Moons", "moons"),
        "Regress": ("Step", "step"),
        "Outliers": ("Ring", "ring"),
    }.items():
        app.choose(task)
        app.settles_on().press(title)
        expect(app.page.locator(f"#datasets [value={name}]")).to_have_attribute("aria-current", "true")
