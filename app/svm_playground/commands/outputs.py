"""The rule for every command that writes: it replaces nothing but its own unchanged output.

That is known by a fingerprint, kept in the output's own folder so that the two move together.
"""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

_RECORDS = ".svm-playground"
"""Hidden, so `grade` skips it. A file for each output lets commands run in parallel, as under `make -j`."""


class OverwriteError(ValueError):
    """Names the file that stays, and the remedy."""


def fingerprint(content: bytes) -> str:
    """Git may change line endings, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def refuse_loss(name: object, present: bytes, recorded: Collection[str], new: bytes = b"") -> None:
    """Raises unless the file's `present` content is empty, is what we wrote, or is what we would write."""
    if present and fingerprint(present) not in (*recorded, fingerprint(new)):
        cause = (
            "has been edited since it was written" if recorded else "is not known as this command's output"
        )
        raise OverwriteError(f"{name} {cause}, so nothing was written. Move or delete it, and try again.")


def is_own_output(path: Path) -> bool:
    recorded = _recorded(path)
    return bool(recorded) and path.is_file() and fingerprint(path.read_bytes()) in recorded


def write_outputs(files: Mapping[Path, bytes]) -> None:
    """If one of them is refused, none is written."""
    for path, content in files.items():
        if path.is_file():
            refuse_loss(path, path.read_bytes(), _recorded(path), content)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if path.is_file():  # It may be a pipe or a device.
            with suppress(OSError):  # Without a record, the next run only refuses more.
                (record := _record_of(path)).parent.mkdir(exist_ok=True)
                record.write_text(f"{fingerprint(content)}\n", "ascii")


def _record_of(path: Path) -> Path:
    target = path.resolve()
    return target.parent / _RECORDS / f"{target.name}.sha256"


def _recorded(path: Path) -> list[str]:
    with suppress(OSError):
        return _record_of(path).read_text("ascii", "replace").split()
    return []
