"""Marking each file from its answers alone, and the table of marks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from svm_playground.api import call
from svm_playground.course.homework.kinds import KINDS, exercise_for
from svm_playground.course.homework.seeded_random import normalize_id
from svm_playground.course.lessons.assignment import Assignment
from svm_playground.course.marking.answer_file import (
    Answers,
    AnswerSet,
    UnmarkableError,
    answer_sets,
    as_answer,
    read_answers,
)
from svm_playground.course.marking.submissions import Submission
from svm_playground.data.export.points_csv import as_cell
from svm_playground.errors import InputError


@dataclass
class Row:
    student: str
    status: str
    """marked, damaged, repeated, foreign, unlisted or missing"""
    file: Submission | None = None
    marks: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_quoted: bool = False


def mark_submissions(
    assignment: Assignment, files: Iterable[Submission], students: Sequence[str] = ()
) -> list[Row]:
    rows = [row for file in files for row in _rows(assignment, file)]
    counted: dict[str, Row] = {}
    for row in sorted(rows, key=_precedence, reverse=True):
        if row.marks and (first := counted.setdefault(normalize_id(row.student), row)) is not row:
            assert first.file
            assert row.file
            row.notes.append(
                f"{first.file.name} has this id too, and counts. This would get {sum(row.marks)}."
            )
            first.notes.append(f"{row.file.name} has this id too.")
            row.status, row.marks = "repeated", []
    listed = {normalize_id(student): student for student in students}
    for student, row in counted.items() if listed else []:
        if student in listed:
            row.student = listed[student]
        else:
            row.status = "unlisted"
            row.notes.append("This id is not on the class list.")
    rows += [Row(student, "missing") for plain, student in listed.items() if plain not in counted]
    return sorted(rows, key=lambda row: (not row.student, normalize_id(row.student), not row.marks))


def marks_csv(assignment: Assignment, rows: Iterable[Row]) -> str:
    parts = [
        f"{number} {part}"
        for number, problem in enumerate(assignment.problems, 1)
        for part in KINDS[problem.kind].parts
    ]
    table = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(["student", "status", "total", "out of", *parts, "file", "note"])
    for row in rows:
        marks = [sum(row.marks), len(parts), *row.marks] if row.marks else [""] * (len(parts) + 2)
        words = [as_cell(row.file.name if row.file else ""), as_cell(" ".join(row.notes))]
        table.writerow([_as_id(row.student), row.status, *marks, *words])
    return text.getvalue()


def summary(assignment: Assignment, rows: Iterable[Row]) -> str:
    counts = Counter(row.status for row in rows).most_common()
    text = f"{', '.join(f'{count} {status}' for status, count in counts)}."
    if assignment.solutions:
        text += (
            "\nThis assignment shows its worked solutions, so a student may have copied them, from another "
            "browser. For marks that count, set solutions = false and a new key."
        )
    return text


def _precedence(row: Row) -> tuple[object, ...]:
    """Undamaged files win, then those that no email quotes, then the newest.

    In a tie, a repeated download has the longer name.
    """
    assert row.file
    return row.status == "marked", not row.is_quoted, row.file.saved, len(row.file.name), row.file.name


def _as_id(student: str) -> str:
    """A spreadsheet would also take 007, 1e5 and 3-4 for numbers or dates, and round a long number."""
    is_kept = re.fullmatch(r"[1-9]\d{0,10}", student)
    is_changed = re.fullmatch(r"(?i)[\d\s.,:/%+-]+(e[+-]?\d+)?|true|false", student)
    return f"'{student}" if is_changed and not is_kept else as_cell(student)


def _rows(assignment: Assignment, file: Submission) -> list[Row]:
    """One for each student whose answers the file holds."""
    try:
        sets = answer_sets(file.text())
    except UnmarkableError as error:
        return [Row("", error.status, file, notes=[str(error)])]
    copies: dict[tuple[str, bool], list[Row]] = {}
    for each in sets:
        row = _row(assignment, file, each)
        copies.setdefault((normalize_id(row.student), bool(row.marks)), []).append(row)
    students = sum(is_marked for _, is_marked in copies)
    for newest, *older in copies.values():
        if newest.marks and older:
            totals = " and ".join(str(sum(row.marks)) for row in older)
            newest.notes.append(
                f"It holds {len(older) + 1} sets of answers with this id. The last that is least deeply "
                f"quoted is marked, and the rest would get {totals}."
            )
        if newest.marks and students > 1:
            newest.notes.append(f"It holds the answers of {students} students.")
    return [rows[0] for rows in copies.values()]


def _row(assignment: Assignment, file: Submission, answer_set: AnswerSet) -> Row:
    try:
        answers = read_answers(answer_set)
    except UnmarkableError as error:
        return Row("", error.status, file, notes=[str(error)])
    ours = {(problem.kind, normalize_id(problem.assignment)) for problem in assignment.problems}
    if answers.problems and not ours & answers.problems.keys():
        note = f'It answers another assignment, or one with another key: "{answers.assignment}".'
        return Row(answers.student, "foreign", file, notes=[note])
    if answers.problems and normalize_id(answers.assignment) not in ("", assignment.name):
        note = (
            f'It answers "{answers.assignment}", which has the same key. If that is this assignment, '
            "give its file that name again."
        )
        return Row(answers.student, "foreign", file, notes=[note])
    status = "marked" if answers.problems and not answers.errors else "damaged"
    row = Row(answers.student, status, file, notes=answers.errors[:3], is_quoted=answer_set.quote_depth > 0)
    _mark(row, assignment, answers)
    return row


def _mark(row: Row, assignment: Assignment, answers: Answers) -> None:
    for number, problem in enumerate(assignment.problems, 1):
        typed = answers.problems.get((problem.kind, normalize_id(problem.assignment)))
        if typed is None:
            row.notes.append(f"Problem {number} is not in the file.")
        request = exercise_for(problem.kind, answers.student, problem.assignment).as_request()
        for name in KINDS[problem.kind].parts:
            verdict = "wrong"
            if text := (typed or {}).get(name):
                # One request for each part, so that an unreadable part does not cost the others their marks.
                body = request | {
                    "convention": vars(assignment.convention),
                    "answer": {name: as_answer(name, text)},
                }
                try:
                    verdict = call("check", body)["parts"][name]["verdict"]
                except InputError:
                    verdict = "unreadable"
            if verdict not in ("right", "wrong"):
                row.notes.append(f'Problem {number}, {name}: "{(text or "")[:40]}" is {verdict}.')
            row.marks.append(int(verdict == "right"))
