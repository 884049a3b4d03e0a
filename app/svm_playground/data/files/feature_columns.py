"""Finding columns by name, and telling features from ids and the like."""

import csv
from collections.abc import Iterable, Mapping
from functools import cached_property

from svm_playground.data.files.cells import tidy
from svm_playground.data.files.column_names import may_name_ids, names_index, names_label
from svm_playground.data.files.columns import Column
from svm_playground.data.files.import_options import NeedsChoiceError, listed
from svm_playground.data.files.table import MAX_COLUMNS, Table, quoted

ALL = "all"
LEFT_OUT = "Left out:"
IDS, ROW_NUMBERS = "ids", "row numbers"
_SHARE_OF_IDS = 0.9
"""The least share of distinct values. A patient may come twice."""
_SURELY_COUNTING = 10
"""In fewer rows, a feature may run 1, 2, 3, … by chance."""


class ColumnFinder:
    def __init__(self, columns: list[Column]) -> None:
        self.columns = columns
        self._exact = {column.name: column for column in columns}

    @cached_property
    def _alike(self) -> dict[str, list[Column]]:
        groups: dict[str, list[Column]] = {}
        for column in self.columns:
            groups.setdefault(_key(column.name), []).append(column)
        return groups

    def find(self, name: str) -> Column | None:
        if name in self._exact:
            return self._exact[name]
        alike = self._alike.get(_key(tidy(name)), [])
        return alike[0] if len(alike) == 1 else None

    def named(self, field: str, name: str) -> Column:
        if not (column := self.find(name)):
            reason = f"there is no column {quoted(name)}. Choose from {listed(self.columns)}."
            raise NeedsChoiceError(field, reason)
        return column

    def listed_in(self, text: str) -> list[Column]:
        """Names apart by commas, where `first:last` is a range. One name that has a comma needs no quotes."""
        columns: list[Column] = []
        for name in [text] if self.find(text) else names_in(text):
            columns += self._range(name) or [self.named("columns", name)]
            if len(columns) > MAX_COLUMNS:
                break  # It repeats some, which the caller reports.
        if not columns:
            raise NeedsChoiceError("columns", 'names no column. Give "all", or names apart by commas.')
        return columns

    def _range(self, text: str) -> list[Column]:
        first, _, last = text.partition(":")
        start, end = self.find(first), self.find(last)
        if self.find(text) or not (start and end):
            return []
        if start.index > end.index:
            reason = f"{quoted(text)} runs backwards. Put {quoted(end.name)} first."
            raise NeedsChoiceError("columns", reason)
        return [column for column in self.columns if start.index <= column.index <= end.index]


def names_in(text: str) -> list[str]:
    try:
        return [name for name in next(csv.reader([text], skipinitialspace=True), []) if name]
    except csv.Error:
        raise NeedsChoiceError("columns", 'cannot be read. Give "all", or names apart by commas.') from None


def as_listed(names: Iterable[str]) -> str:
    """The reverse of `names_in`."""
    return ",".join('"{}"'.format(name.replace('"', '""')) for name in names)


def _key(name: str) -> str:
    return name.casefold().lstrip("%# ")


def omissions(table: Table, columns: list[Column]) -> dict[Column, str]:
    """The columns that `all` leaves out, each with the cause."""
    # Beside only one other feature and the label, 1, 2, 3, … is a coordinate.
    may_guess = sum(not column.has_index_name for column in columns) > 3 and not table.is_sparse

    def cause(column: Column) -> str | None:
        if table.width is not None:
            return None if column.index < table.width else "results of the export"
        if column.index == table.weight:
            return "weights"
        is_first = column is columns[0]
        if _is_named_as_ids(column) or (may_guess and is_first and column.name == "1" and column.holds_codes):
            return ROW_NUMBERS if column.counts_rows else IDS
        if may_guess and (is_first or len(column.cells) >= _SURELY_COUNTING) and column.counts_rows:
            return ROW_NUMBERS
        if (column.index == table.label or names_label(column.name)) and not column.is_measured:
            return "classes"
        if not column.is_numeric:
            return "not numbers"
        if table.is_sparse and column is columns[-2] and set(column.cells) == {"0"}:
            return "empty"  # The reader pads one feature to two.
        return "mostly empty" if 2 * column.number_count < len(column.cells) else None

    return {column: found for column in columns if (found := cause(column))}


def _is_named_as_ids(column: Column) -> bool:
    is_named = column.has_index_name or names_index(column.name)
    if not (
        is_named or (may_name_ids(column.name) and len(set(column.cells)) > _SHARE_OF_IDS * len(column.cells))
    ):
        return False
    # "NO" may be a gas, and "Index" a measurement.
    return not (column.is_numeric and column.holds_fractions)


def left_out_note(causes: Mapping[str, str]) -> list[str]:
    """From each column's name and the cause."""
    groups: dict[str, list[str]] = {}
    for name, cause in causes.items():
        groups.setdefault(cause, []).append(quoted(name))
    parts = [f"{_first_few(names)} ({cause})" for cause, names in groups.items()]
    return [f"{LEFT_OUT} {'; '.join(parts)}."] if parts else []


def _first_few(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 4 else f"{', '.join(names[:3])} and {len(names) - 3:,} more"
