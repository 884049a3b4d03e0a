"""The widget, in a real JupyterLab."""

from base64 import b64decode
from itertools import product
from math import hypot

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.browser import Plot, until
from tests.support.jupyter import jupyter_lab

pytestmark = pytest.mark.slow
CELLS = [
    """import svm_playground as svm
first = svm.Playground([[-1, 0], [1, 0], [-2, 1], [2, -1]], ["no", "yes", "no", "yes"], mode="hard")
heard = []
first.observe(lambda change: heard.append(round(change.new.margin, 1)), "result")
first""",
    'second = svm.Playground(*svm.dataset("iris3"), kernel="rbf", height=400)\nsecond',
]
OPENING = """import svm_playground as svm
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from svm_playground.models import fitted, solve

solves, solve_all = [], solve.solve_all
def counted(*arguments, any_alphas):
    solves.extend([1] * (not any_alphas))  # The frames of a drag may have any α.
    return solve_all(*arguments, any_alphas=any_alphas)
fitted.solve_all = solve.solve_all = counted

X, y = svm.dataset("moons")
model = make_pipeline(StandardScaler(), SVC(C=10, tol=0.9, class_weight="balanced")).fit(X, y)
opened, heard = svm.Playground(model, X, y), []
opened.observe(heard.append, "result")
opened"""
OTHER_SCENES = [
    ("regress", "wave", "nu=0.4"),
    ("outliers", "cloud", "nu=0.2"),
    ("classify", "breast_cancer", "nu=0.2, kernel=None"),
    ("classify", "wine", "C=1, kernel='rbf'"),
]
ASK_KERNEL = """async (code) => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const { content } = await kernel.requestExecute({ code: "", user_expressions: { code } }).done;
    const { data, evalue } = content.user_expressions.code;
    return data?.["text/plain"] ?? evalue;
}"""
STYLES = """() => [...document.querySelectorAll("body, .jp-Cell, .jp-Toolbar, .cm-content")].map((node) => {
    const { font, color, margin, boxSizing } = getComputedStyle(node);
    return [font, color, margin, boxSizing];
})"""
OWN_LINE = """(surface) => {
    const canvas = surface.parentElement.querySelector("canvas");
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.fillStyle = getComputedStyle(surface).getPropertyValue("--pinned");
    pen.fillRect(0, 0, 1, 1);
    const colour = String(pen.getImageData(0, 0, 1, 1).data);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [left, right] = surface.dataset.window.split(" ").map(Number);
    for (let at = 0; at < data.length; at += 4)
        if (String(data.slice(at, at + 4)) === colour)
            return left + ((right - left) * ((at / 4) % canvas.width)) / canvas.width;
}"""
"""The x₁ of the first pixel that has the colour of a student's own boundary"""


class Notebook:
    def __init__(self, page):
        self.page = page
        self.widgets = page.locator("iframe[title='SVM Playground']")

    def command(self, name):
        """It is not awaited, since a dialog would hold it for ever."""
        self.page.evaluate("(name) => { jupyterapp.commands.execute(name); }", name)

    def ask(self, code):
        return self.page.evaluate(ASK_KERNEL, code)

    def comes_to(self, code, text):
        for _ in range(300):
            if self.ask(code) == text:
                return
            self.page.wait_for_timeout(100)
        assert self.ask(code) == text

    def frame(self, number):
        return self.widgets.nth(number).content_frame

    def plot(self, number):
        plot = Plot(self.frame(number), "input-plot")
        plot.page = self.page
        return plot


@pytest.fixture
def notebook(browser, tmp_path, cells):
    content = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(content, tmp_path / "lab.ipynb")
    screen = {"viewport": {"width": 1300, "height": 1500}, "reduced_motion": "reduce"}
    with jupyter_lab(tmp_path) as (url, token), browser.new_context(**screen) as context:
        page = context.new_page()
        page.goto(f"{url}/doc/tree/lab.ipynb?token={token}")
        # The page's own indicator says "idle" before there is a kernel.
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        until(page, f"{session}?.isReady && {session}.session?.kernel?.status === 'idle'")
        yield Notebook(page)


