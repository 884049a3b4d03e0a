"""A sheet for each student, or the key, as one HTML file to print."""

from collections.abc import Sequence

from svm_playground.api import call
from svm_playground.course.lessons.assignment import Assignment
from svm_playground.pages.assets import STATIC, templates


def sheets_html(assignment: Assignment, students: Sequence[str], *, is_key: bool) -> str:
    options = {"convention": vars(assignment.convention), "solution": is_key}
    sheets = {
        student: [
            call("problems", vars(each) | options | {"student": student}) for each in assignment.problems
        ]
        for student in students
    }
    styles = "".join(
        (STATIC / f"css/{name}.css").read_text(encoding="utf-8") for name in ("diagram", "sheets")
    )
    return templates.get_template("sheets.html").render(
        assignment=assignment,
        text=assignment.text.replace(' data-look="', ' style="'),
        sheets=sheets,
        is_key=is_key,
        styles=styles,
    )
