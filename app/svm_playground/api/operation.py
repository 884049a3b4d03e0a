"""What an operation is, and how a body becomes work that a host can run wherever it likes."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, cached_property, partial
from inspect import signature
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic_core import from_json

from svm_playground.api.examples import Example
from svm_playground.api.long_rows import with_checked_rows
from svm_playground.backends import json
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.limits import MAX_NUMBERS, MAX_POINTS
from svm_playground.schema.refusals import validated
from svm_playground.schema.requests import PointFields

if TYPE_CHECKING:
    from svm_playground.course.lessons.library import Library

_WHOLE_BODY_BYTES = 500_000
"""Beyond this, rows are quicker to read in pieces."""
_SHORT_BODY_BYTES = 5_000_000
_MOST_VALUES, _MOST_LISTS = 3 * MAX_NUMBERS, 20 * MAX_POINTS
"""No request needs more."""


class Queue(Enum):
    """Work in one queue must never wait behind work in a later one."""

    INSTANT = "a look-up"
    INLINE = "milliseconds, as for a drag update: tried on the event loop first"
    LIGHT = "a fraction of a second"
    LARGE = "interactive, but too large for the event loop"
    BACKGROUND = "seconds"


@dataclass(frozen=True)
class Host:
    base: str = "http://127.0.0.1:8000"
    """The base URL for links, without a trailing slash"""
    seconds: float = 5.0
    max_points: int = MAX_POINTS
    own_library: "Library | None" = None
    is_static: bool = False
    """Whether `base` is a folder of files, with no server behind it"""

    @property
    def library(self) -> "Library":
        return self.own_library or _built_in_library()

    @property
    def withheld(self) -> frozenset[str]:
        """Apart from the library, which is too large to send to a helper process with each request."""
        return self.library.withheld

    def refuse_too_many(self, points: int, field: str) -> None:
        if points > self.max_points:
            reason = f"is over this server's limit of {self.max_points:,} points. Send fewer."
            raise InputError(field, reason, "over_limit")


@cache
def _built_in_library() -> "Library":
    from svm_playground.course.lessons.library import Library

    return Library()


@dataclass(frozen=True)
class File:
    """A reply that is not JSON."""

    text: str
    media_type: str


def _always_settled(_: Any) -> bool:
    return True


@dataclass(frozen=True)
class Job:
    queue: Queue
    work: Callable[[Deadline], Any]
    """Picklable, so that another process can run it"""
    is_settled: Callable[[Any], bool] = _always_settled
    size: int = 0
    """The bytes that it holds while it waits, where they are many"""


@dataclass(frozen=True)
class Operation:
    request: type[StrictModel] | type[bytes] | None
    """The body: JSON, a file, or nothing"""
    reply: Any
    """The JSON's type, or the set of media types that a `File` may have"""
    run: Callable[..., Any]
    """Its parameters name what it needs: `request`, `params`, `deadline`, or any attribute of the host.
    Its docstring describes the route."""
    queue: Callable[[Any], Queue]
    """Chooses the queue from the request"""
    group: str
    examples: Mapping[str, Example] = field(default_factory=dict)
    params: type[StrictModel] | None = None
    """The fields in the route's path, or else in its query"""
    is_settled: Callable[[Any], bool] = _always_settled
    """Whether the reply to a first try is final. Its short deadline rules out the slow methods."""
    regression: type[StrictModel] | None = None
    """In place of `request`, for a body that has `targets`"""

    @cached_property
    def needs(self) -> set[str]:
        return _parameters(self.run).keys() - {"deadline"}

    def job(self, body: Any, url_fields: Mapping[str, str], host: Host) -> Job:
        given = {
            "params": self.params and validated(self.params, url_fields),
            "request": self._read(body, host),
        }
        needs = {name: given[name] if name in given else getattr(host, name) for name in self.needs}
        return Job(self.queue(given["request"]), partial(_run, self.run, needs), self.is_settled)

    def _read(self, body: Any, host: Host) -> Any:
        content = body.encode() if isinstance(body, str) else body
        if self.request is None or not issubclass(self.request, StrictModel):
            return bytes(content or b"")
        request = self._validated(self.request, content)
        for name, count in request.point_counts().items():
            host.refuse_too_many(count, name)
        return request

    def _validated(self, model: type[StrictModel], content: Any) -> StrictModel:
        if isinstance(content, bytes):
            if len(content) > _WHOLE_BODY_BYTES and issubclass(model, PointFields):
                with suppress(ValueError):  # A refusal too, which must be about the body as it was sent.
                    return self._validated(model, with_checked_rows(content))
            content = _parsed(content)
        has_targets = isinstance(content, dict) and content.get("targets") is not None
        return validated((has_targets and self.regression) or model, content)


_parameters = cache(lambda run: signature(run).parameters)


def _run(run: Callable[..., Any], needs: dict[str, Any], deadline: Deadline) -> Any:
    return run(**needs, deadline=deadline) if "deadline" in _parameters(run) else run(**needs)


def _refuse_too_many_values(content: bytes) -> None:
    """Parsed, a long body of short values would take twenty times its size."""
    characters = np.frombuffer(content, np.uint8)  # `bytes.count` takes five times as long.
    commas, lists, objects = (np.count_nonzero(characters == mark) for mark in b",[{")
    if commas > _MOST_VALUES or lists + objects > _MOST_LISTS:
        limits = f"{MAX_POINTS:,} rows and {MAX_NUMBERS:,} numbers"
        raise InputError("body", f"holds too many values. Send at most {limits} in a field.", "over_limit")


def _parsed(content: bytes) -> Any:
    if len(content) > _SHORT_BODY_BYTES:
        _refuse_too_many_values(content)
    with suppress(ValueError):
        return json.loads(content)
    try:
        # A slower parser that lets NaN and Infinity through, so that validation can name their field.
        return from_json(content.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=True) if content else None
    except ValueError as error:
        raise InputError("body", f"is not valid JSON ({error}). Send one JSON object.", "not_json") from None
