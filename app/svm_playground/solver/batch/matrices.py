"""The kernel matrices of a batch, and f from them with a bound on its rounding error."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Protocol

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices, Mask, as_column
from svm_playground.solver.batch.rows import Rows, packed, row_numbers
from svm_playground.solver.certificate import Evaluation
from svm_playground.solver.kernel_rows import entry_precision, scaled_evaluation
from svm_playground.solver.mapped_points import MappedPoints
from svm_playground.solver.protocols import NEGLIGIBLE_EXPONENT, Features
from svm_playground.solver.row_cache import Product

_BLOCK_ENTRIES = 1 << 16
"""Of a kernel matrix at a time, so that they stay in the processor's cache."""
_INDEPENDENT = 1e-12
"""For the least eigenvalue of the Gram matrix of features that are scaled to at most 1."""


class Matrices(Protocol):
    @property
    def largest(self) -> Floats:
        """At least the largest entry of each K"""

    def __getitem__(self, problems: Indices | Mask | slice) -> "Matrices": ...

    def times(self, beta: Floats) -> Floats: ...

    def block(self, members: Indices) -> tuple[Floats, Product]:
        """K among these (problems, k) points, and a function that gives Kβ from their k coefficients."""

    def evaluate(self, beta: Floats) -> Evaluation: ...

    def are_independent(self, is_member: Mask, sums: Floats) -> Mask:
        """True only where these points' features surely are, with the (problems, k, n) `sums` as k more."""


def _along_any_direction(points: Floats) -> Floats:
    """Not by BLAS, which may round equal rows differently."""
    projections: Floats = (points * _direction(points.shape[1])).sum(axis=1)
    return projections


@lru_cache(16)
def _direction(width: int) -> Floats:
    return 2 + np.sin(np.arange(width) ** 2)


def _are_definite(grams: Floats, is_used: Mask, least: Floats | float) -> Mask:
    """Whether each matrix, without its padding, has no eigenvalue below `least`. Overwrites them."""
    grams *= is_used[:, None] & is_used[:, :, None]
    np.einsum("...ii->...i", grams)[:] += np.where(is_used, -as_column(least), 1.0)
    with suppress(np.linalg.LinAlgError):
        return np.asarray(np.isfinite(np.linalg.cholesky(grams)).all(axis=(1, 2)))
    if len(grams) == 1:
        return np.zeros(1, bool)
    return np.asarray(np.linalg.eigvalsh(grams).min(axis=1, initial=1.0) > 0)


def _formula_errors(mapped: MappedPoints) -> Floats:
    """For each feature, the largest error that a typed formula leaves in float64."""
    errors = mapped.features.rounding_errors(mapped.points, bool(mapped.unscaled))
    largest: Floats = errors[0] if len(errors) == 1 else errors.max(axis=0)
    return largest


