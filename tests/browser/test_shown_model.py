"""The numbers, the tooltips and the verdict belong to the model that is drawn."""

import re

from playwright.sync_api import expect

from svm_playground.api import call
from tests.support.browser import scene_document, screen
from tests.support.clipped_text import clipped_text

PAIR = scene_document([[-1, 0], [1, 0]], [-1, 1], mode="hard")


def test_a_step_in_which_alpha_falls_has_its_own_numbers_and_labels(visit):
    sample = {
        "points": [[-1.5, 0.5], [-1, -1], [-0.5, 1], [0.5, 0], [0, -0.5], [1, 1], [1.5, -0.5], [0.5, -1.5]],
        "labels": [-1, -1, -1, -1, 1, 1, 1, 1],
    }
    trace = call("trace", sample | {"C": 0.8})
    steps = [trace["start"], *trace["steps"]]
    number, moved = next(
        (number, step["moved"][1])
        for number, step in enumerate(steps)
        if number and step["alphas"][step["moved"][1]] < steps[number - 1]["alphas"][step["moved"][1]] - 0.05
    )
    before, after = (f"{steps[at]['alphas'][moved]:.3g}" for at in (number - 1, number))
    settings = {"panel": "steps", "panel_settings": {"step": number, "chart": "box"}}
    app = visit(scene_document(**sample, C=0.8) | settings).settles_on().panel_settles()
    expect(app.page.locator("#steps-alphas dd").last).to_have_text(f"{before} → {after}")
    above, below = (app.page.locator("#steps-box").get_by_text(word) for word in ("before", "after"))
    assert above.bounding_box()["y"] < below.bounding_box()["y"]
    app.page.mouse.move(*app.input.pixel(*sample["points"][moved]))
    expect(app.page.locator("#input-figure .tooltip")).to_contain_text(f"Step {number}: weight α = {after},")
    expect(app.page.locator("#proof")).to_be_hidden()


def test_a_line_that_faces_the_wrong_way_has_its_own_mistakes_and_can_be_flipped(visit):
    app = visit(PAIR | {"panel": "beat", "panel_settings": {"angle": 180, "show_svm": False}}).settles_on()
    expect(app.figure("errors")).to_have_text("2")
    expect(app.figure("w")).to_have_text("(−1, 0)")
    expect(app.page.locator("#proof")).to_be_hidden()
    app.press("Flip it")
    expect(app.figure("errors")).to_have_text("0")


def test_a_problem_that_is_not_convex_offers_smos_stop_as_no_optimum(visit):
    moons = call("generate", {"name": "moons"})
    sigmoid = {"space": "kernel", "kernel_formula": "tanh(gamma*dot - 1)", "gamma": 1}
    app = visit(scene_document(moons["points"], moons["labels"], **sigmoid)).settles_on("not_a_kernel")
    app.press("See where SMO stops")
    expect(app.page.locator("#shown-model")).to_have_text(re.compile("SMO’s stop no optimum"))


def test_advice_leaves_w_and_b_readable(visit):
    path = "/?dataset=moons&feature_map=squares"
    app = visit(path=path, device=screen(1024, 768)).settles_on()
    for part in ("#advice", "#figure-w", "#figure-b"):
        expect(app.page.locator(part)).to_be_visible()
    assert clipped_text(app.page) == []
