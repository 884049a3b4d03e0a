"""Finding the header and the data among title rows, empty rows and trailing cells."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from math import isclose

from svm_playground.data.files.cells import has_numbers, is_missing_number, is_number, readings
from svm_playground.data.files.column_names import describes_columns, is_year, names_label, roles_in
from svm_playground.data.files.exported_csv import CODE_COLUMN, TASK_COLUMN
from svm_playground.data.files.table import Row, Table, check_size, refusal, unequal_rows

_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 100_000
_MOST_ROWS_ABOVE_HEADER = 2
"""How many numeric rows may precede the header. A title block can hold a few numbers."""
_SURELY_IN_ORDER = 8
"""Fewer measurements may be in order by chance."""


def find_table(rows: list[Row], spare_header: list[str] | None = None) -> Table:
    rows = [row for row in rows if any(row[1])]
    widest = max((len(cells) for _, cells in rows), default=1)
    first_rows = [cells for _, cells in rows[: min(_SAMPLE_ROWS, _SAMPLE_CELLS // widest + 1)]]
    # A row of data has two numbers, unless no row has.
    least = 2 if any(map(has_numbers, first_rows)) else 1
    sample = [cells for cells in first_rows if has_numbers(cells, least)]
    if len(sample) < 3 - least:
        raise refusal("has no rows with two numbers. Give each point a row with its numbers and a label.")
    counts = Counter(column for cells in sample for column, cell in enumerate(cells) if is_number(cell))
    numeric = {column for column, count in counts.items() if 2 * count > len(sample)}
    width = max(Counter(map(len, sample)).items(), key=lambda item: (item[1], item[0]))[0]

    header_at, roles = (
        0 if _is_pandas_header(rows) else _header_position(first_rows, numeric, width, least),
        {},
    )
    if header_at is None:
        names = (
            spare_header
            if spare_header and len(spare_header) == width and not has_numbers(spare_header)
            else None
        )
        start = next(index for index, (_, cells) in enumerate(rows) if _may_be_data(cells, numeric, least))
        title_rows = rows[:start]
    else:
        names, start, title_rows = rows[header_at][1], header_at + 1, rows[:header_at]
        if start < len(rows) and describes_columns(_at(numeric, rows[start][1])):
            flags = roles_in(rows[start + 1][1]) if start + 1 < len(rows) else None
            start, roles = start + 1 + (flags is not None), flags or {}
    # Files joined end to end repeat their header.
    data = [row for row in rows[start:] if row[1] != names]
    if names and not roles and len(names) == width - 1 and _are_row_names([cells[0] for _, cells in data]):
        names = ["", *names]  # R leaves the row names' heading out.

    width = max(width, len(names or []))
    check_size(len(data), width)
    for number, cells in data:
        if (
            len(cells) > width
            and has_numbers(cells)
            and is_number(cells[width - 1]) | is_number(cells[width])
        ):
            raise refusal(
                f"line {number} has {len(cells):,} cells where the others have {width:,}. "
                "Look there for a separator inside a number or a name."
            )
    notes = (
        [f"What stands above line {rows[len(title_rows)][0]} was taken for a title."] if title_rows else []
    )
    return Table(
        names and _padded(names, width),
        [(number, _padded(cells, width)) for number, cells in data],
        notes=notes,
        label=roles.get("label"),
        weight=roles.get("weight"),
        is_narrow=least == 1,
    )


def with_short_row(table: Table, lengths: Mapping[int, int]) -> Table:
    """`lengths` are by line, and count empty cells, since a spreadsheet writes out those that are missing."""
    counted = {line: lengths[line] for line, cells in table.rows if has_numbers(cells)}
    usual = max(Counter(counted.values()).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    padded = (line for line, cells in table.rows if not cells[-1] and line in counted)
    line = next((line for line in padded if counted[line] < min(usual, len(table.rows[0][1]))), None)
    return replace(table, short_row=unequal_rows(f"line {line}", counted[line], usual)) if line else table


def _header_position(sample: list[list[str]], numeric: set[int], width: int, least: int) -> int | None:
    labels = Counter(
        (column, cell)
        for cells in sample
        if has_numbers(cells, least)
        for column, cell in enumerate(cells)
        if column not in numeric
    )
    candidates: list[int] = []
    rows_of_data = 0
    for index, cells in enumerate(sample):
        own_labels = [
            labels[column, cell] for column, cell in enumerate(cells) if cell and column not in numeric
        ]
        if has_numbers(cells, least):
            is_first = (
                not rows_of_data
                and len(cells) == width
                and not any(len(sample[each]) == width for each in candidates)
            )
            below = sample[index + 1 :]
            if is_first and (
                {CODE_COLUMN, TASK_COLUMN} & set(cells)
                or (_has_numbered_names(cells, own_labels, below) and not _has_years(below, numeric))
            ):
                return index
            rows_of_data += 1
            if candidates or rows_of_data > _MOST_ROWS_ABOVE_HEADER:
                break
        elif (
            len(cells) >= width - 1 and sum(not _is_value(cell) for cell in _at(numeric, cells)) >= least
        ) or (
            # Some headings may be blank, where nothing else in the row is like the data.
            len(cells) == width
            and not (rows_of_data or candidates or any(own_labels))
            and not any(cell and _is_value(cell) for cell in cells)
        ):
            # A row of units, or a data row with words for its missing values, is not a second header.
            is_below_header = index - 1 in candidates and describes_columns(_at(numeric, cells))
            if not (is_below_header or (candidates and own_labels and all(own_labels))):
                candidates.append(index)
    # A title above it fills fewer of the table's columns.
    return max(
        reversed(candidates),
        key=lambda index: sum(not is_missing_number(cell) for cell in sample[index][:width]),
        default=None,
    )


def _has_numbered_names(cells: list[str], counts_of_words: list[int], below: list[list[str]]) -> bool:
    """Columns may be named after years or numbered. The words beside those then occur in no other row."""
    numbers, words = ([cell for cell in cells if cell and is_number(cell) == side] for side in (True, False))
    are_names = (
        all(map(is_year, numbers))
        or (all(map(str.isdecimal, numbers)) and any(map(names_label, words)))
        or (_is_scale(numbers) and any(_repeats(below, cells.index(word)) for word in words))
    )
    is_distinct = len(set(numbers)) == len(numbers) and all(count == 1 for count in counts_of_words)
    return are_names and is_distinct and not all(map(is_missing_number, words))


def _is_scale(cells: list[str]) -> bool:
    """Whether these numbers run in order, as indices and wavelengths do."""
    values = [next(each for each in readings(cell) if each is not None) for cell in cells]
    steps = [after - before for before, after in pairwise(values)]
    if len(values) >= _SURELY_IN_ORDER:
        return min(steps) > 0 or max(steps) < 0
    return len(steps) > 1 and all(isclose(step, steps[0]) for step in steps)


def _repeats(rows: list[list[str]], column: int) -> bool:
    """Whether it holds a few values, as a column of classes does."""
    cells = [cell for row in rows for cell in _at({column}, row)]
    return 1 < len(set(cells)) <= len(cells) / 2


def _has_years(rows: list[list[str]], numeric: set[int]) -> bool:
    return any(has_numbers(cells) and all(map(is_year, _at(numeric, cells))) for cells in rows)


def _at(columns: set[int], cells: list[str]) -> list[str]:
    return [cells[column] for column in columns if column < len(cells)]


def _is_pandas_header(rows: list[Row]) -> bool:
    """A DataFrame with no column names is saved under 0, 1, 2, which could also be a point of class 2."""
    first = rows[0][1]
    is_counting = [cell for cell in first if cell] == [str(number) for number in range(sum(map(bool, first)))]
    return (
        is_counting
        and len(first) > 2
        and (
            not first[0]
            or len(first) >= _SURELY_IN_ORDER
            or (
                all(cells[-1] != first[-1] for _, cells in rows[1:])
                and len({cells[-1] for _, cells in rows[1:]}) > 1
            )
        )
    )


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_missing_number(cell)


def _may_be_data(cells: list[str], numeric: set[int], least: int) -> bool:
    return has_numbers(cells, least) or (len(cells) > 1 and any(map(_is_value, _at(numeric, cells))))


def _are_row_names(cells: list[str]) -> bool:
    """All different, and not measurements."""
    return len(set(cells)) == len(cells) and all(cell.isdecimal() or not is_number(cell) for cell in cells)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) == width else cells[:width] + [""] * (width - len(cells))
