"""Named arrays as one table. MATLAB, NumPy, JSON and pasted code all hold data this way."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_playground.data.files.cells import as_cell
from svm_playground.data.files.table import Table, check_size, quoted, refusal, unequal_rows
from svm_playground.errors import InputError
from svm_playground.models.class_codes import MOST_CLASSES

Array = NDArray[Any]
_USUAL_PAIRS = (("points", "labels"), ("X", "y"), ("X", "Y"), ("x", "y"), ("x", "Y"), ("data", "target"))
_HELD_OUT = re.compile(r"val(?:id(?:ation)?)?|test(?:ing)?|tst|te")
_TRAINING = ("train", "training", "trn", "tr", "")


def check_rectangular(name: str, rows: Sequence[Sized]) -> None:
    """Refuses rows of unequal length under a name that is usual for the points. Other variables may be so."""
    lengths = Counter(map(len, rows))
    if len(lengths) > 1 and any(name == points for points, _ in _USUAL_PAIRS):
        ((usual, _),) = lengths.most_common(1)
        index = next(index for index, row in enumerate(rows) if len(row) != usual)
        raise refusal(unequal_rows(f"row {index + 1} of {quoted(name)}", len(rows[index]), usual))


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


def held_out_twins(names: Iterable[str]) -> dict[str, str]:
    """X_test: X_train, or yval: y. Test sets come after validation sets."""
    plain = {re.sub(r"[_. ]", "", name): name for name in names}
    plain = {key.lower(): name for key, name in plain.items()} | plain
    twins = [
        (found[0].startswith("t"), name, plain[twin])
        for key, name in plain.items()
        for found in _HELD_OUT.finditer(key[:100])
        for word in _TRAINING
        if (twin := key[: found.start()] + word + key[found.end() :]) in plain
    ]
    return {name: twin for _, name, twin in sorted(twins, key=lambda each: each[0])}


def table_of(variables: Mapping[str, Array]) -> Table:
    """Two sets of points are never put side by side, since their rows have nothing to do with each other."""
    twins = held_out_twins(variables)
    if all(variables[name].squeeze().ndim < 2 for name in twins):  # Mere columns may have such names.
        return _one_set(variables)
    table = _one_set({name: array for name, array in variables.items() if name not in twins})
    # Under the training set's names, so that one choice of columns fits both.
    held_out, test = {twin: name for name, twin in twins.items()}, None
    with suppress(InputError):
        test = _one_set({name: variables[held_out[name]] for name in variables if name in held_out})
        test = replace(test, notes=[f"The test set was read from {_listed(held_out.values())}."])
    return replace(table, test=test, notes=[*table.notes, f"Left out of training: {_listed(twins)}."])


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, list(names)[:5]))


def _one_set(variables: Mapping[str, Array]) -> Table:
    arrays = {name: array.squeeze() for name, array in variables.items() if array.size > 1}
    arrays = {name: array for name, array in arrays.items() if array.ndim <= 2}
    if pair := usual_names({name: array.shape for name, array in arrays.items()}):
        used = _alongside({name: arrays[name] for name in pair}, arrays[pair[1]].size)
        if len(used) < 2 or used[pair[1]].ndim > 1:
            raise refusal(
                f"needs one entry of {quoted(pair[1])} for each row of {quoted(pair[0])}. Save them so."
            )
    elif _are_classes(list(arrays.values())):
        return _one_for_each_class(arrays)
    else:
        used = _longest_table(arrays)
    if sum(np.size(array[0]) for array in used.values()) < 2:
        found = _listed(variables) or "none"
        raise refusal(
            f"needs two equally long columns, and has the variables {found}. "
            "Save the points as X and their labels or targets as y."
        )
    unused = _listed(name for name in arrays if name not in used)
    return replace(_side_by_side(used), notes=[f"Passed over: {unused}."] if unused else [])


def _has_labels(array: Array) -> bool:
    """Whether its first or its last column repeats a few values, as classes do."""
    ends = array.reshape(len(array), -1)[:, [0, -1]].T.tolist()
    return any(1 < len(set(map(str, column))) <= min(MOST_CLASSES, len(array) / 2) for column in ends)


def _are_classes(arrays: list[Array]) -> bool:
    """Whether these are matrices of one width, with no labels in them."""
    widths = {array.shape[1:] for array in arrays}
    if len(arrays) < 2 or len(widths) > 1 or widths == {()}:
        return False
    return widths == {(2,)} or not any(_has_labels(each) for array in arrays for each in (array, array.T))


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
    # There may be more features than points, so the labels tell best which side is which.
    tables.sort(key=lambda table: not any(map(_has_labels, table.values())))
    table = next((table for table in tables if sum(np.size(array[0]) for array in table.values()) >= 2), {})
    matrices, vectors = ([name for name in table if table[name].ndim == ndim] for ndim in (2, 1))
    # As many vectors as matrices are that many sets of points, each with its labels.
    is_several = len(matrices) == len(vectors) > 1
    return {name: table[name] for name in (matrices[0], vectors[0])} if is_several else table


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
    width = next(iter(arrays.values())).shape[1]
    check_size(sum(map(len, arrays.values())), width)
    rows = [
        [*map(as_cell, point), as_cell(name)] for name, array in arrays.items() for point in array.tolist()
    ]
    note = "Each variable was taken for the points of one class."
    names = [*map(str, range(1, width + 1)), "class"]
    return Table(names, list(enumerate(rows, 1)), decimal=".", label=width, notes=[note])
