import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, Playground, chromium
from tests.support.server import serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    with serving("--deadline", "60") as url:
        yield url


# Playwright keeps an event loop running in this thread, which would break asyncio.run in later tests.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Opens the page. A script error, a policy violation, a cookie or a foreign request fails the test."""
    contexts, faults = [], []

    def open_page(scene=None, device=DESKTOP, url=server, motion="reduce", **options):
        contexts.append(browser.new_context(**device, reduced_motion=motion, **options))
        page = contexts[-1].new_page()
        origin = "/".join(url.split("/")[:3])
        page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda sent: origin in sent.url or sent.url.startswith("data:") or faults.append(sent.url),
        )
        return Playground(page, url, scene)

    yield open_page
    for context in contexts:
        faults += context.cookies()
        context.close()
    assert faults == []
