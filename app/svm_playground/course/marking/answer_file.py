"""The file of answers, version 1 (docs/homework.md). static/js/homework/submission.js writes it."""

import re
from dataclasses import dataclass
from typing import Any

from svm_playground.course.homework.answer_checks import PARTS
from svm_playground.course.homework.seeded_random import normalize_id

_START = re.compile(r"svm-playground answers (\d+)", re.IGNORECASE)
_PROBLEM = re.compile(r"problem \d+ \((\w+)\)")


class UnmarkableError(ValueError):
    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Answers:
    student: str
    assignment: str
    problems: dict[tuple[str, str], dict[str, str]]
    """By kind and normalized key, each part as it was typed"""
    errors: list[str]
    copies: int
    """How many sets of answers the text holds. These are the last."""


def read_answers(text: str) -> Answers:
    """Text before the first line or after the last, such as a greeting, is ignored."""
    if text.startswith("{\\rtf"):
        raise UnmarkableError("damaged", "It was saved as RTF. Save it as plain text.")
    if not (starts := list(_START.finditer(text := re.sub(r"(?m)^[ >]+|[^\S\n]+", " ", text)))):
        raise UnmarkableError("foreign", "It is not a file of answers.")
    start = starts[-1]
    if start[1] != "1":
        raise UnmarkableError("foreign", "It comes from a newer version of the playground.")
    head: dict[str, str] = {}
    problems: dict[tuple[str, str], dict[str, str]] = {}
    errors, current = [], head
    for line in filter(None, map(str.strip, text[start.end() :].split("\n"))):
        name, colon, value = map(str.strip, line.partition(":"))
        if line == "end":
            break
        if problem := _PROBLEM.fullmatch(name):
            current = problems.setdefault((problem[1], normalize_id(value)), {})
        elif colon and name in (("assignment", "student") if current is head else PARTS):
            current[name] = value
        else:
            errors.append(f'The line "{line[:40]}" cannot be read.')
    else:
        errors.append("Its last line is missing, so it may have been cut short.")
    if not head.get("student"):
        raise UnmarkableError(
            "damaged", "It has no line that names the student. Its line breaks may be lost."
        )
    return Answers(head["student"], head.get("assignment", ""), problems, errors, len(starts))


def as_answer(name: str, typed: str) -> Any:
    """One typed part in the form that `/check` takes. The file counts points from 1."""
    entries, shape = [entry.strip() for entry in typed.split(";")], PARTS[name].shape
    if shape == "points":
        return [
            int(entry) - 1 if entry.isdecimal() and len(entry) < 9 else entry for entry in entries if entry
        ]
    return {"number": typed, "roles": [entry or None for entry in entries]}.get(shape, entries)
