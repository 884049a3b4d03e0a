"""What each column of a table could be: a feature, a label or an index."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, pairwise

from svm_playground.data.files.cells import (
    class_name,
    is_missing_label,
    is_missing_number,
    is_plain_number,
    label_key,
    readings,
)
from svm_playground.data.files.column_names import names_index
from svm_playground.data.files.table import Table
from svm_playground.models.class_codes import MOST_CLASSES

MAX_CLASSES = 30
MAX_NAME = 200
_SHARE_OF_CODES = 0.7
_CODE = re.compile(r"\d{5,}(?<!00)\d")


@dataclass(frozen=True)
class Class:
    name: str
    cells: frozenset[str]
    """Its spellings"""
    count: int


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str]
    has_index_name: bool
    order: tuple[str, ...] = ()
    """Its classes, where the format says"""
    index: int = 0

    @cached_property
    def _unusual(self) -> Counter[str]:
        return Counter(filterfalse(is_plain_number, self.cells))

    @cached_property
    def readings(self) -> dict[str, tuple[float | None, float | None]]:
        """Each distinct cell that is no plain number, read with a decimal point and with a decimal comma."""
        return {cell: readings(cell) for cell in self._unusual}

    @cached_property
    def number_count(self) -> int:
        words = (cell for cell, reading in self.readings.items() if reading == (None, None))
        return len(self.cells) - sum(self._unusual[cell] for cell in words)

    @cached_property
    def is_numeric(self) -> bool:
        words = (cell for cell, reading in self.readings.items() if reading == (None, None))
        return self.number_count > sum(self._unusual[cell] for cell in filterfalse(is_missing_number, words))

    def span(self, marks: set[str]) -> float:
        """From its least number to its greatest, with a decimal point where `marks` leave a doubt."""
        pairs = (pair[::-1] if marks == {","} else pair for pair in self.readings.values())
        others = (other if likely is None else likely for likely, other in pairs)
        plain = map(float, filterfalse(self.readings.__contains__, self.cells))
        values = [*plain, *(value for value in others if value is not None)]
        return max(values, default=0.0) - min(values, default=0.0)

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The decimal marks of the cells that can be read in only one way."""
        pairs = self.readings.values()
        marks = {
            "." if comma is None else "," for point, comma in pairs if (point is None) != (comma is None)
        }
        has_point = any("." in cell for cell in filterfalse(self.readings.__contains__, self.cells))
        return marks | {"."} if has_point else marks

    @property
    def reads_two_ways(self) -> bool:
        pairs = [set(pair) for pair in self.readings.values()]
        return not self.decimal_marks and any(len(pair - {None}) == 2 for pair in pairs)

    @cached_property
    def suggests_thousands(self) -> bool:
        """A program that prints 31.000 for 31 would not print 950 beside it."""
        is_padded = any(re.fullmatch(r"-?[1-9]\d{0,2}\.\d\d0", cell) for cell in self.readings)
        return is_padded and any(re.fullmatch(r"-?[1-9]\d{0,2}", cell) for cell in self.cells)

    @cached_property
    def counts_rows(self) -> bool:
        numbers = [int(cell) for cell in filter(str.isdecimal, self.cells) if len(cell) < 10]
        return (
            len(numbers) > 2
            and numbers[0] in (0, 1)
            and all(b == a + 1 for a, b in pairwise(numbers))
            and 2 * len(numbers) > len(self.cells)
        )

    @cached_property
    def holds_codes(self) -> bool:
        """Long whole numbers that hardly repeat and are not round, as samples are numbered."""
        codes = len(set(filter(_CODE.fullmatch, self.cells)))
        return codes > _SHARE_OF_CODES * len(self.cells)

    @cached_property
    def holds_fractions(self) -> bool:
        """Whether some number is not whole, with either decimal mark."""
        values = ([each for each in readings(cell) if each is not None] for cell in self.cells)
        return any(both and not any(map(float.is_integer, both)) for both in values)

    @cached_property
    def classes(self) -> list[Class]:
        """In rising order; empty if there are too many to be labels."""
        counts = Counter(self.cells)
        if 0 < len(self.order) <= MAX_CLASSES:
            return [Class(cell[:MAX_NAME], frozenset([cell]), counts[cell]) for cell in self.order]
        if len(counts) > 10 * MAX_CLASSES:
            return []
        groups: dict[float | str, list[str]] = {}
        for cell in filterfalse(is_missing_label, sorted(counts, key=counts.__getitem__, reverse=True)):
            groups.setdefault(label_key(cell), []).append(cell)
            if len(groups) > MAX_CLASSES:
                return []
        if len(groups) == 1:
            ((key, cells),) = groups.items()
            if len(cells) == 2 and isinstance(key, str):
                groups = {cell: [cell] for cell in cells}  # "A" and "a" alone must be the two classes.
        ordered = sorted(groups.items(), key=lambda group: (isinstance(group[0], str), group[0]))
        return [
            Class(
                class_name(spellings[0])[:MAX_NAME],
                frozenset(spellings),
                sum(counts[cell] for cell in spellings),
            )
            for _, spellings in ordered
        ]

    @cached_property
    def may_be_label(self) -> bool:
        keys = [label_key(group.name) for group in self.classes]
        is_whole = all(isinstance(key, str) or key.is_integer() for key in keys)
        return len(keys) == 2 or (len(keys) > 2 and is_whole and len(keys) < len(self.cells))

    @cached_property
    def is_measured(self) -> bool:
        """Whether it holds amounts. Numbers for classes are whole, and few or counted from 0 or 1."""
        if not self.is_numeric or self.order or len(self.classes) in (1, 2):
            return False
        keys = [key for group in self.classes if isinstance(key := label_key(group.name), float)]
        is_few = len(keys) <= min(MOST_CLASSES, (len(self.cells) + 2) / 2)
        return not keys or not all(key.is_integer() and (is_few or -1 <= key <= len(keys)) for key in keys)

    def find_class(self, name: str) -> Class | None:
        exact = (group for group in self.classes if group.name == name)
        alike = (group for group in self.classes if label_key(group.name) == label_key(name))
        return next(exact, None) or next(alike, None)


def columns_of(table: Table) -> list[Column]:
    """Every column that holds something, each with a name of its own."""
    columns: list[Column] = []
    names: set[str] = set()
    for index, cells in enumerate(zip(*(cells for _, cells in table.rows), strict=True)):
        heading = table.names[index][:MAX_NAME] if table.names else None
        name = heading or str(index + 1)
        while name in names:
            name = f"{name} ({index + 1})"
        if any(cells) or index == table.label:
            names.add(name)
            is_index = heading is not None and (names_index(heading) or not (heading or columns))
            order = tuple(table.classes or ()) if index == table.label else ()
            columns.append(
                Column(name, list(cells), is_index and len(set(cells)) > len(cells) / 2, order, index)
            )
    return columns
