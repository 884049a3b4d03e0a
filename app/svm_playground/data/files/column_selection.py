"""Choosing the columns and the classes: from the user's options, or where the file is unambiguous."""

from collections.abc import Container
from dataclasses import dataclass, replace

from svm_playground.data.files.cells import label_key
from svm_playground.data.files.class_selection import chosen_classes, the_rest
from svm_playground.data.files.column_names import names_axis, names_label
from svm_playground.data.files.columns import MAX_CLASSES, Class, Column
from svm_playground.data.files.feature_columns import ALL, ColumnFinder
from svm_playground.data.files.import_options import ImportOptions, NeedsChoiceError, listed
from svm_playground.data.files.table import quoted, refusal
from svm_playground.errors import InputError
from svm_playground.models.class_codes import MOST_CLASSES

ONE_COLUMN = "has one column of numbers, and a second is missing. Give each point two numbers and a label."


@dataclass(frozen=True)
class Selection:
    features: list[Column]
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

    def as_choice(self, features: str | None) -> ImportOptions:
        """`features` is the `columns` that chose them, if one did."""
        columns = ImportOptions(
            label=self.label.name, weight=self.weight.name if self.weight else None, columns=features
        )
        if features is None:
            columns = replace(columns, x1=self.features[0].name, x2=self.features[1].name)
        if self.others:
            return replace(columns, classes="all")
        return replace(
            columns, positive=self.positive.name, negative=self.negative.name if self.negative else None
        )


def select(
    finder: ColumnFinder, omitted: Container[Column], choice: ImportOptions, *, guess: bool = False
) -> Selection:
    """With `guess`, the likeliest option stands in wherever the user would have been asked."""
    given = _given(finder, choice)
    named = {field: column for column, field in given.items()}
    unused = [column for column in _without_index(finder.columns) if column not in given]
    if choice.columns is None:
        needed = sum(field not in named for field in ("x1", "x2"))
    else:
        needed = int(choice.columns == ALL)
    label = named.get("label") or _label(unused, needed, choice, guess)

    if choice.columns is None:
        numeric = [column for column in unused if column.is_numeric and column is not label]
        features = _pair(named, numeric, needed, guess)
    elif choice.columns == ALL:
        rest = (column for column in finder.columns if column not in given and column is not label)
        features = [column for column in rest if column not in omitted]
        if not features:
            raise refusal("has no column of measurements. Give each point its numbers and a label.")
    else:
        features = [column for column, field in given.items() if field == "columns"]
    for column, field in given.items():
        if field != "label" and not column.is_numeric:
            raise NeedsChoiceError(
                field, f"{quoted(column.name)} does not hold numbers. Choose a column that does."
            )
    negative, positive, *others = chosen_classes(label, choice, guess)
    assert positive
    return Selection(features, label, positive, negative, tuple(filter(None, others)), named.get("weight"))


def _given(finder: ColumnFinder, choice: ImportOptions) -> dict[Column, str]:
    """The columns that the user named, each with the field that names it."""
    if choice.columns is not None and (choice.x1, choice.x2) != (None, None):
        raise InputError("columns", "takes the place of x1 and x2. Give one or the other.", "conflict")
    names = {"x1": choice.x1, "x2": choice.x2, "label": choice.label, "weight": choice.weight or None}
    named = [(finder.named(field, name), field) for field, name in names.items() if name is not None]
    if choice.columns is not None and choice.columns != ALL:
        named += [(column, "columns") for column in finder.listed_in(choice.columns)]
    given: dict[Column, str] = {}
    for column, field in named:
        if column in given:
            reason = f"{quoted(column.name)} is a column that is already in use. Choose different columns."
            raise NeedsChoiceError(field, reason)
        given[column] = field
    return given


def _pair(named: dict[str, Column], numeric: list[Column], needed: int, guess: bool) -> list[Column]:
    if len(numeric) < needed:
        raise refusal(ONE_COLUMN)
    if needed and len(numeric) > needed:
        if not guess:
            raise NeedsChoiceError(
                "x2" if "x1" in named else "x1",
                f"could be any of {listed(numeric)}. Choose two columns as x1 and x2, or use columns=all.",
            )
        numeric = sorted(numeric, key=_unfitness_as_axis)
    if [column.name.casefold() for column in numeric] in (["y", "x"], ["x2", "x1"]):
        numeric = numeric[::-1]
    spare = iter(numeric)
    return [named.get(field) or next(spare) for field in ("x1", "x2")]


def suggestion(
    finder: ColumnFinder, omitted: Container[Column], choice: ImportOptions
) -> ImportOptions | None:
    """A complete choice to start from, keeping the user's own where it works."""
    plain = ImportOptions(known=choice.known, columns=None if choice.columns is None else ALL)
    for start in (choice, replace(plain, label=choice.label), plain, replace(plain, known=None)):
        try:
            found = select(finder, omitted, start, guess=True).as_choice(start.columns)
        except InputError:
            continue
        found = replace(found, decimal=choice.decimal)
        return (
            replace(found, positive=None, negative=None, classes=None, known=choice.known)
            if choice.known
            else found
        )
    return None


def _unfitness_as_axis(column: Column) -> tuple[bool, bool, bool]:
    """Measurements come first, then flags, then the rows' own numbers, and last what never varies."""
    values = sum(isinstance(label_key(group.name), float) for group in column.classes)
    return values == 1, column.holds_codes or column.counts_rows, values == 2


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
        options = [column for column in holders if column.may_be_label or len(column.classes) == 1] or options
        named = [column for column in named if column in options]
    if len(named) == 1:
        return named[0]
    if not options:
        if numeric == needed and len(unused) == needed and any(len(column.classes) == 2 for column in unused):
            raise refusal(ONE_COLUMN)
        if constant := [column for column in eligible if len(column.classes) == 1]:
            return constant[-1]
        question = f"Which class is each row in? Add a column that gives it one of 2 to {MAX_CLASSES}."
        if choice.columns is not None and numeric > 2:
            raise NeedsChoiceError("label", f"is missing, since the file has no label column. {question}")
        raise refusal(f"has no label column. {question}")
    likely = _likely_labels(options)
    if choice.columns == ALL and unused[0] in options and not {unused[0], unused[-1]} & set(likely):
        # A wide file's label is often first, and one of its many features is easily a yes or no.
        likely += [unused[0]] if _is_rival(unused[0], likely) else []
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
    return [*likely, last] if _is_rival(last, likely) and last not in likely else likely


def _is_rival(column: Column, likely: list[Column]) -> bool:
    has_few_values = len(column.classes) <= min(MOST_CLASSES, len(column.cells) / 2)
    return has_few_values and all(each.is_numeric for each in likely)
