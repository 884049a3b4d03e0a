"""The panels in regression, with ν and for outliers."""

import numpy as np
from playwright.sync_api import expect
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVR

from svm_playground.theory.evaluation import folds_of
from tests.support.panels import assert_no_nonsense, numbers, rounded, texts
from tests.support.solving import ask


def test_a_regression_is_tested_searched_and_set_beside_ridge(visit):
    app = visit(path="/?dataset=line_outlier&epsilon=0.1&panel=test").settles_on().panel_settles()
    drawn = ask("generate", {"name": "line_outlier"})
    X, y = np.array(drawn["points"]), np.array(drawn["targets"])
    splits = [(np.flatnonzero(~fold), np.flatnonzero(fold)) for fold in folds_of(0 * y, 5, seed=0)]

    def folded(**model):
        errors = y - cross_val_predict(SVR(kernel="linear", tol=1e-9, **model), X, y, cv=splits)
        return [np.sqrt(np.mean(errors**2)), 1 - np.mean(errors**2) / y.var()]

    app.choose("5-fold")
    app.panel_settles()
    assert numbers(app, "#test-error, #test-r2") == rounded(folded())
    app.choose("Search")
    app.press("Search")
    expect(app.page.locator("#grid-note")).to_contain_text("Lowest", timeout=30_000)
    cell = app.page.locator("#grid-cells button[aria-label$='C = 10, ε = 0.2']")
    assert [float(cell.locator("span").inner_text())] == rounded(folded(C=10, epsilon=0.2)[:1])
    cell.click()
    expect(cell).to_have_attribute("aria-current", "true")

    app.press("Losses")
    ridge = Ridge(alpha=0.5).fit(X, y)
    rmse = np.sqrt(np.mean((y - ridge.predict(X)) ** 2))
    assert numbers(app.panel_settles(), "#losses-numbers") == rounded([*ridge.coef_, ridge.intercept_, rmse])
    assert app.input.shows("ink", (2.1, ridge.predict([[2.1]])[0]), reach=6) == [True]
    app.press("Points")
    errors = y - SVR(kernel="linear", C=10, epsilon=0.2, tol=1e-9).fit(X, y).predict(X)
    assert numbers(app.settles_on().panel_settles(), "#points-table td.margin") == rounded(errors)

    app.choose("Outliers")
    for name, title in {
        "maths": "The maths",
        "matrix": "Kernel matrix",
        "weights": "What it looks at",
    }.items():
        app.settles_on().press(title)
        assert_no_nonsense(app.panel_settles(), name)
    assert sum(numbers(app, "#weights-counts")) == len(ask("generate", {"name": "cloud"})["points"])


def test_a_panel_is_offered_only_where_it_applies_and_nu_has_its_hulls(visit):
    app = visit(path="/?dataset=moons&size=40&nu=0.06&panel=steps").settles_on("no_margin")
    expect(app.page.locator("#notice")).to_contain_text("“Step by step” is for the hinge with C, not for ν")
    assert texts(app, "#tabs [data-panel][hidden]") == ["Step by step", "Path over C"]
    app.press("See the reduced hulls")
    assert numbers(app.panel_settles(), "#dual-distance, #dual-share") == rounded([0, 200 / (0.06 * 40)])
    app.press("The maths")
    app.type_into("nu", "0.5")
    drawn = ask("generate", {"name": "moons", "size": 40})
    solved = ask("solve", {name: drawn[name] for name in ("points", "labels")} | {"nu": 0.5})
    assert numbers(app.settles_on().panel_settles(), "#answer .note")[-1:] == rounded(
        [solved["equivalent_C"]], 6
    )

    app.press("The dual")
    app.choose("Regress")
    expect(app.page.locator("#dual-panel")).to_be_hidden()
    offered = ["Points", "What it looks at", "The maths", "Kernel matrix", "Losses", "Test error"]
    assert texts(app, "#tabs [data-panel]:not([hidden])") == offered
