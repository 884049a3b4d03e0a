from playwright.sync_api import expect

from tests.support.browser import scene_document

SOLVE = "**/api/v1/solve"
SCENE = scene_document([[-1, 0], [1, 0], [2, 1]], [-1, 1, 1], mode="hard")


def hold_requests(app):
    held = []
    app.page.route(SOLVE, lambda route: held.append(route))
    return held


def test_one_class_is_explained_with_a_way_on(visit):
    app = visit(scene_document([[0, 0]], [1])).settles_on("one_class")
    app.press("Switch to class −1")
    app.input.click(1, 1)
    app.settles_on("optimal")


def test_edits_survive_an_unreachable_server_and_the_page_recovers_by_itself(visit):
    app = visit(SCENE).settles_on()
    app.page.route(SOLVE, lambda route: route.abort())
    app.input.click(2, -1)
    app.settles_on("unreachable")
    app.input.click(3, 0)
    assert app.input.shows("positive", (2, -1), (3, 0)) == [True, True]
    assert app.input.shows("ink", (0, 1)) == [False]
    app.page.unroute(SOLVE)
    expect(app.figure("support")).to_have_text("2 of 5")


def test_a_refusal_is_shown_as_text(visit):
    app = visit(SCENE).settles_on()
    app.page.route(SOLVE, lambda route: route.fulfill(status=422, json={"detail": "points: <b>no</b>"}))
    app.input.click(2, -1)
    expect(app.settles_on("refused").readout).to_contain_text("points: <b>no</b>")


def test_an_inexact_answer_says_so_and_offers_a_remedy(visit):
    points = [[x1 / 4, 0] for x1 in range(-6, 6)]
    app = visit(scene_document(points, [1, -1] * 6, mode="hard", space="kernel", gamma=0.001))
    expect(app.settles_on("inexact").readout).to_contain_text("Not proved optimal")
    app.press("Use a soft margin")
    app.settles_on("optimal")


def test_with_a_slow_server_the_point_leads_and_only_the_newest_scene_is_sent_next(visit):
    app = visit(SCENE).settles_on()
    held = hold_requests(app)
    app.input.drag((-1, 0), (-3, 0))
    assert app.input.shows("negative", (-3, 0)) == [True]
    expect(app.page.locator(".busy")).to_be_visible()
    assert len(held) == 1

    with app.page.expect_request(SOLVE) as following:
        held[0].continue_()
    sent = following.value.post_data_json
    assert sent["points"] == app.scene["points"]
    assert sent["warm_start"][0] > 0
    app.page.unroute(SOLVE)
    app.settles_on()
    expect(app.figure("margin")).to_have_text("2")
    expect(app.page.locator(".busy")).to_be_hidden()


def test_rings_stay_with_their_points_while_a_reply_is_out_of_date(visit):
    app = visit(SCENE).settles_on()
    hold_requests(app)
    app.input.click(-1, 0, button="right")
    app.press("Undo")
    app.page.unroute(SOLVE)
    app.settles_on()

    hold_requests(app)
    app.input.click(1, 0, button="right")
    x, y = app.input.pixel(2, 1)
    # This point now has the index that the deleted support vector had.
    assert not any(app.input.has_colour("ink", [(x + 10.7, y), (x, y + 10.7)]))


def test_a_reply_that_arrives_after_clearing_is_dropped(visit):
    app = visit(SCENE).settles_on()
    held = hold_requests(app)
    app.input.click(2, -1)
    app.press("Clear")
    with app.page.expect_response(SOLVE):
        held[0].continue_()
    app.settles_on("empty")
    assert app.input.shows("ink", (0, 2)) == [False]
