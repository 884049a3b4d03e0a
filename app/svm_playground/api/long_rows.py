"""Reading the rows in a long body a piece at a time, so that their numbers never all exist as objects.

That halves the time. It only ever accepts: any doubt is a ValueError, and the body is then read as a whole.
"""

import re
from collections.abc import Iterator
from os import urandom
from typing import Any

import numpy as np

from svm_playground.backends import json
from svm_playground.schema.fields import CheckedRows, plain_array
from svm_playground.schema.limits import MAX_NUMBERS, MAX_POINTS

_KEY = re.compile(rb'"(points|predict|test_points)"\s*:\s*(?=\[\s*\[)')
_PIECE_BYTES, _MOST_BYTES = 64_000, 1_000_000
"""A piece is cut at the next row. Neither it, nor what the body has besides rows, may be longer."""


def with_checked_rows(content: bytes) -> dict[str, Any]:
    """The body's fields."""
    marker, rest, position = urandom(32).hex(), b"", 0
    found: dict[str, CheckedRows] = {}
    while key := _KEY.search(content, position, position + _MOST_BYTES):
        _require((name := key[1].decode()) not in found)
        rest += content[position : key.end()] + json.dumps(marker)
        # Rows hold no text, so they end at the last bracket before the next key.
        quote = content.find(b'"', key.end())
        position = content.rindex(b"]", key.end(), quote if quote > 0 else None) + 1
        found[name] = _checked(_pieces(content, key.end() + 1, position - 1))
    _require(len(rest) + len(content) - position <= _MOST_BYTES)
    fields = json.loads(rest + content[position:])
    # The markers show that these were the body's own fields, and not parts of others.
    _require(isinstance(fields, dict) and all(fields.get(name) == marker for name in found))
    return {**fields, **found}


def _pieces(content: bytes, start: int, end: int) -> Iterator[Any]:
    """Lists of the rows between these places."""
    while start < end:
        is_last = (cut := content.find(b"[", start + _PIECE_BYTES, end)) < 0
        stop = end if is_last else content.rindex(b",", start, cut)
        _require(stop - start <= _MOST_BYTES)
        yield json.loads(b"[%b]" % content[start:stop])
        start = stop + 1


def _checked(pieces: Iterator[Any]) -> CheckedRows:
    arrays, count = [], 0
    for rows in pieces:
        count += len(rows)
        if (array := plain_array(rows)) is None or count > min(MAX_POINTS, MAX_NUMBERS // array.shape[1]):
            raise ValueError
        arrays.append(array)
    _require(count > 1)
    return CheckedRows(np.concatenate(arrays))


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
