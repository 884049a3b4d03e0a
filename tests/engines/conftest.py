import pytest

from tests.support.driven_page import DrivenPage
from tests.support.engines import ENGINES


@pytest.fixture(
    scope="module", params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ENGINES]
)
def driver(request, tmp_path_factory):
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as driver:
        DrivenPage(driver).resize(1366, 720)
        yield driver


@pytest.fixture(params=["server", "site"])
def home(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def page(driver, request):
    """A script error or a policy violation fails the test. Its last screen is kept, to be looked at."""
    page = DrivenPage(driver)
    yield page
    faults = page.run("window.faults")
    driver.switch_to.default_content()
    driver.save_screenshot(str(request.config.cache.mkdir("screenshots") / f"{request.node.name}.png"))
    driver.get("about:blank")
    assert faults == []
