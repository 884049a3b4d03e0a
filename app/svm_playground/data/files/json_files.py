"""JSON: a saved scene, the body of a request, or a table as programs write one."""

from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np

from svm_playground.backends import json
from svm_playground.data.files.cells import as_cell
from svm_playground.data.files.header_detection import find_table, with_short_row
from svm_playground.data.files.named_arrays import Array, check_rectangular, held_out_twins, table_of
from svm_playground.data.files.table import (
    MAX_CELLS,
    MAX_ROWS,
    Table,
    check_size,
    quoted,
    refusal,
    too_many_numbers,
)
from svm_playground.parameters import Task

SCENE_FORMAT: Final = "svm-playground-scene"
_SHAPES = 'Give "points" and "labels", or a list of records such as {"x": 1, "y": 2, "label": "a"}.'


@dataclass(frozen=True)
class SavedScene:
    """A scene document, which the caller must validate."""

    document: dict[str, Any]


def is_json(text: str) -> bool:
    """A list of lists may also be a printed array, so it counts only if it parses."""
    if text.lstrip("[ \t\n").startswith("{"):
        return True
    if not text.lstrip().startswith("["):
        return False
    _check_count(text)
    try:
        return isinstance(json.loads(text), list)
    except ValueError:
        return False


def _check_count(text: str) -> None:
    """Parsed, each value takes many times its length. A scene may hold test points too, and their labels."""
    if (count := sum(map(text.count, ",[{"))) > MAX_CELLS + 4 * MAX_ROWS:
        raise too_many_numbers(f"about {count:,} values")


def read_json(text: str) -> Table | SavedScene:
    _check_count(text)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    has_a_record_a_line = len(lines) > 1 and all(line[0] + line[-1] == "{}" for line in lines)
    try:
        document = json.loads(f"[{','.join(lines)}]" if has_a_record_a_line else text)
        json.dumps([[document]])  # A reply must be able to hold it, however deeply it nests.
    except (ValueError, TypeError) as error:
        raise refusal(f"is not valid JSON ({str(error)[:100]}). Save it again.") from None
    if isinstance(document, dict) and document.get("format") == SCENE_FORMAT:
        return SavedScene(document)
    return _of_list(document) if isinstance(document, list) else _of_object(document)


def _of_object(document: dict[str, Any]) -> Table:
    if _all_are(dict, list(document.values())):  # pandas writes each column as an object, by row.
        keys = dict.fromkeys(key for column in document.values() for key in column)
        check_size(len(keys), len(document))
        document = {name: list(map(column.get, keys)) for name, column in document.items()}
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    for outcome in ("labels", "targets"):
        if {"points", outcome} <= lists.keys():
            return _of_request(lists, outcome)
    if {"columns", "data"} <= lists.keys():
        return _of_list([lists["columns"], *lists["data"]])
    if records := [name for name, value in lists.items() if _all_are(dict, value)]:
        twins = held_out_twins(records)
        name = max(records, key=lambda name: (name not in twins, len(lists[name])))
        tests = [_of_list(lists[other]) for other, twin in twins.items() if twin == name]
        notes = [f"The list {quoted(name)} was read."] if len(records) > 1 else []
        return replace(_of_list(lists[name]), notes=notes, test=tests[-1] if tests else None)
    if not lists:
        raise refusal(f"is JSON that holds no table. {_SHAPES}")
    return table_of({name: _array(name, value) for name, value in lists.items()})


def _of_request(lists: dict[str, list[Any]], outcome: str) -> Table:
    points, labels, weights = lists["points"], lists[outcome], lists.get("sample_weight")
    if len({len(each) for each in (points, labels, weights) if each}) > 1:
        raise refusal(f'is JSON without equally long lists "points" and "{outcome}". Give both, or use CSV.')
    if not _all_are(list, points):
        raise refusal('has "points" that are not lists of numbers. Give each as [x1, x2, …].')
    check_rectangular("points", points)
    check_size(len(points), width := len(points[0]))
    names = [
        *(f"x{index + 1}" for index in range(width)),
        outcome[:-1],
        *(["sample_weight"] if weights else []),
    ]
    columns = zip(points, labels, *([weights] if weights else []), strict=True)
    rows = [list(map(as_cell, [*point, *rest])) for point, *rest in columns]
    task: Task = "regress" if outcome == "targets" else "classify"
    return Table(names, list(enumerate(rows, 1)), decimal=".", label=width, task=task)


def _of_list(entries: list[Any]) -> Table:
    check_size(len(entries))
    if _all_are(list, entries):
        lengths = {line: len(_flat(row)) for line, row in enumerate(entries, 1)}
        check_size(len(entries), max(lengths.values()))
        rows = [list(map(as_cell, _flat(row))) for row in entries]
        return replace(with_short_row(find_table(list(enumerate(rows, 1))), lengths), decimal=".")
    if not _all_are(dict, entries):
        raise refusal(f"is JSON that holds no table. {_SHAPES}")
    check_size(len(entries), max(len(_flat(list(entry.values()))) for entry in entries))
    records = list(map(_fields, entries))
    names = list(dict.fromkeys(name for record in records for name in record))
    check_size(len(records), len(names))
    rows = [[as_cell(record.get(name)) for name in names] for record in records]
    return Table(list(map(as_cell, names)), list(enumerate(rows, 1)), decimal=".")


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    """{"x": [3, 7]} has the fields x1 and x2."""
    fields: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, list):
            fields |= {f"{name}{index}": each for index, each in enumerate(value, 1)}
        else:
            fields |= value if isinstance(value, dict) else {name: value}
    return fields


def _flat(row: list[Any]) -> list[Any]:
    return [value for entry in row for value in (entry if isinstance(entry, list) else [entry])]


def _array(name: str, values: list[Any]) -> Array:
    if has_rows := _all_are(list, values):
        check_rectangular(name, values)
    is_matrix = has_rows and len(set(map(len, values))) == 1
    if (size := len(values) * (len(values[0]) if is_matrix else 1)) > MAX_CELLS:
        raise too_many_numbers(f"{size:,} values in {quoted(name)}")
    return np.array([list(map(as_cell, row)) if is_matrix else as_cell(row) for row in values], object)


def _all_are(kind: type, values: list[Any]) -> bool:
    return bool(values) and all(isinstance(value, kind) for value in values)
