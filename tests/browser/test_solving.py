"""The dual, the algorithms step by step, and the theory's pictures."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, scene_document

TWO = scene_document([[-1, 0], [1, 0]], [-1, 1], mode="hard")
XOR = scene_document([[-1, -1], [1, 1], [-1, 1], [1, -1]], [1, 1, -1, -1], mode="hard")


def opened(visit, scene, panel, state="optimal", **settings):
    return visit(scene | {"panel": panel, "panel_settings": settings}).settles_on(state).panel_settles()


def text(app, name):
    return expect(app.page.locator(f"#{name}"))


@pytest.mark.both_hosts
def test_the_forces_follow_a_drag_and_stay_in_balance(visit):
    app = opened(visit, TWO, "dual")
    text(app, "dual-balance").to_contain_text("push with 0.5 in all")
    assert app.input.shows("positive", (1.4, 0)) == [True]
    app.input.drag((1, 0), (0, 0), release=False)
    text(app, "dual-balance").to_contain_text(re.compile(r"push with (2|1\.9|2\.0)\d* in all"))
    text(app, "dual-net").to_have_text("0")
    text(app, "dual-torque").to_have_text("0")


def test_the_hulls_shrink_as_the_cost_falls(visit):
    app = visit(path="/?dataset=gap&size=20&mode=hard&panel=dual").settles_on()
    app.choose("Hulls")
    text(app, "dual-share").to_have_text("100.0%")
    app.choose("Soft")
    app.type_into("cost", "0.001")
    text(app, "dual-share").to_have_text("10.0%")


@pytest.mark.both_hosts
def test_a_small_scene_is_written_out_and_can_be_copied(visit):
    app = visit(path="/?dataset=gap&mode=hard&panel=dual").settles_on()
    app.choose("Written out")
    text(app, "dual-status").to_contain_text("at most 10 points")
    app.press("Use a small example")
    text(app, "dual-sections").to_contain_text("α₁ = 1/4, α₂ = 1/4, α₃ = 0, α₄ = 1/2")
    app.press("Copy as TeX")
    text(app, "dual-tex").to_have_value(re.compile(r"\\alpha_\{4\} = \\frac\{1\}\{2\}"))
    app.press("Undo")
    assert len(app.settles_on().scene["points"]) > 10


def test_the_dual_rises_with_the_students_alphas_and_they_outlast_a_reload(visit):
    app = opened(visit, TWO, "dual", chart="own")
    app.type_into("own-alpha-0", "0.25")
    text(app, "dual-advice").to_contain_text("class −1 are scaled down")
    app.type_into("own-alpha-1", "0.25")
    app.page.reload()
    expect(app.page.locator("#dual-bars strong")).to_have_text(["0.375", "0.5", "0.5"])
    for place in (0, 1):
        app.type_into(f"own-alpha-{place}", "0.5")
    text(app, "dual-advice").to_contain_text("meets your primal")


def test_the_dual_lesson_can_be_done_beside_any_view(visit):
    app = visit(path="/?lesson=the-dual").settles_on()
    app.press("All controls")
    app.choose("Forces")
    for place, alpha in enumerate(["0.5", "0.5", "0"]):
        app.type_into(f"own-alpha-{place}", alpha)
    text(app, "lesson").to_contain_text("100.0%")


@pytest.mark.both_hosts
def test_smo_plays_pauses_and_steps_with_a_kernel(visit):
    app = visit(path="/?dataset=moons&size=30&kernel=rbf&panel=steps").settles_on().panel_settles()
    text(app, "steps-value-1").to_have_text("0")
    app.press("Step forward")
    app.choose("One step")
    text(app, "steps-move").to_contain_text("stops at its wall")
    app.press("Play")
    text(app, "steps-place").to_have_value(re.compile(r"^([3-9]|\d\d)$"))
    app.press("Pause")
    app.type_into("steps-place", "1000")
    text(app, "steps-forward").to_have_attribute("aria-disabled", "true")
    expect(app.page.locator("#steps-panel")).not_to_contain_text(re.compile("optimal", re.IGNORECASE))
    app.choose("Perceptron")
    text(app, "steps-status").to_contain_text("a kernel has no w")
    app.press("Use the linear space")
    text(app, "steps-name-0").to_have_text("Mistakes")


def test_an_iterates_curved_boundary_is_drawn(visit):
    scene = scene_document([[-1, 0], [1, 0], [1, 1.9]], [-1, 1, -1], space="kernel", C=100)
    app = opened(visit, scene, "steps")
    with app.page.expect_response(lambda reply: "outline" in reply.url and "[[" in reply.text()) as traced:
        app.press("Step forward")
    place = min(traced.value.json()["boundary"][0], key=lambda at: abs(at[1] + 1))
    app.panel_settles().panel_settles()
    assert app.input.shows("ink", place) == [True]


def test_the_perceptron_says_when_it_will_never_stop(visit):
    app = opened(visit, XOR, "steps", "not_separable", method="perceptron", step=7)
    text(app, "steps-end").to_contain_text("never stop")
    expect(app.page.locator("#steps-panel .headline dd")).to_have_text(["7", "none"])


def test_a_step_size_can_be_too_large(visit):
    app = opened(visit, TWO, "steps", method="subgradient")
    app.press("Use a soft margin")
    text(app, "steps-end").to_contain_text("all the steps")
    app.type_into("setting-step_size", "10000")
    text(app, "steps-end").to_contain_text("too large")


def test_scaling_w_changes_only_the_functional_margin(visit):
    app = opened(visit, TWO, "beat", angle=0, chart="projection")
    app.type_into("setting-w_length", "3")
    text(app, "beat-functional").to_have_text("3")
    text(app, "beat-own").to_have_text("1")


def test_the_ramp_moves_with_theta(visit):
    app = opened(visit, TWO, "bounds", chart="ramp")
    means = app.page.locator("#bounds-panel figure:visible output")
    expect(means).to_have_text(["0.0%", "0.0%", "0.0%"])
    app.type_into("setting-theta", "2")
    expect(means).to_have_text(["0.0%", "50.0%", "100.0%"])


@pytest.mark.both_hosts
def test_every_chart_of_capacity_has_its_numbers(visit):
    app = visit(path="/embed.html?dataset=moons&size=100&panel=capacity", device=PHONE).settles_on()
    app.press("Draw 50 more")
    text(app, "signs-means").to_have_attribute("aria-label", re.compile("After 51 draws"))
    app.choose("Degree")
    text(app, "degree-note").to_contain_text("The sum is least at degree")
    app.choose("Norms")
    text(app, "norms-note").to_contain_text("√d = 1.73")
    app.choose("Dimension")
    app.type_into("setting-dimension", "49")
    text(app, "dimension-l2").to_have_text("0.7")


def test_labellings_drop_out_as_the_margin_grows(visit):
    app = opened(visit, XOR, "shatter", "not_separable")
    app.type_into("setting-least_margin", "0.8")
    text(app, "shatter-reaching").to_have_text("6 of 16")
    expect(app.page.locator("#shatter-tiles .is-thin")).to_have_count(8)
    text(app, "shatter-verdict").to_contain_text("(R/ρ)² = 3.1")
