"""What is really on the canvas."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, post, scene_document
from tests.support.scenes import disc_in_a_ring, moons

UPRIGHT = scene_document([[-1, -1.5], [-1, 1.5], [1, 0]], [-1, -1, 1], mode="hard")


def circle(centre, radius):
    angles = np.linspace(0, 2 * np.pi, 54, endpoint=False)
    return np.add(centre, radius * np.column_stack([np.cos(angles), np.sin(angles)]))


@pytest.mark.parametrize("density", [1, 2])
def test_a_vertical_boundary_and_its_regions(visit, density):
    app = visit(UPRIGHT, DESKTOP | {"device_scale_factor": density}).settles_on()
    assert all(app.input.shows("ink", *[(0, x2) for x2 in np.linspace(-2.1, 2.1, 15)]))
    assert not any(app.input.shows("ink", (0.05, 2.1), (-0.05, -2.1)))
    tints = {"negative-region": -2.5, "negative-band": -0.5, "positive-band": 0.5, "positive-region": 2.5}
    for name, x1 in tints.items():
        assert app.input.shows(name, *[(other, 0.5) for other in tints.values()]) == [
            x1 == x for x in tints.values()
        ]
    assert app.page.evaluate(
        "(c => c.width / c.clientWidth)(document.querySelector('canvas'))"
    ) == pytest.approx(density, 0.01)


@pytest.mark.parametrize(
    "space", [{}, {"standardize": True}, {"space": "kernel", "kernel": "poly", "degree": 1}], ids=str
)
def test_margin_lines_pass_through_their_support_vectors_after_zooming(visit, space):
    # Two points on each margin, so the lines are the same however the columns are scaled.
    points = np.array([[-1, 0], [-0.2, -0.8], [0, 0.5], [0.8, -0.3]])
    app = visit(scene_document(points.tolist(), [-1, -1, 1, 1], mode="hard", **space)).settles_on()
    for _ in range(2):
        with app.page.expect_response("**/solve") as zoomed:
            app.press("Zoom in")
        zoomed.value.finished()
    app.settles_on()
    along = np.array([[step, step] for step in (*range(-44, -14), *range(14, 44))])
    for point, colour in zip(points, ["negative", "negative", "positive", "positive"], strict=True):
        line = app.input.pixel(*point) + along
        assert sum(app.input.has_colour(colour, line, 1)) > 0.5 * len(line)
        assert not any(app.input.has_colour(colour, np.add(line, [6, -6]), 1))


def test_free_and_bounded_support_vectors_have_different_rings_and_slack_reaches_the_margin(visit):
    points = [[-2, 0], [-1, 1.5], [-1, -1.5], [1, 1.5], [1, -1.5], [0.4, 0]]
    scene = scene_document(points, [-1, -1, -1, 1, 1, 1], C=0.4)
    app = visit(scene, DESKTOP | {"device_scale_factor": 2}).settles_on()
    plain, free, bounded = (
        np.mean(app.input.has_colour("ink", circle(app.input.pixel(*points[index]), 10.7), 0.5))
        for index in (0, 1, 5)
    )
    assert (plain, free) == (0, 1)
    assert 0.3 < bounded < 0.85
    assert app.input.shows("positive", (0.6, 0), (0.9, 0), (1.2, 0)) == [True, True, False]


def test_hulls_and_their_common_point_explain_an_inseparable_scene(visit):
    app = visit(scene_document([[-1, -1], [1, 1], [-1, 1], [1, -1]], [1, 1, -1, -1], mode="hard"))
    app.settles_on("not_separable")
    assert app.input.shows("ink", (0, 0)) + app.input.shows("positive", (-0.6, -0.6)) == [True, True]
    assert app.input.shows("negative", (-0.6, 0.6)) == [True]
    app.press("Use a soft margin")
    app.settles_on("flat")
    expect(app.readout).to_contain_text("w = 0")
    app.press("Try the RBF kernel")
    app.settles_on("optimal")


def test_a_point_dragged_in_feature_space_keeps_its_quadrant(visit):
    app = visit(scene_document(*disc_in_a_ring(), space="map")).settles_on()
    app.feature.drag((1.96, 1.69), (2.56, 1))
    assert app.scene["points"][10] == pytest.approx([-1.6, -1], abs=0.01)


def test_hovering_in_any_plot_or_the_table_shows_the_same_point(visit):
    app = visit(scene_document(*disc_in_a_ring(), space="map", mode="hard")).settles_on()
    for plot, place in [(app.input, (1.6, 0.1)), (app.feature, (2.56, 0.01))]:
        app.page.mouse.move(*plot.pixel(*place))
        expect(plot.surface.locator(".tooltip")).to_contain_text("Point 6, on the margin")
        expect(plot.surface.locator(".tooltip")).to_contain_text("slack ξ = 0, y·f = 1")
    app.press("Points")
    app.press("α")
    expect(app.page.locator("th[aria-sort=descending]")).to_contain_text("α")
    alphas = [float(text) for text in app.page.locator("td.alpha").all_inner_texts()]
    assert alphas == sorted(alphas, reverse=True)
    before = app.input.picture()
    app.press("Select point 6")
    expect(app.page.locator("#point-title")).to_have_text("Point 6, on the margin")
    assert app.input.picture() != before


@pytest.mark.parametrize("name", ["paraboloid", "product", "quadratic"])
def test_a_lifted_view_turns_by_pointer_and_by_key(visit, name):
    app = visit(scene_document(*disc_in_a_ring(), space="map", feature_map=name, bias=False)).settles_on()
    pictures = [app.space.picture()]
    box = app.space.surface.bounding_box()
    app.page.mouse.move(box["x"] + 20, box["y"] + 20)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + 90, box["y"] + 40, steps=4)
    app.page.mouse.up()
    pictures.append(app.space.picture())
    app.page.keyboard.press("ArrowLeft")
    pictures.append(app.space.picture())
    assert len(set(pictures)) == 3
    app.page.keyboard.press("0")
    assert app.space.picture() == pictures[0]


def test_edge_on_the_plane_is_a_line_between_the_classes(visit):
    points = [[0, 0], [0.5, 0], [-0.5, 0], [0, 0.5], [0, -0.5], [2, 0], [-2, 0], [0, 2], [0, -2]]
    app = visit(
        scene_document(points, [1] * 5 + [-1] * 4, space="map", feature_map="paraboloid")
    ).settles_on()
    app.press("View edge on")
    box = app.space.surface.bounding_box()
    column = [(box["x"] + box["width"] * 0.6, box["y"] + row) for row in range(60, int(box["height"]) - 90)]
    orange, ink, blue = (
        np.flatnonzero(app.space.has_colour(name, column, 0.5)) for name in ("negative", "ink", "positive")
    )
    assert np.ptp(ink) < 4
    assert orange.max() < ink.min() <= ink.max() < blue.min()


def test_selecting_a_support_vector_shows_its_term_and_switching_spaces_keeps_the_points(visit):
    points, labels = disc_in_a_ring()
    app = visit(scene_document(points, labels, space="map")).settles_on()
    app.choose("Kernel")
    surface = app.settles_on().space.picture()
    app.input.click(*points[5])
    expect(app.page.locator("#space-title")).to_have_text("Point 6’s own term")
    assert app.space.picture() != surface
    app.page.keyboard.press("Escape")
    expect(app.page.locator("#space-title")).to_have_text("Decision surface")
    assert app.scene["points"] == points


@pytest.mark.parametrize(("motion", "is_animated"), [("no-preference", True), ("reduce", False)])
def test_the_map_is_animated_unless_motion_is_reduced(visit, motion, is_animated):
    app = visit(UPRIGHT, motion=motion).settles_on("optimal")
    app.feature.surface.evaluate(
        """surface => new MutationObserver(() => {
            window.wasUnderWay ||= surface.dataset.arrived === "false";
        }).observe(surface, { attributes: true })"""
    )
    app.choose("Feature map")
    expect(app.feature.surface).to_have_attribute("data-arrived", "true")
    assert app.page.evaluate("window.wasUnderWay") == is_animated


def test_the_maths_is_typeset_with_the_current_numbers_in_both_notations(visit):
    app = visit(scene_document([[-1, 0], [1, 0]], [-1, 1], C=0.25)).settles_on()
    app.press("The maths")
    expect(app.page.locator("#primal")).to_contain_text("12‖w‖2+C∑iξi,C=0.25")
    expect(app.page.locator("#dual")).to_contain_text("0≤αi≤C=0.25")
    expect(app.page.locator("#answer")).to_contain_text("w=(0.5,0)")
    expect(app.page.locator("#certificate")).to_contain_text("primal=0.375")
    app.choose("With λ")
    expect(app.page.locator("#primal")).to_contain_text("λ2‖w‖2+∑iξi,λ=4")
    expect(app.page.locator("#certificate")).to_contain_text("primal=1.5")


def solve_requests(app):
    sent = []
    app.page.on("request", lambda call: call.url.endswith("/solve") and sent.append(call.post_data_json))
    return sent


@pytest.mark.parametrize(
    "model",
    [
        {},
        {"space": "map", "feature_map": "product"},
        {"space": "kernel", "gamma": 2},
        {"space": "kernel", "kernel": "poly"},
    ],
    ids=str,
)
def test_a_frame_in_mid_drag_looks_like_the_one_at_the_drop(visit, model):
    sample = moons(40)
    app = visit(scene_document(**sample, view={"x1": [-2.5, 2.5], "x2": [-2, 2]}, C=10, **model)).settles_on()
    sent = solve_requests(app)
    app.input.drag(sample["points"][0], (0.2, -0.9), release=False)
    app.settles_on()
    boundary = post(
        app.url, "solve", sent[-1] | {"brief": False, "view": {"x1": [-2.4, 2.4], "x2": [-1.8, 1.8]}}
    )
    on_curve = np.concatenate(boundary["contours"]["boundary"])[::9]
    is_clear = np.linalg.norm(on_curve[:, None] - sent[-1]["points"], axis=2).min(axis=1) > 0.2
    assert all(app.input.shows("ink", *on_curve[is_clear], reach=1))
    assert all(request["brief"] for request in sent)
    figures = app.readout.inner_text()

    app.page.mouse.up()
    app.settles_on()
    assert (sent[-1]["brief"], sent[-1]["points"]) == (False, sent[-2]["points"])
    expect(app.readout).to_have_text(figures, use_inner_text=True)


def test_a_drop_on_a_tie_shares_the_weight_and_says_so(visit):
    points, view = [[-1, 1], [1, 1], [-1, -1], [1, -2]], {"x1": [-3, 3], "x2": [-3, 3]}
    app = visit(scene_document(points, [1, 1, -1, -1], view, mode="hard")).settles_on()
    expect(app.page.locator("#advice")).to_be_hidden()
    app.press("Snap to grid")
    app.input.drag((1, -2), (1, -1))
    expect(app.figure("support")).to_have_text("4 of 4")
    expect(app.page.locator("#advice")).to_contain_text("More points touch the margin than it needs")
