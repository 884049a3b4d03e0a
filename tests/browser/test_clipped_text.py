"""No text is cut off or overprinted, in any lesson, panel or figure."""

import re
import subprocess
import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from svm_playground.course.lessons.library import Library
from svm_playground.pages.figure_options import SHAPES
from svm_playground.schema.panels import PANELS
from tests.support.browser import scene_document, screen, until
from tests.support.clipped_text import clipped_in_figure, clipped_text
from tests.support.figures import compiled
from tests.support.solving import ask

pytestmark = pytest.mark.slow
LAPTOP, BETWEEN, NARROW, PHONE = (1366, 650), (1280, 800), (1024, 768), (390, 720)
SCREENS = pytest.mark.parametrize("sizes", [[LAPTOP, BETWEEN, NARROW], [PHONE]], ids=["laptops", "phone"])
STAGES = [f"adenocarcinoma of the colon, stage {stage}" for stage in ("3a", "4")]
NAMED = scene_document([[-2, 0], [-2, 0], [-1, 1], [1, 0], [2, 2], [-1.5, 0.6]], [-1, -1, -1, 1, 1, 1]) | {
    "names": {"negative": STAGES[0], "positive": STAGES[1], "x1": "diameter of the largest lesion (mm)"},
    "test": {"points": [[-1, -1], [2, 1]], "labels": [1, 1]},
}
SCENES = [
    "dataset=gap",
    "dataset=xor&mode=hard",
    "dataset=overlap&mode=hard",
    "dataset=circle&feature_map=squares",
    "dataset=xor&feature_map=product",
    "dataset=moons&kernel_formula=tanh(gamma*dot-1)",
    "dataset=moons&size=20&kernel_formula=tanh(gamma*dot-1)&panel=steps",
    "dataset=iris&kernel=poly&degree=8&gamma=110&C=0.21",
    "dataset=penguins3",
    "dataset=penguins3&panel=points",
    "dataset=penguins3&panel=test",
    "dataset=digits38",
    "dataset=wine",
    "dataset=breast_cancer&projection=slice&panel=points",
    "dataset=moons&size=30&kernel=rbf&panel=test",
    *(f"dataset=overlap&size=12&panel={name}" for name in PANELS),
    *(
        f"dataset=wave&size=12&kernel=rbf&panel={name}"
        for name, panel in PANELS.items()
        if "regress" in panel.tasks
    ),
    "dataset=diabetes&panel=losses",
    "dataset=cloud&size=12&shape=ball&panel=maths",
    "dataset=cloud&size=12&panel=weights",
    "dataset=overlap&size=12&nu=0.5&panel=maths",
]
FIGURES = [
    "dataset=line_outlier&panel=losses",
    "dataset=line&size=12&panel=test",
    "dataset=penguins3&panel=test",
    "dataset=circle&kernel=rbf",
    *(f"dataset=overlap&size=12&panel={name}" for name, panel in PANELS.items() if panel.is_docked),
]


class Sweep:
    """One tab that goes from scene to scene, and gathers the faults."""

    def __init__(self, visit, sizes):
        self.app, self.sizes, self.faults = visit(device=screen(*sizes[0])).settles_on(), list(sizes), {}
        self.page = self.app.page

    def open(self, link):
        with self.page.expect_response("**/api/v1/links/**") as opened:
            self.page.evaluate("link => { location.hash = link }", link)
        assert opened.value.ok, link
        self.rest()

    def rest(self):
        self.page.evaluate(
            """async () => {
                const { isIdle } = await import(document.querySelector("link[href$='/api/client.js']").href);
                for (let quiet = 0; quiet < 2; quiet = isIdle() ? quiet + 1 : 0)
                    await new Promise(requestAnimationFrame);
            }"""
        )
        until(self.page, "document.querySelector('#readout[data-current=true]')")
        self.app.panel_settles()

    def note(self, where, faults):
        """Keeps the first fault of each kind, since one narrow table cuts every row."""
        for fault in faults:
            self.faults.setdefault(re.sub("“.*?”", "", fault), f"{where}: {fault}")

    def look(self, where, skipped=None):
        """At each size. The next look begins at the last of them, which saves a resize."""
        for index, (width, height) in enumerate(size for size in self.sizes if size != skipped):
            if index:
                self.page.set_viewport_size({"width": width, "height": height})
                self.rest()
            # On a laptop a lesson is read without scrolling.
            unscrolled = None if (width, height) == PHONE else "#lesson-text"
            self.note(f"{where} at {width}x{height}", clipped_text(self.page, unscrolled=unscrolled))
        self.sizes.reverse()

    def charts(self):
        """Opens each chart of the open panel in turn, and gives its name."""
        choices = self.page.locator("#dock .docked:visible input[name$='-chart']:enabled")
        names = choices.evaluate_all(
            "inputs => inputs.filter((each) => each.labels[0].checkVisibility()).map((each) => each.value)"
        )
        for name in names:
            choices.and_(self.page.locator(f"[value='{name}']")).evaluate("input => input.click()")
            self.rest()
            yield name
        if not names:
            yield ""

    def figure(self, size, ending="svg"):
        width, height = map(float, size.split("x"))
        options = {"views": "both", "width": width, "height": height, "grey": False, "hide": []}
        return self.page.evaluate("async (job) => (await svmFigure(...job)).file.text()", [options, ending])

    def finish(self, size):
        self.page.set_viewport_size(screen(*size)["viewport"])
        if self.faults:
            pytest.fail("\n".join(self.faults.values()), pytrace=False)


