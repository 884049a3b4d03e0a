"""From what Python users hold (arrays, data frames, labels of any kind) to what the API takes."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic_core import PydanticCustomError

from svm_playground.api import operations
from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.parameters import TASKS, Y_FIELDS, Task
from svm_playground.schema.fields import Label, StrictModel, check_rows
from svm_playground.schema.limits import MAX_COORDINATE, MAX_LABEL_LENGTH, MAX_NUMBERS, MAX_POINTS, MAX_WIDTH
from svm_playground.schema.refusals import refusal, validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import PointFields

_ARGUMENTS = {"points": "X", "labels": "y", "test_points": "X_test", "test_labels": "y_test"}
_FOR_TARGETS = {"targets": "y", "test_targets": "y_test"}

RequestType = TypeVar("RequestType", bound=PointFields)
_NOT_REAL = {"c": "complex", "m": "durations", "M": "dates"}
"""NumPy's kinds that it would cast to floats with a loss: a missing date becomes −9·10¹⁸."""
_EQUAL_ROWS = "Give each row one number for each feature."
_SHOWN_COLUMNS = 6
_PLAIN_KINDS = "biufU"
_PLACEHOLDER_POINTS, _PLACEHOLDER_Y = [[0, 0], [1, 1]], [-1, 1]
"""They let a model be checked while there are too few points to solve"""


@contextmanager
def errors_with_argument_names(unchanged: Collection[str] = ()) -> Iterator[None]:
    """Re-raises an `InputError` with X and y in place of the API's field names, and a short traceback."""
    names = {
        field: argument for field, argument in (_ARGUMENTS | _FOR_TARGETS).items() if field not in unchanged
    }
    try:
        yield
    except InputError as error:
        field = re.sub(r"^\w+", lambda name: names.get(name[0], name[0]), error.field)
        reason = error.reason.replace("/docs describes", "docs/api.md describes")
        renamed = InputError(field, reason, error.code)
        renamed.extras = error.extras
        raise renamed from None


