"""What was stored with a release still opens."""

import json

import pytest

from svm_playground.api import call
from svm_playground.api.operation import Host
from svm_playground.course.lessons.library import Library
from tests.support.server import ROOT
from tests.support.solving import ask

RELEASED = ROOT / "tests/released"


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.scene.json")), ids=lambda path: path.name)
def test_a_scene_file_opens_whole(path):
    saved = json.loads(path.read_bytes())
    assert ask("import", path.read_bytes())["scene"] == saved | {"view": {"stretch": False} | saved["view"]}


def test_the_lesson_files_give_the_same_lessons():
    host = Host(own_library=Library(str(RELEASED / "lessons")))
    for lesson in json.loads((RELEASED / "lessons.json").read_bytes()):
        assert call(f"lessons/{lesson['name']}", host=host).items() >= lesson.items()
