"""The frame, inside pages that come from a second origin."""

import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, Plot, post, until
from tests.support.server import ROOT
from tests.support.site import file_server

RING = "dataset=circle&mode=hard"
RECORDER = (
    "<script>window.heard = []; addEventListener('message', (event) => heard.push(event.data));</script>"
)


@pytest.fixture
def host(browser, tmp_path):
    """Serves a temporary folder on a port of its own, and opens its index page."""
    page, faults = browser.new_page(**DESKTOP, reduced_motion="reduce"), []

    def open_page(html=None, path="", watch_errors=True):
        if html is not None:
            (tmp_path / "index.html").write_text(
                f"<!doctype html><meta charset=utf-8>{html}", encoding="utf-8"
            )
        if watch_errors:
            page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{course.url}/{path}")
        return page

    with file_server(tmp_path) as course:
        yield open_page
        page.close()
    assert faults == []


@pytest.fixture
def snippet(server):
    scene = post(server, "links/open", {"query": f"{RING}&feature_map=squares"})
    return lambda name: post(server, "links", {"scene": scene})["snippets"][name]["code"]


def frame_on(page, state="optimal", index=0):
    # Chromium does not draw a frame from another origin until it is in sight.
    page.locator("iframe").nth(index).scroll_into_view_if_needed()
    frame = page.frame_locator(f"iframe >> nth={index}")
    expect(frame.locator(f"#readout[data-state={state}][data-current=true]")).to_be_attached()
    return frame


def plot_in(page, frame):
    plot = Plot(page, "input-plot")
    plot.surface = frame.get_by_test_id("input-plot")
    return plot


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
@pytest.mark.both_hosts
def test_a_frame_can_be_edited_and_reset(host, home, server, sandbox):
    page = host(f'<iframe {sandbox} src="{home}/embed.html?{RING}" width=800 height=560></iframe>')
    frame = frame_on(page, "not_separable")
    frame.get_by_role("radio", name="Feature map").check()
    plot_in(page, frame_on(page)).click(2.2, 2)
    frame_on(page, "not_separable")
    full = frame.get_by_role("link", name="Open in full")
    until(full, "link => link.search.startsWith('?s=')")
    scene = post(server, "links/open", {"query": full.get_attribute("href").partition("?")[2]})
    assert scene["model"]["space"] == "map"
    frame.get_by_role("button", name="Reset", exact=True).click()
    expect(frame.get_by_role("radio", name="Linear")).to_be_checked()


@pytest.mark.both_hosts
def test_three_frames_keep_their_own_scenes_and_the_example_hears_its_results(host, home):
    page = host(
        (ROOT / "examples/course-page.html")
        .read_text(encoding="utf-8")
        .replace("http://127.0.0.1:8000", home)
    )
    expect(frame_on(page, index=0).locator("#figure-support")).to_contain_text("of 40")
    ring = frame_on(page, "not_separable", 1)
    expect(ring.get_by_role("radio", name="Feature map")).to_be_visible()
    expect(ring.get_by_role("radio", name="Hard")).to_be_hidden()
    frame_on(page, index=2)
    expect(page.locator("output")).to_have_text("You have 18.")

    ring.get_by_role("radio", name="Feature map").check()
    frame_on(page, index=1).get_by_test_id("input-plot").click(position={"x": 9, "y": 99})
    expect(ring.locator("#figure-support")).to_contain_text("of 60")
    page.evaluate(
        "document.querySelector('svm-playground').setScene({ points: [[0, 0], [1, 1]], labels: [1, -1] })"
    )
    expect(page.locator("output")).to_have_text("You have 2: solved.")


@pytest.mark.parametrize("space", ["", "&feature_map=squares", "&kernel=rbf"])
def test_a_320_pixel_frame_fits_and_lets_the_host_scroll(host, server, space):
    page = host(
        f'<iframe src="{server}/embed?dataset=gap{space}" width=320 height=560></iframe>{"<br>" * 200}'
    )
    frame = frame_on(page)
    plot, last = (
        frame.get_by_test_id("input-plot"),
        frame.get_by_role("link", name="Open in full").bounding_box(),
    )
    assert min(plot.bounding_box()[side] for side in ("width", "height")) >= 280
    assert (last["x"] + last["width"] < 330, last["y"] + last["height"] < 570) == (True, True)
    window = plot.get_attribute("data-window")
    plot.hover()
    page.mouse.wheel(0, 200)
    until(page, "scrollY > 100")
    assert plot.get_attribute("data-window") == window


@pytest.mark.both_hosts
def test_the_host_sets_the_scene_and_hears_results_heights_and_errors(host, home):
    page = host(f'{RECORDER}<iframe src="{home}/embed.html?resize=1" width=700 height=400></iframe>')
    until(page, "heard.some((message) => message.type === 'svm:ready')")
    scene = {"points": [[0, 0], [2, 0]], "labels": [-1, 1], "model": {"mode": "hard"}}
    for message in ["slide:start", None, {"type": "svm:set-scene", "scene": {"points": 3}}]:
        page.evaluate("message => frames[0].postMessage(message, '*')", message)
    until(page, "heard.some((message) => message.type === 'svm:error')")
    page.evaluate("scene => frames[0].postMessage({ type: 'svm:set-scene', scene }, '*')", scene)
    until(page, "heard.some((message) => message.margin === 1 && message.scene.points.length === 2)")
    heard = {message.get("type") or message["subject"]: message for message in page.evaluate("heard")}
    assert "points are damaged" in heard["svm:error"]["message"]
    assert heard["svm:height"]["height"] == heard["lti.frameResize"]["height"] > 400
    scene = {"points": [[0], [2]], "targets": [0, 2], "model": {"space": "linear", "C": 9, "epsilon": 0.5}}
    page.evaluate("scene => frames[0].postMessage({ type: 'svm:set-scene', scene }, '*')", scene)
    until(page, "heard.some((message) => message.tube === 0.5)")
    result = page.evaluate("heard.find((message) => message.tube)")
    assert (result["fitted"], result["scene"]["targets"]) == (pytest.approx([0.5, 1.5]), [0, 2])


