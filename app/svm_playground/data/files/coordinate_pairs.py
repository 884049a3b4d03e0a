"""Points written as on an exercise sheet: (3, 7), each before its label or under its class's name."""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile

from svm_playground.data.files.cells import as_cell, has_numbers, tidy
from svm_playground.data.files.table import Row, Table, check_size, quoted, refusal

_NUMBER = r"[-+−–]? ?\d{0,20}+[.]?\d{1,20}+(?:[eE][-+]?\d{1,3})?|[-+−–]? ?\d{1,20}+[.]?"
_WITH_COMMA = r"[-+−–]? ?\d{1,20}+(?:,\d{1,20}+)?"
_WORD = r"[^\s,;()\[\]=]{1,20}+"
_NUMERAL = rf"(?=[^\s,;()\[\]=]{{0,3}}(?<![a-zA-Z_])\d){_WORD}"
"""Such as 1/2 or √2. A pair that has one is reported if it cannot be read, not lost."""
_PAIR = re.compile(
    rf"[(\[] ?(?:({_NUMBER}) ?[,; ] ?({_NUMBER})|({_WITH_COMMA}) ?[;|] ?({_WITH_COMMA})"
    rf"|({_NUMERAL}) ?[,;] ?({_WORD})|({_WORD}) ?[,;] ?({_NUMERAL})) ?[)\]]"
    r"(?:\^\{?T\}?|ᵀ)?"
)
_NAMING = re.compile(r"[^\s,;=]{1,20}+ ?=")
"""Such as "y₁ =" """
_FILLER = re.compile(r"""\\left|\\right|[\[\](){}$"'*•\\]|->|→|=>|\band\b|\.$""")
_BARE_PAIR = rf"(?:{_NUMBER}) ?[,;] ?(?:{_NUMBER})"
_HALF_BRACKETED = re.compile(rf"\( ?{_BARE_PAIR}|{_BARE_PAIR} ?\)")
_FRACTION = re.compile(r"([-+−–]?)(\d{1,9})/([1-9]\d{0,8})")
_COUNTING = re.compile(r"^\s*\(?\d{1,2}[.)] |\(\d+ [^\W\d]+\)")
"""A list's "1." and a remark such as "(3 points)" """
_CLASS_NUMBER = re.compile(r"(?<![\w.])[-+−–]?\d{1,3}(?![\w]|\.\d)")


@dataclass(frozen=True)
class _Line:
    number: int
    pairs: list[list[str]]
    gaps: list[str]
    """The text before, between and after them"""


