"""Errors in a course's files."""


class LessonError(ValueError):
    """Names the file, the cause and the remedy."""


class LineError(ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
