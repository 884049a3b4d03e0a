"""Settling two columns and two classes: from the user's choice, or where the file leaves no doubt."""

from dataclasses import dataclass, replace

from app.data.files.cells import tidy
from app.data.files.choice import Choice
from app.data.files.columns import MAX_CLASSES, Class, Column
from app.data.files.table import quoted, refusal
from app.svm.errors import InputError

_LABEL_NAMES = {"label", "labels", "class", "target", "category", "species", "outcome"}


class UnsettledError(InputError):
    """The file is fine, but the user has to choose."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason, "needs_choice")


@dataclass(frozen=True)
class Selection:
    x1: Column
    x2: Column
    label: Column
    positive: Class
    negative: Class | None
    """None for all the other classes"""

    def as_choice(self) -> Choice:
        return Choice(
            self.x1.name,
            self.x2.name,
            self.label.name,
            self.positive.name,
            self.negative.name if self.negative else None,
        )


def select(columns: list[Column], choice: Choice, *, guess: bool = False) -> Selection:
    """With `guess`, the likeliest option stands in wherever the user would have been asked."""
    given = {field: _named(columns, field, getattr(choice, field)) for field in ("x1", "x2", "label")}
    taken = [column.name for column in given.values() if column]
    if len(set(taken)) < len(taken):
        raise UnsettledError(
            "x2" if given["x1"] is given["x2"] else "label",
            "is a column that is already in use. Choose three different columns.",
        )
    spare = [column for column in _without_index(columns) if column.name not in taken]
    needed = sum(given[field] is None for field in ("x1", "x2"))
    label = given["label"] or _label(spare, needed, choice, guess)

    numeric = [column for column in spare if column.is_numeric and column is not label]
    if len(numeric) < needed:
        raise refusal("needs two columns of numbers besides the label. Add what is missing.")
    if needed and len(numeric) > needed and not guess:
        raise UnsettledError(
            "x1" if given["x1"] is None else "x2",
            f"could be any of {_listed(numeric)}. Choose two columns as x1 and x2.",
        )
    if [column.name.casefold() for column in numeric] in (["y", "x"], ["x2", "x1"]):
        numeric.reverse()
    x1, x2 = (given[field] or numeric.pop(0) for field in ("x1", "x2"))
    for field, column in (("x1", x1), ("x2", x2)):
        if not column.is_numeric:
            raise UnsettledError(
                field, f"{quoted(column.name)} does not hold numbers. Choose a column that does."
            )
    return Selection(x1, x2, label, *_classes(label, choice, guess))


def suggestion(columns: list[Column], choice: Choice) -> Choice | None:
    """A complete choice to start from, keeping the user's own where it works."""
    for start in (choice, Choice(label=choice.label), Choice()):
        try:
            return replace(select(columns, start, guess=True).as_choice(), decimal=choice.decimal)
        except InputError:
            continue
    return None


def _named(columns: list[Column], field: str, name: str | None) -> Column | None:
    if name is None:
        return None
    exact = [column for column in columns if column.name == name]
    alike = [column for column in columns if column.name.casefold() == tidy(name).casefold()]
    if not (exact or len(alike) == 1):
        raise UnsettledError(field, f"there is no column {quoted(name)}. Choose from {_listed(columns)}.")
    return (exact or alike)[0]


def _without_index(columns: list[Column]) -> list[Column]:
    kept = [column for column in columns if not column.has_index_name]
    # With only three columns, 1, 2, 3, … is a coordinate.
    return kept[1:] if len(kept) > 3 and kept[0].counts_rows else kept


def _label(spare: list[Column], needed: int, choice: Choice, guess: bool) -> Column:
    numeric = sum(column.is_numeric for column in spare)
    roomy = [column for column in spare if numeric - column.is_numeric >= needed]
    named = [column for column in roomy if column.name.casefold() in _LABEL_NAMES]
    options = [column for column in roomy if column.may_be_label]
    if choice.positive is not None:
        options = [column for column in options if column.find_class(choice.positive)] or options
        named = [column for column in named if column in options]
    if len(named) == 1:
        return named[0]
    if not options:
        if constant := [column for column in roomy if len(column.classes) == 1]:
            return constant[-1]
        raise refusal(
            f"has no label column. Add a third column that gives each row one of 2 to {MAX_CLASSES} classes."
        )
    # Small whole numbers with more than two values are more likely to be coordinates.
    likely = [column for column in options if len(column.classes) == 2 or not column.is_numeric] or options
    if len(likely) > 1 and not guess:
        raise UnsettledError(
            "label", f"could be any of {_listed(likely)}. Choose the column that holds the classes."
        )
    return likely[-1]


def _classes(label: Column, choice: Choice, guess: bool) -> tuple[Class, Class | None]:
    classes = label.classes
    if len(classes) < 2:
        found = (
            f"only the class {quoted(classes[0].name)}"
            if classes
            else f"no classes, or more than {MAX_CLASSES}"
        )
        raise UnsettledError("label", f"{quoted(label.name)} has {found}. An SVM needs two classes.")
    positive, negative = (_class(label, field, getattr(choice, field)) for field in ("positive", "negative"))
    if positive and positive is negative:
        raise UnsettledError("negative", "is the same class as the positive one. Choose another.")
    others = [group for group in classes if group is not positive and group is not negative]
    if positive:
        return positive, negative or (others[0] if len(classes) == 2 else None)
    if len(classes) > 2 and not guess:
        raise UnsettledError(
            "positive",
            f"could be any of {_listed(classes)}. Choose it, and a negative class or the rest.",
        )
    return (others[0], negative) if negative else (classes[1], classes[0])


def _class(label: Column, field: str, name: str | None) -> Class | None:
    if name is None:
        return None
    if not (found := label.find_class(name) or label.find_class(tidy(name))):
        raise UnsettledError(
            field, f"{quoted(label.name)} has no class {quoted(name)}. Choose from {_listed(label.classes)}."
        )
    return found


def _listed(options: list[Column] | list[Class]) -> str:
    return ", ".join(quoted(option.name) for option in options[:8]) + (", …" if len(options) > 8 else "")
