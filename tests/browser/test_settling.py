"""`data-current` on the readout, which scripts and these tests wait for, never says true too early."""

import json

from playwright.sync_api import expect

from tests.support.browser import HAS_COLOUR, scene_document, until

PAIR = scene_document([[-1, 0], [1, 0]], [-1, 1], {"x1": [-4, 4], "x2": [-3, 3]}, mode="hard")
SOLVE = "**/api/v1/solve"


def is_current(app):
    app.page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
    return app.readout.get_attribute("data-current") == "true"


def test_not_while_the_numbers_lag_behind_a_drag(visit):
    app = visit(PAIR).settles_on()
    app.input.drag((1, 0), (2, 0), release=False)
    app.settles_on()
    # In a drag, text is repainted less often than the plot. With the clock stopped, its turn never comes.
    app.page.evaluate("(now => { performance.now = () => now; })(performance.now())")
    for x1 in (2.5, 3):
        with app.page.expect_response(SOLVE) as reply:
            app.page.mouse.move(*app.input.pixel(x1, 0))
        reply.value.finished()
    boundary = json.dumps([app.input.pixel(1, 2)])
    until(app.input.surface, f"async plot => (await ({HAS_COLOUR})(plot, ['ink', {boundary}, 1.5]))[0]")
    assert (is_current(app), app.figure("margin").inner_text() == "2") == (False, False)
    app.page.evaluate("delete performance.now")
    assert app.settles_on().figure("margin").inner_text() == "2"


def test_not_before_the_first_answer(visit):
    held = []
    app = visit(PAIR, prepare=lambda page: page.route(SOLVE, lambda route: held.append(route)))
    expect(app.readout).to_have_attribute("data-state", "waiting")
    assert not is_current(app)
    app.page.unroute(SOLVE)
    assert app.settles_on().figure("margin").inner_text() == "1"


def test_not_while_a_data_set_is_on_its_way(visit):
    app, held = visit(PAIR).settles_on(), []
    app.page.route("**/api/v1/generate", lambda route: held.append(route))
    app.press("Circle")
    assert not is_current(app)
    app.page.unroute("**/api/v1/generate")
    expect(app.readout).to_have_attribute("data-current", "true")
    assert app.figure("support").text_content() != "2 of 2"


def test_not_while_the_curves_are_those_of_the_view_before_a_zoom(visit):
    app, held = visit(PAIR).settles_on(), []
    app.page.route(SOLVE, lambda route: held.append(route))
    app.press("Zoom in")
    assert not is_current(app)
    app.page.unroute(SOLVE)
    assert is_current(app.settles_on())


def test_not_before_the_pinned_model_has_its_answer(visit):
    app, held = visit(PAIR | {"pinned": {"space": "kernel"}}).settles_on(), []
    app.page.route(
        SOLVE, lambda route: held.append(route) if "rbf" in route.request.post_data else route.continue_()
    )
    app.input.click(3, 2)
    expect(app.figure("support")).to_have_text("2 of 3")
    assert not is_current(app)
    app.page.unroute(SOLVE)
    assert "3 support vectors" in app.settles_on().page.locator("#pinned").text_content()
