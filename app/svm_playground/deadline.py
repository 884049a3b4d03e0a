"""A time limit that long computations consult as they go."""

from dataclasses import dataclass
from time import perf_counter


class TooLongError(Exception):
    """A step that cannot be cut short does not fit into a first try."""


@dataclass(frozen=True)
class Deadline:
    ends_at: float
    is_first_try: bool = False
    """If so, a step that would overrun raises `TooLongError`, and the caller retries with more time"""

    @classmethod
    def after(cls, seconds: float) -> "Deadline":
        return cls(perf_counter() + seconds)

    @property
    def remaining(self) -> float:
        return self.ends_at - perf_counter()

    @property
    def passed(self) -> bool:
        return self.remaining <= 0

    def require(self, seconds: float) -> None:
        if self.is_first_try and seconds > self.remaining:
            raise TooLongError

    def share(self, fraction: float) -> "Deadline":
        """A deadline for one step, which may use this fraction of what is left."""
        return Deadline.after(self.remaining * fraction)

    def earlier_by(self, seconds: float) -> "Deadline":
        return Deadline(self.ends_at - seconds)
