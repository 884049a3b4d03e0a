"""Our own JSON: a saved scene, or the body of a solve request."""

from dataclasses import dataclass
from typing import Any, Final

import orjson

from app.data.files.cells import LARGEST, tidy
from app.data.files.table import MAX_POINTS, Table, check_size, refusal

SCENE_FORMAT: Final = "svm-playground-scene"
SCENE_VERSION: Final = 1


@dataclass(frozen=True)
class SavedScene:
    """Its points are checked here. The page checks the rest, which only it uses."""

    document: dict[str, Any]


def is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "[[", "[{", "[\n"))


def read_json(text: str) -> Table | SavedScene:
    try:
        document = orjson.loads(text)
        orjson.dumps([[document]])  # A reply must be able to hold it, however deeply it nests.
    except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
        raise refusal(f"is not valid JSON ({str(error)[:100]}). Save it again.") from None
    is_scene = isinstance(document, dict) and document.get("format") == SCENE_FORMAT
    if is_scene and document.get("version") != SCENE_VERSION:
        raise refusal(
            "is a scene from a newer version of the playground. Open it there, or upgrade this one."
        )
    points, labels = (
        document.get(key) if isinstance(document, dict) else None for key in ("points", "labels")
    )
    if not (isinstance(points, list) and isinstance(labels, list) and len(points) == len(labels)):
        raise refusal('is JSON without equally long lists "points" and "labels". Give both, or use CSV.')
    check_size(len(points))
    if not all(isinstance(point, list) and len(point) == 2 for point in points):
        raise refusal('has "points" that are not pairs. Give each as [x1, x2].')
    if not is_scene:
        rows = [
            [_text(value) for value in (*point, label)] for point, label in zip(points, labels, strict=True)
        ]
        return Table(["x1", "x2", "label"], list(enumerate(rows, 1)), decimal=".", label=2)
    are_numbers = all(
        type(value) in (int, float) and abs(value) <= LARGEST for point in points for value in point
    )
    if not (
        are_numbers
        and len(points) <= MAX_POINTS
        and all(type(label) is int and abs(label) == 1 for label in labels)
    ):
        raise refusal("is a scene whose points or labels are damaged. Save it again.")
    return SavedScene(document)


def _text(value: object) -> str:
    return tidy(str(value)) if isinstance(value, int | float | str) else ""
