"""A few recent answers, for a host in which several callers pose the same problem one after another."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from svm_playground.models.model import Prepared
from svm_playground.models.solve import Solved

Identity = tuple[Any, ...]
_KEPT = 3
"""All the classes, one pair of them, and a pinned model."""


def identity_of(prepared: Prepared) -> Identity:
    """Equal for the same problems, however their γ and their weights were spelt."""
    model, machines = prepared.model, prepared.machines()
    space = replace(model.space, gamma=prepared.gamma or "scale").as_fields()
    arrays = prepared.mapped.given_points, prepared.labels, machines.signs, machines.weights
    settings = model.standardize, model.standardize_target, machines.cost, machines.bias, machines.formulation
    return space, settings, [(each.shape, (each + 0.0).tobytes()) for each in arrays]  # JSON may lose a −0.


class RecentFits:
    def __init__(self) -> None:
        self._kept: deque[tuple[Identity, Solved]] = deque(maxlen=_KEPT)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Within this, `fit` looks here before it solves."""
        token = IN_USE.set(self)
        try:
            yield
        finally:
            IN_USE.reset(token)

    def find(self, identity: Identity) -> Solved | None:
        return next((solved for known, solved in self._kept if known == identity), None)

    def keep(self, identity: Identity, solved: Solved) -> None:
        self._kept.append((identity, solved))


IN_USE: ContextVar[RecentFits | None] = ContextVar("recent fits", default=None)
