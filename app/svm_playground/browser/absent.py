"""The files that a static site's worker starts without, and the parts of the site that hold them."""

import json
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

INDEX = "absent.json"
_ROOT = Path(__file__).parents[2]


class PartNeeded(BaseException):
    """Not an `ImportError`, which a library might take to mean that it must do without the module."""


class AbsentFiles:
    """Also a finder for `sys.meta_path`, which stops the import of a module that has not been downloaded."""

    def __init__(self) -> None:
        index = Path(__file__).with_name(INDEX)
        self._parts: dict[str, str] = json.loads(index.read_bytes()) if index.exists() else {}
        self._modules = {f"{_ROOT}/{module_path(file)}": part for file, part in self._parts.items()}

    def watch_imports(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None, /) -> ModuleSpec | None:
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            return spec
        # By folder, since a package's path may lead elsewhere, as that of `backends` does.
        for folder in path or [str(_ROOT)]:
            if part := self._modules.get(f"{folder}/{name.rpartition('.')[2]}"):
                raise PartNeeded(part)
        return None

    def part_with(self, path: object) -> str | None:
        return self._parts.get(str(path).removeprefix(f"{_ROOT}/"))


def module_path(file: str) -> str | None:
    """Such as numpy/random, for numpy/random/__init__.pyc. None if the file is not a module."""
    return file.partition(".")[0].removesuffix("/__init__") if file.endswith((".pyc", ".so")) else None
