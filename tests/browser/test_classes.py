"""Several classes, weights, and a test set of one's own."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, download, pick, scene_document
from tests.support.scenes import clumps
from tests.support.solving import ask

THREE = [[-1.5, -1], [-1, -1.5], [1.5, -1], [1, -1.5], [0, 1], [0.5, 1.5]], [-1, -1, 1, 1, 2, 2]
PETS = "size,mass,kind\n1,1.5,cat\n2,1,cat\n5,1.5,dog\n6,2,dog\n3,5,emu\n4,6.5,emu\n"


def test_a_third_class_is_drawn_and_undone(visit):
    app = visit(scene_document(THREE[0][:4], THREE[1][:4])).settles_on()
    app.press("Add a class")
    app.input.click(0, 1)
    expect(app.page.locator("#machine")).to_contain_text("All 3 machines")
    assert app.settles_on().scene["labels"] == [-1, -1, 1, 1, 2]
    assert app.input.shows("class-c", (0, 1), reach=4) == [True]
    app.press("Undo")
    expect(app.page.locator("#machines")).to_be_hidden()


@pytest.mark.both_hosts
def test_a_drag_is_followed_and_one_machine_has_its_own_margin_in_a_link(visit):
    app = visit(scene_document(*THREE, mode="hard")).settles_on()
    before = app.figure("margin").inner_text()
    app.input.drag((0, 1), (0.6, -0.6), release=False)
    expect(app.figure("margin")).not_to_have_text(before)
    app.page.mouse.up()
    app.page.locator("#machine").select_option(label="B against A")
    expect(app.figure("margin")).to_have_text("1")
    expect(app.figure("support")).to_have_text("2 of 4")
    app.press("Share")
    expect(app.page.locator("#share-link")).to_have_value(re.compile("s=1"))
    other = visit(path="/?" + app.page.locator("#share-link").input_value().partition("?")[2]).settles_on()
    expect(other.figure("support")).to_have_text("2 of 4")


@pytest.mark.parametrize("panel", ["maths", "beat", "losses", "path", "bounds"])
def test_a_two_class_panel_waits_for_a_machine_and_then_works_on_it(visit, panel):
    scene = clumps(30, [-1, 1, 2])
    app = visit(scene_document(scene["points"], scene["labels"]) | {"panel": panel}).settles_on()
    shown = app.page.locator(f"#{panel}-panel")
    expect(shown).to_contain_text("Choose one under", use_inner_text=True)
    app.page.locator("#dock-machine").select_option(label="C against A")
    expect(app.figure("support")).to_contain_text("of 20")
    app.panel_settles()
    expect(shown).not_to_contain_text(re.compile("Choose one under|cannot be measured"), use_inner_text=True)


def test_the_doubts_are_hatched_on_request(visit):
    app = visit(scene_document(*THREE, strategy="ovr")).settles_on()
    plain = app.input.picture()
    expect(app.page.locator("#settings-in-use")).to_have_text("against the rest")
    app.reach("checkbox", "Show where none or several claim").check()
    assert app.input.picture() != plain


def test_the_weights_of_a_class_and_of_a_point_reach_the_answer(visit):
    points, labels = [[x, 0] for x in (-2, -1, 1, 0, 1.5, 2)], [-1, -1, -1, 1, 1, 1]
    app = visit(scene_document(points, labels)).settles_on()
    app.type_into("class-weight-B", "4")
    app.input.click(1, 0)
    app.type_into("point-weight", "2.5")
    weights = [1, 1, 2.5, 1, 1, 1]
    assert (app.settles_on().scene["weights"], app.scene["model"]["class_weight"]) == (weights, {"1": 4})
    reply = ask(
        "solve", {"points": points, "labels": labels, "sample_weight": weights, "class_weight": {"1": 4}}
    )
    assert float(app.figure("margin").inner_text()) == pytest.approx(reply["margin"], abs=0.005)
    app.type_into("point-weight", "-1")
    expect(app.page.locator("#point-weight")).to_have_attribute("aria-invalid", "true")
    assert app.scene["weights"] == weights


@pytest.mark.both_hosts
def test_a_file_of_three_classes_gets_its_own_test_file_and_a_probe(visit):
    app = visit().settles_on()
    pick(app, PETS)
    app.press("Use these points")
    expect(app.page.locator("#machine")).to_contain_text("emu against cat")
    app.press("Test error")
    app.press("Your own test points…")
    app.page.locator("#pasted").fill("mass;kind;size\n1;EMU;1,5\n6;emu;3\n2;fox;2\n1;dog;6\n")
    app.press("Use these cells")
    expect(app.page.locator("#test-source-notes")).to_contain_text('"fox" (1)')
    expect(app.page.locator("#test-error")).to_have_text(re.compile("33"))
    assert app.scene["test"] == {"points": [[1.5, 1], [3, 6], [6, 1]], "labels": [2, 2, 1]}
    assert len(app.scene["points"]) == 6

    app.page.locator("#test-panel [data-tool=probe]").click()
    app.input.click(5.5, 1.2)
    expect(app.page.locator("#input-figure .tooltip")).to_contain_text("dog")
    assert len(app.scene["points"]) == 6
    app.press("Export")
    again = ask("import", download(app, "Points as CSV"))
    assert again["classes"] == ["cat", "dog", "emu"]


def test_the_choice_of_columns_can_be_changed_after_a_clean_import(visit):
    app = visit().settles_on()
    pick(app, PETS.replace("emu", "dog"))
    expect(app.figure("support")).to_contain_text("of 6")
    before = app.scene
    app.press("Columns and classes…")
    expect(app.page.locator("#preview-body tr").first).to_have_text(re.compile(r"1\s*1\.5\s*cat"))
    app.page.locator("#choose-x1").select_option("mass")
    app.page.locator("#choose-x2").select_option("size")
    app.press("Use these points")
    expect(app.page.locator("#import")).to_be_hidden()
    assert app.scene["points"] == np.fliplr(before["points"]).tolist()


def test_confirming_the_same_columns_keeps_the_test_points(visit):
    app = visit().settles_on()
    pick(app, PETS)
    app.press("Use these points")
    app.press("Test error")
    app.press("Your own test points…")
    app.page.locator("#pasted").fill(PETS)
    app.press("Use these cells")
    expect(app.page.locator("#own-test-note")).to_contain_text("6 test points")
    app.page.locator("#rechoose").click()
    app.press("Use these points")
    expect(app.page.locator("#import")).to_be_hidden()
    assert len(app.settles_on().scene["test"]["points"]) == 6


def test_one_machines_bounds_count_only_its_own_points(visit):
    app = visit(path="/?dataset=blobs&panel=bounds").settles_on()
    app.page.locator("#dock-machine").select_option(label="C against B")
    expect(app.page.locator("#bounds-bars")).to_contain_text("m = 40 points")


def test_the_tools_menu_closes_on_a_choice(visit):
    app = visit(device=PHONE).settles_on()
    app.press("Probe a place")
    expect(app.page.locator(".tool-menu .menu")).to_be_hidden()


def test_against_the_rest_the_balanced_weights_are_those_of_the_machine_shown(visit):
    points, labels = [*THREE[0], [0, 1.5], [0.5, 1]], [*THREE[1], 2, 2]
    app = visit(scene_document(points, labels, strategy="ovr", class_weight="balanced")).settles_on()
    app.page.get_by_text("More settings").click()
    expect(app.page.locator("#own-balance-note")).to_be_visible()
    for machine, weights in {"All 3 machines": "2 2 1", "A against the rest": "2 0.667 0.667"}.items():
        app.page.locator("#machine").select_option(label=machine)
        for letter, weight in zip("ABC", weights.split(), strict=True):
            expect(app.page.locator(f"#class-weight-{letter}")).to_have_value(weight)
