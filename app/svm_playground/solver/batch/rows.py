"""Which points each problem of a batch has, in arrays that are padded to one length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.solver.mapped_points import MappedPoints


@dataclass(frozen=True)
class Rows:
    """Where each problem's points are. Problems with fewer points repeat their first as padding."""

    samples: Sequence[MappedPoints]
    sample_of: Indices
    """(problems,), in rising order"""
    indices: Indices
    """(problems, n), among the points of that sample"""
    copies: int = 1
    """Each point comes so many times in a row"""

    def __getitem__(self, problems: Indices | Mask | slice) -> "Rows":
        """With only the samples that are still needed."""
        own = self.sample_of[problems]
        first, last = (own[0], own[-1]) if len(own) else (0, 0)
        return Rows(self.samples[first : last + 1], own - first, self.indices[problems], self.copies)

    @cached_property
    def single(self) -> "Rows":
        """With each point once."""
        return Rows(self.samples, self.sample_of, np.ascontiguousarray(self.indices[:, :: self.copies]))

    def gathered(self, tables: Sequence[Floats]) -> Floats:
        """From a (d, points) table for each sample to (problems, d, n)."""
        table, indices = tables[0], self.indices
        if len(tables) > 1:
            starts = np.cumsum([0, *(each.shape[1] for each in tables)])
            table, indices = np.hstack(tables), indices + starts[self.sample_of, None]
        return table.take(indices, axis=1).transpose(1, 0, 2)

    def each(self, values: Sequence[Floats | float]) -> Floats:
        """From a value for each sample to one for each problem."""
        return np.array(values, float).take(self.sample_of, axis=0)


def packed(is_member: Mask) -> tuple[Indices, Mask]:
    """Each row's true columns, padded with 0 to one length, and which entries are no padding."""
    columns = is_member.nonzero()[1]
    if len(is_member) == 1:
        return columns[None], np.ones((1, len(columns)), bool)
    counts = is_member.sum(axis=1)
    is_used = np.arange(counts.max()) < counts[:, None]
    members = np.zeros(is_used.shape, np.intp)
    members[is_used] = columns
    return members, is_used


def row_numbers(array: Floats | Indices | Mask) -> Indices:
    """A column, to pair with (problems, k) indices."""
    return np.arange(len(array))[:, None]
