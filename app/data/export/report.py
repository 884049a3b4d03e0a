"""What every export starts from."""

import re
from dataclasses import dataclass

from app.svm.arrays import Floats
from app.svm.model import Model, Posed
from app.svm.separability import Witness
from app.svm.solution import Solution


@dataclass(frozen=True)
class Names:
    """The user's words, if any. They may hold anything, so each format escapes them its own way."""

    x1: str | None = None
    x2: str | None = None
    negative: str | None = None
    positive: str | None = None


@dataclass(frozen=True)
class Report:
    points: Floats
    """In the caller's units"""
    model: Model
    posed: Posed
    answer: Solution | Witness
    names: Names


def printable(text: str) -> str:
    """Without control characters, which XML forbids and spreadsheets act on."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)
