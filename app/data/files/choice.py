"""What the user may settle about a file."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Choice:
    x1: str | None = None
    x2: str | None = None
    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    """None with a `positive` means all the other classes"""
    decimal: Literal["point", "comma"] | None = None
