"""The error for input that cannot be worked with."""


class InputError(ValueError):
    """Names the field at fault; the text gives the cause and the remedy."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")
        self.field = field
        self.reason = reason

    def __reduce__(self) -> tuple[type["InputError"], tuple[str, str]]:
        """Lets it cross from a helper process."""
        return type(self), (self.field, self.reason)
