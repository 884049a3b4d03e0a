from collections import defaultdict

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, WAIT_MS, Playground, chromium
from tests.support.site import SITE_PATH
from tests.support.tabs import ON_SITE, Tab

expect.set_options(timeout=WAIT_MS)
NO_OPTIMIZERS = "--no-opt --no-maglev --no-wasm-tier-up --no-wasm-dynamic-tiering --single-threaded-gc"
"""A test's page lives for a second or two, too briefly to repay V8's background threads."""


@pytest.fixture(scope="session")
def browser():
    with chromium(f"--js-flags={NO_OPTIMIZERS}") as browser:
        yield browser


@pytest.fixture(scope="session")
def idle_tabs():
    return defaultdict(list)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_hosts"):
        metafunc.parametrize("home", ["server", pytest.param("site", marks=ON_SITE)], indirect=True)


@pytest.fixture
def home(request):
    """The server's address; in a test marked `both_hosts`, the static site's too."""
    return request.getfixturevalue(getattr(request, "param", "server"))


@pytest.fixture
def visit(browser, home, idle_tabs):
    """Opens the page. A script error, a policy violation, a cookie or a foreign request fails the test."""
    taken = []

    def open_page(scene=None, device=DESKTOP, url=home, motion="reduce", path="/", prepare=None, **options):
        """`prepare` gets the blank page first. Its tab is not used again, so it may change anything."""
        options |= device | {"reduced_motion": motion}
        is_site = url.endswith(SITE_PATH)
        idle = [] if prepare else idle_tabs[is_site, repr(sorted(options.items()))]
        is_new = not idle
        tab = Tab(browser, options) if is_new else idle.pop()
        taken.append((tab, None if prepare else idle))
        tab.url = url
        if prepare:
            prepare(tab.page)
        elif is_site and is_new:
            tab.keep_workers(url)
        return Playground(tab.page, url, scene, path, is_first=True)

    yield open_page
    faults = []
    for tab, idle in taken:
        faults += tab.reset(home)
        if idle is None:
            tab.context.close()
        else:
            idle.append(tab)
    assert faults == []
