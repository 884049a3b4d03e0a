"""What every reader gives: rows of text, with the line that each came from."""

from dataclasses import dataclass, field

from svm_playground.errors import Code, InputError

MAX_POINTS = 10_000
MAX_WIDTH = 5_000
MAX_NUMBERS = 1_000_000
MAX_ROWS = 50_000
"""More than MAX_POINTS, since two classes may be a small part of a file."""
MAX_COLUMNS = 200
MAX_CELLS = 500_000
MAX_UNPACKED_BYTES = 40_000_000

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    names: list[str] | None
    rows: list[Row]
    decimal: str | None = None
    """The decimal mark, where the format or the separator settles it"""
    label: int | None = None
    """The label's column, where the format says"""
    notes: list[str] = field(default_factory=list)
    """What was assumed or ignored, for the user"""
    weight: int | None = None
    """The column of the sample weights, where the format says"""
    axes: tuple[int, int] | None = None
    classes: list[str] | None = None
    """Where the format says: the label's values, the negative one first"""
    prefers_point: bool = False
    """Whether to read 1.234 with a decimal point, unless other cells contradict that"""
    test: "Table | None" = None
    """The test set, where the file holds one beside the training set"""


def refusal(reason: str, code: Code = "unreadable") -> InputError:
    return InputError("file", reason, code)


def check_size(rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        reason = f"has {rows:,} rows, and the limit is {MAX_POINTS:,} points. Keep a sample of them."
        raise refusal(reason, "over_limit")
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise refusal(
            f"has too many cells, in {columns:,} columns. Keep the columns that you need.", "over_limit"
        )


def too_large_unpacked() -> InputError:
    reason = f"unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB. Save just the data that you need."
    return refusal(reason, "over_limit")


def quoted(text: str) -> str:
    """For a message, which must stay short whatever the file holds."""
    return f'"{text[:40]}{"…" if len(text) > 40 else ""}"'
