"""The page's ES modules, and which of them import which."""

import posixpath
import re
from collections.abc import Iterable

from svm_playground.pages.assets import STATIC

_RELATIVE_IMPORT = re.compile(r"""(?P<keyword>from |import\()(?P<quote>["`])(?P<target>\.[^"`]+)""")


def with_imports(entries: Iterable[str]) -> list[str]:
    """The entries and all that they import statically. Listing them lets a browser fetch them all at once."""
    found = list(entries)
    for module in found:
        for match in _RELATIVE_IMPORT.finditer(_source(module)):
            if match["keyword"] == "from " and (path := _resolved(module, match)) not in found:
                found.append(path)
    return found


def with_bare_imports(module: str, prefix: str) -> str:
    """Its source, with each relative import written as `prefix` and a path, for an import map."""
    return _RELATIVE_IMPORT.sub(
        lambda match: f"{match['keyword']}{match['quote']}{prefix}{_resolved(module, match)}", _source(module)
    )


def _source(module: str) -> str:
    return (STATIC / module).read_text(encoding="utf-8")


def _resolved(module: str, match: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), match["target"]))
