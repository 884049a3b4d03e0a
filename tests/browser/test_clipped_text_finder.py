"""The finder of clipped text finds each kind of planted fault, and passes what can be read."""

import pytest

from tests.support.browser import screen
from tests.support.clipped_text import clipped_in_figure, clipped_text

LONG = "Chinstrap penguins of Dream Island"
NARROW = "width: 60px; white-space: nowrap"
SHORT = "width: 90px; height: 40px; overflow: auto"
FORMULA = f"<math>{'<mi>x</mi><mo>+</mo>' * 9}<mn>1</mn></math>"
OVER = "position: absolute; left: 8px; top: 8px"
FAULTY = {
    f"<div style='{NARROW}; overflow: hidden'><b>{LONG}</b></div>": "cut at the side",
    f"<div style='{NARROW}; overflow: hidden; text-overflow: ellipsis'>{LONG}</div>": "cut at the side",
    f"<div style='{NARROW}; overflow: auto'>{FORMULA}</div>": "cut at the side",
    f"<div style='{SHORT}; overflow: hidden'>{LONG}</div>": "cut above or below",
    f"<div style='{SHORT}; scrollbar-width: none'>{LONG}</div>": "cut above or below",
    f"<div id='whole' style='{SHORT}'>{LONG}</div>": "cut above or below",
    f"<select style='width: 70px'><option>{LONG}</select>": "wider than its field",
    "<input style='width: 30px' value='0.00012345'>": "wider than its field",
    f"<p style='white-space: nowrap'>{LONG * 3}</p>": "beyond the side of the window",
    "<p style='position: fixed; bottom: -28px'>Low</p>": "below the window",
    "<svg width='50' height='30'><text x='30' y='20'>97.2%</text></svg>": "cut at the side",
    "<svg><svg width='40' height='30'><text x='30' y='20'>97.2%</text></svg></svg>": "cut at the side",
    "<svg><text x='10' y='20'>before</text><text x='30' y='24'>after</text></svg>": "overprint",
    f"{FORMULA}<span style='{OVER}'>(1)</span>": "overprint",
    f"w and b<span style='{OVER}; background: white'>Advice</span>": "overprint",
}
READABLE = [
    f"<p style='width: 90px; line-height: 1'>{LONG} x<sub>1</sub><sup>2</sup></p>{FORMULA}",
    f"<div style='{SHORT}'>{LONG} {LONG}</div>Below it",
    f"Under<div class='menu' style='{OVER}; background: white'>A menu</div>",
    f"Seen<span style='{OVER}; {NARROW}; overflow: hidden; clip-path: inset(50%)'>{LONG}</span>",
    f"<div style='height: 0; overflow: hidden'><span style='{OVER}'>Not held by it</span></div>",
    f"<select><option>{LONG}</select>",
]


@pytest.fixture
def blank(browser):
    page = browser.new_page(**screen(390, 720))
    yield page
    page.close()


def test_planted_faults_are_found_and_readable_text_is_not(blank):
    def found(markup):
        blank.set_content(f"<!doctype html><meta name='viewport' content='width=device-width'>{markup}")
        return " ".join(clipped_text(blank, unscrolled="#whole"))

    assert [markup for markup, fault in FAULTY.items() if fault not in found(markup)] == []
    assert [found(markup) for markup in READABLE] == [""] * len(READABLE)


def test_a_column_that_a_figure_loses_is_found(blank):
    figure = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 50">
        <clipPath id="slot"><path d="M0,0 100,0 100,50 0,50z"/></clipPath>
        <g class="panel" clip-path="url(#slot)"><text x="{}" y="20">97.2%</text></g></svg>"""
    assert [len(clipped_in_figure(blank, figure.format(x))) for x in (10, 90, 120)] == [0, 1, 1]


def test_labels_planted_on_a_plot_are_found(visit):
    page = visit(path="/?dataset=gap").settles_on().page
    page.evaluate(
        """async () => {
            const { href } = document.querySelector("link[href$='/plot/base-plot.js']");
            const plot = (await import(href)).plots.get("input-figure");
            const places = [[2, 150], [90, 190], [95, 192]];
            plot.drawWith = (painter) => places.forEach((at) => painter.write("label", at));
        }"""
    )
    found = " ".join(clipped_text(page, "#input-figure"))
    assert "cut by the edge of its plot" in found
    assert "canvas) overprint" in found
