"""Shortens the start. The build puts this beside the standard library, where Python runs it before all else.

`dataclasses` and annotations write code as text and compile it, which would take a sixth of the start.
The build keeps what they compiled in its rehearsal.
"""

import gc
import marshal
import os
from pathlib import Path
from types import CodeType
from typing import Any

GENERATED = "generated.marshal"
generated: dict[tuple[str, str], CodeType] = {}


def _compile(source: str, filename: str, mode: str) -> CodeType:
    if (source, mode) not in generated:
        generated[source, mode] = compile(source, filename, mode, dont_inherit=True)
    return generated[source, mode]


def _exec(source: str, *namespaces: Any) -> None:
    exec(_compile(source, "<string>", "exec"), *namespaces)


def _process_documented(cls: type, *options: Any) -> Any:
    """The bytecode has no docstrings, and `dataclasses` would work out a signature to stand for each."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    return _process_class(cls, *options)


if __name__ == "sitecustomize":
    gc.disable()  # Imports make little garbage. The engine turns it on again.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # Looking for them takes twenty modules.
    if (path := Path(__file__).with_name(GENERATED)).exists():
        generated.update(marshal.loads(path.read_bytes()))

    import dataclasses

    import annotationlib  # type: ignore[import-not-found, unused-ignore]

    vars(annotationlib)["compile"] = _compile
    _process_class = vars(dataclasses)["_process_class"]
    vars(dataclasses).update({"exec": _exec, "_process_class": _process_documented})
