"""What was stored with a release still opens, and what was written against it still runs."""

import json
from importlib import import_module

import numpy as np
import pytest

from app.api import call
from app.api.lessons.library import Library
from app.api.operation import Host
from app.settings import Settings
from app.svm.deadline import Deadline
from tests.support.server import ROOT
from tests.support.solving import ask
from tests.support.threads import run_apart

RELEASED = ROOT / "tests/released"
NAMES = json.loads((RELEASED / "names.json").read_bytes())


@pytest.mark.parametrize("module", NAMES)
def test_a_module_has_its_released_names(module):
    found = import_module(module)
    assert [name for name in NAMES[module].split() if not callable(getattr(found, name, None))] == []


def test_a_program_written_against_the_release_runs():
    from app.svm.solver.dual import Dual
    from app.web.requests import SolveRequest
    from app.web.runner import Runner, always
    from app.web.solving import answer

    from app.svm.classifier import PolynomialClassifier
    from app.svm.solve import solve

    request = SolveRequest.model_validate({"points": [[1, 1], [2, 3]], "labels": [-1, 1], "lambda": 8})
    problem = request.model().pose(request.sample().points, request.sample().signs).problem
    assert isinstance(solve(problem, None, Deadline.after(60)).answer.classifier, PolynomialClassifier)
    assert (request.regularization, Dual.of(problem).cost) == (8, 0.125)
    assert Dual(problem.signs, np.zeros(2), np.ones(2), 1.0, False).bias is False
    reply = run_apart(
        lambda: Runner(Settings()).run(lambda time: answer(request, time), points=2, is_final=always)
    )
    assert reply["alphas"].tolist() == [0.125, 0.125]


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from app.web.fields import Nonsense  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("app.web.routes.nonsense")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.scene.json")), ids=lambda path: path.name)
def test_a_scene_file_opens_whole(path):
    saved = json.loads(path.read_bytes())
    assert ask("import", path.read_bytes())["scene"] == saved | {"view": {"stretch": False} | saved["view"]}


def test_the_lesson_files_give_the_same_lessons():
    host = Host(own_library=Library(str(RELEASED / "lessons")))
    for lesson in json.loads((RELEASED / "lessons.json").read_bytes()):
        assert call(f"lessons/{lesson['name']}", host=host).items() >= lesson.items()
