"""The user's options for importing a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from svm_playground.data.files.columns import Class, Column
from svm_playground.data.files.table import quoted
from svm_playground.errors import InputError
from svm_playground.parameters import Task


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
    target: str | None = None
    """The measured column to predict, in place of `label`. Empty for the likeliest."""
    unlabelled: bool | None = None
    test: bool | None = None
    """For a test set that has no classes to be `known`"""

    @property
    def task(self) -> Task:
        return "regress" if self.target is not None else "outliers" if self.unlabelled else "classify"

    @property
    def is_test(self) -> bool:
        return bool(self.test) or self.known is not None

    @property
    def states_task(self) -> bool:
        """`classes` alone does not, since it only says what to do if there are any."""
        of_classes = (self.label, self.positive, self.negative, self.known)
        return self.task != "classify" or any(each is not None for each in of_classes)

    def check(self) -> None:
        if self.columns is not None and (self.x1, self.x2) != (None, None):
            raise InputError("columns", "takes the place of x1 and x2. Give one or the other.", "conflict")
        own = {"regress": "target", "outliers": "unlabelled"}.get(self.task)
        for other in ("unlabelled", "label", "positive", "negative", "classes", "known"):
            if own and other != own and getattr(self, other):
                raise InputError(
                    own, f"cannot be given along with {other}. Leave one of them out.", "conflict"
                )


class NeedsChoiceError(InputError):
    """The file is fine, but the user has to choose."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason, "needs_choice")


def listed(options: Sequence[Column | Class]) -> str:
    return ", ".join(quoted(option.name) for option in options[:8]) + (", …" if len(options) > 8 else "")
