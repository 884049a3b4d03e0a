"""Where a site goes: a folder or an archive. Each holds the list of its files, with their fingerprints."""

import os
import shutil
import time
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from svm_playground.commands.outputs import fingerprint, refuse_loss
from svm_playground.commands.site.errors import BuildError

_LIST = "svm-playground-files.txt"
_HEADING = "svm-playground build wrote these files, and replaces them unless edited. It keeps any others."

Listing = dict[str, list[str]]
"""Each file's fingerprints: two after an interrupted build, and none in an older release's list."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._earlier = path, Listing()
        if (path / _LIST).is_file():
            self._earlier = _read_list((path / _LIST).read_bytes())
        elif path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise _not_ours_error(path, "a new or empty folder")

    def write(self, files: Mapping[str, bytes]) -> Path | None:
        """Writes to a scratch folder, then moves the files in order, so no page precedes its assets.

        Returns the backup, if it made one.
        """
        found = {path.relative_to(self.path).as_posix(): path for path in self.path.rglob("*")}
        present = {
            name: path.read_bytes()
            for name, path in found.items()
            if (name in files or name in self._earlier) and path.is_file()
        }
        backup = _safeguard(self.path, present, self._earlier, files)
        self.path.mkdir(parents=True, exist_ok=True)
        # Not a temporary folder, whose files only their owner could read on Windows.
        (scratch := self.path / ".svm-playground-draft").mkdir(exist_ok=True)
        try:
            # Until the end the list has the old files too, so that a later build can still replace them.
            (self.path / _LIST).write_bytes(_list_of(present, files))
            for number, content in enumerate((listed := _listed(files)).values()):
                (scratch / str(number)).write_bytes(content)
            for number, name in enumerate(listed):
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / str(number)).replace(self.path / name)
        finally:
            shutil.rmtree(scratch)
        for name in present.keys() - listed.keys():
            found[name].unlink()
            with suppress(OSError):  # at the first folder that is not empty
                for folder in found[name].parents:
                    folder.rmdir()
        return backup


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path if path.suffix.lower() == ".zip" else Path(f"{path.resolve()}.zip")
        self._contents()

    def write(self, files: Mapping[str, bytes]) -> Path | None:
        """Returns the backup, if it made one."""
        backup = _safeguard(self.path, *self._contents(), files)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.path.parent) as scratch:
            _write_zip(draft := Path(scratch, "site.zip"), _listed(files))
            draft.replace(self.path)
        return backup

    def _contents(self) -> tuple[dict[str, bytes], Listing]:
        if not self.path.exists():
            return {}, {}
        with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(self.path) as archive:
            earlier = _read_list(archive.read(_LIST))
            names = {name for name in archive.namelist() if name != _LIST and not name.endswith("/")}
            if names <= earlier.keys():
                return {name: archive.read(name) for name in sorted(names)}, earlier
        raise _not_ours_error(self.path, "another name")


def _safeguard(
    site: Path, present: Mapping[str, bytes], earlier: Listing, files: Mapping[str, bytes]
) -> Path | None:
    """Refuses to lose an edit. Files listed with no fingerprint may hide one, so those are backed up."""
    unknown = {}
    for name, content in present.items():
        if earlier.get(name) != []:
            refuse_loss(site / name, content, earlier.get(name, []), files.get(name, b""))
        elif content and content != files.get(name):
            unknown[name] = content
    if not unknown:
        return None
    site = site.resolve()
    folder = site if site.is_dir() and not os.access(site.parent, os.W_OK) else site.parent
    names = (folder / f"{site.stem}-backup-{number}.zip" for number in count(1))
    _write_zip(backup := next(path for path in names if not path.exists()), unknown)
    return backup


def _write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "x") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])  # Caches go by the date.
            entry.external_attr = 0o100644 << 16  # A web server must be able to read it.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _listed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {**files, _LIST: _list_of(files)}


def _list_of(*builds: Mapping[str, bytes]) -> bytes:
    lines = (f"{name}\t{fingerprint(content)}" for files in builds for name, content in files.items())
    return "\n".join([_HEADING, *lines, ""]).encode()


def _read_list(content: bytes) -> Listing:
    listing = Listing()
    for line in content.decode(errors="replace").splitlines()[1:]:
        name, *fingerprints = line.split("\t")
        if name != _LIST:
            listing.setdefault(name, []).extend(fingerprints)
    return listing


def _not_ours_error(path: Path, remedy: str) -> BuildError:
    return BuildError(f"{path} holds something that this command did not write, so it stays. Give {remedy}.")
