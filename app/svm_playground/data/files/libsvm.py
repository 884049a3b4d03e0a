"""LIBSVM's sparse text: `label index:value …`, where an index that is left out means 0."""

import re

from svm_playground.data.files.cells import is_number
from svm_playground.data.files.table import MAX_WIDTH, Table, check_size, quoted, refusal

_ENTRY = re.compile(r"(\d{1,9}):(\S+)")
_FIRST_LINE = re.compile(
    r"^[ \t]*[+-]?[\d.]+[ \t]+(?:qid:\d+[ \t]+)?"
    r"(?:\d:[-+.\d]+(?:e[-+]?\d+)?(?:\s|$)|(?:\d+:[-+.\de]++[ \t]++){9}"
    r"|(?:\d+:[-+.\de]++[ \t]*+)++(?:#|$))",
    re.MULTILINE | re.IGNORECASE,
)
_MOST_UNUSED = 200
"""Two indices this high are the only features, without the zeros before them."""


def is_libsvm(text: str) -> bool:
    return bool(_FIRST_LINE.search(text[:5000]))


def read_libsvm(text: str) -> Table:
    rows: list[tuple[int, str, dict[int, str]]] = []
    used: set[int] = set()
    for number, whole in enumerate(text.split("\n"), 1):
        line = whole.partition("#")[0]
        check_size(len(rows), max(len(used), line.count(":")))
        if not (words := line.split(maxsplit=2 * MAX_WIDTH)):
            continue
        entries = {}
        for word in words[1:]:
            if word.startswith("qid:"):
                continue
            match = _ENTRY.fullmatch(word)
            if not match or int(match[1]) in entries:
                raise refusal(
                    f"line {number} has {quoted(word)} where LIBSVM needs a new index:value. Correct it."
                )
            entries[int(match[1])] = match[2]
        if not is_number(words[0]):
            raise refusal(
                f"line {number} starts with {quoted(words[0])} where LIBSVM needs a label. Correct it."
            )
        rows.append((number, words[0], entries))
        used.update(entries)

    first = 0 if 0 in used else 1
    last = max(max(used, default=0), first + 1)
    keeps_unused = last < _MOST_UNUSED or (len(used) > 2 and last - first < MAX_WIDTH)
    indices = range(first, last + 1) if keeps_unused else sorted(used)
    check_size(len(rows), len(indices))
    cells = [
        (number, [*(entries.get(index, "0") for index in indices), label]) for number, label, entries in rows
    ]
    return Table([*map(str, indices), "label"], cells, decimal=".", label=len(indices), is_sparse=True)
