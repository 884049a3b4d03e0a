"""A small problem written out with its own numbers, from the constraints to each point's KKT case."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.solution import Solution
from svm_playground.theory.dual.exact_solution import ExactSolution, dot, exact_solution
from svm_playground.theory.dual.formatting import Number, NumberFormatter, as_tex, indexed

MAX_POINTS = 10
_ONE = Fraction(1)

Line = tuple[str, str]
"""Words, and then maths"""


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[Line]


@dataclass(frozen=True)
class Written:
    sections: list[Section]
    exact: bool
    tex: str


def written(solution: Solution, gram: Floats) -> Written:
    """`gram` covers only the points of positive sample weight. They keep their original numbers."""
    present = np.flatnonzero(solution.problem.bounds).tolist()
    writer = _Writer(exact_solution(solution.without_absent(), gram), present, bias=solution.problem.bias)
    sections = [
        Section("The primal", writer.primal()),
        Section("The Lagrangian", writer.lagrangian()),
        Section("The dual", writer.dual()),
        Section("The answer", writer.answer()),
        Section("The KKT conditions", writer.cases()),
    ]
    paragraphs = [
        f"\\paragraph{{{section.title}}}\n"
        + "\\\\\n".join(f"{words} ${as_tex(maths)}$".strip() for words, maths in section.lines)
        for section in sections
    ]
    note = ["Decimals are rounded to four digits."] * writer.formatter.has_rounded
    return Written(sections, not writer.formatter.has_rounded, "\n\n".join(paragraphs + note) + "\n")


class _Writer:
    def __init__(self, numbers: ExactSolution, indices: list[int], *, bias: bool) -> None:
        self.numbers, self.indices, self.bias, self.formatter = numbers, indices, bias, NumberFormatter()
        self.points = range(len(indices))

    def primal(self) -> list[Line]:
        slack = " − {}" if self.numbers.bounds else ""
        lines = [
            (self._point(i), f"{self.formatter.sum(self._margin(i))} ≥ 1{slack.format(self._name('ξ', i))}")
            for i in self.points
        ]
        signs = [("and every", "ξᵢ ≥ 0")] if slack else []
        return [("Minimise", self.formatter.sum(self._objective())), *lines, *signs]

    def lagrangian(self) -> list[Line]:
        terms, is_soft = self._objective(), bool(self.numbers.bounds)
        for i in self.points:
            excess = self.formatter.sum([*self._margin(i), (-_ONE, ""), (_ONE * is_soft, self._name("ξ", i))])
            terms.append((-_ONE, f"{self._name('α', i)}({excess})"))
        terms += [(-_ONE * is_soft, self._name("μ", i) + self._name("ξ", i)) for i in self.points]
        conditions = ["w = Σαᵢyᵢφᵢ", *["Σαᵢyᵢ = 0"] * self.bias, *["αᵢ + μᵢ = Cᵢ"] * is_soft]
        return [("", f"L = {self.formatter.sum(terms)}"), ("It is stationary where", ", ".join(conditions))]

    def dual(self) -> list[Line]:
        signs, gram, bounds = self.numbers.signs, self.numbers.gram, self.numbers.bounds
        names = [self._name("α", i) for i in self.points]
        squared_norm = self.formatter.sum(
            (gram[i][i], f"{names[i]}²")
            if i == j
            else (2 * signs[i] * signs[j] * gram[i][j], names[i] + names[j])
            for i, j in combinations_with_replacement(self.points, 2)
        )
        balance = [("with", f"{self.formatter.sum(zip(map(Fraction, signs), names, strict=True))} = 0")]
        limits = [self.formatter.number(bound, is_given=True) for bound in bounds or []]
        if len(set(limits)) > 1:
            ranges = ", ".join(f"0 ≤ {name} ≤ {limit}" for name, limit in zip(names, limits, strict=True))
        else:
            ranges = f"0 ≤ αᵢ ≤ {limits[0]}" if limits else "αᵢ ≥ 0"
        objective = ("Maximise", f"{' + '.join(names)} − ½({squared_norm})")
        return [objective, *balance * self.bias, ("and" if self.bias else "with", ranges)]

    def answer(self) -> list[Line]:
        numbers, formatter = self.numbers, self.formatter
        alphas = ", ".join(
            f"{self._name('α', i)} = {formatter.number(numbers.alphas[i])}" for i in self.points
        )
        if features := numbers.features:
            images = [
                formatter.vector(features[i], is_given=True) if numbers.alphas[i] else "" for i in self.points
            ]
            total = (
                f" = {formatter.vector(dot(numbers.betas, column) for column in zip(*features, strict=True))}"
            )
        else:
            images, total = [self._name("φ", i) for i in self.points], ""
        w = formatter.sum(zip(numbers.betas, images, strict=True), is_given=False)
        return [("", alphas), ("", f"w = {w}{total}"), *([self._bias()] if self.bias else [])]

    def cases(self) -> list[Line]:
        return [self._case(i) for i in self.points]

    def _bias(self) -> Line:
        numbers, b = self.numbers, self.formatter.number(self.numbers.b)
        free = [i for i in self.points if numbers.alphas[i] and not numbers.is_at_limit(i)]
        if not free:
            return "No support vector is free, so take the middle of the optimal range:", f"b = {b}"
        i = free[0]
        difference = self.formatter.sum(
            [(_ONE * numbers.signs[i], ""), (-numbers.score(i), "")], is_given=False
        )
        steps = f"b = {self._name('y', i)} − w·{self._name('φ', i)} = {difference} = {b}"
        return f"Point {self.indices[i] + 1} is a free support vector, so", steps

    def _case(self, i: int) -> Line:
        numbers, alpha = self.numbers, self._name("α", i)
        margin = f"y·f = {self.formatter.number(numbers.margin(i))}"
        if not numbers.alphas[i]:
            return self._point(i), f"{alpha} = 0, {margin} ≥ 1"
        limit = numbers.bounds and self.formatter.number(numbers.bounds[i], is_given=True)
        if numbers.is_at_limit(i):
            return self._point(i), f"{alpha} = {limit}, {margin} ≤ 1"
        return self._point(i), f"0 < {alpha} < {limit}, y·f = 1" if limit else f"{alpha} > 0, y·f = 1"

    def _objective(self) -> list[tuple[Number, str]]:
        features, bounds = self.numbers.features, self.numbers.bounds or []
        squares = features and " + ".join(f"{indexed('w', axis)}²" for axis in range(len(features[0])))
        slacks = [(bound, self._name("ξ", i)) for i, bound in enumerate(bounds)]
        return [(_ONE, f"½({squares})" if squares else "½‖w‖²"), *slacks]

    def _margin(self, i: int) -> list[tuple[Number, str]]:
        """The terms of y·f."""
        sign, features = _ONE * self.numbers.signs[i], self.numbers.features
        if features:
            terms = [(sign * value, indexed("w", axis)) for axis, value in enumerate(features[i])]
        else:
            terms = [(sign, f"w·{self._name('φ', i)}")]
        return [*terms, (sign * self.bias, "b")]

    def _name(self, letter: str, i: int) -> str:
        return indexed(letter, self.indices[i])

    def _point(self, i: int) -> str:
        return f"Point {self.indices[i] + 1}:"
