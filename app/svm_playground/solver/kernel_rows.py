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

    def __init__(self, mapped: MappedPoints, is_paired: bool = False) -> None:
        assert mapped.kernel
        super().__init__(mapped.kernel, mapped.points)
        self._copies = 1 + is_paired
        found = mapped.kernel.exponent_factors(mapped.points[:: self._copies])
        self._factors: Floats | None = found[0] if found else None
        roundings = found[1] if found else 0.0
        self._precision = entry_precision(mapped, mapped.kernel) + roundings * EPSILON
        # The same numbers bound the exponents, so with few roundings none is far below 0.
        self._may_underflow = roundings > -20 * NEGLIGIBLE_EXPONENT

    def evaluate(self, beta: Floats) -> Evaluation:
        shares = self.space.size_shares(self._points)
        return scaled_evaluation(self.times(beta), beta, self.largest, self._precision, shares)

    def _write(self, indices: Indices, rows: Floats) -> None:
        copies = self._copies
        if self._factors is None:
            entries = self.space.gram(self._points[indices], self._points[::copies])
        else:
            left = self._factors[:4].take(indices // copies if copies > 1 else indices, axis=1)
            entries = np.dot(left.T, self._factors[4:], out=rows if copies == 1 else None)
            if self._may_underflow:
                np.maximum(entries, NEGLIGIBLE_EXPONENT, out=entries)
            np.exp(entries, out=entries)
        for copy in range(copies) if entries is not rows else ():
            rows[:, copy::copies] = entries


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
