"""What release 8a39bfe left in a browser or in an LMS still opens."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SCENE_KEY
from tests.support.server import ROOT

# The LMS's side of SCORM 1.2, holding the given values. test_scorm.py uses a full runtime.
LMS = """(values) => {
  const succeed = () => "true";
  window.API = {
    LMSGetValue: (name) => values[name] ?? "",
    LMSSetValue: (name, value) => succeed((values[name] = value)),
    LMSInitialize: succeed, LMSCommit: succeed, LMSFinish: succeed,
  };
}"""
FILL_STORAGE = """(stored) => {
  if (location.protocol === "about:") return;
  for (const [area, items] of Object.entries(stored)) Object.assign(window[area], items);
}"""


def stored(name):
    return json.loads((ROOT / "tests/released/8a39bfe" / name).read_bytes())


def with_storage(storage):
    return lambda page: page.add_init_script(f"({FILL_STORAGE})({json.dumps(storage)})")


@pytest.fixture
def resume_in_lms(visit, site):
    """Marks the shared static site as a SCORM package, which saves building one."""

    def as_package(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace('"isScorm": false', '"isScorm": true'))

    def resume(saved):
        values = {f"cmi.core.{name}": value for name, value in saved["cmi"]["core"].items()}
        values["cmi.suspend_data"] = saved["cmi"]["suspend_data"]

        def prepare(page):
            page.add_init_script(f"({LMS})({json.dumps(values)})")
            page.route(re.compile(r"\.html\?"), as_package)

        return visit(url=site, path=f"/{saved['href']}", prepare=prepare)

    return resume


def test_the_open_lesson_the_users_scene_and_the_recent_scenes_are_restored(visit):
    storage = stored("storage.json")
    app = visit(prepare=with_storage(storage)).settles_on()
    assert app.scene.items() >= json.loads(storage["sessionStorage"][SCENE_KEY]).items()
    app.press("Leave the lessons")
    assert app.settles_on().scene.items() >= json.loads(storage["localStorage"][SCENE_KEY]).items()
    app.press("Earlier points…")
    app.page.locator("#earlier-list").get_by_role("button", name="5 points").click()
    earlier = json.loads(storage["localStorage"]["svm-playground.earlier-scenes"])[1]["scene"]
    assert app.settles_on().scene.items() >= earlier.items()


def test_homework_in_local_storage_is_resumed(visit):
    storage = with_storage(stored("homework-storage.json"))
    page = visit(path="/homework.html?assignment=practice", prepare=storage).page
    expect(page.locator("#change-student")).to_have_text("Zoë Ng")
    expect(page.get_by_label("Problem 1, all right")).to_be_visible()
    for label, value in {"w₁": "-1/2", "w₂": "-3/2", "b": "-2", "Margin": "√2"}.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(value)
    expect(page.get_by_label("Could go, point 5")).to_be_checked()


@pytest.mark.slow
def test_homework_in_an_lms_is_resumed(resume_in_lms):
    page = resume_in_lms(stored("scorm-homework.json")).page
    expect(page.get_by_label("Margin")).to_have_value("√2")
    expect(page.get_by_label("Problem 1, all right")).to_be_visible()


@pytest.mark.slow
def test_a_lesson_in_an_lms_is_resumed(resume_in_lms):
    expect(resume_in_lms(stored("scorm-lesson.json")).page.locator("#cost")).to_have_value("1")
