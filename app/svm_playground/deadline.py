"""A time limit that long computations consult as they go."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


class TooLongError(Exception):
    """A step that cannot be cut short does not fit into a first try."""


class StarvedError(Exception):
    """The computation was kept from the processor for too long. Its input is not at fault."""


def wall_clock() -> float:
    return perf_counter()


@dataclass(frozen=True)
class ProcessorClock:
    """Runs only while this thread does, so a busy or rationed processor takes nothing from a deadline."""

    gives_up_at: float
    """By the wall clock"""

    def __call__(self) -> float:
        if perf_counter() > self.gives_up_at:
            raise StarvedError
        return time.thread_time()  # Not imported by name, since a browser has none.


@dataclass(frozen=True)
class Deadline:
    ends_at: float
    is_first_try: bool = False
    """If so, a step that would overrun raises `TooLongError`, and the caller retries with more time"""
    clock: Callable[[], float] = wall_clock

    @classmethod
    def after(
        cls, seconds: float, clock: Callable[[], float] = wall_clock, *, is_first_try: bool = False
    ) -> "Deadline":
        return cls(clock() + seconds, is_first_try, clock)

    @property
    def remaining(self) -> float:
        return self.ends_at - self.clock()

    @property
    def passed(self) -> bool:
        return self.remaining <= 0

    def require(self, seconds: float) -> None:
        if self.is_first_try and seconds > self.remaining:
            raise TooLongError

    def share(self, fraction: float) -> "Deadline":
        """A deadline for one step, which may use this fraction of what is left."""
        return Deadline.after(self.remaining * fraction, self.clock)

    def earlier_by(self, seconds: float) -> "Deadline":
        return Deadline(self.ends_at - seconds, clock=self.clock)

    def spend_on(self, step: Callable[[float], T | None]) -> T | None:
        """For a step that takes a limit in seconds of the wall clock, and gives None when they run out.

        If they ran out before this deadline did, it starts again with as many more as it was slowed by.
        """
        slowdown = 1.0
        while True:
            left, started = self.remaining, perf_counter()
            found = step(left * slowdown)
            took = perf_counter() - started
            if found is not None or took < left * slowdown or self.passed:
                return found
            slowdown = took / max(left - self.remaining, took / 100)
