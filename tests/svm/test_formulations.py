"""Each member of the SVM family through the one solver, against its textbook primal and against libsvm."""

import numpy as np
import pytest
from sklearn.svm import SVR, OneClassSVM

from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models import formulations
from svm_playground.solver.batch.matrices import Rows
from svm_playground.solver.batch.solve import solve_batch
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.resume import resume
from svm_playground.solver.search import search

KERNELS = {
    "linear": lambda X: X @ X.T,
    "poly": lambda X: (0.7 * X @ X.T + 1) ** 3,
    "rbf": lambda X: np.exp(-0.7 * ((X[:, None] - X) ** 2).sum(axis=2)),
}
SHAPES = {
    "cloud": lambda X: X,
    "lattice": lambda X: X.round(),
    "repeats": lambda X: X[np.arange(len(X)) % max(len(X) // 3, 2)],
    "line": lambda X: X[:, :1].round(1) * [1, 0.5],
}
FAMILY = ["classification", "squared_hinge", "regression", "one_class", "smallest_ball"]


class Case:
    def __init__(self, name, kernel, shape, seed, size=None):
        rng = np.random.default_rng([seed, len(name), len(shape)])
        self.X = X = SHAPES[shape](
            rng.uniform(-2, 2, (size or rng.choice([6, 25, 60]), 2)) + [0.5, 3][seed % 2]
        )
        self.name, self.K = name, KERNELS[kernel](X)
        self.weights = rng.choice([1.0, 2.0], len(X)) if seed % 2 else np.ones(len(X))
        self.costs, self.nu, self.epsilon = (
            rng.choice([0.1, 1, 30]) * self.weights,
            rng.choice([0.2, 0.5]),
            seed % 3 / 4,
        )
        self.y = (np.sin(X[:, 0]) + X[:, 1] + rng.normal(0, 0.4, len(X))).round(1 if shape == "cloud" else 0)
        self.signs = np.where(self.y > np.median(self.y), 1.0, -1.0)
        self.signs[:2] = -1, 1
        arguments = {
            "regression": (self.y, self.epsilon, self.costs),
            "one_class": (self.nu, self.weights),
            "smallest_ball": (self.K.diagonal(), self.nu, self.weights),
        }
        formulation = getattr(formulations, name)(*arguments.get(name, (self.signs, self.costs)))
        self.dual, self.rows = (
            formulation.dual,
            np.arange(len(X)) if formulation.rows is None else formulation.rows,
        )
        self.mapped = MappedPoints(X[self.rows], SpaceChoice(kernel=kernel, gamma=0.7, coef0=1).build(X))

    def solved(self, start=None):
        return search(self.mapped, self.dual, start, Deadline.after(120))

    def assert_optimal(self, beta, b):
        """Feasible, and with no gap between the two objectives as textbooks write them."""
        net, alphas, penalties = (
            np.bincount(self.rows, beta),
            np.abs(beta),
            self.weights / self.weights.sum() / self.nu,
        )
        f, norm = self.K @ net + b, net @ self.K @ net
        hinge = np.maximum(1 - self.signs * f, 0)
        if self.name == "classification":
            primal, dual, limits = norm / 2 + self.costs @ hinge, alphas.sum() - norm / 2, self.costs
        elif self.name == "squared_hinge":
            primal, limits = norm / 2 + self.costs @ hinge**2, np.inf
            dual = alphas.sum() - norm / 2 - (alphas**2 / (4 * self.costs)).sum()
        elif self.name == "regression":
            primal, limits = (
                norm / 2 + self.costs @ np.maximum(np.abs(self.y - f) - self.epsilon, 0),
                self.costs,
            )
            dual = self.y @ net - self.epsilon * np.abs(net).sum() - norm / 2
        elif self.name == "one_class":
            primal, dual, limits = norm / 2 + b + penalties @ np.maximum(-f, 0), -norm / 2, penalties
        else:
            distances, squared_radius = self.K.diagonal() - 2 * (f - b) + norm, norm + 2 * b
            primal, limits = squared_radius + penalties @ np.maximum(distances - squared_radius, 0), penalties
            dual = net @ self.K.diagonal() - norm
        assert (np.abs(net) <= limits * (1 + 1e-14)).all()
        assert (beta * self.dual.sides >= 0).all()
        assert beta.sum() == pytest.approx(float(self.name in FAMILY[3:]), abs=1e-9)
        assert primal == pytest.approx(dual, rel=2e-6, abs=1e-11)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", FAMILY)
def test_the_answer_is_proved_and_does_not_depend_on_the_start(name, kernel, shape):
    for seed in range(6):
        case = Case(name, kernel, shape, seed)
        found = case.solved()
        assert found.stop == "proved", seed
        case.assert_optimal(found.candidate.beta, found.candidate.b)
        start = (
            np.random.default_rng(seed).random(len(case.rows))
            * np.minimum(case.dual.bounds, 1)
            * case.dual.sides
        )
        again = case.solved(start).candidate
        assert again.beta == pytest.approx(
            found.candidate.beta, abs=1e-5 * np.abs(again.beta).max() + 1e-12
        ), seed


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", [each for each in FAMILY if each != "squared_hinge"])
def test_the_quick_solvers_take_the_same_dual(name, kernel):
    case = Case(name, kernel, "cloud", 1, size=40)
    rows = Rows([case.mapped], np.zeros(1, int), np.arange(len(case.rows))[None])
    with np.errstate(all="ignore"):
        answers = solve_batch(
            rows, case.dual[None], None, np.ones(1, bool), Deadline.after(120), checks_ties=False
        )
        resumed = resume(case.mapped, case.dual, np.abs(answers.beta[0]))
    assert answers.is_proved[0]
    case.assert_optimal(answers.beta[0], answers.b[0])
    case.assert_optimal(resumed.candidate.beta, resumed.candidate.b)


@pytest.mark.parametrize("size", [50, 900])
def test_regression_and_one_class_agree_with_libsvm(size):
    case = Case("regression", "rbf", "cloud", 2, size)
    peer = SVR(gamma=0.7, C=case.costs[0], epsilon=case.epsilon, tol=1e-8).fit(case.X, case.y)
    assert case.solved().classifier.decision(case.X) == pytest.approx(peer.predict(case.X), abs=2e-3)
    case = Case("one_class", "rbf", "cloud", 2, 2 * size)
    expected = OneClassSVM(gamma=0.7, nu=case.nu, tol=1e-8).fit(case.X).decision_function(case.X)
    assert case.solved().classifier.decision(case.X) == pytest.approx(
        expected / (case.nu * 2 * size), abs=1e-6
    )
