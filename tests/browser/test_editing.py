import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, scene_document, until

POINTS, LABELS = [[-1, 0], [1, 0], [1.5, 1]], [-1, 1, 1]
SCENE = scene_document(POINTS, LABELS, mode="hard")


def near(*place):
    return pytest.approx(place, abs=0.03)


@pytest.mark.both_hosts
def test_a_drag_keeps_its_grab_offset_and_undoes_in_one_step(visit):
    app = visit(SCENE).settles_on()
    app.input.drag((1.05, 0.05), (0.55, -0.95))
    assert app.scene["points"][1] == near(0.5, -1)
    app.press("Undo")
    assert app.scene["points"] == POINTS
    app.page.keyboard.press("Control+y")
    assert app.scene["points"][1] == near(0.5, -1)


def test_the_mouse_adds_relabels_erases_and_sprays(visit):
    app = visit(SCENE).settles_on()
    app.input.click(0, 1.5)
    app.page.keyboard.down("Shift")
    app.input.click(0, -1.5)
    app.page.keyboard.up("Shift")
    assert app.scene["labels"] == [*LABELS, 1, -1]
    app.input.click(0, -1.5, button="right")
    app.press("Relabel points")
    app.input.click(0, 1.5)
    assert app.scene["labels"] == [*LABELS, -1]
    app.press("Spray points")
    app.input.drag((2.5, -1.5), (3.5, -1.5))
    assert len(app.scene["points"]) > 12
    app.press("Undo")
    assert len(app.scene["points"]) == 4
    app.choose("Erase")
    app.input.drag((-2, 0), (2, 0))
    assert app.scene["points"] == [[1.5, 1], near(0, 1.5)]


def test_snapping_puts_points_on_round_numbers(visit):
    app = visit(SCENE).settles_on()
    app.press("Snap to grid")
    app.input.click(-2.04, 1.47)
    app.input.drag((1, 0), (0.77, -0.52))
    assert app.scene["points"] == [[-1, 0], [0.8, -0.5], [1.5, 1], [-2, 1.5]]


def test_a_point_moves_without_dragging(visit):
    app = visit(SCENE).settles_on()
    app.input.click(1, 0)
    app.press("Move")
    app.input.click(2, -1)
    assert app.scene["points"][1] == near(2, -1)
    app.type_into("point-x1", "−1/4")
    assert app.scene["points"][1][0] == -0.25


def test_the_keyboard_does_everything(visit):
    app = visit(SCENE).settles_on()
    keys = app.page.keyboard
    app.press("Snap to grid")
    app.input.surface.focus()
    for key in ["2", "ArrowUp", "ArrowUp", "Enter"]:
        keys.press(key)
    assert (app.scene["points"][3], app.scene["labels"][3]) == ([0, 0.2], -1)
    for key in ["p", "Shift+ArrowRight", "ArrowUp", "f"]:
        keys.press(key)
    assert (app.scene["points"][3], app.scene["labels"][3]) == ([0.5, 0.3], 1)
    expect(app.page.locator("#announcer")).to_contain_text("Point 4, on the margin, class +1, at 0.5, 0.3")
    keys.press("Delete")
    assert app.scene["points"] == POINTS
    keys.press("s")
    keys.press("Enter")
    assert len(app.scene["points"]) == 8

    before = app.input.window
    keys.press("+")
    assert np.ptp(app.input.window[0]) == pytest.approx(np.ptp(before[0]) / 1.4)
    keys.press("Alt+ArrowRight")
    assert app.input.window[0].mean() > 0


def test_a_finger_taps_drags_pinches_and_pans(visit):
    app = visit(SCENE, PHONE).settles_on()
    pixel = app.input.pixel
    app.page.touchscreen.tap(*pixel(0.5, -1.5))
    app.touch((pixel(-1, 0), pixel(-1, 1.5)))
    assert app.scene["points"] == [near(-1, 1.5), *POINTS[1:], near(0.5, -1.5)]
    app.page.touchscreen.tap(*pixel(1.5, 1))
    app.page.get_by_role("button", name="Delete").tap()
    assert len(app.scene["points"]) == 3

    width = np.ptp(app.input.window[0])
    app.touch((pixel(-0.5, -0.7), pixel(-1, -0.7)), (pixel(0.5, -0.7), pixel(1, -0.7)))
    assert np.ptp(app.input.window[0]) == pytest.approx(width / 2, rel=0.02)
    assert app.page.evaluate("scrollY") == 0

    before, bottom = app.scene["points"], app.input.window[1, 0]
    app.touch((pixel(-0.5, -1), pixel(-0.5, 0)))
    assert app.input.window[1, 0] == pytest.approx(bottom - 1, abs=0.05)
    assert app.scene["points"] == before


def test_zoom_keeps_the_place_under_the_pointer_and_fit_brings_all_back(visit):
    app = visit(SCENE).settles_on()
    anchor = app.input.pixel(1.5, 1)
    app.page.mouse.move(*anchor)
    app.page.mouse.wheel(0, -200)
    until(app.page, "document.querySelector('.surface').dataset.window.split(' ')[3] < 2")
    assert app.input.pixel(1.5, 1) == pytest.approx(anchor, abs=1)
    app.input.drag((2, 0), (-2, 0))
    assert app.input.window[0, 0] > 0
    app.press("Fit the points")
    assert all(app.input.shows("negative", POINTS[0]) + app.input.shows("positive", *POINTS[1:]))
    expect(app.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_cost_slider_is_logarithmic_live_and_one_undo_step(visit):
    app = visit(scene_document(POINTS, LABELS)).settles_on()
    app.page.get_by_role("slider", name="C slider").focus()
    for _ in range(10):
        app.page.keyboard.press("ArrowLeft")
    expect(app.page.locator("#cost")).to_have_value("0.1")
    expect(app.figure("margin")).to_have_text("5")
    app.choose("λ")
    expect(app.page.locator("#lambda")).to_have_value("10")
    app.press("Undo")
    assert app.scene["model"]["C"] == 1


@pytest.mark.parametrize(
    ("text", "reason"), [("abc", "Type a number,"), ("0", "from"), ("1,000", "Type a number,")]
)
def test_a_bad_number_is_explained_and_changes_nothing(visit, text, reason):
    app = visit(scene_document(POINTS, LABELS, C=3)).settles_on()
    app.type_into("cost", text)
    expect(app.page.locator("#cost-error")).to_contain_text(reason)
    expect(app.page.locator("#cost")).to_have_value(text)
    assert app.scene["model"]["C"] == 3


@pytest.mark.both_hosts
def test_a_reload_keeps_the_scene(visit):
    app = visit().settles_on()
    app.input.click(-2, 2)
    app.choose("Kernel")
    app.type_into("gamma", "2.5")
    app.press("Zoom in")
    picture = app.settles_on().input.picture()
    app.page.reload()
    assert app.settles_on().input.picture() == picture
    expect(app.page.locator("#gamma")).to_have_value("2.5")


@pytest.mark.parametrize(("stored", "reason"), [("{", "damaged"), (SCENE | {"version": 99}, "newer version")])
def test_an_unreadable_saved_scene_is_reported_and_the_page_works(visit, stored, reason):
    expect(visit(stored).settles_on().page.locator("#notice")).to_contain_text(reason)
