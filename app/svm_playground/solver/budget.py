"""The time and the iterations that a search may spend."""

from dataclasses import dataclass

from svm_playground.deadline import Deadline


@dataclass
class Budget:
    deadline: Deadline
    limit: int
    spent: int = 0

    @property
    def exhausted(self) -> bool:
        return self.spent >= self.limit or self.deadline.passed
