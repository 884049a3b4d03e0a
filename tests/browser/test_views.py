"""The three views of wide data: what each draws is checked against the API's own numbers."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_playground.api import call
from tests.support.browser import download, scene_document

RANDOM = np.random.default_rng(3)
LABELS = np.repeat([-1, 1], 12)
POINTS = (RANDOM.normal(size=(24, 5)) * [1, 3, 1, 2, 1] + np.outer(LABELS, [0.4, 0, 1.5, 0, 0.9])).round(2)
SHOWN = """async () => {
    const main = document.querySelector("[type=module]").src;
    const plot = (await import(new URL("plot/base-plot.js", main))).plots.get("input-figure");
    return plot.marks.map(({ at }) => plot.viewport.fromPixels(at));
}"""
TRACK_FIRST_POINT = """async () => {
    const main = document.querySelector("[type=module]").src;
    const plot = (await import(new URL("plot/base-plot.js", main))).plots.get("input-figure");
    window.path = [plot.marks[0].at];
    plot.store.afterRender(() => window.path.push(plot.marks[0].at));
}"""


def wide(projection=None, points=POINTS, **model):
    document = scene_document(points.tolist(), LABELS.tolist(), **{"mode": "soft", "C": 1} | model)
    return document | {"version": 2} | ({"projection": projection} if projection else {})


def solved(points=POINTS, **fields):
    return call(
        "solve",
        {"points": np.asarray(points).tolist(), "labels": LABELS.tolist(), "mode": "soft", "C": 1} | fields,
    )


def places(app):
    """Where the points are drawn, in the plot's units."""
    return np.array(app.settles_on().page.evaluate(SHOWN))


def distances(reply):
    return np.array(reply["decision"]) * reply["margin"]


def sentence(app):
    return expect(app.page.locator("#projection-sentence"))


@pytest.mark.both_hosts
def test_along_w_stays_true_through_a_drag_that_keeps_the_point_under_the_pointer(visit):
    app = visit(wide(standardize=True))
    before, reply = places(app), solved(standardize=True)
    assert before[:, 0] == pytest.approx(distances(reply), abs=1e-6)
    assert any(app.input.shows("ink", *[(0, height) for height in before[:4, 1]]))

    index = reply["support_vectors"][0]
    target = before[index] + [-LABELS[index] * 0.6, 0.5]
    pointer = app.input.pixel(*target)
    app.input.drag(before[index], target, release=False)
    held = [app.input.pixel(*place) for place in places(app)[[index, 0, -1]]]
    assert held[0] == pytest.approx(pointer, abs=1.5)
    app.page.mouse.up()
    after, moved = places(app), np.array(app.scene["points"])
    assert np.array([app.input.pixel(*place) for place in after[[index, 0, -1]]]) == pytest.approx(
        np.array(held), abs=1
    )
    assert np.flatnonzero((moved != POINTS).any(axis=1)).tolist() == [index]
    assert after[:, 0] == pytest.approx(distances(solved(moved, standardize=True)), abs=1e-6)

    app.press("Undo")
    assert places(app) == pytest.approx(before, abs=1e-6)


@pytest.mark.both_hosts
def test_a_kernel_is_seen_along_w_and_its_points_are_moved_in_an_exact_slice(visit):
    kernel = {"kernel": "rbf", "gamma": 0.05}
    app = visit(wide(space="kernel", **kernel))
    along = places(app)
    assert along[:, 0] == pytest.approx(distances(solved(**kernel)), abs=1e-6)
    app.input.drag(along[0], (0, 0))
    assert app.scene["points"] == POINTS.tolist()
    app.press("Show two features")

    shown, pair = places(app), app.scene["projection"]["features"]
    assert shown == pytest.approx(POINTS[:, pair])
    app.page.locator("#change-slice").click()
    other = min({0, 1, 2, 3, 4} - set(pair))
    app.type_into("feature-value-1", "1.5")
    app.settles_on()
    through = np.median(POINTS, axis=0)
    through[other] = 1.5
    assert app.scene["projection"]["through"] == pytest.approx(through)
    # Where the whole model's f changes sign along the plot's diagonal, the boundary is drawn.
    line = np.linspace(shown[LABELS < 0].mean(axis=0), shown[LABELS > 0].mean(axis=0), 400)
    rows = np.tile(through, (len(line), 1))
    rows[:, pair] = line
    f = np.array(solved(predict=rows.tolist(), **kernel)["predictions"]["decision"])
    assert f[0] < 0 < f[-1]
    assert app.input.shows("ink", line[np.abs(f).argmin()]) == [True]

    app.press("Undo")
    app.press("Undo")
    assert places(app) == pytest.approx(along, abs=1e-6)