def read_pairs(text: str) -> Table | None:
    """None unless most of the numbers come in pairs."""
    if not _PAIR.search(re.sub(" +", " ", text[:5000])):
        return None
    lines = [_parse(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    filled = [line for line in lines if line.pairs]
    plain_rows = sum(has_numbers(_cells(line.gaps[0])) for line in lines[:200] if not line.pairs)
    if 2 * plain_rows > len(filled):
        return None
    _check_brackets(filled)
    # Where 1,5 is a number, (3,25) is an accountant's −3,25.
    if any(re.search(r"\d,\d", gap) for line in filled for gap in line.gaps):
        return None
    check_size(sum(len(line.pairs) for line in filled))
    has_labels_after = 2 * sum(bool(_cells(line.gaps[-1])) for line in filled) > len(filled)
    rows = _labelled_after(filled) if has_labels_after else _by_column(lines) or _labelled_before(lines)
    note = "Each pair in brackets was read as a point."
    if not any(cells[2] for _, cells in rows):
        if len(rows) > 2:
            return Table(
                ["1", "2"], [(line, cells[:2]) for line, cells in rows], notes=[note], prefers_point=True
            )
        raise refusal(
            'has points but no classes. Name each class before its points, as in "A: (3, 7), (4, 9)".'
        )
    return Table(["1", "2", "class"], rows, label=2, notes=[note], prefers_point=True)


def _parse(number: int, line: str) -> _Line:
    line = re.sub(" +", " ", line)
    pairs = [[_as_decimal(cell) for cell in match.groups() if cell] for match in _PAIR.finditer(line)]
    return _Line(number, pairs, _PAIR.split(line)[:: _PAIR.groups + 1])


def _as_decimal(cell: str) -> str:
    match = _FRACTION.fullmatch(cell)
    return match[1] + as_cell(int(match[2]) / int(match[3])) if match else cell


def _check_brackets(lines: list[_Line]) -> None:
    for line in lines:
        for gap in line.gaps:
            if gap.count("(") != gap.count(")") and _HALF_BRACKETED.search(gap[:1000]):
                raise refusal(
                    f"lacks a bracket on line {line.number}, at {quoted(gap.strip(' ,;'))}. Add it."
                )


def _cells(gap: str) -> list[str]:
    cells = re.split(r"[\t|,;:&]", _FILLER.sub(" ", _NAMING.sub(" ", gap[:1000].strip())))
    return [cell for cell in map(tidy, cells) if cell]


def _labelled_after(lines: list[_Line]) -> list[Row]:
    """In "(3, 7) and (4, 9): red", the first point shares the second's label."""
    rows: list[Row] = []
    for line in lines:
        label, found = "", []
        for pair, gap in zip(line.pairs[::-1], line.gaps[:0:-1], strict=True):
            label = next(iter(_cells(gap)), label)
            found.append((line.number, [*pair, re.sub(r"^(?:is|are) ", "", label)]))
        rows += found[::-1]
    return rows


def _by_column(lines: list[_Line]) -> list[Row]:
    """A table with a column for each class, or else nothing."""
    located = [
        (line.number, pair, column)
        for line in lines
        for pair, column in zip(line.pairs, accumulate(map(_count_borders, line.gaps)), strict=False)
    ]
    above = takewhile(lambda line: not line.pairs, lines)
    heading = next((line.gaps[0] for line in above if _count_borders(line.gaps[0])), "")
    names = dict(enumerate(re.split(r"[\t|]", heading)))
    used = {column: names.get(column, "") for _, _, column in located}
    has_words = any(_is_name(gap) for line in lines if line.pairs for gap in line.gaps[1:])
    if len(used) < 2 or has_words or not all(map(_is_name, used.values())):
        return []
    used = _class_names(used)
    return [(number, [*pair, used[column]]) for number, pair, column in located]


def _count_borders(text: str) -> int:
    return text.count("\t") + text.count("|")


def _is_name(text: str) -> bool:
    return bool(_FILLER.sub("", text).strip(" ,;.|?\t\r"))


def _labelled_before(lines: list[_Line]) -> list[Row]:
    """A class name applies until the next. Stray words become a class too, so the user is asked."""
    headings = {
        line.number: above.gaps[0] for above, line in pairwise(lines) if line.pairs and not above.pairs
    }
    filled = [line for line in lines if line.pairs]
    names_points = sum(line.number in headings and _is_name(line.gaps[0]) for line in filled) > 1
    found = [
        (line.number, pair, name)
        for line in filled
        for pair, name in zip(
            line.pairs, _names_on(line, headings.get(line.number), names_points), strict=True
        )
    ]
    names = _class_names({index: name for index, (_, _, name) in enumerate(found) if _is_name(name)})
    rows: list[Row] = []
    label = ""
    for index, (number, pair, _) in enumerate(found):
        label = names.get(index, label)
        rows.append((number, [*pair, label]))
    return rows


def _names_on(line: _Line, heading: str | None, names_points: bool) -> list[str]:
    """For each pair, the class that begins there, if one does. A name before a list of pairs is a class's."""
    is_named = [_is_name(gap) for gap in line.gaps[:-1]]
    names = []
    for index, gap in enumerate(line.gaps[:-1]):
        leads_list = is_named[index + 1 : index + 2] == [False]
        is_class = is_named[index] and (leads_list or (not names_points and (not index or ":" in gap)))
        names.append(_lead_in(gap) if is_class else "")
    names[0] = names[0] or heading or line.gaps[-1]
    return names


def _lead_in(text: str) -> str:
    """Without the name of the first point, or the row's number in a table."""
    cells = [cell for cell in re.split(r"[\t|]", text.rpartition(":")[0] or text) if cell.strip(' "')]
    return cells[-1] if cells else ""


def _class_names(headings: dict[int, str]) -> dict[int, str]:
    """ "Class −1" is −1, so that it stays on the negative side."""
    names = {
        line: tidy(_FILLER.sub(" ", re.sub(r"(?:np\.)?array\(", "", _COUNTING.sub("", name[:1000]))))
        .strip("#:=,; ")
        .removeprefix("- ")
        for line, name in headings.items()
    }
    numbers = {name: _CLASS_NUMBER.findall(name)[-1:] for name in names.values()}
    if not all(numbers.values()) or len({found[0] for found in numbers.values()}) < len(numbers):
        return names
    is_signed = any(not found[0].isdecimal() for found in numbers.values())
    is_all_that_differs = len({_CLASS_NUMBER.sub("", name).casefold() for name in numbers}) == 1
    return (
        {line: numbers[name][0] for line, name in names.items()}
        if is_signed or is_all_that_differs
        else names
    )
