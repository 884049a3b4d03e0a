"""What is particular to the static site: loading, workers, working offline, and where it cannot run."""

import gzip
import re
import shutil

import pytest
from playwright.sync_api import expect

from svm_playground.course.lessons.library import Library
from tests.support import files
from tests.support.browser import DESKTOP, Playground, scene_document, until
from tests.support.scenes import noise
from tests.support.server import ROOT
from tests.support.site import ask_in_page, build, file_server, goes_live

OWN = scene_document([[-1, 0], [1, 0]], [-1, 1])
WATCH_WORKERS = """
    window.workers = [];
    window.Worker = class extends Worker {
        constructor(...given) { super(...given); workers.push(this); }
        postMessage(message) { this.route = message.route; if (!this.isStuck) super.postMessage(message); }
        terminate() { this.hasEnded = true; super.terminate(); }
    };
"""
WHEN_LIVE = """
    new MutationObserver(() => { window.liveAt ??= Date.now(); })
        .observe(document, { subtree: true, attributeFilter: ["data-solver"] });
"""


def without(page, files):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.route(files, lambda route: route.abort())


def watching_workers(page):
    page.add_init_script(WATCH_WORKERS)


def holding(held):
    return lambda page: page.route("**/runtime/numpy-*", lambda route: held.append(route))


@pytest.fixture
def page(browser):
    with browser.new_context(**DESKTOP, reduced_motion="reduce") as context:
        yield context.new_page()


def test_the_opening_scene_is_solved_before_python_arrives_and_edits_are_kept(visit, site):
    app = visit(url=site, prepare=holding(held := [])).settles_on()
    expect(app.figure("support")).to_have_text("5 of 20")
    expect(app.page.locator("#proof")).to_be_visible()
    expect(app.page.locator("#loading")).to_contain_text("Loading the solver")
    until(app.page, "document.querySelector('#loading progress').value > 0.5")
    assert app.page.locator("#loading progress").evaluate("bar => bar.value") < 0.9

    app.input.click(3, 1)
    app.choose("Hard")
    expect(app.page.locator("#proof")).to_be_hidden()
    held[0].continue_()
    expect(app.settles_on().figure("support")).to_contain_text("of 21")
    expect(app.page.locator("#loading")).to_be_hidden()


def test_the_other_tasks_open_solved_before_python_arrives(visit, site):
    app = visit(url=site, path="/?task=regress", prepare=holding([])).settles_on()
    expect(app.figure("support")).to_have_text("11 of 40")
    app.choose("Outliers")
    expect(app.settles_on().figure("support")).to_have_text("9 of 60")


def test_a_lesson_and_the_next_one_are_solved_before_python_arrives(visit, site):
    app = visit(url=site, path="/?lesson=a-feature-for-xor&utm_source=mail", prepare=holding([]))
    expect(app.settles_on("not_separable").page.locator("#lesson-title")).to_contain_text("XOR")
    app.page.locator("#lesson-next").click()
    expect(app.settles_on().figure("support")).to_contain_text("of 40")


def test_a_lesson_does_not_give_its_answer_away_while_python_loads(visit, site):
    app = visit(url=site, path="/?lesson=widest-margin", prepare=holding([])).settles_on()
    expect(app.page.locator(".stage-foot .legend").get_by_text("support vector", exact=True)).to_be_hidden()
    expect(app.page.locator(".stage-foot .legend").get_by_text("class +1")).to_be_visible()


def test_a_failed_download_is_tried_again(visit, site):
    app = visit(OWN, url=site, prepare=lambda page: page.route("**/runtime/numpy-*", lambda r: r.abort()))
    expect(app.settles_on("unreachable").readout).to_contain_text("could not be downloaded")
    app.page.unroute("**/runtime/numpy-*")
    expect(app.settles_on().figure("margin")).to_have_text("1")


def test_a_link_outlasts_a_failed_download(visit, site):
    app = visit(
        url=site,
        path="/?dataset=moons",
        prepare=lambda page: page.route("**/runtime/numpy-*", lambda r: r.abort()),
    )
    expect(app.page.locator("#loading")).to_contain_text("could not be downloaded")
    app.page.unroute("**/runtime/numpy-*")
    expect(app.settles_on().figure("support")).to_contain_text("of 80")


