"""The real data sets that ship with the playground. real/README.md has their sources."""

from dataclasses import dataclass, replace
from pathlib import Path

from svm_playground.data.files.delimited import read_delimited
from svm_playground.data.files.import_options import ImportOptions
from svm_playground.data.files.points import LabelledPoints, ParsedTable


@dataclass(frozen=True)
class RealSet:
    title: str
    file_name: str
    credit: str
    choice: ImportOptions
    """The columns and classes shown first"""
    class_count: int = 2

    def read_bytes(self) -> bytes:
        return (Path(__file__).parent / "real" / self.file_name).read_bytes()

    def points(self) -> LabelledPoints:
        return ParsedTable(read_delimited(self.read_bytes().decode())).points(self.choice)


REAL_SETS: dict[str, RealSet] = {
    "penguins": RealSet(
        "Penguins",
        "penguins.csv",
        "Palmer penguins: Gorman and the Palmer Station LTER, published by Horst, Hill and Gorman. CC0.",
        ImportOptions("bill length (mm)", "bill depth (mm)", "species", "Chinstrap", "Adelie"),
    ),
    "iris": RealSet(
        "Iris",
        "iris.csv",
        "Iris: Anderson, published by Fisher (1936). From scikit-learn, BSD 3-Clause.",
        ImportOptions("petal length (cm)", "petal width (cm)", "species", "virginica", "versicolor"),
    ),
}
REAL_SETS |= {
    f"{name}3": replace(
        real,
        title=f"{real.title}, 3 species",
        choice=replace(real.choice, positive=None, negative=None, classes="all"),
        class_count=3,
    )
    for name, real in REAL_SETS.items()
}
