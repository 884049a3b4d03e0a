"""Runs a binary reader in a process of its own.

Those readers are native code, and a damaged file can crash them or make them ask for gigabytes.
This uses subprocess, since multiprocessing would import a user's unguarded script a second time.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from svm_playground.data.files.table import Table, refusal
from svm_playground.errors import InputError, busy

_TIMEOUT_SECONDS = 10
_STARVED_SHARE = 0.5
"""A reader that had the processor for less of that time was slow through no fault of the file's."""
_MAX_MEMORY_BYTES = 500_000_000
_OUT_OF_MEMORY = (b"MemoryError", b"memory allocation of")
"""What Python and Rust print when they run out of memory."""
_PACKAGE_FOLDER = str(Path(__file__).resolve().parents[3])
_CHILD_CODE = (
    f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as m; m.child_main(sys.argv[2])"
)
_READERS = {"MATLAB": ("matlab", "read_matlab"), "NumPy": ("numpy_files", "read_numpy")}


def binary_kind(content: bytes) -> str | None:
    """The file's format, or None for text. Zip formats are told apart by their first member's name."""
    start = content[:128]
    if start.startswith(b"PK\x03\x04"):
        return "NumPy" if b".npy" in start else "ods" if b"opendocument" in start else "xlsx"
    if start.startswith(b"MATLAB") and b"\x00" in start:
        return "MATLAB"
    return {b"\xd0\xcf\x11\xe0": "xls", b"\x93NUM": "NumPy"}.get(start[:4])


def _reader(kind: str) -> Callable[[bytes], Table]:
    """Imports it lazily, so that a process starts quickly and a browser downloads no more than it needs."""
    module, function = _READERS.get(kind, ("workbook", "read_workbook"))
    reader: Callable[[bytes], Table] = getattr(import_module(f"svm_playground.data.files.{module}"), function)
    return reader


def read_isolated(kind: str, content: bytes) -> Table:
    if sys.platform == "emscripten":
        return _read_in_browser(kind, content)
    command = [sys.executable, "-P", "-c", _CHILD_CODE, _PACKAGE_FOLDER, kind]
    # Each BLAS thread would reserve memory that counts towards the limit.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    spent_before = os.times().children_user
    try:
        finished = subprocess.run(
            command, input=content, capture_output=True, timeout=_TIMEOUT_SECONDS, check=True, env=environment
        )
    except subprocess.TimeoutExpired:
        # Windows does not count a child's time, so there the difference is 0.
        if 0 < os.times().children_user - spent_before < _TIMEOUT_SECONDS * _STARVED_SHARE:
            raise busy() from None
        raise refusal("took too long to read. Save just the data that you need, as CSV.") from None
    except subprocess.CalledProcessError as crash:
        if any(message in crash.stderr for message in _OUT_OF_MEMORY):
            cause = f"needs more than {_MAX_MEMORY_BYTES // 1_000_000} MB to read"
            raise refusal(f"{cause}. Save just the data that you need, as CSV.", "over_limit") from None
        raise _damaged(kind) from None
    fields = json.loads(finished.stdout)
    if "refusal" in fields:
        raise refusal(*fields["refusal"])
    return _table(fields)


def _table(fields: dict[str, Any]) -> Table:
    table = Table(**fields)
    rows = [(number, cells) for number, cells in table.rows]
    return replace(table, rows=rows, test=fields["test"] and _table(fields["test"]))


def _read_in_browser(kind: str, content: bytes) -> Table:
    """A browser has no subprocesses. The web worker isolates the reader, and is replaced if it crashes."""
    if kind == "MATLAB":
        raise refusal(
            "is a MATLAB file, which this site cannot read. Save it as CSV, with writematrix([X y])."
        )
    read = _reader(kind)
    try:
        return read(content)
    except InputError:
        raise
    except Exception:  # The readers' errors share no base class.
        raise _damaged(kind) from None


def _damaged(kind: str) -> InputError:
    return refusal(f"looks like {kind}, but is damaged or protected. Save it again, or as CSV.")


def child_main(kind: str) -> None:
    """The child process: reads the file from stdin, and prints its table or its refusal as JSON."""
    read = _reader(kind)
    _limit_memory()
    try:
        print(json.dumps(read(sys.stdin.buffer.read()), default=vars))
    except InputError as error:
        print(json.dumps({"refusal": [error.reason, error.code]}))


def _limit_memory() -> None:
    with suppress(ImportError, ValueError):  # Windows has no such limit, and a lower one may be set already.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
