"""From what Python users hold (arrays, data frames, labels of any kind) to what the API takes."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.schema.fields import Label
from svm_playground.schema.limits import MAX_COORDINATE, MAX_LABEL_LENGTH, MAX_POINTS
from svm_playground.schema.refusals import validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import ClassesRequest, SampleFields

_ARGUMENTS = {"points": "X", "labels": "y", "test_points": "X_test", "test_labels": "y_test"}

RequestType = TypeVar("RequestType", bound=SampleFields)
_PLAIN_KINDS = "biufU"
_STAND_IN: Json = {"points": [[0, 0], [1, 1]], "labels": [-1, 1], "sample_weight": None}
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
        points: Floats = np.array(
            np.ma.filled(X.astype(float), np.nan) if isinstance(X, np.ma.MaskedArray) else X, float, order="C"
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("X", f"must be rows of two numbers ({error}).") from None
    if points.shape == (0,):
        return points.reshape(0, 2)
    if points.ndim != 2 or points.shape[1] != 2:
        raise InputError("X", f"has the shape {points.shape}. Give a row for each point, with two columns.")
    if not (is_finite := np.isfinite(points)).all():
        raise InputError(
            f"X[{is_finite.all(axis=1).argmin()}]", "is missing or infinite. Leave that row out."
        )
    return points


def as_labels(y: Any, name: str = "y") -> NDArray[Any]:
    """Unlike `np.array`, this turns no label into another kind."""
    if hasattr(y, "__array__"):
        labels = np.array(y)
        labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    elif isinstance(y, Sequence | Iterator) and not isinstance(y, str):
        labels = np.fromiter((plain(each) if isinstance(each, np.generic) else each for each in y), object)
        labels = np.array(labels.tolist()) if are_plain(labels) else labels
    else:
        labels = np.empty(())
    if labels.ndim != 1:
        raise InputError(name, "must be a list or a column, with one label for each point.")
    doubtful = np.flatnonzero(labels != labels) if labels.dtype.kind in _PLAIN_KINDS else range(len(labels))
    for row in doubtful:
        if not _is_known(label := labels[row]):
            raise InputError(f"{name}[{row}]", f"is {label}, which names no class. Leave that row out.")
    return labels


def _as_list(labels: NDArray[Any]) -> list[Any]:
    """Python's own numbers and text are quicker to hash. Dates would change their kind."""
    return labels.tolist() if labels.dtype.kind in _PLAIN_KINDS else list(labels)


def _is_known(label: Any) -> bool:
    try:
        # NaN is not equal to itself, and pandas' NA will not say.
        return label is not None and bool(label == label) and hash(label) is not None
    except (TypeError, ValueError):
        return False


def are_plain(labels: Any) -> bool:
    """Whether they are all numbers, all truth values or all text, as JSON can hold them."""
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
    classes = list(dict.fromkeys(_as_list(labels)))
    values = [each.item() if isinstance(each, np.number | np.bool_ | np.str_) else each for each in classes]
    if all(isinstance(each, Decimal | Fraction) for each in values):
        values = list(map(float, values))
    if not are_plain(values):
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

    @cached_property
    def sent(self) -> dict[Any, Label]:
        return sent_labels(self.y)

    @cached_property
    def classes(self) -> NDArray[Any]:
        """The caller's own labels, in the order of a reply's `classes`."""
        return np.fromiter(sorted(self.sent, key=self.sent.__getitem__), self.y.dtype)

    def body(self) -> Json:
        return self._sent_fields() | {"points": self.X.tolist(), "labels": self._sent_labels()}

    def validated(self, model: type[RequestType], without: Collection[str] = ()) -> RequestType:
        """The request, with X as it is. Arrays that are plainly fine are not checked number by number."""
        fields = {name: value for name, value in self._sent_fields().items() if name not in without}
        points, labels, classes = self.X, self._sent_labels(), list(self.sent.values())
        if not (1 < len(classes) <= len(points) <= MAX_POINTS and np.abs(points).max() <= MAX_COORDINATE):
            return validated(model, fields | {"points": points.tolist(), "labels": labels})
        checked = validated(model, fields | {"points": _STAND_IN["points"], "labels": classes})
        return checked.model_copy(update={"points": points, "labels": labels})

    def request(self) -> ClassesRequest:
        with naming_arguments():
            if len(self.sent) > 1:
                return self.validated(ClassesRequest)
            return validated(ClassesRequest, self._sent_fields() | _STAND_IN)

    def _sent_labels(self) -> list[Label]:
        return list(map(self.sent.__getitem__, _as_list(self.y)))

    def _sent_fields(self) -> Json:
        sent, fields = self.sent, dict(self.fields)
        if isinstance(by_class := fields.get("class_weight"), dict):
            fields["class_weight"] = {sent.get(label, label): weight for label, weight in by_class.items()}
        if "test_labels" in fields:
            tested = as_labels(fields["test_labels"], "y_test")
            fields["test_labels"] = [sent.get(label, plain(label)) for label in tested]
        body: Json = plain(fields)
        return body


def spelt_out(fields: Mapping[str, Any]) -> Json:
    """Under the API's names. Python keeps the word lambda for itself, and None is a field left out."""
    names = {"lambda_": "lambda"} | {argument: field for field, argument in _ARGUMENTS.items()}
    return {names.get(name, name): value for name, value in fields.items() if value is not None}


def column_names(X: object) -> list[str] | None:
    names = list(getattr(X, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None
