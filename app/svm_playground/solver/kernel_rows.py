"""Rows of a Gram matrix, computed when first needed, and f from them."""

from dataclasses import replace

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, PerProblem, as_column, larger
from svm_playground.solver.certificate import Evaluation
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.protocols import NEGLIGIBLE_EXPONENT, KernelFunction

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

    def rows(self, indices: Indices) -> Floats:
        slots = self._slots_of(indices)
        return self._rows.take(slots, axis=0)

    def row(self, index: int) -> Floats:
        slot = self._slots[index] if self._slots[index] >= 0 else self._slots_of(np.array([index]))[0]
        row: Floats = self._rows[slot]
        return row

    def times(self, beta: Floats) -> Floats:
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
        if not len(slots) or slots[slots.argmin()] >= 0:
            return slots
        missing = indices[slots < 0]
        self._reserve(self._count + len(missing))
        for start in range(0, len(missing), _BLOCK_ROWS):
            block = missing[start : start + _BLOCK_ROWS]
            end = self._count + len(block)
            self._write(block, self._rows[self._count : end])
            self._slots[block] = np.arange(self._count, end)
            self._count = end
        return self._slots[indices]

    def _write(self, indices: Indices, rows: Floats) -> None:
        rows[:] = self.space.gram(self._points[indices], self._points)

    def _reserve(self, count: int) -> None:
        if count > len(self._rows):
            size = len(self._slots)
            grown = np.empty((min(size, count * 3 // 2 + _BLOCK_ROWS), size))
            grown[: self._count] = self._rows[: self._count]
            self._rows = grown


class QuickRows(KernelRows):
    """From the kernel's `exponent_factors` where it has them, which leave more rounding error."""

    def __init__(self, mapped: MappedPoints, stride: int = 1) -> None:
        assert mapped.kernel
        super().__init__(mapped.kernel, mapped.points[::stride])
        found = mapped.kernel.exponent_factors(self._points)
        self._factors: Floats | None = found[0] if found else None
        roundings = found[1] if found else 0.0
        self._precision = entry_precision(mapped, mapped.kernel) + roundings * EPSILON
        self._shares = mapped.kernel.size_shares(mapped.points)
        # The same numbers bound the exponents, so with few roundings none is far below 0.
        self._may_underflow = roundings > -20 * NEGLIGIBLE_EXPONENT

    def evaluate(self, beta: Floats) -> Evaluation:
        return scaled_evaluation(self.times(beta), beta, self.largest, self._precision, self._shares)

    def _write(self, indices: Indices, rows: Floats) -> None:
        if self._factors is None:
            super()._write(indices, rows)
            return
        np.dot(self._factors[:4].take(indices, axis=1).T, self._factors[4:], out=rows)
        if self._may_underflow:
            np.maximum(rows, NEGLIGIBLE_EXPONENT, out=rows)
        np.exp(rows, out=rows)


class PairedQuickRows(QuickRows):
    """`rows`, `times` and `evaluate` for a dual that `is_paired`. It stores each point's row once."""

    def __init__(self, mapped: MappedPoints) -> None:
        super().__init__(mapped, stride=2)

    def rows(self, indices: Indices) -> Floats:
        owners = indices // 2
        # Both sides of a point may be asked for, and its row has room only once.
        self._slots_of(np.bincount(owners).nonzero()[0])
        return self._rows.take(self._slots[owners], axis=0).repeat(2, axis=1)

    def times(self, beta: Floats) -> Floats:
        return super().times(beta[::2] + beta[1::2]).repeat(2)


def entry_precision(mapped: MappedPoints, kernel: KernelFunction) -> float:
    """The rounding error in a float64 entry of K, relative to the largest."""
    return 4 * EPSILON + kernel.precision(EPSILON) + mapped.scaling_error * kernel.sharpness


def scaled_evaluation(
    scores: Floats, beta: Floats, largest: PerProblem, precision: PerProblem, shares: Floats | None
) -> Evaluation:
    """From K's largest entry, the `entry_precision`, and the kernel's `size_shares`."""
    scaled = beta if shares is None else beta * shares
    magnitude = largest * np.vecdot(scaled, np.sign(beta))
    found = kernel_evaluation(scores, precision * magnitude, magnitude, beta, scaled)
    if shares is None:
        return found
    return replace(found, score_rounding=found.score_rounding * shares, magnitudes=found.magnitudes * shares)


def kernel_evaluation(
    scores: Floats, rounding: PerProblem, magnitude: PerProblem, beta: Floats, net: Floats
) -> Evaluation:
    """`net` is β summed over equal points. It also takes a batch."""
    norm = larger(np.float64(np.vecdot(beta, scores)), 0.0)
    norm_rounding = rounding * np.float64(np.vecdot(net, net)) ** 0.5
    return Evaluation(scores, as_column(rounding), as_column(magnitude), norm, norm, norm_rounding)
