"""LIBSVM's sparse text: `label index:value …`, where an index that is left out means 0."""

import re

from svm_playground.data.files.cells import is_number
from svm_playground.data.files.table import MAX_COLUMNS, Table, check_size, quoted, refusal

_ENTRY = re.compile(r"(\d{1,9}):(\S+)")
_FIRST_LINE = re.compile(
    r"^[ \t]*[+-]?[\d.]+[ \t]+(?:qid:\d+[ \t]+)?"
    r"(?:\d:[-+.\d]+(?:e[-+]?\d+)?(?:\s|$)|(?:\d+:[-+.\de]++[ \t]*+)++(?:#|$))",
    re.MULTILINE | re.IGNORECASE,
)


def is_libsvm(text: str) -> bool:
    return bool(_FIRST_LINE.search(text[:5000]))


def read_libsvm(text: str) -> Table:
    rows: list[tuple[int, str, dict[int, str]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (words := line.partition("#")[0].split()):
            continue
        check_size(1, len(words))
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

    used = {index for _, _, entries in rows for index in entries}
    first = 0 if 0 in used else 1
    last = max(max(used, default=0), first + 1)
    indices = range(first, last + 1) if last < MAX_COLUMNS else sorted(used)
    check_size(len(rows), len(indices))
    cells = [
        (number, [*(entries.get(index, "0") for index in indices), label]) for number, label, entries in rows
    ]
    return Table([*map(str, indices), "label"], cells, decimal=".", label=len(indices))
