"""What every reader gives: rows of text, with the line that each came from."""

from dataclasses import dataclass, field

from svm_playground.errors import Code, InputError
from svm_playground.parameters import Task

MAX_POINTS = 10_000
MAX_WIDTH = 5_000
MAX_NUMBERS = 1_000_000
MAX_ROWS = 50_000
"""More than MAX_POINTS, since two classes may be a small part of a file."""
MAX_COLUMNS = MAX_WIDTH + 200
MAX_CELLS = 2 * MAX_NUMBERS
"""Both leave room for columns that are no features, such as those of our own export."""
MAX_UNPACKED_BYTES = 100_000_000

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    names: list[str] | None
    rows: list[Row]
    decimal: str | None = None
    """The decimal mark, where the format or the separator settles it"""
    label: int | None = None
    """The column of the labels or the targets, where the format says"""
    task: Task | None = None
    """Where the format says"""
    notes: list[str] = field(default_factory=list)
    """What was assumed or ignored, for the user"""
    weight: int | None = None
    """The column of the sample weights, where the format says"""
    width: int | None = None
    """Where the format says: how many of the first columns are the features"""
    classes: list[str] | None = None
    """Where the format says: the label's values, the negative one first"""
    prefers_point: bool = False
    """Whether to read 1.234 with a decimal point, unless other cells contradict that"""
    test: "Table | None" = None
    """The test set, where the file holds one beside the training set"""
    is_sparse: bool = False
    """Whether the columns are numbered, and any that it lacks is all zeros"""
    is_narrow: bool = False
    """Whether no row has two numbers"""
    short_row: str | None = None
    """Why its rows are of unequal length, if some were padded with empty cells"""


def refusal(reason: str, code: Code = "unreadable") -> InputError:
    return InputError("file", reason, code)


def check_size(rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        reason = f"has {rows:,} rows, and the limit is {MAX_POINTS:,} points. Keep a sample of them."
        raise refusal(reason, "over_limit")
    if columns > MAX_COLUMNS:
        reason = (
            f"has {columns:,} columns, and the limit is {MAX_WIDTH:,} features. Keep those that you need."
        )
        raise refusal(reason, "over_limit")
    if rows * columns > MAX_CELLS:
        raise too_many_numbers(f"at least {rows:,} rows of {columns:,} columns")


def too_many_numbers(shape: str) -> InputError:
    reason = f"has {shape}, and the limit is {MAX_NUMBERS:,} numbers. Keep fewer rows or columns."
    return refusal(reason, "over_limit")


def unequal_rows(row: str, length: int, usual: int) -> str:
    fault = f"{row} has {length:,} values where most have {usual:,}"
    return f"has rows of unequal length: {fault}. Correct that row."


def too_large_unpacked() -> InputError:
    reason = f"unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB. Save just the data that you need."
    return refusal(reason, "over_limit")


def quoted(text: str) -> str:
    """For a message, which must stay short whatever the file holds."""
    return f'"{text[:40]}{"…" if len(text) > 40 else ""}"'
