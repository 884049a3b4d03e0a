"""Reading a course's folder: its lessons, its assignments, its macros and its plan."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from svm_playground.course.lessons.assignment import Assignment, is_assignment, read_assignment
from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.lesson import Lesson, read_lesson
from svm_playground.course.lessons.links import from_homework_page, order_and_name
from svm_playground.course.lessons.notices import Tell, collecting_notices
from svm_playground.course.lessons.sections import ADVICE
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.refusals import validated
from svm_playground.schema.sharing.scene import LESSON_NAME

PLAN = "course.toml"
_MACROS = "macros.tex"


class Plan(StrictModel):
    version: Literal[1] = 1
    leave_out: list[str] = Field(default=[])
    chapters: dict[str, list[str]] = Field(default={})


@contextmanager
def reading(path: Path) -> Iterator[str]:
    """Yields the file's text. An error in the block becomes a `LessonError` that names the file."""
    try:
        yield path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise LessonError(f"{path}: is not UTF-8 text. Save it as that.") from None
    except OSError as error:
        raise LessonError(f"{path}: cannot be read: {error.strerror}.") from None
    except ValueError as error:
        reason = str(error)
        raise LessonError(f"{path}: {reason}{'' if reason.endswith(('.', '?')) else '.'}") from None


def files_in(folder: Path, tell: Tell | None = None) -> list[Lesson | Assignment]:
    if not folder.is_dir():
        raise LessonError(f"{folder}: is not a folder. Give --lessons the folder that holds your .md files.")
    paths = [path for path in folder.glob("*.md") if path.stem != "README" and not path.name.startswith(".")]
    if not (paths or (folder / PLAN).is_file()):
        raise LessonError(f"{folder}: holds no lessons. Each is a file whose name ends in .md.")
    seen: dict[str, Path] = {}
    for _, name, path in sorted((*order_and_name(path), path) for path in paths):
        if seen.setdefault(name, path) != path:
            raise LessonError(f"{path}: {seen[name].name} already gives a lesson named {name}. Rename one.")
    macros = macros_in(folder)
    return [read_file(path, macros, tell) for path in seen.values()]


def read_file(path: Path, macros: str, tell: Tell | None = None) -> Lesson | Assignment:
    with reading(path) as content, collecting_notices() as notices:
        _, name = order_and_name(path)
        if not re.fullmatch(LESSON_NAME, name):
            raise ValueError("its name goes into links, so use only a to z, digits, - and _")
        read = read_assignment if is_assignment(content) else read_lesson
        found = read(name, content, macros, path.parent)
    # Only the first on a line with each remedy, or a tag and its end would be two.
    for line, sentence in sorted(
        {(at, text.partition("typed.")[2]): (at, text) for at, text in notices[::-1]}.values()
    ):
        if tell:
            tell(f"{path}: line {line}: {sentence}")
    return replace(found, text=from_homework_page(found.text)) if isinstance(found, Assignment) else found


def macros_in(folder: Path) -> str:
    from svm_playground.course.lessons.tex import typeset  # Needs math-core: not in Pyodide.

    if not (folder / _MACROS).is_file():
        return ""
    with reading(folder / _MACROS) as macros:
        typeset([], macros)
        return macros


def plan_in(folder: Path) -> Plan:
    if not (folder / PLAN).is_file():
        return Plan()
    with reading(folder / PLAN) as content:
        plan = validated(Plan, tomllib.loads(content), ADVICE)
        if "leave_out" in plan.chapters:
            raise ValueError("leave_out stands among the chapters. Move it above [chapters]")
        return plan
