"""Drawing each kind of problem. Students' problems must never change, so nothing here may.

Each draws its support vectors until their numbers are simple, and then adds points beyond the margin.
All have seven points, three of them on the margin, so they are of like difficulty.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

from svm_playground.course.homework.conventions import CONVENTIONS
from svm_playground.course.homework.exercise import Exercise, Place, Point, SmallSpace, resting_on
from svm_playground.course.homework.seeded_random import Dice

_POINTS = 7
_LARGEST_DENOMINATOR = 12
_PLANE = SmallSpace()


def hard_linear(dice: Dice) -> Exercise | None:
    core = _line(dice)
    return core and _filled(dice, core, reach=5)


def soft_linear(dice: Dice) -> Exercise | None:
    """Three points on the margin settle the line. One lies inside, and one of the other class past it."""
    # Two steps give simple numbers far more often, so they are tried less, or many answers would be alike.
    (w1, w2), b, steps = dice.pick(_grid(2)), dice.below(9) - 4, dice.pick([2, *[3, 4, 5, 6] * 2])
    cost, sign = Fraction(dice.pick([1, 2, 4]), 2), dice.pick((-1, 1))
    # f is counted in whole steps of 1/steps.
    values = {at: w1 * at[0] + w2 * at[1] + b for at in _grid(4)}
    lone, paired = ([at for at, value in values.items() if value == side * steps] for side in (sign, -sign))
    side = dice.pick((-1, 1))
    inside = [at for at, value in values.items() if 0 < side * value < steps]
    if not (w1 and w2 and b and lone and len(paired) > 1 and len(inside) > 1):
        return None
    free = [(dice.pick(lone), sign), *((at, -sign) for at in dice.sample(paired, 2))]
    pair = list(zip(dice.sample(inside, 2), (side, -side), strict=True))
    if not (core := resting_on(free, _PLANE, pair, cost)):
        return None
    scaled = (each.factor(cost) * alpha for each in CONVENTIONS for alpha in core.alphas.values())
    return _filled(dice, core, reach=5) if _are_simple(scaled) else None


def lift(dice: Dice) -> Exercise | None:
    core = _slanted(resting_on(_three(dice, _grid(4)), SmallSpace(is_squared=True)))
    is_fit = core and core.w[0] * core.w[1] > 0 and core.squared_norm <= 1
    return _filled(dice, core, reach=4) if core and is_fit else None


def kernel_dual(dice: Dice) -> Exercise | None:
    space = SmallSpace(gamma=dice.pick([Fraction(1), Fraction(1, 2)]))
    core = resting_on(_three(dice, _grid(2)), space)
    return _filled(dice, core, reach=3) if core and _are_simple([*core.alphas.values(), core.b]) else None


def remove_point(dice: Dice) -> Exercise | None:
    """The removed point lies in the new margin, and was one of the three support vectors."""
    core = _line(dice)
    if not (core and (after := _filled(dice, core, reach=5, count=_POINTS - 1))):
        return None
    intruders = [point for point in product(_grid(5), (-1, 1)) if 0 < after.margin_of(point) < 1]
    for extra in dice.sample(intruders, min(len(intruders), 4)):
        points = dice.sample([*after.points, extra], _POINTS)
        for pair in combinations(core.points, 2):
            old = _slanted(resting_on([extra, *pair], _PLANE))
            if old and all(old.margin_of(point) > 1 for point in points if point not in old.points):
                kept = [point for point in points if point != extra]
                return replace(after, points=kept, before=replace(old, points=points))
    return None


def drawn(attempt: Callable[[Dice], Exercise | None], dice: Dice) -> Exercise:
    while not (exercise := attempt(dice)):
        pass
    return exercise


def _grid(reach: int) -> list[Place]:
    return [(x1, x2) for x1 in range(-reach, reach + 1) for x2 in range(-reach, reach + 1)]


def _three(dice: Dice, places: list[Place]) -> list[Point]:
    sign = dice.pick((-1, 1))
    return list(zip(dice.sample(places, 3), (sign, -sign, -sign), strict=True))


def _line(dice: Dice) -> Exercise | None:
    """Three points whose α are simple too, and whose margin is wide enough to be seen."""
    across, up = dice.pick(_grid(2))
    core = resting_on(_three(dice, [(across + x1, up + x2) for x1, x2 in _grid(2)]), _PLANE)
    is_fit = core and _are_simple(core.alphas.values()) and core.squared_norm <= 5
    return _slanted(core) if is_fit else None


def _are_simple(numbers: Iterable[Fraction | float]) -> bool:
    return all(Fraction(number).denominator <= _LARGEST_DENOMINATOR for number in numbers)


def _slanted(core: Exercise | None) -> Exercise | None:
    """It, if w and b are simple, and none is a 0 that would make the problem easier than others."""
    return core if core and all(line := (*core.w, core.b)) and _are_simple(line) else None


def _filled(dice: Dice, core: Exercise, reach: int, count: int = _POINTS) -> Exercise | None:
    """With points beyond the margin, which even out the classes, and all in a new order."""
    points = list(core.points)
    values = {at: core.score(at) + core.b for at in _grid(reach)}
    while len(points) < count:
        sign = -1 if sum(sign for _, sign in points) > 0 else 1
        taken = {core.space.lift(at) for at, _ in points}
        room = [at for at, value in values.items() if sign * value > 1 and core.space.lift(at) not in taken]
        if len(room) < 3:
            return None
        points.append((dice.pick(room), sign))
    return replace(core, points=dice.sample(points, count))
