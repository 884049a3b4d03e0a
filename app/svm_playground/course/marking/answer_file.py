"""The file of answers, version 1 (docs/homework.md). static/js/homework/submission.js writes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from svm_playground.course.homework.kinds import EVERY_PART
from svm_playground.course.homework.seeded_random import normalize_id

_START = re.compile(r"svm-playground answers (\d+)", re.IGNORECASE)
_PROBLEM = re.compile(r"problem \d+ \((\w+)\)")
_LONGEST_HEADING = 300
_QUOTE_MARKS = re.compile(r"[\s>]*")
_REPLY_HEADING = re.compile(
    r"(?i)(from|von|de|da|van|fra|från|od) ?: .+"
    r"|.*\b(wrote|schrieb|écrit|escribió|scritto|schreef|skrev)\b.*:"
    r"|-{2,} ?\w[\w ]+-{2,}"
)
"""What a mail program puts above an earlier message"""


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


@dataclass(frozen=True)
class AnswerSet:
    """The lines from one first line to the next. A text may hold several, as an email does."""

    version: str
    quote_depth: int
    """0 for the writer's own text, and more for each step back in a thread of emails"""
    lines: list[str]


def answer_sets(text: str) -> list[AnswerSet]:
    """The newest first: the least deeply quoted, and of those the last."""
    if text.startswith("{\\rtf"):
        raise UnmarkableError("damaged", "It was saved as RTF. Save it as plain text.")
    sets: list[AnswerSet] = []
    lines, headings = list(_unquoted(text)), 0
    for (depth, line), (next_depth, _) in zip(lines, [*lines[1:], (0, "")], strict=False):
        if start := _START.search(line):
            if sets:  # Files that were joined may lack a line break between them.
                sets[-1].lines.extend(filter(None, [line[: start.start()].strip()]))
            sets.append(AnswerSet(start[1], depth + headings, []))
        elif sets:
            sets[-1].lines.append(line)
            # Some programs mark no lines. Then all that follows the heading is the earlier message.
            headings += (
                next_depth <= depth and len(line) < _LONGEST_HEADING and bool(_REPLY_HEADING.fullmatch(line))
            )
    if not sets:
        raise UnmarkableError("foreign", "It is not a file of answers.")
    return sorted(sets, key=lambda each: -each.quote_depth)[::-1]


def _unquoted(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, after the number of its quote marks."""
    for line in text.split("\n"):
        marks = _QUOTE_MARKS.match(line)
        if marks and (words := line[marks.end() :].split()):
            yield marks[0].count(">"), " ".join(words)


def read_answers(answer_set: AnswerSet) -> Answers:
    """Text after the last line, such as a greeting, is ignored."""
    if answer_set.version != "1":
        raise UnmarkableError("foreign", "It comes from a newer version of the playground.")
    head: dict[str, str] = {}
    problems: dict[tuple[str, str], dict[str, str]] = {}
    errors, current = [], head
    for line in answer_set.lines:
        name, colon, value = map(str.strip, line.partition(":"))
        if line == "end":
            break
        if problem := _PROBLEM.fullmatch(name):
            current = problems.setdefault((problem[1], normalize_id(value)), {})
        elif colon and name in (("assignment", "student") if current is head else EVERY_PART):
            current[name] = value
        else:
            errors.append(f'The line "{line[:40]}" cannot be read.')
    else:
        errors.append("Its last line is missing, so it may have been cut short.")
    if not head.get("student"):
        raise UnmarkableError(
            "damaged", "It has no line that names the student. Its line breaks may be lost."
        )
    return Answers(head["student"], head.get("assignment", ""), problems, errors)


def as_answer(name: str, typed: str) -> Any:
    """One typed part in the form that `/check` takes. The file counts points from 1."""
    entries, shape = [entry.strip() for entry in typed.split(";")], EVERY_PART[name].shape
    if shape == "points":
        return [
            int(entry) - 1 if entry.isdecimal() and len(entry) < 9 else entry for entry in entries if entry
        ]
    return {"number": typed, "roles": [entry or None for entry in entries]}.get(shape, entries)