@dataclass(frozen=True)
class FeatureMatrices:
    """K = ΦᵀΦ, which is never formed."""

    features: Floats
    """(problems, d, n)"""
    sizes: Floats
    """(problems, d): the largest that each feature gets"""
    errors: Floats
    """(problems, d): a bound on each feature's rounding error"""
    largest: Floats
    is_stated_by_beta: bool

    @classmethod
    def of(cls, rows: Rows) -> "FeatureMatrices":
        spaces = [sample.features for sample in rows.samples]
        features = rows.gathered([sample.features.float_lift(sample.points) for sample in rows.samples])
        formula_errors = rows.each([_formula_errors(sample) for sample in rows.samples])
        return cls._of(features, formula_errors, max(spaces, key=lambda each: each.roundings))

    @classmethod
    def of_one(cls, mapped: MappedPoints) -> "FeatureMatrices":
        """With no axis for the problems, which suits `rows`, `times` and `evaluate`."""
        space = mapped.features
        return cls._of(space.float_lift(mapped.points), _formula_errors(mapped), space)

    @classmethod
    def _of(cls, features: Floats, formula_errors: Floats | float, space: Features) -> "FeatureMatrices":
        sizes = np.abs(features).max(axis=-1)
        errors = (4 + 2 * space.roundings + space.is_kernel) * EPSILON * sizes + formula_errors
        is_stated_by_beta = space.is_kernel and not space.is_stated_by_polynomial
        return cls(features, sizes, errors, np.vecdot(sizes, sizes), is_stated_by_beta)

    def rows(self, indices: Indices) -> Floats:
        rows: Floats = self.features.take(indices, axis=1).T.dot(self.features)
        return rows

    def __getitem__(self, problems: Indices | Mask | slice) -> "FeatureMatrices":
        arrays = self.features[problems], self.sizes[problems], self.errors[problems], self.largest[problems]
        return FeatureMatrices(*arrays, self.is_stated_by_beta)

    def times(self, beta: Floats) -> Floats:
        scores: Floats = np.vecmat(np.matvec(self.features, beta), self.features)
        return scores

    def block(self, members: Indices) -> tuple[Floats, Product]:
        own = self.features[row_numbers(members), :, members]
        return own @ own.transpose(0, 2, 1), lambda beta: np.vecmat(np.vecmat(beta, own), self.features)

    def evaluate(self, beta: Floats, scores: Floats | None = None) -> Evaluation:
        """`scores` is of no use here, since f must come from w."""
        w, total = np.matvec(self.features, beta), as_column(np.abs(beta).sum(axis=-1))
        w_errors = total * self.errors
        w[np.abs(w) <= w_errors] = 0  # so that a boundary along an axis is exact
        norm, sizes = np.vecdot(w, w), np.abs(w)
        # Setting a component to 0 may have doubled its error.
        norm_rounding = 4 * np.vecdot(w_errors, sizes + w_errors)
        if self.is_stated_by_beta:
            sizes = 2 * total * self.sizes
        rounding, magnitude = (
            as_column(np.vecdot(sizes, self.errors)),
            as_column(np.vecdot(sizes, self.sizes)),
        )
        return Evaluation(np.vecmat(w, self.features), rounding, magnitude, norm, norm, norm_rounding, w)

    def are_independent(self, is_member: Mask, sums: Floats) -> Mask:
        is_few: Mask = is_member.sum(axis=1) <= self.features.shape[1] + sums.shape[1]
        members, is_used = packed(is_member & is_few[:, None])
        own = self.features[row_numbers(members), :, members] / np.maximum(self.sizes, 1e-300)[:, None]
        own = np.concatenate([own, sums[row_numbers(members), :, members]], axis=2)
        gram = own @ own.transpose(0, 2, 1)
        return is_few & _are_definite(gram, is_used, _INDEPENDENT * max(self.features.shape[1] / 64, 1))


