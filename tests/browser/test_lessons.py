import json
import re

import pytest
from playwright.sync_api import expect

from svm_playground.course.lessons.library import Library
from tests.support.browser import (
    PHONE,
    SCENE_KEY,
    Playground,
    scene_document,
    screen,
    visible_controls,
)
from tests.support.clipped_text import clipped_text
from tests.support.handwriting import draw_on_pad
from tests.support.server import ROOT, serving
from tests.support.solving import ask

SCENES = Library().scenes
LAPTOP = screen(1366, 650)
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


def types(field, text):
    return lambda app: app.type_into(field, text)


def presses(name):
    return lambda app: app.press(name)


def chooses(name):
    return lambda app: app.choose(name)


def answers(number):
    return types("question-number", number)


def set_the_alphas(app):
    for at, alpha in enumerate(["1/2", "1/2", "0"]):
        app.type_into(f"own-alpha-{at}", alpha)


def standardize(app):
    app.page.locator("#standardize").check()


def close_the_loops(app):
    expect(app.page.locator("#lesson-progress")).to_contain_text("score: −2.65")
    # In a sheet, the pad and the task take turns.
    is_in_sheet = not app.page.locator("#weights-pad").is_visible()
    if is_in_sheet:
        app.press("See the chart")
    draw_on_pad(app, [(32, 22), (31, 36), (48, 48), (30, 62), (30, 80)])
    expect(app.page.locator("#weights-read")).to_have_text("8")
    if is_in_sheet:
        app.press("Lesson")


def take_the_best_cell(app):
    is_in_sheet = not app.page.locator("#grid").is_visible()
    if is_in_sheet:
        app.press("See the chart")
    app.press("Search")
    expect(app.page.locator("#grid-note")).to_contain_text("Lowest")
    app.page.locator("#grid-cells [data-shade='4']").click()
    if is_in_sheet:
        app.press("Lesson")


TASKS = {
    "many-separators": [types("setting-angle", "40"), presses("They all tie")],
    "widest-margin": [widen_the_margin, answers("1/4")],
    "support-vectors": [erase_all_but_the_support_vectors, answers("0")],
    "no-line": [
        lambda app: app.input.drag((1.1, -0.5), (-1.2, -0.9)),
        lambda app: app.input.drag((1.1, -0.5), (-0.3, -0.4)),
    ],
    "slack-and-c": [types("cost", "1")],
    "the-perceptron": [presses("Step forward"), types("steps-place", "400"), answers("4")],
    "the-dual": [set_the_alphas, answers("0.03")],
    "smo": [types("steps-place", "400"), presses("Step forward")],
    "lifting-the-circle": [chooses("Feature map"), lambda app: app.page.locator("#bias").uncheck()],
    "a-feature-for-xor": [lambda app: app.page.get_by_label("Feature 1", exact=True).fill("x1 x2")],
    "kernel-trick": [chooses("Kernel"), types("degree", "6")],
    "what-makes-a-kernel": [
        lambda app: app.page.get_by_label("Kernel formula").fill("1/(1 + dist)"),
        presses("Yes"),
    ],
    "gamma-and-overfitting": [types("gamma", "30"), types("gamma", "0.5")],
    "no-free-lunch": [chooses("Feature map"), presses("Neither")],
    "shattering": [lambda app: app.input.click(1.6, 1.2), chooses("Kernel")],
    "rademacher-complexity": [presses("Draw signs"), presses("Draw 50 more")],
    "margins-and-generalization": [draw_more_points, presses("It stays")],
    "why-the-hinge": [chooses("Hinge"), answers("0.25")],
    "ridge-and-lasso": [types("setting-lambda", "60"), types("setting-lambda", "15")],
    "several-classes": [presses("The middle"), chooses("One against one")],
    "a-rare-class": [presses("Hardly any"), lambda app: app.page.get_by_label("Balance the classes").check()],
    "many-dimensions": [chooses("Along w"), presses("It widens"), presses("Higher")],
    "why-scaling-matters": [presses("Those with large numbers"), standardize, standardize],
    "which-digits": [presses("Left of the middle"), answers("328"), close_the_loops],
    "the-tube": [types("epsilon", "0.5"), types("epsilon", "0.3"), presses("Level")],
    "one-stray-point": [
        lambda app: app.input.drag((1.7, -1.8), (1.7, -3.6)),
        presses("It stays"),
        chooses("Huber"),
    ],
    "nu": [types("nu", "0.5"), types("nu", "0.3"), answers("8")],
    "finding-outliers": [types("nu", "0.15"), types("gamma", "1"), presses("It is the same")],
    "the-threshold": [types("setting-threshold", "-1.3"), presses("It stays")],
    "probabilities": [presses("Under ½"), types("gamma", "0.5")],
    "choosing-honestly": [take_the_best_cell, presses("The test error")],
}


