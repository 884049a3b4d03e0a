"""What textbook exercises ask for: a typed line or boundary, Pegasos, and each α along the path."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import scene_document
from tests.support.panels import numbers, rounded
from tests.support.solving import ask

POINTS, LABELS = [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]], [1] * 4 + [-1] * 3


def opened(visit, panel, **model):
    return visit(scene_document(POINTS, LABELS, **model) | {"panel": panel}).settles_on().panel_settles()


def test_a_line_is_typed_by_its_coefficients(visit):
    app = opened(visit, "beat", mode="hard")
    app.page.get_by_text("Type it in").click()
    for name, text in {"w1": "-2", "w2": "2", "b": "1"}.items():
        app.type_into(f"beat-{name}", text)
    expect(app.page.locator("#beat-verdict")).to_contain_text("matched the SVM")
    assert numbers(app.settles_on(), "#figure-w, #figure-b, #beat-own") == rounded([-2, 2, 1, 8**-0.5])
    app.type_into("beat-b", "1000")
    expect(app.page.locator("#beat-coefficients-error")).to_contain_text("far from all the points")
    app.type_into("beat-b", "0")
    expect(app.page.locator("#beat-verdict")).to_have_text("2 points are on the wrong side.")


@pytest.mark.both_hosts
def test_any_boundary_is_typed_as_a_formula_in_any_space(visit):
    app = opened(visit, "beat", space="kernel")
    app.page.get_by_text("Type it in").click()
    app.type_into("beat-formula", "(x1 - 2)^2 + (x2 - 4)^2 = y")
    expect(app.page.locator("#beat-formula-status")).to_contain_text("Write x2")
    app.type_into("beat-formula", "(x1 - 2)^2 + (x2 - 4)^2 = 4.41")
    expect(app.figure("errors")).to_have_text("7")
    app.press("Flip it")
    expect(app.figure("errors")).to_have_text("0")
    app.page.reload()
    expect(app.page.locator("#beat-formula-errors")).to_have_text("0")
    app.press("Back to a line that you drag")
    expect(app.page.locator("#beat-status")).to_contain_text("needs a space with two features")


def test_pegasos_steps_with_a_kernel_too(visit):
    app = opened(visit, "steps", space="kernel")
    app.choose("Pegasos")
    app.panel_settles().type_into("steps-place", "900")
    body = {
        "points": POINTS,
        "labels": LABELS,
        "kernel": "rbf",
        "gamma": 1,
        "method": "pegasos",
        "steps": 900,
    }
    assert numbers(app.settles_on(), "#steps-value-0") == rounded(
        [ask("trace", body)["steps"][-1]["primal"]], 4
    )
    expect(app.page.locator("#steps-idea")).to_contain_text("spoils the proof")


def test_the_path_picks_out_a_points_alpha(visit):
    app = opened(visit, "path", C=100)
    app.choose("Each α")
    app.panel_settles().page.mouse.move(*app.input.pixel(2, 2))
    expect(app.page.locator("#path-alphas-finding")).to_have_text("At C = 100, point 2 has α = 2.5.")