def as_points(X: ArrayLike, width: int | None = None) -> Floats:
    """`width` is the number of columns that it must have, if a model has been fitted."""
    X = X.toarray() if hasattr(X, "toarray") else X
    try:
        if others := _NOT_REAL.get(np.asarray(X).dtype.kind):
            raise TypeError(f"some are {others}")
        points: Floats = np.array(
            np.ma.filled(X.astype(float), np.nan) if isinstance(X, np.ma.MaskedArray) else X, float, order="C"
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise _unreadable(X, error) from None
    if points.shape == (0,):
        return points.reshape(0, width or 2)
    if points.ndim != 2 or not points.shape[1]:
        remedy = "Give a row for each point, and a column for each feature."
        one_feature = " For one feature, that is X.reshape(-1, 1)." if points.ndim == 1 and not width else ""
        raise InputError("X", f"has the shape {points.shape}. {remedy}{one_feature}")
    if width and points.shape[1] != width:
        reason = f"has the shape {points.shape}, but the model was fitted to {width:,} columns. Give those."
        raise InputError("X", reason, "conflict")
    if not (is_finite := np.isfinite(points)).all():
        raise _missing_row(is_finite)
    return points


def _missing_row(is_known: NDArray[np.bool_]) -> InputError:
    row = is_known.reshape(len(is_known), -1).all(axis=1).argmin()
    return InputError(f"X[{row}]", "is missing or infinite. Leave that row out.")


def _unreadable(X: Any, error: Exception) -> InputError:
    if isinstance(X, list | tuple) and all(isinstance(row, Sized) for row in X):
        try:
            check_rows(X)
        except PydanticCustomError as fault:
            return refusal(
                [{"type": fault.type, "loc": ("X",), "ctx": fault.context}], StrictModel, _EQUAL_ROWS
            )
    columns = zip(getattr(X, "columns", ()), getattr(X, "dtypes", ()), strict=False)
    if texts := [name for name, dtype in columns if getattr(dtype, "kind", "f") not in "biuf"]:
        return InputError("X", f"has the column {texts[0]!r}, which holds no numbers. Leave it out.")
    if hasattr(X, "notna") and not (is_known := np.asarray(X.notna())).all():  # pandas' NA is no float.
        return _missing_row(is_known)
    return InputError("X", f"must be rows of numbers ({error}).")


def _refuse_too_large(count: int, width: int) -> None:
    if width > MAX_WIDTH:
        raise InputError("X", f"has {width:,} columns. Give at most {MAX_WIDTH:,}.", "over_limit")
    if count > MAX_POINTS:
        raise InputError("X", f"has {count:,} rows. Give at most {MAX_POINTS:,}.", "over_limit")
    if count * width > MAX_NUMBERS:
        reason = f"has {count:,} rows of {width:,} numbers. Give at most {MAX_NUMBERS:,} in all."
        raise InputError("X", reason, "over_limit")


def as_labels(y: Any, name: str = "y") -> NDArray[Any]:
    """Unlike `np.array`, this never changes a label's type."""
    if hasattr(y, "__array__"):
        labels = (
            np.array(y.tolist(), object) if isinstance(y, np.ma.MaskedArray) and y.mask.any() else np.array(y)
        )
        labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    elif isinstance(y, Sequence | Iterator) and not isinstance(y, str):
        labels = np.fromiter(
            (to_builtin(each) if isinstance(each, np.generic) else each for each in y), object
        )
        labels = np.array(labels.tolist()) if are_json_labels(labels) else labels
    else:
        labels = np.empty(())
    if labels.ndim != 1:
        raise InputError(name, "must be a list or a column, with one label for each point.")
    rows_to_check = (
        np.flatnonzero(labels != labels) if labels.dtype.kind in _PLAIN_KINDS else range(len(labels))
    )
    for row in rows_to_check:
        if not _is_valid_label(label := labels[row]):
            raise InputError(f"{name}[{row}]", f"is {label}, which names no class. Leave that row out.")
    return labels


def as_targets(y: Any, name: str = "y") -> Floats:
    values: Any = np.ma.asarray(
        list(y) if isinstance(y, Iterator) else y, object if isinstance(y, Sequence) else None
    )
    values = values[:, 0] if values.shape[1:] == (1,) else values
    if values.ndim != 1:
        raise InputError(name, "must be a list or a column, with one number for each point.")
    if values.dtype.kind not in "biuf":
        for row, value in enumerate(values.tolist()):
            if not isinstance(value, Real | Decimal):
                remedy = (
                    "Give numbers, or use solve for classes."
                    if isinstance(value, str)
                    else "Leave that row out."
                )
                raise InputError(f"{name}[{row}]", f"is {value!r:.60}, which is no number. {remedy}")
    targets: Floats = np.ma.filled(values.astype(float), np.nan)
    if not (is_finite := np.isfinite(targets)).all():
        raise InputError(f"{name}[{is_finite.argmin()}]", "is missing or infinite. Leave that row out.")
    return targets


def as_y(y: Any, task: Task) -> Any:
    """Labels, targets, or None."""
    if task != "outliers":
        return as_targets(y) if task == "regress" else as_labels(y)
    if y is not None:
        raise InputError("y", "cannot be given when finding outliers. Leave it out.", "conflict")
    return None


def task_in(fields: Mapping[str, Any], default: Task) -> Task:
    task: Task = fields.get("task") or default
    if not (isinstance(task, str) and task in TASKS):
        raise InputError("task", f"must be one of {', '.join(TASKS)}.")
    return task


def _as_list(labels: NDArray[Any]) -> list[Any]:
    """Python's own numbers and text are quicker to hash. `tolist` would change the type of dates."""
    return labels.tolist() if labels.dtype.kind in _PLAIN_KINDS else list(labels)


def _is_valid_label(label: Any) -> bool:
    try:
        # NaN is not equal to itself, and pandas' NA raises when it is used as a bool.
        return label is not None and bool(label == label) and hash(label) is not None
    except (TypeError, ValueError):
        return False


def are_json_labels(labels: Any) -> bool:
    """Whether they are all numbers, all booleans or all text, as JSON can hold them."""
    kinds = set(map(type, labels))
    return kinds <= {int, float} or kinds in ({bool}, {str})


def to_builtin(value: Any) -> Any:
    """With lists and Python's own numbers in place of arrays, data frames and NumPy's numbers."""
    if isinstance(value, Mapping):
        return {
            to_builtin(key) if isinstance(key, np.generic) else key: to_builtin(each)
            for key, each in value.items()
        }
    if isinstance(value, list | tuple | range):
        return list(map(to_builtin, value))
    # A masked entry becomes None, which is then refused.
    return np.asanyarray(value).tolist() if hasattr(value, "__array__") else value


def json_labels(labels: NDArray[Any]) -> dict[Any, Label]:
    """Maps each class to its label in a request: itself if JSON can hold it, or else its text."""
    classes = list(dict.fromkeys(_as_list(labels)))
    values = [each.item() if isinstance(each, np.number | np.bool_ | np.str_) else each for each in classes]
    if all(isinstance(each, Decimal | Fraction) for each in values):
        values = list(map(float, values))
    if not are_json_labels(values):
        values = list(map(str if len(set(map(str, values))) == len(values) else repr, values))
    return dict(zip(classes, values, strict=True))


@dataclass(frozen=True)
class Inputs:
    """Points and any labels or targets, with the other fields of a request."""

    X: Floats
    y: Any
    """An array, or None for outliers"""
    fields: Json
    axis_names: tuple[str, ...] | None
    columns: tuple[Any, ...] = ()
    """Those of X, if it is a data frame"""
    task: Task = "classify"
    target_name: str | None = None

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike | None, fields: Mapping[str, Any]) -> "Inputs":
        if len(shape := getattr(X, "shape", ())) == 2:
            _refuse_too_large(*shape)  # before it is copied
        _refuse_too_large(*(points := as_points(X)).shape)
        task = task_in(fields, "outliers" if y is None else "classify")
        values, width = as_y(y, task), points.shape[1]
        if values is not None and len(points) != len(values):
            noun = "target" if task == "regress" else "label"
            reason = f"has {len(values)} {noun}s for the {len(points)} rows of X. Give one {noun} a row."
            raise InputError("y", reason, "conflict")
        rest = with_api_names({name: value for name, value in fields.items() if name != "task"})
        target = rest.pop("target_name", target_name(y)) if task == "regress" else None
        names = to_builtin(rest.pop("axis_names", column_names(X)))
        if names is not None and not (isinstance(names, list) and (len(names) == width or not len(points))):
            raise InputError("axis_names", f"must be a name for each column of X, which has {width:,}.")
        shortened = tuple(str(name)[:MAX_LABEL_LENGTH] for name in names or ())
        columns = tuple(getattr(X, "columns", ()))
        return cls(
            points,
            values,
            rest,
            shortened or None,
            columns,
            task,
            str(target or "")[:MAX_LABEL_LENGTH] or None,
        )

    def keywords(self) -> Json:
        """The fields from which `of` would rebuild these inputs, given X and y."""
        task = None if self.task == "classify" else self.task
        own = {"task": task, "axis_names": self.axis_names, "target_name": self.target_name}
        return self.fields | {name: value for name, value in own.items() if value}

    def matched(self, X: Any, field: str) -> Any:
        """More points. A data frame's columns are matched by name with those that were fitted."""
        given, wanted = list(getattr(X, "columns", ())), list(self.columns or self.axis_names or ())
        if not (given and wanted) or given == wanted:
            return X
        counts = Counter(given)
        if len(set(wanted)) == len(wanted) and all(counts[name] == 1 for name in wanted):
            return X[wanted]
        # Numbered columns, and axis names that are only captions, say nothing about a frame with other names.
        are_both_named = self.columns and all(isinstance(name, str) for name in given + wanted)
        if not (are_both_named or set(given) & set(wanted)):
            return X
        reason = f"has the columns {given}, but the model was fitted to {wanted}. Give those columns."
        if len(wanted) > _SHOWN_COLUMNS and (odd := [name for name in wanted if counts[name] != 1]):
            reason = f"must have each fitted column once, which is not so for {odd[:_SHOWN_COLUMNS]}."
        raise InputError(field, reason, "conflict")

    def named_axes(self) -> Json:
        """As `names` holds them, in a scene or an export."""
        target: Json = {"target": self.target_name} if self.target_name else {}
        if self.axis_names and len(self.axis_names) != 2:
            return target | {"features": list(self.axis_names)}
        return target | dict(zip(("x1", "x2"), self.axis_names or (), strict=False))

    @cached_property
    def label_map(self) -> dict[Any, Label]:
        return json_labels(self.y) if self.task == "classify" else {}

    @cached_property
    def classes(self) -> NDArray[Any]:
        """The caller's own labels, in the order of a reply's `classes`."""
        return np.fromiter(
            sorted(self.label_map, key=self.label_map.__getitem__),
            self.y.dtype if self.task == "classify" else int,
        )

    def body(self) -> Json:
        return self._json_fields() | {"points": self.X.tolist()} | self._with_y(self._json_y())

    def validated(self, model: type[RequestType], without: Collection[str] = ()) -> RequestType:
        """The request. For speed, arrays within the limits stay arrays and skip pydantic's checks."""
        fields = {name: value for name, value in self._json_fields().items() if name not in without}
        points, is_measured = self.X, self.task == "regress"
        y = self.y if is_measured else self._json_y()
        arrays = [points, y] if is_measured else [points]
        if not (self.is_solvable and max(np.abs(each).max() for each in arrays) <= MAX_COORDINATE):
            return validated(model, fields | {"points": points.tolist()} | self._with_y(self._json_y()))
        stand_in = self._with_y(list(self.label_map.values()) or _PLACEHOLDER_Y)
        checked = validated(model, fields | {"points": _PLACEHOLDER_POINTS} | stand_in)
        return checked.model_copy(update={"points": points} | self._with_y(y))

    @property
    def is_solvable(self) -> bool:
        return len(self.label_map) > 1 if self.task == "classify" else len(self.X) > 0

    def request(self) -> Any:
        """The task's points and model, with stand-ins for points that are too few."""
        with errors_with_argument_names():
            if self.is_solvable:
                return self.validated(operations.export.MODEL_REQUESTS[self.task])
            sample = {"points": _PLACEHOLDER_POINTS, "sample_weight": None} | self._with_y(_PLACEHOLDER_Y)
            return validated(operations.export.MODEL_REQUESTS[self.task], self._json_fields() | sample)

    def _with_y(self, y: Any) -> Json:
        return {name: y} if (name := Y_FIELDS[self.task]) else {}

    def _json_y(self) -> Any:
        if self.task != "classify":
            return to_builtin(self.y)
        return list(map(self.label_map.__getitem__, _as_list(self.y)))

    def _json_fields(self) -> Json:
        label_map, fields = self.label_map, dict(self.fields)
        if isinstance(by_class := fields.get("class_weight"), dict):
            fields["class_weight"] = {
                label_map.get(label, label): weight for label, weight in by_class.items()
            }
        for name in fields.keys() & {"test_points", "predict"}:
            fields[name] = self.matched(fields[name], _ARGUMENTS.get(name, name))
        if "test_labels" in fields and self.task == "regress":
            fields["test_targets"] = as_targets(fields.pop("test_labels"), "y_test")
        elif "test_labels" in fields:
            tested = as_labels(fields["test_labels"], "y_test")
            fields["test_labels"] = [label_map.get(label, to_builtin(label)) for label in tested]
        body: Json = to_builtin(fields)
        return body


def with_api_names(fields: Mapping[str, Any]) -> Json:
    """Renames keyword arguments, such as `lambda_`, to the API's fields, and drops those that are None."""
    names = {"lambda_": "lambda"} | {argument: field for field, argument in _ARGUMENTS.items()}
    return {names.get(name, name): value for name, value in fields.items() if value is not None}


def target_name(y: object) -> str | None:
    """That of a series, or of a data frame's one column."""
    name = names[0] if (names := column_names(y)) else getattr(y, "name", None)
    return name if isinstance(name, str) else None


def column_names(X: object) -> list[str] | None:
    names = list(getattr(X, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None
