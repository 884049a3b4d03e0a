"""Choosing which of a label column's classes are used, and in which order."""

import re

from svm_playground.data.files.cells import label_key, tidy
from svm_playground.data.files.columns import MAX_CLASSES, Class, Column
from svm_playground.data.files.import_options import ImportOptions, NeedsChoiceError, listed
from svm_playground.data.files.table import quoted
from svm_playground.models.class_codes import MOST_CLASSES

_REST = "not "
_SIDES: dict[float | str, str] = {-1: "negative", 1: "positive"}


def chosen_classes(label: Column, choice: ImportOptions, guess: bool) -> list[Class | None]:
    """The negative class, the positive one, and any others. None stands for all but the positive one."""
    if choice.known is not None:
        return [*_known(label, choice.known.split("\n"))]
    classes = label.classes
    if len(classes) < 2:
        found = (
            f"only the class {quoted(classes[0].name)}"
            if classes
            else f"no classes, or more than {MAX_CLASSES}"
        )
        raise NeedsChoiceError("label", f"{quoted(label.name)} has {found}. An SVM needs two classes.")
    positive, negative = (_class(label, field, getattr(choice, field)) for field in ("positive", "negative"))
    if choice.classes:
        if positive or negative:
            raise NeedsChoiceError(
                "classes", "leaves no class to name as positive or negative. Give one or the other."
            )
        if len(classes) > MOST_CLASSES:
            reason = (
                f"would be {len(classes)}, and the limit is {MOST_CLASSES}. Choose a positive class instead."
            )
            raise NeedsChoiceError("classes", reason)
        return [*classes]
    if positive and positive is negative:
        raise NeedsChoiceError("negative", "is the same class as the positive one. Choose another.")
    others = [group for group in classes if group is not positive and group is not negative]
    if positive:
        return [negative or (others[0] if len(classes) == 2 else None), positive]
    if label.order and not negative and len(classes) <= MOST_CLASSES:
        return [*classes]
    if len(classes) > 2 and not guess:
        reason = f"could be any of {listed(classes)}. Choose it, and a negative class or the rest"
        raise NeedsChoiceError(
            "positive", reason + (", or take all the classes." if len(classes) <= MOST_CLASSES else ".")
        )
    commonest = sorted(others, key=lambda group: -group.count)
    return [negative, commonest[0]] if negative else [group for group in others if group in commonest[:2]]


def the_rest(label: Column, positive: Class) -> Class:
    others = [group for group in label.classes if group != positive]
    cells = frozenset(cell for group in others for cell in group.cells)
    return Class(_REST + positive.name, cells, sum(group.count for group in others))


def _known(label: Column, names: list[str]) -> list[Class]:
    """The training set's classes, in order. A test set may lack some of them."""
    if not 2 <= len(names) <= MOST_CLASSES:
        raise NeedsChoiceError("known", f"must name 2 to {MOST_CLASSES} classes, one a line.")
    found = [next(filter(None, (_find(label, alias) for alias in _aliases(name))), None) for name in names]
    classes = [group or Class(name, frozenset(), 0) for group, name in zip(found, names, strict=True)]
    if not found[0] and names[0] == _REST + names[1]:
        classes[0] = the_rest(label, classes[1])
    if not any(group.count for group in classes):
        reason = f"{quoted(label.name)} has none of the training classes, which are {listed(classes)}."
        raise NeedsChoiceError("label", f"{reason} Choose another column, or rename the classes in the file.")
    return classes


def _aliases(name: str) -> list[str]:
    """The page writes "class A" for A, and exercises write "positive" for +1."""
    side = _SIDES.get(label_key(name))
    return [name, f"class {name}", re.sub(r"(?i)^class ", "", name), *([side] if side else [])]


def _find(label: Column, name: str) -> Class | None:
    return label.find_class(name) or label.find_class(tidy(name))


def _class(label: Column, field: str, name: str | None) -> Class | None:
    if name is None:
        return None
    if not (found := _find(label, name)):
        reason = f"{quoted(label.name)} has no class {quoted(name)}. Choose from {listed(label.classes)}."
        raise NeedsChoiceError(field, reason)
    return found
