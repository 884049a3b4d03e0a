"""What the page asks of its host: a transport, and storage that a release may have written."""

import json
import re

import pytest
from playwright.sync_api import expect

from svm_playground.errors import InputError
from tests.support.browser import SCENE_KEY, Playground, scene_document
from tests.support.server import ROOT
from tests.support.solving import ask

RELEASED = ROOT / "tests/released"
TRANSPORT = """
import { Failure } from "../api/client.js";
export async function transport(route, body) {
  const { text, refusal } = await callPython(route, body instanceof Blob ? await body.text() : body);
  if (refusal) throw new Failure("refused", refusal.detail, refusal);
  return text;
}
"""


def call_python(route, body):
    try:
        reply = ask(route, body)
    except InputError as error:
        return {"refusal": error.as_reply()}
    return {"text": reply if isinstance(reply, str) else json.dumps(reply)}


def test_another_transport_carries_every_call(visit):
    over_http = []

    def replace_transport(page):
        page.expose_function("callPython", call_python)
        page.route(
            "**/hosts/http.js", lambda route: route.fulfill(body=TRANSPORT, content_type="text/javascript")
        )
        page.route("**/api/v1/**", lambda route: over_http.append(route.request.url) or route.abort())

    app = visit(path="/?lesson=why-the-hinge", prepare=replace_transport).settles_on()
    expect(app.page.locator("#losses-title")).to_have_text("Ridge regression")
    app.press("Leave the lessons")
    app.press("Penguins")
    expect(app.figure("support")).to_contain_text("of 219")
    app.press("Export")
    expect(app.page.locator("#code")).to_have_value(re.compile("Adelie"))
    app.page.evaluate("location.hash = 'C=-1'")
    expect(app.page.locator("#notice")).to_contain_text("This link has a wrong value")
    assert over_http == []


@pytest.mark.both_hosts
def test_what_a_release_left_in_the_browser_opens_whole(visit):
    stored = json.loads((RELEASED / "storage.json").read_bytes())
    first = visit()
    app = Playground(first.page, first.url, is_first=True, storage=stored).settles_on()
    expect(app.page.locator("#lesson-title")).to_have_text("Why the hinge")
    expect(app.page.locator("#losses-title")).to_contain_text("The SVM")
    expect(app.page.locator("#setting-lambda")).to_have_value("4")
    expect(app.page.locator("html")).to_have_attribute("data-theme", "dark")
    preferences = "svm-playground.preferences"
    kept = json.loads(app.page.evaluate(f"localStorage[{preferences!r}]"))
    assert kept.items() >= json.loads(stored["localStorage"][preferences]).items()

    own = json.loads(stored["localStorage"][SCENE_KEY])
    app.press("Leave the lessons")
    assert app.scene == own
    assert len(own["points"]) == 100


@pytest.mark.parametrize("name", ["drawn", "iris", "lesson"])
def test_a_scene_file_of_a_release_is_saved_again_as_it_was(visit, name):
    app, path = visit(scene_document([], [])).settles_on("empty"), RELEASED / f"{name}.scene.json"
    app.page.locator("#file").set_input_files(path)
    assert app.settles_on().scene.items() >= json.loads(path.read_bytes()).items()
