"""The table of the kinds of problem."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from svm_playground.course.homework import problem_generators, problem_text
from svm_playground.course.homework.answer_checks import PARTS
from svm_playground.course.homework.conventions import Convention
from svm_playground.course.homework.exercise import Exercise
from svm_playground.course.homework.problem_generators import Drawn
from svm_playground.course.homework.seeded_random import SeededRandom, normalize_id
from svm_playground.course.homework.tube_checks import TUBE_PARTS
from svm_playground.course.homework.tube_exercise import TubeExercise

EVERY_PART = TUBE_PARTS | PARTS
"""For their titles and shapes, which are the same in every task."""


@dataclass(frozen=True)
class Kind(Generic[Drawn]):
    title: str
    generator: Callable[[SeededRandom], Drawn | None]
    """Retried until it returns an exercise"""
    parts: tuple[str, ...]
    """What the student must find: names in `EVERY_PART`"""
    statement: Callable[[Drawn, Convention], str]
    solution: Callable[[Drawn, Convention], list[str]]


_LINE = ("support_vectors", "w", "b", "margin")
# fmt: off
KINDS: dict[str, Kind[Any]] = {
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
    "tube": Kind(
        "The tube", problem_generators.tube, ("slacks", "roles", "coefficients", "objective"),
        problem_text.ask_tube, problem_text.solve_tube),
}
# fmt: on


def exercise_for(kind: str, student: str, assignment: str = "") -> Exercise | TubeExercise:
    rng = SeededRandom(kind, assignment, normalize_id(student))
    exercise: Exercise | TubeExercise = problem_generators.generate(KINDS[kind].generator, rng)
    return exercise
