"""The files in a folder, or in the archive that an LMS exports."""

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
_DEEPEST_QUOTE = 20
_SYSTEM_FILES = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")


@dataclass(frozen=True)
class Submission:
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
        """An LMS wraps pasted text in HTML."""
        try:
            text = decode(self.content())[0]
        except InputError:
            raise UnmarkableError("foreign", "It is not a text file.") from None
        return _without_html(text) if PurePosixPath(self.name).suffix.lower() in (".html", ".htm") else text


def _without_html(markup: str) -> str:
    """The lines of a blockquote get a quote mark, as in a plain email."""
    lines, depth = [], 0
    for index, piece in enumerate(re.split(r"(?i)<(/?)blockquote\b[^>]*>", markup)):
        if index % 2:
            depth = max(depth - 1, 0) if piece else min(depth + 1, _DEEPEST_QUOTE)
        else:
            text = re.sub(r"<[^>]*>", "", re.sub(r"(?i)<(br|/?p|/?div)\b[^>]*>", "\n", piece))
            lines += [">" * depth + line for line in html.unescape(text).split("\n")]
    return "\n".join(lines)


def files_in(path: Path) -> Iterator[Submission]:
    """A student's own archive is opened too."""
    is_zip = path.suffix.lower() == ".zip" and not path.is_dir()
    for file in _in_archive(zipfile.ZipFile(path), "") if is_zip else _on_disk(path):
        try:
            is_archive = file.name.lower().endswith(".zip")
            inner = is_archive and list(
                _in_archive(zipfile.ZipFile(io.BytesIO(file.content())), f"{file.name}/")
            )
        except Exception:  # A broken archive is reported later, as an unreadable file.
            inner = []
        yield from inner or [file]


def _on_disk(root: Path) -> Iterator[Submission]:
    def read(path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES + 1)

    is_folder = S_ISDIR(root.stat().st_mode)
    folder = root if is_folder else root.parent
    for path in sorted(root.rglob("*")) if is_folder else [root]:
        if path.is_file() and not _SYSTEM_FILES.search(name := path.relative_to(folder).as_posix()):
            yield Submission(name, localtime(path.stat().st_mtime)[:6], partial(read, path))


def _in_archive(archive: zipfile.ZipFile, prefix: str) -> Iterator[Submission]:
    def read(entry: zipfile.ZipInfo) -> bytes:
        with archive.open(entry) as file:
            return file.read(_MOST_BYTES + 1)

    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if not (entry.is_dir() or _SYSTEM_FILES.search(entry.filename.removeprefix("./"))):
            yield Submission(prefix + entry.filename, entry.date_time, partial(read, entry))
