import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, post, scene_document
from tests.support.scenes import moons

PAIR = scene_document([[-1, 0], [1, 0]], [-1, 1], mode="hard")
MOONS = moons(40)


def opened(visit, title, scene=PAIR, **options):
    app = visit(scene, **options).settles_on()
    app.press(title)
    return app.panel_settles()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.both_hosts
def test_the_handles_turn_and_shift_the_users_line_and_add_no_point(visit):
    app = opened(visit, "Beat the SVM")
    app.page.get_by_label("Show the SVM").uncheck()
    expect(app.page.locator("#beat-verdict")).to_contain_text("wrong side")
    expect(app.page.locator("#beat-best")).to_have_text("?")
    expect(app.page.locator("#beat-angles .label")).to_have_text(["you"])
    for handle, target in [("turn", (0, 1.5)), ("shift", (0.4, 0))]:
        app.page.mouse.move(*centre(app.page.locator(f".handle.{handle}")))
        app.page.mouse.down()
        app.page.mouse.move(*app.input.pixel(*target), steps=5)
        app.page.mouse.up()
    app.panel_settles()
    assert float(app.page.locator("#beat-own").inner_text()) == pytest.approx(0.6, abs=0.02)
    assert app.input.shows("ink", (0.4, 1.9), (0.4, -1.9), reach=3) == [True, True]
    assert len(app.scene["points"]) == 2
    app.type_into("setting-angle", "0")
    app.type_into("beat-shift", "0")
    expect(app.page.locator("#beat-verdict")).to_contain_text("matched the SVM")
    app.press("Close the panel")
    expect(app.page.locator(".handle")).to_have_count(0)


def test_a_finger_moves_the_line_too(visit):
    app = opened(visit, "Beat the SVM", device=PHONE)
    app.type_into("setting-angle", "0")
    app.touch((centre(app.panel_settles().page.locator(".handle.shift")), app.input.pixel(-0.5, 0.5)))
    assert float(app.panel_settles().page.locator("#beat-own").inner_text()) == pytest.approx(0.5, abs=0.03)


def test_another_loss_is_drawn_where_the_api_puts_it(visit):
    app = opened(visit, "Losses", scene_document(**MOONS, C=100))
    app.choose("Squared")
    app.choose("ℓ1 penalty")
    app.type_into("setting-lambda", "5")
    expect(app.panel_settles().page.locator("#losses-title")).to_have_text("LASSO")
    reply = post(app.url, "fit", MOONS | {"loss": "squared", "penalty": "l1", "lambda": 5})
    (w1, w2), heights = reply["w"], np.linspace(-2, 2, 30)
    places = zip(-(w2 * heights + reply["b"]) / w1, heights, strict=True)
    assert np.mean(app.input.shows("ink", *places, reach=3)) > 0.6


@pytest.mark.both_hosts
def test_the_panel_says_when_no_minimum_exists(visit):
    app = opened(visit, "Losses")
    app.choose("None")
    expect(app.page.locator("#losses-status")).to_contain_text("There is no minimum")


def test_scrubbing_the_path_drives_the_plot_in_one_undo_step_without_asking_again(visit):
    app = opened(visit, "Path over C", scene_document(**MOONS))
    asked = []
    app.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    x, y = centre(app.page.locator("#path-margin"))
    app.page.mouse.move(x + 60, y)
    app.page.mouse.down()
    app.page.mouse.move(x - 80, y, steps=6)
    app.page.mouse.up()
    assert app.settles_on().scene["model"]["C"] < 0.1
    expect(app.page.locator("#path-margin-value")).to_have_text(app.figure("margin").inner_text())
    assert set(asked) == {"solve"}
    app.press("Undo")
    assert app.scene["model"]["C"] == 1


def test_the_path_has_the_true_values_between_its_stops(visit):
    app = visit(path="/?dataset=moons&size=20&panel=path&C=0.37").settles_on()
    expect(app.page.locator("#path-margin-value")).to_have_text(re.compile(r"\d"))
    expect(app.page.locator("#path-margin-value")).to_have_text(app.figure("margin").inner_text())


