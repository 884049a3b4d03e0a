"""Recognising a file by its content."""

from dataclasses import replace

from app.data.files.arff import is_arff, read_arff
from app.data.files.delimited import read_delimited
from app.data.files.isolated import read_isolated
from app.data.files.libsvm import is_libsvm, read_libsvm
from app.data.files.saved_json import SavedScene, is_json, read_json
from app.data.files.table import Table, refusal
from app.data.files.text import decode


def read_file(content: bytes) -> Table | SavedScene:
    if content.startswith(b"PK\x03\x04"):
        return read_isolated("xlsx", content)
    if content.startswith(b"MATLAB") and b"\x00" in content[:128]:
        return read_isolated("MATLAB", content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal(
            "is an old or password-protected Excel file. Save it as xlsx or CSV, without a password."
        )
    text, notes = decode(content)
    if not text.strip():
        raise refusal("is empty. Give each point a row with two numbers and a label.")
    if is_json(text):
        return read_json(text)
    table = (
        read_arff(text) if is_arff(text) else read_libsvm(text) if is_libsvm(text) else read_delimited(text)
    )
    return replace(table, notes=notes + table.notes)
