"""Rows of one problem's K, kept for as long as there is room for them."""

from collections.abc import Callable, Iterator

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.deadline import Deadline

Product = Callable[[Floats], Floats]
Entries = Callable[[Indices, Indices | slice], Floats]
"""K at these rows and columns"""

_MOST_ENTRIES = 20_000_000
"""160 MB. Only the rows that are written take memory."""
_ALL_AT_ONCE = 200
"""With so few points, one product gives the whole matrix sooner than several give parts of it."""
_ROWS_AT_ONCE = 256
_FLOP_SECONDS = 1e-10


class OutOfTimeError(Exception):
    """The deadline passed in the middle of a product."""


def require_time_to_factor(size: int, deadline: Deadline) -> None:
    if _FLOP_SECONDS * size**3 / 3 >= deadline.remaining:
        raise OutOfTimeError


class RowCache:
    def __init__(self, entries: Entries, diagonal: Floats, deadline: Deadline) -> None:
        self.entries, self.diagonal, self.deadline, count = entries, diagonal, deadline, len(diagonal)
        if count <= _ALL_AT_ONCE:
            self._slots = np.arange(count)
            self._rows, self._used = entries(self._slots, slice(None)), count
        else:
            self._slots = np.full(count, -1)
            self._rows, self._used = np.empty((min(count, _MOST_ENTRIES // count), count)), 0
        self._owners = np.arange(len(self._rows))

    @classmethod
    def of_matrix(cls, gram: Floats, deadline: Deadline) -> "RowCache":
        return cls(lambda left, right: gram[left][:, right], gram.diagonal(), deadline)

    def block(self, members: Indices) -> Floats:
        """K among these points. Their rows take the place of others, if need be."""
        self._keep(members)
        slots = self._slots[members]
        if slots.min(initial=0) < 0:
            return self.entries(members, members)
        block = np.empty((len(members), len(members)))
        for start in range(0, len(members), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            self._rows.take(slots[part, None] * len(self._slots) + members, out=block[part], mode="clip")
        return block

    def system(self, members: Indices) -> tuple[Floats, Product]:
        """K among these points, whose rows must all fit, and a function for Kβ from their coefficients."""
        if self._used < len(self._slots):
            self._keep(members)
        rows = self._rows.take(self._slots[members], axis=0)
        return rows.take(members, axis=1), lambda beta: beta.dot(rows)

    def among(self, kept: Indices) -> "RowCache":
        return RowCache(
            lambda left, right: self.entries(kept[left], kept[right]), self.diagonal[kept], self.deadline
        )

    def times(self, beta: Floats) -> Floats:
        used = beta.nonzero()[0]
        if self._used < len(self._slots):
            self._store(used[self._slots[used] < 0][: len(self._rows) - self._used])
        slots = self._slots[used]
        is_stored = slots >= 0
        if 4 * len(used) < self._used:
            scores = beta[used[is_stored]] @ self._rows[slots[is_stored]]
        else:
            scores = beta[self._owners[: self._used]] @ self._rows[: self._used]
        for block in self._in_blocks(used[~is_stored]):
            scores += beta[block] @ self.entries(block, slice(None))
        return scores

    def _keep(self, members: Indices) -> None:
        missing = members[self._slots[members] < 0]
        if len(missing):
            room = len(self._rows) - self._used
            self._store(missing[:room])
            if len(missing := missing[room:]):
                stale = np.flatnonzero(~np.isin(self._owners, members))[: len(missing)]
                self._slots[self._owners[stale]] = -1
                self._write(missing[: len(stale)], stale)

    def _store(self, indices: Indices) -> None:
        self._write(indices, np.arange(self._used, self._used + len(indices)))
        self._used += len(indices)

    def _write(self, indices: Indices, slots: Indices) -> None:
        start = 0
        for block in self._in_blocks(indices):
            own, start = slots[start : start + len(block)], start + len(block)
            self._rows[own] = self.entries(block, slice(None))
            self._slots[block], self._owners[own] = own, block

    def _in_blocks(self, indices: Indices) -> Iterator[Indices]:
        for start in range(0, len(indices), _ROWS_AT_ONCE):
            if self.deadline.passed:
                raise OutOfTimeError
            yield indices[start : start + _ROWS_AT_ONCE]


class FeatureRows:
    """For fewer features than points, where K is best never formed."""

    def __init__(self, features: Floats) -> None:
        """`features` is (n, d)."""
        self._features, self.diagonal = features, np.vecdot(features, features)

    def system(self, members: Indices) -> tuple[Floats, Product]:
        own = self._features.take(members, axis=0)
        return own.dot(own.T), lambda beta: self._features.dot(beta.dot(own))

    def times(self, beta: Floats) -> Floats:
        scores: Floats = self._features.dot(beta.dot(self._features))
        return scores


class PairedRows:
    """The same for a dual that `is_paired`, from a cache with a row for each point."""

    def __init__(self, points: RowCache) -> None:
        self._points, self.diagonal, self.deadline = points, points.diagonal.repeat(2), points.deadline

    def entries(self, left: Indices, right: Indices) -> Floats:
        return self._points.entries(left // 2, right // 2)

    def block(self, members: Indices) -> Floats:
        owners, positions = np.unique(members // 2, return_inverse=True)
        block = self._points.block(owners)
        return block if len(owners) == len(members) else block[positions][:, positions]

    def among(self, kept: Indices) -> "PairedRows":
        """`kept` holds whole pairs."""
        return PairedRows(self._points.among(kept[::2] // 2))

    def times(self, beta: Floats) -> Floats:
        return self._points.times(beta[::2] + beta[1::2]).repeat(2)
