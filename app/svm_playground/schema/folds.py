"""The folds of a cross-validation, as requests give them."""

from typing import Annotated

import numpy as np
from pydantic import Field

from svm_playground.arrays import Mask
from svm_playground.data.files.table import quoted
from svm_playground.errors import InputError
from svm_playground.schema.fields import Seed
from svm_playground.schema.limits import MAX_FOLDS, MAX_POINTS
from svm_playground.schema.requests import PointFields, SampleFields, require_one_per_point
from svm_playground.schema.weights import as_text
from svm_playground.theory.evaluation import Sample

_FoldNumber = Annotated[int, Field(strict=True, ge=0, le=MAX_POINTS)]


class FoldFields(PointFields):
    folds: int = Field(
        5,
        strict=True,
        ge=2,
        le=MAX_FOLDS,
        description="The number of folds, only for k-fold cross-validation.",
    )
    seed: Seed = Field(0, description="Of the shuffle, which is stratified if there are classes.")
    fold_of: list[_FoldNumber] | None = Field(
        None,
        max_length=MAX_POINTS,
        fail_fast=True,
        description="Each point's fold, from 0. It takes the place of `folds` and the shuffle.",
    )

    def test_parts(self, sample: Sample) -> list[Mask]:
        if self.fold_of is None:
            return sample.folds(self.folds, self.seed)
        require_one_per_point("fold_of", self.fold_of, self.points, "Give one fold's number a point.")
        if not 2 <= (count := len(set(np.compress(sample.is_present, self.fold_of)))) <= MAX_FOLDS:
            reason = f"must name 2 to {MAX_FOLDS} folds, not {count:,}. Give each point its fold's number."
            raise InputError("fold_of", reason, "conflict" if count < 2 else "over_limit")
        if "folds" in self.model_fields_set and self.folds != count:
            raise InputError("folds", f"is {self.folds}, but fold_of has {count}. Leave it out.", "conflict")
        parts = sample.given_folds(np.array(self.fold_of))
        if isinstance(self, SampleFields):
            for part in parts:
                if lacking := self.labels_of(
                    np.setdiff1d(sample.labels, sample.labels[sample.is_present & ~part])
                ):
                    reason = (
                        f"puts all of class {quoted(as_text(lacking[0]))} in fold "
                        f"{self.fold_of[part.argmax()]}, which leaves none to train on. "
                        "Spread each class over two folds or more."
                    )
                    raise InputError("fold_of", reason, "conflict")
        return parts
