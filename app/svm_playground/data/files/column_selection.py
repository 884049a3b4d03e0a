"""Choosing the columns and the classes: from the user's options, or where the file is unambiguous."""

from dataclasses import dataclass, replace

from svm_playground.data.files.cells import tidy
from svm_playground.data.files.class_selection import chosen_classes, the_rest
from svm_playground.data.files.column_names import names_axis, names_label
from svm_playground.data.files.columns import MAX_CLASSES, Class, Column
from svm_playground.data.files.header_detection import ONE_COLUMN
from svm_playground.data.files.import_options import ImportOptions, NeedsChoiceError, listed
from svm_playground.data.files.table import quoted, refusal
from svm_playground.errors import InputError
from svm_playground.models.class_codes import MOST_CLASSES

_FIELDS = ("x1", "x2", "label", "weight")


@dataclass(frozen=True)
class Selection:
    x1: Column
    x2: Column
    label: Column
    positive: Class
    negative: Class | None
    """None for all the other classes"""
    others: tuple[Class, ...] = ()
    """The third class and those after it"""
    weight: Column | None = None

    @property
    def classes(self) -> list[Class]:
        return [self.negative or the_rest(self.label, self.positive), self.positive, *self.others]

    @property
    def names(self) -> list[str]:
        return [group.name for group in self.classes]

    def as_choice(self) -> ImportOptions:
        columns = ImportOptions(
            self.x1.name, self.x2.name, self.label.name, weight=self.weight.name if self.weight else None
        )
        if self.others:
            return replace(columns, classes="all")
        return replace(
            columns, positive=self.positive.name, negative=self.negative.name if self.negative else None
        )


def select(columns: list[Column], choice: ImportOptions, *, guess: bool = False) -> Selection:
    """With `guess`, the likeliest option stands in wherever the user would have been asked."""
    given = {field: _named(columns, field, getattr(choice, field)) for field in _FIELDS}
    taken: list[str] = []
    for field, column in given.items():
        if column and column.name in taken:
            raise NeedsChoiceError(field, "is a column that is already in use. Choose different columns.")
        taken += [column.name] if column else []
    unused = [column for column in _without_index(columns) if column.name not in taken]
    needed = sum(given[field] is None for field in ("x1", "x2"))
    label = given["label"] or _label(unused, needed, choice, guess)

    numeric = [column for column in unused if column.is_numeric and column is not label]
    if len(numeric) < needed:
        raise refusal(ONE_COLUMN)
    if needed and len(numeric) > needed and not guess:
        raise NeedsChoiceError(
            "x1" if given["x1"] is None else "x2",
            f"could be any of {listed(numeric)}. Choose two columns as x1 and x2.",
        )
    if len(numeric) > needed:
        numeric.sort(key=_unfitness_as_axis)
    if [column.name.casefold() for column in numeric] in (["y", "x"], ["x2", "x1"]):
        numeric.reverse()
    x1, x2 = (given[field] or numeric.pop(0) for field in ("x1", "x2"))
    for field, column in (("x1", x1), ("x2", x2), ("weight", given["weight"])):
        if column and not column.is_numeric:
            raise NeedsChoiceError(
                field, f"{quoted(column.name)} does not hold numbers. Choose a column that does."
            )
    negative, positive, *others = chosen_classes(label, choice, guess)
    assert positive
    return Selection(x1, x2, label, positive, negative, tuple(filter(None, others)), given["weight"])


def suggestion(columns: list[Column], choice: ImportOptions) -> ImportOptions | None:
    """A complete choice to start from, keeping the user's own where it works."""
    for start in (
        choice,
        ImportOptions(label=choice.label, known=choice.known),
        ImportOptions(known=choice.known),
        ImportOptions(),
    ):
        try:
            found = replace(select(columns, start, guess=True).as_choice(), decimal=choice.decimal)
        except InputError:
            continue
        return (
            replace(found, positive=None, negative=None, classes=None, known=choice.known)
            if choice.known
            else found
        )
    return None


def _unfitness_as_axis(column: Column) -> tuple[bool, bool, bool]:
    """Measurements come first, then flags, then the rows' own numbers, and last what never varies."""
    values = len(set(column.readings.values()) - {(None, None)})
    return values == 1, column.holds_codes or column.counts_rows, values == 2


def _named(columns: list[Column], field: str, name: str | None) -> Column | None:
    if name is None or (field == "weight" and not name):
        return None
    exact = [column for column in columns if column.name == name]
    alike = [
        column
        for column in columns
        if column.name.casefold().lstrip("%# ") == tidy(name).casefold().lstrip("%# ")
    ]
    if not (exact or len(alike) == 1):
        raise NeedsChoiceError(field, f"there is no column {quoted(name)}. Choose from {listed(columns)}.")
    return (exact or alike)[0]


def _without_index(columns: list[Column]) -> list[Column]:
    kept = [column for column in columns if not column.has_index_name]
    # With only three columns, 1, 2, 3, … is a coordinate.
    return kept[1:] if len(kept) > 3 and kept[0].counts_rows else kept


def _label(unused: list[Column], needed: int, choice: ImportOptions, guess: bool) -> Column:
    numeric = sum(column.is_numeric for column in unused)
    eligible = [column for column in unused if numeric - column.is_numeric >= needed]
    named = [column for column in eligible if names_label(column.name)]
    options = [column for column in eligible if column.may_be_label]
    if choice.known or choice.positive:
        wanted = (choice.known or choice.positive or "").split("\n")[:MOST_CLASSES]
        # A test set may hold one class alone.
        holders = [
            column
            for column in (eligible if choice.known else options)
            if any(map(column.find_class, wanted))
        ]
        options = [column for column in holders if column in options or len(column.classes) == 1] or options
        named = [column for column in named if column in options]
    if len(named) == 1:
        return named[0]
    if not options:
        if numeric == needed and len(unused) == needed and any(len(column.classes) == 2 for column in unused):
            raise refusal(ONE_COLUMN)
        if constant := [column for column in eligible if len(column.classes) == 1]:
            return constant[-1]
        raise refusal(
            f"has no label column. Add a third column that gives each row one of 2 to {MAX_CLASSES} classes."
        )
    likely = _likely_labels(options)
    if len(likely) > 1 and not guess:
        raise NeedsChoiceError(
            "label", f"could be any of {listed(likely)}. Choose the column that holds the classes."
        )
    return likely[-1]


def _likely_labels(options: list[Column]) -> list[Column]:
    options = [column for column in options if not names_axis(column.name)] or options
    # Small whole numbers with more than two values are more likely to be coordinates.
    likely = [column for column in options if len(column.classes) == 2 or not column.is_numeric] or options
    last = options[-1]
    # But most files have their label last, so a yes-or-no feature must not silently replace it.
    is_rival = len(last.classes) <= min(MOST_CLASSES, len(last.cells) / 2) and all(
        each.is_numeric for each in likely
    )
    return [*likely, last] if is_rival and last not in likely else likely
