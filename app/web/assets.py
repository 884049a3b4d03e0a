"""static/ and templates/: where they are, and how browsers may cache them."""

import hashlib
import math
import mimetypes
from pathlib import Path
from typing import Any

from fastapi import Response
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader, StrictUndefined

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries static/ and templates/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
STATIC = _ROOT / "static"

# The Windows registry can map .js to text/plain, which browsers refuse for modules.
mimetypes.add_type("text/javascript", ".js")

templates = Environment(
    loader=FileSystemLoader(_ROOT / "templates"), autoescape=True, undefined=StrictUndefined
)
templates.filters["tenths_of_ten"] = lambda value: round(10 * math.log10(value))


def fingerprint(folder: Path = STATIC) -> str:
    """Changes with any file's name or content. It is part of each file's address, so no cache goes stale."""
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]


class CachedFiles(StaticFiles):
    def __init__(self, *, is_fingerprinted: bool) -> None:
        super().__init__(directory=STATIC)
        self._caching = "public, max-age=31536000, immutable" if is_fingerprinted else "no-cache"

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = self._caching
        return response
