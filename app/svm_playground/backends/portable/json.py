"""JSON with arrays and dataclasses in it. Reading raises a ValueError."""

from typing import Any

from pydantic_core import from_json, to_json


def loads(content: str | bytes) -> Any:
    return from_json(content, allow_inf_nan=False)


def dumps(content: Any) -> bytes:
    return to_json(content, inf_nan_mode="null", fallback=_as_list)


def _as_list(array: Any) -> Any:
    return (array.astype(float, copy=False) if array.dtype.kind == "f" else array).tolist()