@pytest.mark.parametrize("cells", [CELLS], ids=[""])
def test_a_student_draws_in_the_page_and_works_on_the_same_points_in_python(notebook):
    page, fetched, faults = notebook.page, [], []
    page.on("request", lambda request: request.frame != page.main_frame and fetched.append(request.url[:5]))
    page.on("pageerror", lambda error: "data:" in (error.stack or "") and faults.append(error))
    styles = page.evaluate(STYLES)
    notebook.command("notebook:run-all-cells")
    for number in (0, 1):
        expect(notebook.frame(number).locator("#readout")).to_have_attribute("data-state", "optimal")
    expect(page.locator("[class^=svm-still]:visible")).to_have_count(0)
    assert page.evaluate(STYLES)[:2] == styles[:2]
    other, plot = notebook.ask("second.X.sum(), id(second.result)"), notebook.plot(0)

    plot.drag((1, 0), (0, 0))
    notebook.comes_to("heard, first.X[1].round(1).tolist() == [0, 0]", "([0.5], True)")
    # In a notebook, "d d" deletes a cell and "z" brings one back.
    for key in ("d", "d", "Control+z"):
        page.keyboard.press(key)
    notebook.comes_to("heard", "[0.5, 1.0]")
    expect(notebook.widgets).to_have_count(2)
    plot.click(1.5, 1)
    notebook.comes_to("first.y.tolist()", "['no', 'yes', 'no', 'yes', 'yes']")

    notebook.ask("setattr(first, 'y', ['no', 'no', 'yes', 'yes', 'no'])")
    expect(notebook.frame(0).locator("#readout")).to_have_attribute("data-state", "not_separable")
    notebook.ask("first.update([[0, -1], [0, 1], [2, 1], [-2, -1]], [0, 1, 1, 0]), first.compare([1, 0], -1)")
    page.mouse.click(700, 1400)  # The legend gives way to hints while the plot has the keys.
    expect(notebook.frame(0).get_by_text("your classifier").filter(visible=True)).to_be_visible()
    expect(notebook.frame(0).locator("#readout")).to_have_attribute("data-state", "optimal")
    assert plot.surface.evaluate(OWN_LINE) == pytest.approx(1, abs=0.03)
    assert notebook.ask("second.X.sum(), id(second.result)") == other

    notebook.ask("second.update([[0], [1], [2]], [0, 1, 2], task='regress', kernel=None, C=100)")
    expect(notebook.frame(1).locator("body")).to_have_attribute("data-task", "regress")
    expect(notebook.frame(1).locator("#readout")).to_have_attribute("data-current", "true")
    notebook.plot(1).click(0.5, 1.5)
    notebook.comes_to(
        "second.y.round(1).tolist(), second.result.roles[3]", "([0.0, 1.0, 2.0, 1.5], 'outside_tube')"
    )
    notebook.ask("second.compare([1], 0)")
    expect(
        notebook.frame(1).locator(".stage-foot [data-when=own]:not([hidden])[data-tasks=regress]")
    ).to_have_text("your curve")
    notebook.ask("second.update(svm.dataset('cloud').X, task='outliers', nu=0.1)")
    expect(notebook.frame(1).locator("body")).to_have_attribute("data-task", "outliers")
    expect(notebook.frame(1).locator("#readout")).to_have_attribute("data-current", "true")
    notebook.plot(1).click(-1.8, 1.5)
    notebook.comes_to("len(second.X), second.y, second.result.status", "(61, None, 'optimal')")
    assert (set(fetched) - {"data:"}, faults) == (set(), [])

    notebook.ask("first.update(axis_names=('saved', 'so'))")
    expect(page.locator("[class^=svm-still] img")).to_have_count(2)
    notebook.command("docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    expect(page.locator("[class^=svm-still] img:visible")).to_have_count(2)
    assert b">saved<" in b64decode(
        page.locator("[class^=svm-still] img").first.get_attribute("src").split(",")[1]
    )


def drag_any_point(plot):
    """In a projection, only the page knows where the points are."""
    box, mouse = plot.surface.bounding_box(), plot.page.mouse
    is_over = "(plot) => new Promise(requestAnimationFrame).then(() => plot.matches('.is-over-point'))"
    for right, down in sorted(product(range(-120, 121, 10), repeat=2), key=lambda step: hypot(*step)):
        x, y = box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down
        mouse.move(x, y)
        if plot.surface.evaluate(is_over):
            mouse.down()
            mouse.move(x + 30, y + 25, steps=3)
            return mouse.up()
    raise AssertionError("There is no point near the middle.")


@pytest.mark.parametrize("cells", [[OPENING]], ids=[""])
def test_an_estimator_opens_with_its_distance_and_each_drop_is_solved_once(notebook):
    page, frame = notebook.page, notebook.frame(0)
    caption, own_line = (
        page.locator(".svm-caption"),
        frame.get_by_text("your classifier").filter(visible=True),
    )

    def settles_after(results, solves):
        notebook.comes_to("len(heard)", str(results))
        expect(frame.locator("#readout[data-state=optimal]")).to_have_attribute("data-current", "true")
        assert notebook.ask("len(solves), len(heard)") == str((solves, results))

    notebook.command("notebook:run-all-cells")
    expect(caption).to_contain_text("% above the optimum")
    expect(own_line).to_be_visible()
    settles_after(0, 1)
    drag_any_point(notebook.plot(0))
    settles_after(1, 2)
    expect(caption).to_be_hidden()
    expect(own_line).to_have_count(0)
    assert notebook.ask("opened.distance, int((opened.X != X).any(axis=1).sum())") == "(None, 1)"
    page.keyboard.press("Control+z")
    settles_after(2, 2)
    expect(caption).to_be_visible()

    for number, (task, name, fields) in enumerate(OTHER_SCENES, 1):
        notebook.ask(f"opened.update(*(data := svm.dataset({name!r})), task={task!r}, {fields})")
        expect(frame.locator("body")).to_have_attribute("data-task", task)
        expect(frame.locator("#readout")).to_contain_text(f"of {notebook.ask('len(data.X)')}")
        settles_after(1 + 2 * number, 1 + 2 * number)
        drag_any_point(notebook.plot(0))
        settles_after(2 + 2 * number, 2 + 2 * number)
        assert notebook.ask("int((opened.result.X != data.X).any(axis=1).sum())") == "1"
