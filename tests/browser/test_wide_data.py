"""Getting data with many features into the page, and keeping it there."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import pick

CLINIC = "id,age,pay,kids,town,sick\n" + "".join(
    f"{70 + 3 * i},{20.5 + i},{900 * (i * 7 % 12)},{i % 3}.5,t{i},{'ny'[i % 2]}\n" for i in range(12)
)


@pytest.mark.both_hosts
def test_a_real_set_keeps_its_title_and_credit_through_undo_and_a_reload(visit):
    app = visit(path="/?dataset=iris").settles_on()
    title, credit = app.page.locator("#data-title"), app.page.locator("#credit")
    expect(credit).to_contain_text("Anderson")
    app.press("Wine 13 features")
    expect(title).to_have_text("Wine")
    assert app.settles_on().scene["model"]["standardize"]
    app.press("Moons")
    expect(credit).to_be_hidden()
    assert not app.settles_on().scene["model"]["standardize"]
    app.press("Undo")
    app.page.reload()
    expect(title).to_have_text("Wine")
    expect(credit).to_contain_text("Forina")


def test_import_offers_all_the_features_or_some_and_a_test_file_follows_by_name(visit):
    app = visit().settles_on()
    pick(app, CLINIC)
    expect(app.page.locator("#left-out")).to_have_text("Left out: “id” (ids), “town” (not numbers).")
    app.press("Use these points")
    expect(app.page.locator("#data-detail")).to_contain_text("3 features")
    scene = app.settles_on().scene
    assert (scene["names"]["features"], scene["model"]["standardize"]) == (["age", "pay", "kids"], True)

    app.press("Test error")
    app.press("Your own test points…")
    app.page.locator("#pasted").fill("sick,kids,id,pay,age\nn,3.5,1,2.5,1.5\ny,6.5,2,5.5,4.5")
    app.page.locator("#use-pasted").click()
    expect(app.page.locator("#import")).to_be_hidden()
    assert app.scene["test"]["points"][0] == [1.5, 2.5, 3.5]

    app.page.locator("#rechoose").click()
    app.page.locator("#choose-features").select_option("some")
    app.page.locator("#column-list").get_by_label("id", exact=True).check()
    app.press("Use these points")
    expect(app.page.locator("#import")).to_be_hidden()
    assert (app.scene["points"][0], app.scene["test"]["points"][0]) == (
        [70, 20.5, 0, 0.5],
        [1, 1.5, 2.5, 3.5],
    )
    app.press("Undo")
    expect(app.page.locator("#data-button")).to_contain_text("data.csv 12 points, 3 features")
    expect(app.page.locator("#source-notes")).to_contain_text('"id" (ids)')
    expect(app.page.locator("#test-source")).to_be_visible()
    app.page.reload()
    expect(app.page.locator("#data-title")).to_have_text("data.csv")


def test_points_that_are_too_many_to_keep_say_so_before_and_after_a_reload(visit):
    app = visit(prepare=lambda page: page.on("dialog", lambda dialog: dialog.accept())).settles_on()
    points = np.random.default_rng(0).normal(size=(20, 3500)).tolist()
    pick(app, json.dumps({"format": "svm-playground-scene", "points": points, "labels": [-1, 1] * 10}))
    with app.page.expect_download() as saved:
        app.page.locator("#save-large").click()
    assert json.loads(saved.value.path().read_text())["points"] == points
    app.page.reload()
    expect(app.page.get_by_text("too many for the browser to keep. Open").first).to_be_visible()
    expect(app.page.locator("#too-large")).to_be_hidden()
