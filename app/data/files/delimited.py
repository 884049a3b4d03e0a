"""Delimited text, with the separator found from the content."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace

from app.data.files.cells import is_number, tidy
from app.data.files.layout import find_table
from app.data.files.table import MAX_COLUMNS, Row, Table, check_size, refusal

# A comma may be a decimal mark and a space may be part of a name, so those two come last.
_SEPARATORS = "\t;|, "
_SAMPLE_LINES = 200
_COMMENT = re.compile(r"\s*(?:#(?!N/A|DIV/0!|VALUE!|NUM!|REF!)|%|//)+ ?")


def read_delimited(text: str) -> Table:
    lines = text.split("\n")
    comments = {
        number: line[match.end() :] for number, line in enumerate(lines, 1) if (match := _COMMENT.match(line))
    }
    lines = ["" if number in comments else line for number, line in enumerate(lines, 1)]
    separator = _separator([line[:4000] for line in lines if line.strip()][:_SAMPLE_LINES])
    rows, widest = [], 1
    for row in split(lines, separator):
        rows.append(row)
        check_size(len(rows), widest := max(widest, len(row[1])))

    # numpy and gnuplot write the header as a comment.
    first = next((number for number, cells in rows if any(cells)), 0)
    spare_header = (
        next(split([comments[first - 1].replace('"', "")], separator))[1] if comments.get(first - 1) else []
    )
    table = find_table(rows, spare_header)
    # Only where a semicolon separates is "1.234" as likely to be a whole number.
    return table if separator == ";" else replace(table, decimal="." if _has_no_commas(rows) else None)


def split(lines: list[str], separator: str, quote: str = '"') -> Iterator[Row]:
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader(
        io.StringIO("\n".join(lines)), delimiter=separator, quotechar=quote, skipinitialspace=True
    )
    number = 1
    try:
        for cells in reader:
            if reader.line_num - number > 20:
                raise csv.Error
            while cells and not cells[-1].strip():
                cells.pop()
            yield number, [tidy(cell) for cell in cells[: MAX_COLUMNS + 1]]
            number = reader.line_num + 1
    except csv.Error:
        raise refusal(
            f"line {number} has an unclosed quotation mark or a huge cell. Correct that line."
        ) from None


def _separator(sample: list[str]) -> str:
    def is_data(line: str, separator: str) -> bool:
        cells = line.split(None if separator == " " else separator)[: MAX_COLUMNS + 1]
        return sum(is_number(tidy(cell.strip(' "'))) for cell in cells) >= 2

    def count(separator: str) -> int:
        # Quoted cells may hold the separator, as in "1,5".
        masked = (re.sub(r'"[^"]*"', lambda match: match[0].replace(separator, "."), line) for line in sample)
        return sum(is_data(line, separator) for line in masked)

    counts = {separator: count(separator) for separator in _SEPARATORS}
    return next(separator for separator in _SEPARATORS if counts[separator] >= 0.7 * max(counts.values()))


def _has_no_commas(rows: list[Row]) -> bool:
    return not any("," in cell and is_number(cell) for _, cells in rows for cell in cells)
