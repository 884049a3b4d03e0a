"""Delimited text, with the separator found from the content."""

import csv
import re
from dataclasses import replace
from decimal import Decimal
from functools import partial

from svm_playground.data.files.cells import has_numbers, is_missing_number, is_number, number, tidy
from svm_playground.data.files.comments import may_be_comment, without_comments
from svm_playground.data.files.header_detection import find_table, with_short_row
from svm_playground.data.files.table import MAX_COLUMNS, Row, Table, check_size, refusal

# A comma may be a decimal mark and a space may be part of a name, so those two come last.
_SEPARATORS = "\t;|, "
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 4000
_MOST_BREAKS_IN_CELL = 20
"""With more, two stray quotation marks are likelier than one cell."""
_RULE = re.compile(r"(?=[-=─:+|\s]*+$).*(?:[-=─]{3}|:-|\|).*")
"""A line across a table, as in Markdown"""
_EMPHASIS = re.compile(r"(\*\*|\*|`|\$)(.+)\1")
_SINGLE_QUOTES = re.compile(r"(')([^']*)'")
_SPACES = re.compile(r"\s++")
_NOTHING_TO_TIDY = re.compile(r"[-+.,0-9A-Za-z_]*+")
_MOST_SEPARATORS = 4 * MAX_COLUMNS
"""On one line. A spreadsheet may pad it to 16,384 cells."""
_COMMON_FACTOR = re.compile(r"\s*+(1\.0+e[+-]\d{1,3})\s*+\*\s*+")


def read_delimited(text: str) -> Table:
    separator = _separator(
        [line[:_SAMPLE_CHARACTERS] for line in text.split("\n") if line.strip()][:_SAMPLE_LINES]
    )
    lines = records(text, separator)
    if (longest := max(_length(line, separator) for line in lines)) > _MOST_SEPARATORS:
        check_size(1, longest)
    lines, spare_header, notes = without_comments(lines, partial(_roughly_split, separator=separator))
    factors = [found[1] for line in lines[:_SAMPLE_LINES] if (found := _COMMON_FACTOR.fullmatch(line))]
    rows = split(["" if factors and _COMMON_FACTOR.fullmatch(line) else line for line in lines], separator)
    table = find_table(_with_whole_labels(rows) if separator == " " else rows, spare_header)
    table = with_short_row(table, {line: _length(lines[line - 1], separator) for line, _ in table.rows})
    table = replace(table, notes=table.notes + notes)
    if factors:
        return _multiplied(table, factors)
    if separator == "," and not any("," in cell and is_number(cell) for _, cells in rows for cell in cells):
        return replace(table, decimal=".")
    # Where a semicolon separates, "1.234" is as likely to be a whole number.
    return replace(table, prefers_point=separator != ";")


def _length(line: str, separator: str) -> int:
    """At least the number of its cells, without making them."""
    return 1 + (_SPACES.subn("", line.strip())[1] if separator == " " else line.count(separator))


def records(text: str, separator: str) -> list[str]:
    """A whole row on each line where one starts, so that no later rule sees half of a quoted cell."""
    edge, gap = (r"\s", "") if separator == " " else (rf"\n{separator}", " *+")
    quoted_cell = re.compile(rf'(?<![^{edge}]){gap}"(?:[^"]|"")*+"{gap}(?![^{edge}])')

    def on_one_line(cell: re.Match[str]) -> str:
        return cell[0].replace("\n", "\r", _MOST_BREAKS_IN_CELL)  # Decoded text has no \r of its own.

    lines: list[str] = []
    for record in (quoted_cell.sub(on_one_line, text) if '"' in text else text).split("\n"):
        lines += ["" if _RULE.fullmatch(record[:4000]) else record.replace("\r", " ")]
        lines += [""] * record.count("\r")
    return lines


def split(lines: list[str], separator: str) -> list[Row]:
    """The cells of each line that `records` gave."""
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    widest = 1
    try:
        for cells in reader:
            if reader.line_num > len(rows) + 1:
                raise csv.Error
            while cells and not cells[-1].strip():
                cells.pop()
            check_size(len(rows), widest := max(widest, len(cells)))
            rows.append((reader.line_num, _plain_cells(cells, separator)))
    except csv.Error:
        raise refusal(
            f"line {len(rows) + 1} has an unclosed quotation mark or a huge cell. Correct that line."
        ) from None
    return rows


def _roughly_split(line: str, separator: str) -> list[str]:
    """Splits one line without ever raising, for guessing the format."""
    # Quoted cells may hold the separator, as in "1,5".
    masked = re.sub(r'"[^"]*"', lambda match: match[0].replace(separator, "."), line)
    cells = masked.rstrip(f"{separator} ").split(None if separator == " " else separator)
    return _plain_cells([cell.strip(' "') for cell in cells], separator)


def _separator(sample: list[str]) -> str:
    plain = [line for line in sample if not may_be_comment(line)]
    # A file with one number a row still needs its separator, to get the right error message.
    for lines, numbers in ((plain, 2), (sample, 2), (plain, 1)):
        counts = {
            separator: sum(has_numbers(_roughly_split(line, separator), numbers) for line in lines)
            for separator in _SEPARATORS
        }
        if most := max(counts.values()):
            return next(separator for separator in _SEPARATORS if counts[separator] >= 0.7 * most)
    return ","


def _plain_cells(cells: list[str], separator: str) -> list[str]:
    is_tidy = _NOTHING_TO_TIDY.fullmatch("".join(cells))
    return cells if is_tidy else [_plain(cell, separator) for cell in cells]


def _plain(cell: str, separator: str) -> str:
    """Without the single quotes that programs print, or Markdown's emphasis."""
    cell = tidy(cell)
    found = (_EMPHASIS if separator == "|" else _SINGLE_QUOTES).fullmatch(cell)
    return found[2] if found else cell


def _with_whole_labels(rows: list[Row]) -> list[Row]:
    """Where spaces separate, a label such as "type A" makes its row too long."""
    filled = [cells for _, cells in rows if len(cells) >= 3][:_SAMPLE_LINES]
    widths = [len(cells) for cells in filled if has_numbers(cells)]
    if not widths:
        return rows
    first = next(index for index, cells in enumerate(filled) if has_numbers(cells))
    width = min(len(filled[first - 1]), max(widths)) if first else min(widths)

    def joined(cells: list[str]) -> list[str]:
        words = [
            index for index, cell in enumerate(cells) if not (is_number(cell) or is_missing_number(cell))
        ]
        if not words or not has_numbers(cells):
            return cells
        start, end = words[0], words[0] + len(cells) - width + 1
        is_label = end == len(cells) or set(range(start, end)) <= set(words)
        return [*cells[:start], " ".join(cells[start:end]), *cells[end:]] if is_label else cells

    return [(line, joined(cells) if len(cells) > width else cells) for line, cells in rows]


def _multiplied(table: Table, factors: list[str]) -> Table:
    """MATLAB prints a common factor above a matrix."""
    if len(factors) > 1:
        raise refusal(
            "is printed MATLAB with several common factors. Save it as CSV, with writematrix([X y])."
        )

    def times(cell: str) -> str:
        value = number(cell, ".")
        return cell if value is None else f"{(Decimal(repr(value)) * Decimal(factors[0])).normalize():f}"

    note = f"Every number was multiplied by the common factor {factors[0]}. Printing may have rounded them."
    rows = [(line, list(map(times, cells))) for line, cells in table.rows]
    return replace(table, rows=rows, decimal=".", notes=[*table.notes, note])
