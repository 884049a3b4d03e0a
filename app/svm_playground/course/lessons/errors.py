"""What is wrong with a course's file."""


class LessonError(ValueError):
    """Names the file, the fault and the remedy."""


class LineError(ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
