"""The error for input that cannot be worked with."""

from typing import Any, Literal

# docs/api.md says what each one means.
Code = Literal[
    "invalid", "missing", "unknown_field", "conflict", "over_limit", "overflow", "undefined", "unsupported",
    "unreadable", "needs_choice", "newer_version", "withheld", "needs_plane", "nu_too_large", "too_few",
    "not_json", "too_slow", "too_large", "not_found", "wrong_method", "not_offered", "busy",
]  # fmt: skip


class InputError(ValueError):
    """Names the field at fault. The reason, a cause and a remedy, is for people; the code is for programs."""

    def __init__(self, field: str, reason: str, code: Code = "invalid") -> None:
        super().__init__(f"{field}: {reason}")
        self.field, self.reason, self.code = field, reason, code
        self.extras: dict[str, Any] = {}

    def as_reply(self) -> dict[str, Any]:
        return dict(detail=str(self), field=self.field, reason=self.reason, code=self.code, **self.extras)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets it be pickled, to come back from a worker process."""
        return type(self), (self.field, self.reason), vars(self)


def busy(state: str = "is busy") -> InputError:
    """The one refusal for which the input is not at fault."""
    return InputError("server", f"{state}. Try again in a moment.", "busy")


def needs_plane(field: str, width: int, remedy: str = "") -> InputError:
    """For what works only on two features."""
    remedy = remedy or "Keep two columns, or send the coordinates from /project as the points."
    return InputError(field, f"needs two features, but the points have {width:,}. {remedy}", "needs_plane")


def unequal_widths(field: str, count: int, width: int) -> InputError:
    numbers = "1 number" if count == 1 else f"{count:,} numbers"
    reason = f"has {numbers}, but each of the points has {width:,}. Give one for each feature."
    return InputError(field, reason, "conflict")
