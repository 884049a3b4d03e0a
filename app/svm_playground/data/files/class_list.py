"""A class list: one id a line, or delimited text with the ids in its first column."""

import re
from collections import Counter

from svm_playground.data.files.column_names import names_index
from svm_playground.data.files.delimited import records, split
from svm_playground.data.files.encoding import decode
from svm_playground.data.files.isolated import binary_kind
from svm_playground.data.files.table import Row, quoted, refusal

_FIRST_SEPARATOR = re.compile(r'^(?:"[^"\n]*+"|[^\t;|,\n]|, )*+([\t;|,])', re.MULTILINE)
"""A comma before a space may be part of a name."""
_NO_ROW = re.compile(r"\s*+(?:#++\s|sep=.$|```)")
_HEADING = re.compile(
    r"(?:student|user|login|first|last|sur|full)?[ _.-]?(?:id|name|number|no|nr)s?\.?"
    r"|students?|user|login|e-?mail(?: address)?|#",
    re.IGNORECASE,
)


def read_class_list(content: bytes, *, is_csv: bool) -> list[Row]:
    """A row for each student, with the id first."""
    if binary_kind(content):
        raise refusal("is not a text file. Save it as CSV UTF-8, with the ids in the first column.")
    text, doubts = decode(content or b" ")
    found = Counter(_FIRST_SEPARATOR.findall(text))
    separator = max(found, key=found.__getitem__, default="," if is_csv else "\t")
    lines = ["" if _NO_ROW.match(line) else line for line in records(text, separator)]
    rows = _below_heading([row for row in split(lines, separator) if any(row[1])])
    margin = min((next(index for index, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    rows = [(line, cells[margin:]) for line, cells in rows]
    for line, (student, *_) in rows:
        if not student:
            raise refusal(f"line {line} has no id in its first column. Add the id, or delete the line.")
        if (doubts and not student.isascii()) or "\ufffd" in student:
            raise refusal(
                f"is not UTF-8, so the id on line {line} can only be guessed, as {quoted(student)}. "
                'Save the file as UTF-8 (in Excel, "CSV UTF-8"), and check that id.'
            )
    return rows


def _below_heading(rows: list[Row]) -> list[Row]:
    """Only a known word makes a heading, and only a narrower row a title, so no student is taken for one."""
    width = max((len(cells) for _, cells in rows), default=0)
    for index, (line, cells) in enumerate(rows):
        first, *others = filter(None, cells)
        if _HEADING.fullmatch(first) and (index == 0 or others):
            is_id = names_index(first) and first != "#"
            if not is_id and (ids := [cell for cell in others if re.search(r"(?i)(?<![a-z])id\b", cell)]):
                raise refusal(
                    f"line {line} heads the first column {quoted(first)}, and another {quoted(ids[0])}. "
                    'Put the ids that students type in the first column, and head it "id".'
                )
            return rows[index + 1 :]
        if len(cells) == width:
            break
    return rows
