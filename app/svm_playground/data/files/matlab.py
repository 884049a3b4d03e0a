"""A MATLAB file, as far as version 7."""

import io
import struct
import zlib
from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat

from svm_playground.data.files.named_arrays import Array, held_out_twins, table_of, usual_names
from svm_playground.data.files.table import (
    MAX_CELLS,
    MAX_UNPACKED_BYTES,
    Table,
    check_size,
    refusal,
    too_large_unpacked,
)

_HEADER_BYTES = 128
_COMPRESSED = 15


def read_matlab(content: bytes) -> Table:
    if content.startswith(b"MATLAB 7.3") or b"HDF5" in content[:_HEADER_BYTES]:
        raise refusal("is a MATLAB 7.3 or HDF5 file. Save it again with the option -v7.")
    _check_unpacked_size(content)
    file: Any = io.BytesIO(content)  # scipy takes an open file, though its type stubs list only paths
    shapes = {name: shape for name, shape, _ in whosmat(file)}
    names = list(usual_names(shapes) or shapes)
    for name in names:
        if prod(shapes[name]) > MAX_CELLS:
            check_size(max(shapes[name]), prod(shapes[name]) // max(shapes[name]))
    names += [
        name
        for name, twin in held_out_twins(shapes).items()
        if twin in names and name not in names and prod(shapes[name]) <= MAX_CELLS
    ]
    loaded = loadmat(file, variable_names=names, simplify_cells=True)
    return table_of(dict(_arrays({name: loaded[name] for name in names})))


def _arrays(variables: dict[str, Any]) -> Iterator[tuple[str, Array]]:
    """The fields of a struct count as variables."""
    for name, value in variables.items():
        if isinstance(value, dict):
            yield from _arrays(value)
        else:
            yield name, value.toarray() if hasattr(value, "toarray") else np.asarray(value)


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
