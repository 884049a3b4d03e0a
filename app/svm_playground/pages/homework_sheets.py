"""A sheet for each student, or the key, as one HTML file to print."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from svm_playground.api import call
from svm_playground.course.lessons.assignment import Assignment
from svm_playground.pages.assets import inlined_css, templates

_OPERATORS = set("=≈≥≤+−")


def sheets_html(assignment: Assignment, students: Sequence[str], *, is_key: bool) -> str:
    options = {"convention": vars(assignment.convention), "solution": is_key}
    sheets = {
        student: [
            call("problems", vars(each) | options | {"student": student}) for each in assignment.problems
        ]
        for student in students
    }
    return templates.get_template("sheets.html").render(
        assignment=assignment,
        text=assignment.text.replace(' data-look="', ' style="'),
        sheets=sheets,
        is_key=is_key,
        styles=inlined_css("diagram") + inlined_css("sheets"),
        with_whole_values=with_whole_values,
    )


def with_whole_values(sentence: str) -> Markup:
    """Marks each value or equation, such as w = (1, −2), so that no line ends inside it."""
    pieces: list[list[str]] = []
    for word in sentence.split(" "):
        last = " ".join(pieces[-1]) if pieces else ""
        if last and (word in _OPERATORS or pieces[-1][-1] in _OPERATORS or last.count("(") > last.count(")")):
            pieces[-1].append(word)
        else:
            pieces.append([word])
    return Markup(" ").join(
        Markup('<span class="value">{}</span>').format(text) if re.search("[ /−]", text) else text
        for text in map(" ".join, pieces)
    )
