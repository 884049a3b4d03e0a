"""The picture stays large, with at most one companion, whatever is open."""

import pytest
from playwright.sync_api import expect

from svm_playground.course.lessons.library import Library
from svm_playground.schema.panels import PANELS
from tests.support.browser import PHONE, screen, visible_controls

LESSONS = Library().lessons
VISIBLE_PLOT = """() => {
    const surface = [...document.querySelectorAll("#stage .surface")]
        .find((each) => each.checkVisibility({ visibilityProperty: true }));
    const { left, right, top, bottom } = surface.getBoundingClientRect();
    const corners = [left + 8, right - 8].flatMap((x) => [top + 8, bottom - 8].map((y) => [x, y]));
    const page = document.documentElement;
    return {
        side: Math.min(right - left, bottom - top),
        isUncovered: corners.every((at) => surface.contains(document.elementFromPoint(...at))),
        scrolls: page.scrollHeight > innerHeight || page.scrollWidth > innerWidth,
        views: [...document.querySelectorAll(".surface, .docked")]
            .filter((view) => view.checkVisibility({ visibilityProperty: true })).length,
        charts: [...document.querySelectorAll(".chart.fills")].filter((one) => one.checkVisibility()).length,
    };
}"""


def assert_large(app, least, where):
    found = app.panel_settles().page.evaluate(VISIBLE_PLOT)
    assert found["side"] >= least, where
    assert (found["isUncovered"], found["scrolls"]) == (True, False), where
    assert (found["views"] <= 2, found["charts"] <= 1) == (True, True), where


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "height", "least"), [(1366, 650, 400), (1280, 720, 400), (390, 720, 280), (780, 360, 280)]
)
def test_the_plot_is_large_in_every_lesson_and_beside_every_panel(visit, width, height, least):
    app = visit(device=screen(width, height), path="/?lesson=many-separators")
    for name, lesson in LESSONS.items():
        for step in (lesson, *lesson.later_steps):
            expect(app.page.locator("#lesson-title")).to_have_text(lesson.title)
            expect(app.page.locator("#readout[data-current=true]")).to_be_visible()
            assert_large(app, least, name)
            first = "#lesson-text > :first-child" if step.question and width < 1000 else "#lesson-task"
            expect(app.page.locator(first)).to_be_in_viewport(ratio=0.99)
            borrowed = app.page.locator("#lesson-controls > *")
            # A control may stand there once for each task, of which one shows.
            assert list({each.get_attribute("data-control"): 0 for each in borrowed.all()}) == step.controls
            if step.controls and first == "#lesson-task":
                expect(borrowed.filter(visible=True).first).to_be_in_viewport()
            app.page.locator("#step-next:visible, #lesson-next:visible").click()
    app.page.keyboard.press("Escape")
    for link in ("dataset=circle&feature_map=squares", "lesson=kernel-trick"):
        app.page.evaluate("link => { location.hash = link }", link)
        expect(app.figure("support")).to_contain_text("of 60" if "circle" in link else "of 40")
        for name, panel in PANELS.items():
            app.press(panel.title)
            assert_large(app, least, f"{link} {name}")


