"""The table of the kinds of problem."""

from collections.abc import Callable
from dataclasses import dataclass

from svm_playground.course.homework import problem_generators, problem_text
from svm_playground.course.homework.conventions import Convention
from svm_playground.course.homework.exercise import Exercise
from svm_playground.course.homework.seeded_random import SeededRandom, normalize_id


@dataclass(frozen=True)
class Kind:
    title: str
    generator: Callable[[SeededRandom], Exercise | None]
    """Retried until it returns an exercise"""
    parts: tuple[str, ...]
    """What the student must find: names in `PARTS`"""
    statement: Callable[[Exercise, Convention], str]
    solution: Callable[[Exercise, Convention], list[str]]


_LINE = ("support_vectors", "w", "b", "margin")
# fmt: off
KINDS = {
    "hard_linear": Kind(
        "The widest margin", problem_generators.hard_linear, _LINE,
        problem_text.ask_line, problem_text.solve_line),
    "soft_linear": Kind(
        "Slacks and roles", problem_generators.soft_linear, ("slacks", "roles", "alphas"),
        problem_text.ask_slacks, problem_text.solve_slacks),
    "lift": Kind(
        "A lift by squares", problem_generators.lift, _LINE,
        problem_text.ask_line, problem_text.solve_line),
    "kernel_dual": Kind(
        "The dual with a kernel", problem_generators.kernel_dual, ("alphas", "b", "margin"),
        problem_text.ask_dual, problem_text.solve_dual),
    "remove_point": Kind(
        "Removing a point", problem_generators.remove_point, ("w", "b", "margin", "removable"),
        problem_text.ask_removal, problem_text.solve_removal),
}
# fmt: on


def exercise_for(kind: str, student: str, assignment: str = "") -> Exercise:
    return problem_generators.generate(
        KINDS[kind].generator, SeededRandom(kind, assignment, normalize_id(student))
    )
