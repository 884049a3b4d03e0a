"""An assignment in the page, from the first visit to the marks; and lessons with steps."""

import csv
import re

import pytest
from playwright.sync_api import expect

from svm_playground.commands.main import main
from tests.support.browser import DESKTOP, PHONE, download
from tests.support.homework import exercise_for, fill_in, right_answer
from tests.support.server import ROOT, serving
from tests.support.solving import ask

PRACTICE = ["hard_linear", "remove_point", "soft_linear", "lift", "kernel_dual", "tube"]


def started(visit, **options):
    app = visit(path="/homework.html?assignment=practice", **options)
    app.type_into("student", "Ada")
    expect(app.page.locator("#problem")).to_be_visible()
    return app


def pixel(page, x1, x2):
    return page.evaluate(
        """([x, y]) => {
            const at = new DOMPoint(x, -y).matrixTransform(document.querySelector(".diagram").getScreenCTM());
            return [at.x, at.y];
        }""",
        [x1, x2],
    )


@pytest.mark.both_hosts
def test_a_student_on_a_phone_solves_every_kind_and_is_marked(visit, tmp_path):
    app = started(visit, device=PHONE)
    for kind in PRACTICE:
        fill_in(app.page, exercise_for(kind, "ada", "practice"))
        app.press("Check")
        expect(app.page.locator("#score")).to_have_text("All right.")
        assert app.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        app.press("Next")
    app.page.reload()
    expect(app.page.locator("#hand-in-summary")).to_contain_text("22 of 22")
    (tmp_path / "ada.txt").write_bytes(download(app, "Download my answers"))
    assert main(["grade", "practice", str(tmp_path), "--output", str(tmp_path / "marks.csv")]) == 0
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["status"], row["total"]) == ("Ada", "marked", "22")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_drawing_the_line_and_picking_points(visit, device):
    app, exercise = started(visit, device=device), exercise_for("hard_linear", "ada", "practice")
    page, solved, answer = app.page, ask("solve", exercise["problem"]), right_answer(exercise)
    tap = page.touchscreen.tap if device is PHONE else page.mouse.click
    for index in solved["support_vectors"]:
        tap(*pixel(page, *exercise["problem"]["points"][index]))
    page.get_by_label("b", exact=True).fill("7")
    app.press("Draw the line")
    halves = [(across / 2, up / 2) for across in range(-8, 9) for up in range(-8, 9)]
    first, *_, last = (
        at for at in halves if abs(at[0] * solved["w"][0] + at[1] * solved["w"][1] + solved["b"]) < 1e-6
    )
    app.touch((pixel(page, *first), pixel(page, *last))) if device is PHONE else [
        tap(*pixel(page, *at)) for at in (first, last)
    ]
    expect(page.get_by_label("b", exact=True)).to_have_value(answer["b"])
    app.press("Check")
    expect(page.locator("#score")).to_have_text("3 of 4 right.")
    app.press("Undo")
    expect(page.get_by_label("b", exact=True)).to_have_value("7")


def test_the_solution_is_nowhere_until_it_is_asked_for_and_then_the_answers_are_final(visit):
    calls = []
    app = started(visit, prepare=lambda page: page.on("request", lambda call: calls.append(call)))
    page = app.page
    expect(page.locator(".boundary, .picked, #reveal:visible")).to_have_count(0)
    page.get_by_label("Margin", exact=True).fill("1/0")
    page.keyboard.press("Enter")
    expect(page.locator("#hints")).to_contain_text("This has no value")
    assert {call.url.rpartition("/")[2] for call in calls if call.method == "POST"} == {"problems", "check"}
    assert not any("solution" in (call.post_data or "") for call in calls)
    app.press("Give up, and show the solution")
    expect(page.locator("#giving-up")).to_contain_text("you cannot change your answers")
    app.press("Keep trying")
    page.get_by_label("Margin", exact=True).fill("")
    page.get_by_label("Margin", exact=True).press_sequentially(long := r"\frac{\sqrt{10}}{\sqrt{20}}")
    expect(page.get_by_label("Margin", exact=True)).to_have_value(long)
    app.press("Give up, and show the solution")
    app.press("Lock my answers, and show it")
    for _ in range(2):
        expect(page.locator("#solution")).to_contain_text("proves the line optimal")
        expect(page.get_by_label("Margin", exact=True)).to_be_disabled()
        page.reload()


def test_a_second_tab_follows_and_each_id_keeps_its_own_work(visit):
    page = started(visit).page
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Margin", exact=True).fill("3")
    expect(page.get_by_label("Margin", exact=True)).to_have_value("3")
    for student, margin in [("Bo", ""), ("ADA", "3")]:
        page.click("#change-student")
        page.fill("#student", student)
        page.keyboard.press("Enter")
        expect(page.locator("#change-student")).to_have_text(student)
        expect(page.get_by_label("Margin", exact=True)).to_have_value(margin)


def test_work_survives_a_reload_with_no_storage(visit):
    refuse = "Storage.prototype.setItem = () => { throw new Error('full'); }"
    page = started(visit, prepare=lambda page: page.add_init_script(refuse)).page
    page.get_by_label("Margin", exact=True).fill("3")
    page.reload()
    expect(page.get_by_label("Margin", exact=True)).to_have_value("3")
    expect(page.locator("#trouble")).to_contain_text("cannot keep your work")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(visit, scheme):
    app = started(visit, color_scheme=scheme)
    app.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    giving_up = "Give up, and show the solution", "Lock my answers, and show it"
    for step in ("Check", "Problem 3", "Check", *giving_up, "Hand in"):
        app.press(step)
        assert app.page.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))") == []


def test_a_lesson_with_steps_and_questions(visit):
    with serving("--lessons", "examples/lessons") as url:
        app = visit(url=url, path="/?lesson=the-margin-by-hand").settles_on()
        page, state = app.page, app.page.locator("#lesson-state")
        expect(app.figure("margin")).to_have_text("?")
        assert (
            page.locator("#lesson mtd").first.evaluate("cell => getComputedStyle(cell).textAlign") == "right"
        )
        app.type_into("question-number", "2.24")
        expect(page.locator("#question-remark")).to_contain_text("half the distance")
        app.type_into("question-number", "√5/2")
        expect(state).to_have_text("Right.")
        expect(app.figure("margin")).to_have_text("1.12")
        app.press("Next step")
        app.press("It stays")
        expect(state).to_have_text("Right.")
        assert page.locator("#lesson img").evaluate("picture => picture.naturalWidth") == 240
        app.press("Next step")
        expect(app.figure("support")).not_to_contain_text(re.compile(r"of 2$"))
        app.press("Previous step")
        page.reload()
        expect(page.locator("#lesson-place")).to_contain_text("step 2 of 3")
        app.press("Share")
        assert b'scene = "s=1.' in download(app, "save it as a lesson file")
        page.goto(page.locator("#share-link").input_value())
        expect(page.locator("#lesson-place")).to_contain_text("step 2 of 3")
        page.goto(f"{url}/homework?assignment=homework-1")
        app.type_into("student", "Ada")
        app.press("Check")
        expect(page.locator("#score")).to_have_text("0 of 4 right.")
        expect(page.locator("#reveal")).to_be_hidden()
