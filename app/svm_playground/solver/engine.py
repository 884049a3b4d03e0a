"""What the solver needs from a kind of feature space."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline
from svm_playground.solver.active_set import Basis
from svm_playground.solver.budget import Budget
from svm_playground.solver.certificate import Evaluation


@dataclass(frozen=True)
class Iterate:
    """Where a search stopped."""

    beta: Floats
    converged: bool
    basis: Basis | None = None
    members: Indices | None = None
    """The basis as indices into the whole problem"""
    w: Floats | None = None
    """Where the answer states w itself, and not only through β"""


class Engine(Protocol):
    def cold_start(self, budget: Budget) -> Floats | None:
        """A feasible β near the optimum, from cvxopt; None if it cannot give one."""

    def search(self, start: Floats, budget: Budget) -> Iterator[Iterate]:
        """Run the active set from a feasible β. Each further iterate comes from a slower, finer method."""

    def evaluate(self, beta: Floats, w: Floats | None, deadline: Deadline) -> Evaluation:
        """Compute f afresh from the final numbers."""