@pytest.mark.parametrize(("width", "height", "least"), [(1366, 650, 400), (390, 720, 280)])
def test_many_features_leave_the_plot_large_and_the_controls_few(visit, width, height, least):
    app = visit(device=screen(width, height), path="/?dataset=iris_all").settles_on()
    assert_large(app, least, "iris")
    assert len(visible_controls(app.page)) <= 28
    # Two of these flowers are alike, but the crowd leaves no room to say so.
    expect(app.page.locator(".stage-foot").get_by_text("points at one place")).to_be_hidden()
    app.page.locator("#explore").click()
    expect(app.page.locator("#weights-panel")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.press("Wine 13 features")
    expect(app.figure("support")).to_contain_text("of 178")
    app.press("Points")
    app.page.locator("#dock-machine").select_option(index=1)
    assert_large(app.settles_on(), least, "the points of wine")
    assert app.page.locator("#table-frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")


@pytest.mark.parametrize("name", ["test", "beat", "losses", "path", "bounds", "steps", "capacity"])
def test_every_chart_has_named_axes_and_a_sentence(visit, name):
    space = "&kernel=rbf" * (name == "test")
    app = visit(path=f"/?dataset=gap&size=20&panel={name}{space}").settles_on().panel_settles()
    charts = 0
    for choice in app.page.locator(f'[name="{name}-chart"]:visible').all():
        choice.check()
        figure = app.panel_settles().page.locator("#dock figure:visible:has(.chart.fills)")
        if figure.count():
            charts += 1
            titles = figure.locator(".chart text.title").all_text_contents()
            assert [bool(title) for title in titles] == [True, True]
            expect(figure.locator("figcaption")).to_contain_text(".")
            assert figure.locator(".chart.fills").bounding_box()["height"] > 150
    assert (
        charts == {"test": 3, "beat": 2, "losses": 4, "path": 5, "bounds": 3, "steps": 2, "capacity": 4}[name]
    )


def test_either_view_can_be_enlarged_and_the_second_stays_closed_over_a_reload(visit):
    app = visit(path="/?dataset=circle&feature_map=squares").settles_on()
    usual = app.input.surface.bounding_box()["width"]
    for button, plot, other in [
        ("Enlarge the plot", app.input, app.feature),
        ("Enlarge this view", app.feature, app.input),
    ]:
        app.press(button)
        expect(other.surface).to_be_hidden()
        assert plot.surface.bounding_box()["width"] > 1.9 * usual
        if plot is app.feature:
            app.type_into("cost", "3")
        app.settles_on().press(button)
    app.press("Close the panel")
    app.page.reload()
    expect(app.settles_on().feature.surface).to_be_hidden()
    app.press("Space")
    expect(app.feature.surface).to_be_visible()


def test_a_borrowed_control_goes_home_and_a_closed_panel_is_offered_again(visit):
    app = visit(path="/?lesson=gamma-and-overfitting").settles_on()
    expect(app.page.locator("#lesson #gamma")).to_be_visible()
    app.press("All controls")
    expect(app.page.locator("#controls #gamma")).to_be_visible()
    app.press("Close the panel")
    app.press("The task needs Test error. Open it")
    app.press("Leave the lessons")
    expect(app.page.locator("#controls #gamma")).to_be_attached()


def test_on_a_phone_a_control_follows_the_tab(visit):
    app = visit(device=PHONE, path="/?lesson=why-the-hinge").settles_on()
    expect(app.page.locator("#lesson").get_by_role("radio", name="Logistic")).to_be_in_viewport()
    app.press("See the chart")
    expect(app.page.locator("#dock").get_by_role("radio", name="Logistic")).to_be_in_viewport()


def test_on_a_phone_a_lesson_shows_its_score_and_leads_to_its_chart(visit):
    app = visit(device=screen(390, 720), path="/?lesson=slack-and-c").settles_on().panel_settles()
    for part in ("#lesson-progress", "#lesson-next"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=0.99)
    app.press("See the chart")
    expect(app.page.locator("#dock .chart.fills:visible")).to_be_in_viewport(ratio=0.9)


def test_dragging_across_the_errors_over_gamma_sets_it_and_agrees_with_the_headline(visit):
    app = visit(path="/?lesson=gamma-and-overfitting").settles_on().panel_settles()
    chart = app.page.locator("#gamma-errors")
    chart.click(position={"x": 0.75 * chart.bounding_box()["width"], "y": 60})
    expect(app.page.locator("#lesson-state")).to_have_text("Done.")
    assert app.scene["model"]["gamma"] > 20
    error = app.panel_settles().page.locator("#test-error").inner_text()
    expect(chart.locator(".label")).to_have_text(["training 0.0%", f"test {error}"])
