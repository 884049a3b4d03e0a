"""A problem on squared paper, as SVG in the points' own units. static/css/diagram.css styles it."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from svm_playground.course.homework.exercise import Exercise, Point, Position

_LABEL_OFFSETS = [(0.42, 0.42), (-0.42, 0.42), (0.42, -0.42), (-0.42, -0.42)]


def diagram(exercise: Exercise, *, is_solved: bool = False) -> str:
    reach = max(abs(part) for at, _ in exercise.shown for part in at) + 1
    steps, edge = range(-reach + 1, reach), reach - 0.3
    grid = "".join(f"M{step} {-edge}V{edge}M{-edge} {step}H{edge}" for step in steps)
    ticks = "".join(
        f'<text x="{step}" y="{edge + 0.42:g}">{label}</text>'
        f'<text x="{-edge - 0.35:g}" y="{-step}">{label}</text>'
        for step, label in ((step, str(step).replace("-", "−")) for step in steps)
    )
    box = f"{-edge:g} {-edge:g} {2 * edge:g} {2 * edge:g}"
    return (
        f'<svg class="diagram" xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="The points on a grid. The table lists them." data-edge="{edge:g}" '
        f'viewBox="{-edge - 0.75:g} {-edge - 0.6:g} {2 * edge + 1.5:g} {2 * edge + 1.4:g}">'
        f'<path class="grid" d="{grid}"/><path class="axes" d="M0 {-edge}V{edge}M{-edge} 0H{edge}"/>'
        f'<g class="ticks">{ticks}<text x="{edge + 0.4:g}">x₁</text><text y="{-edge - 0.3:g}">x₂</text></g>'
        f'<svg class="lines" x="{-edge:g}" y="{-edge:g}" width="{2 * edge:g}" height="{2 * edge:g}" '
        f'viewBox="{box}">'
        f"{_solution(exercise, edge) if is_solved else ''}</svg>"
        f"{''.join(_mark(exercise, point, is_solved=is_solved) for point in exercise.shown)}</svg>"
    )


def _mark(exercise: Exercise, point: Point, *, is_solved: bool) -> str:
    (x1, x2), sign = point
    css_classes = ["point", "positive" if sign > 0 else "negative"]
    css_classes += ["removed"] * (point not in exercise.points) + ["picked"] * (
        is_solved and point in exercise.alphas
    )
    shape = '<circle r="0.17"/>' if sign > 0 else '<rect x="-0.155" y="-0.155" width="0.31" height="0.31"/>'
    across, up = max(
        _LABEL_OFFSETS, key=lambda shift: _clearance((x1 + shift[0], x2 + shift[1]), exercise, point[0])
    )
    return (
        f'<g class="{" ".join(css_classes)}" transform="translate({x1} {-x2})">{shape}'
        f'<circle class="ring" r="0.31"/><text x="{across}" y="{-up}">{exercise.number_of(point)}</text></g>'
    )


def _clearance(position: tuple[float, float], exercise: Exercise, own: Position) -> float:
    """The distance to the nearest other point. A label goes where this is largest."""
    return min(1.5, *(abs(complex(*position) - complex(*at)) for at, _ in exercise.shown if at != own))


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
