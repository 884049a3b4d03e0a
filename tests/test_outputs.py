"""No command replaces a file that is not its own unchanged output."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from svm_playground.commands.figure import command
from svm_playground.commands.main import main
from tests.support.server import ROOT
from tests.support.threads import run_apart

ASSIGNMENT = str(ROOT / "examples/lessons/homework-1.md")
GRADE = ["grade", ASSIGNMENT, "answers", "--students", "class.txt"]
COMMANDS = {
    "homework-1-marks.csv": GRADE,
    "homework-1-key.html": ["sheets", ASSIGNMENT, "class.txt"],
    "exam.tex": ["figure", "dataset=gap", "exam.tex"],
}


@pytest.fixture(autouse=True)
def in_a_course(tmp_path, monkeypatch):
    async def render(*_):
        return Path("class.txt").read_bytes(), ""

    shutil.copytree(ROOT / "tests/released/answers", tmp_path / "course/answers")
    monkeypatch.chdir(tmp_path / "course")
    monkeypatch.setattr(command, "_render", render)
    monkeypatch.setattr(command, "find_browser", str)
    monkeypatch.setattr(command, "asyncio", SimpleNamespace(run=lambda work: run_apart(lambda: work)))
    Path("class.txt").write_text("s1001\n")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", COMMANDS)
def test_own_output_is_replaced_in_a_checkout_elsewhere_until_it_is_edited(name, monkeypatch, capsys):
    assert main(COMMANDS[name]) == 0
    monkeypatch.chdir(shutil.copytree(".", "../checkout"))
    for path, content in files().items():
        path.write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    Path("class.txt").write_text("s1001\ns1002\n")
    assert (main(COMMANDS[name]), capsys.readouterr().err) == (0, "")
    assert b"s1002" in Path(name).read_bytes()
    Path(name).write_bytes(Path(name).read_bytes() + b"mine")
    before = files()
    assert (main(COMMANDS[name]), files()) == (1, before)
    assert f"{name} has been edited" in capsys.readouterr().err


@pytest.mark.parametrize("name", COMMANDS)
def test_a_users_file_of_that_name_stays_and_nothing_is_written(name):
    Path(name).write_text("mine")
    before = files()
    assert (main(COMMANDS[name]), files()) == (1, before)


def test_marks_replace_no_input():
    before = files()
    for path in before:
        assert (main([*GRADE, "--output", str(path)]), files()) == (1, before)


def test_marks_among_the_answers_are_no_submission():
    for name in ("first", "second"):
        assert main([*GRADE, "--output", f"answers/{name}.csv"]) == 0
    assert Path("answers/first.csv").read_bytes() == Path("answers/second.csv").read_bytes()
