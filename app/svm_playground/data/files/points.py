"""From a table and the import options to labelled points."""

from dataclasses import dataclass, field, replace

from svm_playground.data.files.cells import is_missing_label, is_missing_number
from svm_playground.data.files.column_selection import Selection, select, suggestion
from svm_playground.data.files.columns import Column, columns_of
from svm_playground.data.files.import_options import ImportOptions, NeedsChoiceError
from svm_playground.data.files.table import MAX_POINTS, Table, quoted, refusal
from svm_playground.models.class_codes import CODES
from svm_playground.parameters import weight_fault


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True)
class LabelledPoints:
    points: list[tuple[float, float]]
    labels: list[int]
    selection: Selection
    skipped: list[Skipped]
    weights: list[float] = field(default_factory=list)
    """Sample weights; empty if no column gives them"""
    notes: list[str] = field(default_factory=list)


class ParsedTable:
    """A table with its columns analysed, from which points can be extracted."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = columns_of(table)

    def suggestion(self, choice: ImportOptions) -> ImportOptions | None:
        return suggestion(self.columns, self._with_known_columns(choice))

    def points(self, choice: ImportOptions) -> LabelledPoints:
        selection = select(self.columns, self._with_known_columns(choice))
        found, label = LabelledPoints([], [], selection, []), selection.label
        columns = [selection.x1, selection.x2, *filter(None, [selection.weight])]
        numbers = [self._numbers(column, choice, found.notes) for column in columns]
        codes = {
            cell: code for code, group in zip(CODES, selection.classes, strict=False) for cell in group.cells
        }
        for row, (line, _) in enumerate(self.table.rows):
            cell = label.cells[row]
            values = [each[column.cells[row]] for each, column in zip(numbers, columns, strict=True)]
            if cell not in codes:
                if is_missing_label(cell):
                    found.skipped.append(Skipped(line, f"{quoted(label.name)} is missing"))
                elif choice.known:
                    found.skipped.append(Skipped(line, f"no training point has the class {quoted(cell)}"))
            elif None in values:
                found.skipped.append(Skipped(line, _why_no_number(columns[values.index(None)], row)))
            else:
                x1, x2, *weight = (value or 0.0 for value in values)
                if weight and (reason := weight_fault(weight[0])):
                    raise NeedsChoiceError(
                        "weight", f"{weight[0]:g} on line {line} {reason}. Correct it, or use no weights."
                    )
                found.points.append((x1, x2))
                found.labels.append(codes[cell])
                found.weights.extend(weight)
        _check_count(found, 1 if choice.known else len(selection.classes))
        if choice.known and (unknown := [group for group in label.classes if not group.cells & codes.keys()]):
            counts = ", ".join(f"{quoted(group.name)} ({group.count:,})" for group in unknown[:8])
            found.notes.append(
                f"The training points lack these classes, so their rows were left out: {counts}."
            )
        return found

    def _with_known_columns(self, choice: ImportOptions) -> ImportOptions:
        """Fills in the columns that the format names, unless the user has assigned them otherwise."""
        table, names = self.table, {column.index: column.name for column in self.columns}
        x1, x2 = table.axes or (None, None)
        for name, index in {"label": table.label, "x1": x1, "x2": x2, "weight": table.weight}.items():
            is_free = index in names and names[index] not in (
                choice.x1,
                choice.x2,
                choice.label,
                choice.weight,
            )
            if getattr(choice, name) is None and index is not None and is_free:
                choice = replace(choice, **{name: names[index]})  # type: ignore[arg-type]
        return choice

    def _numbers(self, column: Column, choice: ImportOptions, notes: list[str]) -> dict[str, float | None]:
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
            elif not marks and self.table.prefers_point and "," not in cell and not column.suggests_thousands:
                values[cell] = by_point
                notes[:] = notes or [f"The point in {quoted(cell)} was read as a decimal mark."]
            else:
                line = self.table.rows[column.cells.index(cell)][0]
                raise NeedsChoiceError(
                    "decimal",
                    f"{quoted(cell)} on line {line} could be {by_point:g} or {by_comma:g}. "
                    'Say whether the decimal mark is a "point" or a "comma".',
                )
        return values


def _check_count(found: LabelledPoints, least_classes: int) -> None:
    if len(found.points) > MAX_POINTS:
        count = f"{len(found.points):,} points, and the limit is {MAX_POINTS:,}"
        raise refusal(f"has {count}. Keep a sample of them.", "over_limit")
    if len(set(found.labels)) < least_classes:
        raise NeedsChoiceError(
            "x1", "leaves a class with no complete row. Choose other columns, or fill in the values."
        )


def _why_no_number(column: Column, row: int) -> str:
    cell = column.cells[row]
    return f"{quoted(column.name)} is " + (
        "missing" if is_missing_number(cell) else f"not a usable number: {quoted(cell)}"
    )
