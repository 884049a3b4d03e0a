"""JSON with arrays and dataclasses in it. Reading raises a ValueError."""

from typing import Any

import orjson

loads = orjson.loads


def dumps(content: Any) -> bytes:
    return orjson.dumps(content, default=_as_list, option=orjson.OPT_SERIALIZE_NUMPY)


def _as_list(array: Any) -> Any:
    """For the arrays that orjson cannot write by itself: slices, and extended precision."""
    return array.astype(float).tolist()
