"""An xlsx, xls or ods workbook: the first sheet that holds a table of points."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from python_calamine import CalamineWorkbook

from svm_playground.data.files.cells import as_cell
from svm_playground.data.files.header_detection import find_table
from svm_playground.data.files.table import (
    MAX_UNPACKED_BYTES,
    Table,
    check_size,
    quoted,
    refusal,
    too_large_unpacked,
)
from svm_playground.errors import InputError

_ROW_OR_CELL = re.compile(
    rb"""<(?:\w+:)?(row|c)\b(?:[^<>]*?\sr=["']([A-Za-z]{0,4})(\d{1,9})["'])?[^<>]*?(/?)>"""
)


def read_workbook(content: bytes) -> Table:
    if content.startswith(b"PK"):
        _check_extent(content)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    errors, narrow = [], None
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name)
        check_size(sheet.height, sheet.width)
        rows = [
            (number, _cells(values))
            for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        try:
            table = find_table(rows)
        except InputError as error:
            errors.append(error)
            continue
        notes = [f"The sheet {quoted(name)} was read."] if len(workbook.sheet_names) > 1 else []
        # Numbers that were typed as text can follow either convention.
        table = replace(table, prefers_point=True, notes=notes + table.notes)
        if not table.is_narrow:
            return table
        narrow = narrow or table  # More likely a cover sheet, if a wider one follows.
    if narrow:
        return narrow
    raise errors[0] if errors else refusal("has no sheets. Save the data as CSV.")


def _cells(values: Sequence[object]) -> list[str]:
    cells = list(map(as_cell, values))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _check_extent(content: bytes) -> None:
    """A sheet is read into a full rectangle, so one far-off cell could take gigabytes."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large_unpacked()
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise refusal(
                "is a zip archive but not an xlsx or ods workbook. Unpack it, or save it as xlsx or CSV."
            )
        for member in archive.infolist():
            # zipfile stops at the declared size, and raises if that was a lie.
            if positions := list(_filled_positions(archive.read(member))):
                _check_positions(positions)


def _filled_positions(sheet: bytes) -> Iterator[tuple[int, int]]:
    """Each row and column, from 1. A row or a cell that has no reference follows the one before."""
    row = column = 0
    for match in _ROW_OR_CELL.finditer(sheet):
        tag, letters, digits, is_empty = match.groups(b"")
        if tag == b"row":
            row, column = int(digits or row + 1), 0
            continue
        column = _column_number(letters) or column + 1
        if not is_empty:
            yield int(digits or row), column


def _check_positions(positions: list[tuple[int, int]]) -> None:
    rows, columns = map(set, zip(*positions, strict=True))
    check_size(len(rows), len(columns))
    try:
        check_size(max(rows), max(columns))
    except InputError:
        # The table itself is small enough, so the rectangle is mostly gaps.
        row, column = max(
            positions, key=lambda position: max(position[0] / len(rows), position[1] / len(columns))
        )
        reason = (
            f"has a cell far from the others, at {_column_name(column)}{row}. Delete it, or move it nearer."
        )
        raise refusal(reason, "over_limit") from None


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))


def _column_name(number: int) -> str:
    earlier, last = divmod(number - 1, 26)
    return (_column_name(earlier) if earlier else "") + chr(65 + last)
