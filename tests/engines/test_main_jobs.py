"""What a student does most, in WebKit and in Firefox, on the server and on the static site."""

import json
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from tests.support.browser import post, scene_document
from tests.support.homework import exercise_for, right_answer
from tests.support.server import free_port, nginx_serving, serving, wait_until_healthy
from tests.support.site import GITHUB_PAGES, file_server

pytestmark = pytest.mark.slow
SANDBOX = "sandbox=allow-scripts"
MATHS = """(() => {
    const box = (selector) => document.querySelector(`#lesson-text ${selector}`).getBoundingClientRect();
    const parts = {
        above: "mfrac > :first-child", below: "mfrac > :last-child",
        base: "msub > :first-child", subscript: "msub > :last-child",
        column: ".block", first: ".block math > :first-child", last: ".block math > :last-child",
        squared: "msup > :first-child", power: "msup > :last-child",
    };
    return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, box(part).toJSON()]));
})()"""
TRY_TO_LOAD = """(async () => {
    const script = Object.assign(document.createElement("script"), { src: arguments[0] });
    const inline = Object.assign(document.createElement("script"), { text: "window.hasRun = true" });
    document.head.append(inline, script);
    await new Promise((resolve) => { script.onload = script.onerror = resolve; });
    return [Boolean(window.hasRun), await fetch(arguments[0]).then(() => true, () => false)];
})()"""


@pytest.fixture(scope="module")
def two_points(server):
    """The query of a link."""
    view = {"x1": [-4, 4], "x2": [-3, 3]}
    scene = scene_document([[-1, 0], [1, 0]], [-1, 1], view, mode="hard")
    return urlsplit(post(server, "links", {"scene": scene})["link"]).query


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """Under a sub-path, behind nginx's defaults, which replace the Host header."""
    port = free_port()
    with serving("--root-path", "/svm") as url:
        site = f"server {{ listen 127.0.0.1:{port}; location /svm/ {{ proxy_pass {url}/; }} }}"
        with nginx_serving(site, tmp_path_factory.mktemp("proxy")) as proxy:
            wait_until_healthy(public := f"http://127.0.0.1:{port}/svm", proxy)
            yield public


@pytest.fixture
def course(tmp_path):
    """A second origin."""
    with file_server(tmp_path, headers=GITHUB_PAGES) as course:
        yield course


@pytest.fixture
def open_frame(page, course, tmp_path):
    def open_as_on_a_phone(url, attributes):
        frame = f'<iframe {attributes} src="{url}" width=390 height=720 style="border: 0; display: block">'
        (tmp_path / "index.html").write_text(f'<!doctype html><body style="margin: 0">{frame}</iframe>')
        page.open(course.url, in_frame=True)

    return open_as_on_a_phone


def draw_and_drag(page):
    def assert_boundary_at(x1, support):
        page.until("document.querySelector('#figure-support').textContent === arguments[0]", support)
        assert float(page.settles_on().find("#figure-margin").text) == pytest.approx(x1 + 1, abs=0.03)
        upright = [0, 1, 0.5]
        assert page.shows("ink", *[(x, 1.2) for x in upright]) == [x == x1 for x in upright]

    assert_boundary_at(0, "2 of 2")
    page.stroke((1, 0), (3, 0))
    assert_boundary_at(1, "2 of 2")
    page.stroke((2, 0))
    assert_boundary_at(0.5, "2 of 3")


def test_drawing_and_dragging(page, home, two_points):
    draw_and_drag(page.open(f"{home}/?{two_points}"))


def test_a_lesson_has_its_maths_laid_out_and_can_be_done(page, home):
    page.open(f"{home}/?lesson=the-dual").settles_on().find("#lesson-text math")
    boxes = page.run(MATHS)
    assert 0 < boxes["above"]["top"] < boxes["above"]["bottom"] <= boxes["below"]["top"]
    assert boxes["above"]["left"] == pytest.approx(boxes["below"]["left"], abs=1)
    assert boxes["power"]["left"] >= boxes["squared"]["right"] - 1
    assert boxes["power"]["bottom"] < boxes["squared"]["bottom"] - 3
    assert boxes["subscript"]["left"] >= boxes["base"]["right"] - 1
    assert boxes["subscript"]["bottom"] > boxes["base"]["bottom"]
    assert boxes["above"]["height"] < 0.9 * boxes["squared"]["height"]
    spare = [
        boxes["first"]["left"] - boxes["column"]["left"],
        boxes["column"]["right"] - boxes["last"]["right"],
    ]
    assert spare[0] == pytest.approx(spare[1], abs=6)
    assert page.run("""[...document.fonts].find((font) => /Math/.test(font.family)).status""") == "loaded"

    page.find("#lesson-progress", "your dual, of the optimum:\xa028.7%")
    for index, alpha in enumerate(("0.5", "0.5", "0")):
        page.type_into(f"#own-alpha-{index}", alpha + Keys.ENTER)
    page.until("document.querySelector('#lesson').innerText.includes('Your dual is within 1%')")


def test_homework_is_marked(page, home):
    exercise = exercise_for("hard_linear", "ada", "practice")
    answer, titles = right_answer(exercise), {part["name"]: part["title"] for part in exercise["parts"]}
    page.open(f"{home}/homework.html?assignment=practice").type_into("#student", "Ada" + Keys.ENTER)
    digit = page.run("arguments[0].getBoundingClientRect().toJSON()", page.find(".diagram .point text", "1"))
    assert 3 < digit["width"] < digit["height"] < 30
    for label, text in {"w₁": answer["w"][0], "w₂": answer["w"][1], "b": "77"}.items():
        page.type_into(f"[aria-label={label}]", text)
    page.type_into(f"[aria-label={json.dumps(titles['margin'])}]", answer["margin"])
    for index in answer["support_vectors"]:
        page.find(f"[aria-label='{titles['support_vectors']}, point {index + 1}']").click()
    page.press("Check")
    page.find("#score", "3 of 4 right.")
    page.type_into("[aria-label=b]", answer["b"])
    page.press("Check")
    page.find("#score", "All right.")


@pytest.mark.parametrize("attributes", ["", SANDBOX], ids=["plain", "sandboxed"])
def test_a_frame_can_be_edited_and_loads_nothing_foreign(
    page, home, attributes, open_frame, two_points, course, tmp_path
):
    open_frame(f"{home}/embed.html?{two_points}", attributes)
    assert (page.run("origin") == "null") == bool(attributes)
    draw_and_drag(page)
    assert page.run("faults") == []

    (tmp_path / "foreign.js").write_text("window.hasRun = true")
    assert page.run(TRY_TO_LOAD, f"{course.url}/foreign.js") == [False, False]
    assert "/foreign.js" not in course.asked
    page.until("faults.length >= 3 && faults.splice(0)")


def test_a_sandboxed_frame_behind_a_proxy_that_hides_its_address(page, open_frame, two_points, proxied):
    open_frame(f"{proxied}/embed?{two_points}", SANDBOX)
    draw_and_drag(page)
