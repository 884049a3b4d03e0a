"""A server's lessons, which follow their folder while a lecturer writes."""

import os
from contextlib import suppress
from pathlib import Path

from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.links import PICTURES

_WATCHED = (".md", ".toml", ".tex", *PICTURES)


class Course:
    def __init__(self, folder: str) -> None:
        self._folder, self._stamp = folder, _stamp_of(folder)
        self._library = Library(folder)
        self.fault = ""
        """Why the library is an earlier one than the folder's"""

    def library(self) -> Library:
        if (stamp := _stamp_of(self._folder)) != self._stamp or self.fault:
            self._stamp = stamp
            try:
                self._library, self.fault = Library(self._folder), ""
            except LessonError as error:
                # Visitors see it, so it leaves out where the folder is.
                folder = str(Path(self._folder))
                self.fault = str(error).removeprefix(folder + os.sep).replace(f"{folder}: ", "The folder ", 1)
        return self._library


def _stamp_of(folder: str) -> set[tuple[Path, int, int]]:
    """Of its files, and of those one level down, where pictures are kept."""
    stamp = set()
    for path in [*Path(folder).glob("*"), *Path(folder).glob("*/*")] if folder else []:
        with suppress(OSError):  # An editor may be replacing it.
            if path.suffix.lower() in _WATCHED:
                stamp.add((path, path.stat().st_mtime_ns, path.stat().st_size))
    return stamp
