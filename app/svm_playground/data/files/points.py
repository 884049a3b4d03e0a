"""From a table and the import options to points, with their labels or targets."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

from svm_playground.data.files.cells import is_missing_label, is_missing_number
from svm_playground.data.files.column_names import names_label
from svm_playground.data.files.column_selection import (
    ONE_COLUMN,
    OTHER_TASKS,
    Selection,
    likely_target,
    select,
)
from svm_playground.data.files.columns import Column, columns_of
from svm_playground.data.files.feature_columns import ALL, ColumnFinder, left_out_note, names_in, omissions
from svm_playground.data.files.import_options import ImportOptions, NeedsChoiceError
from svm_playground.data.files.table import (
    MAX_NUMBERS,
    MAX_POINTS,
    MAX_WIDTH,
    Table,
    check_size,
    quoted,
    refusal,
    too_many_numbers,
)
from svm_playground.errors import InputError
from svm_playground.models.class_codes import CODES
from svm_playground.parameters import weight_fault

_NUMBERED = re.compile(r"\b([0-9]{1,9})(?::([0-9]{1,9}))?\b")
"""An index of a sparse file, or a range of them"""


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True)
class LabelledPoints:
    selection: Selection
    points: list[tuple[float, ...]] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    targets: list[float] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    """Sample weights; empty if no column gives them"""
    notes: list[str] = field(default_factory=list)


class ParsedTable:
    """A table with its columns analysed, from which points can be extracted."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = columns_of(table)
        self.finder = ColumnFinder(self.columns)
        self.omitted = omissions(table, self.columns)

    def suggestion(self, choice: ImportOptions) -> ImportOptions | None:
        """A complete choice to start from, keeping the user's own where it works."""
        plain = ImportOptions(known=choice.known, columns=None if choice.columns is None else ALL)
        own_task = replace(plain, label=choice.label, target=choice.target, unlabelled=choice.unlabelled)
        starts = [choice, own_task, plain, replace(plain, known=None)]
        if not choice.is_test:
            starts += [replace(plain, columns=ALL), ImportOptions(unlabelled=True)]
        elif choice.task == "regress":
            starts = [choice, replace(choice, target=""), own_task, ImportOptions(target="")]
        for start in starts:
            with suppress(InputError):
                settled, selection = self._select(start, guess=True)
                found = replace(
                    selection.as_choice(settled.columns), decimal=choice.decimal, test=choice.test
                )
                if choice.known:
                    return replace(found, positive=None, negative=None, classes=None, known=choice.known)
                return found
        return None

    def points(self, choice: ImportOptions) -> LabelledPoints:
        choice.check()
        choice, selection = self._select(choice)
        if choice.columns is not None and self.table.short_row:
            raise refusal(self.table.short_row)
        found, label, width = LabelledPoints(selection), selection.label, len(selection.features)
        if width > MAX_WIDTH:
            reason = f"has {width:,} features, and the limit is {MAX_WIDTH:,}. Keep those that you need."
            raise refusal(reason, "over_limit")
        columns = [*selection.features, *filter(None, [selection.target, selection.weight])]
        rows = zip(*(self._numbers(column, choice, found.notes) for column in columns), strict=True)
        codes = {
            cell: code for code, group in zip(CODES, selection.classes, strict=False) for cell in group.cells
        }
        for row, ((line, _), values) in enumerate(zip(self.table.rows, rows, strict=True)):
            if label and (cell := label.cells[row]) not in codes:
                if is_missing_label(cell):
                    found.skipped.append(Skipped(line, f"{quoted(label.name)} is missing"))
                elif choice.known:
                    found.skipped.append(Skipped(line, f"no training point has the class {quoted(cell)}"))
            elif None in values:
                found.skipped.append(Skipped(line, _why_no_number(columns[values.index(None)], row)))
            else:
                numbers = cast("tuple[float, ...]", values)
                if selection.weight and (fault := weight_fault(numbers[-1])):
                    raise NeedsChoiceError(
                        "weight", f"{numbers[-1]:g} on line {line} {fault}. Correct it, or use no weights."
                    )
                found.points.append(numbers[:width])
                found.labels.extend([codes[label.cells[row]]] if label else [])
                found.targets.extend([numbers[width]] if selection.target else [])
                found.weights.extend([numbers[-1]] if selection.weight else [])
        _check_count(found, choice)
        if (
            label
            and choice.known
            and (unknown := [group for group in label.classes if not group.cells & codes.keys()])
        ):
            counts = ", ".join(f"{quoted(group.name)} ({group.count:,})" for group in unknown[:8])
            found.notes.append(
                f"The training points lack these classes, so their rows were left out: {counts}."
            )
        found.notes.extend(left_out_note(self._unused({label, *columns}, choice)))
        return found

    def _unused(self, used: set[Column | None], choice: ImportOptions) -> dict[str, str]:
        """The columns that the user may miss, each with the cause. The results in our export are none."""
        unused = {
            column.name: self.omitted.get(column, "not chosen")
            for column in self.columns[: self.table.width]
            if column not in used and (column.is_numeric or choice.columns is not None)
        }
        headings = (self.table.names or [])[: self.table.width] if choice.columns == ALL else []
        filled = {column.index for column in self.columns}
        return unused | {name: "empty" for index, name in enumerate(headings) if name and index not in filled}

    def _select(self, given: ImportOptions, *, guess: bool = False) -> tuple[ImportOptions, Selection]:
        """The options with what the file settles filled in, and the columns that they choose."""
        choice = self._with_known_columns(given)
        if choice.columns is None and choice.task == "classify" and self.table.is_narrow:
            raise refusal(ONE_COLUMN)
        target = None if given.states_task or self.table.task else self._target
        if not target or target in self._named_features(choice):
            return choice, select(self.finder, self.omitted, choice, guess=guess)
        if choice.columns is None and not self._stated:
            # Two columns of numbers and a label need no question, wherever the label stands.
            try:
                return choice, select(self.finder, self.omitted, choice)
            except InputError as error:
                if error.field == "positive":  # Only the classes are left to choose.
                    raise
        if guess:
            return self._select(replace(given, target=target.name, classes=None))
        has_labels = any(column.may_be_label and not column.is_measured for column in self.columns)
        doubt = "" if has_labels else ", and the file has no label column"
        raise NeedsChoiceError(
            "target", f"could be {quoted(target.name)}, which holds measurements{doubt}. {OTHER_TASKS}"
        )

    @cached_property
    def _stated(self) -> Column | None:
        """The column of labels or targets, where the format or one heading says."""
        found = [column for column in self.columns if column.index == self.table.label]
        found = found or [column for column in self.columns if names_label(column.name)]
        return min(found, key=lambda column: column.is_measured, default=None)

    @cached_property
    def _target(self) -> Column | None:
        if self._stated:
            return self._stated if self._stated.is_measured else None
        return likely_target(self.columns, self.omitted)

    def _named_features(self, choice: ImportOptions) -> list[Column]:
        pair = {"x1": choice.x1, "x2": choice.x2}
        listed = (
            [] if choice.columns is None or choice.columns == ALL else self.finder.listed_in(choice.columns)
        )
        return listed + [self.finder.named(field, name) for field, name in pair.items() if name is not None]

    def _with_known_columns(self, choice: ImportOptions) -> ImportOptions:
        """Fills in the columns that the format names, unless the user has assigned them otherwise."""
        table, names = self.table, {column.index: column.name for column in self.columns}
        if table.task in ("regress", "outliers") and not choice.states_task:
            is_measured = table.task == "regress"
            choice = replace(
                choice, classes=None, target="" if is_measured else None, unlabelled=not is_measured
            )
        has_no_features = (choice.columns, choice.x1, choice.x2) == (None, None, None)
        if has_no_features and (table.width not in (None, 2) or choice.task != "classify"):
            choice = replace(choice, columns=ALL)
        if choice.target == "":
            features = set(self._named_features(choice))
            numeric = [each for each in self.columns if each not in self.omitted]
            options = [
                each for each in (*numeric, self._target, self._stated) if each and each not in features
            ]
            if not options:
                raise NeedsChoiceError("target", "is missing, since no column of numbers is left. Add one.")
            choice = replace(choice, target=options[-1].name)
        known = {"weight": table.weight}
        if choice.task == "classify":
            known = {"label": table.label} | known
            known |= {"x1": 0, "x2": 1} if table.width == 2 and choice.columns is None else {}
        listed = [] if choice.columns in (None, ALL) else names_in(choice.columns or "")
        for name, index in known.items():
            taken = (choice.x1, choice.x2, choice.label, choice.target, choice.weight, *listed)
            if getattr(choice, name) is None and index in names and names[index] not in taken:
                choice = replace(choice, **{name: names[index]})  # type: ignore[arg-type]
        return choice

    @cached_property
    def _decimal_marks(self) -> set[str]:
        return {mark for column in self.columns if column.is_numeric for mark in column.decimal_marks}

    def marks_for(self, column: Column, choice: ImportOptions) -> set[str]:
        """The decimal marks by which to read a cell such as 1,234. Only a single one settles it."""
        stated = {"point": ".", "comma": ",", None: self.table.decimal}[choice.decimal]
        return {stated} if stated else column.decimal_marks or self._decimal_marks

    def _numbers(self, column: Column, choice: ImportOptions, notes: list[str]) -> list[float | None]:
        """The value of each cell. Only one such as 1,234 needs a convention."""
        marks = self.marks_for(column, choice)
        values: dict[str, float | None] = {}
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
        numbers = (values[cell] if cell in values else float(cell) for cell in column.cells)
        return [0.0 if number == 0 else number for number in numbers]  # Never −0.


