"""From the machines' values of f to a class."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.models.machines import Strategy, code_matrix, pairs_of

_DECIMALS = 9
"""Of f. Rounding beyond them, which depends on which class is called positive, must not decide a vote."""
_LARGEST = 1e290


@dataclass(frozen=True)
class Tally:
    """The result of the vote at some points. Each array has an entry for each point."""

    winners: Indices
    lead: Floats
    """How far f must change to change the winner, or less. It falls to 0 at the edge of a region."""
    doubts: dict[str, Floats]
    """For each kind of doubt, a value that is positive where it applies"""


@dataclass(frozen=True)
class Voting:
    strategy: Strategy
    tie_order: Indices
    """The class indices, by their first point. An exact tie goes by this, so that names do not matter."""
    bias: bool

    def winners(self, decisions: Floats) -> Indices:
        """`decisions` is (machines, points)."""
        return (decisions[0] > 0).astype(np.intp) if len(decisions) == 1 else self.tally(decisions).winners

    def tally(self, decisions: Floats) -> Tally:
        if self.strategy == "ovr":
            return self._highest(np.clip(decisions, -_LARGEST, _LARGEST))
        # At most points one class beats every other, and the votes need no counting.
        weakest = np.full((len(self.tie_order), decisions.shape[1]), np.inf)
        for decision, (negative, positive) in zip(decisions, pairs_of(len(weakest), "ovo"), strict=True):
            np.minimum(weakest[positive], decision, out=weakest[positive])
            np.minimum(weakest[negative], -decision, out=weakest[negative])
        lead = np.minimum(weakest.max(axis=0), _LARGEST)
        winners, tied = (np.arange(len(weakest), dtype=float) @ (weakest > 0)).astype(np.intp), -lead
        if len(close := np.flatnonzero(~(lead > 10.0**-_DECIMALS))):
            counted = self._counted(np.clip(decisions[:, close], -_LARGEST, _LARGEST))
            winners[close], lead[close], tied[close] = counted.winners, counted.lead, counted.doubts["tied"]
        return Tally(winners, lead, {"tied": tied})

    def _highest(self, decisions: Floats) -> Tally:
        best, second = _two_highest(decisions)
        # The sign of f counts first, since far from a narrow kernel's points it is tiny.
        rounded = decisions.round(_DECIMALS) + 10.0 ** -(_DECIMALS + 1) * np.sign(decisions)
        return Tally(self._first_best(rounded), best - second, {"unclaimed": -best, "contested": second})

    def _counted(self, decisions: Floats) -> Tally:
        signs = code_matrix(len(self.tie_order), "ovo").T
        # Without a bias, a tiny f is no rounding error, but the tail of a kernel.
        votes = signs @ np.sign(decisions.round(_DECIMALS) if self.bias else decisions)
        is_leading = votes == votes.max(axis=0)
        scores = np.where(is_leading, signs @ decisions, -np.inf)
        (best, second), closest = _two_highest(scores), np.abs(decisions).min(axis=0)
        tied = np.where(is_leading.sum(axis=0) > 1, closest, -closest)
        return Tally(
            self._first_best(scores.round(_DECIMALS)), np.minimum(closest, best - second), {"tied": tied}
        )

    def _first_best(self, scores: Floats) -> Indices:
        winners: Indices = self.tie_order[scores[self.tie_order].argmax(axis=0)]
        return winners


def _two_highest(scores: Floats) -> tuple[Floats, Floats]:
    best, second = scores[0], np.full(scores.shape[1:], -np.inf)
    for row in scores[1:]:
        best, second = np.maximum(best, row), np.maximum(second, np.minimum(best, row))
    return best, second
