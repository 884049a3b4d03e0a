"""The words of the simple figure and of printed sheets."""

import re
import xml.etree.ElementTree as ET
from itertools import product

import pytest

from svm_playground.data.export.figure import KEY_WORDS
from svm_playground.pages.assets import templates
from svm_playground.pages.homework_sheets import with_whole_values
from tests.support.solving import ask


def test_the_keys_are_worded_as_in_the_page():
    page = templates.get_template("parts/key.html").render(config={})
    assert set(KEY_WORDS.values()) <= set(re.findall(">([^<>]+)<", page))


@pytest.mark.parametrize(("side", "labelled"), [(4, 16), (24, 8)])
def test_a_crowded_grid_gets_only_a_few_labels(side, labelled):
    points = [list(at) for at in product(range(side), repeat=2)] * 2
    labels = [1 if x + y >= side else -1 for x, y in points]
    figure = ET.fromstring(ask("export/svg", {"points": points, "labels": labels}))
    assert len(figure.findall(".//*[@class='stack']")) == labelled


def test_a_sheet_keeps_each_value_in_one_piece():
    marked = with_whole_values("So w = (1, −2) and 1/‖w‖ = √5/5 ≈ 0.447, with rows (9, 1), (1, 9) <b>.")
    pieces = ["w = (1, −2)", "1/‖w‖ = √5/5 ≈ 0.447,", "(9, 1),", "(1, 9)"]
    assert re.findall('<span class="value">(.*?)</span>', marked) == pieces
    assert marked.endswith("&lt;b&gt;.")
