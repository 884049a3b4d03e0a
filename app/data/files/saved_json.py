"""Our own JSON: a saved scene, or the body of a solve request."""

from dataclasses import dataclass
from typing import Any, Final

from app.backends import json
from app.data.files.cells import tidy
from app.data.files.table import Table, check_size, refusal

SCENE_FORMAT: Final = "svm-playground-scene"
SCENE_VERSION: Final = 1


@dataclass(frozen=True)
class SavedScene:
    """Not yet checked: that is for whoever knows the format of scenes."""

    document: dict[str, Any]


def is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "[[", "[{", "[\n"))


def read_json(text: str) -> Table | SavedScene:
    try:
        document = json.loads(text)
        json.dumps([[document]])  # A reply must be able to hold it, however deeply it nests.
    except (ValueError, TypeError) as error:
        raise refusal(f"is not valid JSON ({str(error)[:100]}). Save it again.") from None
    if isinstance(document, dict) and document.get("format") == SCENE_FORMAT:
        return SavedScene(document)
    points, labels = (
        document.get(key) if isinstance(document, dict) else None for key in ("points", "labels")
    )
    if not (isinstance(points, list) and isinstance(labels, list) and len(points) == len(labels)):
        raise refusal('is JSON without equally long lists "points" and "labels". Give both, or use CSV.')
    check_size(len(points))
    if not all(isinstance(point, list) and len(point) == 2 for point in points):
        raise refusal('has "points" that are not pairs. Give each as [x1, x2].')
    rows = [[_text(value) for value in (*point, label)] for point, label in zip(points, labels, strict=True)]
    return Table(["x1", "x2", "label"], list(enumerate(rows, 1)), decimal=".", label=2)


def _text(value: object) -> str:
    return tidy(str(value)) if isinstance(value, int | float | str) else ""
