"""Reading one cell: as a number in either convention, as a missing value, or as a label."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from math import isfinite

LARGEST = 1e100
_NO_LABEL = {"", "na", "n/a", "#n/a", "nan", "null", "?", "<na>"}
_NO_NUMBER = _NO_LABEL | {"-", "--", ".", "none", "missing"}
_DASHES = str.maketrans("−–—’", "---'")
_PADDING = re.compile(r"[.,]0*[eE]|[.,](00+)?$")
_ONE_MARK = re.compile(r"(-?[0-9]{1,3})([.,])([0-9]{1,40})")
_LONGEST_NUMBER = 400


def _pattern(decimal: str, groups: str) -> re.Pattern[str]:
    whole = rf"\d*|[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+"
    return re.compile(
        rf"([+-]?)[$€£¥]? ?([+-]?)({whole})(?:[{decimal}](\d*))?(?:[eEdD]([+-]?\d{{1,4}}))? ?([%$€£¥]?)"
    )


_PATTERNS = {".": _pattern(".", ", '"), ",": _pattern(",", ". '")}
is_plain_number = re.compile(
    r"[+-]?(?![1-9]\d{0,2}\.\d{3}(?!\d))\d{1,20}+(?:\.\d{1,40}+)?(?:[eE][+-]?[0-6]?\d)?", re.ASCII
).fullmatch
"""Whether `float` gives the cell's only reading, unlike for 1.234. It is the quick way."""


def tidy(cell: str) -> str:
    """Without stray spaces, invisible marks, or the apostrophe that keeps text from being a formula."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u200e\u200f]", "", cell))
    cell = " ".join(cell.replace("\x00", "").split())
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") and not cell.endswith("'") else cell


def _plain(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).translate(_DASHES)


def number(cell: str, decimal: str) -> float | None:
    if decimal == "." and is_plain_number(cell):
        return float(cell)
    cell = _plain(cell)
    if cell.endswith("-") or (cell.startswith("(") and cell.endswith(")")):
        cell = "-" + (cell[:-1] if cell.endswith("-") else cell[1:-1])  # as accountants write it
    match = _PATTERNS[decimal].fullmatch(cell) if len(cell) < _LONGEST_NUMBER else None
    if not match:
        return None
    sign, second_sign, whole, fraction, exponent, unit = match.groups()
    if not (whole or fraction) or (sign and second_sign):
        return None
    digits = whole if whole.isdecimal() else re.sub(r"\D", "", whole)
    power = int(exponent or 0) - (2 if unit == "%" else 0)
    value = float(f"{sign}{second_sign}{digits or 0}.{fraction or 0}e{power}")
    return value if isfinite(value) and abs(value) <= LARGEST else None


def readings(cell: str) -> tuple[float | None, float | None]:
    """With a decimal point, and with a decimal comma."""
    if not (match := _ONE_MARK.fullmatch(cell)):
        return number(cell, "."), number(cell, ",")
    # The same as `number` gives, five times as fast, for files where most cells are like 1.234 or 0,5.
    whole, mark, fraction = match.groups()
    as_decimal = float(f"{whole}.{fraction}")
    as_group = float(whole + fraction) if len(fraction) == 3 and not whole.startswith(("0", "-0")) else None
    return (as_decimal, as_group) if mark == "." else (as_group, as_decimal)


def is_number(cell: str) -> bool:
    return bool(is_plain_number(cell)) or readings(cell) != (None, None)


def is_missing_number(cell: str) -> bool:
    return _plain(cell).casefold() in _NO_NUMBER


def is_missing_label(cell: str) -> bool:
    """Narrower than for numbers: "-" and "none" are common names of classes."""
    return cell.casefold() in _NO_LABEL


def label_key(cell: str) -> float | str:
    """Equal for spellings of one class: 1, 1.0 and +1, or Yes and yes."""
    if cell in ("+", "-", "−"):
        return 1.0 if cell == "+" else -1.0
    for decimal in ".,":
        if (value := number(cell, decimal)) is not None:
            return value
    return _plain(cell).casefold().rstrip(".") or cell


def as_cell(value: object) -> str:
    """A value from a format that has types. What is neither a number nor text is missing."""
    if isinstance(value, float):
        if value.is_integer() and abs(value) < 1e15:
            return str(int(value))
        # A fourth decimal keeps 1.234 from looking like a thousand.
        return f"{text}0" if (text := repr(value))[-4:-3] == "." else text
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return "" if value is None or isinstance(value, list | dict) else tidy(str(value))


def class_name(cell: str) -> str:
    """1 for the 1.000000e+00 that a program printed."""
    key = label_key(cell)
    is_padded = isinstance(key, float) and _PADDING.search(cell)
    return f"{key:.15g}" if is_padded else cell


def has_numbers(cells: Iterable[str], least: int = 2) -> bool:
    """It stops at `least`, so a long row costs no more than a short one."""
    return len(list(islice(filter(is_number, cells), least))) == least
