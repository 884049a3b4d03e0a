"""Own points are never lost."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Playground, post
from tests.support.files import CSV


def drawn(app, *place):
    app.settles_on().input.click(*place)
    return app.scene["points"]


def bring_back(app, title):
    app.press("Earlier points…")
    app.page.locator("#earlier-list").get_by_role("button", name=title).click()
    return app.settles_on().scene["points"]


def follow_a_link_and_edit_it(app):
    app.page.goto(f"{app.url}/?dataset=gap")
    drawn(app, 2, -2)


REPLACEMENTS = {
    "a link": follow_a_link_and_edit_it,
    "a data set": lambda app: app.press("Moons"),
    "clearing": lambda app: app.press("Clear"),
    "a file": lambda app: app.page.locator("#file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": CSV.encode()}
    ),
}


@pytest.mark.parametrize("name", REPLACEMENTS)
def test_replaced_points_come_back_after_a_reload(visit, name):
    app = visit()
    drawn(app, -2, 2)
    own = drawn(app, -2, 1.6)
    REPLACEMENTS[name](app)
    expect(app.figure("support")).not_to_contain_text("of 22")
    app.page.reload()
    assert bring_back(app, "22 points") == own
    expect(app.page.locator("#earlier-list button", has_text="21 points")).to_have_count(0)


@pytest.mark.parametrize("link", ["?dataset=moons", "#dataset=moons", "?lesson=slack-and-c"])
def test_back_from_a_link_gives_the_users_own_points(visit, link):
    app = visit()
    own = drawn(app, -2, 2)
    app.page.goto(f"{app.url}/{link}")
    expect(app.figure("support")).to_contain_text("of 80" if "moons" in link else "of 40")
    drawn(app, 2.2, -2)
    app.page.go_back()
    expect(app.figure("support")).to_contain_text("of 21")
    assert app.scene["points"] == own


def test_two_tabs_that_start_from_one_scene_each_keep_their_work(visit):
    first = visit()
    drawn(first, -2, 2)
    second = Playground(first.page.context.new_page(), first.url).settles_on()
    ours = drawn(first, -2, 1.6)
    drawn(second, 2, -2)
    drawn(second, 2, -1.6)
    assert bring_back(Playground(first.page.context.new_page(), first.url), "22 points") == ours


def test_points_drawn_in_a_lesson_outlast_the_next_one(visit):
    app = visit(path="/?lesson=no-line")
    own = drawn(app, 2, -2)
    app.press("Next step")
    app.press("Leave the lessons")
    assert bring_back(app, "11 points") == own


def test_many_attempts_at_lessons_do_not_push_out_a_drawing(visit):
    app = visit()
    own = drawn(app, -2, 2)
    app.page.evaluate(
        """(key) => {
            const [drawing] = JSON.parse(localStorage[key]);
            const attempt = (x) => ({ time: 0, scene: { ...drawing.scene, points: [[x, 0]], labels: [1] } });
            localStorage[key] = JSON.stringify([...[...Array(23).keys()].map(attempt), drawing]);
        }""",
        "svm-playground.earlier-scenes",
    )
    app.page.goto(f"{app.url}/?lesson=no-line")
    drawn(app, 2, -2)
    assert bring_back(app, "21 points") == own
    assert app.page.locator("#earlier-list button").count() == 24


def test_neither_presenting_nor_a_links_notation_reaches_another_tab(visit):
    app = visit().settles_on()
    link = post(app.url, "links", {"scene": {"points": [], "labels": [], "notation": "lambda"}})
    app.page.goto(link["link"])
    expect(app.page.locator("#lambda")).to_be_visible()
    app.press("Present")
    other = Playground(app.page.context.new_page(), app.url).settles_on()
    expect(other.page.locator("#cost")).to_be_visible()
