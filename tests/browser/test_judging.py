"""ROC curves, probabilities, the search and the Bayes boundary, as the page shows them."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.svm import SVC

from tests.support.browser import PHONE, Playground, download, scene_document
from tests.support.panels import assert_no_nonsense, numbers, rounded
from tests.support.solving import ask

RECIPE = {"name": "overlap", "size": 60}
DRAWN, FRESH = ask("generate", RECIPE), ask("generate", RECIPE | {"size": 1000, "test": True})
BODY = {"points": DRAWN["points"], "labels": DRAWN["labels"]}
LINK = "/?dataset=overlap&panel=test"
COUNTS = "#test-confusion th ~ td:not(.is-share)"


def scores(**model):
    return (
        SVC(**{"kernel": "linear", "tol": 1e-9} | model)
        .fit(*BODY.values())
        .decision_function(FRESH["points"])
    )


def places_at(level, **model):
    """Some, in the middle of the plot, where the SVM's f takes this value."""
    fit, view = ask("solve", BODY | model), {"x1": [-1.9, 1.9], "x2": [-1.9, 1.9]}
    f = {"terms": np.multiply(fit["alphas"], BODY["labels"]).tolist(), "b": fit["b"], "levels": [level]}
    line = max(ask("outline", BODY | model | f | {"view": view})["levels"][0]["lines"], key=len)
    return [line[0], line[-1]]


def shared(app):
    app.press("Share")
    expect(app.page.locator("#share-link")).not_to_have_value("")
    link = app.page.locator("#share-link").input_value()
    app.page.goto("about:blank")
    return Playground(app.page, link, path="").settles_on().panel_settles()


@pytest.mark.both_hosts
def test_the_threshold_moves_the_boundary_and_the_table_and_is_undone_and_linked(visit):
    app = visit(path=LINK).settles_on()
    app.choose("ROC")
    app.panel_settles()
    assert numbers(app, "#roc-test") == rounded([roc_auc_score(FRESH["labels"], scores())])
    box = app.page.locator("#test-roc").bounding_box()
    app.page.mouse.click(box["x"] + 0.5 * box["width"], box["y"] + 0.06 * box["height"])
    threshold = app.settles_on().scene["panel_settings"]["threshold"]
    expected = confusion_matrix(np.greater(FRESH["labels"], 0), scores() > threshold).ravel().tolist()
    assert (threshold < -1, numbers(app, COUNTS)) == (True, expected)
    assert app.input.shows("ink", *places_at(threshold), reach=3) == [True, True]
    app.press("Export")
    expect(app.page.locator("#export-status")).to_contain_text("Only the figure shows “Threshold")
    assert b"Threshold" in download(app, "Figure as SVG")
    app.page.keyboard.press("Escape")
    app.press("Undo")
    expect(app.page.locator("#proof")).to_be_visible()
    app.press("Redo")
    app = shared(app)
    assert (numbers(app, COUNTS), app.scene["version"]) == (expected, 2)


def test_a_kernels_threshold_is_drawn_in_the_plane_and_along_w_beside_a_pinned_curve(visit):
    app = visit(path=LINK + "&kernel=rbf&gamma=1").settles_on()
    app.press("Pin this model")
    app.type_into("gamma", "0.2")
    app.choose("ROC")
    app.type_into("setting-threshold", "0.5")
    app.settles_on().panel_settles()
    areas = [roc_auc_score(FRESH["labels"], scores(kernel="rbf", gamma=gamma)) for gamma in (0.2, 1)]
    assert numbers(app, "#roc-test, #roc-pinned") == rounded(areas)
    app.page.wait_for_load_state("networkidle")
    assert app.input.shows("ink", *places_at(0.5, kernel="rbf", gamma=0.2), reach=4) == [True, True]
    app.press("Along w")
    across = 0.5 * ask("solve", BODY | {"kernel": "rbf", "gamma": 0.2})["margin"]
    assert any(
        app.settles_on().input.shows("ink", *[(across, 0.9 * end) for end in app.input.window[1]], reach=2)
    )


@pytest.mark.both_hosts
def test_the_probabilities_are_those_of_the_api(visit):
    app = visit(path=LINK).settles_on()
    app.choose("Probability")
    app.panel_settles()
    reply = ask("solve", BODY | {"probability": True, "predict": BODY["points"][:1]})
    (sigmoid,) = reply["calibration"]["sigmoids"]
    assert numbers(app, "#sigmoid-finding")[:1] == rounded([-sigmoid["B"] / sigmoid["A"]])
    app.page.mouse.move(*app.input.pixel(*BODY["points"][0]))
    stated = reply["predictions"]["probabilities"][0][1]
    expect(app.page.locator("#input-figure .tooltip")).to_contain_text(f"probability of +1: {stated:.0%}")
    app.choose("Do they come true?")
    judged = ask("evaluate", BODY | {"probability": True, "test_method": "fresh", "dataset": RECIPE})
    assert numbers(app.panel_settles(), "#log-loss") == rounded([judged["test"]["log_loss"]])


