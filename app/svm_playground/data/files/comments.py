"""Telling comments from rows that only look like one, such as a colour #ff0000 or an error #NAME?."""

import re
from collections import Counter
from collections.abc import Callable

from svm_playground.data.files.cells import count_numbers, is_number

Split = Callable[[str], list[str]]
_LEADING = re.compile(r"\s*+(?:#|%|//)++( ?)")
_TRAILING = re.compile(r"\s(#|%|//)(\s?)")
_SAMPLE_LINES = 200


def may_be_comment(line: str) -> bool:
    return bool(_LEADING.match(line))


def without_comments(lines: list[str], split: Split) -> tuple[list[str], list[str]]:
    """The lines, and the cells of the last comment above the data: numpy and gnuplot put the header there."""
    plain = [
        line for line in lines if line.strip() and not _LEADING.match(line) and not _TRAILING.search(line)
    ]
    rows = [cells for cells in map(split, plain[:_SAMPLE_LINES]) if count_numbers(cells) >= 2]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else None
    firsts, lasts = ({cells[index] for cells in rows} for index in (0, -1))

    def is_row(line: str, marker: re.Match[str]) -> bool:
        cells = split(line)
        if marker[1] or len(cells) < 3 or len(cells) != (width or len(cells)) or not count_numbers(cells):
            return False
        unmarked = cells[0][len(marker[0].strip()) :]
        is_switched_off = unmarked in firsts or (is_number(unmarked) and any(map(is_number, firsts)))
        return not is_switched_off

    def cut(line: str) -> str:
        """Drops a trailing comment if a whole row is left, so "Group #1" and "Group #2" stay distinct."""
        if not (marker := _TRAILING.search(line)) or len(cells := split(line[: marker.start()])) < 3:
            return line
        is_whole = len(cells) == width and (is_number(cells[-1]) or cells[-1] in lasts)
        is_evident = marker[1] != "%" and marker[2] and is_number(cells[-1])
        return line[: marker.start()] if is_whole or is_evident else line

    kept: list[str] = []
    heading, is_above_data = "", True
    for line in lines:
        marker = _LEADING.match(line)
        if marker and not is_row(line, marker):
            heading = _heading(line, marker) if is_above_data and line[marker.end() :].strip() else heading
            kept.append("")
        else:
            kept.append(cut(line))
            is_above_data = is_above_data and count_numbers(split(line)) < 2
    return kept, split(heading.replace('"', ""))


def _heading(line: str, marker: re.Match[str]) -> str:
    """In "% body fat" and "# of rooms", the marker is part of the first name."""
    return (
        line.strip() if re.match(r"\s*(% [^\W\d]{3,}[^,;\t|]*+[,;\t|]|# of )", line) else line[marker.end() :]
    )
