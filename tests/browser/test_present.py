"""A lecturer with a clicker, and the keys B, M and V."""

import re

import pytest
from playwright.sync_api import expect

from svm_playground.course.lessons.library import Library
from tests.support.browser import screen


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
    page.keyboard.press("PageDown")
    expect(page.locator("#show-support")).to_be_checked()

    app.input.surface.focus()
    hint = app.input.surface.locator(".keys")
    expect(hint).to_be_visible()
    assert (box := hint.bounding_box())["y"] + box["height"] <= app.readout.bounding_box()["y"]
