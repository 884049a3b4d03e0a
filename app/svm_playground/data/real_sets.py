"""The real data sets that ship with the playground. real/README.md has their sources."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from svm_playground.data.files.cells import is_missing_number
from svm_playground.models.class_codes import CODES
from svm_playground.parameters import Task

FOLDER = Path(__file__).parent / "real"


@dataclass(frozen=True)
class RealFile:
    name: str
    label: str
    rows: int
    width: int
    credit: str
    image: tuple[int, int] | None = None
    """The rows and columns, where the features are pixels"""

    def read_text(self) -> str:
        return (FOLDER / f"{self.name}.csv").read_text("utf-8")


@dataclass(frozen=True, eq=False)
class RealSet:
    title: str
    file: RealFile
    classes: tuple[str, ...] = ()
    """The names of −1, 1, 2 and so on"""
    columns: tuple[str, ...] | None = None
    """Its one or two features, unless it has them all"""
    model: Mapping[str, Any] = field(default_factory=dict)
    """The settings that it opens with, where the defaults do not suit its scales"""
    target: str | None = None
    """The column that a regression predicts"""

    @property
    def task(self) -> Task:
        return "regress" if self.target else "classify"

    @property
    def width(self) -> int:
        return len(self.columns) if self.columns else self.file.width

    @property
    def import_query(self) -> dict[str, str]:
        """What makes `/import` give this set from its file."""
        if self.target:
            return {"columns": ",".join(self.columns or ["all"]), "target": self.target}
        columns = dict(zip(("x1", "x2"), self.columns, strict=True)) if self.columns else {"columns": "all"}
        negative, positive, *others = self.classes
        classes = {"classes": "all"} if others else {"positive": positive, "negative": negative}
        return columns | {"label": self.file.label} | classes

    def sample(self) -> dict[str, Any]:
        """Its `points`, `labels` or `targets`, and `names`, as a scene has them."""
        features, points, y = _read(self)
        names = {"x1": features[0], "x2": features[1]} if self.width == 2 else {"features": list(features)}
        rows = list(map(list, points))
        if self.target:
            return {"points": rows, "targets": list(y), "names": names | {"target": self.target}}
        negative, positive, *others = self.classes
        optional = {"negative": negative, "positive": positive, "others": others, "image": self.file.image}
        return {
            "points": rows,
            "labels": list(y),
            "names": names | {name: value for name, value in optional.items() if value},
        }


@cache
def _read(real: RealSet) -> tuple[tuple[str, ...], list[tuple[float, ...]], list[float]]:
    header, *rows = (line.split(",") for line in real.file.read_text().splitlines())
    features = real.columns or tuple(header[:-1])
    indices, codes = list(map(header.index, features)), dict(zip(real.classes, CODES, strict=False))
    missing = set(filter(is_missing_number, {cell for row in rows for cell in row}))
    last = header.index(real.target or real.file.label)
    whole = [row for row in rows if missing.isdisjoint(row[index] for index in (*indices, last))]
    kept = [row for row in whole if real.target or row[last] in codes]
    points = [tuple(float(row[index]) for index in indices) for row in kept]
    return features, points, [float(row[last]) if real.target else codes[row[last]] for row in kept]


_UCI = "From the UCI Machine Learning Repository, through scikit-learn. CC BY 4.0."
_PENGUINS = RealFile(
    "penguins",
    "species",
    344,
    4,
    "Palmer penguins: Gorman and the Palmer Station LTER, published by Horst, Hill and Gorman. CC0.",
)
_IRIS = RealFile(
    "iris", "species", 150, 4, "Iris: Anderson, published by Fisher (1936). From scikit-learn, BSD 3-Clause."
)
_WINE = RealFile("wine", "cultivar", 178, 13, f"Chemical analyses of wines: Forina and Aeberhard. {_UCI}")
_CANCER = RealFile(
    "breast_cancer",
    "diagnosis",
    569,
    30,
    f"Cell nuclei in breast masses: Wolberg, Street and Mangasarian. {_UCI}",
)
_DIGITS = RealFile("digits", "digit", 1797, 64, f"Handwritten digits: Alpaydin and Kaynak. {_UCI}", (8, 8))
_DIABETES = RealFile(
    "diabetes",
    "disease progression",
    442,
    10,
    "Diabetes: Efron, Hastie, Johnstone and Tibshirani (2004). From scikit-learn, BSD 3-Clause.",
)

_BILL, _PETAL = ("bill length (mm)", "bill depth (mm)"), ("petal length (cm)", "petal width (cm)")
_PENGUIN_SPECIES, _IRIS_SPECIES = ("Adelie", "Chinstrap", "Gentoo"), ("setosa", "versicolor", "virginica")
_CULTIVARS = ("cultivar 1", "cultivar 2", "cultivar 3")


def _soft(gamma: float, *, standardize: bool) -> dict[str, Any]:
    """Each γ is near 1 / (d · variance), so that choosing the RBF kernel gives a useful model."""
    return {"mode": "soft", "C": 1.0, "gamma": gamma, "standardize": standardize}


def _measured(gamma: float) -> dict[str, Any]:
    return _soft(gamma, standardize=True) | {"epsilon": 0.5, "standardize_target": True}


REAL_SETS: dict[str, RealSet] = {
    "penguins": RealSet("Penguins", _PENGUINS, _PENGUIN_SPECIES[:2], _BILL),
    "iris": RealSet("Iris", _IRIS, _IRIS_SPECIES[1:], _PETAL),
    "penguins3": RealSet("Penguins, 3 species", _PENGUINS, _PENGUIN_SPECIES, _BILL),
    "iris3": RealSet("Iris, 3 species", _IRIS, _IRIS_SPECIES, _PETAL),
    "breast_cancer": RealSet(
        "Breast cancer", _CANCER, ("benign", "malignant"), model=_soft(0.03, standardize=True)
    ),
    "digits38": RealSet("Digits 3 and 8", _DIGITS, ("3", "8"), model=_soft(0.0005, standardize=False)),
    "digits": RealSet("All ten digits", _DIGITS, tuple("0123456789"), model=_soft(0.0005, standardize=False)),
    "wine": RealSet("Wine", _WINE, _CULTIVARS, model=_soft(0.08, standardize=True)),
    "iris_all": RealSet("Iris, in full", _IRIS, _IRIS_SPECIES, model=_soft(0.25, standardize=False)),
    "penguins_all": RealSet(
        "Penguins, in full", _PENGUINS, _PENGUIN_SPECIES, model=_soft(0.25, standardize=True)
    ),
    "penguin_mass": RealSet(
        "Penguins' mass",
        _PENGUINS,
        columns=("flipper length (mm)",),
        model=_measured(1.0),
        target="body mass (g)",
    ),
    "diabetes": RealSet("Diabetes", _DIABETES, model=_measured(0.1), target=_DIABETES.label),
}
LAZY_FILES = {real.file.name for real in REAL_SETS.values()} - {_PENGUINS.name, _IRIS.name}
"""The files that nothing reads or downloads until their set is chosen"""
