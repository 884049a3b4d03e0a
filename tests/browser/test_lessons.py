import json
import re

import pytest
from playwright.sync_api import expect

from svm_playground.course.lessons.library import Library
from tests.support.browser import DESKTOP, PHONE, SCENE_KEY, Playground, scene_document
from tests.support.solving import ask

SCENES = Library().scenes
OWN = scene_document([[-1, 0.5], [1, 0.25]], [-1, 1])


def erase_all_but_the_support_vectors(app):
    scene = SCENES["support-vectors"]
    alphas = ask("solve", scene.solve_fields())["alphas"]
    app.choose("Erase")
    for point, alpha in zip(scene.points, alphas, strict=True):
        if not alpha:
            app.input.click(*point)


def widen_the_margin(app):
    app.type_into("setting-angle", "22")
    app.type_into("beat-shift", "0")


def draw_more_points(app):
    for count in ("160", "640", "2,560"):
        app.press("Draw more points")
        expect(app.figure("support")).to_contain_text(f"of {count}")


def use_the_lasso(app):
    app.choose("ℓ1 penalty")
    app.type_into("setting-lambda", "15")


TASKS = {
    "many-separators": lambda app: app.type_into("setting-angle", "40"),
    "widest-margin": widen_the_margin,
    "support-vectors": erase_all_but_the_support_vectors,
    "no-line": lambda app: app.input.drag((1.1, -0.5), (-1.2, -0.9)),
    "slack-and-c": lambda app: app.type_into("cost", "1"),
    "the-perceptron": lambda app: app.type_into("steps-place", "400"),
    "the-dual": lambda app: [
        app.type_into(f"own-alpha-{at}", alpha) for at, alpha in enumerate(["1/2", "1/2", "0"])
    ],
    "smo": lambda app: app.type_into("steps-place", "400"),
    "rademacher-complexity": lambda app: app.press("Draw 50 more"),
    "lifting-the-circle": lambda app: app.choose("Feature map"),
    "kernel-trick": lambda app: app.choose("Kernel"),
    "gamma-and-overfitting": lambda app: app.type_into("gamma", "30"),
    "no-free-lunch": lambda app: app.choose("Feature map"),
    "shattering": lambda app: app.input.click(1.6, 1.2),
    "margins-and-generalization": draw_more_points,
    "why-the-hinge": lambda app: app.choose("Hinge"),
    "ridge-and-lasso": use_the_lasso,
    "several-classes": lambda app: app.choose("One against one"),
    "a-rare-class": lambda app: app.page.get_by_label("Balance the classes").check(),
    "a-feature-for-xor": lambda app: app.page.get_by_label("Feature 1", exact=True).fill("x1 x2"),
    "what-makes-a-kernel": lambda app: app.page.get_by_label("Kernel formula").fill("exp(-dist)"),
}


def at_rest(app):
    expect(app.page.locator("#readout[data-current=true]")).to_be_visible()
    app.panel_settles()


@pytest.mark.slow
@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.both_hosts
def test_every_task_starts_undone_and_is_noticed_when_done(visit, device):
    app = visit(OWN, device).settles_on()
    app.press("Lessons")
    app.page.get_by_role("button", name="Many lines will do").click()
    for place, name in enumerate(SCENES, 1):
        expect(app.page.locator("#lesson-place")).to_have_text(f"Lesson {place} of {len(TASKS)}")
        at_rest(app)
        expect(app.page.locator("#lesson-state")).to_have_text("Try this.")
        assert app.page.evaluate(
            "[...document.querySelectorAll('.lesson .block')].every(e => e.scrollWidth <= e.clientWidth)"
        )
        TASKS[name](app)
        # All that the task needs stood beside it.
        expect(app.page.locator("#controls")).to_be_hidden()
        expect(app.page.locator("#lesson-state")).to_have_text("Done.")
        app.page.locator("#lesson-next").click()
    expect(app.page.locator("#lesson-list .finished:visible")).to_have_count(len(TASKS))
    app.page.keyboard.press("Escape")
    app.press("Leave the lessons")
    assert app.settles_on().scene["points"] == OWN["points"]


