"""A problem on squared paper, as SVG in the points' own units. static/css/diagram.css styles it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from contourpy import contour_generator

from svm_playground.course.homework.exercise import Exercise, Position
from svm_playground.course.homework.tube_exercise import TubeExercise

_LABEL_OFFSETS = [(0.42, 0.42), (-0.42, 0.42), (0.42, -0.42), (-0.42, -0.42)]


def diagram(exercise: Exercise | TubeExercise, *, is_solved: bool = False) -> str:
    if isinstance(exercise, TubeExercise):
        marks = {
            at: ["positive"] + ["picked"] * (is_solved and at in exercise.coefficients)
            for at in exercise.points
        }
        return _paper(marks, ("x", "y"), partial(_tube, exercise) if is_solved else None)
    marks = {
        point[0]: ["positive" if point[1] > 0 else "negative"]
        + ["removed"] * (point not in exercise.points)
        + ["picked"] * (is_solved and point in exercise.alphas)
        for point in exercise.shown
    }
    return _paper(marks, ("x₁", "x₂"), partial(_solution, exercise) if is_solved else None)


def _paper(
    marks: dict[Position, list[str]], axes: tuple[str, str], lines: Callable[[float], str] | None
) -> str:
    """`marks` has each point's CSS classes, and `lines` draws out to the paper's edge."""
    reach = max(abs(part) for at in marks for part in at) + 1
    points = "".join(
        _mark(at, number, css_classes, [other for other in marks if other != at])
        for number, (at, css_classes) in enumerate(marks.items(), 1)
    )
    steps, edge = range(-reach + 1, reach), reach - 0.3
    grid = "".join(f"M{step} {-edge}V{edge}M{-edge} {step}H{edge}" for step in steps)
    ticks = "".join(
        _text(step, edge + 0.42, label) + _text(-edge - 0.35, -step, label)
        for step, label in ((step, str(step).replace("-", "−")) for step in steps)
    )
    box = f"{-edge:g} {-edge:g} {2 * edge:g} {2 * edge:g}"
    return (
        f'<svg class="diagram" xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="The points on a grid. The table lists them." data-edge="{edge:g}" '
        f'viewBox="{-edge - 0.75:g} {-edge - 0.6:g} {2 * edge + 1.5:g} {2 * edge + 1.4:g}">'
        f'<path class="grid" d="{grid}"/><path class="axes" d="M0 {-edge}V{edge}M{-edge} 0H{edge}"/>'
        f'<g class="ticks">{ticks}{_text(edge + 0.4, 0, axes[0])}{_text(0, -edge - 0.3, axes[1])}</g>'
        f'<svg class="lines" x="{-edge:g}" y="{-edge:g}" width="{2 * edge:g}" height="{2 * edge:g}" '
        f'viewBox="{box}">'
        f"{lines(edge) if lines else ''}</svg>{points}</svg>"
    )


def _text(x: float, y: float, text: str) -> str:
    """Set large and scaled down, since WebKit draws no font that is a fraction of a unit high."""
    return f'<text transform="translate({x:g} {y:g}) scale(0.025)">{text}</text>'


def _mark(at: Position, number: int, css_classes: list[str], others: list[Position]) -> str:
    square = '<rect x="-0.155" y="-0.155" width="0.31" height="0.31"/>'
    shape = square if "negative" in css_classes else '<circle r="0.17"/>'

    def clearance(shift: tuple[float, float]) -> float:
        """The distance to the nearest other point. The label goes where this is largest."""
        return min(1.5, *(abs(complex(*at) + complex(*shift) - complex(*other)) for other in others))

    across, up = max(_LABEL_OFFSETS, key=clearance)
    return (
        f'<g class="point {" ".join(css_classes)}" transform="translate({at[0]} {-at[1]})">{shape}'
        f'<circle class="ring" r="0.31"/>{_text(across, -up, str(number))}</g>'
    )


def _tube(exercise: TubeExercise, edge: float) -> str:
    def path(css_class: str, shift: Fraction) -> str:
        left, right = (-float(exercise.w * x + exercise.b + shift) for x in (-edge, edge))
        return f'<path class="{css_class}" d="M{-edge:g} {left:g} {edge:g} {right:g}"/>'

    edges = (path("margin positive", side * exercise.epsilon) for side in (-1, 1))
    return "".join(edges) + path("boundary", Fraction(0))


def _solution(exercise: Exercise, edge: float) -> str:
    axis = np.linspace(-edge, edge, 81)
    grid: Any = np.meshgrid(axis, axis)
    # f is a quadratic in every one of these spaces, so its values at six positions give it everywhere.
    positions = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1)]
    known = [float(exercise.score(at) + exercise.b) for at in positions]
    coefficients = np.linalg.solve([_monomials(*at) for at in positions], known)
    values = sum(
        coefficient * term for coefficient, term in zip(coefficients, _monomials(*grid), strict=True)
    )
    levels: Any = contour_generator(axis, axis, values)
    paths = {
        css_class: "".join(
            "M" + " ".join(f"{x:.2f} {-y:.2f}" for x, y in line) for line in levels.lines(level)
        )
        for level, css_class in ((-1, "margin negative"), (1, "margin positive"), (0, "boundary"))
    }
    return "".join(f'<path class="{css_class}" d="{path}"/>' for css_class, path in paths.items())


def _monomials(x1: Any, x2: Any) -> list[Any]:
    return [1, x1, x2, x1 * x1, x1 * x2, x2 * x2]