def link_to(scene):
    return ask("links", {"scene": scene})["link"].partition("?")[2]


@SCREENS
def test_every_step_of_every_lesson(visit, sizes):
    sweep = Sweep(visit, sizes)
    for name, lesson in Library().lessons.items():
        sweep.open(f"lesson={name}")
        expect(sweep.page.locator("#lesson-title")).to_have_text(lesson.title)
        for step in range(1 + len(lesson.later_steps)):
            if step:
                sweep.page.locator("#step-next").evaluate("button => button.click()")
                expect(sweep.page.locator("#lesson-place")).to_contain_text(f"step {step + 1} of")
                sweep.rest()
            sweep.look(f"{name}, step {step + 1}", skipped=BETWEEN if step else None)
    sweep.finish(sizes[0])


@SCREENS
def test_every_panel_and_chart(visit, sizes):
    sweep = Sweep(visit, sizes)
    for link in [link_to(NAMED), *SCENES]:
        sweep.open(link)
        for index, chart in enumerate(sweep.charts()):
            sweep.look(f"{link[:50]} {chart}", skipped=BETWEEN if index else None)
    sweep.finish(sizes[0])


def test_every_size_of_figure(visit):
    sweep = Sweep(visit, [LAPTOP])
    for link in FIGURES:
        sweep.open(link)
        for index, chart in enumerate(sweep.charts()):
            for size in ["8x8"] if index else SHAPES:
                sweep.note(f"{link} {chart} at {size}", clipped_in_figure(sweep.page, sweep.figure(size)))
    sweep.finish(LAPTOP)


def test_long_names_and_the_pages_keys_reach_every_kind_of_figure(visit, tmp_path):
    sweep = Sweep(visit, [LAPTOP])
    sweep.open(link := link_to(NAMED | {"panel": "test"}))
    keys = sweep.page.locator("#stage .legend li:visible").all_text_contents()
    assert {"test point", "test error"} <= set(keys)
    square, simple = (
        sweep.figure("8x8"),
        sweep.page.request.get(f"{sweep.app.url}/snapshot.svg?{link}").text(),
    )
    assert {key.removeprefix("×2") for key in keys} <= set(ET.fromstring(square).itertext())
    assert {*STAGES, "test point"} <= set(ET.fromstring(simple).itertext())
    assert [clipped_in_figure(sweep.page, each) for each in (square, simple, sweep.figure("4x4"))] == [[]] * 3
    (tmp_path / "square.tex").write_text(sweep.figure("8x8", "tex"), encoding="utf-8")
    compiled(tmp_path, "square")
    words = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "square.pdf", "-"], encoding="utf-8")
    # Where TeX sets a word wider than the page did, it runs into the next.
    ends = [
        float(re.search(pattern, words)[1])
        for pattern in (r'xMax="(\S+)" \S+>error<', r'xMin="(\S+)".*>16.7%<')
    ]
    assert ends[0] < ends[1]


def test_a_zoom_of_the_3d_view_says_how_many_points_it_hides(visit):
    app = visit(path="/?dataset=xor&feature_map=product").settles_on()
    notice = app.page.locator("#space-figure .out-of-sight")
    expect(notice).to_be_hidden()
    for _ in range(6):
        app.space.surface.press("+")
    expect(notice).to_have_text(re.compile(r"^\d+ points out of sight. Fit$"))
    notice.click()
    expect(notice).to_be_hidden()
