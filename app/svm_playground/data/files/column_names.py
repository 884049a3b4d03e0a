"""Recognising labels, indices, units and types from a column's heading."""

import re

from svm_playground.data.files.cells import is_missing_number

_LABEL_NAMES = {"label", "labels", "class", "target", "category", "species", "outcome"}
_INDEX_NAMES = {"#", "id", "index", "no", "no.", "nr", "nr.", "row", "rownames", "unnamed: 0", "...1"}
_RECORD_NAME = re.compile(
    r"(?:^|[ _.-]|(?<=[a-z])(?=[A-Z]))"
    r"(?i:number|num|nr|code|key|serial|record|case|sample|subject|patient|customer|account)\.?$"
)
_UNIT = re.compile(
    r"[(\[<].*[)\]>]|.*[%°/²³€$].*"
    r"|(?:in )?(?:[kcmµμn]?[gmslv]|in|ft|lbs?|oz|min|h|k|hz|usd|eur|years?|yrs?|days?)"
)
_TYPES = {
    "c",
    "d",
    "continuous",
    "discrete",
    "numeric",
    "number",
    "real",
    "double",
    "float",
    "float64",
    "int",
    "int64",
}
_ROLES = {"": "", "class": "label", "c": "label", "weight": "weight", "w": "weight"} | dict.fromkeys(
    ("meta", "m", "ignore", "i"), ""
)
"""Orange's third row"""


def names_label(heading: str) -> bool:
    return heading.casefold() in _LABEL_NAMES


def names_axis(heading: str) -> bool:
    return bool(re.fullmatch(r"(?:x|feature)[ _.]?[\d₁₂]*", heading.casefold()))


def names_index(heading: str) -> bool:
    return heading.casefold() in _INDEX_NAMES or bool(
        re.search(r"[ _.-](?i:id|no\.?)$|[a-z](?:ID|Id)$", heading)
    )


def may_name_ids(heading: str) -> bool:
    """Such as "PatientNumber". "Mach number" shows that the values must tell too."""
    return bool(_RECORD_NAME.search(heading))


def is_year(heading: str) -> bool:
    return bool(re.fullmatch(r"(?:1[89]|20)\d\d", heading))


def describes_columns(cells: list[str]) -> bool:
    """Whether these cells, of the columns of numbers, give their units or types."""
    words = [cell.casefold() for cell in cells if not is_missing_number(cell)]
    return bool(words) and all(word in _TYPES or _UNIT.fullmatch(word[:100]) for word in words)


def roles_in(cells: list[str]) -> dict[str, int] | None:
    """The column indices of the label and of the weights, if the row holds only Orange's flags."""
    if not all(cell.casefold() in _ROLES for cell in cells):
        return None
    return {role: index for index, cell in enumerate(cells) if (role := _ROLES[cell.casefold()])}
