"""The examples of docs/architecture.md, added to a copy of the project."""

import re
import shutil
import subprocess
import sys
import urllib.request

import numpy as np
import orjson
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from tests.support.browser import post
from tests.support.scenes import moons
from tests.support.server import ROOT, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    copy = tmp_path_factory.mktemp("extended")
    for name in ("app", "static", "templates"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    guide = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    entries = re.findall(r"\*\*, in `(.+?)`.*?```python\n(.*?)```", guide, re.DOTALL)
    files = re.findall(r"```\w+\n(?:<!--|//) (\S+).*?\n(.*?)```", guide, re.DOTALL)
    assert (len(entries), len(files)) == (6, 2)
    for path, code in entries + files:
        with (copy / path).open("a", encoding="utf-8") as file:
            file.write(code)
    with serving("--deadline", "60", cwd=copy / "app") as url:
        yield url


def test_the_new_kernel_is_solved_and_exported_rightly(extended):
    scene = moons(80, kernel="laplacian", gamma=4)
    gram = np.exp(-2 * cdist(scene["points"], scene["points"]))
    expected = SVC(kernel="precomputed", tol=1e-9).fit(gram, scene["labels"])
    reply = post(extended, "solve", scene)
    assert reply["status"] == "optimal"
    assert reply["decision"] == pytest.approx(expected.decision_function(gram), abs=1e-5)
    with urllib.request.urlopen(f"{extended}/api/v1/export/python", orjson.dumps(scene)) as script:
        printed = subprocess.run(
            [sys.executable], input=script.read(), capture_output=True, check=True
        ).stdout
    assert float(re.search(rb"b: (\S+)", printed)[1]) == pytest.approx(reply["b"], abs=1e-5)


def test_the_new_operation_is_a_route_and_the_new_problem_can_be_set(extended):
    assert post(extended, "class-sizes", {"points": [[0, 0]] * 3, "labels": [0, 1, 1]}) == [1, 2]
    exercise = post(extended, "problems", {"kind": "margin_only", "student": "a", "solution": True})
    answer = {"margin": post(extended, "solve", exercise["problem"])["margin"]}
    assert post(extended, "check", exercise["problem"] | {"answer": answer})["correct"]


def test_the_page_offers_all_four(visit, extended):
    app = visit(url=extended).settles_on()
    app.press("Stripes")
    app.press("Count")
    expect(app.page.locator("#count")).to_have_text("60 points")
    app.choose("Kernel")
    app.page.locator("#kernel").select_option("laplacian")
    assert app.settles_on().input.shows("positive-band", (0, 0.12), reach=3) == [True]
    app.press("Losses")
    app.choose("Exponential")
    expect(app.page.locator("#losses-title")).to_contain_text("Exponential")
    expect(app.page.locator("#losses-proof")).to_contain_text("Proved optimal")
    app.press("The maths")
    expect(app.page.locator("#primal")).to_contain_text("exp(−√1‖x−z‖)")
