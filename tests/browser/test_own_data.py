import json
import struct

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, download, pick, scene_document
from tests.support.files import CSV, POINTS
from tests.support.scenes import moons

PEOPLE = (
    "age,salary,height,<img src=x onerror=alert(1)>\n"
    + "".join(
        f"{20 + 4 * i},{30_000 + 9000 * (i * 7 % 10)},1.{60 + i},{['<b>no</b>', 'yes', 'maybe'][i // 4]}\n"
        for i in range(10)
    )
    + ",1,1.5,yes\n"
)


def test_a_thumbnail_shows_the_points_that_its_button_gives(visit):
    app = visit().settles_on()
    app.press("Moons")
    expect(app.figure("support")).to_contain_text("of 80")
    x1, x2 = app.scene["points"][0]
    dots = app.page.locator("button[value=moons] [data-class=B]").get_attribute("d")
    assert dots.startswith(f"M{round(25 * (x1 + 2))} {round(25 * (2 - x2))}h0")
    app.page.get_by_text("Size, noise and balance").click()
    app.type_into("size", "33")
    expect(app.figure("support")).to_contain_text("of 33")


@pytest.mark.both_hosts
def test_a_wide_file_asks_for_columns_and_then_names_and_fits_the_plot(visit):
    app = visit().settles_on()
    pick(app, PEOPLE)
    expect(app.page.locator("#preview-head")).to_contain_text("<img src=x")
    app.page.locator("#choose-features").select_option("two")
    app.page.get_by_label("Classes to keep").select_option("")
    app.page.get_by_label("Class +1", exact=True).select_option("<b>no</b>")
    app.page.get_by_label("Class −1", exact=True).select_option(label="all the others")
    app.press("Use these points")
    expect(app.page.locator("#stage .of-class").first).to_have_text("+1: <b>no</b>")
    expect(app.page.locator("#skipped-rows")).to_have_text('Line 12: "age" is missing')
    app.settles_on()
    (left, right), (bottom, top) = app.input.window
    assert (right - left, top - bottom) == pytest.approx((1.2 * 36, 1.2 * 81_000))
    app.press("Standardize")
    assert app.settles_on().scene["model"]["standardize"]
    assert app.scene["names"]["x2"] == "salary"
    app.press("Undo")
    app.press("Undo")
    expect(app.figure("support")).to_contain_text("of 20")
    assert app.input.window[1].tolist() == pytest.approx([-2.2, 2.2])


@pytest.mark.parametrize("way", ["paste", "drop"])
def test_cells_can_be_pasted_and_a_file_dropped(visit, way):
    app = visit(permissions=["clipboard-read", "clipboard-write"]).settles_on()
    if way == "paste":
        app.page.evaluate("text => navigator.clipboard.writeText(text)", CSV.replace(",", "\t"))
        app.page.keyboard.press("ControlOrMeta+v")
    else:
        make = (
            "text => { const held = new DataTransfer(); held.items.add(new File([text], 'a')); return held; }"
        )
        app.page.dispatch_event("main", "drop", {"dataTransfer": app.page.evaluate_handle(make, CSV)})
    expect(app.figure("support")).to_contain_text("of 4")
    assert app.scene["points"] == POINTS


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("just words", "data.csv has no rows with two numbers"),
        (json.dumps(scene_document([], [], C=-1)), "its C is not valid"),
    ],
)
def test_a_failed_import_leaves_the_scene_as_it_was(visit, content, reason):
    before = scene_document([[0, 0], [1, 1]], [1, -1])
    app = visit(before).settles_on()
    pick(app, content)
    expect(app.page.locator("#import-error")).to_contain_text(reason)
    assert app.scene == before


@pytest.mark.both_hosts
def test_a_saved_scene_imports_back_whole_and_the_figure_downloads(visit):
    app = visit().settles_on()
    pick(app, CSV)
    expect(app.figure("support")).to_contain_text("of 4")
    app.choose("Kernel")
    app.type_into("gamma", "0.02")
    scene = app.settles_on().scene
    app.press("Export")
    saved = download(app, "Scene as JSON").decode()
    assert struct.unpack(">II", download(app, "Figure as PNG")[16:24]) == (2560, 1440)
    assert b">+1: dog</text>" in download(app, "Figure as SVG")
    assert download(app, "Points as CSV").startswith('\ufeff"x","y","label","alpha"'.encode())
    assert "gamma=0.02" in app.page.locator("#code").input_value()

    other = visit().settles_on()
    pick(other, saved)
    expect(other.figure("support")).to_contain_text("of 4")
    assert other.scene == scene


def test_the_test_set_follows_a_change_of_column_and_a_scene_file_keeps_the_test_method(visit):
    app = visit().settles_on()
    pick(
        app, "age,pay,kids,sex\n" + "".join(f"{i}.5,{i % 5}.25,{i % 3}.75,{'FM'[i % 2]}\n" for i in range(12))
    )
    app.page.locator("#choose-features").select_option("two")
    app.press("Use these points")
    app.press("Test error")
    app.press("Your own test points…")
    app.page.locator("#pasted").fill("sex,kids,pay,age\nF,3.5,2.5,1.5\nM,6.5,5.5,4.5")
    app.page.locator("#use-pasted").click()
    expect(app.page.locator("#own-test-note")).to_contain_text("2 test points")
    app.choose("5-fold")
    app.page.locator("#rechoose").click()
    app.page.locator("#choose-x2").select_option("kids")
    app.press("Use these points")
    expect(app.page.locator("#import")).to_be_hidden()
    assert app.scene["test"] == {"points": [[1.5, 3.5], [4.5, 6.5]], "labels": [-1, 1]}
    app.press("Undo")
    assert (app.scene["names"]["x2"], app.scene["test"]["points"][0]) == ("pay", [1.5, 2.5])
    app.press("Export")
    other = visit().settles_on()
    pick(other, download(app, "Scene as JSON").decode())
    expect(other.page.get_by_role("radio", name="5-fold")).to_be_checked()


