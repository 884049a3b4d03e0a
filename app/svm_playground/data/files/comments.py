"""Telling comments from rows that only look like one, such as a rank #1 or an error #NAME?."""

import re
from collections import Counter
from collections.abc import Callable

from svm_playground.data.files.cells import has_numbers, is_number

Split = Callable[[str], list[str]]
_LEADING = re.compile(r"\s*+(?:#|%|//)++( ?)")
_TRAILING = re.compile(r"\s(#|%|//)(\s?)(?=\s*+\S)")
_SAMPLE_LINES = 200


def may_be_comment(line: str) -> bool:
    return bool(_LEADING.match(line))


def without_comments(lines: list[str], split: Split) -> tuple[list[str], list[str], list[str]]:
    """The lines; the cells of the last comment above the data, where numpy and gnuplot put the header; and
    a note of the comments that would otherwise be rows.
    """
    plain = [
        line for line in lines if line.strip() and not _LEADING.match(line) and not _TRAILING.search(line)
    ]
    if len(plain) == sum(bool(line.strip()) for line in lines):
        return lines, [], []
    rows = [cells for cells in map(split, plain[:_SAMPLE_LINES]) if has_numbers(cells)]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else None
    lasts = {cells[-1] for cells in rows}

    def is_row(line: str) -> bool:
        cells = split(line)
        return len(cells) >= 3 and len(cells) == (width or len(cells)) and has_numbers(cells, 1)

    def cut(line: str) -> str:
        """Drops a trailing comment if a whole row is left, so "Group #1" and "Group #2" stay distinct."""
        if not (marker := _TRAILING.search(line)) or len(cells := split(line[: marker.start()])) < 3:
            return line
        if line.count('"', 0, marker.start()) % 2:
            return line
        is_whole = len(cells) == width and (is_number(cells[-1]) or cells[-1] in lasts)
        is_evident = marker[1] != "%" and marker[2] and is_number(cells[-1])
        return line[: marker.start()] if is_whole or is_evident else line

    kept: list[str] = []
    switched_off: list[str] = []
    heading, is_above_data = "", True
    for number, line in enumerate(lines, 1):
        marker = _LEADING.match(line)
        if marker and (marker[1] or not is_row(line)):
            if is_row(rest := line[marker.end() :]) and has_numbers(split(rest)):
                switched_off.append(str(number))
            heading = _heading(line, marker) if is_above_data and line[marker.end() :].strip() else heading
            kept.append("")
        else:
            kept.append(cut(line))
            is_above_data = is_above_data and not has_numbers(split(line))
    numbers = ", ".join(switched_off[:8]) + (", …" if len(switched_off) > 8 else "")
    notes = [f"These lines are rows marked as comments, and were left out: {numbers}."] if numbers else []
    return kept, split(heading.replace('"', "")), notes


def _heading(line: str, marker: re.Match[str]) -> str:
    """In "% body fat" and "# of rooms", the marker is part of the first name."""
    return (
        line.strip() if re.match(r"\s*(% [^\W\d]{3,}[^,;\t|]*+[,;\t|]|# of )", line) else line[marker.end() :]
    )
