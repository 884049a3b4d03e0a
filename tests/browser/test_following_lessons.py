"""What a new student does in a lesson, beside the task as worded."""

from playwright.sync_api import expect


def test_the_line_drags_anywhere_stays_put_for_a_new_point_and_shifts_by_b(visit):
    app = visit(path="/?dataset=gap&panel=beat").settles_on()
    app.type_into("setting-angle", "0")
    bias, window = app.panel_settles().figure("b"), app.input.window.tolist()
    before = app.page.locator("#beat-shift").input_value()
    app.input.click(-2, 1.8)
    app.settles_on().panel_settles()
    expect(app.page.locator("#beat-shift")).to_have_value(before)
    app.type_into("beat-shift", "0")
    expect(bias).to_have_text("0")
    app.input.drag((0, -1.9), (-1, -1.9))
    assert abs(float(app.panel_settles().settles_on().figure("b").inner_text()) - 1) < 0.02
    assert app.input.window.tolist() == window
    app.press("Undo")
    expect(bias).to_have_text("0")


def test_a_fact_that_loses_its_value_says_so_and_the_task_is_no_longer_done(visit):
    app = visit(path="/?lesson=what-makes-a-kernel")
    page, formula = app.page, app.page.get_by_label("Kernel formula")
    formula.fill("0")
    expect(page.locator("#lesson-hint")).to_contain_text("no boundary")
    formula.fill("exp(-dist)")
    expect(page.locator("#lesson-state")).to_have_text("Done.")
    formula.fill("1/dist")
    expect(page.locator("#lesson-progress")).to_have_text("negative eigenvalues: –, margin: –")
    expect(page.locator("#lesson-state")).to_have_text("Done earlier.")
    expect(page.locator("#matrix-status")).not_to_contain_text("points[")
    app.press("Leave the lessons")
    app.choose("Kernel")
    page.locator("#kernel").select_option(label="Type your own…")
    expect(formula).to_have_value("1/(1 + gamma*dist^2)")


def test_smo_says_whether_its_gap_has_closed(visit):
    app = visit(path="/?lesson=smo")
    expect(app.page.locator("#shown-standing")).to_have_text("not proved: a gap of 100%")
    app.type_into("steps-place", "400")
    expect(app.page.locator("#shown-standing")).to_have_text("optimal: the gap is closed")
