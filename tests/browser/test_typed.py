"""Typing a feature map or a kernel, its matrix, and comparing models."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import download, scene_document, until

XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
TWO = [[-1, 0], [1, 0]], [-1, 1]


def reopened(app, visit):
    app.press("Share")
    expect(app.page.locator("#share-link")).to_have_value(re.compile("s=1"))
    link = app.page.locator("#share-link").input_value()
    app.page.keyboard.press("Escape")
    return visit(path="/?" + link.partition("?")[2])


@pytest.mark.both_hosts
def test_a_typed_feature_is_typeset_and_a_fault_leaves_the_last_good_picture(visit):
    app = visit(scene_document(*XOR, mode="hard", space="map", features=["x1"])).settles_on("not_separable")
    field, row = app.page.get_by_label("Feature 1", exact=True), app.page.locator("#feature-rows li").first
    field.fill("2x₁X2")
    expect(row.locator("output")).to_have_text("w₁ = 0.5")
    expect(row.locator("msub")).to_have_count(3)
    expect(app.page.locator("#feature-note")).to_have_text("here the boundary is a point")
    good = app.settles_on().input.picture()

    field.fill("2x₁X2 + <img src=x>")
    expect(row.locator("mark")).to_have_text("<")
    assert (app.input.picture(), app.scene["model"]["features"]) == (good, ["2x₁X2"])
    expect(reopened(app, visit).figure("margin")).to_have_text("2")
    app.press("Undo")
    expect(field).to_have_value("x1")


def test_the_view_follows_the_number_of_features_and_the_user_picks_among_many(visit):
    app = visit(scene_document(*XOR, space="map", features=["x1", "x1*x2"])).settles_on()
    expect(app.feature.surface).to_be_visible()
    for place, text in enumerate(["x2", "sin(x1)"], 3):
        app.press("Add a feature")
        app.page.keyboard.type(text)
        expect(app.page.locator("#feature-rows output").nth(place - 1)).not_to_be_empty()
        expect(app.space.surface).to_be_visible()
    expect(app.page.locator("#space-note")).to_contain_text("only some features")
    app.page.get_by_label("View feature 3").uncheck()
    expect(app.feature.surface).to_be_visible()
    expect(reopened(app, visit).feature.surface).to_be_visible()
    app.press("Remove feature 1")
    expect(app.page.get_by_label("View feature 1", exact=True)).to_be_hidden()
    assert app.scene["model"]["features"] == ["x1*x2", "x2", "sin(x1)"]


def test_a_point_dragged_among_typed_features_gets_the_place_that_maps_there(visit):
    points = [[0, 0], [1, 1], [0.5, -1]]
    app = visit(scene_document(points, [-1, 1, 1], space="map", features=["exp(x1)", "x1 + x2"])).settles_on()
    until(app.page, "document.querySelector('#feature-rows msub')")
    app.feature.drag((1, 0), (2, 1))
    assert app.scene["points"][0] == pytest.approx([np.log(2), 1 - np.log(2)], abs=0.03)


def test_points_are_held_to_a_line(visit):
    app = visit(scene_document([[-1.5, 1], [0, 0.5], [1.5, -1]], [-1, 1, -1], mode="hard", space="map"))
    app.page.locator("#feature-map").select_option(label="Points on a line: x → (x, x²)")
    assert app.settles_on().scene["points"] == [[-1.5, 1], [0, 0.5], [1.5, -1]]
    app.page.get_by_label("Hold the points to a line").check()
    expect(app.page.get_by_text("Your points are kept under")).to_be_visible()
    app.settles_on().input.click(0.5, 1.5)
    app.input.drag((0, 0), (-0.5, -1))
    assert ([x2 for _, x2 in app.scene["points"]], app.scene["on_line"]) == ([0] * 4, True)
    expect(reopened(app, visit).page.locator("#on-line")).to_be_checked()
    for _ in range(3):
        app.press("Undo")
    assert (app.scene["points"][0], "on_line" in app.scene) == ([-1.5, 1], False)


@pytest.mark.both_hosts
def test_an_undefined_part_is_blank_and_an_undefined_point_is_named(visit):
    app = visit(scene_document([[0.5, 0], [2, 0]], [-1, 1], mode="hard", space="map", features=["log(x1)"]))
    assert app.settles_on().input.shows("negative-region", (0.25, 1.3), (-0.7, 1.3)) == [True, False]
    app.press("Probe a place")
    app.input.click(-1, 1)
    expect(app.page.locator("#notice")).to_contain_text("no value")
    app.settles_on().press("Probe a place")
    app.input.drag((0.5, 0), (-1, 0))
    expect(app.page.locator("#verdict")).to_contain_text("Undefined at point 1")


@pytest.mark.both_hosts
def test_a_ready_made_kernel_can_be_edited_and_one_that_is_none_is_explained(visit):
    app = visit(scene_document(*XOR, space="kernel")).settles_on()
    field = app.page.get_by_label("Kernel formula")
    app.page.locator("#kernel").select_option(label="Laplacian")
    expect(field).to_have_value("exp(-gamma*dist)")
    before = app.settles_on().figure("margin").inner_text()
    app.type_into("gamma", "0.1")
    expect(app.figure("margin")).not_to_have_text(before)
    field.fill("x1*z2")
    expect(app.page.locator("#kernel-formula-error")).to_contain_text("K(x, z) = 5 but K(z, x) = 6")
    field.fill("dist")
    app.settles_on("not_a_kernel").press("See its eigenvalues")
    expect(app.page.locator("#matrix-signs")).to_have_text("1 positive, 0 zero and 3 negative.")
    expect(app.page.locator("#gamma-control")).to_be_hidden()
    app.press("Try the RBF kernel")
    assert "kernel_formula" not in app.settles_on().scene["model"]


@pytest.mark.parametrize(
    "panel", ["points", "maths", "test", "beat", "losses", "path", "bounds", "shatter", "matrix", "compare"]
)
def test_every_panel_takes_typed_spaces(visit, panel):
    for words in ("features=sin(x1),x2", "features=x2", "kernel_formula=1/(1+dist)", "kernel_formula=dist"):
        app = visit(path=f"/?dataset=moons&size=20&panel={panel}&{words}")
        app.settles_on("not_a_kernel" if words.endswith("=dist") else "optimal").panel_settles()
        expect(app.page.locator(f"#{panel}-panel")).not_to_contain_text(
            re.compile("cannot be measured|NaN|undefined|Measuring"), use_inner_text=True
        )


@pytest.mark.both_hosts
def test_the_matrix_and_the_points_are_linked_both_ways(visit):
    scene = scene_document(
        [[1, 0], [0, 2], [-1, 1]], [1, -1, 1], space="kernel", kernel_formula="(1 + dot)^2"
    )
    app = visit(scene | {"panel": "matrix"}).settles_on()
    expect(app.page.locator("#matrix-numbers td")).to_have_text(
        ["25", "1", "9", "1", "4", "0", "9", "0", "9"]
    )
    plain = app.input.picture()
    app.page.locator("#matrix-numbers td").nth(2).click(force=True)
    expect(app.page.locator("#matrix-pair")).to_contain_text(
        "x = point 2 and z = point 3, K(x, z) = 9φ(x)·φ(z) = 9"
    )
    expect(app.page.locator("#point-title")).to_contain_text("Point 2")
    assert app.panel_settles().input.picture() != plain
    app.input.click(1, 0)
    expect(app.page.locator("#matrix-pair")).to_contain_text("x = point 1 and z = point 1, K(x, z) = 4")


@pytest.mark.both_hosts
def test_a_pinned_boundary_stays_follows_a_drag_and_goes_into_links_and_figures(visit):
    app = visit(scene_document(*TWO, mode="hard")).settles_on()
    app.press("Pin this model")
    app.page.locator("#bias").uncheck()
    app.input.drag((1, 0), (2, 0), release=False)
    assert app.settles_on().input.shows("pinned", (0.5, 1), (0, 1), reach=8) == [True, False]
    app.page.mouse.up()
    expect(reopened(app, visit).page.locator("#pinned")).to_contain_text(
        "Linear, hard margin. 2 support vectors"
    )
    app.press("Export")
    assert b'class="pinned boundary"' in download(app, "Figure as SVG")


@pytest.mark.both_hosts
def test_a_cell_of_the_grid_is_adopted_and_the_grid_is_linked_and_exported(visit):
    app = visit(scene_document(*XOR, mode="hard")).settles_on("not_separable")
    app.press("Side by side")
    cells = app.page.locator("#compare-cells button")
    expect(cells.first).to_have_text("Linearnot separable")
    cells.filter(has_text="Degree 2").click()
    assert app.settles_on().scene["model"]["degree"] == 2
    expect(app.page.locator("#compare-cells [aria-current=true]")).to_have_text("Degree 24 SV, 0 wrong")
    app.page.locator("#compare-panel").get_by_label("C", exact=True).check()
    expect(reopened(app, visit).page.locator("#compare-cells button").last).to_contain_text("C = 1000")
    app.press("Export")
    assert len(set(re.findall(rb">(C = [\d.]+)<", download(app, "Figure as SVG")))) == 9


def test_the_picture_names_its_formula_while_the_field_holds_another(visit):
    app = visit(scene_document(*XOR, space="kernel", kernel_formula="tanh(dot - 1)")).settles_on()
    field, check = app.page.get_by_label("Kernel formula"), app.page.locator("#kernel-check")
    expect(check).to_contain_text(re.compile("Not a kernel.*still proved"))
    field.fill("1 + x.y")
    expect(app.page.locator("#kernel-formula-error mark")).to_have_text("y")
    expect(check).to_have_text("Still showing K = tanh(x·z − 1)")

    app.page.route("**/api/v1/formulas", lambda route: route.abort())
    field.fill("(1 + x.z)^2")
    expect(app.page.locator("#kernel-formula-error")).to_contain_text("not answering")
    app.page.unroute("**/api/v1/formulas")
    expect(check).to_have_text("A kernel, on any points.")
    assert app.scene["model"]["kernel_formula"] == "(1 + x.z)^2"


@pytest.mark.both_hosts
def test_an_equation_has_no_coefficient_of_one_and_no_rounding_noise(visit):
    app = visit(scene_document(*XOR, mode="hard", space="kernel", kernel_formula="(1 + dot)^2")).settles_on()
    equation = app.figure("boundary")
    expect(equation).to_have_text(re.compile(r"^\s*x1x2\s*=\s*0\s*$"))
    app.choose("Feature map")
    app.page.locator("#feature-map").select_option(label="Type your own…")
    app.page.get_by_label("Feature 3", exact=True).fill("-max(x1*x2, -1)*||x||^2/2")
    expect(equation).to_have_text(re.compile(r"^\s*−φ3\s*=\s*0\s*$"))
