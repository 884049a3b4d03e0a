"""Whatever the author could see, every viewer sees."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, scene_document, screen
from tests.support.figures import saved


def assert_all_visible(app, points):
    window = app.settles_on().input.window
    inset = 5 * np.ptp(window[0]) / app.input.surface.bounding_box()["width"]
    assert ((window[:, 0] + inset < points) & (points < window[:, 1] - inset)).all()
    expect(app.page.locator(".out-of-sight:visible")).to_have_count(0)


def link_of(app):
    app.page.get_by_role("button", name="Share").click()
    expect(app.page.locator("#share-link")).not_to_have_value("")
    link = app.page.locator("#share-link").input_value()
    app.page.keyboard.press("Escape")
    return link.removeprefix(app.url)


def test_points_at_the_edges_survive_a_link_an_export_the_second_view_and_a_rotation(visit):
    app = visit(device=screen(1366, 700), prepare=lambda _: None).settles_on()
    window, box = app.input.window, app.input.surface.bounding_box()
    for x in (box["x"] + 3, box["x"] + box["width"] - 3):
        app.page.mouse.click(x, box["y"] + 150)
    points = np.array(app.settles_on().scene["points"])
    assert (len(points), np.abs(points).max() > 4) == (22, True)
    assert app.input.window == pytest.approx(window)
    assert_all_visible(visit(device=PHONE, path=link_of(app)), points)

    app.choose("Feature map")
    assert_all_visible(app, points)
    app.press("Export")
    figure = saved(app, "SVG").decode()
    marks = re.findall(
        r'class="points" clip-path="url\(#[\w-]+-clip-0\)">.*?</defs>(.*?)</g>', figure, re.DOTALL
    )
    across = [float(x) for x in re.findall(r' x="([-\d.]+)"', "".join(marks))]
    # The plot has the left half of the figure, from 2 to 378, and a mark is 5 wide on each side.
    assert (len(across), min(across) > 7, max(across) < 373) == (22, True, True)
    app.page.keyboard.press("Escape")
    for width, height in [(390, 720), (720, 390)]:
        app.page.set_viewport_size({"width": width, "height": height})
        expect(app.page.locator("body")).to_have_attribute(
            "data-layout", "stack" if width < height else "split"
        )
        assert_all_visible(app, points)


@pytest.mark.parametrize("view", [None, {"x1": [-2.4, 2.4], "x2": [-2.2, 2.2]}])
def test_a_stored_scene_that_was_never_zoomed_shows_every_point(visit, view):
    points = [[-5, 0], [5, 1], [0, 1]]
    assert_all_visible(visit(scene_document(points, [-1, 1, 1], view), PHONE), np.array(points))


def test_a_fitted_view_makes_room_for_a_larger_sample(visit):
    app = visit(path="/?dataset=overlap&size=4").settles_on()
    app.press("Fit the points")
    app.page.get_by_text("Size, noise and balance").click()
    app.type_into("size", "200")
    expect(app.figure("support")).to_contain_text("of 200")
    assert_all_visible(app, np.array(app.scene["points"]))


def test_points_zoomed_out_of_sight_are_counted_and_one_click_fits_them(visit):
    app = visit(scene_document([[-1, 0], [1, 0], [0, 2], [0, -2]], [-1, 1, 1, -1])).settles_on()
    app.press("Zoom in")
    app.press("2 points out of sight. Fit")
    assert_all_visible(app, np.array(app.scene["points"]))


def test_points_at_one_place_are_counted_by_class(visit):
    app = visit(scene_document([[-2, 0], [2, 0], [0, 1], [0, 1], [0, 1]], [-1, 1, 1, 1, -1])).settles_on()
    x, y = app.input.pixel(0, 1)
    beside = [(x + across, y - 13) for across in range(16, 70, 2)]
    assert [any(app.input.has_colour(name, beside)) for name in ("positive", "negative")] == [True, True]
    expect(app.page.locator(".stage-foot").get_by_text("points at one place")).to_be_visible()
    app.page.mouse.move(x, y)
    expect(app.input.surface.locator(".tooltip")).to_contain_text("3 points here: 2 of +1, 1 of −1")


def test_a_link_carries_the_test_method_its_shuffle_the_chart_and_the_notation(visit):
    app = visit(path="/?dataset=overlap&kernel=rbf&panel=test&C=4").settles_on()
    for choice in ("Held-out 30%", "Confusion", "λ"):
        app.choose(choice)
    app.press("Shuffle again")
    app.page.get_by_label("Show test points").check()
    counts = app.panel_settles().page.locator("#test-confusion").inner_text()
    picture = app.settles_on().input.picture()
    other = visit(path=link_of(app)).settles_on().panel_settles()
    assert other.page.locator("#test-confusion").inner_text() == counts
    assert other.input.picture() == picture
    expect(other.page.locator("#lambda")).to_be_visible()
