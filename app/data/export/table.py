"""The points with α, ξ and their roles, as CSV."""

import csv
import io
import re

from app.data.export.report import Report, printable
from app.svm.solution import Solution


def points_csv(report: Report) -> str:
    names, answer, signs = report.names, report.answer, report.posed.problem.signs
    classes = {-1: _as_text(names.negative or "-1"), 1: _as_text(names.positive or "1")}
    columns: list[tuple[str, list[object]]] = [
        (_as_text(names.x1 or "x1"), report.points[:, 0].tolist()),
        (_as_text(names.x2 or "x2"), report.points[:, 1].tolist()),
        ("label", [classes[int(sign)] for sign in signs]),
    ]
    if isinstance(answer, Solution):
        columns += [
            ("alpha", answer.alphas.tolist()),
            ("slack", answer.slacks.tolist()),
            ("decision", answer.decision.tolist()),
            ("role", list(answer.roles)),
        ]
    else:
        columns.append(("witness_weight", answer.weights.tolist()))
    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    text = io.StringIO("\ufeff")
    text.seek(1)
    rows = zip(*([heading, *values] for heading, values in columns), strict=True)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def _as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    name = printable(name).strip()
    is_number = re.fullmatch(r"[+-]?\d+(\.\d+)?", name)
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) and not is_number else name
