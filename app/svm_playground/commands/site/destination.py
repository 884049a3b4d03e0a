"""Where a site goes: a folder or an archive. Only what an earlier build wrote is ever replaced."""

import shutil
import time
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from svm_playground.commands.site.errors import BuildError

_LIST = "svm-playground-files.txt"
_HEADING = "svm-playground build wrote these files, and will replace them. It keeps any others."


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._earlier = path, set[str]()
        if (path / _LIST).is_file():
            self._earlier = set((path / _LIST).read_text(encoding="utf-8").splitlines())
        elif path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise _not_ours_error(path, "a new or empty folder")

    def write(self, files: Mapping[str, bytes]) -> None:
        """Writes to a scratch folder, then moves the files in order, so no page precedes its assets."""
        files = _listed(files)
        self.path.mkdir(parents=True, exist_ok=True)
        stale = [path for path in self.path.rglob("*") if self._is_stale(path, files)]
        # Not a temporary folder, whose files only their owner could read on Windows.
        (scratch := self.path / ".svm-playground-draft").mkdir(exist_ok=True)
        try:
            # Until the end the list names the old files too, so that a later build can still remove them.
            (self.path / _LIST).write_bytes(_list_of(sorted({*files, *self._earlier} - {_HEADING})))
            for number, content in enumerate(files.values()):
                (scratch / str(number)).write_bytes(content)
            for number, name in enumerate(files):
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / str(number)).replace(self.path / name)
        finally:
            shutil.rmtree(scratch)
        for path in stale:
            path.unlink()
            with suppress(OSError):  # at the first folder that is not empty
                for folder in path.parents:
                    folder.rmdir()

    def _is_stale(self, path: Path, files: Mapping[str, bytes]) -> bool:
        name = path.relative_to(self.path).as_posix()
        return name in self._earlier and name not in files and path.is_file()


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path if path.suffix.lower() == ".zip" else Path(f"{path.resolve()}.zip")
        if self.path.exists() and not self._is_ours():
            raise _not_ours_error(self.path, "another name")

    def write(self, files: Mapping[str, bytes]) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.path.parent) as scratch:
            with zipfile.ZipFile(draft := Path(scratch, "site.zip"), "w") as archive:
                for name, content in _listed(files).items():
                    entry = zipfile.ZipInfo(name, time.localtime()[:6])  # Caches go by the date.
                    entry.external_attr = 0o100644 << 16  # A web server must be able to read it.
                    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
            draft.replace(self.path)

    def _is_ours(self) -> bool:
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(self.path) as archive:
            listed = archive.read(_LIST).decode().splitlines() if _LIST in archive.namelist() else []
            return bool(listed) and set(archive.namelist()) <= {*listed, _LIST}
        return False


def _listed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {**files, _LIST: _list_of(files)}


def _list_of(names: Iterable[str]) -> bytes:
    return "\n".join([_HEADING, *names, ""]).encode()


def _not_ours_error(path: Path, remedy: str) -> BuildError:
    return BuildError(f"{path} holds something that this command did not write, so it stays. Give {remedy}.")
