"""A lesson's question, whose answer is one of some choices, or a number."""

from dataclasses import dataclass, field

from svm_playground.course.homework.number_parser import UnreadableError, half_unit, read_number


@dataclass(frozen=True)
class Question:
    choices: list[str] = field(metadata={"description": "Each as HTML. Empty if it asks for a number."})
    answer: float = field(metadata={"description": "The number, or the index of the right choice."})
    tolerance: float = field(default=0.0, metadata={"description": "How far off a number may be."})
    hint: str = field(default="", metadata={"description": "HTML to show after a wrong answer."})


def question_of(choices: list[str] | None, answer: object, tolerance: float | None) -> Question | None:
    if choices:
        if choices.count(str(answer)) != 1:
            raise ValueError("answer: must be exactly one of the choices, written out")
        return Question(choices, choices.index(str(answer)))
    if answer is None:
        return None
    try:
        number = read_number(str(answer))
    except UnreadableError:
        raise ValueError(
            'answer: must be a number, such as 0.5 or "sqrt(2)/2", unless there are choices'
        ) from None
    if tolerance is None:
        # Three figures would let 1004 pass for 1001.
        tolerance = min(half_unit(number), half_unit(1, 1)) if number.is_integer() else half_unit(number)
    return Question([], number, tolerance)