def with_zero_columns(table: Table, choice: ImportOptions) -> Table:
    """A sparse test file need not mention every feature that its training file has."""
    names, wanted = table.names or [], f"{choice.x1},{choice.x2},{choice.columns}"
    ranges = {(int(first), int(last or first)) for first, last in _NUMBERED.findall(wanted)[:MAX_WIDTH]}
    if not (table.is_sparse and choice.is_test and ranges):
        return table
    first, last = min(min(each) for each in ranges), max(max(each) for each in ranges)
    indices = range(first, last + 1) if last - first < MAX_WIDTH else [first for first, _ in ranges]
    padded = [*map(str, sorted({*indices, *map(int, names[:-1])})), names[-1]]
    check_size(len(table.rows), len(padded))
    entries = ((line, dict(zip(names, cells, strict=True))) for line, cells in table.rows)
    rows = [(line, [row.get(name, "0") for name in padded]) for line, row in entries]
    return replace(table, names=padded, rows=rows, label=len(padded) - 1)


def _check_count(found: LabelledPoints, choice: ImportOptions) -> None:
    count, width = len(found.points), len(found.selection.features)
    if count > MAX_POINTS:
        reason = f"has {count:,} points, and the limit is {MAX_POINTS:,}. Keep a sample of them."
        raise refusal(reason, "over_limit")
    if count * width > MAX_NUMBERS:
        raise too_many_numbers(f"{count:,} points of {width:,} features")
    if not count or (not choice.known and len(set(found.labels)) < len(found.selection.classes)):
        lack = "a class with no complete row" if found.selection.label else "no complete row"
        raise NeedsChoiceError(
            "x1" if choice.columns is None else "columns",
            f"leaves {lack}. Choose other columns, or fill in the values.",
        )


def _why_no_number(column: Column, row: int) -> str:
    cell = column.cells[row]
    return f"{quoted(column.name)} is " + (
        "missing" if is_missing_number(cell) else f"not a usable number: {quoted(cell)}"
    )
