import os
from collections import Counter

import pytest
from fastapi.testclient import TestClient
from threadpoolctl import threadpool_limits

from svm_playground.course.lessons.conditions import FACTS
from svm_playground.settings import Settings
from svm_playground.web.application import create_app
from tests.support.server import serving
from tests.support.shared import made_once
from tests.support.site import GITHUB_PAGES, SITE_PATH, build, file_server

pytest.register_assert_rewrite("tests.support.panels", "tests.support.proof")
threadpool_limits(1, "blas")
QUICK_CASES = 3
"""Of each parametrized test."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="every layer, with one drag in the browser")


def pytest_xdist_auto_num_workers(config):
    """A browser test waits for frames and timers a third of the time, so one more worker fills the cores."""
    return None if config.getoption("quick") else os.cpu_count() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        seen, kept, dropped = Counter(), [], []
        for item in items:
            seen[item.function] += 1
            in_browser = "browser" in item.fixturenames and not item.get_closest_marker("quick")
            is_slow = in_browser or item.get_closest_marker("slow") or seen[item.function] > QUICK_CASES
            (dropped if is_slow else kept).append(item)
        config.hook.pytest_deselected(items=dropped)
        items[:] = kept
    # The longest come first, so that no worker is left with one at the end.
    items.sort(key=lambda item: not (item.get_closest_marker("slow") or item.get_closest_marker("quick")))
    rare = {"sub_path_server", "extended", "engine", *(["client"] if config.getoption("quick") else [])}
    for item in items:
        # Each worker has its own fixtures, so one worker takes all the tests of a rarely used server.
        for name in rare & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(name))


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app(Settings(deadline=120))) as client:
        yield client


@pytest.fixture(scope="session")
def server():
    with serving("--deadline", "60") as url:
        yield url


@pytest.fixture(scope="session")
def own_lessons(tmp_path_factory):
    """Lessons that between them name every fact, and are done at once."""
    folder = tmp_path_factory.mktemp("lessons")
    usual = {"status": "optimal", "mode": "soft", "feature_map": "identity", "kernel": "linear"}
    usual |= {"bias": "true", "standardize": "false", "loss": "logistic", "penalty": "l2"}
    usual |= {"strategy": "ovo", "class_weight": "none", "space": "linear", "method": "smo"}
    usual |= {"same_points": "true", "same_model": "true", "projection": "slice", "task": "classify"}
    usual |= {"squared_hinge": "false", "standardize_target": "false", "shape": "ball"}
    usual |= {"searched": "false", "at_best": "false"}
    of_nu = ["nu", "violating_share", "support_share", "equivalent_C"]
    apart = [*of_nu, "log_loss"]

    def named(task, panel):
        return [name for name, fact in FACTS.items() if fact.task in task and fact.panel in (None, panel)]

    scenes = {
        f"dataset=gap&panel={panel}": [name for name in named((None, "classify"), panel) if name not in apart]
        for panel in {fact.panel for fact in FACTS.values()} - {None, "weights"}
    }
    scenes |= {f"dataset=line&panel={panel}": named(["regress"], panel) for panel in ("test", "losses")}
    scenes |= {"dataset=gap&nu=0.5": of_nu, "dataset=cloud&shape=ball": named(["outliers"], None)}
    scenes = {repr(link): names for link, names in scenes.items()}
    drawn = "panel_settings = { chart = 'drawing', drawing = [[[30, 20], [60, 80]]] }"
    scenes[f"{{ real = 'digits38', panel = 'weights', {drawn} }}"] = ["drawn_score"]
    judged = "panel = 'test', panel_settings = { chart = 'probability-reliability' }"
    scenes[f"{{ recipe = {{ name = 'overlap' }}, {judged} }}"] = ["log_loss"]
    assert {name for names in scenes.values() for name in names} == set(FACTS)
    for number, (scene, names) in enumerate(scenes.items()):
        conditions = [f"{name} == {usual[name]}" if name in usual else f"{name} > -100" for name in names]
        header = f"title = 't'\ntask = 't'\nscene = {scene}\ndone_when = {conditions}"
        (folder / f"all-{number}.md").write_text(f"+++\n{header}\n+++\nText.")
    return folder


@pytest.fixture(scope="session")
def sub_path_server(own_lessons):
    with serving("--root-path", "/course/svm", "--lessons", str(own_lessons), "--deadline", "60") as url:
        yield url


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    def make(root):
        built = build(root / SITE_PATH)
        assert built.returncode == 0, built.stderr

    return made_once(tmp_path_factory, "static-host", make) / SITE_PATH


@pytest.fixture(scope="session")
def site(site_folder):
    """Under a sub-path, with the headers that GitHub Pages adds."""
    with file_server(site_folder.parents[1], headers=GITHUB_PAGES) as server:
        yield f"{server.url}/{SITE_PATH}"
