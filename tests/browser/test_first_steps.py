import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, until
from tests.support.scenes import disc_in_a_ring
from tests.support.solving import ask


@pytest.mark.both_hosts
def test_the_page_opens_on_a_solved_scene(visit):
    app = visit().settles_on("optimal")
    expect(app.readout).to_contain_text("Proved optimal")
    expect(app.figure("support")).to_contain_text("of 20")


@pytest.mark.both_hosts
def test_a_ring_needs_the_squares_and_then_follows_a_dragged_support_vector(visit):
    app = visit().settles_on()
    app.press("Clear")
    app.settles_on("empty")
    for point, label in zip(*disc_in_a_ring(), strict=True):
        app.choose("Add +1" if label > 0 else "Add −1")
        app.input.click(*point)
    app.choose("Hard")
    app.settles_on("not_separable")
    expect(app.readout).to_contain_text("Not separable")

    app.choose("Feature map")
    drawn = {key: app.settles_on("optimal").scene[key] for key in ("points", "labels")}
    reply = ask("solve", drawn | {"feature_map": "squares", "mode": "hard"})
    expect(app.figure("errors")).to_have_text("0")
    (w1, w2), b = reply["w"], reply["b"]
    assert max(w1, w2) < 0 < b
    angles = np.linspace(0, 2 * np.pi, 12)
    ellipse = np.column_stack([np.cos(angles) * np.sqrt(-b / w1), np.sin(angles) * np.sqrt(-b / w2)])
    assert all(app.input.shows("ink", *ellipse))
    assert all(app.feature.shows("ink", *ellipse**2))

    assert 5 in reply["support_vectors"]
    app.input.drag((1.6, 0.1), (1.1, 0.1), release=False)
    until(app.page, f"document.getElementById('figure-margin').textContent < {0.7 * reply['margin']}")


@pytest.mark.both_hosts
def test_a_typed_homework_problem_gives_the_books_numbers(visit):
    app = visit().settles_on()
    app.press("Clear")
    app.choose("Hard")
    app.press("Points")
    for x1, x2, label in [("3", "3", "+1"), ("8/2", "3,0", "+1"), ("1", "1", "−1")]:
        app.choose(label)
        app.page.locator("#new-x1").fill(x1)
        app.type_into("new-x2", x2)
    app.settles_on()
    assert [app.figure(name).inner_text() for name in ("w", "b", "margin")] == ["(0.5, 0.5)", "−2", "1.41"]
    expect(app.page.locator("td.alpha")).to_have_text(["0.25", "0", "0.25"])
    assert app.input.shows("positive", (4, 3)) == [True]


def assert_the_api_docs_run(app):
    page = app.settles_on().page
    app.reach("link", "API").click()
    solve = page.locator(".opblock", has=page.locator("[data-path='/api/v1/solve']"))
    solve.locator(".opblock-summary-control").click()
    solve.locator("button.execute").click()
    expect(solve.locator(".live-responses-table")).to_contain_text('"status": "optimal"')


def test_the_page_and_the_api_docs_work_offline(visit):
    assert_the_api_docs_run(visit())


def test_they_work_under_a_sub_path_too(visit, sub_path_server):
    assert_the_api_docs_run(visit(url=sub_path_server))


@pytest.mark.quick
@pytest.mark.both_hosts
def test_the_penguins_are_loaded_solved_and_dragged(visit):
    app = visit().settles_on()
    app.press("Penguins")
    expect(app.figure("support")).to_contain_text("of 219")
    before, scene = app.settles_on().figure("margin").inner_text(), app.scene
    support = ask("solve", {key: scene[key] for key in ("points", "labels")})["standings"]["free"]
    app.input.drag(scene["points"][support[0]], (45, 21))
    moved = {key: app.settles_on().scene[key] for key in ("points", "labels")}
    assert np.count_nonzero(np.not_equal(moved["points"], scene["points"]).any(axis=1)) == 1
    margin = f"{ask('solve', moved)['margin']:.3g}"
    expect(app.figure("margin")).to_have_text(margin)
    assert margin != before


@pytest.mark.both_hosts
def test_a_homework_problem_typed_on_a_phone_gives_w_b_the_margin_and_each_alpha(visit):
    app = visit(device=PHONE).settles_on()
    app.press("Clear")
    app.press("Type in coordinates")
    for sign, points in {"+1": [(3, 4), (2, 2), (4, 4), (1, 4)], "−1": [(2, 1), (4, 3), (4, 1)]}.items():
        app.page.locator("#point-form").get_by_role("radio", name=sign).check()
        for x1, x2 in points:
            app.page.locator("#new-x1").fill(str(x1))
            app.type_into("new-x2", str(x2))
    app.choose("Hard")
    app.press("Points")
    for name, text in {"w": "(−2, 2)", "b": "1", "margin": "0.354"}.items():
        expect(app.figure(name)).to_have_text(text)
        expect(app.figure(name)).to_be_in_viewport()
    expect(app.page.locator("#alpha-note")).to_be_visible()
    app.settles_on()
    alphas = [
        float(text) for text in app.page.locator("#points-table tbody td:nth-child(5)").all_inner_texts()
    ]
    spare = alphas[2]
    assert alphas == pytest.approx([0, 4 - spare, spare, 0, 3 - spare, 1 + spare, 0], abs=0.01)
