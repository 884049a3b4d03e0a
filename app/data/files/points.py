"""From a table and a choice to labelled points."""

from dataclasses import dataclass, replace

from app.data.files.cells import is_missing_label, is_missing_number
from app.data.files.choice import Choice
from app.data.files.columns import Column, columns_of
from app.data.files.selection import Selection, UnsettledError, select, suggestion
from app.data.files.table import MAX_POINTS, Table, quoted, refusal


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True)
class LabelledPoints:
    points: list[tuple[float, float]]
    signs: list[int]
    selection: Selection
    skipped: list[Skipped]


class Sheet:
    """A table with its columns understood."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = columns_of(table)

    def suggestion(self, choice: Choice) -> Choice | None:
        return suggestion(self.columns, self._with_known_label(choice))

    def points(self, choice: Choice) -> LabelledPoints:
        selection = select(self.columns, self._with_known_label(choice))
        axes = (selection.x1, selection.x2)
        numbers = [self._numbers(column, choice) for column in axes]
        positive, negative = selection.positive, selection.negative
        found = LabelledPoints([], [], selection, [])
        for row, (line, _) in enumerate(self.table.rows):
            label = selection.label.cells[row]
            x1, x2 = (values[column.cells[row]] for values, column in zip(numbers, axes, strict=True))
            if is_missing_label(label):
                found.skipped.append(Skipped(line, f"{quoted(selection.label.name)} is missing"))
            elif negative and label not in positive.cells and label not in negative.cells:
                continue
            elif x1 is None or x2 is None:
                found.skipped.append(Skipped(line, _why_no_number(axes[x1 is not None], row)))
            else:
                found.points.append((x1, x2))
                found.signs.append(1 if label in positive.cells else -1)
        if len(found.points) > MAX_POINTS:
            count = f"{len(found.points):,} points, and the limit is {MAX_POINTS:,}"
            raise refusal(f"has {count}. Keep a sample of them.", "over_limit")
        if len(set(found.signs)) < 2:
            raise UnsettledError(
                "x1", "leaves a class with no complete row. Choose other columns, or fill in the values."
            )
        return found

    def _with_known_label(self, choice: Choice) -> Choice:
        table = self.table
        if choice.label is not None or table.label is None or table.names is None:
            return choice
        return replace(choice, label=table.names[table.label])

    def _numbers(self, column: Column, choice: Choice) -> dict[str, float | None]:
        """The value of each distinct cell. Only one such as 1,234 needs a convention."""
        marks = (
            {{"point": ".", "comma": ","}[choice.decimal]}
            if choice.decimal
            else ({self.table.decimal} if self.table.decimal else None)
            or column.decimal_marks
            or {mark for other in self.columns if other.is_numeric for mark in other.decimal_marks}
        )
        values = {}
        for cell, (by_point, by_comma) in column.readings.items():
            if by_point is None or by_comma is None or by_point == by_comma:
                values[cell] = by_comma if by_point is None else by_point
            elif len(marks) == 1:
                values[cell] = by_point if "." in marks else by_comma
            else:
                line = self.table.rows[column.cells.index(cell)][0]
                raise UnsettledError(
                    "decimal",
                    f"{quoted(cell)} on line {line} could be {by_point:g} or {by_comma:g}. "
                    'Say whether the decimal mark is a "point" or a "comma".',
                )
        return values


def _why_no_number(column: Column, row: int) -> str:
    cell = column.cells[row]
    return f"{quoted(column.name)} is " + (
        "missing" if is_missing_number(cell) else f"not a usable number: {quoted(cell)}"
    )
