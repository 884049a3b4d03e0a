"""Reading back our exported CSV, whose extra columns give the task and the order of the classes."""

from dataclasses import replace

from svm_playground.data.files.cells import number
from svm_playground.data.files.table import Table
from svm_playground.parameters import Task

CODE_COLUMN = "class_code"
WEIGHT_COLUMN = "sample_weight"
CLASS_WEIGHT_COLUMN = "class_weight"
TASK_COLUMN = "svm_task"
FIRST_RESULTS: dict[Task, str] = {"regress": "fitted", "outliers": "alpha"}
"""The heading that follows the user's own columns"""


def with_exported_columns(table: Table) -> Table:
    names = [name.casefold().replace(" ", "_") for name in table.names or []]
    # One of the user's columns may have a heading of ours, but ours is the last.
    last = {name: index for index, name in enumerate(names)}
    stated = table.rows[0][1][last[TASK_COLUMN]] if TASK_COLUMN in last and table.rows else None
    task = next((task for task in FIRST_RESULTS if task == stated), None)
    width = last.get(FIRST_RESULTS[task] if task else "label", 0)
    codes = _codes(table, names, width) if width and not task else []
    if WEIGHT_COLUMN in names[(start := width if codes or task else 0) :]:
        table = replace(table, weight=names.index(WEIGHT_COLUMN, start))
    if task and width:
        is_measured = task == "regress"
        return replace(table, task=task, width=width - is_measured, label=width - 1 if is_measured else None)
    if not codes:
        return table
    # Someone may have relabelled rows since, so the names still say which class a row is in.
    sides: dict[str, list[float]] = {}
    for (_, cells), code in zip(table.rows, codes, strict=True):
        sides.setdefault(cells[width], []).extend([] if code is None else [code])
    sides.pop("", None)
    if not all(sides.values()):
        return replace(table, width=width, label=width)
    classes = sorted(sides, key=lambda name: sum(sides[name]) / len(sides[name]))
    return replace(table, width=width, label=width, classes=classes)


def _codes(table: Table, names: list[str], width: int) -> list[float | None]:
    if CODE_COLUMN in names[width:]:
        column = names.index(CODE_COLUMN, width)
        return [number(cells[column], ".") for _, cells in table.rows]
    if names[2:7] == ["label", "alpha", "slack", "decision", "role"]:
        # A file from before that column: f has the sign of the label, unless the point is misclassified.
        return [
            -1 if cells[5].startswith("-") != (cells[6] == "misclassified") else 1 for _, cells in table.rows
        ]
    return []
