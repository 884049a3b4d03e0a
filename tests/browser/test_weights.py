"""The panel of weights: its numbers, its links with the plot, and the drawing pad."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_playground.schema.sharing.links import read_link
from tests.browser.test_accessibility import assert_accessible
from tests.support.browser import PHONE, screen
from tests.support.clipped_text import clipped_text
from tests.support.figures import saved
from tests.support.handwriting import draw_on_pad
from tests.support.panels import numbers, rounded, texts
from tests.support.solving import ask

LAPTOP = screen(1366, 650)
THREE = [(30, 14), (68, 14), (46, 44), (68, 56), (68, 76), (50, 88), (28, 80)]


def solved(link):
    scene = read_link(link, {})
    return scene, ask(scene.route, scene.solve_fields())


@pytest.mark.parametrize("link", ["dataset=breast_cancer&standardize=0&C=0.01", "dataset=wine"])
def test_a_bar_is_the_move_in_f_for_one_standard_deviation(visit, link):
    scene, reply = solved(link)
    spreads = 1 if scene.model.standardize else np.std(scene.points, axis=0)
    effects = spreads * np.array(reply.get("w") or np.abs([each["w"] for each in reply["machines"]]).mean(0))
    order = np.argsort(-np.abs(effects))
    app = visit(device=LAPTOP, path=f"/?{link}").settles_on()
    if scene.width == 30:
        expect(app.page.locator("#weights-share")).to_contain_text("10 of 30")
        app.press("Show more")
    expect(app.page.locator("#weights-bars li")).to_have_count(scene.width)
    assert texts(app, "#weights-bars li > :first-child") == [scene.names.features[at] for at in order]
    assert numbers(app, "#weights-bars .value") == rounded(effects[order], 2)
    assert clipped_text(app.page) == []
    assert_accessible(app.page)


def test_the_histogram_counts_a_kernels_points_by_their_place(visit):
    _, reply = solved(link := "dataset=breast_cancer&kernel=rbf")
    app = visit(path=f"/?{link}").settles_on()
    wrong, inside = (reply["roles"].count(role) for role in ("misclassified", "inside_margin"))
    expect(app.page.locator("#weights-counts")).to_have_text(
        f"Wrong side: {wrong}. Inside the margin: {inside}. On it or beyond: {569 - wrong - inside}."
    )


def test_w_is_drawn_in_the_pixels_own_units_and_a_thumbnail_chooses_its_point(visit):
    _, reply = solved(link := "dataset=digits38&standardize=1")
    app = visit(device=LAPTOP, path=f"/?{link}").settles_on()
    slopes = np.divide(reply["w"], reply["scaling"]["scale"])
    row, column = divmod(int(np.argmax(np.abs(slopes))), 8)
    expect(app.page.locator(f'#weights-w [fill-opacity="1"][d*="M{column} {row}h"]')).to_have_count(1)

    options = app.page.locator("#weights-support [role=option]")
    shown = [int(each.get_attribute("aria-label").split()[1]) - 1 for each in options.all()]
    assert len(shown) > 20
    assert set(shown) <= set(reply["support_vectors"])
    options.nth(2).hover()
    expect(app.page.locator("#weights-point-name")).to_have_text(f"Point {shown[2] + 1}")
    options.nth(2).click()
    app.page.keyboard.press("ArrowRight")
    expect(options.nth(3)).to_have_attribute("aria-selected", "true")
    expect(app.page.locator("#point-title")).to_contain_text(f"Point {shown[3] + 1}")
    assert_accessible(app.page)
    app.choose("Draw")
    draw_on_pad(app, THREE)
    assert_accessible(app.page)


@pytest.mark.both_hosts
def test_a_drawing_is_read_kept_exported_and_dropped_with_its_data(visit):
    app = visit(device=LAPTOP, path="/?dataset=digits38").settles_on()
    read = app.page.locator("#weights-read")
    app.choose("Draw")
    draw_on_pad(app, THREE)
    expect(read).to_have_text("3")
    app.press("Undo")
    expect(read).to_have_text("?")
    app.press("Redo")
    app.page.keyboard.press("Escape")
    expect(read).to_have_text("3")
    app.page.reload()
    expect(read).to_have_text("3")

    app.press("Clear the pad")
    expect(read).to_have_text("?")
    app.page.locator("#weights-pad").focus()
    down_right, down_left, up_right, up_left = "PageDown", "End", "PageUp", "Home"
    moves = {
        down_right: 4,
        "ArrowDown": 1,
        down_left: 1,
        "ArrowLeft": 2,
        up_left: 1,
        "ArrowUp": 1,
        up_right: 4,
    }
    for key in [" ", *Counter(moves).elements(), up_left, "ArrowLeft", "ArrowLeft", down_left, " "]:
        app.page.keyboard.press(key)
    expect(read).to_have_text("8")
    assert len(app.scene["panel_settings"]["drawing"]) == 1

    app.press("Export")
    assert "What it sees" in saved(app, "SVG").decode()
    app.page.keyboard.press("Escape")
    app.press("Moons")
    expect(app.figure("support")).to_contain_text("of 80")
    assert not app.scene.get("panel_settings", {}).get("drawing")


def test_a_finger_draws_in_a_frame_on_a_phone(visit):
    app = visit(device=PHONE, path="/embed?dataset=digits38&panel=weights").settles_on()
    app.choose("Draw")
    pad = app.page.locator("#weights-pad")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    for stroke in pairwise(
        (box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100) for x, y in THREE
    ):
        app.touch(stroke)
    expect(app.page.locator("#weights-read")).to_have_text("3")
    assert pad.bounding_box() == box
