"""The solver's parts that took C, before it saw only each weight's bounds."""

import numpy as np

from app.svm.arrays import Floats
from app.svm.deadline import Deadline
from app.svm.problem import Problem
from app.svm.protocols import KernelFunction
from app.svm.solver import dual_problem, kernel_gram
from app.svm.solver.gram import Gram


class Dual(dual_problem.Dual):
    cost = property(lambda self: float(self.bounds.max()))

    def __init__(
        self, signs: Floats, lower: Floats, upper: Floats, cost: float, bias: bool, total: float = 0
    ):
        super().__init__(signs, lower, upper, bias, total)

    @classmethod
    def of(cls, problem: Problem) -> "Dual":
        return cls(**vars(dual_problem.Dual.of(problem)), cost=problem.cost)


def compact_gram(space: KernelFunction, points: Floats, cost: float, deadline: Deadline) -> Gram | None:
    return kernel_gram.compact_gram(space, points, np.array([cost]), deadline)