def test_in_a_reveal_deck_the_slide_keys_work_from_inside_the_frame(host, snippet, tmp_path):
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(ROOT / "node_modules/reveal.js/dist" / name, tmp_path)
    slides = f'<div class="reveal"><div class="slides">{snippet("reveal")}<section>Next</section></div></div>'
    page = host(
        f"<link rel=stylesheet href=reveal.css>{slides}<script src=reveal.js></script>"
        "<script>Reveal.initialize()</script>"
    )
    frame = frame_on(page)
    frame.get_by_role("radio", name="Soft").check()
    frame.get_by_role("radio", name="Add −1").check()
    plot_in(page, frame_on(page)).click(2.2, 2)
    expect(frame.locator("#figure-support")).to_contain_text("of 61")
    page.keyboard.press("PageDown")
    until(page, "Reveal.getIndices().h === 1")


def test_in_a_mkdocs_site_the_frame_and_the_still_image_load(host, snippet, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/week.md").write_text(
        f"# Week\n\n{snippet('mkdocs')}\n\n{snippet('image')}\n", encoding="utf-8"
    )
    (tmp_path / "mkdocs.yml").write_text("site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\n")
    subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=tmp_path, check=True, capture_output=True
    )
    page = host(path="site/week/", watch_errors=False)
    expect(frame_on(page).get_by_test_id("feature-plot")).to_be_visible()
    until(page.get_by_alt_text("A support vector machine"), "image => image.naturalWidth === 1280")


def test_a_frame_as_small_as_jupyter_books_is_nearly_all_plot(host, server):
    page = host(f'<iframe src="{server}/embed?lesson=slack-and-c" width=343 height=206></iframe>')
    frame = frame_on(page)
    box = frame.get_by_test_id("input-plot").bounding_box()
    assert box["width"] * box["height"] > 0.75 * 343 * 206
    expect(frame.get_by_role("link", name="Open in full")).to_be_in_viewport(ratio=1)


def test_the_jupyter_book_snippet_keeps_its_height_in_that_themes_wrappers(host, snippet):
    wrapper, classes, address = re.match(
        r'(<div.*?>)<iframe src="(.*?)".*class="(.*?)"', snippet("mkdocs")
    ).group(1, 3, 2)
    page = host(
        f'<style>.grid {{ display: grid }}</style><div style="width: 343px">{wrapper}<div class="{classes}">'
        '<div style="position: relative; display: inline-block; padding-bottom: 60%; width: 100%">'
        f'<iframe src="{address}" style="position: absolute; width: 100%; height: 100%; border: 0"></iframe>'
    )
    assert page.locator("iframe").bounding_box()["height"] == 560


def test_in_a_tab_that_a_sandbox_opens_every_dialog_closes_and_a_download_has_another_way(host, server):
    page = host(f'<iframe sandbox="allow-scripts allow-popups" src="{server}/embed" width=800 height=560>')
    with page.expect_popup() as opened:
        frame_on(page).get_by_role("link", name="Open in full").click()
    tab = opened.value
    expect(tab.locator("#readout[data-state=optimal]")).to_be_visible()
    assert tab.evaluate("origin") == "null"
    for dialog in tab.locator("dialog").all():
        dialog.evaluate("dialog => dialog.showModal()")
        dialog.get_by_role("button", name="Close").click()
        expect(dialog).to_be_hidden()

    tab.get_by_role("button", name="More", exact=True).click()
    tab.get_by_role("button", name="Export").click()
    tab.get_by_role("button", name="Points as CSV").click()
    expect(tab.get_by_label("The file’s text")).to_have_value(re.compile('"label","alpha"'))
    tab.get_by_role("button", name="Figure as PNG").click()
    expect(tab.get_by_text("Right-click the figure")).to_be_visible()
    until(tab.locator("#export-preview"), "image => image.naturalWidth === 2560")
    tab.keyboard.press("Escape")

    tab.locator("#proof").click()
    tab.get_by_role("button", name="Explore").click()
    tab.get_by_role("button", name="Points", exact=True).click()
    for field in ("new-x1", "new-x2"):
        tab.locator(f"#{field}").fill("1")
    tab.keyboard.press("Enter")
    expect(tab.locator("#figure-support")).to_contain_text("of 21")
    tab.wait_for_url(
        lambda url: len(post(server, "links/open", {"query": urlsplit(url).fragment})["points"]) == 21
    )
    tab.reload()
    expect(tab.locator("#figure-support")).to_contain_text("of 21")
    tab.get_by_role("button", name="Lessons").click()
    tab.get_by_role("button", name="No free lunch").click()
    expect(tab.locator("#lessons")).to_be_hidden()
    expect(tab.locator("#lesson-title")).to_have_text("No free lunch")