@pytest.mark.parametrize(
    "words", ["dataset=blobs&kernel=rbf", "dataset=wine", "dataset=needles&nu=0.3", "dataset=gap&size=8"]
)
def test_every_chart_makes_sense_or_says_why_not(visit, words):
    app = visit(path=f"/?{words}&panel=test", device=PHONE).settles_on()
    for chart in ("ROC", "Probability", "Search"):
        app.choose(chart)
        text = assert_no_nonsense(app.panel_settles(), "test")
        assert ("needs 5 points of each class" in text) == (chart == "Probability" and "size=8" in words)


def test_a_search_of_ones_own_values_shows_its_spread_and_opens_from_a_link(visit):
    app = visit(path="/?dataset=overlap&kernel=poly").settles_on()
    app.press("Test error")
    app.choose("Search")
    app.page.get_by_text("What to search").click()
    app.page.get_by_label("The second parameter", exact=True).select_option("degree")
    app.type_into("grid-first-values", "0.1, ten")
    expect(app.page.locator("#grid-error")).to_contain_text("“ten” will not do")
    app.type_into("grid-first-values", "5, 0.1")
    app.type_into("grid-second-values", "1 2")
    app.type_into("setting-folds", "10")
    app.press("Search")
    grid = {"kernel": "poly", "gamma": 1, "coef0": 1, "costs": [0.1, 5], "degrees": [1, 2], "folds": 10}
    reply = ask("grid-search", BODY | grid)
    for is_linked in (False, True):
        app = shared(app) if is_linked else app
        expect(app.page.locator("#grid-note")).to_contain_text("Lowest")
        for part, name in {"span": "errors", "small": "spreads"}.items():
            assert numbers(app, f"#grid-cells {part}") == pytest.approx(
                100 * np.ravel(reply[name]), abs=0.051
            )


def test_the_bayes_boundary_is_offered_for_a_generated_set_alone(visit):
    app = visit(path=LINK).settles_on()
    app.page.get_by_label("Show the best possible").check()
    expect(app.page.locator("#bayes-error")).to_have_text("11.5%")
    along = np.linspace(1.2, 1.5, 6)
    assert any(app.settles_on().input.shows("good", *zip(-0.7 * along, along, strict=True), reach=2))
    app = visit(path="/?dataset=wave&panel=test").settles_on()
    app.page.get_by_label("Show the best possible").check()
    expect(app.page.locator("#bayes-error")).to_have_text("0.15")
    app = visit(path="/?dataset=iris&panel=test").settles_on().panel_settles()
    expect(app.page.get_by_label("Show the best possible")).to_be_hidden()


def test_logistic_regression_shows_its_probabilities_beside_the_svms(visit):
    app = visit(path="/?dataset=overlap&panel=losses").settles_on().panel_settles()
    plain = app.input.picture()
    app.choose("Probability")
    expect(app.page.locator("#losses-probability .dots")).to_have_count(2)
    assert app.settles_on().input.picture() != plain
    app.choose("Hinge")
    expect(app.page.locator("#losses-probability")).to_be_hidden()


def test_on_a_phone_the_chosen_chart_and_a_lessons_search_come_into_view(visit):
    app = visit(path=LINK, device=PHONE).settles_on().panel_settles()
    for chart, part in {"ROC": "#test-roc", "Probability": "#test-sigmoid"}.items():
        app.choose(chart)
        expect(app.panel_settles().page.locator(part)).to_be_in_viewport(ratio=0.8)
    app = visit(path="/?lesson=choosing-honestly", device=PHONE).settles_on()
    app.page.locator("#lesson").get_by_role("button", name="Search").click()
    expect(app.page.locator("#grid-cells")).to_be_in_viewport(ratio=0.5)


def test_class_weights_of_one_machine_tilt_its_fit_but_are_no_counts_in_its_sigmoid(visit):
    body = BODY | {"class_weight": {"1": 5}}
    points, labels = [*body["points"], [2, -2], [2, -1.8]], [*body["labels"], 2, 2]
    scene = scene_document(points, labels, class_weight={"1": 5}, pair=[-1, 1])
    app = visit(scene | {"panel": "test", "panel_settings": {"chart": "probability"}}).settles_on()
    sigmoid = ask("solve", body | {"probability": True})["calibration"]["sigmoids"][0]
    assert numbers(app.panel_settles(), "#sigmoid-finding")[:1] == rounded([-sigmoid["B"] / sigmoid["A"]])
