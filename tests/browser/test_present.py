"""A lecturer with a clicker, and the keys B, M and V."""

import re

import pytest
from playwright.sync_api import expect

from svm_playground.course.lessons.library import Library
from tests.support.browser import scene_document, screen, until
from tests.support.server import ROOT, serving


@pytest.mark.slow
def test_page_down_shows_every_step_solved(visit):
    """The page judges each solution as it would a student's work, by `done_when`."""
    app = visit(device=screen(1366, 650), path="/?lesson=many-separators").settles_on()
    page, state = app.page, app.page.locator("#lesson-state")
    app.press("Present")
    for place, lesson in enumerate(Library().lessons.values(), 1):
        for at, step in enumerate([lesson, *lesson.later_steps]):
            title = f"{place}. {lesson.title}" + f", step {at + 1}" * bool(at)
            expect(page.locator("#present-title")).to_have_text(title)
            for words in ("Question.", "Right.") if step.question else ("Try this.", "Done."):
                expect(state).to_have_text(words)
                expect(page.locator("#lesson-task" if step.question else "#present-task")).to_be_visible()
                page.keyboard.press("PageDown")


def test_the_keys_reveal_the_svm_and_go_back_from_a_solution(visit):
    app = visit(path="/?lesson=widest-margin").settles_on()
    page, on_the_svm = app.page, (-0.72, 1.9)
    app.press("Present")
    app.panel_settles()
    assert app.input.shows("ink", on_the_svm) == [False]
    page.keyboard.press("b")
    assert app.settles_on().input.shows("ink", on_the_svm) == [True]
    for key, words in [("PageDown", "Done."), ("PageUp", "Try this.")]:
        page.keyboard.press(key)
        expect(page.locator("#lesson-state")).to_have_text(words)
    page.keyboard.press("b")
    page.keyboard.press("PageUp")
    expect(page.locator("#present-title")).to_have_text(re.compile(r"^1\..*step 2"))
    page.keyboard.press("b")
    expect(page.locator("#show-boundary")).to_be_checked()
    for _ in range(3):
        page.keyboard.press("PageDown")
        app.settles_on().panel_settles()
    expect(page.locator("#show-support")).to_be_checked()

    app.input.surface.focus()
    hint = app.input.surface.locator(".keys")
    expect(hint).to_be_visible()
    assert (box := hint.bounding_box())["y"] + box["height"] <= app.readout.bounding_box()["y"]


def test_presenting_hides_parts_steps_with_a_clicker_and_shows_the_text_on_demand(visit):
    scene = scene_document([[-1, 0], [1, 0]], [-1, 1], mode="hard")
    app = visit(scene).settles_on()
    app.press("Present")
    expect(app.page.locator("#side")).to_be_hidden()
    until(app.page, "Boolean(document.fullscreenElement)")

    def drawn():
        x, y = app.settles_on().input.pixel(1, 0)
        margin = app.input.has_colour("positive", [(x, y - step) for step in range(90, 110, 4)])
        ring = app.input.has_colour("ink", [(x + 11, y + 11)], 3)
        return {"b": app.input.shows("ink", (0, -1.5))[0], "m": any(margin), "v": ring[0]}

    for key in "bmv":
        app.page.keyboard.press(key)
        assert drawn() == {part: part != key for part in "bmv"}
        expect(app.figure({"b": "errors", "m": "margin", "v": "support"}[key])).to_have_text("?")
        app.page.keyboard.press(key)

    for key, words in [
        ("PageDown", "Move the line"),
        ("ArrowRight", "Your line puts"),
        ("ArrowLeft", "Move the"),
    ]:
        app.page.keyboard.press(key)
        expect(app.page.locator("#present-task")).to_contain_text(words)
    expect(app.page.locator("#lesson-text")).to_be_hidden()
    app.page.keyboard.press("t")
    expect(app.page.locator("#lesson-text")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.press("Leave the lessons")
    assert app.scene["points"] == scene["points"]


def test_a_presenter_sees_which_step_it_is_and_its_question(visit):
    with serving("--lessons", str(ROOT / "examples/lessons")) as url:
        app = visit(url=url, path="/?lesson=the-margin-by-hand").settles_on()
        app.press("Present")
        app.page.keyboard.press("PageDown")
        expect(app.page.locator("#question-number")).to_have_value("1.11803")
        app.page.keyboard.press("PageDown")
        expect(app.page.locator("#present-title")).to_contain_text("step 2")
        expect(app.page.locator("#lesson-state")).to_have_text("Question.")
        expect(app.page.locator("#lesson-task")).to_be_visible()
        app.page.keyboard.press("Escape")
        app.page.goto("about:blank")


def test_the_closing_message_waits_while_the_class_guesses(visit):
    app = visit(path="/?lesson=no-line").settles_on()
    app.press("Present")
    app.page.keyboard.press("b")
    app.page.keyboard.press("PageDown")
    expect(app.page.locator("#lesson-state")).to_have_text("Done.")
    expect(app.panel_settles().page.locator("#present-task")).to_contain_text("Drag a blue point")
    app.page.keyboard.press("b")
    expect(app.page.locator("#present-task")).to_contain_text("The two hulls meet")
