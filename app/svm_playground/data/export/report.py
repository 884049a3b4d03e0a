"""What every export starts from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isinf

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.data.class_styles import CLASS_STYLES
from svm_playground.models.class_codes import CODES
from svm_playground.models.fitted import Fitted, FittedAlone
from svm_playground.models.model import Model, Prepared
from svm_playground.models.outliers import Outliers
from svm_playground.models.problem import Problem
from svm_playground.models.regression import Regression
from svm_playground.models.solve import Answer


@dataclass(frozen=True)
class Names:
    """The user's names for the axes and classes. They are untrusted, so each format escapes them."""

    x1: str | None = None
    x2: str | None = None
    negative: str | None = None
    positive: str | None = None
    others: Sequence[str | None] = ()
    features: Sequence[str | None] = ()
    """Of every feature, where there are not two"""
    target: str | None = None

    def of_features(self, width: int) -> list[str | None]:
        """None for each that has no name."""
        given = [*(self.features or ((self.x1, self.x2) if width <= 2 else ()))]
        return [name or None for name in given[:width]] + [None] * (width - len(given))

    def of_columns(self, width: int) -> list[str]:
        return [name or f"x{number}" for number, name in enumerate(self.of_features(width), 1)]

    def of_classes(self, codes: Iterable[float], negative: str, positive: str) -> dict[int, str]:
        """In rising order. Unnamed classes get the two given names if they are ±1, or else letters."""
        used = sorted(set(map(int, codes)))
        own = dict(zip(CODES, (self.negative, self.positive, *self.others), strict=False))
        usual = (
            {-1: negative, 1: positive}
            if used[-1] == 1
            else {code: CLASS_STYLES[code].letter for code in used}
        )
        return {code: own.get(code) or usual[code] for code in used}


@dataclass(frozen=True)
class Report:
    points: Floats
    """In the caller's units"""
    model: Model
    prepared: Prepared
    answer: Answer | Fitted
    names: Names
    marked_as: Floats | None = None
    """Each point's class, where that is not its sign in the problem"""
    weights: Floats | None = None
    """Sample weights, not yet multiplied by class weights"""
    sides: tuple[int | None, int] = (-1, 1)
    """The classes of a single machine. None stands for the rest."""
    test: tuple[Floats, Floats] | None = None
    """Points and their classes. In regression, each row ends in its target."""
    pinned: "Report | None" = None
    """The same points under another model"""

    machine: Problem | None = None
    """The problem that `answer` answers, unless that is the whole of several classes"""
    machine_indices: Indices | None = None
    """Where its points are among `points`, if it has only some"""

    @property
    def reading(self) -> Regression | Outliers | None:
        """The answer of a task that has no classes, if there is one."""
        return self.answer.reading if isinstance(self.answer, FittedAlone) else None

    @property
    def answered(self) -> Indices:
        return np.arange(len(self.points)) if self.machine_indices is None else self.machine_indices

    @property
    def is_present(self) -> Mask:
        if not self.machine:
            return self.prepared.is_present
        return np.isin(np.arange(len(self.points)), self.answered[self.machine.bounds > 0])

    @property
    def is_unproved(self) -> bool:
        if self.reading:
            return self.reading.status == "inexact"
        machines = self.answer.machines if isinstance(self.answer, Fitted) else [self]
        return any(each.answer.status == "inexact" for each in machines)

    @property
    def class_codes(self) -> list[int]:
        """In the order of the model's classes."""
        return [int(self.codes[at]) for at in np.unique(self.prepared.labels, return_index=True)[1]]

    @property
    def is_hard(self) -> bool:
        return isinf(self.model.cost)

    @property
    def codes(self) -> Floats:
        if isinstance(self.reading, Outliers):
            return np.where(self.reading.is_outlier, -1.0, 1.0)
        return self.prepared.labels if self.marked_as is None else self.marked_as

    @property
    def support_status(self) -> dict[str, Indices]:
        statuses = {status: self.answered[at] for status, at in self.answer.support_status.items()}
        if isinstance(self.reading, Outliers):  # An outlier is no error, and has a mark of its own.
            statuses["bounded"] = np.union1d(statuses["bounded"], statuses.pop("wrong"))
        return statuses


def printable(text: str) -> str:
    """Without control characters, which XML forbids and spreadsheets act on."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)
