"""Rows in brackets, as NumPy prints an array and as Python or MATLAB code spells one."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from svm_playground.data.files.cells import has_numbers, is_number, tidy
from svm_playground.data.files.header_detection import find_table, with_short_row
from svm_playground.data.files.named_arrays import Array, check_rectangular, table_of
from svm_playground.data.files.table import (
    MAX_CELLS,
    MAX_ROWS,
    Row,
    Table,
    check_size,
    refusal,
    too_many_numbers,
)

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_CELL = re.compile(r"""'([^'\n]*)'|"([^"\n]*)"|([^\s,]+)""")
_ASSIGNMENT = re.compile(r"^[ \t>]*+(\w++)[ \t]*+(?:=|<-)", re.MULTILINE)
_NAMED_LIST = re.compile(r"^[^:(\n]++: *+[{\[]?\([^()\n]++\)[, ;]*+\(", re.MULTILINE)
_WRAPPER = re.compile(r"\b(?:np\.|torch\.)?(?:array|tensor|matrix)\(|dtype=[^),\n]*+")


def read_array_literals(text: str) -> Table | None:
    """None unless every number stands in brackets, and the brackets hold the labels too."""
    if not re.search(r"[\[({]\s*+[-+.\d'\"]", text[:5000]):
        return None
    if (count := sum(1 for _ in islice(_CELL.finditer(text), MAX_CELLS + 1))) > MAX_CELLS:
        raise too_many_numbers(f"more than {count - 1:,} values")
    text = _WRAPPER.sub("", text)
    outside = _ASSIGNMENT.sub("", _INNERMOST.sub(" ", text))
    if any(map(is_number, re.findall(r"[^\s,;\[\](){}]+", outside))):
        return None
    if re.search(r"\s\.\.\.[\s,]", text):
        raise refusal('is a printed array that was shortened with "...". Save all of it, with np.savetxt.')
    names, (_, *bodies) = _ASSIGNMENT.findall(text), _ASSIGNMENT.split(text)[::2]
    arrays = {name: _array(name, body) for name, body in zip(names[:10], bodies, strict=False)}
    if len(arrays) > 1 and any(array.squeeze().ndim == 1 and array.size > 2 for array in arrays.values()):
        return table_of(arrays)
    rows = _rows(text)
    is_table = 2 * sum(len(cells) > 2 and has_numbers(cells) for _, cells in rows[:200]) > len(rows[:200])
    if is_table and len(_NAMED_LIST.findall(text[:5000])) > 1:
        raise refusal(
            "lists points by class, with more than two numbers in a bracket. Give each a row instead."
        )
    if not is_table:
        return None
    # Several rows may stand on one line, which then counts as its shortest.
    lengths = {line: len(cells) for line, cells in sorted(rows, key=lambda row: -len(row[1]))}
    return replace(with_short_row(find_table(rows), lengths), decimal=".")


def _rows(text: str) -> list[Row]:
    groups = list(islice(_INNERMOST.finditer(text), MAX_ROWS + 1))
    check_size(len(groups))
    rows: list[Row] = []
    line, counted = 1, 0
    for group in groups:
        line, counted = line + text.count("\n", counted, group.start()), group.start()
        # MATLAB has one pair of brackets for all the rows. NumPy has one for each, and wraps long ones.
        lines = group[1].split("\n") if len(groups) == 1 else [group[1]]
        for offset, content in enumerate(lines):
            for row in content.split(";"):
                if cells := [tidy("".join(found)) for found in _CELL.findall(row)]:
                    rows.append((line + offset, cells))
                    check_size(len(rows))
    return rows


def _array(name: str, text: str) -> Array:
    cells = [row for _, row in _rows(text)]
    if ";" in text or text.count("[") > 1:  # Otherwise they are the lines of one long vector.
        check_rectangular(name, cells)
    is_matrix = len(set(map(len, cells))) == 1
    return np.array(cells if is_matrix else [cell for row in cells for cell in row], object)
