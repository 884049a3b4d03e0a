"""Checks the numbers in the readout and in each panel against a `Reference`."""

import re

import numpy as np
import pytest

from svm_playground.schema.panels import PANELS
from tests.support.reference import ACCURACY, Reference

NONSENSE = re.compile(r"NaN|undefined|Infinity|\bnull\b|\[object|Measuring…")
SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
DEFAULT_THETA = 0.9


def numbers_in(text):
    text = re.sub("×10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "e", re.sub("(?<!×)10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "1e", text))
    return [float(each) for each in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text.translate(SUPERSCRIPTS))]


def texts(app, selector):
    return app.page.locator(selector).all_text_contents()


def numbers(app, selector):
    return numbers_in(" ".join(texts(app, selector)))


def rounded(values, digits=3):
    """As close as a number with that many significant digits must be."""
    return pytest.approx(list(values), rel=5.1 * 10**-digits, abs=ACCURACY)


def percent(is_counted):
    return pytest.approx([100 * np.mean(is_counted)], abs=0.051)


def assert_readout(app, reference):
    if not reference.has_answer:
        assert texts(app, "#figure-margin, #figure-support, #figure-errors") == ["–"] * 3
        return
    assert numbers(app, "#figure-margin") == rounded([reference.margin])
    support, counted = numbers(app, "#figure-support")
    assert support in reference.support_counts
    assert counted == len(reference.rows)
    assert numbers(app, "#figure-errors") == [reference.errors]
    if len(reference.machines) == 1:
        (machine,) = reference.machines
        assert numbers(app, "#figure-b") == rounded([machine.b])
        assert numbers(app, "#figure-w") == rounded([] if reference.is_kernel else machine.w)


def assert_panel(app, name, reference):
    """The open panel has the reference's numbers, or else the right reason for having none."""
    shown, panel = app.panel_settles().page.locator(f"#{name}-panel"), PANELS[name]
    text = assert_no_nonsense(app, name)
    if panel.needs_plane and not reference.has_two_features:
        assert "needs a space with two features" in text
    elif not reference.machines:
        if panel.is_docked and name != "shatter":
            assert "Add points of both classes first." in text
    elif len(reference.machines) > 1 and panel.needs_pair:
        assert "Choose one under “Showing”" in text
    elif reference.has_answer or name in ("matrix", "compare", "beat", "losses", "capacity", "shatter"):
        assert not panel.is_docked or shown.locator(".result:visible").count(), text
        if check := CHECKS.get(name):
            check(app, reference)


def assert_no_nonsense(app, name):
    """Returns the panel's visible text."""
    shown = app.page.locator(f"#{name}-panel")
    text, html = shown.evaluate("panel => [panel.innerText, panel.innerHTML]")
    assert not NONSENSE.search(text), (name, text)
    assert "NaN" not in html, name
    return text


def _points(app, reference):
    if len(reference.machines) > 1:
        assert numbers(app, "#points-table td:is(.x1, .x2)") == reference.points.ravel().tolist()
        return
    (machine,) = reference.machines
    slacks = np.maximum(1 - machine.signed_margins, 0)
    for column, values in {
        "alpha": machine.alphas,
        "slack": slacks,
        "margin": machine.signed_margins,
    }.items():
        cells = texts(app, f"#points-table td.{column}")
        is_listed = machine.rows < len(cells)
        assert len(cells) == min(len(reference.points), 50)
        shown = [numbers_in(cells[row])[-1] for row in machine.rows[is_listed]]
        assert shown == rounded(values[is_listed], 4), column


def _maths(app, reference):
    primal, dual = numbers(app, "#certificate p:first-child")
    assert [primal, dual] == rounded([reference.machines[0].objective] * 2, 6)


def _matrix(app, reference):
    if entries := numbers(app, "#matrix-numbers td"):
        rows, (unit,) = reference.rows, numbers(app, "#matrix-unit") or [1]
        ordered = reference.points[rows[np.argsort(reference.labels[rows], kind="stable")]]
        # A cell has room for two digits.
        assert entries == pytest.approx(
            reference.kernel(ordered, ordered).ravel() / unit, rel=0.06, abs=0.051
        )
    else:
        first, second, value = numbers(app, "#matrix-pair")[:3]
        x, z = reference.points[[[int(first) - 1], [int(second) - 1]]]
        assert [value] == rounded(reference.kernel(x, z)[0], 4)


def _test(app, reference):
    """Only a test file's points are known here. The app draws the others."""
    if not (test := reference.scene.get("test")):
        return
    points, labels = np.array(test["points"]), np.array(test["labels"])
    if len(reference.machines) > 1:
        training = (reference.predict(reference.points) != reference.labels)[reference.weights > 0]
        is_wrong = reference.predict(points) != labels
    else:
        (machine,) = reference.machines
        is_in = (machine.negative is None) | np.isin(labels, [machine.negative or 0, machine.positive])
        training = machine.signed_margins < 0
        is_wrong = ((machine.decision(points) > 0) != (labels == machine.positive))[is_in]
    assert numbers(app, "#training-error") == percent(training)
    assert numbers(app, "#test-error") == percent(is_wrong)


def _compare(app, reference):
    linear = Reference(reference.scene, space="linear")
    (cell,) = texts(app, "#compare-cells > :first-child")
    if linear.has_answer:
        support, errors = numbers_in(cell)
        assert (support in linear.support_counts, errors) == (True, linear.errors), cell
    else:
        assert "not separable" in cell


def _beat(app, reference):
    hard = Reference(reference.scene, mode="hard")
    assert numbers(app, "#beat-best") == rounded([hard.margin] if hard.has_answer else [])


def _dual(app, reference):
    (machine,) = reference.machines
    assert numbers(app, "#dual-net, #dual-torque") == rounded([machine.alphas @ machine.signs, 0])
    if machine.has_bias:
        assert numbers(app, "#dual-balance")[:1] == rounded([machine.alphas.sum() / 2])


def _losses(app, reference):
    if not reference.is_kernel:
        assert numbers(app, "#losses-numbers") == rounded(reference.machines[0].logistic_regression())


def _path(app, reference):
    """It gives a number only where C is one of the path's own values, as 1 is."""
    if (reference.model["mode"], reference.model["C"]) == ("soft", 1):
        assert numbers(app, "#path-margin-value") == rounded([reference.margin])


def _bounds(app, reference):
    is_short = reference.machines[0].signed_margins <= DEFAULT_THETA
    assert numbers(app, "#bounds-margin-error")[:1] == percent(is_short)


CHECKS = {
    "points": _points,
    "maths": _maths,
    "matrix": _matrix,
    "test": _test,
    "compare": _compare,
    "beat": _beat,
    "dual": _dual,
    "losses": _losses,
    "path": _path,
    "bounds": _bounds,
}
