"""Finding the header and the data among title rows, empty rows and trailing cells."""

from collections import Counter

from app.data.files.cells import is_missing_number, is_number
from app.data.files.table import Row, Table, refusal

_SAMPLE_ROWS = 200
_MOST_ROWS_ABOVE_HEADER = 2
"""Of rows that look like data. A title block can hold a few numbers."""


def find_table(rows: list[Row], spare_header: list[str] | None = None) -> Table:
    rows = [row for row in rows if any(row[1])]
    sample = [cells for _, cells in rows[:_SAMPLE_ROWS] if _is_numeric(cells)]
    if not sample:
        raise refusal("has no rows with two numbers. Give each point a row with two numbers and a label.")
    numeric = [
        column
        for column in range(max(map(len, sample)))
        if 2 * sum(column < len(cells) and is_number(cells[column]) for cells in sample) > len(sample)
    ]
    width = max(Counter(map(len, sample)).items(), key=lambda item: (item[1], item[0]))[0]

    header_at = _header_position(rows, numeric, width)
    if header_at is None:
        names = (
            spare_header
            if spare_header and len(spare_header) == width and not _is_numeric(spare_header)
            else None
        )
        start = next(index for index, (_, cells) in enumerate(rows) if _may_be_data(cells, numeric))
        passed_over = rows[:start]
    else:
        names, start, passed_over = rows[header_at][1], header_at + 1, rows[:header_at]
    # Files joined end to end repeat their header.
    data = [row for row in rows[start:] if row[1] != names]
    if names and len(names) == width - 1 and _are_row_names([cells[0] for _, cells in data]):
        names = ["", *names]  # R leaves the row names' heading out.

    width = max(width, len(names or []))
    for number, cells in data:
        if (
            len(cells) > width
            and _is_numeric(cells)
            and is_number(cells[width - 1]) | is_number(cells[width])
        ):
            raise refusal(
                f"line {number} has {len(cells)} cells where the others have {width}. "
                "Look there for a separator inside a number or a name."
            )
    notes = (
        [f"What stands above line {rows[len(passed_over)][0]} was taken for a title."] if passed_over else []
    )
    return Table(
        names and _padded(names, width),
        [(number, _padded(cells, width)) for number, cells in data],
        notes=notes,
    )


def _header_position(rows: list[Row], numeric: list[int], width: int) -> int | None:
    if _is_pandas_header(rows):
        return 0
    candidates: list[int] = []
    rows_of_data = 0
    for index, (_, cells) in enumerate(rows[:_SAMPLE_ROWS]):
        words = [cell for cell in cells if cell and not is_number(cell)]
        has_words_for_numbers = (
            sum(not _is_value(cells[column]) for column in numeric if column < len(cells)) >= 2
        )
        if has_words_for_numbers and len(cells) >= width - 1 and len(words) >= 2 and not _is_numeric(cells):
            candidates.append(index)
        elif _is_numeric(cells):
            rows_of_data += 1
            if candidates or rows_of_data > _MOST_ROWS_ABOVE_HEADER:
                break
    # A title above it or units below it fill fewer of the table's columns.
    return max(reversed(candidates), key=lambda index: sum(map(bool, rows[index][1][:width])), default=None)


def _is_pandas_header(rows: list[Row]) -> bool:
    """A frame with no column names is saved under 0, 1, 2, which could also be a point of class 2."""
    first = rows[0][1]
    is_counting = [cell for cell in first if cell] == [str(number) for number in range(sum(map(bool, first)))]
    return (
        is_counting
        and len(first) > 2
        and (
            not first[0]
            or (
                all(cells[-1] != first[-1] for _, cells in rows[1:])
                and len({cells[-1] for _, cells in rows[1:]}) > 1
            )
        )
    )


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_missing_number(cell)


def _is_numeric(cells: list[str]) -> bool:
    return sum(map(is_number, cells)) >= 2


def _may_be_data(cells: list[str], numeric: list[int]) -> bool:
    return _is_numeric(cells) or (
        len(cells) > 1 and any(_is_value(cells[column]) for column in numeric if column < len(cells))
    )


def _are_row_names(cells: list[str]) -> bool:
    """All different, and not measurements."""
    return len(set(cells)) == len(cells) and all(cell.isdecimal() or not is_number(cell) for cell in cells)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))
