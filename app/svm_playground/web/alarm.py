"""Breaking off a computation on the event loop, even in a step that never looks at its deadline."""

import signal
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from svm_playground.deadline import TooLongError

T = TypeVar("T")


class Alarm:
    def __init__(self) -> None:
        self._is_installed = self._is_set = False

    def install(self) -> None:
        """Only a main thread gets signals, and Windows has no such timer. There, `limit` limits nothing."""
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGALRM, self._ring)
            self._is_installed = True

    def limit(self, seconds: float, work: Callable[[], T]) -> T:
        """The work may stop between any two steps, so it must change nothing that outlives it."""
        if not self._is_installed:
            return work()
        try:
            self._is_set = True
            signal.setitimer(signal.ITIMER_REAL, seconds)
            return work()
        finally:
            self._is_set = False
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _ring(self, *_: object) -> None:
        if self._is_set:
            self._is_set = False
            raise TooLongError


ALARM = Alarm()
"""A process has one such timer."""