def at_rest(app):
    expect(app.page.locator("#readout[data-current=true]")).to_be_visible()
    app.panel_settles()


@pytest.mark.slow
@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.both_hosts
def test_every_task_starts_undone_and_is_noticed_when_done(visit, device):
    app = visit(
        OWN | {"model": {"kernel": "poly", "space": "kernel"}, "panel": "matrix"}, device
    ).settles_on()
    state = app.page.locator("#lesson-state")
    app.press("Lessons")
    app.page.get_by_role("button", name="Many lines will do").click()
    for place, tasks in enumerate(TASKS.values(), 1):
        for number, task in enumerate(tasks, 1):
            step = f", step {number} of {len(tasks)}" * (len(tasks) > 1)
            expect(app.page.locator("#lesson-place")).to_have_text(f"Lesson {place} of {len(SCENES)}{step}")
            at_rest(app)
            expect(state).to_have_text(re.compile("^(Try this|Question).$"))
            expect(app.page.locator("#lesson-hint")).to_be_empty()
            task(app)
            # All that the task needs stood beside it.
            expect(app.page.locator("#controls")).to_be_hidden()
            expect(state).to_have_text(re.compile("^(Done|Right).$"))
            if device is LAPTOP:
                assert app.page.locator("#side").evaluate("side => side.scrollHeight <= side.clientHeight")
            app.page.locator("#step-next:visible, #lesson-next:visible").click()
    expect(app.page.locator("#notice")).to_contain_text("You have done them all.")
    back = app.settles_on().scene
    assert (back["points"], back["model"]["kernel"], back["panel"]) == (OWN["points"], "poly", "matrix")


def test_the_first_lesson_has_at_most_18_controls_and_helps_with_a_line_that_faces_the_wrong_way(visit):
    # Prepared, so that no later test is given the resized tab.
    app = visit(device=LAPTOP, path="/?lesson=many-separators", prepare=lambda page: None)
    app.type_into("setting-angle", "220")
    expect(app.page.locator("#lesson-hint")).to_contain_text("faces the wrong way")
    assert len(visible_controls(app.page)) <= 18
    app.type_into("setting-angle", "40")
    expect(app.page.locator("#lesson-state")).to_have_text("Done.")
    app.press("Next step")
    app.press("They all tie")
    at_rest(app)
    assert len(visible_controls(app.page)) <= 18
    assert app.scene["panel_settings"]["show_fan"]
    # On a phone the text runs past the screen's edge, but a wrong answer's remark must not.
    app.page.set_viewport_size({"width": 390, "height": 720})
    expect(app.page.locator(".side.has-more-below")).to_be_visible()
    app.press("The steepest")
    expect(app.page.locator("#question-remark")).to_be_in_viewport(ratio=1)


def test_a_closing_message_shows_only_while_it_is_true(visit):
    app = visit(path="/?lesson=smo")
    state, task = app.page.locator("#lesson-state"), app.page.locator("#lesson-task")
    app.press("All controls")
    app.choose("Perceptron")
    app.type_into("steps-place", "400")
    expect(app.page.locator("#lesson-hint")).to_contain_text("settings that it began with")
    expect(state).to_have_text("Try this.")
    app.choose("SMO")
    app.type_into("steps-place", "400")
    expect(task).to_contain_text("The dual never fell")
    app.choose("Perceptron")
    expect(state).to_have_text("Done earlier.")
    expect(task).to_contain_text("run to the end")