def test_each_bound_is_the_sum_of_its_terms_and_goes_into_the_scene(visit):
    app = visit(path="/?dataset=gap&size=200&mode=hard&panel=bounds").settles_on().panel_settles()
    for variant, count in (("", 3), ("sparse", 3), ("vc", 2)):
        app.page.get_by_label("Which bound").select_option(variant)
        values = app.panel_settles().page.locator("#bounds-bars strong").all_text_contents()
        assert sum(map(float, values[:count])) == pytest.approx(float(values[count]), rel=0.01)
    assert (values[count], app.scene["panel_settings"]["chart"]) == ("0.332", "bars-vc")


@pytest.mark.both_hosts
def test_theta_changes_the_bounds_and_a_moved_point_brings_a_caveat(visit):
    app = visit(path="/?dataset=gap&mode=hard&panel=bounds")
    expect(app.page.locator("#bounds-margin-error")).to_contain_text("0.0%")
    expect(app.page.locator("#bounds-bars .total")).to_contain_text("promises nothing")
    expect(app.page.locator("#bounds-caveats .caveat")).to_have_count(0)
    app.type_into("setting-theta", "1")
    expect(app.page.locator("#bounds-margin-error")).to_contain_text("5.0%")
    app.input.click(2, 2)
    expect(app.page.locator("#bounds-caveats .caveat")).to_contain_text("only illustrative")


@pytest.mark.both_hosts
def test_shattering_follows_a_drag_and_a_picture_relabels_the_points(visit):
    app = opened(visit, "Shattering")
    app.press("In a row")
    expect(app.page.locator("#shatter-count")).to_have_text("6 of 8")
    app.input.drag((0.1, 0.3), (0, 1.5), release=False)
    expect(app.page.locator("#shatter-count")).to_have_text("8 of 8")
    app.page.mouse.up()
    app.panel_settles().press("−1, −1, +1: separable")
    assert app.scene["labels"] == [-1, -1, 1]


@pytest.mark.parametrize("title", [None, "Test error", "Path over C", "Generalization"])
def test_closed_and_heavy_panels_ask_for_nothing_during_a_drag(visit, title):
    scene = scene_document(**MOONS)
    clock = {"prepare": lambda page: page.clock.install()}
    app = opened(visit, title, scene, **clock) if title else visit(scene, **clock).settles_on()
    asked = []
    app.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    app.input.drag(MOONS["points"][0], (2, 2), release=False)
    app.settles_on().page.clock.run_for(1000)
    app.settles_on()
    assert set(asked) == {"solve"}
    app.page.mouse.up()
    app.panel_settles()
    assert (len(set(asked)) > 1) == bool(title)


def test_a_panel_recovers_when_the_server_does(visit):
    app = visit(PAIR).settles_on()
    app.page.route("**/api/v1/shatter", lambda route: route.abort())
    app.press("Shattering")
    expect(app.page.locator("#shatter-status")).to_contain_text("not answering")
    app.page.unroute("**/api/v1/shatter")
    expect(app.page.locator("#shatter-count")).to_have_text("4 of 4")


def test_undo_after_a_failure_brings_the_panel_back(visit):
    app = opened(visit, "Path over C")
    app.page.route("**/api/v1/path", lambda route: route.abort())
    app.input.click(2, 2)
    expect(app.page.locator("#path-status")).to_contain_text("not answering")
    app.page.unroute("**/api/v1/path")
    app.press("Undo")
    expect(app.page.locator("#path-margin")).to_be_visible()


def test_the_users_line_stays_among_the_points_when_they_are_standardized(visit):
    scene = scene_document([[10, 10], [11, 10], [10, 13], [11, 13]], [-1, -1, 1, 1], mode="hard")
    app = opened(visit, "Beat the SVM", scene)
    expect(app.page.locator("#beat-own")).to_have_text("1.5")
    app.reach("checkbox", "Standardize").check()
    expect(app.page.locator("#beat-own")).to_have_text("1")