@dataclass(frozen=True)
class KernelMatrices:
    """Rows of K are worked out when they are asked for, unless `stored` has them."""

    source: Rows
    factors: tuple[Floats, Floats] | None
    """Of `KernelFunction.exponent_factors`, as (problems, n, 4) and (problems, 4, n)"""
    largest: Floats
    precision: Floats
    """The rounding error in an entry, relative to `largest`"""
    wholes: Sequence[Floats] | None = None
    """Each sample's whole K, for its machines to share"""
    stored: Floats | None = None
    """(the problems that it was made for, k, n)"""
    slots: Indices | None = None
    """(problems, n): the number of each point's row among all of those, or −1"""

    @classmethod
    def of(cls, rows: Rows, *, shares: bool = False) -> "KernelMatrices":
        kernels = [(sample.kernel, sample) for sample in rows.samples if sample.kernel]
        largest = [kernel.largest_entry(sample.points) for kernel, sample in kernels]
        precision = [entry_precision(sample, kernel) for kernel, sample in kernels]
        found = [each for kernel, sample in kernels if (each := kernel.exponent_factors(sample.points))]
        if len(found) < len(kernels):
            wholes = [kernel.gram(each.points, each.points) for kernel, each in kernels] if shares else None
            return cls(rows, None, rows.each(largest), rows.each(precision), wholes)
        both = rows.gathered([table for table, _ in found])
        precision = [
            each + roundings * EPSILON for each, (_, roundings) in zip(precision, found, strict=True)
        ]
        return cls(
            rows, (both[:, :4].transpose(0, 2, 1), both[:, 4:]), rows.each(largest), rows.each(precision)
        )

    def __getitem__(self, problems: Indices | Mask | slice) -> "KernelMatrices":
        factors = self.factors and (self.factors[0][problems], self.factors[1][problems])
        slots = None if self.slots is None else self.slots[problems]
        sizes = self.largest[problems], self.precision[problems]
        wholes = self.wholes and self.wholes[self.source.sample_of[problems][:1].sum() :]
        return KernelMatrices(self.source[problems], factors, *sizes, wholes, self.stored, slots)

    @property
    def diagonal(self) -> Floats:
        kernels = [(sample.kernel, sample.points) for sample in self.source.samples if sample.kernel]
        return self.source.gathered([kernel.diagonal(points)[None] for kernel, points in kernels])[:, 0]

    @cached_property
    def _size_shares(self) -> Floats | None:
        found = [each.kernel.size_shares(each.points) for each in self.source.samples if each.kernel]
        tables = [each[None] for each in found if each is not None]
        return self.source.gathered(tables)[:, 0] if len(tables) == len(found) else None

    def storing(self, is_wanted: Mask) -> "KernelMatrices":
        """With the rows of these points worked out once."""
        members, is_used = packed(is_wanted)
        slots = np.full(is_wanted.shape, -1)
        slots[is_wanted] = np.flatnonzero(is_used)
        return replace(self, stored=self._computed(members), slots=slots)

    def rows(self, members: Indices) -> Floats:
        if self.stored is None or self.slots is None:
            return self._computed(members)
        slots = self.slots[row_numbers(members), members]
        if slots.min(initial=0) < 0:
            return self._computed(members)
        return self.stored.reshape(-1, self.stored.shape[2]).take(slots, axis=0)

    def block(self, members: Indices) -> tuple[Floats, Product]:
        rows = self.rows(members)
        return rows[row_numbers(members), :, members], lambda beta: np.vecmat(beta, rows)

    def times(self, beta: Floats) -> Floats:
        scores: Floats = np.zeros(beta.shape)
        is_left = beta != 0
        if self.stored is not None and self.slots is not None and len(self.stored) == len(beta):
            is_stored = is_left & (self.slots >= 0)
            by_slot = np.zeros(self.stored.shape[:2])
            by_slot.put(self.slots[is_stored], beta[is_stored])
            scores = np.vecmat(by_slot, self.stored)
            is_left ^= is_stored
        if is_left.any():
            members, is_used = packed(is_left)
            coefficients = beta[row_numbers(members), members] * is_used
            matrices, active, start = self, np.arange(len(beta)), 0
            while start < members.shape[1]:
                if 2 * np.count_nonzero(kept := is_used[active, start]) <= len(active):
                    matrices, active = matrices[kept], active[kept]
                end = start + max(_BLOCK_ENTRIES // (len(active) * beta.shape[1]), 4)
                rows = matrices.rows(members[active, start:end])
                scores[active] += np.vecmat(coefficients[active, start:end], rows)
                start = end
        return scores

    def evaluate(self, beta: Floats, scores: Floats | None = None) -> Evaluation:
        """`scores` is Kβ, if the caller has worked it out afresh."""
        scores = self.times(beta) if scores is None else scores
        return scaled_evaluation(scores, beta, self.largest, self.precision, self._size_shares)

    def are_independent(self, is_member: Mask, sums: Floats) -> Mask:
        samples = self.source.samples
        if not all(sample.kernel and sample.kernel.has_full_rank for sample in samples):
            members, is_used = packed(is_member)
            block, largest = self._computed(members, members), self.largest
            if self._size_shares is not None:
                # Then each entry's error is relative to its own two points.
                roots = np.sqrt(np.maximum(block.diagonal(axis1=1, axis2=2), 1e-150))
                block /= roots[:, None]
                block /= roots[:, :, None]
                largest = np.ones(len(block))
            least = largest * np.maximum(_INDEPENDENT, self.precision * members.shape[1])
            return np.asarray((is_member.sum(axis=1) < 2) | _are_definite(block, is_used, least))
        # Then distinct points are. Equal points have equal projections, which sorting brings together.
        projections = self.source.gathered(
            [_along_any_direction(sample.given_points)[None] for sample in samples]
        )
        members, is_used = packed(is_member)
        ordered = np.sort(np.where(is_used, projections[row_numbers(members), 0, members], np.nan))
        are_distinct: Mask = ~(ordered[:, 1:] == ordered[:, :-1]).any(axis=1)
        return are_distinct

    def _computed(self, members: Indices, columns: Indices | None = None) -> Floats:
        if self.factors and columns is None:
            left, right = self.factors
            exponents = left[row_numbers(members), members] @ right
            # Much smaller values make exp and BLAS crawl.
            return np.exp(np.maximum(exponents, NEGLIGIBLE_EXPONENT, out=exponents), out=exponents)
        source, rows = self.source, []
        others = source.indices if columns is None else source.indices[row_numbers(columns), columns]
        if self.wholes:
            return self._from_wholes(source.indices[row_numbers(members), members], others)
        for sample_index, own, other in zip(
            source.sample_of.tolist(), source.indices[row_numbers(members), members], others, strict=True
        ):
            sample = source.samples[sample_index]
            assert sample.kernel
            rows.append(sample.kernel.gram(sample.points[own], sample.points[other]))
        return np.array(rows)

    def _from_wholes(self, own: Indices, others: Indices) -> Floats:
        """`own` and `others` are indices into each problem's sample."""
        assert self.wholes
        entries = np.empty((*own.shape, others.shape[1]))
        ends = self.source.sample_of.searchsorted(np.arange(len(self.source.samples) + 1)).tolist()
        for whole, (first, end) in zip(self.wholes, pairwise(ends), strict=False):
            at = own[first:end, :, None] * len(whole) + others[first:end, None]
            whole.take(at, out=entries[first:end], mode="clip")
        return entries


@dataclass(frozen=True)
class PairedMatrices:
    """For a dual that `is_paired`: the same methods, from a kernel's matrices with a row for each point."""

    points: KernelMatrices

    @property
    def largest(self) -> Floats:
        return self.points.largest

    @property
    def diagonal(self) -> Floats:
        return self.points.diagonal.repeat(2, axis=1)

    def __getitem__(self, problems: Indices | Mask | slice) -> "PairedMatrices":
        return PairedMatrices(self.points[problems])

    def storing(self, is_wanted: Mask) -> "PairedMatrices":
        return PairedMatrices(self.points.storing(is_wanted[:, ::2] | is_wanted[:, 1::2]))

    def rows(self, members: Indices) -> Floats:
        return self.points.rows(members // 2).repeat(2, axis=2)

    def block(self, members: Indices) -> tuple[Floats, Product]:
        block, times = self.points.block(members // 2)
        return block, lambda beta: times(beta).repeat(2, axis=1)

    def times(self, beta: Floats) -> Floats:
        return self.points.times(beta[:, ::2] + beta[:, 1::2]).repeat(2, axis=1)

    def evaluate(self, beta: Floats, scores: Floats | None = None) -> Evaluation:
        found = self.points.evaluate(beta[:, ::2] + beta[:, 1::2], None if scores is None else scores[:, ::2])
        scores, rounding, magnitudes = (
            each.repeat(2, axis=1) if each.shape[1] > 1 else each
            for each in map(np.asarray, (found.scores, found.score_rounding, found.magnitudes))
        )
        return replace(found, scores=scores, score_rounding=rounding, magnitudes=magnitudes)

    def are_independent(self, is_member: Mask, sums: Floats) -> Mask:
        return self.points.are_independent(is_member[:, ::2] | is_member[:, 1::2], sums[:, :, ::2])


AnyMatrices = FeatureMatrices | KernelMatrices | PairedMatrices


def of_points(matrices: KernelMatrices | PairedMatrices) -> KernelMatrices:
    return matrices.points if isinstance(matrices, PairedMatrices) else matrices


def matrices_of(rows: Rows, *, shares: bool = False) -> AnyMatrices:
    if not rows.samples[0].kernel:
        return FeatureMatrices.of(rows)
    if rows.copies == 1:
        return KernelMatrices.of(rows, shares=shares)
    return PairedMatrices(KernelMatrices.of(rows.single, shares=shares))
