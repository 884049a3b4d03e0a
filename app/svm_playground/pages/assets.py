"""static/ and templates/: where they are, a fingerprint of the former, and its styles for a lone file."""

import hashlib
import math
import re
from base64 import b64encode
from mimetypes import guess_type
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries static/ and templates/ inside the package; a checkout has them at its top.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]
STATIC = _ROOT / "static"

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


def inlined_css(name: str) -> str:
    """A stylesheet with its fonts and icons inside it."""

    def inside(found: re.Match[str]) -> str:
        kind = guess_type(found[1])[0] or "application/octet-stream"
        return f'url("{data_address(kind, (STATIC / found[1]).read_bytes())}")'

    return re.sub(r'url\("\.\./([^"]+)"\)', inside, (STATIC / f"css/{name}.css").read_text(encoding="utf-8"))


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
