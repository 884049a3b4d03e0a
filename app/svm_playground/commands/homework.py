"""`svm-playground grade` and `svm-playground sheets`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from zipfile import BadZipFile

from svm_playground.commands.marks import mark_submissions, marks_csv, summary
from svm_playground.commands.outputs import is_own_output, write_outputs
from svm_playground.course.homework.seeded_random import normalize_id
from svm_playground.course.lessons.assignment import Assignment
from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.folder import macros_in, read_file
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.notices import tell_lecturer
from svm_playground.course.marking.submissions import files_in
from svm_playground.data.files.class_list import read_class_list
from svm_playground.data.files.table import Row, quoted
from svm_playground.errors import InputError
from svm_playground.pages.homework_sheets import sheets_html

_STUDENTS = "a text file with one id a line, or a table with the ids in its first column"


def grade_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="its .md file")
    parser.add_argument(
        "handed_in", type=Path, metavar="ANSWERS", help="a folder or a zip of the students' files"
    )
    parser.add_argument("--students", type=Path, help=f"to find who is missing: {_STUDENTS}")
    parser.add_argument("--output", type=Path, help="the CSV to write (default: NAME-marks.csv)")


def grade(args: Namespace) -> str:
    assignment = _assignment(args.assignment)
    students = _students(args.students) if args.students else []
    output = args.output or Path(f"{assignment.name}-marks.csv")
    try:
        files = [
            file
            for file in files_in(args.handed_in)
            if (path := args.handed_in / file.name).resolve() != output.resolve() and not is_own_output(path)
        ]
    except BadZipFile:
        raise ValueError(f"{args.handed_in}: is not a whole zip. Download it again.") from None
    if not files:
        raise ValueError(f"{args.handed_in}: holds no files. Give the folder or the zip of the answers.")
    rows = mark_submissions(assignment, files, students)
    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    write_outputs({output: marks_csv(assignment, rows).encode("utf-8-sig", "replace")})
    return f"Wrote {output}: {summary(assignment, rows)}"


def sheets_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="its .md file")
    parser.add_argument("students", type=Path, metavar="STUDENTS", help=_STUDENTS)


def sheets(args: Namespace) -> str:
    assignment, students = _assignment(args.assignment), _students(args.students)
    pages = {name: sheets_html(assignment, students, is_key=name == "key") for name in ("sheets", "key")}
    write_outputs({Path(f"{assignment.name}-{name}.html"): page.encode() for name, page in pages.items()})
    names = f"{assignment.name}-sheets.html and {assignment.name}-key.html"
    return f"Wrote {names}, for {len(students)} students. Open them in a browser, and print."


def _assignment(name: str) -> Assignment:
    path = Path(name)
    if not path.exists() and (ours := Library().assignments.get(name)):
        return ours
    found = read_file(path, macros_in(path.parent), tell_lecturer)
    if not isinstance(found, Assignment):
        raise LessonError(f"{path}: is a lesson. An assignment has `problems` among its settings.")
    return found


def _students(path: Path) -> list[str]:
    try:
        rows = read_class_list(path.read_bytes(), is_csv=path.suffix.lower() == ".csv")
    except InputError as error:
        raise ValueError(f"{path}: {error.reason}") from None
    students: dict[str, Row] = {}
    for line, cells in rows:
        first_line, first = students.setdefault(normalize_id(cells[0]), (line, cells))
        if first[1:] and cells[1:] and first[1] != cells[1]:
            raise ValueError(
                f"{path}: lines {first_line} and {line} differ, but have the same id {quoted(cells[0])}. "
                "Give each student one line, with an id of their own in the first column."
            )
    if not students:
        raise ValueError(f"{path}: names no students. Write one id on each line.")
    return [cells[0] for _, cells in students.values()]
