"""The panels, on points with more than two features."""

import numpy as np
from playwright.sync_api import expect

from tests.support.browser import scene_document, screen
from tests.support.solving import ask

X = np.random.default_rng(0).normal(size=(40, 15)).round(2)
LABELS = np.where(X[:, 14] + X[:, 6] > 0, 1, -1).tolist()
WIDE = scene_document(X.tolist(), LABELS) | {"version": 2}


def test_each_panel_measures_all_the_features_or_offers_a_plane(visit):
    app = visit(
        WIDE | {"panel": "losses", "panel_settings": {"loss": "squared", "penalty": "l1", "lambda": 9}}
    )
    page, body = app.settles_on().page, {"points": X.tolist(), "labels": LABELS}
    w = ask("fit", body | {"loss": "squared", "penalty": "l1", "lambda": 9})["w"]
    expect(page.locator("#losses-numbers")).to_contain_text(f"w uses {np.count_nonzero(w)} of 15 features")
    expect(page.get_by_text("drawn only where it cuts this plane")).to_be_visible()
    for title, place, words in [
        ("Shattering", "#shatter-verdict", "Its VC dimension is 16."),
        ("Side by side", "#compare-cells", "Degree 4"),
        ("Beat the SVM", "#beat-status", "these points have 15 features"),
    ]:
        app.press(title)
        expect(page.locator(place)).to_contain_text(words)
    app.press("Keep these two features")
    expect(page.locator("#beat-own")).to_be_visible()
    assert app.scene["points"] == X[:, [6, 14]].tolist()


def test_a_feature_map_on_wide_points_is_typed_and_names_any_of_them(visit):
    app = visit(WIDE).settles_on()
    app.choose("Feature map")
    expect(app.page.locator("#feature-map option:enabled")).to_have_text(["Type your own…"])
    field = app.page.get_by_label("Feature 1", exact=True)
    field.fill("x16")
    expect(app.page.get_by_text("The points have only 15 features. Use x1 to x15.")).to_be_visible()
    field.fill("x15 + x7")
    expect(app.page.locator("#features-status")).to_be_empty()
    assert app.settles_on().scene["model"]["features"][0] == "x15 + x7"


def test_on_a_phone_the_pad_comes_wholly_into_view(visit):
    app = visit(device=screen(390, 720), path="/?dataset=digits38&panel=weights").settles_on()
    app.choose("Draw")
    expect(app.page.locator("#weights-pad")).to_be_in_viewport(ratio=0.99)
