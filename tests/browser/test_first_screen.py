"""The first screen is an invitation: few controls, and the rest one click away."""

from playwright.sync_api import expect

from svm_playground.schema.panels import PANELS
from tests.support.browser import screen, visible_controls

LAPTOP, PHONE = screen(1366, 650), screen(390, 720)
MOST_CONTROLS = 30
IN_PLAIN_SIGHT = {"Lessons", "Add +1", "Add −1", "Hard", "Soft", "Linear", "Feature map", "Kernel"}


def test_it_says_what_an_svm_does_and_has_few_controls(visit):
    app = visit(device=LAPTOP).settles_on()
    controls = visible_controls(app.page)
    assert len(controls) <= MOST_CONTROLS, controls
    assert set(controls) >= IN_PLAIN_SIGHT
    expect(app.page.locator(".invitation:visible")).to_contain_text("widest margin")
    expect(app.page.locator(".primary:visible")).to_have_text(["Lessons"])
    assert not set("‖αξφλ") & set(app.page.locator("body").inner_text())


def test_the_busiest_data_set_of_each_task_keeps_to_as_few(visit):
    for name in ("digits", "needles", "hills", "diabetes", "ring"):
        controls = visible_controls(visit(device=LAPTOP, path=f"/?dataset={name}").settles_on().page)
        assert len(controls) <= MOST_CONTROLS, (name, controls)


def test_one_menu_holds_every_panel_under_a_question_and_names_the_open_one(visit):
    app = visit(device=LAPTOP).settles_on()
    app.press("Explore")
    for panel in PANELS.values():
        group = app.page.get_by_role("group", name=panel.question)
        expect(group.get_by_role("button", name=panel.title)).to_be_in_viewport(ratio=0.99)
    app.press("Path over C")
    expect(app.page.locator("#explore")).to_have_text("Path over C")


def test_what_is_folded_away_is_named_while_it_is_in_use(visit):
    app = visit(device=LAPTOP, path="/?dataset=moons&standardize=true&bias=false").settles_on()
    expect(app.page.locator("#settings-in-use")).to_have_text("no bias, standardized")
    expect(app.page.locator("#data-button")).to_contain_text("Moons 80 points, 2 classes")
    app.press("Penguins")
    expect(app.page.locator("#data-button")).to_contain_text("Penguins 219 points")
    expect(app.page.locator("#data-button")).to_be_focused()
    app.press("Spray points")
    expect(app.page.get_by_role("radio", name="Spray")).to_be_checked()
    app.press("Draw your own")
    expect(app.page.locator("#data-title")).to_have_text("No points")


def test_a_phone_has_the_data_the_key_and_a_large_3d_view_within_one_tap(visit):
    app = visit(device=PHONE).settles_on()
    for part in (".invitation:visible", "#data-button", "[name=space][value=kernel]", "[value=hard]"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=0.99)
    app.press("Key")
    expect(app.page.locator(".legend:visible")).to_be_in_viewport(ratio=0.99)
    app.page.locator("#data-button").click()
    expect(app.page.get_by_role("button", name="Circle")).to_be_in_viewport(ratio=0.99)
    app.press("Circle")
    app.choose("Kernel")
    app.press("Space")
    box = app.space.surface.bounding_box()
    assert min(box["width"], box["height"]) > 350
    app.press("Controls")
    expect(app.input.surface).to_be_visible()


def test_a_phone_keeps_the_way_on_in_sight_once_a_question_is_answered(visit):
    app = visit(device=PHONE, path="/?lesson=why-scaling-matters").settles_on()
    app.page.get_by_role("button", name="All alike").scroll_into_view_if_needed()
    app.page.locator("#side").evaluate("side => side.scrollTop += 20")
    app.press("Those with large numbers")
    for part in ("#step-next", "#lesson-state"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=0.99)
        app.page.locator(part).click(trial=True)