def test_a_step_may_offer_the_task_and_leaving_brings_back_the_students_own(visit, tmp_path):
    header = 'title = "t"\ntask = "t"\nscene = "dataset=gap"\ndone_when = ["task == regress", "rmse < 1"]'
    (tmp_path / "switch.md").write_text(f"+++\n{header}\n+++\nText.")
    with serving("--lessons", str(tmp_path)) as url:
        own = {"format": OWN["format"], "version": 2, "task": "outliers", "points": [[0, 1], [1, 0], [1, 1]]}
        app = visit(own, url=url, path="/?lesson=switch").settles_on()
        app.choose("Regress")
        expect(app.page.locator("#lesson-state")).to_have_text("Done.")
        app.press("Leave the lessons")
        assert app.settles_on().scene.items() >= own.items()
        app.page.goto("about:blank")


def test_a_fourth_point_on_an_edge_of_the_triangle_is_noticed(visit):
    points = [*SCENES["shattering"].points, [0, -0.8]]
    app = visit(scene_document(points, [-1, 1, 1, 1]) | {"lesson": "shattering", "panel": "shatter"})
    expect(app.page.locator("#shatter-count")).to_have_text("12 of 16")
    expect(app.page.locator("#lesson-state")).to_have_text("Done.")


def test_a_lecturers_wide_formulas_are_neither_cut_nor_overprinted(visit):
    with serving("--lessons", str(ROOT / "tests/lessons/wide")) as url:
        app = visit(url=url, device=screen(1280, 800), path="/?lesson=formulas").settles_on()
        text = app.page.locator("#lesson-text")
        expect(text.locator(".is-broken").first).to_be_visible()
        assert clipped_text(app.page) == []
        broken = text.text_content()
        app.page.set_viewport_size({"width": 760, "height": 1100})
        expect(text.locator(".math").first).not_to_have_class(re.compile("is-broken"))
        assert text.text_content() == broken
        app.page.goto("about:blank")


def test_undo_and_redo_cross_a_lesson_and_a_reload_loses_neither_scene(visit):
    app = visit().settles_on()
    app.input.click(-2, 2)
    own = app.scene["points"]
    app.page.goto(f"{app.url}/?lesson=why-the-hinge")
    expect(app.page.locator("#losses-title")).to_have_text("Ridge regression")
    app.press("Undo")
    expect(app.page.locator("#lesson")).to_be_hidden()
    assert app.scene["points"] == own
    expect(app.page.locator("#losses-panel")).to_be_hidden()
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
    assert len(lessons) == 15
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
    second.settles_on().press("Zoom in")
    assert saved_for_new_tabs(second) == latest != own

    first.page.reload()
    first.press("Leave the lessons")
    assert (first.scene["points"], saved_for_new_tabs(first)) == (own, latest)


def test_a_task_is_not_done_by_the_findings_of_the_scene_before(visit):
    points = [[-1.5, 0], [-0.5, 0], [0.5, 0], [1.5, 0], [0, 1.5]]
    lesson = {"lesson": "shattering", "lesson_step": 1, "panel": "shatter"}
    app = visit(scene_document(points, [1, 1, -1, -1, 1]) | lesson)
    expect(app.page.locator("#lesson-progress")).to_have_text("separable labellings: 16")
    app.input.click(0, 1.5, button="right")
    expect(app.page.locator("#lesson-progress")).to_have_text("separable labellings: 8")
    expect(app.page.locator("#lesson-state")).to_have_text("Try this.")


def test_the_students_panel_comes_back_after_a_reload_in_a_lesson(visit):
    app = visit(OWN | {"panel": "path"}, path="/?lesson=smo")
    app.press("Step forward")
    app.page.reload()
    app.press("Leave the lessons")
    expect(app.page.locator("#path-panel")).to_be_visible()


def test_points_that_arrive_after_leaving_a_lesson_are_dropped(visit):
    app, held = visit(OWN, path="/?lesson=margins-and-generalization"), []
    app.page.route("**/api/v1/generate", lambda route: held.append(route))
    app.press("Draw more points")
    app.press("Leave the lessons")
    with app.page.expect_response("**/api/v1/generate"):
        held[0].continue_()
    assert app.settles_on().scene["points"] == OWN["points"]