def test_undo_in_a_field_takes_back_what_was_entered_there(visit):
    app = visit().settles_on()
    app.type_into("cost", "50")
    app.page.keyboard.type("7")
    for text in ("50", "1"):
        app.page.keyboard.press("ControlOrMeta+z")
        expect(app.page.locator("#cost")).to_have_value(text)
        assert app.scene["model"]["C"] == int(text)


@pytest.mark.both_hosts
def test_test_error_is_shown_beside_training_error_with_its_points(visit):
    app = visit().settles_on()
    app.press("Overlap")
    app.press("Test error")
    expect(app.page.locator("#test-note")).to_contain_text("1,000 new points")
    assert sum(map(int, app.page.locator("#test-confusion th ~ td:not(.is-share)").all_inner_texts())) == 1000
    plain = app.settles_on().input.picture()
    app.page.get_by_label("Show test points").check()
    expect(app.page.locator(".stage-foot").get_by_text("test point", exact=True)).to_be_visible()
    assert app.input.picture() != plain
    app.choose("5-fold")
    expect(app.page.locator("#test-note")).to_contain_text("each of 5 parts")
    assert sum(map(int, app.page.locator("#test-confusion th ~ td:not(.is-share)").all_inner_texts())) == 60


def test_the_heat_map_fills_in_can_be_cancelled_and_applies_a_cell(visit):
    scene = moons(30)
    app = visit(scene_document(scene["points"], scene["labels"], space="kernel")).settles_on()
    app.press("Test error")
    app.choose("Search")
    held = []
    app.page.route(
        "**/api/v1/grid-search", lambda route: held.append(route) or len(held) > 3 or route.continue_()
    )
    app.press("Search")
    expect(app.page.locator("#grid-progress")).to_have_attribute("value", "3")
    app.press("Cancel")
    app.page.unroute("**/api/v1/grid-search")
    filled = app.page.locator("#grid-cells button", has_text="%")
    expect(filled).to_have_count(3)
    filled.last.click()
    assert [app.settles_on().scene["model"][name] for name in ("C", "gamma")] == [1, 0.01]
    app.press("Search")
    expect(app.page.locator("#grid-note")).to_contain_text("Lowest")
    expect(filled).to_have_count(48)


@pytest.mark.both_hosts
def test_only_a_map_that_separates_the_points_is_offered(visit):
    app = visit(scene_document([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1], mode="hard"))
    app.settles_on("not_separable").press("Try (x₁, x₂, x₁x₂)")
    app.settles_on("optimal")


def test_on_a_phone_the_plot_stays_put_while_the_sheet_scrolls_and_changes(visit):
    app = visit(device=PHONE).settles_on()
    before = app.input.surface.bounding_box()
    app.page.get_by_role("radio", name="Kernel").tap()
    app.type_into("cost", "1000")
    app.press("Circle")
    app.choose("Linear")
    app.choose("Hard")
    assert app.settles_on("not_separable").input.surface.bounding_box() == before
    assert app.page.locator("#side").evaluate("side => side.scrollHeight > side.clientHeight")


def test_a_measured_file_switches_the_task_takes_a_test_file_and_can_be_read_for_outliers(visit):
    app = visit(scene_document(POINTS, [-1, 1, 1, -1])).settles_on()
    page = app.page
    pick(
        app,
        "area,garden,price\n" + "".join(f"{50.5 + 4 * i},{i % 3}.5,{9000 + 70 * i * i}\n" for i in range(14)),
    )
    expect(page.get_by_label("Target column")).to_have_value("price")
    expect(page.locator("#target-note")).to_contain_text("“price” spans 12,000")
    app.press("Use these points")
    scene = app.settles_on().scene
    assert (scene["task"], scene["targets"][1], scene["points"][1]) == ("regress", 9070, [54.5, 1.5])
    assert (scene["model"]["standardize"], scene["model"]["standardize_target"]) == (True, True)

    app.press("Test error")
    app.press("Your own test points…")
    page.locator("#pasted").fill("price,garden,area\n9100,0.5,60\n9900,1.5,70")
    page.locator("#use-pasted").click()
    expect(page.locator("#import")).to_be_hidden()
    assert app.scene["test"] == {"points": [[60, 0.5], [70, 1.5]], "targets": [9100, 9900]}
    page.locator("#rechoose").click()
    page.get_by_label("Target column").select_option("area")
    app.press("Use these points")
    expect(page.locator("#import")).to_be_hidden()
    assert app.scene["test"] == {"points": [[0.5, 9100], [1.5, 9900]], "targets": [60, 70]}
    app.press("Export")
    assert download(app, "Points as CSV").startswith('\ufeff"garden","price","area","fitted"'.encode())
    page.keyboard.press("Escape")

    page.locator("#rechoose").click()
    page.get_by_label("Predict", exact=True).select_option("outliers")
    app.press("Use these points")
    expect(page.locator("body")).to_have_attribute("data-task", "outliers")
    assert app.settles_on().scene["points"][1] == [54.5, 1.5, 9070]
    app.choose("Classify")
    assert app.settles_on().scene["points"] == POINTS
