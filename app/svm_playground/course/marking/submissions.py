"""The files in a folder, or in the archive that a course site gives."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from stat import S_ISDIR
from time import localtime

from svm_playground.course.marking.answer_file import UnmarkableError
from svm_playground.data.files.encoding import decode
from svm_playground.errors import InputError

_MOST_BYTES = 5_000_000
_LITTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")


@dataclass(frozen=True)
class HandedIn:
    name: str
    saved: tuple[int, ...]
    """Its date and time"""
    read: Callable[[], bytes]

    def content(self) -> bytes:
        try:
            content = self.read()
        except Exception as error:  # Each decompressor has errors of its own.
            raise UnmarkableError("damaged", f"It cannot be opened: {error}.") from None
        if len(content) > _MOST_BYTES:
            raise UnmarkableError("foreign", "It is too large to be a file of answers.")
        return content

    def text(self) -> str:
        """A course site wraps pasted text in HTML."""
        try:
            text = decode(self.content())[0]
        except InputError:
            raise UnmarkableError("foreign", "It is not a text file.") from None
        if PurePosixPath(self.name).suffix.lower() not in (".html", ".htm"):
            return text
        return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"(?i)<(br|/?p|/?div)\b[^>]*>", "\n", text)))


def files_in(path: Path) -> Iterator[HandedIn]:
    """A student's own archive is opened too."""
    is_zip = path.suffix.lower() == ".zip" and not path.is_dir()
    for file in _in_archive(zipfile.ZipFile(path), "") if is_zip else _on_disk(path):
        try:
            is_archive = file.name.lower().endswith(".zip")
            inner = is_archive and list(
                _in_archive(zipfile.ZipFile(io.BytesIO(file.content())), f"{file.name}/")
            )
        except Exception:  # It then gets a row, as a file that cannot be read.
            inner = []
        yield from inner or [file]


def _on_disk(place: Path) -> Iterator[HandedIn]:
    def read(path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES + 1)

    is_folder = S_ISDIR(place.stat().st_mode)
    folder = place if is_folder else place.parent
    for path in sorted(place.rglob("*")) if is_folder else [place]:
        if path.is_file() and not _LITTER.search(name := path.relative_to(folder).as_posix()):
            yield HandedIn(name, localtime(path.stat().st_mtime)[:6], partial(read, path))


def _in_archive(archive: zipfile.ZipFile, prefix: str) -> Iterator[HandedIn]:
    def read(entry: zipfile.ZipInfo) -> bytes:
        with archive.open(entry) as file:
            return file.read(_MOST_BYTES + 1)

    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if not (entry.is_dir() or _LITTER.search(entry.filename.removeprefix("./"))):
            yield HandedIn(prefix + entry.filename, entry.date_time, partial(read, entry))
