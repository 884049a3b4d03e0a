"""Recognising a file by its content."""

import re
from dataclasses import replace

from svm_playground.data.files.arff import is_arff, read_arff
from svm_playground.data.files.array_literals import read_array_literals
from svm_playground.data.files.coordinate_pairs import read_pairs
from svm_playground.data.files.delimited import read_delimited
from svm_playground.data.files.encoding import decode
from svm_playground.data.files.exported_csv import with_exported_columns
from svm_playground.data.files.isolated import binary_kind, read_isolated
from svm_playground.data.files.json_files import SavedScene, is_json, read_json
from svm_playground.data.files.libsvm import is_libsvm, read_libsvm
from svm_playground.data.files.table import Table, refusal

_FENCE = re.compile(r"^[ \t]*+(?:```|~~~).*", re.MULTILINE)


def read_file(content: bytes) -> Table | SavedScene:
    if kind := binary_kind(content):
        return with_exported_columns(read_isolated(kind, content))
    text, notes = decode(content)
    table = _read_text(_unfenced(text))
    return (
        table
        if isinstance(table, SavedScene)
        else with_exported_columns(replace(table, notes=notes + table.notes))
    )


def _unfenced(text: str) -> str:
    """What stands in Markdown's first block of code, on the same lines; or all of it, if it has none."""
    if "```" not in text and "~~~" not in text:
        return text
    before, *blocks = _FENCE.split(text, maxsplit=2)
    return "\n" * before.count("\n") + blocks[0] if blocks and blocks[0].strip() else before


def _read_text(whole: str) -> Table | SavedScene:
    # Only in delimited text do the last separators mean something: empty cells.
    text = whole.rstrip(",;\t ")
    if not text.strip():
        raise refusal("is empty. Give each point a row with its numbers and a label.")
    if is_json(text):
        return read_json(text)
    if is_arff(text):
        return read_arff(text)
    if is_libsvm(text):
        return read_libsvm(text)
    return read_array_literals(text) or read_pairs(text) or read_delimited(whole)