def test_undo_and_redo_cross_a_lesson_and_a_reload_loses_neither_scene(visit):
    app = visit().settles_on()
    app.input.click(-2, 2)
    own = app.scene["points"]
    app.page.goto(f"{app.url}/?lesson=why-the-hinge")
    expect(app.page.locator("#losses-title")).to_have_text("Ridge regression")
    app.press("Undo")
    expect(app.page.locator("#lesson")).to_be_hidden()
    assert app.scene["points"] == own
    app.press("Close the panel")
    app.press("Redo")
    expect(app.page.locator("#losses-panel")).to_be_visible()
    app.choose("Logistic")
    app.page.reload()
    expect(app.page.locator("#lesson-title")).to_have_text("Why the hinge")
    expect(app.page.locator("#losses-title")).to_contain_text("Logistic")
    app.press("Leave the lessons")
    assert app.scene["points"] == own


@pytest.mark.both_hosts
def test_a_lesson_works_in_a_frame_and_reset_starts_it_again(visit):
    app = visit(path="/embed.html?lesson=why-the-hinge")
    app.choose("Hinge")
    expect(app.page.locator("#lesson-state")).to_have_text("Done.")
    app.press("Reset")
    expect(app.page.locator("#losses-title")).to_have_text("Ridge regression")
    expect(app.page.locator("#lesson-state")).to_have_text("Try this.")


@pytest.mark.both_hosts
def test_a_scene_from_a_lesson_that_is_gone_keeps_its_points(visit):
    app = visit(OWN | {"lesson": "last-year"}).settles_on()
    expect(app.page.locator("#notice")).to_contain_text("does not have")
    expect(app.figure("support")).to_have_text("2 of 2")


def test_the_page_knows_every_fact_that_a_lesson_may_name(visit, sub_path_server, own_lessons):
    app, lessons = visit(url=sub_path_server), list(own_lessons.iterdir())
    assert len(lessons) == 9
    for lesson in lessons:
        app.page.goto(f"{app.url}/?lesson={lesson.stem}")
        expect(app.page.locator("#lesson-state")).to_have_text(re.compile("Done"))


def saved_for_new_tabs(app):
    app.page.evaluate("dispatchEvent(new Event('pagehide'))")
    return json.loads(app.page.evaluate(f"localStorage[{SCENE_KEY!r}]"))["points"]


def test_neither_a_zoomed_link_nor_a_lesson_replaces_what_another_tab_saved(visit):
    first = visit().settles_on()
    first.input.click(-2, 2)
    own = saved_for_new_tabs(first)
    first.press("Lessons")
    first.page.get_by_role("button", name="No free lunch").click()
    expect(first.page.locator("#lesson")).to_be_visible()

    second = Playground(first.page.context.new_page(), first.url).settles_on()
    second.input.click(2, -2)
    latest = saved_for_new_tabs(second)
    second.page.goto(f"{first.url}/?dataset=moons")
    second.settles_on().press("Zoom into input space")
    assert saved_for_new_tabs(second) == latest != own

    first.page.reload()
    first.press("Leave the lessons")
    assert (first.scene["points"], saved_for_new_tabs(first)) == (own, latest)


def test_a_task_is_not_done_by_the_findings_of_the_scene_before(visit):
    points = [[-1.5, 0], [-0.5, 0], [0.5, 0], [1.5, 0], [0, 1.5]]
    app = visit(scene_document(points, [1, 1, -1, -1, 1]) | {"lesson": "shattering", "panel": "shatter"})
    expect(app.page.locator("#lesson-progress")).to_have_text("points: 5, separable labellings: 16")
    app.input.click(0, 1.5, button="right")
    expect(app.page.locator("#lesson-progress")).to_have_text("points: 4, separable labellings: 8")
    expect(app.page.locator("#lesson-state")).to_have_text("Try this.")


def test_points_that_arrive_after_leaving_a_lesson_are_dropped(visit):
    app, held = visit(OWN, path="/?lesson=margins-and-generalization"), []
    app.page.route("**/api/v1/generate", lambda route: held.append(route))
    app.press("Draw more points")
    app.press("Leave the lessons")
    with app.page.expect_response("**/api/v1/generate"):
        held[0].continue_()
    assert app.settles_on().scene["points"] == OWN["points"]
