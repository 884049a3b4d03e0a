"""A small problem and its answer in fractions, where those can be proved to be the answer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from svm_playground.arrays import Floats
from svm_playground.models.solution import Solution
from svm_playground.theory.dual.formatting import Number, simple_fraction

_SOLVER_ERROR = 1e-6
_CANCELLED = 1e-13
_MOST_LISTED_FEATURES = 12
"""With more, the problem is written in inner products, as a kernel's is."""


def dot(left: Iterable[Number], right: Iterable[Number]) -> Number:
    """Floats that cancel down to their rounding give 0."""
    terms = [one * other for one, other in zip(left, right, strict=True) if one and other]
    total: Number = sum(terms, Fraction(0))
    is_noise = isinstance(total, float) and abs(total) <= _CANCELLED * sum(abs(float(each)) for each in terms)
    return 0.0 if is_noise else total


@dataclass(frozen=True)
class ExactSolution:
    signs: list[int]
    features: list[list[Number]] | None
    gram: list[list[Number]]
    bounds: list[Number] | None
    """None for a hard margin"""
    alphas: list[Number]
    b: Number

    @property
    def betas(self) -> list[Number]:
        return [alpha * sign for alpha, sign in zip(self.alphas, self.signs, strict=True)]

    def score(self, index: int) -> Number:
        """w·φ"""
        return dot(self.betas, self.gram[index])

    def margin(self, index: int) -> Number:
        return self.signs[index] * (self.score(index) + self.b)

    def is_at_limit(self, index: int) -> bool:
        return self.bounds is not None and float(self.alphas[index]) == float(self.bounds[index])

    def is_optimal(self, *, bias: bool) -> bool:
        """The KKT conditions, with no tolerance."""
        margins = [self.margin(index) for index in range(len(self.signs))]
        return (
            all(isinstance(each, Fraction) for each in (*margins, *self.alphas))
            and not (bias and dot(self.alphas, map(Fraction, self.signs)))
            and all(alpha <= bound for alpha, bound in zip(self.alphas, self.bounds or [], strict=False))
            and all(
                (margin >= 1 or self.is_at_limit(index)) and (margin <= 1 or not self.alphas[index])
                for index, margin in enumerate(margins)
            )
        )


def exact_solution(solution: Solution, gram: Floats) -> ExactSolution:
    """Exact if fractions satisfy KKT, else floats. `solution` is optimal, with no absent points."""
    problem = solution.problem
    is_listed = not problem.space.is_kernel and problem.lifted.shape[1] <= _MOST_LISTED_FEATURES
    features = _as_fractions(problem.lifted.astype(float)) if is_listed else None
    products = [[simple_fraction(dot(a, b)) for b in features] for a in features] if features else None
    rounded = ExactSolution(
        problem.signs.astype(int).tolist(),
        features,
        products or _as_fractions(gram),
        None if problem.is_hard else _as_fractions(problem.bounds[None])[0],
        [alpha or Fraction(0) for alpha in solution.alphas.tolist()],
        solution.classifier.b,
    )
    b = Fraction(0) if abs(float(rounded.b)) < _SOLVER_ERROR else simple_fraction(rounded.b, _SOLVER_ERROR)
    exact = replace(rounded, alphas=[simple_fraction(alpha, _SOLVER_ERROR) for alpha in rounded.alphas], b=b)
    return exact if exact.is_optimal(bias=problem.bias) else rounded


def _as_fractions(table: Floats) -> list[list[Number]]:
    return [[simple_fraction(value) for value in row] for row in table.tolist()]
