"""The user's options for importing a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from svm_playground.data.files.columns import Class, Column
from svm_playground.data.files.table import quoted
from svm_playground.errors import InputError


@dataclass(frozen=True)
class ImportOptions:
    x1: str | None = None
    x2: str | None = None
    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    """None with a `positive` means all the other classes"""
    decimal: Literal["point", "comma"] | None = None
    classes: Literal["all"] | None = None
    """Keeps every class, instead of a positive and a negative one"""
    weight: str | None = None
    """Empty for none, even if the file names one"""
    known: str | None = None
    """For a test set: the training set's classes in their order, one a line"""
    columns: str | None = None
    """In place of `x1` and `x2`: "all", or names and ranges apart by commas"""


class NeedsChoiceError(InputError):
    """The file is fine, but the user has to choose."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason, "needs_choice")


def listed(options: Sequence[Column | Class]) -> str:
    return ", ".join(quoted(option.name) for option in options[:8]) + (", …" if len(options) > 8 else "")
