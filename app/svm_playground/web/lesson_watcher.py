"""Reloading a server's lessons whenever a file in their folder changes."""

import os
from contextlib import suppress
from pathlib import Path

from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.links import PICTURES
from svm_playground.course.lessons.notices import tell_lecturer

_WATCHED_SUFFIXES = (".md", ".toml", ".tex", *PICTURES)


class LessonWatcher:
    def __init__(self, folder: str) -> None:
        self._folder, self._stats = folder, _file_stats(folder)
        self._library = Library(folder)
        self.error = ""
        """Why the last reload failed, if it did. The last good library is served meanwhile"""

    def library(self) -> Library:
        if (stats := _file_stats(self._folder)) != self._stats or self.error:
            self._stats = stats
            try:
                self._library, self.error = Library(self._folder, tell_lecturer), ""
            except LessonError as error:
                # Visitors see this message, so it must not reveal the folder's path.
                folder = str(Path(self._folder))
                self.error = str(error).removeprefix(folder + os.sep).replace(f"{folder}: ", "The folder ", 1)
        return self._library


def _file_stats(folder: str) -> set[tuple[Path, int, int]]:
    """The path, time and size of each watched file, down to one subfolder deep, where pictures are kept."""
    stats = set()
    for path in [*Path(folder).glob("*"), *Path(folder).glob("*/*")] if folder else []:
        with suppress(OSError):  # An editor may be replacing the file.
            if path.suffix.lower() in _WATCHED_SUFFIXES:
                stats.add((path, path.stat().st_mtime_ns, path.stat().st_size))
    return stats