def test_a_frame_far_down_loads_nothing_heavy_and_rare_packages_wait(page, site_folder, tmp_path):
    with file_server(site_folder) as host, file_server(tmp_path) as course:
        frame = f'<iframe src="{host.url}/embed.html" width=800 height=500></iframe>'
        (tmp_path / "index.html").write_text(f'<div style="height: 5000px"></div>{frame}')
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(course.url)
        until(page.frames[1], "document.body.dataset.layout")
        page.wait_for_load_state("networkidle")
        assert [path for path in host.asked if "/runtime/" in path] == []
        page.locator("iframe").scroll_into_view_if_needed()
        goes_live(page.frames[1])
        assert [path for path in host.asked if "calamine" in path or "jinja" in path] == []


@pytest.mark.parametrize("path", ["/", "/embed.html?dataset=moons&kernel=rbf"])
def test_the_first_live_solve_takes_at_most_9_megabytes_in_40_requests(page, site_folder, path):
    page.add_init_script(WHEN_LIVE)
    with file_server(site_folder) as host:
        page.goto(host.url + path)
        goes_live(page)
        sizes = [size for when, size in host.sent if when < page.evaluate("liveAt") / 1000]
    assert 5e6 < sum(sizes) <= 9e6
    assert len(sizes) <= 40


def test_a_drag_needs_no_later_part_and_a_panel_outlasts_a_failed_download_of_one(visit, site):
    later = re.compile(r"/runtime/(common|\w+\.rest)-")
    scene = scene_document(OWN["points"], OWN["labels"], space="kernel")
    app = visit(scene, url=site, prepare=lambda page: without(page, later)).settles_on()
    before = app.figure("margin").inner_text()
    app.input.drag((1, 0), (-0.5, 0))
    expect(app.settles_on().figure("margin")).not_to_have_text(before)

    request = {"points": OWN["points"], "labels": OWN["labels"]}
    assert "could not be downloaded" in ask_in_page(app.page, "kernel-matrix", request)
    app.press("Test error")
    expect(app.page.get_by_text("could not be downloaded").first).to_be_visible()
    app.page.unroute(later)
    expect(app.page.get_by_text("could not be downloaded").first).to_be_hidden()
    assert '"failure"' not in ask_in_page(app.page, "kernel-matrix", request)

    held = []
    app.page.route("**/runtime/python_calamine-*", lambda route: held.append(route))
    app.press("Your own data…")
    app.page.locator("#file").set_input_files({"name": "a.xlsx", "mimeType": "", "buffer": files.workbook()})
    until(app.page, "document.getElementById('loading').innerText.includes('what this needs')")
    expect(app.page.locator("#import-status")).to_have_text("a.xlsx is being read…")
    held[0].continue_()
    expect(app.page.locator("#import-status")).to_be_hidden()
    expect(app.page.locator("#loading")).to_be_hidden()


def test_each_rare_package_is_fetched_when_it_is_first_needed(page, site_folder, tmp_path):
    needs = {
        "chardet": ("import", files.CSV.replace("cat", "кошка домашняя").encode("cp1251")),
        "python_calamine": ("import", files.workbook()),
        "jinja2": ("export/python", {"points": OWN["points"], "labels": OWN["labels"]}),
        "segno": ("links", {"scene": OWN, "qr": True}),
    }
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    shutil.copytree(site_folder, folder := tmp_path / "svm")
    with file_server(folder, headers={"Cache-Control": "no-store"}) as host:
        page.goto(host.url)
        goes_live(page)
        # As after a new build, when the second worker has yet to start.
        for pattern in ("assets/*/js/hosts/site/worker.js", "runtime/loader-*"):
            (script,) = folder.glob(pattern)
            aside = script.rename(tmp_path / "aside")
            assert "has been updated" in ask_in_page(page, *needs["chardet"]), pattern
            aside.rename(script)
        for package, (route, body) in needs.items():
            assert not any(f"/runtime/{package}-" in path for path in host.asked), package
            assert '"failure"' not in ask_in_page(page, route, body)
            assert any(f"/runtime/{package}-" in path for path in host.asked), package


def test_slow_work_holds_up_no_drag_and_is_cancelled(visit, site):
    scene = noise(40)
    scene["points"][0] = [3, 0]
    app = visit(scene_document(**scene, space="kernel"), url=site, prepare=watching_workers).settles_on()
    app.press("Test error")
    app.panel_settles()
    app.page.evaluate("workers[1].isStuck = true")
    app.choose("Search")
    app.press("Search")
    until(app.page, "workers[1].route === 'grid-search'")
    app.press("Cancel")
    until(app.page, "workers[1].hasEnded")

    app.press("Search")
    until(app.page, "workers[2]?.route === 'grid-search' && (workers[2].isStuck = true)")
    before = app.figure("margin").inner_text()
    app.input.drag((3, 0), (0, 0), release=False)
    expect(app.figure("margin")).not_to_have_text(before)
    assert app.page.evaluate("workers[0].hasEnded") is None


