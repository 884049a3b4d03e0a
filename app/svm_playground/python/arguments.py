"""From what Python users hold (arrays, data frames, labels of any kind) to what the API takes."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.schema.fields import Label
from svm_playground.schema.limits import MAX_LABEL_LENGTH
from svm_playground.schema.refusals import validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import ClassesRequest

_ARGUMENTS = {"points": "X", "labels": "y", "test_points": "X_test", "test_labels": "y_test"}

_STAND_IN = {"points": [[0, 0], [1, 1]], "labels": [-1, 1], "sample_weight": None}
"""Lets a model be checked while there are too few points to solve"""


@contextmanager
def naming_arguments(as_given: Collection[str] = ()) -> Iterator[None]:
    """A refusal names the caller's argument, and its traceback ends here."""
    names = {field: argument for field, argument in _ARGUMENTS.items() if field not in as_given}
    try:
        yield
    except InputError as error:
        field = re.sub(r"^\w+", lambda name: names.get(name[0], name[0]), error.field)
        reason = error.reason.replace("/docs describes", "docs/api.md describes")
        renamed = InputError(field, reason, error.code)
        renamed.extras = error.extras
        raise renamed from None


def as_points(X: ArrayLike) -> Floats:
    try:
        if np.iscomplexobj(X):
            raise TypeError("some are complex")
        points: Floats = np.ma.asarray(X, dtype=float).filled(np.nan).view(np.ndarray).copy()
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("X", f"must be rows of two numbers ({error}).") from None
    if points.shape == (0,):
        return points.reshape(0, 2)
    if points.ndim != 2 or points.shape[1] != 2:
        raise InputError("X", f"has the shape {points.shape}. Give a row for each point, with two columns.")
    if not (is_finite := np.isfinite(points).all(axis=1)).all():
        raise InputError(f"X[{is_finite.argmin()}]", "is missing or infinite. Leave that row out.")
    return points


def as_labels(y: Any, name: str = "y") -> NDArray[Any]:
    """Unlike `np.array`, this turns no label into another kind."""
    if hasattr(y, "__array__"):
        labels = np.array(y)
        labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    elif isinstance(y, Sequence | Iterator) and not isinstance(y, str):
        labels = np.fromiter((plain(each) if isinstance(each, np.generic) else each for each in y), object)
        labels = np.array(labels.tolist()) if _are_plain(labels) else labels
    else:
        labels = np.empty(())
    if labels.ndim != 1:
        raise InputError(name, "must be a list or a column, with one label for each point.")
    for row, label in enumerate(labels):
        if not _is_known(label):
            raise InputError(f"{name}[{row}]", f"is {label}, which names no class. Leave that row out.")
    return labels


def _is_known(label: Any) -> bool:
    try:
        # NaN is not equal to itself, and pandas' NA will not say.
        return label is not None and bool(label == label) and hash(label) is not None
    except (TypeError, ValueError):
        return False


def _are_plain(labels: Any) -> bool:
    kinds = set(map(type, labels))
    return kinds <= {int, float} or kinds in ({bool}, {str})


def plain(value: Any) -> Any:
    """With lists and Python's own numbers in place of arrays, frames and NumPy's numbers."""
    if isinstance(value, Mapping):
        return {
            plain(key) if isinstance(key, np.generic) else key: plain(each) for key, each in value.items()
        }
    if isinstance(value, list | tuple | range):
        return list(map(plain, value))
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value


def sent_labels(labels: NDArray[Any]) -> dict[Any, Label]:
    """For each class, what stands for it in a request: itself if JSON can hold it, or else its text."""
    classes = list(dict.fromkeys(labels))
    values = [each.item() if isinstance(each, np.number | np.bool_ | np.str_) else each for each in classes]
    if all(isinstance(each, Decimal | Fraction) for each in values):
        values = list(map(float, values))
    if not _are_plain(values):
        values = list(map(str if len(set(map(str, values))) == len(values) else repr, values))
    return dict(zip(classes, values, strict=True))


@dataclass(frozen=True)
class Given:
    """Points and labels, with the other fields of a request."""

    X: Floats
    y: NDArray[Any]
    fields: Json
    axis_names: tuple[str, ...] | None

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, fields: Mapping[str, Any]) -> "Given":
        points, labels = as_points(X), as_labels(y)
        if len(points) != len(labels):
            reason = f"has {len(labels)} labels for the {len(points)} rows of X. Give one label a row."
            raise InputError("y", reason, "conflict")
        rest = spelt_out(fields)
        names = plain(rest.pop("axis_names", column_names(X)))
        if names is not None and not (isinstance(names, list) and len(names) == 2):
            raise InputError("axis_names", 'must be two names, such as ("height", "weight").')
        shortened = tuple(str(name)[:MAX_LABEL_LENGTH] for name in names or ())
        return cls(points, labels, rest, shortened or None)

    def keywords(self) -> Json:
        """What `of` takes beside X and y to make this again."""
        return self.fields | ({"axis_names": self.axis_names} if self.axis_names else {})

    def named_axes(self) -> Json:
        return dict(zip(("x1", "x2"), self.axis_names or (), strict=False))

    def body(self) -> Json:
        sent, fields = sent_labels(self.y), dict(self.fields)
        if isinstance(by_class := fields.get("class_weight"), dict):
            fields["class_weight"] = {sent.get(label, label): weight for label, weight in by_class.items()}
        if "test_labels" in fields:
            tested = as_labels(fields["test_labels"], "y_test")
            fields["test_labels"] = [sent.get(label, plain(label)) for label in tested]
        body: Json = plain(fields)
        return body | {"points": self.X.tolist(), "labels": [sent[label] for label in self.y]}

    def request(self) -> ClassesRequest:
        body = self.body()
        with naming_arguments():
            return validated(ClassesRequest, body if len(set(body["labels"])) > 1 else body | _STAND_IN)

    def own_labels(self, sent: Sequence[Label]) -> NDArray[Any]:
        """The caller's own, for the labels in a reply."""
        classes = sent_labels(self.y)
        places = {label: place for place, label in enumerate(classes.values())}
        return np.fromiter(classes, self.y.dtype).take(np.fromiter(map(places.__getitem__, sent), int))


def spelt_out(fields: Mapping[str, Any]) -> Json:
    """Under the API's names. Python keeps the word lambda for itself, and None is a field left out."""
    names = {"lambda_": "lambda"} | {argument: field for field, argument in _ARGUMENTS.items()}
    return {names.get(name, name): value for name, value in fields.items() if value is not None}


def column_names(X: object) -> list[str] | None:
    names = list(getattr(X, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None
