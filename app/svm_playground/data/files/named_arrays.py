"""Named arrays as one table. MATLAB, NumPy, JSON and pasted code all hold data this way."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_playground.data.files.cells import as_cell
from svm_playground.data.files.table import Table, check_size, quoted, refusal

Array = NDArray[Any]
_USUAL_PAIRS = (("points", "labels"), ("X", "y"), ("X", "Y"), ("x", "y"), ("x", "Y"), ("data", "target"))


def usual_names(shapes: Mapping[str, tuple[int, ...]]) -> tuple[str, str] | None:
    """The names of a matrix of points and of their labels, if both are there."""
    return next(
        (
            (points, labels)
            for points, labels in _USUAL_PAIRS
            if labels in shapes and sum(side > 1 for side in shapes.get(points, ())) == 2
        ),
        None,
    )


def table_of(variables: Mapping[str, Array]) -> Table:
    arrays = {name: array.squeeze() for name, array in variables.items() if array.size > 1}
    arrays = {name: array for name, array in arrays.items() if array.ndim <= 2}
    if pair := usual_names({name: array.shape for name, array in arrays.items()}):
        used = _alongside({name: arrays[name] for name in pair}, arrays[pair[1]].size)
        if len(used) < 2 or used[pair[1]].ndim > 1:
            raise refusal(
                f"needs one entry of {quoted(pair[1])} for each row of {quoted(pair[0])}. Save them so."
            )
    elif len(arrays) > 1 and all(array.shape[1:] == (2,) for array in arrays.values()):
        return _one_for_each_class(arrays)
    else:
        used = _longest_table(arrays)
    if sum(np.size(array[0]) for array in used.values()) < 3:
        found = ", ".join(map(quoted, list(variables)[:5])) or "none"
        raise refusal(
            f"needs two columns of numbers and as many labels, and has the variables {found}. "
            "Save the points as X and the labels as y."
        )
    unused = [quoted(name) for name in arrays if name not in used][:5]
    return replace(_side_by_side(used), notes=[f"Passed over: {', '.join(unused)}."] if unused else [])


def _alongside(arrays: Mapping[str, Array], rows: int) -> dict[str, Array]:
    """The arrays that have this many rows, transposed where needed."""
    return {
        name: array if len(array) == rows else array.T
        for name, array in arrays.items()
        if rows in array.shape
    }


def _longest_table(arrays: Mapping[str, Array]) -> dict[str, Array]:
    lengths = sorted({side for array in arrays.values() for side in array.shape}, reverse=True)
    tables = [_alongside(arrays, rows) for rows in lengths]
    return next((table for table in tables if sum(np.size(array[0]) for array in table.values()) >= 3), {})


def _side_by_side(arrays: Mapping[str, Array]) -> Table:
    matrices = [name for name, array in arrays.items() if array.ndim == 2]
    names: list[str] = []
    columns: list[list[object]] = []
    for name, array in arrays.items():
        check_size(len(array), len(names) + np.size(array[0]))
        prefix = "x" if name == "points" else f"{name} " * (len(matrices) > 1)
        numbered = [f"{prefix}{index}" for index in range(1, np.size(array[0]) + 1)]
        names += numbered if array.ndim == 2 else ["label" if name == "labels" else name]
        columns += array.reshape(len(array), -1).T.tolist()
    rows = [list(map(as_cell, row)) for row in zip(*columns, strict=True)]
    vectors = [name for name in arrays if name not in matrices]
    label = (
        (0 if vectors[0] == next(iter(arrays)) else len(names) - 1)
        if len(vectors) == len(matrices) == 1
        else None
    )
    return Table(names, list(enumerate(rows, 1)), decimal=".", label=label)


def _one_for_each_class(arrays: Mapping[str, Array]) -> Table:
    check_size(sum(map(len, arrays.values())))
    rows = [
        [*map(as_cell, point), as_cell(name)] for name, array in arrays.items() for point in array.tolist()
    ]
    note = "Each variable was taken for the points of one class."
    return Table(["1", "2", "class"], list(enumerate(rows, 1)), decimal=".", label=2, notes=[note])
