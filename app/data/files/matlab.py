"""A MATLAB file with the variables X and y."""

import io
import struct
import zlib
from math import prod
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat

from app.data.files.table import (
    MAX_CELLS,
    MAX_UNPACKED_BYTES,
    Table,
    check_size,
    quoted,
    refusal,
    too_large_unpacked,
)

_HEADER_BYTES = 128
_COMPRESSED = 15


def read_matlab(content: bytes) -> Table:
    if content.startswith(b"MATLAB 7.3"):
        raise refusal("is a MATLAB 7.3 file. Save it again with the option -v7.")
    _check_unpacked_size(content)
    file: Any = io.BytesIO(content)  # scipy takes an open file, though its type stubs list only paths
    shapes = {name: shape for name, shape, _ in whosmat(file)}
    wanted = [next((name for name in names if name in shapes), None) for names in ("Xx", "yY")]
    if wanted[0] is None or wanted[1] is None:
        found = ", ".join(map(quoted, list(shapes)[:5])) or "none"
        raise refusal(
            f"needs the variables X and y, and has {found}. Save the points as X and the labels as y."
        )
    names = [wanted[0], wanted[1]]
    for name in names:
        if prod(shapes[name]) > MAX_CELLS:
            check_size(max(shapes[name]), prod(shapes[name]) // max(shapes[name]))
    variables = loadmat(file, variable_names=names)
    points, labels = (_dense(variables[name]) for name in names)
    labels = labels.ravel()
    if points.ndim == 2 and len(points) != len(labels):
        points = points.T
    if points.ndim != 2 or points.dtype.kind not in "fiub" or len(points) != len(labels):
        raise refusal(
            "needs X as a matrix of real numbers, and y with one label for each of its rows. Save them so."
        )
    check_size(*points.shape)
    rows = [
        (number, [*map(repr, point), _label(label)])
        for number, (point, label) in enumerate(zip(points.astype(float).tolist(), labels, strict=True), 1)
    ]
    count = points.shape[1]
    return Table([*map(str, range(1, count + 1)), "y"], rows, decimal=".", label=count)


def _dense(value: Any) -> Any:
    return value.toarray() if hasattr(value, "toarray") else value


def _label(value: object) -> str:
    """A number, or text from a cell array."""
    entries = np.ravel(np.asarray(value)).tolist()
    return str(entries[0]).strip().removesuffix(".0") if len(entries) == 1 else ""


def _check_unpacked_size(content: bytes) -> None:
    order = "<" if content[126:128] == b"IM" else ">"
    position, room = _HEADER_BYTES, MAX_UNPACKED_BYTES
    while position + 8 <= len(content):
        kind, size = struct.unpack_from(f"{order}II", content, position)
        body = content[position + 8 : position + 8 + size]
        room -= len(zlib.decompressobj().decompress(body, room + 1)) if kind == _COMPRESSED else len(body)
        if room < 0:
            raise too_large_unpacked()
        position += 8 + size
