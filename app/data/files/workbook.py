"""An xlsx workbook: the first sheet that holds a table of points."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace

from python_calamine import CalamineWorkbook

from app.data.files.cells import is_number, tidy
from app.data.files.layout import find_table
from app.data.files.table import MAX_UNPACKED_BYTES, Table, check_size, quoted, refusal, too_large_unpacked
from app.svm.errors import InputError

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")


def read_workbook(content: bytes) -> Table:
    _check_extent(content)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    problems = []
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name)
        check_size(sheet.height, sheet.width)
        rows = [
            (number, _cells(values))
            for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        try:
            table = find_table(rows)
        except InputError as problem:
            problems.append(problem)
            continue
        notes = [f"The sheet {quoted(name)} was read."] if len(workbook.sheet_names) > 1 else []
        # Numbers that were typed as text can follow either convention.
        has_commas = any("," in cell and is_number(cell) for _, cells in table.rows for cell in cells)
        return replace(table, decimal=None if has_commas else ".", notes=notes + table.notes)
    raise problems[0] if problems else refusal("has no sheets. Save the data as CSV.")


def _cells(values: Sequence[object]) -> list[str]:
    cells = [_float_text(value) if isinstance(value, float) else tidy(str(value)) for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _float_text(value: float) -> str:
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    # A fourth decimal keeps 1.234 from looking like a thousand.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", repr(value))


def _check_extent(content: bytes) -> None:
    """A sheet is read into a full rectangle, so one far-off cell could take gigabytes."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large_unpacked()
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal("is a zip archive but not an xlsx workbook. Unpack it, or save it as xlsx or CSV.")
        for member in archive.infolist():
            # zipfile stops at the declared size, and raises if that was a lie.
            if places := _FILLED_CELL.findall(archive.read(member)):
                letters = max((letters.upper() for letters, _ in places), key=lambda text: (len(text), text))
                columns = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters[:4])))
                check_size(max(int(row) for _, row in places), columns)
