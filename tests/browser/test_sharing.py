from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from svm_playground.api import call
from svm_playground.api.operation import Host
from tests.support.browser import scene_document
from tests.support.scenes import moons
from tests.support.server import ROOT, free_port, nginx_serving, serving, wait_until_healthy

OWN = scene_document([[-1, 0], [1, 0]], [-1, 1])


def shared_link(app):
    app.page.get_by_role("button", name="Share").click()
    expect(app.page.locator("#share-link")).not_to_have_value("")
    return app.page.locator("#share-link").input_value()


@pytest.mark.parametrize("count", [12, 900])
@pytest.mark.both_hosts
def test_a_link_restores_points_model_view_and_panel(visit, count):
    scene = moons(count)
    app = visit(scene_document(scene["points"], scene["labels"], space="kernel", gamma=3)).settles_on()
    app.press("Zoom in")
    app.press("The maths")
    other = visit(path=shared_link(app).removeprefix(app.url))
    expect(other.page.locator("#maths-panel")).to_be_visible()
    assert other.settles_on().input.picture() == app.settles_on().input.picture()
    expect(other.page.locator("#gamma")).to_have_value("3")


@pytest.mark.both_hosts
def test_a_typed_link_opens_keeps_edits_over_a_reload_and_undoes_to_the_users_own_scene(visit):
    app = visit(OWN, path="/?dataset=circle&feature_map=squares&mode=hard")
    expect(app.settles_on().feature.surface).to_be_visible()
    app.press("Undo")
    expect(app.figure("support")).to_contain_text("of 2")
    app.press("Redo")
    app.settles_on().input.click(0, 0.02, button="left")
    app.choose("Soft")
    app.page.reload()
    assert app.settles_on().scene["model"]["mode"] == "soft"


@pytest.mark.parametrize(
    ("query", "reason"), [("?s=1.abc", "This link is damaged"), ("#s=9.abc", "newer version")]
)
def test_a_bad_link_leaves_a_usable_page(visit, query, reason):
    app = visit(OWN).settles_on()
    app.page.goto(f"{app.url}/{query}")
    expect(app.page.locator("#notice")).to_contain_text(reason)
    app.settles_on().input.click(2, 1)
    expect(app.figure("support")).to_contain_text("of 3")


@pytest.mark.both_hosts
def test_the_preview_and_the_snippet_follow_the_authors_choices(visit):
    app = visit(OWN).settles_on()
    shared_link(app)
    expect(app.page.get_by_alt_text("QR code of the link")).to_be_visible()
    preview = app.page.frame_locator("#frame-preview iframe")
    expect(preview.get_by_role("radio", name="Hard")).to_be_visible()
    app.page.get_by_role("checkbox", name="Margin").uncheck()
    app.page.get_by_label("Platform").select_option("quarto")
    expect(preview.locator("body[data-controls='tools space numbers']")).to_be_visible()
    code = app.page.locator("#snippet").input_value()
    assert "controls=tools,space,numbers" in code
    assert 'data-external="1"' in code


def test_the_page_backs_off_from_a_busy_server_and_recovers(visit):
    app, refused = visit(OWN).settles_on(), []
    busy = {"status": 503, "headers": {"Retry-After": "600"}, "json": {"detail": "busy"}}
    app.page.route("**/api/v1/solve", lambda route: refused.append(1) or route.fulfill(**busy))
    app.input.drag((1, 0), (3, 0))
    expect(app.settles_on("unreachable").readout).to_contain_text("The server is busy")
    assert len(refused) == 1
    app.page.unroute("**/api/v1/solve")
    app.press("Try now")
    expect(app.figure("margin")).to_have_text("2")


def test_a_one_off_request_is_sent_again_when_the_server_was_busy(visit):
    app, refused = visit(OWN).settles_on(), []
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"detail": "busy"}}
    app.page.route("**/api/v1/links", lambda route: refused.append(1) or route.fulfill(**busy), times=1)
    shared_link(app)
    expect(app.page.get_by_alt_text("QR code of the link")).to_be_visible()
    assert refused == [1]


@pytest.mark.slow
def test_behind_nginx_under_a_sub_path_a_replica_can_stop_in_mid_drag(visit, tmp_path):
    port = free_port()
    with ExitStack() as running, ExitStack() as first:
        replicas = [stack.enter_context(serving("--root-path", "/svm")) for stack in (first, running)]
        site = (ROOT / "deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        for placeholder, replica in zip(("127.0.0.1:8001", "127.0.0.1:8002"), replicas, strict=True):
            site = site.replace(placeholder, urlsplit(replica).netloc)
        proxy = running.enter_context(nginx_serving(site, tmp_path))
        url = f"http://127.0.0.1:{port}/svm"
        wait_until_healthy(url, proxy)

        app, statuses = visit(OWN, url=url).settles_on(), []
        app.page.on("response", lambda response: statuses.append(response.status))
        app.input.drag((1, 0), (2, 0), release=False)
        first.close()
        app.page.mouse.move(*app.input.pixel(3, 0), steps=20)
        app.page.mouse.up()
        expect(app.figure("margin")).to_have_text("2")
        assert set(statuses) == {200}

        link = shared_link(app)
        assert link.startswith(f"{url}/?s=")
        assert f'src="{url}/embed?' in app.page.locator("#snippet").input_value()
        expect(app.page.frame_locator("iframe").locator("#figure-margin")).to_have_text("2")
        app.page.goto(link.replace("/svm/", "/svm"))
        expect(app.figure("margin")).to_have_text("2")
        app.page.goto(f"{url}/docs")
        expect(app.page.locator("[data-path='/api/v1/solve']")).to_be_visible()


@pytest.mark.parametrize(
    ("base", "warns"), [("http://127.0.0.1:8000", True), ("https://127.example.edu", False)]
)
def test_a_link_that_no_student_can_reach_gets_a_warning(visit, base, warns):
    app = visit(OWN).settles_on()
    reply = call("links", {"scene": OWN}, Host(base))
    app.page.route("**/api/v1/links", lambda route: route.fulfill(json=reply))
    shared_link(app)
    expect(app.page.locator("#share-warning")).to_be_visible(visible=warns)