@pytest.mark.both_hosts
def test_a_link_holds_the_view_and_two_features_can_be_kept(visit):
    app = visit(path="/?dataset=iris_all&projection=slice")
    scene = app.settles_on().scene
    assert scene["projection"]["features"] == [2, 3]
    app.choose("Principal axes")
    centred = np.array(scene["points"]) - np.mean(scene["points"], axis=0)
    assert abs(places(app)) == pytest.approx(abs(centred @ np.linalg.svd(centred)[2][:2].T), abs=1e-6)
    app.choose("Two features")
    app.page.locator("#slice-up").select_option(index=0)
    app.type_into("feature-value-1", "2.5")
    shown, scene = places(app), app.scene
    app.press("Share")
    expect(app.page.locator("#share-link")).to_have_value(re.compile("s=2"))
    app.page.goto(app.page.locator("#share-link").input_value())
    assert places(app) == pytest.approx(np.array(scene["points"])[:, [2, 0]])
    app.page.locator("#change-slice").click()
    expect(app.page.get_by_label(scene["names"]["features"][1], exact=True)).to_have_value("2.5")
    app.press("Keep only these two")
    assert places(app) == pytest.approx(shown)
    assert np.array(app.scene["points"]) == pytest.approx(shown)
    assert app.scene["names"]["x1"] == scene["names"]["features"][2]


def test_with_no_w_the_view_says_so_and_comes_back_with_one(visit):
    twins = np.vstack([POINTS[:-1], POINTS[0]])
    app = visit(wide(points=twins, mode="hard")).settles_on("not_separable")
    sentence(app).to_have_text("There is no w to look along. These are the principal axes.")
    app.press("Use a soft margin")
    assert places(app)[:, 0] == pytest.approx(distances(solved(twins)), abs=1e-6)


def test_a_hidden_boundary_is_not_given_away_by_the_points(visit):
    app = visit(wide())
    along = places(app)
    app.press("Export")
    assert b"distance from the boundary" in download(app, "Figure as SVG")
    app.page.locator("#points-alone").click()
    assert b"distance from the boundary" not in download(app, "Figure as SVG")
    app.page.keyboard.press("Escape")
    app.press("Present")
    app.page.keyboard.press("b")
    sentence(app).to_contain_text("would give the boundary away")
    assert abs(places(app)[:, 0]) != pytest.approx(abs(along[:, 0]), abs=0.1)


def test_any_of_thousands_of_features_can_be_edited(visit):
    app = visit(wide(points=RANDOM.normal(size=(24, 2000)).round(2))).settles_on()
    app.input.surface.press("n")
    app.press("Edit features")
    app.page.get_by_label("Find a feature").fill("1999")
    app.page.get_by_label("x₁₉₉₉", exact=True).fill("7")
    app.page.keyboard.press("Enter")
    shown, points = places(app), app.scene["points"]
    assert points[0][1998] == 7
    assert shown[:, 0] == pytest.approx(distances(solved(points)), abs=1e-6)


def test_the_points_glide_to_a_new_view(visit):
    app = visit(wide(), motion="no-preference")
    before = app.input.pixel(*places(app)[0])
    app.page.evaluate(TRACK_FIRST_POINT)
    app.choose("Principal axes")
    after = app.input.pixel(*places(app)[0])
    path = np.array(app.page.evaluate("window.path"))
    shares = np.linalg.norm(path - path[0], axis=1) / np.linalg.norm(np.subtract(after, before))
    assert (np.diff(shares) > -0.01).all()
    assert ((shares > 0.02) & (shares < 0.98)).any()


def test_one_feature_is_a_number_line(visit):
    app = visit(wide(points=POINTS[:, [2]])).settles_on()
    app.input.click(0.25, 0.6)
    assert places(app)[-1] == pytest.approx([0.25, 0], abs=0.02)
    assert len(app.scene["points"][-1]) == 1
