"""No text of an assignment is cut off, on a phone or on paper."""

import subprocess

import pytest
from playwright.sync_api import expect

from svm_playground.commands.main import main
from tests.support.browser import screen, until
from tests.support.clipped_text import clipped_text
from tests.support.server import serving

pytestmark = pytest.mark.slow
ASSIGNMENT = r"""+++
version = 1
title = "Homework 2: margins, slacks and the dual"
key = "wide"
problems = ["hard_linear", "remove_point", "soft_linear", "lift", "kernel_dual", "tube"]
+++

Solve $\min_{w,b,\xi} \frac12\|w\|^2 + C\sum_{i=1}^m \xi_i \text{ with } y_i(w x_i + b) \ge 1 - \xi_i$.

\begin{equation}
\max_\alpha \sum_i \alpha_i - \frac12 \sum_{i,j} \alpha_i\alpha_j y_i y_j K(x_i,x_j)
\quad\text{subject to}\quad 0\le\alpha_i\le C,\ \sum_i \alpha_i y_i = 0
\end{equation}
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "wide.md").write_text(ASSIGNMENT)
    return tmp_path


def test_an_assignment_with_long_formulas_fits_a_phone(visit, course):
    with serving("--lessons", str(course)) as url:
        app = visit(device=screen(390, 720), url=url, path="/homework.html?assignment=wide")
        until(app.page, "document.querySelector('#introduction .is-broken')")
        assert clipped_text(app.page) == []
        app.type_into("student", "Ada")
        for place in range(6):
            app.page.locator("#problem-tabs button").nth(place).click()
            expect(app.page.locator("#problem-title")).to_contain_text(str(place + 1))
            assert clipped_text(app.page) == [], place
        app.press("Hand in")
        until(app.page, "document.querySelector('#instructions .is-broken')")
        assert clipped_text(app.page) == []


def test_printed_sheets_have_the_maths_font_and_whole_values(browser, course, monkeypatch):
    monkeypatch.chdir(course)
    (course / "class.txt").write_text("ada\n")
    main(["sheets", "wide.md", "class.txt"])
    page = browser.new_page(**screen(680, 1000))
    for name in ("sheets", "key"):
        page.goto((course / f"wide-{name}.html").as_uri())
        assert clipped_text(page) == []
        page.pdf(path=f"{name}.pdf", format="A4")
        text = subprocess.check_output(["pdftotext", "-layout", f"{name}.pdf", "-"], encoding="utf-8")
        lines = [line.strip() for line in text.splitlines()]
        assert [line for line in lines if line.count("(") != line.count(")")] == []
    page.close()
    assert b"STIXTwoMath" in subprocess.check_output(["pdffonts", "sheets.pdf"])
