"""The table of the kinds of problem."""

from collections.abc import Callable
from dataclasses import dataclass

from svm_playground.course.homework import drawing, wording
from svm_playground.course.homework.conventions import Convention
from svm_playground.course.homework.dice import Dice, plain_id
from svm_playground.course.homework.exercise import Exercise


@dataclass(frozen=True)
class Kind:
    title: str
    attempt: Callable[[Dice], Exercise | None]
    """It is called until it gives one"""
    parts: tuple[str, ...]
    """What the student must find: names in `PARTS`"""
    statement: Callable[[Exercise, Convention], str]
    solution: Callable[[Exercise, Convention], list[str]]


_LINE = ("support_vectors", "w", "b", "margin")
# fmt: off
KINDS = {
    "hard_linear": Kind(
        "The widest margin", drawing.hard_linear, _LINE, wording.ask_line, wording.solve_line),
    "soft_linear": Kind(
        "Slacks and roles", drawing.soft_linear, ("slacks", "roles", "alphas"),
        wording.ask_slacks, wording.solve_slacks),
    "lift": Kind(
        "A lift by squares", drawing.lift, _LINE, wording.ask_line, wording.solve_line),
    "kernel_dual": Kind(
        "The dual with a kernel", drawing.kernel_dual, ("alphas", "b", "margin"),
        wording.ask_dual, wording.solve_dual),
    "remove_point": Kind(
        "Removing a point", drawing.remove_point, ("w", "b", "margin", "removable"),
        wording.ask_removal, wording.solve_removal),
}
# fmt: on


def exercise_for(kind: str, student: str, assignment: str = "") -> Exercise:
    return drawing.drawn(KINDS[kind].attempt, Dice(kind, assignment, plain_id(student)))
