"""Choosing the columns, and any classes: from the user's options, or where the file is unambiguous."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from svm_playground.data.files.cells import label_key
from svm_playground.data.files.class_selection import chosen_classes, the_rest
from svm_playground.data.files.column_names import names_axis, names_label
from svm_playground.data.files.columns import Class, Column
from svm_playground.data.files.feature_columns import ALL, IDS, ColumnFinder
from svm_playground.data.files.import_options import ImportOptions, NeedsChoiceError, listed
from svm_playground.data.files.table import quoted, refusal
from svm_playground.models.class_codes import MOST_CLASSES

ONE_COLUMN = "has one column of numbers, and a second is missing. Give each point two numbers and a label."
OTHER_TASKS = (
    "Give a column of classes as label, a measured one as target, or unlabelled=true to find outliers."
)


@dataclass(frozen=True)
class Selection:
    features: list[Column]
    label: Column | None = None
    sides: Sequence[Class | None] = ()
    """The negative class, the positive one, and any others. None stands for all but the positive one."""
    target: Column | None = None
    weight: Column | None = None

    @property
    def classes(self) -> list[Class]:
        if not (self.label and (positive := self.sides[1])):
            return []
        return [group or the_rest(self.label, positive) for group in self.sides]

    def as_choice(self, features: str | None) -> ImportOptions:
        """`features` is the `columns` that chose them, if one did."""
        columns = ImportOptions(weight=self.weight.name if self.weight else None, columns=features)
        if features is None:
            x1, x2, *_ = *(column.name for column in self.features), None
            columns = replace(columns, x1=x1, x2=x2)
        if not self.label:
            return (
                replace(columns, target=self.target.name)
                if self.target
                else replace(columns, unlabelled=True)
            )
        if len(self.sides) > 2:
            return replace(columns, label=self.label.name, classes="all")
        negative, positive = (group.name if group else None for group in self.sides)
        return replace(columns, label=self.label.name, positive=positive, negative=negative)


def select(
    finder: ColumnFinder, omitted: Container[Column], choice: ImportOptions, *, guess: bool = False
) -> Selection:
    """With `guess`, the likeliest option stands in wherever the user would have been asked."""
    given = _given(finder, choice)
    named = {field: column for column, field in given.items()}
    unused = [column for column in _without_index(finder.columns) if column not in given]
    needs_pair = choice.columns is None and choice.task == "classify"
    needed = sum(field not in named for field in ("x1", "x2")) if needs_pair else int(choice.columns == ALL)
    label = (
        (named.get("label") or _label(unused, needed, choice, guess)) if choice.task == "classify" else None
    )
    for column, field in given.items():
        if field != "label" and not column.is_numeric:
            remedy = ", or give it as label" if field == "target" else ""
            raise NeedsChoiceError(
                field, f"{quoted(column.name)} does not hold numbers. Choose a column that does{remedy}."
            )

    if needs_pair:
        numeric = [column for column in unused if column.is_numeric and column is not label]
        features = _pair(named, numeric, needed, guess)
    elif choice.columns == ALL:
        rest = (column for column in finder.columns if column not in given and column is not label)
        features = [column for column in rest if column not in omitted]
        if not features:
            raise refusal("has no column of measurements to use as a feature. Give each point its numbers.")
    else:
        features = [column for column, field in given.items() if field in ("x1", "x2", "columns")]
    sides = chosen_classes(label, choice, guess) if label else ()
    return Selection(features, label, sides, named.get("target"), named.get("weight"))


def likely_target(columns: list[Column], omitted: Mapping[Column, str]) -> Column | None:
    """The last column, or a first one named y, if it holds amounts and no other is clearly the label."""
    usable = [
        column
        for column in columns
        if column not in omitted or (column.may_be_label and omitted[column] not in (IDS, "weights"))
    ]
    if len(usable) < 2:
        return None
    target = usable[0 if usable[0].name.casefold() == "y" else -1]
    labels = [column for column in usable if column.may_be_label and not column.is_measured]
    ends = [usable[-1], *usable[: len(usable) > 2 or len(usable[0].classes) == 2]]
    has_label = set(labels) & set(ends) or sum(not column.is_numeric for column in labels) == 1
    is_amount = target.is_measured or (len(target.classes) > 2 and not target.may_be_label)
    return target if is_amount and not has_label else None


def _given(finder: ColumnFinder, choice: ImportOptions) -> dict[Column, str]:
    """The columns that the user named, each with the field that names it."""
    names = {
        "x1": choice.x1,
        "x2": choice.x2,
        "label": choice.label,
        "target": choice.target,
        "weight": choice.weight or None,
    }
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
        raise NeedsChoiceError("label", f"is missing, since the file has no label column. {OTHER_TASKS}")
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