def test_a_crashed_worker_starts_again_with_the_scene_intact(visit, site):
    app = visit(OWN, url=site, prepare=watching_workers).settles_on()
    app.page.evaluate("workers[0].isStuck = true")
    app.input.drag((1, 0), (3, 0))
    app.page.evaluate("workers[0].dispatchEvent(new Event('error'))")
    expect(app.settles_on("unreachable").readout).to_contain_text("starting again")
    expect(app.settles_on().figure("margin")).to_have_text("2")


def test_it_works_offline_after_one_visit_and_a_new_build_is_taken_whole(page, site_folder, tmp_path):
    shutil.copytree(site_folder, folder := tmp_path / "svm")
    with file_server(tmp_path) as host:
        app = Playground(page, f"{host.url}/svm")
        until(page, "navigator.serviceWorker.controller")
        assert build(folder, "--lessons", ROOT / "examples/lessons").returncode == 0
        # The old tab's files are gone from the static host, and it still finds them.
        app.press("Export")
        expect(page.locator("#code")).not_to_have_value("")

        page = page.context.new_page()
        Playground(page, app.url, path="/?lesson=moons&mode=soft").settles_on()
        built_in = len(Library().lessons)
        expect(page.locator("#lesson-place")).to_have_text(f"Lesson {built_in + 1} of {built_in + 2}")
        page.evaluate("navigator.serviceWorker.ready.then((found) => { window.found = found; })")
        until(page, "found.waiting")
        for each in page.context.pages:
            each.goto(f"{host.url}/elsewhere")
        page.evaluate(
            "navigator.serviceWorker.getRegistration('svm/').then((found) => { window.found = found; })"
        )
        until(page, "!found.waiting && found.active.state === 'activated'")
        assert len(page.evaluate("caches.keys()")) == 1
    app = Playground(page, app.url, path="/index.html?lesson=moons&mode=soft&C=3").settles_on()
    app.page.get_by_role("button", name="Share").click()
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()


def assert_still(frame, reason, picture="opening.svg"):
    expect(frame.locator("#still")).to_contain_text(reason)
    until(frame.locator("#still img"), f"image => image.naturalWidth && image.src.endsWith({picture!r})")
    expect(frame.locator("main")).to_be_hidden()


def test_opened_as_a_file_it_says_what_to_do(page, site_folder):
    page.goto((site_folder / "index.html").as_uri())
    assert_still(page, "python -m http.server")


def test_a_browser_without_webassembly_gets_the_lessons_still_picture(page, site):
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{site}/?lesson=no-line")
    assert_still(page, "needs WebAssembly", "no-line.svg")


def test_so_does_one_that_cannot_compile_the_interpreter(page, site, site_folder):
    other = gzip.compress(bytes(next(site_folder.glob("runtime/interpreter-*")).stat().st_size), 0)
    page.route("**/runtime/interpreter-*", lambda route: route.fulfill(body=other))
    page.goto(f"{site}/")
    assert_still(page, "cannot run the solver")


def test_a_sandbox_on_a_static_host_that_forbids_it_names_the_header(page, site_folder, tmp_path):
    with file_server(site_folder) as host, file_server(tmp_path) as course:
        (tmp_path / "index.html").write_text(
            f'<iframe sandbox=allow-scripts src="{host.url}/embed.html"></iframe>'
        )
        page.goto(course.url)
        assert_still(page.frame_locator("iframe"), "Access-Control-Allow-Origin")


def test_what_needs_a_server_is_left_out_and_the_figure_is_downloaded(visit, site):
    app = visit(OWN, url=site).settles_on()
    expect(app.page.locator("[href$='/docs'], [href*=oembed], [value=curl]")).to_have_count(0)
    app.page.get_by_role("button", name="Share").click()
    app.page.get_by_label("Platform").select_option("image")
    with app.page.expect_download() as saved:
        app.press("Download svm.svg")
    assert (saved.value.suggested_filename, saved.value.path().read_text()[:4]) == ("svm.svg", "<svg")
