"""Each kind's statement and worked solution, in a course's convention. Points count from 1."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt

from svm_playground.course.homework.conventions import Convention
from svm_playground.course.homework.exercise import Exercise, Point
from svm_playground.course.homework.tube_exercise import TubeExercise
from svm_playground.theory.dual.formatting import NumberFormatter, indexed

_fmt = NumberFormatter()
_number, _ONE = _fmt.number, Fraction(1)
_MARGIN = "The margin is 1/‖w‖."


def ask_line(exercise: Exercise, convention: Convention) -> str:
    if not exercise.space.is_squared:
        return f"Find the hard-margin SVM: minimise {_primal(convention, 'xᵢ')}. {_MARGIN}"
    return (
        "Map each point to φ(x) = (x₁², x₂²), and find the hard-margin SVM there: "
        f"minimise {_primal(convention, 'φ(xᵢ)')}. {_MARGIN}"
    )


def ask_slacks(exercise: Exercise, convention: Convention) -> str:
    symbol, value = convention.parameter(exercise.cost or _ONE)
    return (
        f"With {symbol} = {_number(value)}, the least of {convention.objective(is_hard=False)} subject to "
        f"yᵢ(w·xᵢ + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0 is at {_line(exercise)}. Find each point’s slack ξ, the "
        "multiplier α of its margin constraint, and its role: outside the margin, on it, inside it, or "
        "misclassified."
    )


def ask_dual(exercise: Exercise, convention: Convention) -> str:
    half = "½" if convention.norm == "half" else "¼"
    return (
        f"With the kernel K(x, z) = ({_fmt.sum([(exercise.space.gamma or _ONE, 'x·z')])} + 1)², the dual "
        f"of the hard-margin SVM maximises Σαᵢ − {half}ΣΣαᵢαⱼyᵢyⱼK(xᵢ, xⱼ) subject to αᵢ ≥ 0 and Σαᵢyᵢ = 0. "
        f"Its classifier is f(x) = {_w_factor(convention, None)}ΣαᵢyᵢK(xᵢ, x) + b. "
        f"The support vectors are {_point_list(exercise, exercise.alphas)}. Find α, b and the margin 1/‖w‖."
    )


def ask_removal(exercise: Exercise, convention: Convention) -> str:
    assert exercise.before
    return (
        f"The hard-margin SVM minimises {_primal(convention, 'xᵢ')}. With all the points it has "
        f"{_line(exercise.before)}. Now {_point_list(exercise, _removed(exercise))} is removed. "
        f"Find the new SVM, and each remaining point whose removal would then change nothing. {_MARGIN}"
    )


def ask_tube(exercise: TubeExercise, convention: Convention) -> str:
    symbol, value = convention.parameter(exercise.cost)
    return (
        f"A regression predicts y by f(x) = wx + b. With ε = {_number(exercise.epsilon)} and {symbol} = "
        f"{_number(value)}, the least of {convention.objective(is_hard=False).replace('‖', '')} subject to "
        "yᵢ − f(xᵢ) ≤ ε + ξᵢ, f(xᵢ) − yᵢ ≤ ε + ξᵢ and ξᵢ ≥ 0 is at "
        f"w = {_number(exercise.w)} and b = {_number(exercise.b)}. Find that least value, and each point’s "
        "slack ξ, its role (inside the tube, on its edge, or outside), and β = α − α*, where α and α* are "
        "the multipliers of its first two constraints."
    )


def solve_line(exercise: Exercise, convention: Convention) -> list[str]:
    lift, support = exercise.space.lift, _in_order(exercise, exercise.alphas)
    lifted = ", ".join(_fmt.vector(map(Fraction, lift(at))) for at, _ in exercise.points)
    equations = [
        f"{_fmt.sum([*zip(map(Fraction, lift(at)), ('w₁', 'w₂'), strict=True), (_ONE, 'b')])}"
        f" = {_number(_ONE * sign)}"
        for at, sign in support
    ]
    others = [point for point in exercise.points if point not in support]
    image = "φ(xᵢ)" if exercise.space.is_squared else "xᵢ"
    return [
        *[f"The points map to {lifted}. Plot those."] * exercise.space.is_squared,
        f"The classes come closest at {_point_list(exercise, support)}, so try them as the support vectors.",
        f"Each of them has y·f = 1: {', '.join(equations)}. So {_line(exercise)}.",
        "The other points keep their constraints, "
        f"with y·f = {_comma_list(map(exercise.margin_of, others))}.",
        f"w = {_w_factor(convention, None)}Σαᵢyᵢ{image} and Σαᵢyᵢ = 0 "
        f"hold for {_alphas(exercise, convention)}. These are positive, which proves the line optimal.",
        f"‖w‖² = {_number(exercise.squared_norm)}, so {_margin(exercise)}.",
    ]


def solve_slacks(exercise: Exercise, convention: Convention) -> list[str]:
    cost, lines = exercise.cost or _ONE, []
    factor = convention.factor(cost)
    for point in exercise.points:
        margin, slack = exercise.margin_of(point), _number(exercise.slack_of(point))
        if margin >= 1:
            role = "on the margin" if margin == 1 else "outside the margin, so α = 0"
        else:
            role = f"{'inside the margin' if margin > 0 else 'misclassified'}, "
            role += f"so α is at its limit of {_number(factor * cost)}"
        lines.append(
            f"Point {exercise.number_of(point)} has y·f = {_number(margin)} and ξ = {slack}. It is {role}."
        )
    slacks = sum(map(exercise.slack_of, exercise.points), Fraction(0))
    return [
        "A point’s slack is ξ = max(0, 1 − y·f).",
        *lines,
        f"w = {_w_factor(convention, cost)}Σαᵢyᵢxᵢ and Σαᵢyᵢ = 0 are three equations for the three α on the "
        f"margin. In all, {_alphas(exercise, convention)}.",
        f"‖w‖² = {_number(exercise.squared_norm)} and Σξᵢ = {_number(slacks)}, "
        f"so the objective is {_number(factor * exercise.objective)}.",
    ]


def solve_dual(exercise: Exercise, convention: Convention) -> list[str]:
    support, factor = _in_order(exercise, exercise.alphas), convention.factor(None)
    names = [indexed("α", exercise.number_of(point) - 1) for point in support]
    gram = [[Fraction(exercise.space.product(x, z)) for z, _ in support] for x, _ in support]
    signs = [_ONE * sign for _, sign in support]

    def f_at(row: list[Fraction]) -> str:
        terms = [(sign * entry / factor, name) for sign, entry, name in zip(signs, row, names, strict=True)]
        return _fmt.sum([*terms, (_ONE, "b")], is_given=False)

    equations = [f"{f_at(row)} = {_number(sign)}" for row, sign in zip(gram, signs, strict=True)]
    return [
        f"Among the support vectors, the kernel matrix has the rows {', '.join(map(_fmt.vector, gram))}.",
        f"Each of them has f = y: {', '.join(equations)}.",
        f"With {_fmt.sum(zip(signs, names, strict=True))} = 0, that gives {_alphas(exercise, convention)} "
        f"and b = {_number(exercise.b)}. Every other α is 0.",
        f"At the optimum ‖w‖² = {_w_factor(convention, None)}Σαᵢ = {_number(exercise.squared_norm)}, "
        f"so {_margin(exercise)}.",
    ]


def solve_removal(exercise: Exercise, convention: Convention) -> list[str]:
    assert exercise.before
    idle = [point for point in exercise.points if point not in exercise.alphas]
    return [
        "The removed point had y·f = 1, and held the margin. Without it the margin can widen from "
        f"{_root(1 / exercise.before.squared_norm)}.",
        *solve_line(exercise, convention),
        f"Only the support vectors hold the line, so any of {_point_list(exercise, idle)} could go too.",
    ]


def solve_tube(exercise: TubeExercise, convention: Convention) -> list[str]:
    factor, lines = convention.factor(exercise.cost), []
    betas = {point: factor * exercise.coefficients.get(point, Fraction(0)) for point in exercise.points}
    names = {point: indexed("β", index) for index, point in enumerate(exercise.points)}
    for number, point in enumerate(exercise.points, 1):
        side, excess = "upper" if exercise.side_of(point) > 0 else "lower", exercise.excess_of(point)
        if excess:
            role = f"{'outside' if excess > 0 else 'inside'} the tube, so {names[point]} = "
            role += _number(betas[point]) + ", at its limit" * (excess > 0)
        else:
            role = f"on the {side} edge"
        lines.append(
            f"Point {number} has y − f = {_number(exercise.error_of(point))} and "
            f"ξ = {_number(exercise.slack_of(point))}. It is {role}."
        )
    on_edge = [point for point in exercise.points if not exercise.excess_of(point)]
    known = [point for point in exercise.points if exercise.excess_of(point) > 0]

    def total(power: int) -> str:
        """Σβx^power"""
        terms = [(Fraction(point[0] ** power), names[point]) for point in on_edge]
        rest = sum(point[0] ** power * betas[point] for point in known)
        return _fmt.sum([*terms, (rest, "")], is_given=False)

    return [
        "A point’s slack is ξ = max(0, |y − f| − ε). Its β has the sign of y − f, and is at most "
        f"{_number(factor * exercise.cost)} in size.",
        *lines,
        f"Σβᵢ = 0 and w = {_w_factor(convention, exercise.cost)}Σβᵢxᵢ give {total(0)} = 0 and "
        f"{total(1)} = {_number(factor * exercise.w)}. "
        f"So {' and '.join(f'{names[point]} = {_number(betas[point])}' for point in on_edge)}.",
        f"w² = {_number(exercise.w**2)} and Σξᵢ = {_number(exercise.total_slack)}, "
        f"so the objective is {_number(factor * exercise.objective)}.",
    ]


def _primal(convention: Convention, image: str) -> str:
    return f"{convention.objective(is_hard=True)} subject to yᵢ(w·{image} + b) ≥ 1"


def _w_factor(convention: Convention, cost: Fraction | None) -> str:
    """What multiplies the convention's α to give w."""
    factor = 1 / convention.factor(cost)
    return {_ONE: "", _ONE / 2: "½"}.get(Fraction(factor), _number(factor))


