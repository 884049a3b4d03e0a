"""Rows of a Gram matrix, computed when first needed."""

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.solver.protocols import KernelFunction

_BLOCK_ROWS = 32


class KernelRows:
    def __init__(self, space: KernelFunction, points: Floats) -> None:
        self.space, self._points = space, points
        self.largest = space.largest_entry(points)
        self._slots = np.full(len(points), -1)
        self._rows = np.empty((0, len(points)))
        self._count = 0

    def block(self, rows: Indices, columns: Indices) -> Floats:
        slots = self._slots_of(rows)
        return self._rows[slots[:, None], columns]

    def row(self, index: int) -> Floats:
        slot = self._slots[index] if self._slots[index] >= 0 else self._slots_of(np.array([index]))[0]
        row: Floats = self._rows[slot]
        return row

    def combine(self, beta: Floats) -> Floats:
        """K · beta"""
        used = beta.nonzero()[0]
        slots = self._slots_of(used)
        if 3 * len(used) < self._count:
            return beta[used] @ self._rows[slots]
        by_slot = np.zeros(self._count)
        by_slot[slots] = beta[used]
        return by_slot @ self._rows[: self._count]

    def _slots_of(self, indices: Indices) -> Indices:
        slots = self._slots[indices]
        if not len(missing := indices[slots < 0]):
            return slots
        self._reserve(self._count + len(missing))
        for start in range(0, len(missing), _BLOCK_ROWS):
            block = missing[start : start + _BLOCK_ROWS]
            end = self._count + len(block)
            self._rows[self._count : end] = self.space.gram(self._points[block], self._points)
            self._slots[block] = np.arange(self._count, end)
            self._count = end
        return self._slots[indices]

    def _reserve(self, count: int) -> None:
        if count > len(self._rows):
            size = len(self._slots)
            grown = np.empty((min(size, count * 3 // 2 + _BLOCK_ROWS), size))
            grown[: self._count] = self._rows[: self._count]
            self._rows = grown
