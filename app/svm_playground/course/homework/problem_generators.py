"""Random problems of each kind. Students' problems must never change, so keep the order of random calls.

Each generator draws support vectors, gives None unless the solution is in simple fractions, and then adds
points beyond the margin.
All have seven points, three of them on the margin or two on the tube, so they are of like difficulty.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from typing import TypeVar

from svm_playground.course.homework.conventions import CONVENTIONS
from svm_playground.course.homework.exercise import Exercise, Point, Position, SmallSpace, solve_for_support
from svm_playground.course.homework.seeded_random import SeededRandom
from svm_playground.course.homework.tube_exercise import TubeExercise

Drawn = TypeVar("Drawn", bound=Exercise | TubeExercise)

_POINTS = 7
_LARGEST_DENOMINATOR = 12
_PLANE = SmallSpace()


def hard_linear(rng: SeededRandom) -> Exercise | None:
    core = _linear_core(rng)
    return core and _with_outer_points(rng, core, reach=5)


def soft_linear(rng: SeededRandom) -> Exercise | None:
    """Three free support vectors, one point inside the margin, and one that is misclassified."""
    # steps = 2 is accepted far more often, so it is drawn less, or many answers would be alike.
    (w1, w2), b, steps = rng.pick(_grid(2)), rng.below(9) - 4, rng.pick([2, *[3, 4, 5, 6] * 2])
    cost, sign = Fraction(rng.pick([1, 2, 4]), 2), rng.pick((-1, 1))
    # f is counted in whole steps of 1/steps.
    values = {at: w1 * at[0] + w2 * at[1] + b for at in _grid(4)}
    lone, paired = ([at for at, value in values.items() if value == side * steps] for side in (sign, -sign))
    side = rng.pick((-1, 1))
    inside = [at for at, value in values.items() if 0 < side * value < steps]
    if not (w1 and w2 and b and lone and len(paired) > 1 and len(inside) > 1):
        return None
    free = [(rng.pick(lone), sign), *((at, -sign) for at in rng.sample(paired, 2))]
    pair = list(zip(rng.sample(inside, 2), (side, -side), strict=True))
    if not (core := solve_for_support(free, _PLANE, pair, cost)):
        return None
    scaled = (each.factor(cost) * alpha for each in CONVENTIONS for alpha in core.alphas.values())
    return _with_outer_points(rng, core, reach=5) if _are_simple(scaled) else None


def lift(rng: SeededRandom) -> Exercise | None:
    core = _if_simple_line(solve_for_support(_random_support(rng, _grid(4)), SmallSpace(is_squared=True)))
    is_suitable = core and core.w[0] * core.w[1] > 0 and core.squared_norm <= 1
    return _with_outer_points(rng, core, reach=4) if core and is_suitable else None


def kernel_dual(rng: SeededRandom) -> Exercise | None:
    space = SmallSpace(gamma=rng.pick([Fraction(1), Fraction(1, 2)]))
    core = solve_for_support(_random_support(rng, _grid(2)), space)
    return (
        _with_outer_points(rng, core, reach=3)
        if core and _are_simple([*core.alphas.values(), core.b])
        else None
    )


def remove_point(rng: SeededRandom) -> Exercise | None:
    """The removed point lies in the new margin, and was one of the three support vectors."""
    core = _linear_core(rng)
    if not (core and (after := _with_outer_points(rng, core, reach=5, count=_POINTS - 1))):
        return None
    intruders = [point for point in product(_grid(5), (-1, 1)) if 0 < after.margin_of(point) < 1]
    for extra in rng.sample(intruders, min(len(intruders), 4)):
        points = rng.sample([*after.points, extra], _POINTS)
        for pair in combinations(core.points, 2):
            old = _if_simple_line(solve_for_support([extra, *pair], _PLANE))
            if old and all(old.margin_of(point) > 1 for point in points if point not in old.points):
                kept = [point for point in points if point != extra]
                return replace(after, points=kept, before=replace(old, points=points))
    return None


def tube(rng: SeededRandom) -> TubeExercise | None:
    """Two points on the tube's edge, two outside it and three inside, each at an x of its own."""
    halves = rng.pick([-3, -2, -1, 1, 2, 3]), rng.pick([-4, -3, -2, -1, 1, 2, 3, 4]), rng.pick([1, 2, 3])
    w, b, epsilon = (Fraction(each, 2) for each in halves)
    line = TubeExercise(w, b, epsilon, cost=Fraction(rng.pick([1, 2, 4]), 2))
    # In halves, as whole numbers, which is many times faster.
    excesses = {(x, y): abs(2 * y - halves[0] * x - halves[1]) - halves[2] for x, y in _grid(5)}
    points: list[Position] = []
    for least, most in [(0, 0)] * 2 + [(1, 6)] * 2 + [(-3, -1)] * 3:
        taken = {x for x, _ in points}
        if not (
            room := [at for at, each in excesses.items() if least <= each <= most and at[0] not in taken]
        ):
            return None
        points.append(rng.pick(room))
    if not (core := line.held_by(points[:2], points[2:4])):
        return None
    asked = [*core.coefficients.values(), core.objective]
    is_simple = _are_simple(each.factor(core.cost) * number for each in CONVENTIONS for number in asked)
    return replace(core, points=sorted(points)) if is_simple else None


def generate(generator: Callable[[SeededRandom], Drawn | None], rng: SeededRandom) -> Drawn:
    while not (exercise := generator(rng)):
        pass
    return exercise


def _grid(reach: int) -> list[Position]:
    return [(x1, x2) for x1 in range(-reach, reach + 1) for x2 in range(-reach, reach + 1)]


def _random_support(rng: SeededRandom, positions: list[Position]) -> list[Point]:
    sign = rng.pick((-1, 1))
    return list(zip(rng.sample(positions, 3), (sign, -sign, -sign), strict=True))


def _linear_core(rng: SeededRandom) -> Exercise | None:
    """Three points whose α are simple too, and whose margin is wide enough to be seen."""
    across, up = rng.pick(_grid(2))
    core = solve_for_support(_random_support(rng, [(across + x1, up + x2) for x1, x2 in _grid(2)]), _PLANE)
    is_suitable = core and _are_simple(core.alphas.values()) and core.squared_norm <= 5
    return _if_simple_line(core) if is_suitable else None


def _are_simple(numbers: Iterable[Fraction | float]) -> bool:
    return all(Fraction(number).denominator <= _LARGEST_DENOMINATOR for number in numbers)


def _if_simple_line(core: Exercise | None) -> Exercise | None:
    """None unless w and b are simple fractions. A 0 among them would make the problem too easy."""
    return core if core and all(line := (*core.w, core.b)) and _are_simple(line) else None


def _with_outer_points(
    rng: SeededRandom, core: Exercise, reach: int, count: int = _POINTS
) -> Exercise | None:
    """Adds points beyond the margin, balancing the classes, and shuffles them all."""
    points = list(core.points)
    values = {at: core.score(at) + core.b for at in _grid(reach)}
    while len(points) < count:
        sign = -1 if sum(sign for _, sign in points) > 0 else 1
        taken = {core.space.lift(at) for at, _ in points}
        room = [at for at, value in values.items() if sign * value > 1 and core.space.lift(at) not in taken]
        if len(room) < 3:
            return None
        points.append((rng.pick(room), sign))
    return replace(core, points=rng.sample(points, count))