def _line(exercise: Exercise) -> str:
    return f"w = {_fmt.vector(exercise.w)} and b = {_number(exercise.b)}"


def _margin(exercise: Exercise) -> str:
    return f"the margin is 1/‖w‖ = {_root(1 / exercise.squared_norm)}"


def _alphas(exercise: Exercise, convention: Convention) -> str:
    factor = convention.factor(exercise.cost)
    return ", ".join(
        f"{indexed('α', exercise.number_of(point) - 1)} = {_number(factor * exercise.alphas[point])}"
        for point in _in_order(exercise, exercise.alphas)
    )


def _root(square: Fraction) -> str:
    """Such as 3√2/4 ≈ 1.06."""
    whole = square.numerator * square.denominator
    outside = next(each for each in range(isqrt(whole), 0, -1) if whole % each**2 == 0)
    front, inside = Fraction(outside, square.denominator), whole // outside**2
    if inside == 1:
        return _number(front)
    below = f"/{front.denominator}" if front.denominator > 1 else ""
    return f"{front.numerator if front.numerator > 1 else ''}√{inside}{below} ≈ {float(square) ** 0.5:#.3g}"


def _removed(exercise: Exercise) -> list[Point]:
    return [point for point in exercise.shown if point not in exercise.points]


def _in_order(exercise: Exercise, points: Iterable[Point]) -> list[Point]:
    return sorted(points, key=exercise.number_of)


def _point_list(exercise: Exercise, points: Iterable[Point]) -> str:
    numbers = [Fraction(exercise.number_of(point)) for point in _in_order(exercise, points)]
    return f"point{'s' * (len(numbers) > 1)} {_comma_list(numbers)}"


def _comma_list(numbers: Iterable[Fraction]) -> str:
    *others, last = map(_number, numbers)
    return f"{', '.join(others)} and {last}" if others else last
