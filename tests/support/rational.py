"""Judging verdicts in exact rational arithmetic, on the caller's own numbers, with none of our code."""

from fractions import Fraction
from math import factorial, isinf, isqrt

import numpy as np

from tests.support.proof import TOLERANCE, cost_of, signs_of

MAPS = {
    "identity": lambda u, v: [(1, u), (1, v)],
    "squares": lambda u, v: [(1, u * u), (1, v * v)],
    "paraboloid": lambda u, v: [(1, u), (1, v), (1, u * u + v * v)],
    "product": lambda u, v: [(1, u), (1, v), (1, u * v)],
    "quadratic": lambda u, v: [(1, u * u), (2, u * v), (1, v * v)],
}


def exact(numbers):
    return np.vectorize(Fraction, otypes=[object])(np.array(numbers, float))


def _powers(request):
    """Of x₁, x₂ and the constant, in each of a polynomial kernel's features."""
    degree = request["degree"]
    powers = [(i, j, degree - i - j) for i in range(degree + 1) for j in range(degree + 1 - i)]
    return [each for each in powers if request["coef0"] or not each[2]]


def _terms(request, u, v):
    if request.get("kernel", "linear") == "linear":
        return MAPS[request.get("feature_map", "identity")](u, v)
    degree, gamma, constant = request["degree"], Fraction(request["gamma"]), Fraction(request["coef0"])
    return [
        (
            factorial(degree)
            // (factorial(i) * factorial(j) * factorial(k))
            * gamma ** (i + j)
            * constant**k,
            u**i * v**j,
        )
        for i, j, k in _powers(request)
    ]


def features(request, scaling=None):
    """φ without its square roots, and the squares of those."""
    points = exact(request["points"])
    if scaling:
        points = (points - exact(scaling["mean"])) / exact(scaling["scale"])
    terms = np.array([_terms(request, *point) for point in points], object)
    return terms[:, :, 1], terms[0, :, 0]


def signed_rows(request):
    """A separator is a θ that has a positive product with each."""
    lifted = features(request)[0]
    constants = np.ones((len(lifted), int(request.get("bias", True))), object)
    return np.hstack([lifted, constants]) * exact(signs_of(request))[:, None]


def has_non_negative_solution(rows, target):
    """Whether Σ xᵢ·rowᵢ = target for some x ≥ 0, by the simplex method with Bland's rule."""
    table = np.column_stack([rows.T, target]) * Fraction(1)
    table[table[:, -1] < 0] *= -1
    basis = list(range(-len(table), 0))
    while True:
        gains = table[np.array(basis) < 0].sum(axis=0)
        if not gains[-1] or not (gains[:-1] > 0).any():
            return not gains[-1]
        column = int((gains[:-1] > 0).argmax())
        *_, row = min(
            (each[-1] / each[column], basis[at], at) for at, each in enumerate(table) if each[column] > 0
        )
        pivot = table[row] / table[row, column]
        table -= np.outer(table[:, column], pivot)
        table[row], basis[row] = pivot, column


def is_separable(request):
    rows = signed_rows(request)
    rows = np.column_stack([rows, np.ones(len(rows), object)])
    return not has_non_negative_solution(rows, [0] * (rows.shape[1] - 1) + [1])


def logistic_has_a_minimum(request):
    rows = signed_rows(request)
    return has_non_negative_solution(rows, -rows.sum(axis=0))


def least_squares(request, strength=0):
    """The least λ/2·‖w‖² + Σ (f − y)², by Gram-Schmidt. The penalty is one more row for each weight."""
    rows, weights = signed_rows(request), features(request)[1]
    measure = np.concatenate([exact(np.ones(len(rows))), Fraction(strength) / 2 / (weights * Fraction(1))])
    columns = list(np.vstack([rows, exact(np.eye(len(weights), rows.shape[1]))]).T)
    residual = exact([1] * len(rows) + [0] * len(weights))
    while columns:
        if norm := (column := columns.pop()) @ (measure * column):
            residual, *columns = (
                each - column * (each @ (measure * column)) / norm for each in (residual, *columns)
            )
    return residual @ (measure * residual)


def margins_of(request, answer):
    """y·f for a stated w and b. A square root in a feature is taken to 40 digits."""
    lifted, weights = features(request, answer.get("scaling"))
    roots = np.array([Fraction(isqrt(int(weight) * 10**80), 10**40) for weight in weights])
    return exact(signs_of(request)) * (lifted @ (roots * exact(answer["w"])) + Fraction(answer["b"]))


def assert_optimal(request, reply):
    (lifted, weights), signs, cost = (
        features(request, reply["scaling"]),
        exact(signs_of(request)),
        cost_of(request),
    )
    alphas = exact(reply["alphas"])
    beta = alphas * signs
    pull = beta @ (lifted - request.get("bias", True) * lifted.sum(axis=0) / len(lifted))
    dual_norm = pull @ (weights * pull)

    def holds(margins, norm):
        primal = norm / 2 + (0 if isinf(cost) else Fraction(cost) * np.maximum(1 - margins, 0).sum())
        return (
            abs(primal - alphas.sum() + dual_norm / 2) <= TOLERANCE * primal
            and (margins[alphas > 0] <= 1 + TOLERANCE).all()
            and (margins[alphas < cost] >= 1 - TOLERANCE).all()
        )

    if reply["w"] is not None:
        assert holds(margins_of(request, reply), exact(reply["w"]) @ exact(reply["w"]))
    elif not holds(signs * (lifted @ (weights * (beta @ lifted)) + Fraction(reply["b"])), dual_norm):
        # Where α lacks the digits, the polynomial states the answer. Its constant term includes b.
        stated = {tuple(term["powers"]): Fraction(term["coefficient"]) for term in reply["polynomial"]}
        stated[0, 0] = stated.get((0, 0), 0) - Fraction(reply["b"])
        coefficients = np.array([stated.pop((i, j), 0) for i, j, _ in _powers(request)], object)
        assert not any(stated.values())
        assert holds(
            signs * (lifted @ coefficients + Fraction(reply["b"])), coefficients @ (coefficients / weights)
        )
